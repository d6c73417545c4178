"""Checks on what a lede says of people: age, sex, descent, identity and relationship."""

import re

from desk.claims.finding import CONTRADICTION, IDENTITY, PRIVACY, STYLE, UNSUPPORTED
from desk.claims.mentions import Mention, age_text, descent_codes, owner_of, sex_of
from desk.claims.numbers import NUMBER, number_of
from desk.claims.reading import Reading
from desk.claims.vocabulary import section, terms
from desk.policy.protection import codes
from desk.records.report import Victim

_OTHER_SEX = {"male": "female", "man": "woman", "boy": "girl", "him": "her", "his": "her"}
_OTHER_SEX |= {"female": "male", "woman": "man", "girl": "boy"}
# Only where a pronoun can hardly mean the suspect: "his fist" might, "hit him" cannot.
_PRONOUN = "|".join(
    (
        r"(?<!/)him(?! or her|/)",
        r"(?<!or )(?<!/)her(?= (?:to|with|and|in|at|on|while)\b|[.,])",
        r"(?<=because of )(?:his|her)(?![/]| or )",
        r"(?<=\b(?:in|on) )(?:his|her)(?= (?:face|head|back|arm|chest|leg|stomach)\b)",
        r"(?<=\. )s?he(?= was (?:hit|punched|kicked|pushed|attacked|targeted|taken|hurt|injured))",
    )
)


def check_people(reading: Reading, mentions: list[Mention]) -> None:
    described = [each for each in mentions if each.is_victim and (each.ages or each.sexes)]
    reports = (reading.report, *reading.dossier.joined)
    # A lede that describes several victims may be telling the whole incident.
    if len({age_text(age)[0] for each in described for age in each.ages}) > 1:
        reports += reading.dossier.incident
    victims = [v for report in reports for v in report.victims if v.kind != "organization"]
    for mention in mentions:
        if not mention.is_victim:
            _suspect_details(reading, mention)
            continue
        ages = [number_of(age_text(age)[0]) for age in mention.ages]
        meant = [victim for victim in victims if victim.age in ages] or victims
        for found in mention.ages:
            _age(reading, found, victims)
        for found in mention.sexes:
            _sex(reading, found, sex_of(found[0]), meant, mention)
        for found in mention.descents:
            _descent(reading, found, meant)
    _decades(reading, mentions, victims)
    if not any(each.sexes for each in mentions if not each.is_victim) and len(victims) == 1:
        for found in reading.take(_PRONOUN):
            _sex(reading, found, "F" if found[0].lower() in ("her", "she") else "M", victims, None)
    for mention in mentions:
        for found in (*mention.ages, *mention.descents):
            reading.hide(*found.span())


def _suspect_details(reading: Reading, mention: Mention) -> None:
    for kind, matches in (
        ("age", mention.ages),
        ("sex", mention.sexes),
        ("descent", mention.descents),
    ):
        for found in matches:
            says = f"the report does not give the suspect's {kind}."
            reading.add(UNSUPPORTED, f"suspect_{kind}", found, says, fact=("detail", found[0]))


def _age(reading: Reading, found: re.Match[str], victims: list[Victim]) -> None:
    text, span = age_text(found)
    age, known = number_of(text), [victim.age for victim in victims if victim.age]
    if reading.grounds:
        reading.add(PRIVACY, "age", found, "a protected victim's age is withheld.", "age")
    if re.search(r"(than|over|under|least|about|between) (the )?$", reading.before(found.start())):
        return
    if age in known:
        if not text.isdigit() and not reading.grounds:
            reading.add(STYLE, "age", span, "ages are figures.", "age", str(age))
    elif known and len(known) == len(victims) and "victims" not in reading.report.lacks:
        says = f"the report gives the victim's age as {' and '.join(map(str, known))}."
        fix = str(known[0]) if len(known) == 1 and not reading.grounds else None
        reading.add(CONTRADICTION, "age", span, says, "age", fix)
    else:
        says = "the report gives no age for the victim."
        reading.add(UNSUPPORTED, "age", found, says, "age", fact=("age", str(age)))


