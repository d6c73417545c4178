"""Turning a verb phrase round, so that whoever or whatever suffered it comes first.

Editors write these phrases, so any that is not plainly safe to turn is left as it is.
"""

import re
from functools import lru_cache
from typing import NamedTuple

_PARTICIPLES = {
    "beat": "beaten",
    "bit": "bitten",
    "broke": "broken",
    "drove": "driven",
    "stole": "stolen",
    "threw": "thrown",
    "took": "taken",
    **{verb: verb for verb in ("bound", "cut", "held", "hit", "hurt", "left", "made", "sent")},
    **{verb: verb for verb in ("set", "shot", "sold", "spat", "struck", "swung")},
}
_PAST = rf"(?:[\w-]+ed|{'|'.join(_PARTICIPLES)})\b"
_ONE_VERB = rf"(?:\w+ly )?{_PAST}(?: (?:at|on|up|down|over|into|with))?"
_VERBS = re.compile(rf"({_ONE_VERB}(?:(?:,| or| and) {_ONE_VERB})*) (.+)")
_PREPOSITION = r"(?:from|at|on|in|into|to|with|without|against|by|for|through|that|of)"
# "Took a vehicle" can be turned. "Left the scene" and "resisted arrest" cannot.
_DONE_TO_A_THING = re.compile(
    r"(?:\w+ly )?(?:abandoned|abused|bombed|brandished|broke|burglarized|burned|damaged|defaced"
    r"|destroyed|dumped|embezzled|fired|forged|left(?= graffiti)|made(?= a \w+ threat)|mistreated"
    r"|misused|molested|neglected|pointed|sent|set(?! fire| off)|shoplifted|smashed|snatched|stole"
    r"|swung|threw|took|used(?= a (?:credit|stolen|forged))|vandalized|violated) "
)
_THING = re.compile(rf"(?!(?:{_PREPOSITION}|or|and) )(.+?)((?: {_PREPOSITION} .*| \w+ly)?)")
# Turned round, "injured her while driving drunk" would say that she was the one who drove.
_SAYS_MORE_OF_THE_DOER = re.compile(
    rf"\b(?:while|when|after|before|as|own|in order|themsel\w+)\b|\b(?:by|without) \w+ing\b"
    rf"|(?:,|\band|\bor|\bbut|\bthen) (?:{_PAST}(?! \w+$)|fled|ran|did)"
)


class Passive(NamedTuple):
    subject: str  # a placeholder such as "{victim}", or plain words
    predicate: str  # "stolen from a vehicle"


@lru_cache(maxsize=4096)
def passive(phrase: str, thing: str = "") -> Passive | None:
    """Of "stole copper from a pole", "copper" and "stolen from a pole"; None if in doubt.

    `thing` is the verb's object, where the caller knows it.
    """
    if burned := re.fullmatch(r"set fire to ((?:(?! to | and ).)+)", phrase):
        return Passive(burned[1], "set on fire")
    found = _VERBS.fullmatch(phrase)
    if not found:
        return None
    verbs, after = found.groups()
    if named := re.match(r"\{\w+\}", after):
        subject, rest = named[0], after[named.end() :]
    elif thing and after.startswith(thing):
        subject, rest = thing, after[len(thing) :]
    elif _DONE_TO_A_THING.match(phrase) and (parts := _THING.fullmatch(after)):
        subject, rest = parts.groups()
    else:
        return None
    if rest[:1] not in ("", " ") or rest.startswith((" of ", " or ", " and ")):
        return None
    has_a_purpose = subject != "{victim}" and re.search(r" to (?!an? |the |\{|some)", rest)
    if has_a_purpose or _SAYS_MORE_OF_THE_DOER.search(after):
        return None
    return Passive(subject, " ".join(_PARTICIPLES.get(w, w) for w in verbs.split()) + rest)


def is_plural(things: str) -> bool:
    """Whether a noun phrase takes "were"."""
    head = re.split(rf" (?:{_PREPOSITION}|worth|belonging) ", things)[0]
    last = head.rpartition(" or ")[2]
    if " and " in last:
        return True
    if last.startswith(("a ", "an ")):
        return False
    return bool(re.search(r"(?<![su])(?<!ga)(?<!cannabi)s$|people$", last))
