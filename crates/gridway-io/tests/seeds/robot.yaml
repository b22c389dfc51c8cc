image: grey.pgm
resolution: 0.05
origin: [0.0, 1.0, 0]
negate: 0
free_thresh: 0.196
