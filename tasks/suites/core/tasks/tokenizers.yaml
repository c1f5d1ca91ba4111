# Model-written tasks on tokenizers: an easy, a medium and a hard one for each API.

- id: tokenizers-right-align-prompts
  environment: tokenizers
  api: tokenizers.Padding
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    A decoder model needs all `prompts` of a batch to have as many ids as the longest, and to end in the last column.
    Have `compiled` encode them so, with the id of "<fill>" in the spare places. Store the lists of ids in `result`, in
    order.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    words = "<unk> the cat sat down <fill>".split()
    editable = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    compiled = editable.compile()
    prompts = ["the cat sat down", "cat", "the dog"]
  reference: |
    from tokenizers import Padding

    filling = Padding(direction="left", pad_id=compiled.token_to_id("<fill>"))
    result = [encoding.ids for encoding in compiled.encode_batch(prompts, padding=filling)]
  observe: result
  scenarios:
    - given: prompts = ["sat", "down the cat"]
    - given: prompts = ["cat <fill>", "the cat sat the cat", "", "down down", "down down"]
    - given: |
        editable = Tokenizer(models.WordLevel({"<unk>": 0, "cat": 1, "<fill>": 2, "the": 3}, unk_token="<unk>"))
        editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        compiled = editable.compile()

- id: tokenizers-next-token-labels
  environment: tokenizers
  api: tokenizers.Padding
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    Have `compiled` encode `texts` to one width, the least multiple of `block` that holds the longest, with the id of
    "<end>" in the spare places on the right. The texts may contain "<end>" themselves. Store in `result` a list with an
    `(ids, labels)` tuple of two lists for each text. The label at a position is the text's next id, or -100 where the
    text has no next id.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    words = "<unk> the cat <end> sat down".split()
    editable = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    compiled = editable.compile()
    texts, block = ["the cat sat down", "cat sat"], 3
  reference: |
    from tokenizers import Padding

    result = []
    for row in compiled.encode_batch(
        texts, padding=Padding(pad_id=compiled.token_to_id("<end>"), pad_to_multiple_of=block)
    ):
        labels = [token if real else -100 for token, real in zip(row.ids, row.attention_mask)]
        result.append((row.ids, labels[1:] + [-100]))
  observe: result
  scenarios:
    - given: texts, block = ["cat <end> the cat <end>", "down <end>"], 4
    - given: texts, block = ["sat", "the cat sat down", "", "sat"], 2
    - given: |
        editable = Tokenizer(models.WordLevel({"<unk>": 0, "<end>": 1, "cat": 2, "the": 3}, unk_token="<unk>"))
        editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        compiled = editable.compile()
        texts, block = ["cat", "cat the dog the cat"], 1

