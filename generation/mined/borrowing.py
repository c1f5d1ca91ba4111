"""Make examples for a property, or a method that needs no arguments, out of those of its class."""

from collections.abc import Iterator
from itertools import islice

from apigym.generation.cutting import find_site
from apigym.tasks import Example
from apigym.tasks.api import Api
from apigym.tasks.bundles.examples import example_id, why_not_an_example
from apigym.tasks.bundles.extraction import Extractor

_MOST_CLASSES = 3
_MOST_INSTANCES = 3


def borrowed_examples(api: Api, extractor: Extractor, wide: bool) -> Iterator[Example]:
    """Each makes an instance as an example of the class does, then uses the member. Each has run and called it."""
    if not api.is_member or api.parameters is None or any(each.required for each in api.parameters):
        return
    owners = (extractor.catalogue.get(path.rpartition(".")[0]) for path in api.paths)
    classes = {each.path: each for each in owners if each and each.kind == "class"}
    for owner in islice(classes.values(), _MOST_CLASSES):
        for example in islice(extractor.examples(owner.path, wide=wide), _MOST_INSTANCES):
            if site := find_site(example, owner, (), {*api.names, "subject"}):
                use = f"subject.{api.name}()" if api.kind == "method" else f"subject.{api.name}"
                use = f"import asyncio\nasyncio.run({use})" if api.is_async else use
                code = "\n".join([*site.imports, *site.context, f"subject = {site.call}", use, ""])
                if not why_not_an_example(extractor.release, api, code):
                    yield Example(id=example_id(code), code=code, origin="library")
