# Model-written tasks on pyranges1: an easy one and a harder one for each API.

- id: pyranges1-flagged-transcript-mask
  environment: pyranges1
  api: pyranges1.genes.has_tag
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    The `flags` column of `models` holds each transcript's GENCODE attributes, joined by commas, or nothing. With the
    library's helper for such columns, store in `result` the boolean Series that says which rows carry `flag` as a whole
    attribute.
  context: |
    import pyranges1 as pr
    models = pr.PyRanges({
        "Chromosome": "chr1", "Start": [0, 50, 90, 200], "End": [40, 80, 150, 260], "gene_id": ["b", "b", "a", "c"],
        "flags": ["basic,CCDS", "cds_start_NF,basic", None, "basic_plus"],
    })
    flag = "basic"
  reference: |
    result = pr.genes.has_tag(models, flag, tag_col="flags")
  observe: result.tolist()
  scenarios:
    - given: flag = "CCDS"
    - given: flag = "start_NF"
    - given: flag = "basic_plus"

- id: pyranges1-genes-with-a-trusted-model
  environment: pyranges1
  api: pyranges1.genes.has_tag
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    The `flags` column of `models` holds each transcript's GENCODE attributes, joined by commas, or nothing. A
    transcript is trusted if it carries `wanted` and none of `banned`, as whole attributes. Test that with the library's
    helper for such columns, and store in `result` the sorted list of the distinct ids of the genes that have a trusted
    transcript.
  context: |
    import pyranges1 as pr
    models = pr.PyRanges({
        "Chromosome": "chr1", "Start": [0, 50, 90, 200], "End": [40, 80, 150, 260], "gene_id": ["b", "b", "a", "c"],
        "flags": ["basic,CCDS", "cds_start_NF,basic", None, "basic_plus"],
    })
    wanted, banned = "basic", ["cds_start_NF"]
  reference: |
    trusted = pr.genes.has_tag(models, wanted, tag_col="flags")
    for flag in banned:
        trusted = trusted & ~pr.genes.has_tag(models, flag, tag_col="flags")
    result = sorted(set(models["gene_id"][trusted]))
  observe: result
  scenarios:
    - given: banned = ["cds_start_NF", "CCDS"]
    - given: wanted, banned = "basic_plus", ["basic"]
    - given: |
        models = pr.PyRanges({
            "Chromosome": "chr2", "Start": range(7), "End": 9, "gene_id": list("gfedcbg"), "flags": "basic",
        })
        banned = []

- id: pyranges1-one-isoform-for-each-gene
  environment: pyranges1
  api: pyranges1.genes.select_transcripts
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Reduce `annotation` to one isoform for each gene, with the library's helper for gene annotations: the one tagged
    MANE_Select, else the one tagged Ensembl_canonical, else the one with the longest span. Rows of no transcript stay.
    Store the table in `result`, with the order and index of its rows unchanged.
  context: |
    import pyranges1 as pr
    annotation = pr.PyRanges({
        "Chromosome": "chr1", "Strand": "+", "Feature": ["gene", "exon", "exon", "exon", "exon", "exon", "exon"],
        "Start": [0, 0, 800, 100, 150, 2000, 2000], "End": [900, 50, 900, 400, 300, 2100, 2500],
        "gene_id": ["g2", "g2", "g2", "g2", "g2", "g1", "g1"],
        "transcript_id": [None, "t1", "t1", "t2", "t3", "t4", "t5"],
        "tag": [None, "basic", "basic", "Ensembl_canonical", "basic,MANE_Select", "Ensembl_canonical", "basic"],
    })
  reference: |
    result = pr.genes.select_transcripts(annotation, "mane")
  observe: |
    (result.index.tolist(), result["Start"].tolist())
  scenarios:
    - given: annotation["tag"] = "basic"
    - given: annotation.loc[4, "tag"] = "basic"

