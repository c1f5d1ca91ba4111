# Model-written examples and prose for the astropy APIs of the suite.

- api: astropy.table.join
  examples:
    - |
      import numpy as np
      from astropy import table
      from astropy.table import Table
      seen = Table({"id": [9, 2], "flux": [1.5, 0.5]})
      names = Table({"id": [2, 9], "name": ["Mira", "Algol"]})
      print(table.join(seen, names, keep_order=True)["name"].tolist())  # ['Algol', 'Mira']

- api: astropy.cosmology.FLRW.comoving_distance
  examples:
    - |
      from astropy.cosmology import Planck18
      print(Planck18.comoving_distance(6, 1100))  # from redshift 6 to 1100; both arguments are positional

- api: astropy.stats.SigmaClippedStats
  mechanism: >-
    The outliers are rejected once, when the object is made. Its methods `min`, `max`, `sum`, `mean`, `median`, `mode`,
    `std`, `var`, `mad_std`, `biweight_location` and `biweight_scale` then each give one statistic of the values that
    are left, along `axis` if one was given.
  examples:
    - |
      import numpy as np
      from astropy import stats
      kept = stats.SigmaClippedStats(np.array([4.0, 5.0, 6.0, 5.0, 90.0]), sigma=2)
      print(kept.mean(), kept.sum())  # 5.0 20.0

- api: astropy.units.UnitBase.get_converter
  mechanism: >-
    `other` must be a unit object, as from `astropy.units.Unit(name)`: a unit's name as text is refused.
  examples:
    - |
      import numpy as np
      from astropy import units as u
      to_hertz = u.m.get_converter(u.Hz, equivalencies=u.spectral())
      print(to_hertz(0.21))  # about 1.43e9, as a plain number
      print(u.hour.get_converter(u.min)([1, 2.5]))  # [ 60. 150.]

- api: astropy.units.Quantity.to_string
  examples:
    - |
      import numpy as np
      from astropy import units as u
      print((0.256 * u.mag).to_string(formatter=".1e"))  # 2.6e-01 mag
      print(([1.0, 2.0] * u.s).to_string(formatter=lambda value: f"<{value:.0f}>"))  # [<1> <2>] s
