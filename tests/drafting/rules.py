"""What must be true of every draft, written apart from the code that drafts."""

import re

from hypothesis import strategies as st

from desk.drafting.draft import draft_lede
from desk.lapd.codebook import shipped_codebook
from desk.records.address import read_address
from desk.records.report import Victim
from tests import made_up

BOOK = shipped_codebook().tables
ACRONYMS = r"LAPD|ATM|PIN|ID|LGBT|USC|LATTC|LAX|LAC|LA|BB|RV|DUI"
BROKEN = {
    "a leftover": r"None|\bnan\b|[{}|\x00-\x08]|\bTrue\b|\bFalse\b(?! [a-z])",
    "loose punctuation": r"  | [,.]|,[,.]|\.\.|^[ ,.]| $|\(\)|“”",
    "a doubled word": r"(?i)\b(the|a|an|in|at|on|and|of|to|with) \1\b|\b(an?|the) (an?|the) ",
    "a dangling word": r"(?<!get )(?<!way )\b(the|an|in|at|of|and|with|using|was|while)[.,]",
    "a wrong article": (
        r"(\ba|^A|\. A) “?([aeio]|[AEIO][a-z]|8|1[18]-)|\b[Aa]n “?([b-df-gj-np-tv-z]|[2-79]"
        r"|1[02-79]-)"
    ),
    "a lower-case start": r"^[a-z]|(?<![ap]\.m)(?<!Jr)\. [a-z]",
    "jargon": (
        r"(?i)transient|\balien\b|prostitut|5150(?! block)|bunco|lynch|allegedly|arrested for"
        r"|murder(?<!attempted murder)"
    ),
    "an identity": (
        r"(?i)homeless|mentally|undocumented|gang member|intoxicated|(?<![-\w])(gay"
        r"|transgender|lesbian)\b(?! Street)"
    ),
}


def faults(dossier, style):
    """Every rule that this report's draft breaks."""
    report, draft = dossier.report, draft_lede(dossier, style)
    if draft.text is None:
        return [] if {"no_lede", "held"} & {flag.kind for flag in draft.flags} else ["no reason"]
    text = draft.text
    found = [name for name, pattern in BROKEN.items() if re.search(pattern, text)]
    if re.search(r"\b[A-Z]{2,}\b", re.sub(rf"\b({ACRONYMS})\b", "", text)):
        found.append("capitals")
    if not text.endswith(".") or any(
        re.search(rf"\b{code}\b(?! block)", text) for code in report.mo if code[0] == "0"
    ):
        found.append("no end, or a code")
    if set(map(int, re.findall(r"(\d+)-year-old", text))) - {v.age for v in report.victims}:
        found.append("a wrong age")
    if any(not 0 <= start < end <= len(text) for start, end, _ in draft.spans):
        found.append("a stray span")
    if draft.protected:
        found += leaks(
            report, " ".join([text, draft.headline, *draft.card, *(f.message for f in draft.flags)])
        )
    if not 0 < len(draft.headline) <= 70 or draft.headline.endswith((",", " in")):
        found.append("a headline that does not fit")
    broken = (name for name, pattern in BROKEN.items() if re.search(pattern, draft.headline))
    return found + [f"{name} in the headline" for name in broken]


def leaks(report, text):
    address = read_address(report.address, report.cross_street)
    secrets = {
        "the age": "year-old",
        "the time": r"[ap]\.m\.|noon|night|morning|evening",
        "the block": "block of",
        "the number": report.id,
        "the descent": (
            r"(?<![-\w])(?<!or )(Black|white|Hispanic|Asian) (fe)?(male|man|woman"
            r"|victim|person)"
        ),
        "the place": r"(?i)\b(home|apartment|school|dwelling|residence|parking|store|church|bus)\b",
        "the relationship": r"neighbor\b|roommate|relative|spouse|stranger|did not know",
    }
    if address.street:
        secrets["the street"] = (
            rf"{re.escape(address.street)}(?! Division)" if " " in address.street else "block"
        )
    return [name for name, pattern in secrets.items() if re.search(pattern, text)]


def _codes(table, *clusters):
    return st.sampled_from(
        [c for c, e in BOOK[table].items() if not clusters or e.cluster in clusters]
    )


_victims = st.builds(
    Victim, st.none() | st.integers(1, 99), st.sampled_from(["F", "M", ""]), _codes("descents")
)
_places = {
    "premise": _codes("premises") | st.sampled_from(["", "999", "501", "721"]),
    "time": st.sampled_from(["", "0001", "0330", "1130", "1200", "1815", "2359"]),
    "address": st.sampled_from(["700 S EXAMPLE ST", "8TH ST", "00 SAMPLE PLZ", "1100 W A ST", ""]),
    "cross_street": st.sampled_from(["", "MCFABLE AV"]),
    "district": st.sampled_from(["0245", "0101", ""]),
}
_mo = st.lists(
    _codes("mo")
    | _codes("mo", "force", "threat", "language", "relationship", "taking", "entry", "graffiti")
    | _codes("mo", "hate", "bias", "motive")
    | st.sampled_from(["0903", "0342", "0853"]),
    max_size=8,
    unique=True,
)
old_reports = st.builds(
    made_up.report,
    crime=(_codes("crimes") | st.sampled_from(["624", "230", "930", "740", "210", "946", "777"])),
    mo=_mo.map(" ".join),
    weapon=_codes("weapons") | st.just(""),
    status=st.sampled_from(["IC", "AA", "AO"]),
    victims=st.tuples(_victims),
    **_places,
)
_charges = st.builds(
    "{} - PC - F - {} - {}".format,
    st.sampled_from(["999", "664/999"]),
    st.sampled_from(["An Offense", "Brandishing", "Battery", "Less Than $400", "Over $950"]),
    _codes("offenses"),
)
nibrs_cases = st.builds(
    lambda charges, **fields: made_up.case(*charges, **fields),
    st.lists(_charges, min_size=1, max_size=3, unique=True),
    victims=st.lists(_victims.map(lambda victim: victim._replace(kind="person")), max_size=4),
    marks=st.sets(
        st.sampled_from(["hate", "shot", "gang", "domestic", "homeless_victim"]), max_size=2
    ),
    weapon=_codes("weapons") | st.just(""),
    **_places,
)
reports = old_reports | nibrs_cases