- id: pyranges1-exonic-length-of-widest-isoform
  environment: pyranges1
  api: pyranges1.genes.select_transcripts
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    For each gene of `annotation`, take the isoform that spans the most bases from its first to its last, introns
    included and whatever its tags, with the smaller id on a tie. The library has a helper for gene annotations that
    makes this choice: use it. Store in `result` a dict from gene id to the summed length of the rows of that isoform
    whose `Feature` is "exon".
  context: |
    import pyranges1 as pr
    annotation = pr.PyRanges({
        "Chromosome": "chr1", "Strand": "+", "Feature": ["gene", "exon", "exon", "exon", "exon", "exon", "exon"],
        "Start": [0, 0, 800, 100, 150, 2000, 2000], "End": [900, 50, 900, 400, 300, 2100, 2500],
        "gene_id": ["g2", "g2", "g2", "g2", "g2", "g1", "g1"],
        "transcript_id": [None, "t1", "t1", "t2", "t3", "t4", "t5"],
        "tag": [None, "basic", "basic", "Ensembl_canonical", "basic,MANE_Select", "Ensembl_canonical", "basic"],
    })
  reference: |
    chosen = pr.genes.select_transcripts(annotation, "longest")
    exons = chosen[chosen["Feature"] == "exon"]
    result = (exons["End"] - exons["Start"]).groupby(exons["gene_id"]).sum().to_dict()
  observe: result
  scenarios:
    - given: annotation.loc[2, "Feature"] = "CDS"
    - given: annotation.loc[3, "End"] = 1000
    - given: annotation.loc[3, "End"] = 1001

- id: pyranges1-tell-leaders-from-trailers
  environment: pyranges1
  api: pyranges1.genes.label_utrs
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    `parts` comes from GENCODE, which calls both untranslated ends "UTR", and names each row's transcript in `isoform`.
    With the library's helper for gene annotations, store in `result` the same table with those features renamed
    "five_prime_utr" or "three_prime_utr", by their side of the transcript's CDS. Those of a transcript with no CDS stay
    as they are.
  context: |
    import pyranges1 as pr
    parts = pr.PyRanges({
        "Chromosome": "chr3", "Start": [10, 40, 300, 500, 520, 700, 900], "End": [40, 300, 420, 520, 700, 790, 950],
        "Strand": ["+", "+", "+", "-", "-", "-", "+"], "Feature": ["UTR", "CDS", "UTR", "UTR", "CDS", "UTR", "UTR"],
        "isoform": ["a", "a", "a", "b", "b", "b", "c"],
    })
  reference: |
    result = pr.genes.label_utrs(parts, transcript_col="isoform")
  observe: result["Feature"].tolist()
  scenarios:
    - given: parts["Strand"] = "-"
    - given: parts.loc[6, ["isoform", "Strand"]] = ["b", "-"]

- id: pyranges1-leader-lengths
  environment: pyranges1
  api: pyranges1.genes.label_utrs
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    `parts` comes from GENCODE, which calls both untranslated ends "UTR", and names each row's transcript in `isoform`.
    Let the library's helper for gene annotations tell the two ends apart. Store in `result` a dict from every
    transcript of the table to the total number of its 5' untranslated bases, which is 0 if it has none or has no CDS.
  context: |
    import pyranges1 as pr
    parts = pr.PyRanges({
        "Chromosome": "chr3", "Start": [10, 40, 300, 500, 520, 700, 900], "End": [40, 300, 420, 520, 700, 790, 950],
        "Strand": ["+", "+", "+", "-", "-", "-", "+"], "Feature": ["UTR", "CDS", "UTR", "UTR", "CDS", "UTR", "UTR"],
        "isoform": ["a", "a", "a", "b", "b", "b", "c"],
    })
  reference: |
    named = pr.genes.label_utrs(parts, transcript_col="isoform")
    bases = (named["End"] - named["Start"]) * (named["Feature"] == "five_prime_utr")
    result = bases.groupby(named["isoform"]).sum().to_dict()
  observe: result
  scenarios:
    - given: parts["Strand"] = "-"
    - given: parts.loc[6, ["isoform", "Strand"]] = ["b", "-"]

