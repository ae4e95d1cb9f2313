# The DSRAN paper's protocol. See docs/reproduction.md.
title: Transfer between CWRU, Paderborn and XJTU-SY
dataset:
  name: mixed
  machines:
    CWRU: {name: cwru, rate: 48000, conditions: [1], classes: [normal, IR014, OR014]}
    Paderborn: {name: paderborn, conditions: [N15_M07_F10], bearings: [K001, KI01, KA01]}
    XJTU-SY: {name: xjtu_sy, conditions: [37.5Hz11kN], bearings: [Bearing2_1, Bearing2_2], healthy: [Bearing2_1]}
input: {kind: raw, rate: 12800, window: 1024, stride: 256}
network: {name: wdcnn}
split: {by: time, test: 0.3, source_test: 0}
tasks: pairs
methods:
  - {name: svm, label: SVM}
  - {name: wdcnn, label: WDCNN}
  - {name: ddc, label: DDC}
  - {name: drcn, label: DRCN}
  - {name: dann, label: DANN, params: {adversarial: 1, adversary_rate: 1}}
  - {name: dsran, label: DSRAN}
seeds: 10
train: {epochs: 50, batch: 64}
select: last
metric: balanced
quick: {seeds: 1, train: {epochs: 5}}
reference:
  source: DSRAN, Section 4.2 (plain accuracy)
  dataset: mixed
  note: The paper's text (doi:10.1155/2021/5540084) gives no other figure.
  figures:
    DSRAN: {XJTU-SY->CWRU: 85.06, Paderborn->XJTU-SY: 93.15, Average: 89.68}
