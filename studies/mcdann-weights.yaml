extends: table3-faults.yaml
title: MCDANN's loss weights on CWRU's nine fault classes at -4 dB
tasks:
  - {sources: [1, 2, 3], target: 0}
  - {sources: [0, 1, 2], target: 3}
methods:
  - {name: mcdann, label: MCDANN with unit weights, space: {}}
  - {name: mcdann, label: MCDANN with searched weights}
seeds: 3
train: {epochs: 5}
select: im
# Without early stopping, every rule can be compared on the same finished candidates.
search: {sampler: tpe, budget: 12, seeds: 1}
quick: {seeds: 1, train: {epochs: 2}, search: {budget: 4}}
reference: null
