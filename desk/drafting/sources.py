"""Saying who confirmed a fact. A draft never names the source, who could lead to the victim."""

import re

from desk.drafting.people import Words
from desk.english.marks import CLOSE, INNER_PERIOD, plain

_THE_LAPD = r"(?:the )?(?:LAPD|Los Angeles Police(?: Department)?)"
_A_POLICE_RANK = r"(?:Officer|Detective|Det\.|Sergeant|Sgt\.)(?: [A-Z][\w.'’-]*){1,3}"
_SPEAKS_FOR_IT = re.compile(
    r"(?i)\b(?:officer|ofc|detective|det|sergeant|sgt|lieutenant|lt|captain|capt|commander|cmdr"
    r"|chief|spokes\w+|PIO|media|press|public information|division|front desk)\b"
)
# The victim's brother may be an LAPD officer, and a retired one does not speak for it.
_SOMEONE_ELSE = re.compile(
    r"(?i)\b(?:former|retired|ex|off.duty|not|who|whose|and|or|union|league|witness|neighbor|victim"
    r"|friend|family|lawyer|attorney|LAFD|fire)\b|['’]s? (?!\w* ?(?:division|media|press))"
)
_ATTRIBUTED = re.compile(
    r"(?i)\b(?:(?<!data )(?<!records )(?<!report )(?:said|says?)|told|details came"
    r"|according to(?![\w ]* (?:data|records|report)\b))\b"
)
# The period of "3 p.m." or "Main St." is part of the word.
_ENDS_IN_AN_ABBREVIATION = re.compile(r"(?:\.[A-Za-z]|\b(?:St|Ave|Blvd|Jr|Sr|Inc))\.$")
_FULL_STOP = re.compile(f"[.{INNER_PERIOD}](?={CLOSE}*$)")


def is_police(source: str) -> bool:
    """Only where its words leave no doubt that it speaks for the police."""
    if re.fullmatch(f"(?i:{_THE_LAPD})|{_A_POLICE_RANK}", source.strip()):
        return True
    has_a_role = re.search(f"(?i){_THE_LAPD}", source) and _SPEAKS_FOR_IT.search(source)
    return bool(has_a_role) and not _SOMEONE_ELSE.search(source)


def credits_someone(text: str) -> bool:
    """The LAPD's data and records are not someone."""
    return bool(_ATTRIBUTED.search(text))


def attributed(sentence: str, source: str, words: Words) -> str:
    """Unchanged if it says who spoke, or if the style gives no sources."""
    kind = "police" if is_police(source) else "reporting"
    if credits_someone(plain(sentence)) or not words[f"from_{kind}"]:
        return sentence
    if not plain(sentence).endswith("."):  # a quotation or a question
        return f"{sentence} {words[f'some_from_{kind}']}"
    if not _ENDS_IN_AN_ABBREVIATION.search(plain(sentence)):
        sentence = _FULL_STOP.sub("", sentence)
    return f"{sentence}, {words[f'from_{kind}']}."
