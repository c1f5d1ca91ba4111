import pytest

from apigym import InputError
from apigym.retrieval import pages
from apigym.retrieval.pages import Pages, split

PROSE = "A sentence of filler. " * 30
LINES = [f"step_{number} = work({number})" for number in range(150)]
BLOCKS = {
    "backticks": "```python\n# a comment\n" + "\n\n".join(LINES) + "\n```",
    "tildes": "~~~\n" + "\n\n".join(LINES) + "\n~~~",
    "a literal block": "Like so::\n\n    " + "\n\n    ".join(LINES),
    "a directive": ".. code-block:: python\n   :linenos:\n\n   " + "\n\n   ".join(LINES),
    "indented": "    " + "\n\n    ".join(LINES),
    "a transcript": ">>> " + "\n>>> ".join(LINES),
}


@pytest.mark.parametrize("name", BLOCKS)
def test_a_code_block_stays_whole_and_nothing_is_lost(name):
    text = f"# Title\n\n{PROSE}\n\n{BLOCKS[name]}\n\n{PROSE}\n\n{PROSE}"
    passages = split("page.rst" if name.startswith("a ") else "page.md", text)
    assert [all(line in each.doc for line in LINES) for each in passages].count(True) == 1
    assert "".join("".join(each.doc for each in passages).split()) == "".join(text.split())
    assert len(passages) > 2 and {each.title for each in passages} == {"Title"}


@pytest.mark.parametrize("heading", ["## {}", "{}\n------", "{}\n~~~~~~"])
def test_a_passage_has_the_heading_that_it_is_under(heading):
    text = "\n\n".join(f"{heading.format(name)}\n\n{PROSE}" for name in ("Alpha", "Beta", "Gamma"))
    assert [each.title for each in split("page", text) if PROSE.strip() in each.doc] == ["Alpha", "Beta", "Gamma"]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_page_as_people_save_it(tmp_path, encoding, end):
    text = f"# Größe \U000f0000\n\n{PROSE}\n\n{BLOCKS['backticks']}\n"
    (tmp_path / "A.MD").write_bytes(text.replace("\n", end).encode(encoding))
    assert Pages.at(str(tmp_path / "A.MD")).passages == split("A.MD", text)


def test_prose_after_an_example_in_a_directive_is_no_code():
    text = ".. class:: Van\n\n   Example::\n\n      Van()\n\n" + f"   {PROSE}\n\n" * 9
    assert max(len(each.doc) for each in split("page.rst", text)) <= 1000


def test_a_linked_folder_is_read_once(tmp_path):
    for name in ("wiki", "other"):
        (tmp_path / name).mkdir()
    (tmp_path / "other/a.md").write_text("A")
    (tmp_path / "wiki/more").symlink_to(tmp_path / "other")
    (tmp_path / "other/back").symlink_to(tmp_path / "wiki")
    assert [each.page for each in Pages.at(str(tmp_path / "wiki")).passages] == ["wiki/more/a.md"]


def test_llms_txt_brings_the_local_pages_that_it_links_to(tmp_path, caplog):
    (tmp_path / "site").mkdir()
    links = "- [A](<a b.md#top> 'A')\n[Out](../private.md)\n[C](https://example.com/v2/c.md)\n[Gone](gone.md)"
    for name, text in {"site/llms.txt": links, "site/a b.md": "A", "site/c.md": "C", "private.md": "P"}.items():
        (tmp_path / name).write_text(text)
    assert [each.page for each in Pages.at(str(tmp_path / "site/llms.txt")).passages] == ["llms.txt", "a b.md", "c.md"]
    assert "2 of the 4 links" in caplog.text


def test_what_is_no_corpus_is_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="There is no corpus"):
        Pages.at(str(tmp_path / "absent"))
    (tmp_path / "logo.png").write_bytes(b"\x89")
    with pytest.raises(InputError, match="has no page"):
        Pages.at(str(tmp_path))
    (tmp_path / "old.md").write_bytes("Größe".encode("latin-1"))
    with pytest.raises(InputError, match=r"old\.md, line 1: not valid UTF-8"):
        _ = Pages.at(str(tmp_path)).passages
    monkeypatch.setattr(pages, "MOST_BYTES", 2)
    with pytest.raises(InputError, match="too large"):
        Pages.at(str(tmp_path))
