"""Render the Jinja templates that sit in a `templates` folder beside the module that uses them."""

from collections.abc import Callable
from pathlib import Path

import jinja2


def renderer(module_file: str, *more: Path) -> Callable[..., str]:
    """Return `render(name, **values)` for the templates beside `module_file`, and those in `more` folders."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*more, Path(module_file).parent / "templates"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

    def render(template: str, /, **values: object) -> str:
        return environment.get_template(f"{template}.jinja").render(values).strip()

    return render
