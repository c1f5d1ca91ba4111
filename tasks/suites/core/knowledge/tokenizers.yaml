# Model-written examples and prose for the tokenizers APIs of the suite.

- api: tokenizers.Padding
  mechanism: >-
    Settings for filling encodings up to one length. Pass an instance as `padding=` to `encode` or `encode_batch` of a
    `CompiledTokenizer`, or assign it to `Tokenizer.padding` before `compile()`. `direction` is "right" or "left", and
    `pad_id` is the id that fills. `length` is a fixed size, and by default each batch is filled to its longest item.
    `pad_to_multiple_of` rounds that size up. Filled positions have 0 in `Encoding.attention_mask`. Nothing is ever cut.
  examples:
    - |
      from tokenizers import Padding, Tokenizer, models
      compiled = Tokenizer(models.WordLevel({"?": 0, "hi": 1, "_": 2}, unk_token="?")).compile()
      encoding = compiled.encode("hi", padding=Padding(pad_id=2, length=3))
      print(encoding.ids, encoding.attention_mask)  # [1, 2, 2] [1, 0, 0]

- api: tokenizers.Truncation
  mechanism: >-
    Settings for cutting encodings down to `max_length` ids, special tokens included. Pass an instance as `truncation=`
    to `encode` or `encode_batch` of a `CompiledTokenizer`, or assign it to `Tokenizer.truncation` before `compile()`.
    `direction` says where ids are removed: "right" (the end, by default) or "left" (the start). For a pair of texts,
    `strategy` says which of them loses ids: "longest_first" (the default), "only_first" or "only_second".
  examples:
    - |
      from tokenizers import Tokenizer, Truncation, models
      editable = Tokenizer(models.BPE({"x": 0, "y": 1}, []))
      editable.truncation = Truncation(3)
      print(editable.compile().encode("xyyxx").ids)  # [0, 1, 1]

- api: tokenizers.DecodeStream.step
  mechanism: >-
    Get a stream from `CompiledTokenizer.decode_stream(ids=None, skip_special_tokens=False)`, where `ids` is a prompt
    that gives context and whose text isn't returned. A stream remembers what it has been fed, so each sequence needs
    its own.
  examples:
    - |
      from tokenizers import Tokenizer, decoders, models
      editable = Tokenizer(models.WordLevel({"?": 0, "5": 1, "<0xC2>": 2, "<0xB0>": 3}, unk_token="?"))
      editable.decoder = decoders.ByteFallback()
      stream = editable.compile().decode_stream()
      print(stream.step(1), stream.step(2), stream.step(3))  # 5 None °

- api: tokenizers.pre_tokenizers.FixedLength
  mechanism: >-
    Assign an instance to `Tokenizer.pre_tokenizer`, alone or within `pre_tokenizers.Sequence([...])`, where it cuts
    each piece that the earlier steps left. `Tokenizer.compile()` then gives the object that has `encode` and
    `tokenize`.
  examples:
    - |
      from tokenizers import Tokenizer, models, pre_tokenizers
      editable = Tokenizer(models.WordLevel({"?": 0, "ff": 1, "00": 2}, unk_token="?"))
      editable.pre_tokenizer = pre_tokenizers.FixedLength(2)
      print(editable.compile().tokenize("ff00a1"))  # ['ff', '00', '?']

- api: tokenizers.models.BPE
  mechanism: >-
    `vocab` maps tokens to ids, and `merges` lists pairs of tokens in order of priority. Normally each word is split
    into characters and rebuilt by the merges, so a vocabulary entry that no merge leads to is never produced. With
    `ignore_merges=True`, a word that is in the vocabulary as a whole becomes that one token, and only other words go
    through the merges. Wrap the model in a `Tokenizer`, and call `compile()` to encode.
  examples:
    - |
      from tokenizers import Tokenizer, models, pre_tokenizers
      for shortcut in (False, True):
          model = models.BPE({"n": 0, "o": 1, "no": 2}, [], ignore_merges=shortcut)
          print(Tokenizer(model).compile().tokenize("no"))  # ['n', 'o'], then ['no']