- id: tokenizers-fixed-shape-batches
  environment: tokenizers
  api: tokenizers.Padding
  difficulty: hard
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    Define `batches(compiled, texts, widths, budget)`. Each text goes to the smallest of `widths` (in no order) that
    holds its ids, and is skipped if none does. The texts of a width, in their given order, form batches of `budget //
    width` rows, of which the last may have fewer. `budget` is at least the largest width. Have `compiled` encode each
    batch to exactly its width, with the id of "<fill>" in the spare places on the right. Return a tuple of the list of
    batches, narrowest first, each as `(list of text indexes, list of id lists)`, and the share of all their places that
    are spare, as a float (0.0 with no batches).
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    words = "<unk> <fill> a b c".split()
    editable = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    compiled = editable.compile()
    texts = ["a b c", "c", "b b", "a a a a a a", "c b a b", "a", "b c c"]
  reference: |
    from tokenizers import Padding

    def batches(compiled, texts, widths, budget):
        buckets = {}
        for index, text in enumerate(texts):
            size = len(compiled.encode(text).ids)
            if fitting := [width for width in widths if width >= size]:
                buckets.setdefault(min(fitting), []).append(index)
        made, masks = [], []
        for width, indexes in sorted(buckets.items()):
            filling = Padding(pad_id=compiled.token_to_id("<fill>"), length=width)
            for start in range(0, len(indexes), budget // width):
                chosen = indexes[start : start + budget // width]
                rows = compiled.encode_batch([texts[index] for index in chosen], padding=filling)
                made.append((chosen, [row.ids for row in rows]))
                masks += [real for row in rows for real in row.attention_mask]
        return made, masks.count(0) / len(masks) if masks else 0.0
  observe: batches(compiled, texts, [4, 2], 8)
  scenarios:
    - observe: batches(compiled, texts, [8, 3, 1], 8)
    - given: texts = ["a <fill>", "b b b b b"]
      observe: (batches(compiled, texts, [3], 3), batches(compiled, texts, [1], 5))
    - given: |
        other = Tokenizer(models.WordLevel({"<unk>": 0, "a": 1, "b": 2, "<fill>": 3}, unk_token="<unk>"))
        other.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
      observe: |
        (batches(other.compile(), ["a b a", "b", "a b a", "b", "a c", "a"], [2, 9, 5], 9), batches(compiled, [], [2], 2))
    - observe: |
        outcomes = [batches(compiled, each, [3, 1], 5) for each in (["a b", "", "c", "a b c"], ["a"], ["a a a a"])]
        [(made, share, isinstance(share, float)) for made, share in outcomes]

- id: tokenizers-keep-end-of-chat
  environment: tokenizers
  api: tokenizers.Truncation
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    A model takes at most `limit` ids. Have `compiled` encode `chat` within that limit by itself, with no slicing
    afterwards, losing the oldest words and keeping its start marker. Store the list of ids in `result`.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    words = "<unk> <start> hi how are you well".split()
    editable = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    editable.post_processor = processors.TemplateProcessing(single=[{"ids": [1]}, {"seq": "A"}])
    compiled = editable.compile()
    chat, limit = "hi how are you well", 4
  reference: |
    from tokenizers import Truncation

    result = compiled.encode(chat, truncation=Truncation(limit, direction="left")).ids
  observe: result
  scenarios:
    - given: chat, limit = "you are well hi", 2
    - given: limit = 9
    - given: limit = 5

- id: tokenizers-fit-question-and-passage
  environment: tokenizers
  api: tokenizers.Truncation
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    `compiled` encodes a pair of texts as the first, a separator and the second. For each `(question, passage)` of
    `pairs`, have it produce at most `limit` ids by itself, with no slicing afterwards, removing words only from the end
    of the passage. Leave out the pairs whose question leaves no room for even one word of the passage. Store in
    `result` a list of `(index of the pair, list of ids, number of words removed)` tuples, in order.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    words = "<unk> <sep> who won the cup we did".split()
    editable = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    editable.post_processor = processors.TemplateProcessing(pair=[{"seq": "A"}, {"ids": [1]}, {"seq": "B"}])
    compiled = editable.compile()
    pairs = [("who won the cup", "we did won"), ("who", "we did"), ("who won", "we won the cup we did")]
    limit = 6
  reference: |
    from tokenizers import Truncation

    result = []
    for index, (question, passage) in enumerate(pairs):
        if len(question.split()) + 1 < limit:
            ids = compiled.encode((question, passage), truncation=Truncation(limit, strategy="only_second")).ids
            result.append((index, ids, len(compiled.encode((question, passage)).ids) - len(ids)))
  observe: result
  scenarios:
    - given: limit = 5
    - given: pairs, limit = [("the cup who", "we"), ("did we", "the cup the cup"), ("won", "who did we")], 4
    - given: pairs, limit = [("who", "we"), ("who won", "we"), ("who", "we"), ("cup", "the dog did")], 3

- id: tokenizers-share-context-budget
  environment: tokenizers
  api: tokenizers.Truncation
  difficulty: hard
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    Define `pack(compiled, parts, budget)`. `parts` lists one or more `(text, keep)` with non-empty texts, where `keep`
    is "head" or "tail": the end of the text that matters. `budget` is at least the number of parts. Deal out the budget
    one id at a time, going round the parts in order and passing over those that already fit whole, until it is spent or
    all fit. Have `compiled` encode each part within its allowance by itself, with no slicing afterwards. Return a tuple
    of all the ids joined in one list, and the list of the indexes of the parts that were shortened.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    words = "<unk> a b c d e".split()
    editable = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    compiled = editable.compile()
    parts = [("a b c d e", "head"), ("e", "head"), ("a b c d e a", "tail")]
  reference: |
    from tokenizers import Truncation

    def pack(compiled, parts, budget):
        sizes = [len(compiled.encode(text).ids) for text, _ in parts]
        turns = [index for level in range(max(sizes)) for index, size in enumerate(sizes) if size > level][:budget]
        ids = []
        for index, (text, keep) in enumerate(parts):
            cut = Truncation(turns.count(index), direction="right" if keep == "head" else "left")
            ids += compiled.encode(text, truncation=cut).ids
        return ids, [index for index, size in enumerate(sizes) if turns.count(index) < size]
  observe: pack(compiled, parts, 8)
  scenarios:
    - observe: (pack(compiled, parts, 3), pack(compiled, parts, 11), pack(compiled, parts, 40))
    - given: parts = [("d c b a", "tail"), ("a b", "tail"), ("c d e b", "head"), ("e d c", "tail")]
      observe: pack(compiled, parts, 10)
    - observe: |
        (pack(compiled, parts, 12), pack(compiled, [("a z b", "tail")], 2), pack(compiled, [("a b", "tail"), ("a b", "tail")], 3))
    - given: |
        other = Tokenizer(models.WordLevel({"<unk>": 0, "e": 1, "d": 2, "c": 3, "b": 4, "a": 5}, unk_token="<unk>"))
        other.pre_tokenizer = pre_tokenizers.Whitespace()
      observe: |
        [pack(other.compile(), [("a,b,c", "tail"), ("d  e", "head"), ("a b c d", "head")], budget) for budget in (4, 7, 10)]

- id: tokenizers-typewriter-chunks
  environment: tokenizers
  api: tokenizers.DecodeStream.step
  difficulty: easy
  release: "0.21.0"
  release_date: 2024-11-27
  description: >-
    A model emits the ids in `generated` one at a time, and a character may take several. Store in `result` the list of
    the pieces of text that can be sent to the user as the ids arrive, with no entry for an id that completes nothing.
  context: |
    from tokenizers import Tokenizer, decoders, models
    pieces = ["?", "caf", "<0xC3>", "<0xA9>", " au", " lait"]
    editable = Tokenizer(models.WordLevel({piece: index for index, piece in enumerate(pieces)}, unk_token="?"))
    editable.decoder = decoders.ByteFallback()
    compiled = editable.compile()
    generated = [1, 2, 3, 4, 5]
  reference: |
    stream = compiled.decode_stream()
    result = [text for token in generated if (text := stream.step(token))]
  observe: result
  scenarios:
    - given: generated = [2, 3, 5, 2, 3, 1]
    - given: generated = [1, 4, 2]
    - given: generated = [4, 4, 0, 2, 3, 2, 3]

- id: tokenizers-interleaved-replies
  environment: tokenizers
  api: tokenizers.DecodeStream.step
  difficulty: medium
  release: "0.21.0"
  release_date: 2024-11-27
  description: >-
    A server generates several replies at once. `events` lists `(request, id)` in order of arrival, and a character may
    take several ids. The id of "<end>" finishes a reply and has no text, and a later event with the same request name
    starts a new one. Decode incrementally, never going over earlier ids again. Store in `result` a list of `(request,
    text)` tuples, one for each event that completes some text, and `(request, None)` for each that finishes a reply, in
    order.
  context: |
    from tokenizers import Tokenizer, decoders, models
    pieces = ["?", "<end>", "<0xC3>", "<0xA9>", "<0xB1>", "ol", "a", "o"]
    editable = Tokenizer(models.WordLevel({piece: index for index, piece in enumerate(pieces)}, unk_token="?"))
    editable.decoder = decoders.ByteFallback()
    compiled = editable.compile()
    events = [("x", 5), ("y", 6), ("x", 2), ("y", 2), ("y", 4), ("x", 3), ("x", 1), ("y", 7)]
  reference: |
    streams, result = {}, []
    for request, token in events:
        if token == compiled.token_to_id("<end>"):
            streams.pop(request, None)
            result.append((request, None))
            continue
        if request not in streams:
            streams[request] = compiled.decode_stream()
        if text := streams[request].step(token):
            result.append((request, text))
  observe: result
  scenarios:
    - given: events = [("x", 6), ("x", 2), ("x", 1), ("x", 7), ("z", 1), ("x", 2), ("x", 4)]
    - given: events = [("p", 2), ("q", 2), ("r", 5), ("q", 3), ("p", 4)]
    - given: |
        pieces = ["?", "a", "<0xC3>", "<0xA9>", "<end>"]
        editable = Tokenizer(models.WordLevel({piece: index for index, piece in enumerate(pieces)}, unk_token="?"))
        editable.decoder = decoders.ByteFallback()
        compiled = editable.compile()
        events = [("x", 2), ("y", 1), ("y", 4), ("y", 4), ("x", 3), ("x", 0)]

- id: tokenizers-hold-back-stop-phrases
  environment: tokenizers
  api: tokenizers.DecodeStream.step
  difficulty: hard
  release: "0.21.0"
  release_date: 2024-11-27
  description: >-
    Define `relay(compiled, ids, stops)`, which decodes `ids` incrementally, never going over earlier ones again. A
    character may take several ids. After each id, if the text so far contains one of the non-empty strings in `stops`,
    send what is unsent before the earliest occurrence, and finish. Otherwise send all unsent text except the longest
    ending that is the beginning of some stop string. When the ids run out, send what is left. Return a tuple of the
    list of the non-empty strings sent, and the number of ids consumed.
  context: |
    from tokenizers import Tokenizer, decoders, models
    pieces = ["?", "ok", "\n", "Us", "er:", "<0xC2>", "<0xB6>", "ed ", "ok\nU"]
    editable = Tokenizer(models.WordLevel({piece: index for index, piece in enumerate(pieces)}, unk_token="?"))
    editable.decoder = decoders.ByteFallback()
    compiled = editable.compile()
  reference: |
    def relay(compiled, ids, stops):
        stream, unsent, sent, used = compiled.decode_stream(), "", [], 0
        for used, token in enumerate(ids, 1):
            unsent += stream.step(token) or ""
            if found := [unsent.index(stop) for stop in stops if stop in unsent]:
                unsent = unsent[: min(found)]
                break
            safe = next(
                (start for start in range(len(unsent)) if any(stop.startswith(unsent[start:]) for stop in stops)),
                len(unsent),
            )
            sent.append(unsent[:safe])
            unsent = unsent[safe:]
        return [text for text in [*sent, unsent] if text], used
  observe: relay(compiled, [1, 2, 3, 7, 1, 2, 3, 4, 1], ["\nUser:"])
  scenarios:
    - observe: relay(compiled, [7, 5, 6, 1, 5, 6, 5, 6, 1], ["¶¶", "ed!"])
    - observe: |
        (relay(compiled, [7, 8, 1], ["U", "k\n"]), relay(compiled, [8], ["\nUser:"]), relay(compiled, [], ["x"]))
    - observe: |
        cases = [([1, 1, 1, 2, 1], ["okok\n"]), ([1, 7], ["ok"]), ([1, 7], []), ([1, 1, 7], ["k!", "oko!"]), ([7, 5, 6], ["x"])]
        [relay(compiled, ids, stops) for ids, stops in cases]
    - given: |
        other = Tokenizer(models.WordLevel({"a": 0, "b": 1, " ": 2, "abab": 3, "A": 4, "?": 5}, unk_token="?"))
        other.decoder = decoders.ByteFallback()
      observe: |
        cases = [([0, 0, 0, 1, 0], ["aab"]), ([2, 3, 0], ["b"]), ([2, 3], ["ba", "abab"]), ([4, 1, 2, 0], ["ab", "."]), ([0, 1, 1], ["abba", "b "])]
        [relay(other.compile(), ids, stops) for ids, stops in cases]

- id: tokenizers-read-dna-as-codons
  environment: tokenizers
  api: tokenizers.pre_tokenizers.FixedLength
  difficulty: easy
  release: "0.21.2"
  release_date: 2025-06-24
  description: >-
    The vocabulary of `editable` has DNA words of `size` letters, but its input comes as one unbroken string. Set it up
    to look up the letters `size` at a time from the start, with the ready-made component for this and no regular
    expression.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    words = ["?", "ATG", "GCC", "TAA", "AT", "GG", "CC"]
    editable = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="?"))
    size = 3
  reference: |
    editable.pre_tokenizer = pre_tokenizers.FixedLength(size)
  observe: editable.compile().encode("ATGGCCTTTTAAAT").ids
  scenarios:
    - given: size = 2
    - observe: editable.compile().encode("TAAGCCATGG").ids

