# Model-written tasks on pymatgen.

- id: pymatgen-atoms-behind-pseudopotential-labels
  environment: pymatgen
  api: pymatgen.io.jdftx.generic_tags.element_from_species_name
  difficulty: easy
  release: "2026.12.3"
  release_date: 2026-12-04
  description: >-
    JDFTx labels a kind of ion after its pseudopotential file, as in `Fe2` or `Hx`. Pymatgen's JDFTx support has a
    function that takes one such label and gives its chemical symbol, or None if it can't tell. With it, store in
    `result` the list of its answers for `labels`.
  context: |
    import pymatgen.io.jdftx
    labels = ["Fe2", "Hx", "Hf", "7up"]
  reference: |
    from pymatgen.io.jdftx.generic_tags import element_from_species_name

    result = [element_from_species_name(label) for label in labels]
  observe: |
    result
  scenarios:
    - given: |
        labels = ["co2", "Qq", "O_h", "Nb"]

- id: pymatgen-sublattices-by-chemical-symbol
  environment: pymatgen
  api: pymatgen.io.jdftx.generic_tags.element_from_species_name
  difficulty: medium
  release: "2026.12.3"
  release_date: 2026-12-04
  description: >-
    JDFTx labels a kind of ion after its pseudopotential file, as in `Fe2` or `Hx`. Pymatgen's JDFTx support has a
    function that takes one such label and gives its chemical symbol, or None if it can't tell. Each of `files` is a
    label, a dot and a suffix with no further dot. With that function, store in `result` a dict from each symbol to the
    sorted list of its distinct labels. Leave out labels without a symbol.
  context: |
    import pymatgen.io.jdftx
    files = ["Fe2.upf", "Hx.uspp", "Fe1.upf", "Fe2.uspp", "7up.upf", "Hf.upf"]
  reference: |
    from pymatgen.io.jdftx.generic_tags import element_from_species_name

    result = {}
    for label in sorted({file.split(".")[0] for file in files}):
        symbol = element_from_species_name(label)
        if symbol:
            result.setdefault(symbol, []).append(label)
  observe: |
    result
  scenarios:
    - given: |
        files = ["O3.upf", "Ox.upf", "O1.upf", "O2.upf", "Os.upf", "O_h.upf", "O.upf", "O1.uspp"]
  equivalent_mutants:
    - mutant: "if symbol -> if symbol is not None"
      reason: A symbol is never empty.

- id: pymatgen-symbols-and-labels-to-keep
  environment: pymatgen
  api: pymatgen.io.jdftx.inputs.get_species_elements
  difficulty: easy
  release: "2026.12.3"
  release_date: 2026-12-04
  description: >-
    JDFTx labels each ion after its pseudopotential file, as in `Fe2`. Pymatgen's JDFTx support has a function that
    takes all the labels of a structure at once. It gives their chemical symbols, and also the labels themselves if any
    says more than its symbol, or else None. With it, store in `result` a dict with these two under `"symbols"` and
    `"kept"`, for `labels`.
  context: |
    import pymatgen.io.jdftx
    labels = ["Fe1", "Fe2", "O", "O"]
  reference: |
    from pymatgen.io.jdftx.inputs import get_species_elements

    symbols, kept = get_species_elements(labels)
    result = {"symbols": symbols, "kept": kept}
  observe: |
    result
  scenarios:
    - given: |
        labels = ["na", "Cl"]
    - given: |
        labels = ["Hx", "Hf"]

- id: pymatgen-triage-of-ion-listings
  environment: pymatgen
  api: pymatgen.io.jdftx.inputs.get_species_elements
  difficulty: medium
  release: "2026.12.3"
  release_date: 2026-12-04
  description: >-
    JDFTx labels each ion after its pseudopotential file, as in `Fe2`. Pymatgen's JDFTx support has a function that
    takes all the labels of a structure at once. It gives their chemical symbols, and also the labels themselves if any
    says more than its symbol, or else None. It raises a `ValueError` for a label that it can't read. With it, store in
    `result` a dict from each key of `runs` to a tuple of a dict of its ion counts by symbol, and a bool that says
    whether the labels must be kept. Leave out runs with an unreadable label.
  context: |
    import pymatgen.io.jdftx
    runs = {"oxide": ["Fe1", "Fe2", "O"], "odd": ["O", "7up"], "salt": ["na", "Cl"]}
  reference: |
    from collections import Counter
    from contextlib import suppress
    from pymatgen.io.jdftx.inputs import get_species_elements

    result = {}
    for run, labels in runs.items():
        with suppress(ValueError):
            symbols, kept = get_species_elements(labels)
            result[run] = dict(Counter(symbols)), kept is not None
  observe: |
    result
  scenarios:
    - given: |
        runs = {"a": ["Qq"], "b": ["Hx", "H", "O"], "c": []}
  equivalent_mutants:
    - mutant: "kept is not None -> bool(kept)"
      reason: A kept list is never empty.

