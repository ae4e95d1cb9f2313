extends: table2.yaml
title: DANN with and without a distance, on CWRU at -4 dB
methods:
  - {name: dann, label: DANN, params: {adversarial: 1, adversary_rate: 1}}
  - {name: dann_mmd, label: DANN+MMD}
  - {name: dann_mkmmd, label: DANN+MK-MMD}
reference:
  source: MCDANN, Table 5 (ten classes)
  dataset: cwru
  classes: 10
  note: The paper (doi:10.3390/app121910113) has 10 seeds, 100 epochs and the best target epoch.
  figures:
    DANN: {0->1: 95.00, 0->2: 88.86, 0->3: 90.11, 1->2: 89.87, 1->3: 88.41, 2->3: 97.15, Average: 91.57}
    DANN+MMD: {0->1: 96.31, 0->2: 90.17, 0->3: 93.22, 1->2: 91.24, 1->3: 88.33, 2->3: 96.34, Average: 92.60}
    DANN+MK-MMD: {0->1: 96.02, 0->2: 91.13, 0->3: 95.91, 1->2: 92.16, 1->3: 88.52, 2->3: 96.81, Average: 93.43}
