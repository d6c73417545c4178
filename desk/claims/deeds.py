"""Checks on what a lede says was done: acts, language, weapons and arrests."""

import re

from desk.claims.finding import CONTRADICTION, IDENTITY, STYLE, UNSUPPORTED
from desk.claims.mentions import Mention, owner_of
from desk.claims.reading import Reading
from desk.claims.vocabulary import Term, terms
from desk.drafting.slots import ACT_CLUSTERS
from desk.lapd.codebook import UNKNOWN
from desk.policy.facts import is_arrest

# What follows these did not happen: "threatened to stab", "tried to hit", "attempted robbery".
_NOT_DONE = re.compile(
    r"\b(?:(?:threaten\w*|tried|trying|attempt\w*|about|going"
    r"|order\w*) to(?: \w+(?: \w+)?(?:,| and| or))*"
    r"|would|threat\w* (?:\w+ )?(?:with|of)(?: a)?|attempted(?: an?)?(?: \w+)?|nearly|almost) $",
    re.IGNORECASE,
)
_SPEAKS = re.compile(r"\b(?:used|using|shout\w+|yell\w+|said|saying|hurl\w+)\b")
_WITH_A_THING = re.compile(
    r"\bwith an? ([a-z]+)(?: [a-z]+)?(?=[.,]| (?:in|on|at|and|while|near) |$)"
)
_STRUCK = re.compile(r"\b(?:hit|struck|beat|beaten|attacked|assaulted)(?: [\w-]+){0,7} $")
_NOT_A_THING = re.compile(
    r"fist|hand|elbow|knee|punch|kick|blow|friend|group|disab|child|bias|object|weapon"
)


def check_acts(reading: Reading) -> None:
    attempts = {crime.cluster for crime in reading.crimes if crime.attempted}
    attempts -= {crime.cluster for crime in reading.crimes if not crime.attempted}
    for term in terms("acts"):
        for found in reading.take(term.pattern, hide=not term.flag("keep")):
            if reading.denied(found) or _NOT_DONE.search(reading.before(found.start())):
                continue
            only_tried = attempts.intersection(term.codes("kinds")) and term.flag("completed")
            if only_tried and reading.kinds.intersection(term.codes("kinds")) <= attempts:
                says = f"the report says only {reading.crimes[0].label.lower()}."
                reading.add(CONTRADICTION, "act", found, says, "crime")
            elif not reading.supports(term):
                _unsupported_act(reading, term, found)
            elif found[0].lower().startswith("murder"):
                fix = "killed" if found[0].endswith("ed") else "homicide"
                reading.add(
                    STYLE, "act", found, "only a court calls a homicide murder.", "crime", fix
                )


def _unsupported_act(reading: Reading, term: Term, found: re.Match[str]) -> None:
    codes = [code for code in term.codes("mo") if code in reading.book.mo]
    fact = ("code", codes[0]) if len(codes) == 1 else ("detail", found[0])
    # NIBRS records no acts, so it can lack one but cannot deny it; it does name the crime.
    silent = (reading.report.nibrs or "mo" in reading.report.lacks) and not term.flag("completed")
    if (
        term.flag("soft")
        or reading.hints_at(term)
        or (silent and codes)
        or UNKNOWN in reading.kinds
    ):
        reading.add(UNSUPPORTED, "act", found, "the report does not say this.", fact=fact)
        return
    acts = sorted(c for c in reading.mo if reading.book.entry("mo", c).cluster in ACT_CLUSTERS)
    has = f", with {', '.join(map(reading.code, acts[:4]))}" if acts else ""
    says = f"the report has no such act. It lists {reading.crimes[0].label.lower()}{has}."
    reading.add(CONTRADICTION, "act", found, says, "crime")


def check_language(reading: Reading, mentions: list[Mention]) -> None:
    for term in terms("language"):
        for found in reading.take(term.pattern):
            own = term.settings["own"]
            if _said_by_the_victim(reading, found, mentions):
                says = "a lede does not give a victim's own words without a good reason."
                reading.add(IDENTITY, "language", found, says, f"mo:{own}")
            elif reading.supports(term) or reading.denied(found):
                continue
            elif own in reading.mo:
                says = f"code {reading.code(own)} is about the victim, not the suspect."
                reading.add(CONTRADICTION, "language", found, says, f"mo:{own}")
            else:
                _unsupported_act(reading, term, found)


