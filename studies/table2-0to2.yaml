extends: table2.yaml
title: From 0 hp to 2 hp on ten-class CWRU at -4 dB
tasks:
  - {sources: [0], target: 2}
reference:
  source: MCDANN, Table 2
  dataset: cwru
  classes: 10
  note: The paper (doi:10.3390/app121910113) has 10 seeds, 100 epochs and the best target epoch.
  figures:
    CNN: {0->2: 81.82}
    DAN: {0->2: 85.57}
    DSAN: {0->2: 78.23}
    DANN: {0->2: 88.86}
    DANN+MK-MMD: {0->2: 91.13}
