extends: best-machines.yaml
title: The recipe for another machine, with CWRU's 0.014 in faults
dataset:
  machines:
    CWRU: {name: cwru, rate: 48000, conditions: [0], classes: [normal, IR014, OR014]}
    Self-built: {name: hit_sm, rig: self-built}
    SpectraQuest: {name: hit_sm, rig: spectraquest}
