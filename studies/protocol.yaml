# Each point that the MCDANN paper leaves open, changed alone. See docs/reproduction.md.
extends: table2-0to2.yaml
title: What the protocol's open points are worth to DANN, from 0 hp to 2 hp on CWRU at -4 dB
methods:
  - {name: dann, label: Our reading, params: &unit {adversarial: 1, adversary_rate: 1}}
  - {name: dann, label: Images of 16 x 16, params: *unit, input: {scales: 16, columns: 16}}
  - {name: dann, label: Images of 64 x 32, params: *unit, input: {scales: 64}}
  - {name: dann, label: The real Morlet wavelet, params: *unit, input: {wavelet: morl}}
  - {name: dann, label: Noise drawn once, params: *unit, input: {noise_per: part}}
  - {name: dann, label: Shuffled windows, params: *unit, split: {by: window}}
  - {name: dann, label: Normal files not resampled, params: *unit, input: {resample: false}}
  - {name: dann, label: 4.2 kHz filtered out, params: *unit, input: {stop_band: [3950, 4500]}}
seeds: 3
train: {epochs: 10}
reference: null
