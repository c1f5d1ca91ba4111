"""Reword a docstring's sentence so that it does without a name, and is still a whole sentence."""

import re
from collections.abc import Collection
from functools import partial

VAGUE = "a certain"
"""Opens the phrase for a word that has no other word or form, such as a person's name."""

# Names that are also the plain word for the idea. Each other word is of the same part of speech, or of both.
_PAIRS = """
absolute=unsigned, after=following, all=every one, any=some, append=attach, average=mean, batches=pieces,
before=ahead of, ceil=ceiling, centroid=centre of mass, chunks=pieces, clamp=confine, clear=empty, clip=clamp,
close=shut, combine=merge, concatenate=join, contains=holds, convert=turn, copy=duplicate, count=tally, create=make,
day=days, default=fallback, delete=remove, derivative=rate of change, divide=split, drop=discard, dtype=data type,
empty=blank, equals=matches, expand=widen, extend=lengthen, find=locate, first=earliest, flatten=unnest,
fractional=fraction-form, get=fetch, greatest=largest, hour=hours, id=identifier, index=position, indices=positions,
inverse=reverse, invert=reverse, items=entries, json=JavaScript object notation, last=final, least=smallest,
length=extent, load=read, max=maximum, maximum=largest value, mean=average, median=middle value, merge=combine,
metadata=descriptive data, metric=decimal-system, min=minimum, minimum=smallest value, minute=minutes,
mode=most likely value, month=months, name=label, names=labels, negative=opposite, next=following, normal=Gaussian,
normalize=standardize, parse=read, partition=split, percentile=centile, prod=product, quantile=fractile,
random=arbitrary, read=load, remove=delete, rename=relabel, replace=substitute, result=outcome, roots=zeros,
rotate=turn, run=execute, scientific=exponent, second=seconds, select=pick, shape=dimensions, since=counted from,
size=extent, sort=order, sorted=ordered, split=divide, std=standard deviation, subtract=deduct, sum=total,
total=aggregate, truncate=shorten, type=kind, unique=distinct, until=up to, validate=check, value=content,
values=contents, var=variance, week=weeks, when=if, where=for which, year=years
"""
_OTHER_WORDS = dict(pair.strip().split("=") for pair in " ".join(_PAIRS.split()).split(","))
_DETERMINER = r"(?:an?|the|this|that|its|their|each|every)"
_OBJECT = re.compile(rf" (?:{_DETERMINER}|all|any|one|two|it|them|multiple)\b| [`*]")
_BEFORE_A_VERB = re.compile(r"(^|\b\w+ly |\b(?:and|or|but|then) )$|\b(to|will|can) $")
_AFTER_A_NOUN = re.compile(
    r"$|[^\w -]| (?:[^\w`*]|(?:of|for|to|in|into|as|at|by|on|from|with|over|along|between|and|or|that|which|when|if|"
    r"is|are|was|has|will|can|using|given|\w+ed)\b)"
)
# A sentence such as "SQL: `avg`." has nothing left to say.
_ONLY_NAMES_IT = re.compile(r"(?:^|(?<=\. ))(?:\w+:|[^.]* (?:same|defined) as:?) this \w+\.(?: |$)")
_KINDS = re.compile(r" (?:function|distribution|test|method|polynomials?|integral|number|product|equation|model)\b")


def without(text: str, names: Collection[str], kind: str, inflect: bool = True) -> str:
    """A name that is written as code becomes "this `kind`", and a plain word becomes other words.

    With `inflect`, another form of the word will do. That says as much, but makes the name easy to guess.
    """
    present = [name for name in names if name.lower() in text.lower()]
    for name in sorted(present, key=lambda name: (-len(name), name)):
        word = re.escape(name)
        bare = [] if re.fullmatch(r"[A-Z]?[a-z]{2,}|[A-Z]+", name) else [rf"{word}\b"]
        if not bare and name.islower():
            # `Date` in the docstring of `date` is another API, and it reads as a plain word.
            text = re.sub(rf"`+({re.escape(name.capitalize())})`+", r"\1", text)
        text = _as_code(text, [rf"(?P<mark>`+|\*+)(?:\w+\.)*{word}(?:\([a-z_, ]*\))?(?P=mark)"], kind)
        # In the midst of code or of a formula, only another name can stand.
        text = re.sub(r"`[^`]*`", partial(_renamed, word), text)
        text = _as_code(text, [rf"(?:\w+\.)+{word}\b(?:\(\))?", rf"{word}\(\)", *bare], kind)
        text = re.sub(rf"(?i)(?<=\\){word}\b|(?<!\w){word}(?=[(\[])", "f", text)
        plain = rf"(?i)(?<!\w)((?:{_DETERMINER}|to|will|can) )?({word})(?!\w)(-(?=\w)|'s? )?"
        text = re.sub(plain, partial(_other_words, names, kind, inflect), text)
    return _ONLY_NAMES_IT.sub("", text).strip() if present else text


