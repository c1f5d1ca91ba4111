import pytest

from apigym.grading.replies.reasoning import after_reasoning, is_cut_off_thinking, opened_reasoning

DRAFT = "Perhaps\n```python\nx = wrong()\n```\nNo, it's not that."
ANSWER = "```python\nx = 1\n```"
TAGS = [
    ("<think>", "</think>"),
    ("\n<think>\n", "\n</think>\n\n"),
    ("<thinking>", "</thinking>"),
    ("<Thought>", "</Thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>\n<|begin_of_solution|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<|channel>thought\n", "<channel|>"),
    ("Here is my thought process:\n", "\nHere is my response:\n"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("<|start|>assistant<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("analysisWe need it. ", "assistantfinal"),
]


@pytest.mark.parametrize(("opener", "closer"), TAGS)
def test_reasoning_is_left_out_whoever_opened_it(opener, closer):
    for reply in (opener + DRAFT + closer + ANSWER, DRAFT + closer + ANSWER):
        assert after_reasoning(reply).strip() == ANSWER
        assert not is_cut_off_thinking(reply)


@pytest.mark.parametrize("opener", [opener for opener, _ in TAGS] + ["<think>a</think><think>", "Well.\n<think>"])
def test_a_reply_that_ends_in_its_reasoning_is_cut_off(opener):
    assert is_cut_off_thinking(opener + DRAFT)
    assert "wrong" not in after_reasoning(opener + DRAFT)


@pytest.mark.parametrize(
    "reply",
    [
        '```python\nx = text.split("</think>")[-1]\n```',
        "```python\nx = re.sub(r'<think>.*?</think>', '', text)\n```",
        '```python\nx = """\n<think>\n"""\n```',
        f"{ANSWER}\nIt drops all before `</think>`.",
        'x = "<|channel|>analysis<|message|>"',
        '{"name": "submit", "arguments": {"code": "<think>a</think>x = 1"}}',
        "analysis = 1\nfinal = 2",
    ],
)
def test_tags_that_an_answer_deals_with_are_kept(reply):
    assert after_reasoning(reply) == after_reasoning(f"<think>Hm.</think>{reply}") == reply
    assert not is_cut_off_thinking(reply)


@pytest.mark.parametrize(
    "reply",
    [
        f'<think>He said "no</think>{ANSWER}',
        f"{ANSWER}\n<think>{DRAFT}</think>",
        f"{ANSWER}\n<think>{DRAFT}",
        f"{ANSWER}<|im_end|>\n",
        f"{ANSWER}<|im_end|><|endoftext|><|endoftext|>",
        f"{ANSWER}<end_of_turn>\n<eos><pad><pad>",
        f"<|channel|>final<|message|>{ANSWER}<|return|>",
    ],
)
def test_the_answer_is_found_around_stray_marks(reply):
    assert after_reasoning(reply).strip() == ANSWER
    assert not is_cut_off_thinking(reply)


def test_a_template_that_opens_the_reasoning_shows_it():
    assert is_cut_off_thinking(opened_reasoning("<|im_start|>assistant\n<think>\n") + DRAFT)
    assert opened_reasoning("<|im_start|>assistant\n<think>\n\n</think>\n\n") == ""