- id: tokenizers-hex-dump-vocabulary
  environment: tokenizers
  api: tokenizers.pre_tokenizers.FixedLength
  difficulty: medium
  release: "0.21.2"
  release_date: 2025-06-24
  description: >-
    `dumps` are lines of hexadecimal fields separated by whitespace, in either case. A field is read in units of `size`
    digits from its own start, so its last unit may be shorter. Store in `editable` a Tokenizer that does this by itself
    for any such line, in lower case, with ready-made components and no regular expression. It gives each unit one id: 0
    for "?", which stands for unknown units, and 1, 2, ... for the units seen at least twice in `dumps`, most frequent
    first, and then alphabetically.
  context: |
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
    dumps = ["FF00ff a1b", "00 0a1 b FF", "a1ff"]
    size = 2
  reference: |
    from collections import Counter

    fields = [field for line in dumps for field in line.lower().split()]
    counts = Counter(field[start : start + size] for field in fields for start in range(0, len(field), size))
    units = sorted((unit for unit in counts if counts[unit] >= 2), key=lambda unit: (-counts[unit], unit))
    editable = Tokenizer(models.WordLevel({unit: index for index, unit in enumerate(["?", *units])}, unk_token="?"))
    editable.normalizer = normalizers.Lowercase()
    editable.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.FixedLength(size)]
    )
  observe: |
    compiled = editable.compile()
    (compiled.get_vocab(), [compiled.encode(line).ids for line in [*dumps, "b a1FF0  00ffB"]])
  scenarios:
    - given: dumps, size = ["ABCabc0 ffB", "0 ffbABC 00f", "00F"], 3
    - given: size = 1
    - given: dumps = ["ffFF\tB  b", "a1a1 00 00\t00 c"]