- id: pymatgen-built-in-dielectric-constants
  environment: pymatgen
  api: pymatgen.io.jdftx.jdftxinfile_default_inputs.get_default_fluid_params
  difficulty: easy
  release: "2026.12.3"
  release_date: 2026-12-04
  description: >-
    Pymatgen's JDFTx support has a function that gives the dict of the values that JDFTx assumes for a solvent at a
    temperature. With it, store in `result` a dict from each of `solvents` to a tuple of its `"epsBulk"` and its
    `"Pvap"` times 1e9, at `kelvin`.
  context: |
    import pymatgen.io.jdftx
    solvents = ["H2O", "CHCl3", "CH3CN"]
    kelvin = 298.0
  reference: |
    from pymatgen.io.jdftx.jdftxinfile_default_inputs import get_default_fluid_params

    tables = {solvent: get_default_fluid_params(solvent, kelvin) for solvent in solvents}
    result = {solvent: (table["epsBulk"], table["Pvap"] * 1e9) for solvent, table in tables.items()}
  observe: |
    result
  scenarios:
    - given: |
        kelvin = 330.0
    - given: |
        solvents = ["CCl4", "Methanol"]

- id: pymatgen-solvent-overrides-that-matter
  environment: pymatgen
  api: pymatgen.io.jdftx.jdftxinfile_default_inputs.get_default_fluid_params
  difficulty: medium
  release: "2026.12.3"
  release_date: 2026-12-04
  description: >-
    Pymatgen's JDFTx support has a function that gives the dict of the values that JDFTx assumes for a solvent at a
    temperature. `overrides` maps solvents to numbers that we set for some keys of that dict. With the function, store
    in `result` a dict from each solvent to a dict of those keys where our number is off by more than 1% of the assumed
    value at `kelvin`. Each such key maps to our number divided by the assumed one, which is always positive.
  context: |
    import pymatgen.io.jdftx
    overrides = {"H2O": {"epsBulk": 80.0, "epsInf": 1.77, "Pvap": 2e-10}, "CH3CN": {"epsBulk": 35.0}}
    kelvin = 298.0
  reference: |
    from pymatgen.io.jdftx.jdftxinfile_default_inputs import get_default_fluid_params

    result = {}
    for solvent, ours in overrides.items():
        assumed = get_default_fluid_params(solvent, kelvin)
        ratios = {key: value / assumed[key] for key, value in ours.items()}
        result[solvent] = {key: ratio for key, ratio in ratios.items() if abs(ratio - 1) > 0.01}
  observe: |
    result
  scenarios:
    - given: |
        kelvin = 330.0
    - given: |
        overrides = {"H2O": {"epsBulk": 78.0}, "CCl4": {"epsInf": 2.1}}
  equivalent_mutants:
    - mutant: "ratio - 1 -> 1 - ratio"
      reason: Only the magnitude is used.
    - mutant: "abs(ratio - 1) > 0.01 -> abs(ratio - 1) >= 0.01"
      reason: No float differs from 1 by exactly the float 0.01.

- id: pymatgen-positions-already-occupied
  environment: pymatgen
  api: pymatgen.symmetry.groups.in_fractional_array_list
  difficulty: easy
  release: "2026.10.31"
  release_date: 2026-10-31
  description: >-
    All positions are in units of the lattice vectors. Pymatgen's symmetry code has a function that tells whether a
    position is among others up to whole lattice translations, where the differences along the three axes must add up to
    less than a given amount. With it, store in `result` a list of bools that says which of `probes` are among `taken`,
    within `slack`.
  context: |
    import numpy as np
    import pymatgen.symmetry

    probes = np.array([[0.999, 0.0, 0.5], [0.25, 0.25, 0.25], [0.0, 1.0, -0.5], [0.254, 0.254, 1.254], [0.5, 0.5, 0.5]])
    slack = 0.01
    taken = np.array([[0.0, 0.0, 0.5], [0.25, 0.25, 0.25]])
  reference: |
    from pymatgen.symmetry.groups import in_fractional_array_list

    result = [in_fractional_array_list(taken, probe, tol=slack) for probe in probes]
  observe: |
    result
  scenarios:
    - given: |
        slack = 0.02
    - given: |
        slack = 0.0001

- id: pymatgen-distinct-interstitial-positions
  environment: pymatgen
  api: pymatgen.symmetry.groups.in_fractional_array_list
  difficulty: medium
  release: "2026.10.31"
  release_date: 2026-10-31
  description: >-
    All positions are in units of the lattice vectors. Pymatgen's symmetry code has a function that tells whether a
    position is among others up to whole lattice translations, where the differences along the three axes must add up to
    less than a given amount. Go through `probes` in order, and keep each that by this function isn't among those kept
    so far, within `slack`. Store the list of the kept indices in `result`.
  context: |
    import numpy as np
    import pymatgen.symmetry

    probes = np.array([[0.999, 0.0, 0.5], [0.25, 0.25, 0.25], [0.0, 1.0, -0.5], [0.254, 0.254, 1.254], [0.5, 0.5, 0.5]])
    slack = 0.01
  reference: |
    from pymatgen.symmetry.groups import in_fractional_array_list

    result = []
    for index, probe in enumerate(probes):
        if not in_fractional_array_list(probes[result], probe, tol=slack):
            result.append(index)
  observe: |
    result
  scenarios:
    - given: |
        slack = 0.02
    - given: |
        slack = 0.0001
    - given: |
        probes = np.array([[0.996, 0, 0], [0.003, 0, 0], [0.010, 0, 0]])
