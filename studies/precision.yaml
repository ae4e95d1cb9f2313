extends: table2-0to2.yaml
title: bfloat16 against float32, from 0 hp to 2 hp on ten-class CWRU at -4 dB
input: {noise_per: part}
methods:
  - {name: dann, label: DANN in float32, train: {precision: float32}, params: {adversarial: 1, adversary_rate: 1}}
  - {name: dann, label: DANN in the default precision, params: {adversarial: 1, adversary_rate: 1}}
seeds: 5
train: {epochs: 10}
select: last
reference: null
