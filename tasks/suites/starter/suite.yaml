format: 1
name: starter
description: Thirty model-written tasks on functions and parameters that NumPy gained between 1.26.2 and 2.4.4.
environments:
  numpy:
    library: numpy
    domain: data-science
    requirements: [numpy==2.4.4]
    baseline: [numpy==1.26.2]
