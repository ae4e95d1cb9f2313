# The protocol of the UDTL benchmark (Zhao et al., 2021). See docs/reproduction.md.
title: UDTL's protocol on clean ten-class CWRU
dataset: {name: cwru}
input: {kind: raw, window: 1024, stride: 1024, resample: false}
network: {name: cnn1d, dropout: 0.5}
split: {by: window, test: 0.2}
tasks:
  - {sources: [0], target: 2}
  - {sources: [2], target: 0}
methods:
  - {name: cnn, label: Source only}
  # UDTL sums its five kernels, where we take their mean, on the layer before the output.
  - {name: dan, label: MK-MMD, params: {distance: 5, layers: [hidden]}}
  - {name: jmmd, label: JMMD, params: {distance: 5}}
  # UDTL's discriminator has dropout, where ours has BatchNorm.
  - {name: dann, label: DANN, params: {adversarial: 1, adversary_rate: 1, adversary_dropout: 0.5}}
  - {name: cdan, label: CDAN}
seeds: 5
train:
  epochs: 300
  warmup: 50
  batch: 64
  lr: 0.001
  weight_decay: 0.00001
  schedule: step
  milestones: [150, 250]
select: last
quick: {seeds: 1, train: {epochs: 12}}
reference:
  source: UDTL, last epoch
  dataset: cwru
  classes: 10
  note: The figures of Zhao et al. (2021) are for its own code, whose heads differ from ours.
  figures:
    Source only: {0->2: 94.07, 2->0: 96.25}
    MK-MMD: {0->2: 99.74, 2->0: 93.72}
    JMMD: {0->2: 99.61, 2->0: 99.62}
    DANN: {0->2: 100, 2->0: 99.31}
    CDAN: {0->2: 100, 2->0: 99.31}
