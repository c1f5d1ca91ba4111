# Model-written tasks on tokenizers: an easy one and a harder one for each API.

- id: tokenizers-mark-word-starts
  environment: tokenizers
  api: tokenizers.piece_normalizers.Metaspace
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    Give `editable` SentencePiece's handling of spaces, with the library's component for it: each space becomes
    `marker`, and one more goes before the start of the input, but not after a special token.
  context: |
    from tokenizers import Tokenizer, models
    symbols = ["?", "▁", "_", " ", "\t", "a", "b", "c"]
    editable = Tokenizer(models.BPE({symbol: index for index, symbol in enumerate(symbols)}, [], unk_token="?"))
    editable.add_special_tokens(["<s>"])
    marker = "▁"
  reference: |
    from tokenizers import piece_normalizers
    editable.piece_normalizer = piece_normalizers.Metaspace(replacement=marker, prepend="first")
  observe: editable.compile().tokenize("ab c<s>a")
  scenarios:
    - given: marker = "_"
      observe: editable.compile().tokenize("a  b\tc<s>b")

- id: tokenizers-one-marker-for-any-gap
  environment: tokenizers
  api: tokenizers.piece_normalizers.Metaspace
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    Give `editable` SentencePiece's handling of spaces, with the library's component for it and no other: each run of
    whitespace of any kind becomes one `marker`, and none is added in front of anything. Then store in `result` the list
    of the ids of each of `texts`, in order.
  context: |
    from tokenizers import Tokenizer, models
    symbols = ["?", "▁", "_", " ", "\t", "a", "b", "c"]
    editable = Tokenizer(models.BPE({symbol: index for index, symbol in enumerate(symbols)}, [], unk_token="?"))
    editable.add_special_tokens(["<s>"])
    marker, texts = "▁", ["a  b", "c\t a<s>b"]
  reference: |
    from tokenizers import piece_normalizers
    editable.piece_normalizer = piece_normalizers.Metaspace(marker, prepend="never", whitespace_match="any_unicode")
    result = [encoding.ids for encoding in editable.compile().encode_batch(texts)]
  observe: result
  scenarios:
    - given: marker, texts = "_", ["a\n\nb", "", "cc"]

- id: tokenizers-leading-blank-as-in-gpt2
  environment: tokenizers
  api: tokenizers.piece_normalizers.PrefixSpace
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    As GPT-2 style tokenizers can, have `editable` put a blank in front of each stretch of text between special tokens
    that doesn't start with one. Use the library's component that does only this.
  context: |
    from tokenizers import Tokenizer, models
    symbols = ["?", "▁", "_", " ", "\t", "a", "b", "c"]
    editable = Tokenizer(models.BPE({symbol: index for index, symbol in enumerate(symbols)}, [], unk_token="?"))
    editable.add_special_tokens(["<s>"])
  reference: |
    from tokenizers import piece_normalizers
    editable.piece_normalizer = piece_normalizers.PrefixSpace()
  observe: editable.compile().tokenize("ab<s>c")
  scenarios:
    - observe: editable.compile().tokenize(" a<s> b<s>c")

- id: tokenizers-cost-of-a-leading-blank
  environment: tokenizers
  api: tokenizers.piece_normalizers.PrefixSpace
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    GPT-2 style tokenizers can put a blank in front of each stretch of text between special tokens that doesn't start
    with one. Give `editable` the library's component that does only this. Store in `result` a list with the number of
    tokens that each of `texts` gains by it.
  context: |
    from tokenizers import Tokenizer, models
    symbols = ["?", "▁", "_", " ", "\t", "a", "b", "c"]
    editable = Tokenizer(models.BPE({symbol: index for index, symbol in enumerate(symbols)}, [], unk_token="?"))
    editable.add_special_tokens(["<s>"])
    texts = ["ab", " ab", "a<s>b"]
  reference: |
    from tokenizers import piece_normalizers
    before = editable.compile()
    editable.piece_normalizer = piece_normalizers.PrefixSpace()
    after = editable.compile()
    result = [len(after.encode(text).ids) - len(before.encode(text).ids) for text in texts]
  observe: result
  scenarios:
    - given: texts = ["c<s> a<s>b<s>b", "<s>c"]

- id: tokenizers-vocabulary-entries-of-a-reply
  environment: tokenizers
  api: tokenizers.CompiledTokenizer.decode_tokens
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    With one call of a method of `compiled`, store in `result` the list of the vocabulary entries for `ids`, spelt as in
    the vocabulary and not joined, with special tokens left out.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    words = ["[UNK]", "play", "##ing", "##ed", "we", "re", "##play"]
    editable = Tokenizer(models.WordPiece({word: index for index, word in enumerate(words)}))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    editable.add_special_tokens(["[SEP]"])
    compiled = editable.compile()
    ids = [4, 1, 3, 7, 1]
  reference: |
    result = compiled.decode_tokens(ids, skip_special_tokens=True)
  observe: result
  scenarios:
    - given: ids = [7, 5, 6, 2]
    - given: ids = []

- id: tokenizers-share-of-continuation-pieces
  environment: tokenizers
  api: tokenizers.CompiledTokenizer.decode_tokens
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    For each list of ids in `batch`, get the vocabulary entries with one call of a method of `compiled`, leaving out
    special tokens. Store in `result` a list with the fraction of each one's entries that start with "##", or None where
    there are no entries.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers
    words = ["[UNK]", "play", "##ing", "##ed", "we", "re", "##play"]
    editable = Tokenizer(models.WordPiece({word: index for index, word in enumerate(words)}))
    editable.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    editable.add_special_tokens(["[SEP]"])
    compiled = editable.compile()
    batch = [[4, 1, 3, 7], [5, 6, 2]]
  reference: |
    rows = [compiled.decode_tokens(ids, skip_special_tokens=True) for ids in batch]
    result = [sum(entry.startswith("##") for entry in row) / len(row) if len(row) else None for row in rows]
  observe: result
  scenarios:
    - given: batch = [[7], [], [1], [2, 7, 7]]