def _decades(reading: Reading, mentions: list[Mention], victims: list[Victim]) -> None:
    known = [victim.age for victim in victims if victim.age]
    for found in reading.take(r"in (?:his|her|their) (?:early |mid-?|late )?([1-9])0'?s"):
        owner = owner_of(mentions, found.start())
        if owner and owner.is_victim and known and int(found[1]) not in [a // 10 for a in known]:
            reading.add(
                CONTRADICTION, "age", found, f"the report gives the age as {known[0]}.", "age"
            )
    # In an offense against a child, the victim on the report may be a parent.
    of_a_child = any(kind.startswith("child") for kind in reading.kinds)
    for pattern, (youngest, oldest) in () if of_a_child else section("age_words").items():
        for found in reading.take(pattern, hide=False):
            owner = owner_of(mentions, found.start())
            named = owner and owner.is_victim and found.end() <= owner.end and not owner.ages
            if named and len(known) == len(victims) == 1 and not youngest <= known[0] <= oldest:
                says = f"the report gives the age as {known[0]}."
                reading.add(CONTRADICTION, "age", found, says, "age")
    if reading.grounds:
        explained = {age_text(age)[1] for each in mentions if each.is_victim for age in each.ages}
        for found in reading.take(rf"{NUMBER}(?![:,.]?\d)", hide=False):
            counts = re.match(
                r" (victims?|people|persons?|suspects?)\b", reading.text[found.end() :]
            )
            if number_of(found[0]) in known and found.span() not in explained and not counts:
                reading.add(PRIVACY, "age", found, "this is a protected victim's age.", "age")
        for found in reading.take(r"\w+[- ]grader?|\w+[- ]months?[- ]old|born in \d{4}"):
            reading.add(PRIVACY, "age", found, "this gives a protected victim's age away.", "age")


def _sex(
    reading: Reading, found: re.Match[str], sex: str, victims: list[Victim], mention: Mention | None
) -> None:
    known = {victim.sex for victim in victims}
    # LAPD's sex code may misgender such a victim, so it is neither the truth nor the fix.
    if not reading.mo.isdisjoint(codes("never_drafted.gender_identity")):
        says = "the report concerns gender identity, so its sex code cannot be relied on."
        span = (found.start(), mention.end) if mention else found.span()
        possessive = reading.before(found.start()).endswith("of ")
        fix = "person" if mention else "the person's" if possessive else "the person"
        reading.add(IDENTITY, "sex", span, f"{says} Write “person.”", "sex", fix)
    elif sex in known:
        return
    elif known and "" not in known and "victims" not in reading.report.lacks:
        says = f"the report gives the victim's sex as {'male' if sex == 'F' else 'female'}."
        reading.add(CONTRADICTION, "sex", found, says, "sex", _OTHER_SEX.get(found[0].lower()))
    elif mention:
        says = "the report does not give the victim's sex."
        reading.add(UNSUPPORTED, "sex", found, says, "sex", fact=("sex", sex))


def _descent(reading: Reading, found: re.Match[str], victims: list[Victim]) -> None:
    agrees, known = descent_codes(found[0]), [victim.descent for victim in victims]
    entries = [reading.book.entry("descents", code) for code in known]
    if reading.grounds:
        reading.add(
            PRIVACY, "descent", found, "a protected victim's descent is withheld.", "descent", ""
        )
    if any(code and code in agrees for code in known):
        _descent_style(reading, found)
    elif entries and all(entry.phrase or entry.code == "O" for entry in entries):
        says = f"the report gives the victim's descent as {entries[0].code} ({entries[0].label})."
        fix = "" if reading.grounds else entries[0].phrase if len(entries) == 1 else None
        reading.add(CONTRADICTION, "descent", found, says, "descent", fix)
    else:
        says = "the report does not give the victim's descent."
        reading.add(UNSUPPORTED, "descent", found, says, "descent", "", ("descent", agrees[0]))


def _descent_style(reading: Reading, found: re.Match[str]) -> None:
    racial = not reading.mo.isdisjoint(codes("motives.2055"))
    if reading.grounds:
        return
    if not (reading.report.is_hate_crime or reading.report.is_hate_incident):
        says = "descent is given only in a hate crime or incident."
        reading.add(STYLE, "descent", found, says, "descent", "")
    elif reading.style.words["descent"] == "racial" and not racial:
        says = "this style gives descent only where the bias is racial or ethnic."
        reading.add(STYLE, "descent", found, says, "descent", "")
    elif found[0] in ("black", "White", "hispanic", "asian") and reading.before(found.start()):
        fix = "white" if found[0] == "White" else found[0].capitalize()
        reading.add(STYLE, "descent", found, f"house style is “{fix}.”", "descent", fix)


def check_identity(reading: Reading, mentions: list[Mention]) -> None:
    for term in terms("identity"):
        for found in reading.take(term.pattern):
            owner = owner_of(mentions, found.start())
            if not term.flag("anyone") and not (owner and owner.is_victim):
                continue
            topic = term.settings["topic"]
            hidden = "minor" in reading.grounds or "outing" in reading.grounds
            if hidden and topic in ("gender identity", "sexual orientation"):
                reading.add(PRIVACY, "identity", found, "this could out a protected victim.")
            says = f"a lede does not tell of {topic} without a good reason."
            reading.add(
                IDENTITY,
                "identity",
                found,
                says,
                fix="" if owner and found.end() < owner.end else None,
            )


def check_relationships(reading: Reading) -> None:
    ties = sorted(c for c in reading.mo if reading.book.entry("mo", c).cluster == "relationship")
    known = [code for code in ties if code != "1822"]
    for term in terms("relationships"):
        for found in reading.take(term.pattern):
            in_the_name = not reading.kinds.isdisjoint(term.codes("kinds"))
            if reading.grounds and not in_the_name:
                says = "a protected report's relationship is withheld."
                reading.add(PRIVACY, "relationship", found, says, f"mo:{ties[0]}" if ties else "")
            elif (
                reading.supports(term) or (term.flag("any_tie") and known) or reading.denied(found)
            ):
                continue
            elif (term.flag("stranger") and known) or (term.flag("any_tie") and ties):
                says = f"the report has code {reading.code(ties[0])}."
                reading.add(CONTRADICTION, "relationship", found, says, f"mo:{ties[0]}")
            else:
                says = "the report does not say how the two were related."
                reading.add(UNSUPPORTED, "relationship", found, says, fact=("detail", found[0]))