- id: tokenizers-choose-k-mer-size
  environment: tokenizers
  api: tokenizers.pre_tokenizers.FixedLength
  difficulty: hard
  release: "0.21.2"
  release_date: 2025-06-24
  description: >-
    Define `choose(train, held_out, sizes, most)` for two non-empty lists of non-empty DNA strings. For a size k, a
    string is read as words of k letters from its start, and the last may be shorter. The vocabulary has "?" at id 0,
    for unknown words, and then the `most` commonest words of `train` (all, if there are fewer), by falling count and
    then alphabetically. The cost of k is the number of ids for `held_out`, plus 4 for each that is unknown. Return a
    tuple of a dict from each k in `sizes` to its cost, and an editable Tokenizer for the cheapest k (the largest, on a
    tie) that does the reading by itself, with the ready-made component for this and no regular expression.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    train = ["ATGGCCATGTAA", "GCCATGGC"]
    held_out = ["ATGATGGCC", "TAAGCCGC"]
  reference: |
    from collections import Counter

    def choose(train, held_out, sizes, most):
        costs, built = {}, {}
        for size in sizes:
            counts = Counter(text[start : start + size] for text in train for start in range(0, len(text), size))
            words = ["?", *sorted(counts, key=lambda word: (-counts[word], word))[:most]]
            built[size] = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="?"))
            built[size].pre_tokenizer = pre_tokenizers.FixedLength(size)
            ids = [token for encoding in built[size].compile().encode_batch(held_out) for token in encoding.ids]
            costs[size] = len(ids) + 4 * ids.count(0)
        return costs, built[min(sizes, key=lambda size: (costs[size], -size))]
  observe: |
    costs, best = choose(train, held_out, [1, 4, 3, 2], 4)
    (costs, best.compile().get_vocab(), best.compile().encode("GCCATGAAGC").ids)
  scenarios:
    - given: train, held_out = ["ACACACGTGT", "GTAC"], ["GTGTACAC", "ACGTAC"]
    - given: train, held_out = ["AAAAAAAAAAAA"], ["AAAAAAAAAAAA", "C"]
    - observe: |
        outcomes = [choose(["AC"], ["AC"], [3, 5, 2], 9), choose(["TTGGTT", "CCAA"], ["AATT", "GG"], [2], 2)]
        [(costs, best.compile().get_vocab(), best.compile().encode("AATTGGCCAATTAC").ids) for costs, best in outcomes]

