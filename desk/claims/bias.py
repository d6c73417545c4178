"""Checks on hate: crime or incident, the bias, and the motive."""

import re

from desk.claims.finding import CONTRADICTION, DISPUTED, PRIVACY, UNSUPPORTED
from desk.claims.reading import Reading
from desk.claims.vocabulary import Term, any_of, section, terms
from desk.policy.protection import codes


def check_bias(reading: Reading) -> None:
    for term in terms("biases"):
        said = term.settings["words"]
        for found in reading.take(rf"anti[- ]?(?:{said})"):
            _bias(reading, term, found)
    hatred = (
        r"(?:hat(?:red|e) (?:of|for|toward|against)|(?:bias|prejudice) (?:against|toward)"
        r"|targeting)"
    )
    hated = {f"{hatred} (?:{group})": meaning for group, meaning in section("hated").items()}
    for pattern, meaning in (section("bias_words") | hated).items():
        term = next(each for each in terms("biases") if each.pattern.fullmatch(meaning))
        for found in reading.take(pattern):
            _bias(reading, term, found)
    reason = r"(?:because of|due to|based on|over|on the basis of|motivated by|on account of|for)"
    whose = r"(?:(?:his|her|their|an?|the victim's|the person's) )?(?:perceived )?\"?"
    motive = f"(?P<motive>{any_of('motives')})"
    for pattern in (
        rf"{motive}[- ](?:bias|hatred|prejudice|animus|motivated|motive)",
        rf"{reason} {whose}{motive}(?![- ](?:offen|work|slur|epithet|insult|remark|language))",
    ):
        for found in reading.take(pattern):
            term = next(t for t in terms("motives") if t.pattern.fullmatch(found["motive"]))
            _motive(reading, term, found.span("motive"))
    _crime_or_incident(reading)


def _biases(reading: Reading) -> list[str]:
    return sorted(code for code in reading.mo if reading.book.entry("mo", code).cluster == "bias")


def _outs_a_minor(reading: Reading, term: Term) -> bool:
    hidden = not reading.grounds.isdisjoint(("minor", "incomplete"))
    return hidden and not codes("outing.mo").isdisjoint(term.codes("mo"))


def _bias(reading: Reading, term: Term, found: re.Match[str]) -> None:
    has = _biases(reading)
    hate = reading.report.is_hate_crime or reading.report.is_hate_incident
    source = f"mo:{has[0]}" if has else "hate"
    if _outs_a_minor(reading, term):
        reading.add(
            PRIVACY, "bias", found, "this bias is withheld where a minor is involved.", source
        )
    if not hate:
        says = "the report is not coded as a hate crime or a hate incident."
        reading.add(CONTRADICTION, "bias", found, says, "hate")
    elif reading.supports(term):
        return
    elif not has or reading.hints_at(term):
        says = (
            f"the report's bias is {reading.code(has[0])}." if has else "the report names no bias."
        )
        reading.add(UNSUPPORTED, "bias", found, says, source, fact=("code", term.codes("mo")[0]))
    else:
        entry = reading.book.mo[has[0]]
        fix = entry.label if found[0][0] == "A" else entry.phrase
        is_adjective = found[0].lower().startswith("anti") or " " not in found[0]
        says = f"the report's bias is {' and '.join(map(reading.code, has))}."
        hidden = not is_adjective or (
            "minor" in reading.grounds and entry.code in codes("outing.mo")
        )
        reading.add(CONTRADICTION, "bias", found, says, source, None if hidden else fix)


def _motive(reading: Reading, term: Term, span: tuple[int, int]) -> None:
    (code,), has = term.codes("mo"), _biases(reading)
    if _outs_a_minor(reading, term):
        reading.add(PRIVACY, "bias", span, "this motive is withheld where a minor is involved.")
    if not codes(f"motives.{code}").isdisjoint(has):
        return
    bias = f"its bias is {reading.code(has[0])}" if has else "it has no bias code to bear that out"
    if code in reading.mo:
        says = f"the report has code {reading.code(code)}, but {bias}."
        reading.add(DISPUTED, "motive", span, says, f"mo:{code}")
    elif has:
        reading.add(
            CONTRADICTION, "motive", span, f"the report has no such motive: {bias}.", f"mo:{has[0]}"
        )
    else:
        fact = ("detail", reading.lede[slice(*span)])
        reading.add(UNSUPPORTED, "motive", span, "the report names no motive.", "hate", fact=fact)


def _crime_or_incident(reading: Reading) -> None:
    crime, incident = reading.report.is_hate_crime, reading.report.is_hate_incident
    for found in reading.take(
        r"hate[- ](crime|incident)s?(?! (?:material|printout|flyer|literature))"
    ):
        claims_crime = found[1].lower() == "crime"
        if (crime if claims_crime else incident) != reading.denied(found):
            continue
        coded = "a hate crime" if crime else "a hate incident (0921), which is not a crime"
        says = (
            f"the report is coded as {coded}."
            if crime or incident
            else "the report is not coded as one."
        )
        fix = "hate crime" if crime else "hate incident" if incident else None
        reading.add(
            CONTRADICTION, "hate", found, says, "hate", None if reading.denied(found) else fix
        )
