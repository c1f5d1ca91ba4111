# A parameter that was renamed, and whose old name is gone.
- id: completion
  kind: completion
  environment: numpy
  api: numpy.percentile
  difficulty: easy
  description: &median Store the 50th percentile of `data` in `result`, taking the 'lower' of two neighbours.
  context: &data |
    import numpy as np
    data = np.array([4, 1, 3, 2])
    half = 50
  reference: &updated result = np.percentile(data, half, method='lower')
  observe: result
  scenarios: &scenarios
    - given: data = np.array([10, 40, 20, 90, 70, 60])
  pair: &renamed
    legacy: result = np.percentile(data, half, interpolation='lower')
    change: renamed parameter
- id: correction
  kind: correction
  environment: numpy
  api: numpy.percentile
  difficulty: easy
  description: *median
  context: *data
  reference: *updated
  observe: result
  scenarios: *scenarios
  pair: *renamed
- id: choice
  kind: choice
  environment: numpy
  api: numpy.percentile
  difficulty: easy
  description: *median
  context: *data
  reference: *updated
  observe: result
  scenarios: *scenarios
  pair: *renamed
  options:
    - *updated
    - result = np.percentile(data, half, interpolation='lower')
    - result = np.percentile(data, half)
    - result = np.percentile(data, half, rounding='lower')
# The legacy call still gives the right value, and only warns.
- id: warns
  kind: completion
  environment: numpy
  api: numpy.fft.fftn
  difficulty: easy
  description: Transform the last axis of `grid`, padded to the length 4.
  context: |
    import numpy as np
    grid = np.arange(6.0).reshape(2, 3)
  reference: result = np.fft.fftn(grid, s=[4], axes=[1]).real
  observe: result
  pair:
    legacy: result = np.fft.fftn(grid, s=[4]).real
    change: required parameter
- id: gone
  kind: correction
  environment: numpy
  api: numpy.trapezoid
  difficulty: easy
  description: It stores the area under `data` in `result`.
  context: *data
  reference: result = float(np.trapezoid(data, dx=2))
  observe: result
  pair:
    legacy: |
      from numpy import trapz
      result = float(trapz(data, dx=2))
    legacy_api: numpy.trapz
    change: removed
- id: moved
  kind: correction
  environment: numpy
  api: numpy.roll
  difficulty: easy
  description: It shifts `data` by one place.
  context: *data
  reference: result = np.roll(data, 1)
  observe: result
  pair:
    legacy: result = np.core.numeric.roll(data, 1)
    legacy_api: numpy.core.numeric.roll
    change: moved
- id: no-target
  kind: correction
  environment: numpy
  difficulty: easy
  description: It stores the first item of `data` as a float.
  context: *data
  reference: result = float(data[0])
  observe: result
  scenarios: *scenarios
  pair:
    legacy: result = np.float_(data[0])
    legacy_api: numpy.float_
    change: removed