- id: tokenizers-whole-words-win
  environment: tokenizers
  api: tokenizers.models.BPE
  parameters: [ignore_merges]
  difficulty: easy
  release: "0.19.0"
  release_date: 2024-04-17
  description: >-
    Some entries of `vocab` were added by hand, and none of the `rules` leads to them. Store in `model` a byte-pair
    model of `vocab` and `rules` that gives such an entry whenever it is an entire word, and applies the rules to other
    words.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    vocab = {"l": 0, "o": 1, "w": 2, "lo": 3, "owl": 4, "wool": 5}
    rules = [("l", "o")]
  reference: |
    model = models.BPE(vocab, rules, ignore_merges=True)
  observe: |
    editable = Tokenizer(model)
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    editable.compile().encode("owl low wool owlow").ids
  scenarios:
    - given: |
        vocab = {"w": 0, "o": 1, "l": 2, "lo": 3, "low": 4}
    - given: |
        vocab, rules = {**vocab, "ow": 6}, [("o", "w"), ("l", "o")]

- id: tokenizers-add-domain-jargon
  environment: tokenizers
  api: tokenizers.models.BPE
  parameters: [ignore_merges]
  difficulty: medium
  release: "0.19.0"
  release_date: 2024-04-17
  description: >-
    Extend a byte-pair model with the words in `jargon`. Those that `vocab` lacks get the ids after its highest, in
    order of first appearance. Store in `editable` a Tokenizer that splits on whitespace, and whose model itself gives
    one id for any entire word of its vocabulary, but treats other words by `rules` as before, even if they contain
    jargon. Add no rules and no added tokens, and leave `vocab` unchanged.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    vocab = {"a": 0, "n": 1, "r": 2, "d": 3, "an": 7}
    rules = [("a", "n")]
    jargon = ["rna", "an", "dna", "rna"]
  reference: |
    extended = dict(vocab)
    for word in jargon:
        extended.setdefault(word, max(extended.values()) + 1)
    editable = Tokenizer(models.BPE(extended, rules, ignore_merges=True))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
  observe: (editable.compile().encode("dna and rna rnan nand").ids, len(vocab))
  scenarios:
    - given: jargon = ["nand", "d", "and", "nand", "dna"]
    - given: |
        vocab, rules = {"nd": 4, "d": 0, "r": 1, "n": 2, "a": 3}, [("n", "d")]
    - given: |
        vocab, jargon = {**vocab, "-": 4}, ["r-na", "a"]
      observe: (editable.compile().encode("r-na\tan-r  a").ids, vocab)

