"""A small library with a baseline, a suite on it and a wiki, for tests of retrieval."""

import yaml

from apigym.envs import NovelAPIEnv
from tiny import write_wheel

PARAMETERS = ", ".join(f"option_number_{number}=None" for number in range(20))
OLD = f'''
def ship(boxes, express=False, {PARAMETERS}):
    """Send boxes by road, in the order given."""
    return list(boxes)


def count_boxes(boxes):
    """Say how many boxes there are."""
    return len(boxes)
'''
NEW = f'''
def ship(boxes, express=False, {PARAMETERS}, heaviest_first=False):
    """Send boxes by rail."""
    return sorted(boxes, reverse=True) if heaviest_first else list(boxes)


def count_boxes(boxes):
    """Say how many boxes there are."""
    return len(boxes)


def pile_up(boxes):
    """Give the running total of the weights. ZEBRA marks this text."""
    marker_in_source = 0
    return [sum(boxes[: end + 1]) + marker_in_source for end in range(len(boxes))]


def check(boxes):
    if not boxes:
        raise ValueError("the lorry is empty")


def seal(boxes):
    return boxes


class Van:
    """A vehicle."""

    def load(self, boxes):
        """Put boxes on board."""


class AsyncVan:
    """A vehicle that doesn't block."""

    async def load(self, boxes):
        """Put boxes on board."""
'''
RIGHT = "result = dp.pile_up(data)"
WRITTEN = {"pile_up": "OKAPI was written.", "seal": "Closes each with tape."}
WIKI = {
    "totals.md": "# Cumulative\n\nFor a total so far, call `depot.pile_up`:\n\n```python\npile_up([1])\n```\n",
    "staff/canteen.rst": "Canteen\n=======\n\nLunch is at noon.\n",
}


def words(texts):
    """An embedder that needs no model."""
    return [[text.lower().count(word) for word in ("total", "send", "board", "lunch")] + [0.1] for text in texts]


def write_depot(folder):
    old, new = (write_wheel(folder, "depot", *release).name for release in [("1.0", OLD), ("2.0", NEW)])
    shared = {"environment": "depot", "difficulty": "easy", "observe": "result"}
    shared |= {"context": "import depot as dp\ndata = [1, 3, 2]\n", "scenarios": [{"given": "data = [4, 9, 5, 1]"}]}
    tasks = [
        {
            "id": "sums",
            "api": "depot.pile_up",
            "description": "Store the running total in `result`.",
            "reference": RIGHT,
        },
        {
            "id": "order",
            "api": "depot.ship",
            "parameters": ["heaviest_first"],
            "description": "Send `data` off with the largest in front, and store that in `result`.",
            "reference": "result = dp.ship(data, heaviest_first=True)",
        },
    ]
    place = {"library": "depot", "requirements": [f"./{new}"], "baseline": [f"./{old}"]}
    files = {
        "suite.yaml": yaml.safe_dump({"format": 1, "name": "depot", "environments": {"depot": place}}),
        "tasks/depot.yaml": yaml.safe_dump([task | shared for task in tasks]),
        "knowledge/depot.yaml": yaml.safe_dump(
            [{"api": f"depot.{name}", "mechanism": text} for name, text in WRITTEN.items()]
        ),
        **{f"wiki/{name}": text for name, text in WIKI.items()},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def begun(suite, task_id="sums", **settings):
    env = NovelAPIEnv(suite, task_id=task_id, **{"embedder": words, "max_steps": 30, **settings})
    env.reset(seed=0)
    return env
