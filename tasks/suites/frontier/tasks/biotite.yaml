# Model-written tasks on biotite: an easy one and a harder one for each API.

- id: biotite-branches-between-all-taxa
  environment: biotite
  api: biotite.sequence.phylo.get_leaf_distances
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    `tree` is a phylogeny whose tips are the integers from 0. With one call to Biotite, store in `result` the square
    float array of the number of branches on the path between each two tips, whatever their lengths.
  context: |
    import networkx as nx
    import biotite.sequence.phylo as phylo
    def tree_of(*branches):
        tree = nx.DiGraph()
        tree.add_weighted_edges_from(branches, weight="distance")
        return tree
    tree = tree_of((6, 5, 1.0), (6, 4, 2.5), (5, 3, 4.0), (5, 0, 1.0), (4, 2, 0.5), (4, 1, 3.0))
  reference: |
    result = phylo.get_leaf_distances(tree, topological=True)
  observe: result
  scenarios:
    - given: tree = tree_of((4, 1, 2.0), (4, 3, 1.0), (3, 2, 1.0), (3, 0, 1.0))

- id: biotite-closest-relative-of-each-taxon
  environment: biotite
  api: biotite.sequence.phylo.get_leaf_distances
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    `tree` is a phylogeny whose tips are the integers from 0. Get the patristic distances of all pairs of tips with one
    call to Biotite. Store in `result` a list with, for each tip in rising order, the nearest other tip, the smaller on
    a tie.
  context: |
    import numpy as np
    import networkx as nx
    import biotite.sequence.phylo as phylo
    def tree_of(*branches):
        tree = nx.DiGraph()
        tree.add_weighted_edges_from(branches, weight="distance")
        return tree
    tree = tree_of((6, 5, 1.0), (6, 4, 2.5), (5, 3, 4.0), (5, 0, 1.0), (4, 2, 0.5), (4, 1, 3.0))
  reference: |
    distances = phylo.get_leaf_distances(tree)
    np.fill_diagonal(distances, np.inf)
    result = distances.argmin(axis=1).tolist()
  observe: result
  scenarios:
    - given: tree = tree_of((4, 1, 2.0), (4, 3, 1.0), (3, 2, 1.0), (3, 0, 1.0))
    - given: tree.edges[5, 3]["distance"], tree.edges[4, 1]["distance"] = 0.0, 9.0
  equivalent_mutants:
    - mutant: "axis=1 -> axis=0"
      reason: The matrix of distances is symmetric.

- id: biotite-members-of-a-clade
  environment: biotite
  api: biotite.sequence.phylo.get_leaves
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    With Biotite's own function, store in `result` the list of the tips of the phylogeny `tree` that descend from the
    node `clade`, from left to right. A tip is its own only descendant.
  context: |
    import networkx as nx
    import biotite.sequence.phylo as phylo
    def tree_of(*branches):
        tree = nx.DiGraph()
        tree.add_weighted_edges_from(branches, weight="distance")
        return tree
    tree = tree_of((6, 5, 1.0), (6, 4, 2.5), (5, 3, 4.0), (5, 0, 1.0), (4, 2, 0.5), (4, 1, 3.0))
    clade = 5
  reference: |
    result = phylo.get_leaves(tree, clade)
  observe: result
  scenarios:
    - given: clade = 6
    - given: clade = 1

