# Model-written prose for the suite's ansys-units APIs.

- api: ansys.units.PreferredUnits.unit_for
  mechanism: >-
    A `Quantity` and a `Unit` both have the `dimensions` that it takes.