- id: pyranges1-read-depth-track
  environment: pyranges1
  api: pyranges1.PyRanges.coverage_ranges
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    With one call of a method of `reads`, store in `result` its depth track, as `bedtools genomecov -bg` gives it: a
    PyRanges of the maximal stretches of constant, non-zero depth, in order of position, with both strands counted
    together and the depth in a column `Depth`.
  context: |
    import pyranges1 as pr
    reads = pr.PyRanges({
        "Chromosome": "chr1", "Start": [0, 5, 8, 30, 40], "End": [10, 20, 12, 40, 45],
        "Strand": ["+", "-", "+", "-", "+"], "Copies": [2, 1, 4, 3, 3], "Sample": ["x", "x", "y", "y", "x"],
    })
  reference: |
    result = reads.coverage_ranges(use_strand=False, coverage_col="Depth")
  observe: result[["Start", "End", "Depth"]].values.tolist()
  scenarios:
    - given: reads = reads.iloc[1:]
    - given: reads["End"] += 25

- id: pyranges1-deep-bases-by-sample
  environment: pyranges1
  api: pyranges1.PyRanges.coverage_ranges
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Each row of `reads` stands for `Copies` identical reads. The library has a method that gives the stretches of
    constant depth as intervals. Use it to find each sample's depth, with both strands counted together, and store in
    `result` a dict from each sample to its number of bases with a depth of at least `least`, which is positive. Leave
    out samples with no such base.
  context: |
    import pyranges1 as pr
    reads = pr.PyRanges({
        "Chromosome": "chr1", "Start": [0, 5, 8, 30, 40], "End": [10, 20, 12, 40, 45],
        "Strand": ["+", "-", "+", "-", "+"], "Copies": [2, 1, 4, 3, 3], "Sample": ["x", "x", "y", "y", "x"],
    })
    least = 3
  reference: |
    track = reads.coverage_ranges("Copies", use_strand=False, match_by="Sample")
    deep = track[track["Coverage"] >= least]
    result = (deep["End"] - deep["Start"]).groupby(deep["Sample"]).sum().to_dict()
  observe: result
  scenarios:
    - given: least = 4
    - given: least = 1
    - given: reads["Sample"], least = "z", 6

- id: pyranges1-exons-of-bed12
  environment: pyranges1
  api: pyranges1.PyRanges.explode_blocks
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    With the method that the library has for BED12 tables, store in `result` a PyRanges with one row for each exon of
    `bed12`, transcript by transcript and from left to right. A column `Exon` numbers a transcript's exons from 0,
    starting at its 5' end.
  context: |
    import pyranges1 as pr
    bed12 = pr.PyRanges({
        "Chromosome": "chr5", "Start": [1000, 4000], "End": [1600, 4300], "Name": ["alpha", "beta"],
        "Strand": ["+", "-"],
        "BlockCount": [3, 2], "BlockSizes": ["100,50,80,", "60,90,"], "BlockStarts": ["0,200,520,", "0,210,"],
    })
  reference: |
    result = bed12.explode_blocks(block_index_col="Exon")
  observe: result[["Name", "Start", "End", "Exon"]].values.tolist()
  scenarios:
    - given: bed12["Strand"] = ["-", "+"]
    - given: bed12 = bed12.iloc[1:]

- id: pyranges1-nth-exon-of-each-transcript
  environment: pyranges1
  api: pyranges1.PyRanges.explode_blocks
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Define `exon_at(table, number)` for a stranded BED12 table like `bed12`. Split the transcripts into exons with the
    method that the library has for that. Return a dict from each transcript's name to the tuple `(start, end)` of its
    exon `number`, counted from 1 at the 5' end. Leave out transcripts with too few exons.
  context: |
    import pyranges1 as pr
    bed12 = pr.PyRanges({
        "Chromosome": "chr5", "Start": [1000, 4000], "End": [1600, 4300], "Name": ["alpha", "beta"],
        "Strand": ["+", "-"],
        "BlockCount": [3, 2], "BlockSizes": ["100,50,80,", "60,90,"], "BlockStarts": ["0,200,520,", "0,210,"],
    })
  reference: |
    def exon_at(table, number):
        exons = table.explode_blocks()
        found = exons[exons["BlockIndex"] == number - 1]
        return dict(zip(found["Name"], zip(found["Start"], found["End"])))
  observe: exon_at(bed12, 1)
  scenarios:
    - observe: |
        [exon_at(bed12, number) for number in (2, 3, 4)]
    - given: bed12["Strand"] = ["-", "+"]

