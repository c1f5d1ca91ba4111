# Model-written tasks on pyranges1.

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

- id: pyranges1-peak-offsets-as-the-gene-reads
  environment: pyranges1
  api: pyranges1.PyRanges.nearest_ranges
  parameters: [signed]
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Match each of `peaks` to its closest gene, in one call whose `Distance` already tells the side: negative if the peak
    lies upstream of the gene, as that gene's strand reads, positive if downstream, and zero if they overlap. Store in
    `result` a dict from each peak's name to that value. No peak has two closest genes.
  context: |
    import pyranges1 as pr

    peaks = pr.PyRanges({"Chromosome": "chr1", "Start": [10, 230, 640, 520], "End": [30, 250, 660, 540], "peak": list("abcd")})
    genes = pr.PyRanges({
        "Chromosome": "chr1", "Start": [100, 500], "End": [200, 600], "Strand": ["+", "-"], "gene": ["g1", "g2"],
    })
  reference: |
    matched = peaks.nearest_ranges(genes, signed="other")
    result = dict(zip(matched["peak"], matched["Distance"]))
  observe: |
    result
  scenarios:
    - given: |
        genes["Strand"] = ["-", "+"]
    - given: |
        genes["Strand"] = ["-", "-"]

- id: pyranges1-peaks-ahead-of-each-gene
  environment: pyranges1
  api: pyranges1.PyRanges.nearest_ranges
  parameters: [signed]
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Match each of `peaks` to its closest gene, in one call whose `Distance` already tells the side, being negative if
    the peak lies upstream of the gene as that gene's strand reads. The call adds `_b` to the names of the gene's
    columns. No peak has two closest genes. Store in `result` a dict from a gene's name to the list of `(peak name,
    Distance)` of its matched peaks that lie upstream with a magnitude of at most `reach`, in the order of `peaks`.
    Leave out genes with none.
  context: |
    import pyranges1 as pr

    peaks = pr.PyRanges({"Chromosome": "chr1", "Start": [10, 230, 640, 520], "End": [30, 250, 660, 540], "peak": list("abcd")})
    genes = pr.PyRanges({
        "Chromosome": "chr1", "Start": [100, 500], "End": [200, 600], "Strand": ["+", "-"], "gene": ["g1", "g2"],
    })
    reach = 71
  reference: |
    matched = peaks.nearest_ranges(genes, signed="other")
    result = {}
    for gene, peak, distance in zip(matched["gene_b"], matched["peak"], matched["Distance"]):
        if -reach <= distance < 0:
            result.setdefault(gene, []).append((peak, distance))
  observe: |
    result
  scenarios:
    - given: |
        reach = 70
    - given: |
        genes["Strand"] = ["-", "+"]
    - given: |
        peaks = pr.PyRanges({"Chromosome": "chr1", "Start": [90, 50, 200], "End": [100, 60, 210], "peak": list("zyx")})

- id: pyranges1-domains-in-transcript-coordinates
  environment: pyranges1
  api: pyranges1.PyRanges.map_to_local
  parameters: [split_at_junctions]
  difficulty: easy
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Express the genomic `domains` in the coordinates of each spliced transcript that they touch. Do it in one library
    call that gives a domain one row for each transcript, even where it crosses introns, and not one for each exon.
    Store in `result` the sorted list of `(domain, transcript, start, end)`.
  context: |
    import pyranges1 as pr

    exons = pr.PyRanges({
        "Chromosome": "chr1", "Start": [100, 300, 500, 100, 500], "End": [150, 340, 560, 150, 560], "Strand": "+",
        "transcript": ["t1", "t1", "t1", "t2", "t2"],
    })
    domains = pr.PyRanges({"Chromosome": "chr1", "Start": [130, 320], "End": [310, 520], "Strand": "+", "domain": ["kinase", "tail"]})
  reference: |
    placed = domains.map_to_local(exons, "transcript", split_at_junctions=False)
    result = sorted(zip(placed["domain"], placed["Chromosome"], placed["Start"], placed["End"]))
  observe: |
    result
  scenarios:
    - given: |
        domains["End"] = [550, 330]
    - given: |
        exons["Strand"] = "-"
    - given: |
        domains["domain"] = ["zinc", "coil"]

- id: pyranges1-isoform-with-most-of-a-domain
  environment: pyranges1
  api: pyranges1.PyRanges.map_to_local
  parameters: [split_at_junctions]
  difficulty: medium
  release: "1.5.0"
  release_date: 2026-10-14
  description: >-
    Express the genomic `domains` in the coordinates of each spliced transcript that they touch. Do it in one library
    call that gives a domain one row for each transcript, even where it crosses introns, and not one for each exon.
    Store in `result` a dict from each domain that touches an exon to the `(transcript, start, end)` of its longest such
    row. Of equally long ones, take the transcript whose name sorts last.
  context: |
    import pyranges1 as pr

    exons = pr.PyRanges({
        "Chromosome": "chr1", "Start": [100, 300, 500, 100, 500], "End": [150, 340, 560, 150, 560], "Strand": "+",
        "transcript": ["t1", "t1", "t1", "t2", "t2"],
    })
    domains = pr.PyRanges({"Chromosome": "chr1", "Start": [130, 320], "End": [310, 520], "Strand": "+", "domain": ["kinase", "tail"]})
  reference: |
    placed = domains.map_to_local(exons, "transcript", split_at_junctions=False)
    rows = zip(placed["domain"], placed["Chromosome"], placed["Start"], placed["End"])
    result = {}
    for domain, transcript, start, end in sorted(rows, key=lambda row: (row[3] - row[2], row[1]), reverse=True):
        result.setdefault(domain, (transcript, start, end))
  observe: |
    result
  scenarios:
    - given: |
        exons["transcript"] = ["t9", "t9", "t9", "t2", "t2"]
    - given: |
        exons["transcript"] = ["t9", "t9", "t9", "t2", "t2"]
        domains["Start"], domains["End"] = [110, 510], [140, 530]
    - given: |
        domains["Start"], domains["End"] = [200, 510], [250, 530]
    - given: |
        exons["transcript"] = ["t2", "t2", "t2", "t10", "t10"]
        domains["Start"], domains["End"] = [110, 510], [140, 530]
