# The MCDANN paper's protocol, which its other tables extend. See docs/reproduction.md.
title: Unlabelled working conditions on CWRU at -4 dB
dataset: {name: cwru}
input: {kind: cwt, window: 1024, stride: 128, per_recording: 880, spread: false, snr_db: -4, noise_per: window}
network: {name: cnn2d}
split: {by: time, test: 0.2}
tasks: leave-one-out
# Every weight is 1, as in the paper's formula, whatever a method's default.
methods:
  - {name: dan, label: Single DAN, sources: 1}
  - {name: dann, label: Single DANN, sources: 1, params: {adversarial: 1, adversary_rate: 1}}
  - {name: dann_mkmmd, label: Single DANN+MK-MMD, sources: 1}
  - {name: dan, label: Multi DAN}
  - {name: dann, label: Multi DANN, params: {adversarial: 1, adversary_rate: 1}}
  - {name: mcdann, label: MCDANN}
seeds: 10
train: {epochs: 100, batch: 64}
select: best-target
quick: {seeds: 1, train: {epochs: 5}}
reference:
  source: MCDANN, Table 3 (ten classes)
  dataset: cwru
  classes: 10
  note: The paper (doi:10.3390/app121910113) has 10 seeds, 100 epochs and the best target epoch.
  figures:
    Single DAN: {0: 86.15, 1: 90.34, 2: 87.27, 3: 96.36, Average: 90.03}
    Single DANN: {0: 90.32, 1: 95.00, 2: 89.87, 3: 97.15, Average: 93.09}
    Single DANN+MK-MMD: {0: 93.15, 1: 96.02, 2: 92.16, 3: 96.87, Average: 94.55}
    Multi DAN: {0: 92.14, 1: 93.43, 2: 90.67, 3: 97.05, Average: 93.32}
    Multi DANN: {0: 94.54, 1: 97.32, 2: 95.33, 3: 99.15, Average: 96.59}
    MCDANN: {0: 96.17, 1: 98.56, 2: 97.74, 3: 99.23, Average: 97.93}
