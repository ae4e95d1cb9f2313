extends: table3.yaml
title: Unlabelled speeds on HIT-SM's self-built rig at -4 dB
dataset: {name: hit_sm, rig: self-built}
# 12.8 kHz gives a window about the duration that it has on CWRU.
input: {rate: 12800, per_recording: null, noise_per: part}
seeds: 3
train: {epochs: 10}
select: im
reference: null