- id: biotite-monophyletic-genera
  environment: biotite
  api: biotite.sequence.phylo.get_leaves
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    `genera` maps names to non-empty lists of tips of the phylogeny `tree`. A genus is monophyletic if some node, which
    may be a tip, has exactly those tips under it. List a node's tips with Biotite's own function, and store in `result`
    the sorted list of the monophyletic genera.
  context: |
    import networkx as nx
    import biotite.sequence.phylo as phylo
    def tree_of(*branches):
        tree = nx.DiGraph()
        tree.add_weighted_edges_from(branches, weight="distance")
        return tree
    tree = tree_of((6, 5, 1.0), (6, 4, 2.5), (5, 3, 4.0), (5, 0, 1.0), (4, 2, 0.5), (4, 1, 3.0))
    genera = {"Vulpes": [0, 3], "Felis": [0, 1], "Canis": [2, 1]}
  reference: |
    clades = [set(phylo.get_leaves(tree, node)) for node in tree]
    result = sorted(name for name, tips in genera.items() if set(tips) in clades)
  observe: result
  scenarios:
    - given: |
        genera = {"Ursus": [2], "Mus": [0, 1, 2], "Lynx": [0, 1, 2, 3]}
    - given: |
        tree = tree_of((4, 1, 2.0), (4, 3, 1.0), (3, 2, 1.0), (3, 0, 1.0))
        genera["Bos"] = [0, 2]

- id: biotite-bond-orders-from-connectivity
  environment: biotite
  api: biotite.structure.infer_bond_types
  difficulty: easy
  release: "1.8.0"
  release_date: 2026-10-16
  description: >-
    `ligand` has all its hydrogens and says which atoms are bonded, but not how. Its net charge is `net`. Let Biotite
    work out the single, double and triple bonds, and store the resulting `BondList` in `result`.
  context: |
    import numpy as np
    import biotite.structure as struc
    def molecule(elements, links):
        atoms = struc.AtomArray(len(elements))
        atoms.element[:] = list(elements)
        atoms.bonds = struc.BondList(len(elements), np.array(links))
        return atoms
    ligand, net = molecule("COHH", [(0, 1), (0, 2), (0, 3)]), 0
  reference: |
    result, _ = struc.infer_bond_types(ligand, total_charge=net)
  observe: sorted(result.as_array().tolist())
  scenarios:
    - given: ligand = molecule("HCN", [(0, 1), (1, 2)])
    - given: ligand, net = molecule("CNHHHH", [(0, 1), (0, 2), (0, 3), (1, 4), (1, 5)]), 1
    - given: ligand, net = molecule("CN", [(0, 1)]), -1
    - given: ligand, net = molecule("COHH", [(0, 1), (0, 2), (1, 3)]), 1
    - given: ligand, net = molecule("OO", [(0, 1)]), -2

- id: biotite-where-the-charge-sits
  environment: biotite
  api: biotite.structure.infer_bond_types
  difficulty: medium
  release: "1.8.0"
  release_date: 2026-10-16
  description: >-
    `ligand` has all its hydrogens and says which atoms are bonded, but not how. Its net charge is `net`. Let Biotite
    work out the Lewis structure. Store in `result` a tuple of the number of double bonds, and a dict from the index of
    each atom with a non-zero formal charge to that charge.
  context: |
    import numpy as np
    import biotite.structure as struc
    def molecule(elements, links):
        atoms = struc.AtomArray(len(elements))
        atoms.element[:] = list(elements)
        atoms.bonds = struc.BondList(len(elements), np.array(links))
        return atoms
    ligand, net = molecule("CNHHHH", [(0, 1), (0, 2), (0, 3), (1, 4), (1, 5)]), 1
  reference: |
    bonds, charges = struc.infer_bond_types(ligand, total_charge=net)
    doubles = sum(kind == struc.BondType.DOUBLE for _, _, kind in bonds.as_array().tolist())
    result = doubles, {index: charge for index, charge in enumerate(charges.tolist()) if charge}
  observe: result
  scenarios:
    - given: ligand, net = molecule("OH", [(0, 1)]), -1
    - given: ligand, net = molecule("OCO", [(0, 1), (1, 2)]), 0
    - given: ligand, net = molecule("OO", [(0, 1)]), -2