- id: pyranges1-three-prime-windows
  environment: pyranges1
  api: pyranges1.PyRanges.resize_ranges
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    With one call of a method of `reads`, store in `result` the same rows, each made exactly `size` bases long, with its
    3' end staying where it is. Don't clip to the chromosome.
  context: |
    import pyranges1 as pr
    reads = pr.PyRanges({
        "Chromosome": "chr2", "Start": [100, 130, 400, 20], "End": [136, 181, 436, 56], "Strand": ["+", "-", "-", "+"],
    })
    size = 10
  reference: |
    result = reads.resize_ranges(size, fix="end")
  observe: result[["Start", "End"]].values.tolist()
  scenarios:
    - given: size = 80
    - given: size, reads["Strand"] = 1, "-"

- id: pyranges1-fragments-over-a-site
  environment: pyranges1
  api: pyranges1.PyRanges.resize_ranges
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    `reads` are single-end reads of fragments that were `length` bases long, so a fragment starts at its read's 5' end.
    Make the fragments with the library's method for giving all intervals one width. Store in `result` a list with, for
    each position in `sites`, the number of fragments that cover it. An interval covers its `Start`, and not its `End`.
  context: |
    import pyranges1 as pr
    reads = pr.PyRanges({
        "Chromosome": "chr2", "Start": [100, 130, 400, 20], "End": [136, 181, 436, 56], "Strand": ["+", "-", "-", "+"],
    })
    length, sites = 150, [30, 31, 169, 170, 300]
  reference: |
    fragments = reads.resize_ranges(length, fix="start")
    result = [int(((fragments["Start"] <= site) & (site < fragments["End"])).sum()) for site in sites]
  observe: result
  scenarios:
    - given: length, sites = 10, [99, 100, 110, 171, 181, 435]
    - given: sites = []

- id: pyranges1-peaks-on-the-new-assembly
  environment: pyranges1
  api: pyranges1.PyRanges.liftover_ranges
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Move `peaks` to the new assembly through the UCSC chain file at `chain_path`, with the library's own method. A peak
    moves if one chain covers at least the fraction `share` of its bases, and is left out otherwise. Store the PyRanges
    of the moved peaks in `result`.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    chain_path = saved(
        "chain 900 chr1 5000 + 0 400 ctgA 3000 + 1000 1360 1\n150 50 10\n200\n\n"
        "chain 300 chr1 5000 + 1000 1200 ctgB 800 - 100 300 2\n200\n\n",
        ".chain",
    )
    peaks = pr.PyRanges({
        "Chromosome": "chr1", "Start": [10, 100, 1050, 700], "End": [60, 300, 1100, 750], "Name": ["p", "q", "r", "s"],
    })
    share = 0.7
  reference: |
    result = peaks.liftover_ranges(chain_path, min_match=share)
  observe: sorted(result[["Name", "Chromosome", "Start", "End"]].values.tolist())
  scenarios:
    - given: share = 0.8
    - given: share = 0.75
    - given: peaks["Start"] += 5

