"""What the words before a piece of code say that it is."""

import re
from enum import Enum


class Cue(Enum):
    NONE = ""
    STEP = "step"
    CORRECTION = "correction"
    ALTERNATIVE = "alternative"
    EXAMPLE = "example"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE | re.MULTILINE)


_CORRECTS = _words(
    r"(?:^|(?<=[.!?] ))\W*(?:but |no, |hmm+, |oh,? )?(?:wait|actually|oops|sorry|correction|edit|fix(?:ed)?)"
    r"|my (?:mistake|bad|apologies)|I (?:made a|misread|forgot|missed|overlooked)|on second thoughts?|scratch that"
    r"|(?:was|were) (?:wrong|incorrect)|corrected|revised|let me (?:fix|correct|redo|rewrite)"
    r"|should (?:be|read)(?=\W*\Z)"
    r"|(?:final|fixed|correct|right) (?:answer|version|code|solution|call|line|form|way)|(?:the|a) fix"
    r"|^\W*(?:right|correct|after|good)(?=\W*\Z)"
)
_OTHER_WAY = _words(
    r"alternative(?:ly|s)?|equivalent(?:ly)?|fall ?back|for (?:comparison|reference|contrast)|under the hood"
    r"|(?:older|earlier|previous|old|legacy|classic|traditional|manual) (?:\w+ )?(?:versions?|releases?|ways?|idioms?|"
    r"code|approach|spelling|form|API|installs?)|(?:on|for|with|in) (?:an? )?older"
    r"|(?:before|prior to) (?:\S+ )?v?\d[\d.]*"
    r"|pre-?\d[\d.]*|previously|used to|by hand|another (?:way|option|approach)|< ?\d+\.\d[\d.]*"
    r"|^\W*(?:before|old|wrong|bad|incorrect)(?=\W*\Z)"
)
_THE_ANSWER = _words(
    r"(?:the|this) new|recommended|preferred|(?:in|for) (?:your|our|this) (?:case|task)|putting it|all together"
    r"|(?:complete|full|whole) (?:code|solution|program|script)|(?:the|my) (?:answer|solution)(?: is)?(?=\W*\Z)"
)
_SHOWS = _words(
    r"examples?|e\.g\.|for instance|usage|demo(?:nstrat\w+)?|illustrat\w+|tests?|testing|verif\w+|sanity|confirm"
    r"|(?:quick|to|a|can|let's|self)[ -]check|try it|(?:use|call|run) it|to (?:see|use|run|serve|try)|sketch"
    r"|outputs?|prints?|(?:gives|yields|produces|returns|get|becomes|holds|contains)(?=\W*\Z)|^\W*result(?=\W*\Z)"
    r"|in (?:a real|practice|production)|signature|(?:key|important|crucial) (?:line|part|call)"
)
_FAILED = _words(
    r"(?:that|this|it|above)(?:'s| is| \w+)? (?:fails?|raises?|crash(?:es)?|wrong|incorrect|not right|won't work|"
    r"doesn't work|has a bug)[^\n]*?[.,;] .*\w"
)
_OPTIONAL = _words(
    r"(?:can|could|may|might) also|you(?:'d| could| would)|if (?:you|your|that|this|it|needed)|optional(?:ly)?"
    r"|(?:do not|don't|never) (?:\w+ ){0,2}(?:do|use|write|call)|avoid|mistakes?|pitfalls?|tempting|without"
    r"|(?:instead of|rather than|same as|replaces|not)(?=\W*\Z)|(?:would|will) (?:fail|raise|be wrong)|is wrong"
)
_STEP = _words(r"then|next|finally|lastly|step \d|afterwards")
_HEADING = re.compile(r"^(?:#+ .*|\*\*[^*\n]+\*\*:?)$", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s+(?=\S)|\n")
_TITLE = re.compile(
    r"#[\W\d]*(?:an? |some |quick |simple |small |basic |optional:? )*(?:"
    r"(?:examples?|usage|demo\w*|tests?|testing|sanity|self-|verif\w+|try it|check(?:s| it)?\W*$|for example)\b"
    r"|(?P<other>alternative|equivalent|or,? equivalent|(?:on|for|with) older|old\b|before\W*$|wrong\b)"
    r"|(?P<corrects>wait\b|actually\b|oops|correct(?:ed|ion)|fixed\W*$|(?:right|correct|after)\W*$))",
    re.IGNORECASE,
)


def cue_of_prose(prose: str) -> Cue:
    """From the last paragraph before a block, and the heading above it."""
    prose = prose[-1500:].replace("\u2019", "'").strip()
    heading = "".join(_HEADING.findall(prose)[-1:])
    paragraph = re.sub(r"`[^`\n]*`", "code", prose.rpartition("\n\n")[2])
    sentence = _SENTENCE_END.split(paragraph)[-1]
    if _CORRECTS.search(paragraph) or _CORRECTS.search(heading):
        return Cue.CORRECTION
    if _THE_ANSWER.search(sentence) and not _OTHER_WAY.search(sentence):
        return Cue.NONE
    if _OTHER_WAY.search(paragraph) or _OTHER_WAY.search(heading):
        return Cue.ALTERNATIVE
    if _SHOWS.search(sentence) or _SHOWS.search(heading):
        return Cue.EXAMPLE
    if _FAILED.search(paragraph) and not sentence.lower().startswith("if "):
        return Cue.CORRECTION
    if _STEP.search(sentence) and not sentence.lower().startswith("if "):
        return Cue.STEP
    return Cue.EXAMPLE if _OPTIONAL.search(sentence) else Cue.NONE


def cue_of_comment(comment: str) -> Cue:
    """Most comments describe the solution, so only one that opens like a title counts."""
    if not (title := _TITLE.match(comment[:200])):
        return Cue.NONE
    if title["corrects"]:
        return Cue.CORRECTION
    return Cue.ALTERNATIVE if title["other"] else Cue.EXAMPLE
