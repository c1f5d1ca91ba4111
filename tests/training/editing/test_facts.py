import pytest

from apigym.sandbox import Sandbox
from apigym.tasks import Parameter, load_suite
from apigym.tasks.api import Api
from apigym.training.editing.facts import Fact, call_form, facts_for, shorten, told_apart
from apigym.training.editing.questions import PARAPHRASES, QUESTION, exchange
from tiny import write_suite
from tiny_model import CHAT_TEMPLATE, make_tokenizer


@pytest.mark.slow
def test_each_api_has_one_fact_whatever_its_number_of_tasks():
    suite = load_suite("starter")
    facts = facts_for(suite, list(suite.tasks.values()), Sandbox())
    assert sorted(fact.api for fact in facts) == sorted({task.api for task in suite.tasks.values()})
    assert len({fact.subject for fact in facts}) == len(facts)
    answers = {fact.api: fact.answer for fact in facts}
    assert answers["numpy.unstack"] == "numpy.unstack(x)"
    assert answers["numpy.trim_zeros"] == "numpy.trim_zeros(filt, axis=...)"


def test_without_a_docstring_the_subject_comes_from_the_task(tmp_path):
    suite = load_suite(write_suite(tmp_path))
    (fact,) = facts_for(suite, list(suite.tasks.values()), Sandbox())
    assert (fact.subject, fact.answer) == ("Store twice each of data in result", "tinylib.double(values)")


@pytest.mark.parametrize(
    ("prose", "subject"),
    [
        ("Fold a ``list`` in\nhalf. It is fast.", "Fold a list in half"),
        ("Make a :class:`~lib.Grid`, e.g. from [rows][lib.Row]:", "Make a lib.Grid, e.g. from rows"),
        ("word " * 18 + "of the rest", " ".join(["word"] * 18)),
        ("", ""),
    ],
)
def test_a_subject_is_one_plain_short_sentence(prose, subject):
    assert shorten(prose) == subject


@pytest.mark.parametrize(
    ("kind", "parameters", "new", "form"),
    [
        ("property", (), (), ""),
        ("function", None, (), "(...)"),
        ("function", [Parameter(name="a"), Parameter(name="b", default="1")], (), "(a)"),
        ("function", [Parameter(name="a"), Parameter(name="b", default="1")], ("b", "b"), "(a, b=...)"),
        ("function", [Parameter(name=name) for name in "abcd"], (), "(a, b, c, ...)"),
        ("method", [Parameter(name="rest", kind="variadic positional")], (), "(*rest)"),
        ("class", [Parameter(name="size", kind="keyword-only")], (), "(size=...)"),
    ],
)
def test_call_forms(kind, parameters, new, form):
    assert call_form(Api(path="lib.f", kind=kind, origin="lib.f", parameters=parameters), new) == form


def test_two_apis_with_one_summary_get_different_questions():
    facts = [Fact(api=api, library="lib", subject="Sum it", answer=api) for api in ("lib.A.sum", "lib.B.sum")]
    assert [fact.subject for fact in told_apart(facts)] == ["Sum it, as A.sum does", "Sum it, as B.sum does"]


@pytest.mark.parametrize("wording", [QUESTION, *PARAPHRASES])
@pytest.mark.parametrize("template", [CHAT_TEMPLATE, None], ids=["chat", "plain"])
@pytest.mark.parametrize("subject", ["Fold {it}", "assistant"])
def test_an_exchange_marks_the_subjects_end_and_the_answer(wording, template, subject):
    tokenizer = make_tokenizer(chat_template=template)
    found = exchange(tokenizer, Fact(api="lib.f", library="lib", subject=subject, answer="lib.f(x)"), wording)
    start = wording.partition("{subject}")[0].format(library="lib")
    assert tokenizer.decode(found.tokens[: found.subject + 1]).removeprefix("<|im_start|>user\n") == start + subject
    assert tokenizer.decode(found.answer) == "lib.f(x)<|im_end|>"
