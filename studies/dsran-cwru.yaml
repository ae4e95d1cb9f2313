# A task that DSRAN should solve, to tell a failure across machines from a fault in the method.
extends: dsran.yaml
title: DSRAN from 0 hp to 2 hp on clean ten-class CWRU
dataset: {name: cwru}
input: {rate: null}
tasks:
  - {sources: [0], target: 2}
methods:
  - {name: dsran, label: DSRAN}
seeds: 1
train: {epochs: 20}
reference: null
