# How the baselines' default weights were chosen; see docs/methods.md. No other study reports
# these two tasks, so their labels may decide.
extends: leaderboard.yaml
title: Each baseline's main weight, on two tasks that no other study reports
dataset:
  machines:
    Fan 0: {name: cwru, channel: FE, conditions: [0], classes: [ball, inner, outer]}
    Fan 1: {name: cwru, channel: FE, conditions: [1], classes: [ball, inner, outer]}
    Fan 3: {name: cwru, channel: FE, conditions: [3], classes: [ball, inner, outer]}
    SQ 600: {name: hit_sm, rig: spectraquest, conditions: [600]}
    SQ 900: {name: hit_sm, rig: spectraquest, conditions: [900]}
    SQ 1200: {name: hit_sm, rig: spectraquest, conditions: [1200]}
tasks:
  - {sources: [Fan 0, Fan 1], target: Fan 3}
  - {sources: [SQ 600, SQ 900], target: SQ 1200}
methods:
  - {name: cnn, label: Source only, space: {}}
  - {name: vrex, space: {variance: {grid: [1, 10, 100]}}}
  - {name: mixstyle, space: {probability: {grid: [0.1, 0.25, 0.5]}}}
  - {name: ddc, space: {distance: {grid: [0.075, 0.25, 0.75]}}}
  - {name: coral, space: {distance: {grid: [0.3, 1, 3]}}}
  - {name: dan, space: {distance: {grid: [0.3, 1, 3]}}}
  - {name: jmmd, space: {distance: {grid: [1, 3, 10]}}}
  - {name: dsan, space: {distance: {grid: [0.3, 1, 3]}}}
  - {name: mfsan, space: {distance: {grid: [0.3, 1, 3]}}}
  - {name: dann, space: {adversarial: {grid: [0.3, 1, 3]}, adversary_rate: {grid: [1, 10]}}}
  - {name: cdan, space: {adversarial: {grid: [0.3, 1, 3]}}}
  - {name: mcd, space: {discrepancy: {grid: [0.3, 1, 3]}}}
  - {name: mdd, space: {disparity: {grid: [0.03, 0.1, 0.3]}}}
  - {name: mcc, space: {confusion: {grid: [0.3, 1, 3]}}}
  - {name: bnm, space: {nuclear: {grid: [0.3, 1, 3]}}}
  - {name: shot, space: {pseudo_labels: {grid: [0.1, 0.3, 1]}}}
  - {name: drcn, space: {reconstruction: {grid: [0.1, 0.3, 1]}}}
seeds: 1
select: best-target
search: {sampler: grid, seeds: 1}
