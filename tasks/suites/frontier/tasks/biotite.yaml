# Model-written tasks on biotite.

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

- id: biotite-notation-from-a-contact-list
  environment: biotite
  api: biotite.application.viennarna.FoldedRNA.from_base_pairs
  difficulty: easy
  release: "1.8.0"
  release_date: 2026-10-16
  description: >-
    `contacts` lists the partner positions that a crystal structure shows in `strand`. The result class for one strand's
    secondary structure in `viennarna` can be built from such a list, with no external program, and drops partners that
    are neither Watson-Crick nor wobble. Build it so, with crossing contacts left out too, and store its bracket string
    in `result`.
  context: |
    import numpy as np
    from biotite.application import viennarna
    from biotite.sequence import NucleotideSequence

    strand = NucleotideSequence("GGGAAGCACCCAAGCA")
    contacts = np.array([[0, 10], [1, 9], [2, 8], [3, 7], [5, 14], [6, 13]])
  reference: |
    result = viennarna.FoldedRNA.from_base_pairs(strand, contacts, max_pseudoknot_order=0).dot_bracket
  observe: |
    result
  scenarios:
    - given: |
        contacts = contacts[1:4]
    - given: |
        strand = NucleotideSequence("GGGAAGCTCTCAAGCA")

- id: biotite-knots-of-each-variant
  environment: biotite
  api: biotite.application.viennarna.FoldedRNA.from_base_pairs
  difficulty: medium
  release: "1.8.0"
  release_date: 2026-10-16
  description: >-
    `contacts` lists the partner positions that a crystal structure shows. The result class for one strand's secondary
    structure in `viennarna` can be built from a sequence and such a list, with no external program, and drops partners
    that are neither Watson-Crick nor wobble. Build it so for `strand` and for each text in `variants`, with crossing
    contacts kept. Store in `result` a dict from each variant whose bracket string differs from that of `strand` to its
    bracket string.
  context: |
    import numpy as np
    from biotite.application import viennarna
    from biotite.sequence import NucleotideSequence

    strand = NucleotideSequence("GGGAAGCACCCAAGCA")
    contacts = np.array([[0, 10], [1, 9], [2, 8], [3, 7], [5, 14], [6, 13]])
    variants = ["GGGAAGCTCCCAAGCA", "GGGAAGCACTCAAGCA", "GGGAAGCACCCAAGAA"]
  reference: |
    def notation(sequence):
        return viennarna.FoldedRNA.from_base_pairs(sequence, contacts).dot_bracket

    found = {text: notation(NucleotideSequence(text)) for text in variants}
    result = {text: brackets for text, brackets in found.items() if brackets != notation(strand)}
  observe: |
    result
  scenarios:
    - given: |
        strand = NucleotideSequence(variants[0])
    - given: |
        variants = ["GGGAAGCACCCAAAAA", "GGGAAGCACCCAAGCA"]

- id: biotite-consensus-stem-in-one-member
  environment: biotite
  api: biotite.application.viennarna.FoldedAlignment.base_pairs_of
  difficulty: easy
  release: "1.8.0"
  release_date: 2026-10-16
  description: >-
    `fold` is the consensus secondary structure of an RNA family. One of its methods projects the partners onto a single
    row: it numbers them along that row without its gaps, and drops those that touch a gap. With it, store in `result`
    the `(n, 2)` array for the row `row`.
  context: |
    import numpy as np
    from biotite.application.viennarna import FoldedAlignment
    from biotite.sequence import NucleotideSequence
    from biotite.sequence.align import Alignment

    def family(rows, brackets):
        sequences = [NucleotideSequence(row.replace("-", "")) for row in rows]
        return FoldedAlignment(Alignment(sequences, Alignment.trace_from_strings(rows)), brackets)

    fold = family(["GGCAAAAGCC", "G-CAA-AGTC", "-GTAAAAGC-"], "(((....)))")
    row = 1
  reference: |
    result = fold.base_pairs_of(row)
  observe: |
    result
  scenarios:
    - given: |
        row = 0
    - given: |
        row = 2

- id: biotite-letters-in-each-members-stem
  environment: biotite
  api: biotite.application.viennarna.FoldedAlignment.base_pairs_of
  difficulty: medium
  release: "1.8.0"
  release_date: 2026-10-16
  description: >-
    `fold` is the consensus secondary structure of an RNA family. One of its methods projects the partners onto a single
    row: it numbers them along that row without its gaps, and drops those that touch a gap. With it, store in `result` a
    list with an item for each of `fold.alignment.sequences`: the sorted list of the two-letter strings that its
    partners spell, with the 5' letter first and repeats kept.
  context: |
    import numpy as np
    from biotite.application.viennarna import FoldedAlignment
    from biotite.sequence import NucleotideSequence
    from biotite.sequence.align import Alignment

    def family(rows, brackets):
        sequences = [NucleotideSequence(row.replace("-", "")) for row in rows]
        return FoldedAlignment(Alignment(sequences, Alignment.trace_from_strings(rows)), brackets)

    fold = family(["GGCAAAAGCC", "G-CAA-AGTC", "-GTAAAAGC-"], "(((....)))")
  reference: |
    result = [
        sorted(sequence[i] + sequence[j] for i, j in fold.base_pairs_of(row))
        for row, sequence in enumerate(fold.alignment.sequences)
    ]
  observe: |
    result
  scenarios:
    - given: |
        fold = family(["TGAAACA", "--AAACA", "TG-AATG"], "((...))")
