extends: table3.yaml
title: Unlabelled speeds on DIRG at 1000 N and -4 dB
dataset: {name: dirg, load: 1000, conditions: [100, 200, 300, 400], classes: [inner, ball]}
methods:
  - {name: dan, label: Multi DAN}
  - {name: dann, label: Multi DANN, params: {adversarial: 1, adversary_rate: 1}}
  - {name: mcdann, label: MCDANN}
reference:
  source: MCDANN, Table 4
  dataset: dirg
  classes: 6
  note: >-
    The paper (doi:10.3390/app121910113) has 10 seeds, 100 epochs and the best target epoch,
    and numbers the speeds of 100 to 400 Hz from 0 to 3.
  figures:
    Multi DAN: {100: 95.51, 200: 93.40, 300: 96.37, 400: 93.21, Average: 94.62}
    Multi DANN: {100: 98.45, 200: 92.15, 300: 93.66, 400: 95.48, Average: 94.93}
    MCDANN: {100: 98.49, 200: 92.02, 300: 98.51, 400: 95.81, Average: 96.20}
