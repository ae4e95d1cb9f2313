extends: cross-machine.yaml
title: Transfer between CWRU's 0.014 in faults and the two HIT-SM rigs
dataset:
  name: mixed
  machines:
    # Files 97, 174 and 201.
    CWRU: {name: cwru, rate: 48000, conditions: [0], classes: [normal, IR014, OR014]}
    Self-built: {name: hit_sm, rig: self-built}
    SpectraQuest: {name: hit_sm, rig: spectraquest}
