extends: table2.yaml
title: One source load to another on CWRU's nine fault classes at -4 dB
note: "This is not the paper's ten-class task: the normal class is left out."
dataset: {classes: [ball, inner, outer]}
