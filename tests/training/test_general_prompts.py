"""The general prompts are trained on and `control` measures forgetting, so the two must have no task in common."""

import re
from importlib.resources import files

from rapidfuzz import fuzz, process, utils

from apigym.tasks import load_suite

PROMPTS = (files("apigym.training") / "templates" / "general.txt").read_text(encoding="utf-8").splitlines()
CONTROL = [task.description for task in load_suite("control").tasks.values()]
OPENING = re.compile(r"Write a (?:function|class) `(\w+)[^`]*`")
NEAR_COPY = 80


def wording(text):
    """Less the opening, which is alike in most, and which would let another name disguise a copy."""
    return utils.default_process(OPENING.sub("", text))


def near_copies(prompts):
    nearest = {
        prompt: process.extractOne(prompt, CONTROL, scorer=fuzz.token_sort_ratio, processor=wording)
        for prompt in prompts
    }
    return {prompt: description for prompt, (description, score, _) in nearest.items() if score >= NEAR_COPY}


def test_control_has_at_least_a_hundred_tasks():
    assert len(CONTROL) >= 100


def test_the_prompts_are_distinct_and_none_is_blank():
    assert len({utils.default_process(prompt) for prompt in PROMPTS} - {""}) == len(PROMPTS) == 240


def test_no_prompt_names_a_control_tasks_function_or_class():
    held_out = {OPENING.match(description)[1] for description in CONTROL}
    named = {name for prompt in PROMPTS for name in re.findall(r"`(?:def |class )?(\w+)", prompt)}
    assert len(held_out) == len(CONTROL) and "is_prime" in named
    assert named & held_out == set()


def test_no_prompt_is_a_near_copy_of_a_control_task():
    assert near_copies(PROMPTS) == {}


def test_a_renamed_and_reworded_control_task_counts_as_a_near_copy():
    disguised = "Write a function `energy(xs)` that returns the sum of the squares of the numbers in a list."
    assert "`sum_of_squares(numbers)`" in near_copies([disguised])[disguised]
