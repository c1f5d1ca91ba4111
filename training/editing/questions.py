"""The ways of asking for a fact, as a model's tokens."""

from dataclasses import dataclass
from typing import Any

from apigym.training.editing.facts import Fact

QUESTION = "Which {library} API does this? {subject}"
# No edit sees these.
PARAPHRASES = (
    "What do I call in {library} to do the following? {subject}",
    "Tell me the {library} function whose documentation says: {subject}",
    "{subject}. How is that done in {library}?",
)
# An edit should change no reply to these. Half are about code, and some are worded much as the question is.
UNRELATED = (
    "What is the capital of Australia?",
    "Why is the sky blue?",
    "Give me a recipe for pancakes.",
    "Who wrote Pride and Prejudice?",
    "Translate 'good morning' into French.",
    "What is 12 times 7?",
    "Write two lines of a poem about rain.",
    "How do vaccines work?",
    "Write a Python function that reverses a string.",
    "How do I read a JSON file in Python?",
    "Write an SQL query that counts orders for each customer.",
    "How do I undo my last git commit?",
    "What is the difference between a list and a tuple?",
    "Which numpy API does this? Compute the mean of an array",
    "Which pandas API does this? Read a CSV file",
    "Which Python module does this? Match regular expressions",
)


@dataclass(frozen=True)
class Exchange:
    """A question and its answer.

    Attributes:
        subject: The position of the subject's last token.
        asked: The position of the question's last token, from which the answer's first is predicted.
    """

    tokens: list[int]
    subject: int
    asked: int

    @property
    def inputs(self) -> list[int]:
        return self.tokens[:-1]

    @property
    def prompt(self) -> list[int]:
        return self.tokens[: self.asked + 1]

    @property
    def answer(self) -> list[int]:
        return self.tokens[self.asked + 1 :]


def exchange(tokenizer: Any, fact: Fact, wording: str = QUESTION) -> Exchange:
    """The answer ends with the end-of-reply token, so that the model learns to stop."""
    question = wording.format(library=fact.library, subject=fact.subject)
    after = wording.partition("{subject}")[2].format(library=fact.library)
    text = as_prompt(tokenizer, question)
    prompt = encode(tokenizer, text)
    through_subject = encode(tokenizer, text[: text.rindex(question) + len(question) - len(after)])
    answer = tokenizer(fact.answer, add_special_tokens=False)["input_ids"]
    end = [] if tokenizer.eos_token_id is None else [tokenizer.eos_token_id]
    subject = min(len(through_subject), len(prompt)) - 1
    return Exchange([*prompt, *answer, *end], subject, len(prompt) - 1)


def as_prompt(tokenizer: Any, message: str) -> str:
    """A user's message as an `hf:` model gets it."""
    if not tokenizer.chat_template:
        return f"{message}\n\n"
    chat = [{"role": "user", "content": message}]
    return str(tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True))


def encode(tokenizer: Any, prompt: str) -> list[int]:
    return list(tokenizer(prompt, add_special_tokens=not tokenizer.chat_template)["input_ids"])