- id: biotite-glycosidic-torsions
  environment: biotite
  api: biotite.structure.nucleotide_dihedral_side_chain
  difficulty: easy
  release: "1.7.1"
  release_date: 2026-06-22
  description: >-
    With Biotite's own function, store in `result` the array of the glycosidic torsion, chi, of each residue of `rna`,
    in radians.
  context: |
    import numpy as np
    import biotite.structure as struc
    def strand(bases, seed):
        names = ["P", "O5'", "C5'", "C4'", "C3'", "O3'", "O4'", "C1'"]
        rings = {base: ["N9", "C4"] if base in "AG" else ["N1", "C2"] for base in bases}
        rng = np.random.default_rng(seed)
        atoms = []
        for number, base in enumerate(bases, start=11):
            for name in names + rings[base]:
                place = atoms[-5].coord + [1.6, 0, 0] if atoms and name == "P" else rng.normal(size=3) * 2
                atoms.append(struc.Atom(place, res_id=number, res_name=base, atom_name=name, element=name[0]))
        return struc.array(atoms)
    rna = strand("GACUUA", 1)
  reference: |
    result = struc.nucleotide_dihedral_side_chain(rna)
  observe: result
  scenarios:
    - given: rna = strand("CG", 2)

- id: biotite-bases-in-syn
  environment: biotite
  api: biotite.structure.nucleotide_dihedral_side_chain
  difficulty: medium
  release: "1.7.1"
  release_date: 2026-06-22
  description: >-
    A base is syn if its glycosidic torsion, chi, is less than `limit` degrees from 0. Measure chi with Biotite's own
    function, and store in `result` the list of the residue ids of the syn bases of `rna`, in order. A residue that
    lacks an atom of the torsion isn't syn.
  context: |
    import numpy as np
    import biotite.structure as struc
    def strand(bases, seed):
        names = ["P", "O5'", "C5'", "C4'", "C3'", "O3'", "O4'", "C1'"]
        rings = {base: ["N9", "C4"] if base in "AG" else ["N1", "C2"] for base in bases}
        rng = np.random.default_rng(seed)
        atoms = []
        for number, base in enumerate(bases, start=11):
            for name in names + rings[base]:
                place = atoms[-5].coord + [1.6, 0, 0] if atoms and name == "P" else rng.normal(size=3) * 2
                atoms.append(struc.Atom(place, res_id=number, res_name=base, atom_name=name, element=name[0]))
        return struc.array(atoms)
    rna = strand("GACUUA", 1)
    limit = 90
  reference: |
    chi = np.degrees(struc.nucleotide_dihedral_side_chain(rna))
    ids, _ = struc.get_residues(rna)
    result = ids[np.abs(chi) < limit].tolist()
  observe: result
  scenarios:
    - given: rna, limit = strand("GGCAUCGA", 5), 45
    - given: rna, limit = rna[rna.atom_name != "C4"], 180
    - given: rna.coord[:, 2], limit = 0, 0

- id: biotite-delta-torsions
  environment: biotite
  api: biotite.structure.nucleotide_dihedral_backbone
  difficulty: easy
  release: "1.7.1"
  release_date: 2026-06-22
  description: >-
    Measure the torsions along the sugar-phosphate chain of `rna` with Biotite's own function for nucleic acids. Store
    in `result` the array of each residue's delta, in radians.
  context: |
    import numpy as np
    import biotite.structure as struc
    def strand(bases, seed):
        names = ["P", "O5'", "C5'", "C4'", "C3'", "O3'", "O4'", "C1'"]
        rings = {base: ["N9", "C4"] if base in "AG" else ["N1", "C2"] for base in bases}
        rng = np.random.default_rng(seed)
        atoms = []
        for number, base in enumerate(bases, start=11):
            for name in names + rings[base]:
                place = atoms[-5].coord + [1.6, 0, 0] if atoms and name == "P" else rng.normal(size=3) * 2
                atoms.append(struc.Atom(place, res_id=number, res_name=base, atom_name=name, element=name[0]))
        return struc.array(atoms)
    rna = strand("GACUUA", 1)
  reference: |
    result = struc.nucleotide_dihedral_backbone(rna)[3]
  observe: result
  scenarios:
    - given: rna = strand("CG", 2)