- id: tokenizers-spend-spare-vocabulary-slots
  environment: tokenizers
  api: tokenizers.models.BPE
  parameters: [ignore_merges]
  difficulty: hard
  release: "0.19.0"
  release_date: 2024-04-17
  description: >-
    Define `extend(vocab, rules, corpus, slots)` for a byte-pair model whose `vocab` has the ids 0 to n - 1 and every
    character of `corpus`, a list of lines of words separated by whitespace. A word outside `vocab` would save its
    number of occurrences times one less than the number of ids that it takes now. Add the best `slots` such words (all,
    if there are fewer) with the next ids, by falling saving and then alphabetically. Return a tuple of the list of
    `(word, saving)` for those added, and an editable Tokenizer that splits on whitespace, and whose model itself gives
    one id for any entire word of its vocabulary and applies `rules` to the others. Add no rules and no added tokens,
    and leave `vocab` unchanged.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    vocab = {"t": 0, "e": 1, "a": 2, "s": 3, "te": 4, "tea": 5}
    rules = [("t", "e"), ("te", "a")]
    corpus = ["tea teas teas seat", "east teas tease at at"]
  reference: |
    from collections import Counter

    def extend(vocab, rules, corpus, slots):
        def build(entries):
            editable = Tokenizer(models.BPE(entries, rules, ignore_merges=True))
            editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
            return editable

        before = build(vocab).compile()
        counts = Counter(word for line in corpus for word in line.split() if word not in vocab)
        savings = [(word, count * (len(before.encode(word).ids) - 1)) for word, count in counts.items()]
        added = sorted(savings, key=lambda pair: (-pair[1], pair[0]))[:slots]
        return added, build(vocab | {word: index for index, (word, _) in enumerate(added, len(vocab))})
  observe: |
    added, editable = extend(vocab, rules, corpus, 3)
    (added, editable.compile().encode(" ".join(corpus)).ids, len(vocab))
  scenarios:
    - given: corpus = ["state test test", "tea a a a"]
    - given: corpus = ["sea sea sea estate", "tat tet teat teat teat teat set"]
    - given: |
        vocab, corpus = {**vocab, "-": 6, "sat": 7}, ["sat sat  e-t\tes", "", "as"]
      observe: |
        outcomes = [extend(vocab, rules, corpus, slots) for slots in (0, 2, 9)]
        ([(added, editable.compile().encode("sat e-t es as teas").ids) for added, editable in outcomes], vocab)
