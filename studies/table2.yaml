extends: table3.yaml
title: One source load to another on CWRU at -4 dB
tasks:
  - {sources: [0], target: 1}
  - {sources: [0], target: 2}
  - {sources: [0], target: 3}
  - {sources: [1], target: 2}
  - {sources: [1], target: 3}
  - {sources: [2], target: 3}
methods:
  - {name: cnn, label: CNN}
  - {name: dan, label: DAN}
  - {name: dsan, label: DSAN, params: {distance: 1}}
  - {name: dann, label: DANN, params: {adversarial: 1, adversary_rate: 1}}
  - {name: dann_mkmmd, label: DANN+MK-MMD}
reference:
  source: MCDANN, Table 2 (ten classes)
  dataset: cwru
  classes: 10
  note: >-
    The paper (doi:10.3390/app121910113) has 10 seeds, 100 epochs and the best target epoch.
    It prints DSAN's average as 87.08; 82.85 is recomputed from its row.
  figures:
    CNN: {0->1: 91.59, 0->2: 81.82, 0->3: 85.68, 1->2: 86.02, 1->3: 83.52, 2->3: 93.86, Average: 87.08}
    DAN: {0->1: 90.34, 0->2: 85.57, 0->3: 85.57, 1->2: 87.27, 1->3: 83.41, 2->3: 96.36, Average: 88.09}
    DSAN: {0->1: 85.11, 0->2: 78.23, 0->3: 80.34, 1->2: 83.41, 1->3: 78.52, 2->3: 91.47, Average: 82.85}
    DANN: {0->1: 95.00, 0->2: 88.86, 0->3: 90.11, 1->2: 89.87, 1->3: 88.41, 2->3: 97.15, Average: 91.57}
    DANN+MK-MMD: {0->1: 96.02, 0->2: 91.13, 0->3: 95.91, 1->2: 92.16, 1->3: 88.52, 2->3: 96.81, Average: 93.43}
