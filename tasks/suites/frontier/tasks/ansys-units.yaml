# Model-written tasks on ansys-units.

- id: ansys-units-house-label-of-each-reading
  environment: ansys-units
  api: ansys.units.PreferredUnits.unit_for
  difficulty: easy
  release: "0.15.0"
  release_date: 2026-10-22
  description: >-
    `house` is our policy on how to display results. One of its methods looks up the name that it has chosen for a kind
    of physical quantity. With it, store in `result` the list of those names for `readings`, with None where it has
    none.
  context: |
    from ansys.units import PreferredUnits, Quantity

    house = PreferredUnits(["MPa", "N", "W"])
    readings = [Quantity(2e6, "Pa"), Quantity(3, "m"), Quantity(5000, "g m s^-2")]
  reference: |
    result = [house.unit_for(reading.dimensions) for reading in readings]
  observe: |
    result
  scenarios:
    - given: |
        house = PreferredUnits(["psi", "ft"])
    - given: |
        readings = [Quantity(1, "J s^-1"), Quantity(1, "J")]
