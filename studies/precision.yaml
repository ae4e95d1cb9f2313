extends: table2-0to2.yaml
title: bfloat16 against float32, from 0 hp to 2 hp on ten-class CWRU at -4 dB
methods:
  - {name: dann, label: DANN in float32, train: {precision: float32}}
  - {name: dann, label: DANN in the default precision}
seeds: 5
train: {epochs: 10}
select: last
reference: null