- id: biotite-phosphates-in-the-second-state
  environment: biotite
  api: biotite.structure.nucleotide_dihedral_backbone
  difficulty: medium
  release: "1.7.1"
  release_date: 2026-06-22
  description: >-
    Measure the torsions along the sugar-phosphate chain of `rna` with Biotite's own function for nucleic acids. A step
    is in the state BII if the sine of epsilon minus zeta is positive, and in BI if it is negative. Store in `result` a
    dict from the id of each residue that has both torsions to "BI" or "BII".
  context: |
    import numpy as np
    import biotite.structure as struc
    def strand(bases, seed):
        names = ["P", "O5'", "C5'", "C4'", "C3'", "O3'", "O4'", "C1'"]
        rings = {base: ["N9", "C4"] if base in "AG" else ["N1", "C2"] for base in bases}
        rng = np.random.default_rng(seed)
        atoms = []
        for number, base in enumerate(bases, start=11):
            for name in names + rings[base]:
                place = atoms[-5].coord + [1.6, 0, 0] if atoms and name == "P" else rng.normal(size=3) * 2
                atoms.append(struc.Atom(place, res_id=number, res_name=base, atom_name=name, element=name[0]))
        return struc.array(atoms)
    rna = strand("GACUUA", 1)
  reference: |
    *_, epsilon, zeta = struc.nucleotide_dihedral_backbone(rna)
    ids, _ = struc.get_residues(rna)
    states = {-1.0: "BI", 1.0: "BII"}
    signs = dict(zip(ids.tolist(), np.sign(np.sin(epsilon - zeta)).tolist()))
    result = {number: states[sign] for number, sign in signs.items() if sign in states}
  observe: result
  scenarios:
    - given: rna = strand("GGCAUCGA", 5)
    - given: rna = rna[rna.res_id != 13]

- id: biotite-symmetry-operator-as-an-object
  environment: biotite
  api: biotite.structure.RigidTransformation
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    Store in `operator` Biotite's own object for a motion that first rotates coordinates by the matrix `turn` about the
    origin, and then moves them by `shift`, with no other step.
  context: |
    import numpy as np
    import biotite.structure as struc
    turn = np.array([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])
    shift = np.array([5.0, 0.0, 2.0])
    points = np.array([[1.0, 2.0, 3.0], [0.0, -4.0, 1.0]])
  reference: |
    operator = struc.RigidTransformation(turn, shift)
  observe: np.round(operator.apply(points).astype(float), 3)
  scenarios:
    - given: turn = turn.T
    - given: shift = np.array([0.0, -1.5, 0.0])

- id: biotite-subunits-along-a-helix
  environment: biotite
  api: biotite.structure.RigidTransformation
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    One subunit of a filament gives the next by a rotation with the matrix `turn` about the origin and then a move by
    `shift`. Define `subunit(points, steps)` with Biotite's own class for just such a motion. It returns the coordinate
    array of the subunit that is `steps` further on, or back if that is negative, or `points` itself for 0.
  context: |
    import numpy as np
    import biotite.structure as struc
    turn = np.array([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])
    shift = np.array([5.0, 0.0, 2.0])
    points = np.array([[1.0, 2.0, 3.0], [0.0, -4.0, 1.0]])
  reference: |
    def subunit(points, steps):
        forward = struc.RigidTransformation(turn, shift)
        motion = {1: forward, -1: -forward}.get(np.sign(steps))
        for _ in range(abs(steps)):
            points = motion.apply(points)
        return points
  observe: np.round(subunit(points, 2).astype(float), 3)
  scenarios:
    - observe: |
        [np.round(subunit(points, steps).astype(float), 3) for steps in (-3, -1, 0, 1)]
    - given: turn = turn.T