- id: pyranges1-why-peaks-were-lost
  environment: pyranges1
  api: pyranges1.PyRanges.liftover_ranges
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Try to move `peaks` to the new assembly through the UCSC chain file at `chain_path`, with the library's own method.
    A peak moves if one chain covers at least the fraction `share` of its bases. Store in `result` a tuple of the sorted
    names of the peaks that moved, and a dict from the name of each other peak to the reason that the library gives.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    chain_path = saved(
        "chain 900 chr1 5000 + 0 400 ctgA 3000 + 1000 1360 1\n150 50 10\n200\n\n"
        "chain 300 chr1 5000 + 1000 1200 ctgB 800 - 100 300 2\n200\n\n",
        ".chain",
    )
    peaks = pr.PyRanges({
        "Chromosome": "chr1", "Start": [10, 100, 1050, 700], "End": [60, 300, 1100, 750], "Name": ["p", "q", "r", "s"],
    })
    share = 0.7
  reference: |
    moved, lost = peaks.liftover_ranges(chain_path, min_match=share, return_unmapped=True)
    result = sorted(moved["Name"]), dict(zip(lost["Name"], lost["LiftReason"]))
  observe: result
  scenarios:
    - given: share = 0.8
    - given: peaks["Name"], peaks["End"] = list("zyxw"), [60, 1100, 1100, 750]

- id: pyranges1-aligned-blocks-between-assemblies
  environment: pyranges1
  api: pyranges1.read_chain
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Load the UCSC liftOver file at `chain_path` with the library's reader. Store in `result` a sorted list with a tuple
    `(contig, start, end)` for each gapless block, which gives its place on the forward strand of the assembly that is
    lifted to.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    chain_path = saved(
        "chain 900 chr1 5000 + 0 400 ctgA 3000 + 1000 1360 1\n150 50 10\n200\n\n"
        "chain 300 chr1 5000 + 1000 1200 ctgB 800 - 100 300 2\n200\n\n",
        ".chain",
    )
  reference: |
    blocks = pr.read_chain(chain_path)
    result = sorted(zip(blocks["QueryChromosome"], blocks["QueryStart"], blocks["QueryEnd"]))
  observe: result
  scenarios:
    - given: chain_path = saved("chain 70 chr9 900 + 20 120 ctgC 500 - 0 130 7\n40 0 30\n60\n\n", ".chain")

- id: pyranges1-inverted-bases-by-alignment
  environment: pyranges1
  api: pyranges1.read_chain
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Load the UCSC liftOver file at `chain_path` with the library's reader. Consider the chains that score at least
    `least`, and store in `result` a dict from each contig that they lift to, to the number of bases in their gapless
    blocks that land on its minus strand, which may be 0.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    chain_path = saved(
        "chain 900 chr1 5000 + 0 400 ctgA 3000 + 1000 1360 1\n150 50 10\n200\n\n"
        "chain 300 chr1 5000 + 1000 1200 ctgB 800 - 100 300 2\n200\n\n",
        ".chain",
    )
    least = 300
  reference: |
    blocks = pr.read_chain(chain_path)
    good = blocks[blocks["ChainScore"] >= least]
    inverted = (good["End"] - good["Start"]) * (good["QueryStrand"] == "-")
    result = inverted.groupby(good["QueryChromosome"].astype(str)).sum().to_dict()
  observe: result
  scenarios:
    - given: least = 301
    - given: |
        chain_path = saved("chain 70 chr9 900 + 20 120 ctgC 500 - 0 130 7\n40 0 30\n60\n\n", ".chain")
        least = 0

- id: pyranges1-alignments-along-the-reads
  environment: pyranges1
  api: pyranges1.read_paf
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    `path` holds minimap2's default output. With one call of the library's reader, store in `result` a PyRanges whose
    `Chromosome`, `Start` and `End` are those of the reads, not of the reference, in the file's order.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    lines = [
        "read1 1000 0 400 + chr1 9000 500 900 380 400 60",
        "read1 1000 450 950 - chr2 7000 100 600 470 500 20",
        "read2 500 50 450 + chr1 9000 2000 2400 399 400 5",
    ]
    path = saved("".join(line.replace(" ", "\t") + "\n" for line in lines), ".paf")
  reference: |
    result = pr.read_paf(path, anchor="query")
  observe: result[["Chromosome", "Start", "End"]].values.tolist()
  scenarios:
    - given: path = saved("r9\t200\t20\t70\t-\tchrX\t900\t5\t55\t50\t50\t30\n", ".paf")

