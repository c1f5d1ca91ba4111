# Model-written examples and prose for the biotite APIs of the suite.

- api: biotite.structure.CellList.get_atoms
  mechanism: >-
    `result_format` takes a member of `CellList.Result`. For several positions, `PAIRS` gives one row of the position's
    index and the atom's index for each match, `MASK` a boolean matrix, and `MAPPING` rows of indices padded with -1.
