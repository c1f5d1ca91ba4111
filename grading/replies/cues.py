"""What the words before a piece of code say that it is."""

import re
from enum import Enum


class Cue(Enum):
    """A `REMARK` is prose with no sign that the code before it is to be replaced, and `NONE` leaves that open.

    A `VARIANT` is a remark that opens with a condition, as in "For the other norm, ...".
    """

    NONE = ""
    REMARK = "remark"
    VARIANT = "variant"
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
    r"|(?:before|prior to|until) (?:\S+ )?v?\d[\d.]*"
    r"|pre-?\d[\d.]*|previously|used to|by hand|another (?:way|option|approach)|< ?\d+\.\d[\d.]*"
    r"|^\W*(?:before|old|wrong|bad|incorrect)(?=\W*\Z)|❌(?=[^✅]*\Z)"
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
    r"|also (?:works?|does|valid|possible|fine)|the same (?:thing|\w+ (?:with|using|via|as)|with|using|via)|others?"
    r"|^\W*(?:writing|using|calling|note that)(?=\W*\Z)|(?:whereas|unlike)(?=\W*\Z)|conceptually|internally"
    r"|naive(?:ly)?|portable|the plain \w+|you (?:might|may)|\d\.x"
    r"|(?:should|when|in case) you|(?:that|this|it)(?:'s| is)? (?:\w+ ){0,3}(?:replaces|replacement for|shorthand for)"
    r"|first (?:try|attempt|instinct|thought|idea|guess|draft)"
)
_IN_PASSING = _words(
    r"^\W*(?:notes?|tip|caveats?|warning|caution|aside|bonus|compatibility)[*_]*:|(?:want|need|prefer) [^.?\n]*\?"
)
_EXPLAINS = _words(
    r"why|how (?:it|this) works|explanation|notes?|background|break ?down|walk-?through|pitfalls?|caveats?|gotchas?"
    r"|variants?|variations?|compatibility|bonus"
)
_OFFERS = _words(r"solution|answer|final|(?:^\W*|the )code|implementation|instead|better|use(?: this)?(?=\W*\Z)")
# Any of these may mean that the next block is to count, so the list errs on the side of length.
_MAY_REPLACE = _words(
    r"but|however|though|instead|rather|not?|\w+n't|never|wrong|bugs?|mistakes?|errors?|problems?|issues?|miss\w+"
    r"|fails?|raises?|breaks?|should|must|ha(?:ve|s) to|needs?|requires?|asks?|so|now|again|attempt|try|maybe|perhaps"
    r"|better|best|\w*(?:simpl|clean|saf|short|fast|nic|neat)er|simply|more|improved|updated|proper(?:ly)?|correct\w*"
    r"|right|fix\w*|new(?:er)?|modern|dedicated|built-?in|added|introduc\w+|provides|has|since|\d\.\d+\+|[>≥]=? ?\d\S*"
    r"|I|let(?:'s)?|we|use|here|complete|full|hm+|oh|ah|hold on|reflection"
    r"|^\W*(?:that|this|the above)|✅"
)
_REJECTS = _words(r"\A\W*(?:that|this|it)\b[^\n]*?(?:\bwrong\b[^\n]*?|, though|, however)[.,;] .*\w")
_CONDITION = re.compile(r"\W*(?:for|with|when|to get)\b[^,]*,", re.IGNORECASE)
_RULED_OUT = re.compile(r"# *(?:❌|(?:wrong|incorrect|bad)(?:[:!,]|$))", re.IGNORECASE | re.MULTILINE)
_STEP = _words(r"then|next|finally|lastly|step \d|afterwards")
_HEADING = re.compile(r"^(?:#+ .*|\*\*[^*\n]+\*\*:?)$", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s+(?=\S)|\n")
_TITLE = re.compile(
    r"#[\W\d]*(?:an? |some |quick |simple |small |basic |optional:? )*(?:"
    r"(?:examples?|usage|demo\w*|tests?|testing|sanity|self-|verif\w+|try it|check(?:s| it)?\W*$|for example)\b"
    r"|(?:let's (?:see|try|test|check|verify)|smoke test|confirm that)\b"
    r"|(?P<other>alternative|equivalent|(?:on|for|with) older|old\b|before\W*$|wrong\b|don't do"
    r"|or(?:[,:]| (?:equivalent|simply|just|using|via))"
    r"|(?:option|method|approach) [2-9](?!.*(?:recommended|preferred)))"
    r"|(?P<corrects>wait\b|actually\b|oops|correct(?:ed|ion)|fixed\W*$|(?:right|correct|after)\W*$))",
    re.IGNORECASE,
)


def cue_of_prose(prose: str) -> Cue:
    """From the last paragraph before a block, and the heading above it."""
    prose = prose[-1500:].replace("\u2019", "'").strip()
    heading = "".join(_HEADING.findall(prose)[-1:])
    paragraph = re.sub(r"`[^`\n]*`", "name", prose.rpartition("\n\n")[2])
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
    if _OPTIONAL.search(sentence) or _IN_PASSING.search(paragraph):
        return Cue.EXAMPLE
    if _REJECTS.search(paragraph):
        return Cue.CORRECTION
    if _OFFERS.search(sentence) or not re.search("[a-z]", sentence, re.IGNORECASE):
        return Cue.NONE
    if _EXPLAINS.search(heading):
        return Cue.EXAMPLE
    if _MAY_REPLACE.search(prose) or _OFFERS.search(heading):
        return Cue.NONE
    return Cue.VARIANT if _CONDITION.match(paragraph) else Cue.REMARK


def is_ruled_out(code: str) -> bool:
    """Whether it is one line, which its own comment calls wrong."""
    return "\n" not in code and bool(_RULED_OUT.search(code))


def cue_of_comment(comment: str, current: Cue) -> Cue:
    """Most comments describe the solution, so only one that opens like a title counts.

    `current` is the cue of the code above it.
    """
    mark = comment.lstrip("# ")[:1]
    if mark in ("❌", "✗"):
        return Cue.ALTERNATIVE
    if mark in ("✅", "✓") and current is Cue.ALTERNATIVE:
        return Cue.CORRECTION
    if not (title := _TITLE.match(comment[:200])):
        return Cue.NONE
    if title["corrects"]:
        return Cue.CORRECTION
    return Cue.ALTERNATIVE if title["other"] else Cue.EXAMPLE
