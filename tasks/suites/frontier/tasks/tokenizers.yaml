# Model-written tasks on tokenizers.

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

- id: tokenizers-leave-cores-for-the-trainer
  environment: tokenizers
  api: tokenizers.set_max_threads
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    The tokenizer shares a machine with a training job. With the library's process-wide setting, and no environment
    variable, let one encoding call use at most `cores` CPU workers, the caller included.
  context: |
    import tokenizers
    cores = 3
  reference: |
    tokenizers.set_max_threads(cores)
  observe: tokenizers.get_max_threads()
  scenarios:
    - given: cores = 1
    - given: cores = 5

- id: tokenizers-share-cores-among-loaders
  environment: tokenizers
  api: tokenizers.set_max_threads
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    Define `on_loader_start(cores, loaders, rank)`. The `cores` are dealt out evenly to `loaders` processes, numbered
    from 0, and those left over go one each to the lowest ranks, but every process gets at least one. With the library's
    process-wide setting, and no environment variable, let one encoding call use at most this process's share of CPU
    workers, the caller included.
  context: |
    import tokenizers
    jobs = [(8, 3, 1), (8, 3, 2)]
  reference: |
    def on_loader_start(cores, loaders, rank):
        share, spare = divmod(cores, loaders)
        tokenizers.set_max_threads(max(1, share + (rank < spare)))
  observe: |
    seen = []
    for job in jobs:
        on_loader_start(*job)
        seen.append(tokenizers.get_max_threads())
    seen
  scenarios:
    - given: jobs = [(2, 4, 3), (12, 2, 0), (7, 2, 0), (2, 4, 0)]

- id: tokenizers-snapshot-for-the-workers
  environment: tokenizers
  api: tokenizers.Tokenizer.compile
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    In this release a `Tokenizer` only holds settings. One of its methods gives the immutable object that has `encode`,
    and that later edits don't reach. Store that object for `draft` in `ready`.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers

    draft = Tokenizer(models.WordLevel({"?": 0, "red": 1, "green": 2, "blue": 3}, unk_token="?"))
    draft.pre_tokenizer = pre_tokenizers.Whitespace()
  reference: |
    ready = draft.compile()
  observe: |
    draft.add_tokens(["pink"])
    ready.encode("blue pink red teal").ids
  scenarios:
    - given: draft.add_tokens(["teal"])

- id: tokenizers-vocabulary-growth-step-by-step
  environment: tokenizers
  api: tokenizers.Tokenizer.compile
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-12-15
  description: >-
    In this release a `Tokenizer` only holds settings. One of its methods gives the immutable object that has `encode`,
    and that later edits don't reach. Define `unknowns(draft, rounds, text)`, which adds each list of words in `rounds`
    to `draft` in turn, with `add_tokens`. Return a list of how many of the ids of `text` are 0: before any round,
    and then after each.
  context: |
    from tokenizers import Tokenizer, models, pre_tokenizers

    draft = Tokenizer(models.WordLevel({"?": 0, "red": 1, "green": 2, "blue": 3}, unk_token="?"))
    draft.pre_tokenizer = pre_tokenizers.Whitespace()
    rounds = [["pink"], ["teal", "grey"]]
  reference: |
    def unknowns(draft, rounds, text):
        stages = [draft.compile()]
        for words in rounds:
            draft.add_tokens(words)
            stages.append(draft.compile())
        return [stage.encode(text).ids.count(0) for stage in stages]
  observe: unknowns(draft, rounds, "pink red teal pink grey mauve")
  scenarios:
    - given: rounds = []
    - given: rounds = [["mauve"], [], ["pink"]]
