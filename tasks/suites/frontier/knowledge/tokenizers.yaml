# Model-written examples and prose for the tokenizers APIs of the suite.

- api: tokenizers.piece_normalizers.Metaspace
  mechanism: >-
    It is assigned to the `piece_normalizer` of a `Tokenizer`, whose `compile()` then gives the object that encodes.

- api: tokenizers.piece_normalizers.PrefixSpace
  mechanism: >-
    It is assigned to the `piece_normalizer` of a `Tokenizer`, whose `compile()` then gives the object that encodes.