def _said_by_the_victim(reading: Reading, found: re.Match[str], mentions: list[Mention]) -> bool:
    start = reading.sentence_start(found.start())
    said = [m.start() + start for m in _SPEAKS.finditer(reading.whole[start : found.start()])]
    owner = owner_of(mentions, said[-1] if said else found.start())
    if not (owner and owner.is_victim and said and owner.start >= start):
        return False
    # "Hit the victim while using slurs" is about the suspect; "the victim used slurs" is not.
    is_subject = re.fullmatch(r"(?i)(the|an?) ", reading.whole[start : owner.start])
    between = reading.whole[owner.end : said[-1]]
    return bool(
        re.fullmatch(r" (also |then )?" if is_subject else r",? who (also |had )?", between)
    )


def check_weapons(reading: Reading) -> None:
    entries = [reading.book.entry("weapons", code) for code in reading.weapons]
    real = [entry for entry in entries if entry.phrase]
    has = "; ".join(f"{e.code} ({e.label})" if e.code.isdigit() else e.label for e in entries)
    for found in reading.take(r"unarmed|no weapons?(?! (?:was )?displayed)|without a weapon"):
        if real:
            reading.add(CONTRADICTION, "weapon", found, f"the report lists {has}.", "weapon")
        elif not entries:
            says = "the weapon field is blank, which does not mean that there was none."
            reading.add(UNSUPPORTED, "weapon", found, says, "weapon", fact=("detail", found[0]))
    vague = reading.report.nibrs and all(e.cluster in (UNKNOWN, "unspecified") for e in entries)
    for term in (*terms("weapons"), *([] if real else terms("any_weapon"))):
        for found in reading.take(term.pattern):
            if reading.supports(term) or reading.denied(found) or _is_loot(reading, found):
                continue
            says = f"the report's weapon is {has}." if has else "the report lists no weapon."
            if vague or reading.hints_at(term):
                fact = ("weapon", term.codes("weapons")[0])
                reading.add(UNSUPPORTED, "weapon", found, says, "weapon", fact=fact)
            else:
                fix = re.sub("^an? ", "", real[0].phrase) if real and " " not in found[0] else None
                reading.add(CONTRADICTION, "weapon", found, says, "weapon", fix)


def check_unlisted_weapons(reading: Reading) -> None:
    """Anything that the victim is hit "with" is a weapon, whether or not it is in a list."""
    entries = [reading.book.entry("weapons", code) for code in reading.weapons]
    for found in reading.take(_WITH_A_THING):
        if not _STRUCK.search(reading.before(found.start())) or _NOT_A_THING.search(found[0]):
            continue
        if entries and all(entry.cluster == "no_weapon" for entry in entries):
            says = f"the report's weapon is {entries[0].label.lower()}."
            reading.add(CONTRADICTION, "weapon", found, says, "weapon")
        elif not any(found[1] in entry.phrase for entry in entries):
            says = "the report does not name this weapon."
            reading.add(UNSUPPORTED, "weapon", found, says, "weapon", fact=("detail", found[0]))


def _is_loot(reading: Reading, found: re.Match[str]) -> bool:
    return bool(
        re.search(r"\b(stole|took|stolen|shoplifted) (\w+ ){0,2}$", reading.before(found.start()))
    )


def check_arrest(reading: Reading) -> None:
    arrested = is_arrest(reading.report)
    none = r"no (?:arrests?|one (?:has been|was) arrested)|not (?:yet )?(?:been )?arrested|at large"
    for found in reading.take(none):
        if arrested:
            reading.add(
                CONTRADICTION, "arrest", found, "the case is cleared by an arrest.", "status"
            )
        else:
            says = "the status does not show that there was no arrest."
            reading.add(UNSUPPORTED, "arrest", found, says, "status", fact=("detail", found[0]))
    for found in reading.take(
        r"(?<!resisted )(?<!resisting )arrest(?:ed|s)?|in(?:to)? custody|charged"
    ):
        if not arrested or found[0].lower() == "charged":
            says = "the report's status does not show this."
            reading.add(UNSUPPORTED, "arrest", found, says, "status", fact=("detail", found[0]))
