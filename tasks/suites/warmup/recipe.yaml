# Tasks for models of under a billion parameters, mined in seconds: the functions of `starter` that are new at NumPy's
# top level. An easy one takes one call, and is put in the words of the documentation.

format: 1
libraries:
- library: numpy
  domain: data-science
  old: "1.26.2"
  new: "2.4.4"
  dates: false
  sdist: false
  wide: false
  apis:
  - numpy.bitwise_count
  - numpy.cumulative_prod
  - numpy.cumulative_sum
  - numpy.isdtype
  - numpy.matrix_transpose
  - numpy.matvec
  - numpy.unique_all
  - numpy.unique_counts
  - numpy.unique_inverse
  - numpy.unstack
  - numpy.vecdot
  - numpy.vecmat
