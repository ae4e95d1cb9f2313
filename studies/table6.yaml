extends: table3.yaml
title: One, two and three source loads on CWRU at -4 dB
methods:
  - {name: dann_mkmmd, label: MK-MMD+DANN, sources: 1}
  - {name: mcdann, label: Dual source domains MCDANN, sources: 2}
  - {name: mcdann, label: Three source domains MCDANN}
reference:
  source: MCDANN, Table 6 (ten classes)
  dataset: cwru
  classes: 10
  note: The paper (doi:10.3390/app121910113) has 10 seeds, 100 epochs and the best target epoch.
  figures:
    MK-MMD+DANN: {0: 93.15, 1: 96.02, 2: 92.16, 3: 96.87, Average: 94.55}
    Dual source domains MCDANN: {0: 94.67, 1: 98.17, 2: 94.54, 3: 98.35, Average: 96.48}
    Three source domains MCDANN: {0: 96.17, 1: 98.56, 2: 97.74, 3: 99.23, Average: 97.93}
