"""Tell a model's reasoning from what it then says."""

import re
from bisect import bisect
from typing import NamedTuple

_TAG = r"(?:\w+:)?(?:think|thinking|thought|reasoning|scratchpad)"
_OPENER = (
    rf"<{_TAG}>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel>thought"
    r"|Here is my thought process:|Here are my reasoning steps:"
)
_CLOSER = (
    rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<channel\|>|\[BEGIN FINAL RESPONSE\]"
    r"|(?-i:^Here is my response:)"
)
_MARK = re.compile(rf"(?P<opens>{_OPENER})|{_CLOSER}", re.IGNORECASE | re.MULTILINE)
_OPEN_AT_END = re.compile(rf"(?:{_OPENER})\s*\Z", re.IGNORECASE)
# One that isn't closed is matched too, so that the search doesn't start again inside it.
_QUOTATION = re.compile(
    r""""(?:\\.|[^"\\\n])*+(")?|(?<!\w)[rbf]?'(?:\\.|[^'\\\n])*+('(?!\w))?|(?<!`)`[^`\n]++(`)(?!`)"""
)
_START_TOKEN = re.compile(r"\A\s*<\|(?:begin_of_solution|START_RESPONSE)\|>")
# In a batch, padding follows a reply's end token.
_END_TOKENS = re.compile(
    r"(?:(?:<\|(?:im_end|eot_id|eom_id|eot|end|endoftext|end_of_text|end_of_solution|END_RESPONSE|\w{0,20}pad(?:_id)?)\|>"
    r"|<｜end▁of▁sentence｜>|<end_of_turn>|</s>|<eos>|<pad>|\[END FINAL RESPONSE\])\s*)+"
)

_HARMONY_HEADER = re.compile(
    r"(?:<\|start\|>assistant)?(?: to=(?P<before>[\w.-]+) ?)?<\|channel\|>(?P<channel>\w+)"
    r"(?: to=(?P<after>[\w.-]+))?[^<\n]{0,20}(?:<\|constrain\|> ?\w+ ?)?(?:<\|message\|>|\Z)"
)
_HARMONY_END = re.compile(r"<\|(?:end|call|return)\|>")
# Decoding without special tokens leaves the names of the role and the channel run together with the text.
_BARE_HEADER = re.compile(
    r"(?:\A|assistant)(?P<channel>analysis|commentary|final)(?: to=(?P<after>[\w.-]+) ?(?:json|code)?)?(?P<before>)"
)
_IS_BARE_HARMONY = re.compile(r"assistantfinal|assistant(?:commentary|analysis) to=|\Aanalysis[A-Z][a-z']* [A-Za-z]")


class _Said(NamedTuple):
    text: str
    still_thinking: bool


def after_reasoning(reply: str) -> str:
    """The reply without its reasoning and its chat template's tokens, and with plain line ends."""
    return _said(reply).text


def is_cut_off_thinking(reply: str) -> bool:
    """Whether the reply ends inside its reasoning, before it has given any code."""
    said = _said(reply)
    return said.still_thinking and "```" not in said.text


def opened_reasoning(prompt: str) -> str:
    """The tag with which a rendered chat template has begun the model's reasoning, or an empty string.

    A reply that is cut off there has no tag of its own, so whoever renders the template puts this one before it.
    """
    tag = _OPEN_AT_END.search(prompt[-100:])
    return tag[0] if tag else ""


def _said(reply: str) -> _Said:
    text = reply.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    if "<|channel|>" in text and (headers := _unquoted(_HARMONY_HEADER, text)):
        return _outside_analysis(text, headers)
    if _IS_BARE_HARMONY.search(text) and _unquoted(_IS_BARE_HARMONY, text):
        return _outside_analysis(text, list(_BARE_HEADER.finditer(text)))
    said = _outside_tags(text, _unquoted(_MARK, text))
    if said.still_thinking:
        # A stray quotation mark in the reasoning can make its closing tag look quoted.
        said = _outside_tags(text, list(_MARK.finditer(text)))
    text = _END_TOKENS.sub(lambda found: found[0] if found.end() < len(said.text) else "", said.text)
    return _Said(_START_TOKEN.sub("", text), said.still_thinking)


def _unquoted(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """A tag in a string or in backticks is part of an answer that deals with such tags."""
    if not (matches := list(pattern.finditer(text))):
        return []
    edges = [edge for each in _QUOTATION.finditer(text) if each.lastindex for edge in each.span()]
    return [match for match in matches if bisect(edges, match.start()) % 2 == 0]


def _outside_tags(text: str, marks: list[re.Match[str]]) -> _Said:
    pieces: list[str] = []
    start, thinking = 0, False
    fences, counted = 0, 0
    for mark in marks:
        if not mark["opens"]:
            # With no opening tag, the chat template wrote it, and so all until here is reasoning.
            pieces = pieces if thinking else []
            start, thinking = mark.end(), False
            fences, counted = 0, start
        elif not thinking:
            fences, counted = fences + text.count("```", counted, mark.start()), mark.start()
            line = text[max(start, mark.start() - 80) : mark.start()].rpartition("\n")[2]
            if fences % 2 == 0 and not line.strip():
                pieces.append(text[start : mark.start()])
                thinking = True
    if not thinking:
        pieces.append(text[start:])
    # What came between two spells of reasoning was superseded, unless it holds the only code.
    with_code = [piece for piece in pieces if "```" in piece]
    superseded = not with_code or with_code[-1] is pieces[-1]
    return _Said(pieces[-1] if superseded else f"{with_code[-1]}\n{pieces[-1]}", thinking)


def _outside_analysis(text: str, headers: list[re.Match[str]]) -> _Said:
    """Of harmony's messages, the calls and the final one. A call keeps its recipient, as `to=NAME<|message|>`."""
    calls, finals, comments = [], [], []
    for header, end in zip(headers, [*(each.start() for each in headers[1:]), len(text)], strict=True):
        body = _HARMONY_END.split(text[header.end() : end])[0]
        if recipient := header["before"] or header["after"]:
            calls.append(f"to={recipient}<|message|>{body}")
        elif header["channel"] == "final":
            finals.append(body)
        elif header["channel"] != "analysis":
            comments.append(body)
    thinking = not calls and not finals and headers[-1]["channel"] == "analysis"
    return _Said("\n".join(calls + (finals[-1:] or comments)), thinking)
