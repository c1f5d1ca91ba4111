# Model-written prose for the suite's pymatgen APIs.

- api: pymatgen.io.jdftx.jdftxinfile_default_inputs.get_default_fluid_params
  mechanism: >-
    The dict's keys are JDFTx's own, such as `epsBulk`, `epsInf`, `pMol`, `Pvap` and `sigmaBulk`. Those five are there
    for any name, with 1.0 or 0.0 where JDFTx has no value.
