extends: table6.yaml
title: One, two and three source loads on CWRU's nine fault classes at -4 dB
note: "This is not the paper's ten-class task: the normal class is left out."
dataset: {classes: [ball, inner, outer]}
