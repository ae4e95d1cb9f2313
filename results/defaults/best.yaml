# Chosen by best-target in a search steered by best-target, which used target labels.
# Data: CWRU and HIT-SM, 7 or 9 classes.
methods:
- name: cnn
  label: Source only
  params: {}
- name: vrex
  params:
    variance: 10.0
- name: mixstyle
  params:
    probability: 0.25
    alpha: 0.1
    layers: 2
- name: ddc
  params:
    distance: 0.25
- name: coral
  params:
    distance: 0.3
- name: dan
  params:
    distance: 3.0
    kernels: 5
    layers:
    - features
    - hidden
    - logits
- name: jmmd
  params:
    distance: 3.0
    kernels: 5
- name: dsan
  params:
    distance: 3.0
    kernels: 5
- name: mfsan
  params:
    distance: 1.0
    kernels: 5
    discrepancy: 1.0
- name: dann
  params:
    adversarial: 3.0
    adversary_rate: 10.0
    adversary_dropout: 0.0
- name: cdan
  params:
    adversarial: 1.0
    adversary_rate: 1.0
    adversary_dropout: 0.0
    entropy_weights: true
- name: mcd
  params:
    discrepancy: 1.0
    extractor_steps: 4
- name: mdd
  params:
    disparity: 0.1
    margin: 4.0
- name: mcc
  params:
    confusion: 1.0
    temperature: 2.5
- name: bnm
  params:
    nuclear: 3.0
- name: shot
  params:
    source_share: 0.5
    information: 1.0
    pseudo_labels: 0.1
- name: drcn
  params:
    reconstruction: 1.0
