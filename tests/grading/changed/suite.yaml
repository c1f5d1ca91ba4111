format: 1
name: changed
environments:
  numpy:
    library: numpy
    requirements: [numpy==2.4.4]
    baseline: [numpy==1.26.2]
