"""The account of an edit, which is stored beside it."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from apigym.records import known_format, read_record
from apigym.training.editing.facts import Fact
from apigym.training.editing.settings import EditSettings

FORMAT = 1
RESULT_FILE = "edit.json"


class Measures(BaseModel):
    """A fact is recalled when the whole greedy reply is its answer."""

    recall: float
    paraphrase_recall: float = Field(description="Under a wording of the question that the edit didn't see.")
    drift: float = Field(description="KL divergence from the unedited model, in nats a token, on unrelated prompts.")
    tokens_changed: float = Field(description="The share of those tokens at which the likeliest one has changed.")
    replies: list[str] = Field(description="One for each fact.")
    paraphrase_replies: list[str]


class EditResult(BaseModel):
    """The content of edit.json."""

    format: Annotated[int, known_format(FORMAT)] = FORMAT
    method: str
    settings: EditSettings = Field(description="With the defaults filled in.")
    facts: list[Fact]
    before: Measures
    after: Measures

    @property
    def apis(self) -> list[str]:
        return [fact.api for fact in self.facts]

    def table(self) -> list[list[str]]:
        """A header, and then a row for the unedited model and one for the edited."""
        rows = [["Model", "Recall", "Paraphrase recall", "Drift (KL)", "Unrelated tokens changed"]]
        for name, each in [("unedited", self.before), (self.method, self.after)]:
            recalls = [self._share(each.recall), self._share(each.paraphrase_recall)]
            rows.append([name, *recalls, f"{each.drift:.3f}", f"{each.tokens_changed:.1%}"])
        return rows

    def _share(self, share: float) -> str:
        return f"{share:.0%} ({round(share * len(self.facts))}/{len(self.facts)})"


def read_edit_result(folder: Path) -> EditResult:
    return read_record(folder / RESULT_FILE, EditResult)
