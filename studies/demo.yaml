title: Adapting to another speed and resonance, on simulated bearings
dataset: {name: simulated}
input: {kind: cwt, window: 1024, stride: 128}
network: {name: cnn2d}
tasks: leave-one-out
methods:
  - {name: cnn, label: Source only}
  - {name: dan, label: DAN}
  - {name: mcdann, label: MCDANN}
seeds: 2
train: {epochs: 6, batch: 32}
quick: {seeds: 1, train: {epochs: 2}}
