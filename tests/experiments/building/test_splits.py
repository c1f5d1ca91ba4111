from apigym.experiments.building.splits import split_by_api, split_by_call, twin_groups
from apigym.tasks import Task

FIELDS = {"environment": "e", "difficulty": "easy", "description": "d", "observe": "result"}


def test_the_pairs_of_one_old_api_stay_together_whatever_replaced_it():
    pair = {"legacy": "a.fill()", "legacy_api": "a.fill"}
    tasks = [Task(id=name, kind="correction", api=f"a.{name}", reference="f()", pair=pair, **FIELDS) for name in "xy"]
    assert twin_groups(tasks) == [tasks]


def test_tasks_without_a_target_are_split_one_by_one():
    tasks = [Task(id=number, environment="e", description="d", reference="x", test="x") for number in range(10)]
    assert [len(ids) for ids in split_by_api(tasks).values()] == [8, 2]


def test_a_pair_that_repeats_a_training_pair_is_never_held_out():
    def task(number, data, kind):
        code = {"context": f"x{number} = {data}\n", "reference": f"result = f(x{number}, b=1)"}
        return Task(
            id=f"{number}-{kind}", kind=kind, pair={"legacy": "result = f(x, a=1)"}, api="a.f", **FIELDS, **code
        )

    table = list(range(30))
    twins = [task(number, table, kind) for number in range(2) for kind in ("completion", "correction")]
    unlike = [task(2, "'one two three four five'.split(' ')[::-1] * 2", kind) for kind in ("completion", "correction")]
    for seed in range(4):
        assert split_by_call(twins + unlike, seed)["test-calls"] == ["2-completion", "2-correction"]
