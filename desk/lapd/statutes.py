"""Which charge a label is: its statute picks the rules, and its words must agree with one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from desk.lapd.labels import OffenseLabel, statute_of
from desk.records.lists import read_rows

_ANY_LAW = "*"
# LAPD files some state offenses as local ones.
_LAWS_OF_A_LOCAL_CHARGE = ("LAMC", "VC", "PC")


class _Rule(NamedTuple):
    words: str  # a regular expression, sought in the label's expanded words
    offenses: list[str]  # if any are given, the NIBRS code must be one of them
    charge: str  # a code of `charges` or `offenses`; if empty, the label's own NIBRS code


def charge_of(label: OffenseLabel, nibrs_code: str) -> str:
    """The codebook's code for a label. Empty if no rule fits both its statute and its words."""
    if label.law == "VC" and label.level == "I":
        return "traffic-infraction"
    if label.level == "S":
        return "underage-status"
    for rule in _rules_for(label):
        if re.search(rule.words, label.words) and nibrs_code in (rule.offenses or [nibrs_code]):
            return rule.charge or nibrs_code
    return ""


def _rules_for(label: OffenseLabel) -> Iterator[_Rule]:
    """The narrowest subdivision's first, and within one in the file's order."""
    for law in _LAWS_OF_A_LOCAL_CHARGE if label.law == "LAMC" else (label.law,):
        for depth in range(len(label.statute), 0, -1):
            yield from _rules().get((law, *label.statute[:depth]), ())
    yield from _rules()[(_ANY_LAW,)]


@cache
def _rules() -> dict[tuple[str, ...], list[_Rule]]:
    rules: dict[tuple[str, ...], list[_Rule]] = {}
    for row in read_rows("statutes"):
        rule = _Rule(row["words"], row["offenses"].split(), row["charge"])
        for citation in row["statutes"].split() or [""]:
            statute = statute_of(row["law"], citation.replace("-", " "))
            rules.setdefault((row["law"], *statute), []).append(rule)
    return rules