- id: pyranges1-aligned-share-of-each-read
  environment: pyranges1
  api: pyranges1.read_paf
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    `path` holds minimap2's default output, in which no two alignments of a read overlap. Load it with the library's
    reader, and keep the alignments with a mapping quality of at least `quality`. Store in `result` a dict from each
    read that still has one to the fraction of its length that they cover.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    lines = [
        "read1 1000 0 400 + chr1 9000 500 900 380 400 60",
        "read1 1000 450 950 - chr2 7000 100 600 470 500 20",
        "read2 500 50 450 + chr1 9000 2000 2400 399 400 5",
    ]
    path = saved("".join(line.replace(" ", "\t") + "\n" for line in lines), ".paf")
    quality = 20
  reference: |
    hits = pr.read_paf(path, anchor="query")
    good = hits[hits["MapQ"] >= quality]
    shares = (good["End"] - good["Start"]) / good["QueryLength"]
    result = shares.groupby(good["Chromosome"].astype(str)).sum().to_dict()
  observe: result
  scenarios:
    - given: quality = 21
    - given: quality = 0
    - given: path = saved("r9\t200\t20\t70\t-\tchrX\t900\t5\t55\t50\t50\t30\n", ".paf")

- id: pyranges1-second-mates-of-contacts
  environment: pyranges1
  api: pyranges1.read_pairs
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    `path` holds Hi-C contacts in the 4DN text format. With one call of the library's reader, store in `result` a
    PyRanges whose `Chromosome`, `Start`, `End` and `Strand` are those of each contact's second mate, as 0-based single
    bases, in the file's order.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    header = "## pairs format v1.0\n#columns: readID chr1 pos1 chr2 pos2 strand1 strand2\n"
    lines = ["a chr1 100 chr1 5100 + -", "b chr1 900 chr2 40 - -", "c chr2 700 chr2 950 + +", "d chr2 10 chr2 8000 - +"]
    path = saved(header + "".join(line.replace(" ", "\t") + "\n" for line in lines), ".txt")
  reference: |
    result = pr.read_pairs(path, anchor="2")
  observe: result[["Chromosome", "Start", "End", "Strand"]].values.tolist()
  scenarios:
    - given: path = saved(header + "z\tchr7\t9000\tchr7\t1\t-\t+\n" + "y\tchr7\t5\tchr8\t99999\t+\t+\n", ".txt")

- id: pyranges1-long-range-cis-contacts
  environment: pyranges1
  api: pyranges1.read_pairs
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    `path` holds Hi-C contacts in the 4DN text format. Load it with the library's reader. Store in `result` the list of
    the read ids of the contacts whose mates are on one chromosome and at least `apart` bases from each other, in the
    file's order.
  context: |
    import tempfile
    import pyranges1 as pr
    def saved(text, suffix):
        with tempfile.NamedTemporaryFile("w", suffix=suffix, delete=False) as file:
            file.write(text)
        return file.name
    header = "## pairs format v1.0\n#columns: readID chr1 pos1 chr2 pos2 strand1 strand2\n"
    lines = ["a chr1 100 chr1 5100 + -", "b chr1 900 chr2 40 - -", "c chr2 700 chr2 950 + +", "d chr2 10 chr2 8000 - +"]
    path = saved(header + "".join(line.replace(" ", "\t") + "\n" for line in lines), ".txt")
    apart = 5000
  reference: |
    contacts = pr.read_pairs(path)
    cis = contacts["Chromosome"].astype(str) == contacts["OtherChromosome"].astype(str)
    far = (contacts["OtherStart"] - contacts["Start"]).abs() >= apart
    result = contacts["ReadID"][cis & far].tolist()
  observe: result
  scenarios:
    - given: apart = 5001
    - given: apart = 0
    - given: path = saved(header + "z\tchr7\t9000\tchr7\t1\t-\t+\n" + "y\tchr7\t5\tchr8\t99999\t+\t+\n", ".txt")
  equivalent_mutants:
    - mutant: "contacts['OtherStart'] - contacts['Start'] -> contacts['Start'] - contacts['OtherStart']"
      reason: Only the size of the difference is used.