- id: biotite-letters-for-secondary-structure
  environment: biotite
  api: biotite.structure.PSeaElement.to_symbols
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    `sse` is an integer array as `struc.annotate_sse` returns it. With Biotite's own conversion, store in `result` the
    array of the one-letter codes of its entries.
  context: |
    import numpy as np
    import biotite.structure as struc
    sse = np.array([0, 1, 1, 1, 0, 2, 2, -1])
  reference: |
    result = struc.PSeaElement.to_symbols(sse)
  observe: result
  scenarios:
    - given: sse = np.array([-1, 2, 0])

- id: biotite-compact-secondary-structure
  environment: biotite
  api: biotite.structure.PSeaElement.to_symbols
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-10-18
  description: >-
    `sse` is an integer array as `struc.annotate_sse` returns it. Turn it into one-letter codes with Biotite's own
    conversion, and drop the residues whose code is empty. Store in `result` a string with each run of equal codes as
    its length and its letter, such as "3c12a".
  context: |
    from itertools import groupby
    import numpy as np
    import biotite.structure as struc
    sse = np.array([0, 1, 1, 1, 0, 2, 2, -1])
  reference: |
    letters = "".join(struc.PSeaElement.to_symbols(sse))
    result = "".join(f"{len(list(run))}{letter}" for letter, run in groupby(letters))
  observe: result
  scenarios:
    - given: sse = np.array([2, -1, 2, 0, 0])
    - given: sse = np.array([-1])

- id: biotite-contacts-without-padding
  environment: biotite
  api: biotite.structure.CellList.get_atoms
  parameters: [result_format]
  difficulty: easy
  release: "1.7.1"
  release_date: 2026-06-22
  description: >-
    Search `grid` once for the atoms within `reach` of each of `waters`, and have it give the contacts directly as an
    integer array with a row `(water index, atom index)` for each, with no padding and no mask. Store that array in
    `result`. The rows may be in any order.
  context: |
    import numpy as np
    import biotite.structure as struc
    protein = np.array([[0, 0, 0], [3, 0, 0], [0, 4, 0], [9, 9, 9]], dtype=np.float32)
    waters = np.array([[1, 0, 0], [20, 0, 0], [0, 2.5, 0]], dtype=np.float32)
    grid = struc.CellList(protein, cell_size=4)
    reach = 2.8
  reference: |
    result = grid.get_atoms(waters, reach, result_format=struc.CellList.Result.PAIRS)
  observe: sorted(result.tolist())
  scenarios:
    - given: reach = 4.5
    - given: reach = 1.2

- id: biotite-bridging-waters
  environment: biotite
  api: biotite.structure.CellList.get_atoms
  parameters: [result_format]
  difficulty: medium
  release: "1.7.1"
  release_date: 2026-06-22
  description: >-
    `chains` gives the chain of each atom of `protein`. Search `grid` once for the atoms within `reach` of each of
    `waters`, and have it give the contacts directly as pairs of indices, with no padding and no mask. Store in `result`
    the list of the indices of the waters that touch more than one chain, in rising order.
  context: |
    import numpy as np
    import biotite.structure as struc
    protein = np.array([[0, 0, 0], [3, 0, 0], [0, 4, 0], [9, 9, 9]], dtype=np.float32)
    waters = np.array([[1, 0, 0], [20, 0, 0], [0, 2.5, 0]], dtype=np.float32)
    grid = struc.CellList(protein, cell_size=4)
    reach = 2.8
    chains = ["A", "A", "B", "B"]
  reference: |
    touched = [set() for _ in waters]
    for water, atom in grid.get_atoms(waters, reach, result_format=struc.CellList.Result.PAIRS):
        touched[water].add(chains[atom])
    result = [water for water, found in enumerate(touched) if len(found) > 1]
  observe: result
  scenarios:
    - given: reach = 4.5
    - given: chains = ["A", "B", "A", "C"]
