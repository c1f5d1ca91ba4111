"""A language model with random weights that is small enough to train in a test, and needs no download."""

CHAT_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def make_tokenizer(words=(), chat_template=CHAT_TEMPLATE):
    """Its tokens are bytes, and each of `words` is one token."""
    import tokenizers
    import transformers

    bytes_ = tokenizers.pre_tokenizers.ByteLevel
    core = tokenizers.Tokenizer(tokenizers.models.BPE({c: n for n, c in enumerate(sorted(bytes_.alphabet()))}, []))
    core.pre_tokenizer, core.decoder = bytes_(add_prefix_space=False), tokenizers.decoders.ByteLevel()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, eos_token="<|im_end|>", pad_token="<|endoftext|>", chat_template=chat_template
    )
    tokenizer.add_tokens(["<|im_start|>"], special_tokens=True)
    tokenizer.add_tokens(list(words))
    return tokenizer


def write_model(folder, kind="llama", layers=2, hidden=32, words=(), chat_template=CHAT_TEMPLATE):
    """Save a model of a transformers `kind`, with a tokenizer from `make_tokenizer`."""
    import torch
    import transformers

    tokenizer = make_tokenizer(words, chat_template)
    sizes = {"intermediate_size": 4 * hidden, "num_key_value_heads": 2, "head_dim": hidden // 4}
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(tokenizer),
        hidden_size=hidden,
        num_hidden_layers=layers,
        num_attention_heads=4,
        max_position_embeddings=8192,
        initializer_range=0.2,
        bos_token_id=None,
        eos_token_id=tokenizer.eos_token_id,
        pad_token_id=tokenizer.pad_token_id,
        **({} if kind == "gpt2" else sizes),
    )
    torch.manual_seed(0)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
