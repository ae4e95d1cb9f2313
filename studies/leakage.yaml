extends: table2-0to2.yaml
title: What shuffled windows add, from 0 hp to 2 hp on ten-class CWRU at -4 dB
input: {noise_per: part}
methods:
  - {name: cnn, label: CNN}
  - {name: dann, label: DANN, params: {adversarial: 1, adversary_rate: 1}}
  - {name: target_only, label: Target only}
  - {name: cnn, label: "CNN, shuffled", split: {by: window}}
  - {name: dann, label: "DANN, shuffled", split: {by: window}, params: {adversarial: 1, adversary_rate: 1}}
  - {name: target_only, label: "Target only, shuffled", split: {by: window}}
seeds: 3
train: {epochs: 10}
select: last
reference: null