def _as_code(text: str, spellings: list[str], kind: str) -> str:
    """Words that say what sort of thing the name is stay, as in "the `lead` window function"."""
    sort = r"(?(article)(?P<sort> (?!(?:is|of|or|and|for|in|to|as)\b)[a-z]+)?)"
    ending = rf"(?:{sort} (?:function|method|class|property)\b| (?P<instance>instance|object)\b)?"

    def words(match: re.Match[str]) -> str:
        is_instance = match["instance"] and kind == "class"
        return _fitted(match, "an instance of this class" if is_instance else f"this{match['sort'] or ''} {kind}")

    return re.sub(rf"(?i)(?<!\w)(?P<article>(?:an?|the) )?(?:{'|'.join(spellings)}){ending}", words, text)


def _renamed(word: str, code: re.Match[str]) -> str:
    return re.sub(rf"(?i)\b{word}\b", "f", code[0])


def _other_words(names: Collection[str], kind: str, inflect: bool, match: re.Match[str]) -> str:
    lead, word, hyphen = match[1] or "", match[2].lower(), match[3] or ""
    before, rest = match.string[: match.start(2)], match.string[match.end() :]
    if (other := _OTHER_WORDS.get(word)) and not set(other.split()) & {name.lower() for name in names}:
        article = "an " if other[0] in "aeiou" else "a "
        return _fitted(match, (article if lead.lower() in ("a ", "an ") else lead) + other + hyphen)
    if not hyphen and _is_verb(word, before, rest):
        if not inflect:
            return _fitted(match, f"{lead}work on")
        if lead == "to ":
            return _fitted(match, f"for {re.sub(r'(?<=[^e])e$', '', word)}ing")
        return _fitted(match, _with_s(word))
    return _fitted(match, _noun(names, kind, inflect, match))


def _noun(names: Collection[str], kind: str, inflect: bool, match: re.Match[str]) -> str:
    lead, word, hyphen = match[1] or "", match[2].lower(), match[3] or ""
    before, rest = match.string[: match.start(2)], match.string[match.end() :]
    is_determined = re.fullmatch(rf"(?i){_DETERMINER} ", lead)
    kept = "" if is_determined else lead
    follows_adjective = not lead and re.search(
        rf"(?i)\b{_DETERMINER} ([\w-]+ ){{1,2}}$|\b(all|any|some) $|\w-$", before
    )
    is_plural = re.search(r"[^siu]s$", word)
    other = re.sub(r"ies$", "y", word).removesuffix("s") if is_plural else _with_s(word)
    is_modifier = hyphen or not _AFTER_A_NOUN.match(rest)
    if is_modifier or not inflect or other in map(str.lower, names):
        phrase = "special" if follows_adjective else f"{VAGUE} kind of"
        ending = " " if hyphen else "" if is_modifier else " value"
        return kept + phrase + ending
    if kind == "class" and not match.start():
        return "An object"
    if is_plural and not follows_adjective:
        return f"each {other}" if is_determined else f"{lead}{other} values"
    return ("" if lead.lower() in ("a ", "an ", "each ", "this ") else lead) + other


def _with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def _is_verb(word: str, before: str, rest: str) -> bool:
    place = _BEFORE_A_VERB.search(before)
    if not place or re.search(r"([^s]s|ed|ing)$", word):
        return False
    opens = not before or before.endswith("ly ")
    return bool(_OBJECT.match(rest)) or (opens and not _KINDS.match(rest) and not re.match(r"$|[^ ]| (of|is)\b", rest))


def _fitted(match: re.Match[str], words: str) -> str:
    """With a capital at the start of a sentence."""
    opens = re.search(r'(^|[.!?] |")$', match.string[: match.start()])
    return words[0].upper() + words[1:] if opens else words
