from collections import Counter

import pytest

from apigym import InputError
from apigym.tasks import load_suite
from apigym.training import Curriculum
from toy import TRAIN


def test_tasks_with_both_passes_and_failures_are_drawn_most_and_none_is_given_up(toy):
    curriculum = Curriculum([load_suite(toy).task(each) for each in TRAIN])
    assert list(curriculum.chances().values()) == pytest.approx([1 / 3] * 3)
    for _ in range(4):
        for task_id, passes in zip(TRAIN, (8, 4, 0), strict=True):
            curriculum.record(task_id, passes, 8 - passes)
    drawn = Counter(curriculum.draw(seed) for seed in range(300))
    assert drawn["times-3"] > 2 * max(drawn["times-2"], drawn["times-4"]) and len(drawn) == 3
    for _ in range(3):
        curriculum.record("times-3", 8, 0)
        curriculum.record("times-4", 4, 4)
    chances = curriculum.chances()
    assert max(chances, key=chances.get) == "times-4"
    with pytest.raises(InputError, match="times-9"):
        curriculum.record("times-9", 1, 1)


def test_an_untried_task_is_judged_by_its_like(toy):
    task = load_suite(toy).task("times-2")
    levels = {"easy": "easy", "easy-2": "easy", "hard": "hard", "hard-2": "hard"}
    curriculum = Curriculum([task.model_copy(update={"id": name, "difficulty": each}) for name, each in levels.items()])
    for _ in range(3):
        curriculum.record("easy", 4, 4)
        curriculum.record("hard", 0, 8)
    assert curriculum.chances()["easy-2"] > 3 * curriculum.chances()["hard-2"]
