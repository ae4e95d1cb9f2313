extends: dsran-ablation.yaml
title: DSRAN's loss weights across the speeds of HIT-SM's self-built rig
methods:
  # The paper's weights are 0.3, 1, 1 and 1, and its text has lost which loss gets the 0.3.
  - {name: dsran, label: 0.3 on difference, params: {difference: 0.3}, space: {}}
  - {name: dsran, label: 0.3 on similarity, params: {difference: 1, similarity: 0.3}, space: {}}
  - {name: dsran, label: 0.3 on reconstruction, params: {difference: 1, reconstruction: 0.3}, space: {}}
  - {name: dsran, label: 0.3 on discrimination, params: {difference: 1, discrimination: 0.3}, space: {}}
  - {name: dsran, label: Searched weights}
select: im
search: {sampler: tpe, budget: 24, seeds: 1, asha: {grace: 3, reduction: 3}}
quick: {seeds: 1, train: {epochs: 2}, search: {budget: 4}}
