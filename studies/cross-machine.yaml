# DSRAN's methods and protocol on machines whose recordings are a small download.
title: Transfer between CWRU and the two HIT-SM rigs
extends: dsran.yaml
dataset:
  name: mixed
  machines:
    # Files 97, 109, 213, 135 and 238.
    CWRU: {name: cwru, rate: 48000, conditions: [0], classes: [normal, IR007, IR021, OR007, OR021]}
    Self-built: {name: hit_sm, rig: self-built}
    SpectraQuest: {name: hit_sm, rig: spectraquest}
seeds: 3
train: {epochs: 10}
reference: null
