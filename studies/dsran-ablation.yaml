extends: cross-machine.yaml
title: DSRAN with each auxiliary loss left out, across the speeds of HIT-SM's self-built rig
dataset: {name: hit_sm, rig: self-built}
tasks:
  - {sources: [600], target: 900}
  - {sources: [900], target: 1200}
  - {sources: [1200], target: 600}
methods:
  - {name: dsran, label: DSRAN}
  - {name: dsran, label: No difference loss, params: {difference: 0}}
  - {name: dsran, label: No similarity loss, params: {similarity: 0}}
  - {name: dsran, label: No reconstruction loss, params: {reconstruction: 0}}
  - {name: dsran, label: No discrimination loss, params: {discrimination: 0}}
