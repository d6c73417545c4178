"""What a lede says of where it happened: the kind of place, the street and the neighborhood."""

from functools import cache

from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.people import judge_name
from desk.claims.record import Record, stems
from desk.claims.streets import street_words
from desk.english.claim import DONE, Claim, ParsedText
from desk.english.lexicon import area_concept, entries
from desk.lapd.codebook import UNKNOWN, shipped_codebook
from desk.records.address import DIRECTIONS, Address, read_address, street_types
from desk.records.places import division_named, in_a_sentence

# After these, a place is not where it happened.
_ELSEWHERE = frozenset(
    (
        "near",
        "outside",
        "behind",
        "beside",
        "toward",
        "next to",
        "close to",
        "in front of",
        "not far from",
        "across",
        "off",
        "leaving",
        "left",
        "nearby",
        "north of",
        "south of",
        "east of",
        "west of",
    )
)
_VAGUE_PLACES = (
    "place.building",
    "place.outdoors",
    "place.inside",
    "place.work",
    "place.government_owner",
)


def judge_place(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    concept = claim.concept
    if evidence := record.evidence.get(concept):
        return supported(evidence.why, evidence.source)
    places = [each for each in record.of("place") if each.source == "premise"]
    premise = shipped_codebook().entry("premises", record.report.premise)
    if concept == "place.vehicle" and (evidence := record.evidence.get("thing.vehicle")):
        return supported(evidence.why, evidence.source)
    if premise.cluster in (UNKNOWN, "unspecified") and not places:
        return unsupported("the report does not say what kind of place it was.", "premise")
    says = places[0].why if places else f"the report's place is “{premise.label}.”"
    beside_it = any(
        c.concept in record.evidence and c.concept not in _VAGUE_PLACES
        for c in parsed.around(claim, "place")
        if c.sentence == claim.sentence and abs(c.start - claim.start) < 45
    )
    could_be = record.could_be(concept, places)
    if (
        beside_it
        or could_be
        or record.hints_at(concept)
        or claim.lead in _ELSEWHERE
        or claim.mode != DONE
        or concept in _VAGUE_PLACES
    ):
        return unsupported(says, "premise")
    return contradicted(says, "premise")


def _address(record: Record) -> Address:
    return read_address(record.report.address, record.report.cross_street)


def _address_says(address: Address) -> str:
    return (
        f"the report's address is {'the ' * bool(address.block)}{address}".removesuffix(".") + "."
    )


def own_street(claim: Claim, record: Record) -> str:
    """The street of the report's that a claim names, if any."""
    report, words = record.report, street_words(claim.words)
    streets = (_address(record).street, read_address(report.cross_street).street)
    for street in filter(None, streets):
        theirs = street_words(street)
        if (words and (words <= theirs or (theirs and theirs <= words))) or (
            claim.words.lower() in street.lower() and not theirs
        ):
            return street
    return ""


def judge_street(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    address, street = _address(record), own_street(claim, record)
    if street:
        if _differs(claim.words, street):
            return contradicted(_address_says(address), "address")
        return supported(_address_says(address), "address")
    if evidence := _in_own_words(claim, record):
        return evidence
    if not address.street:
        return unsupported("the report gives no street.", "address")
    if (
        record.lexicon.knows(claim.words)
        and area_concept(claim.words) in _own_areas(record)
        and claim.lead == "of"
    ):
        return unsupported(_address_says(address), "address")
    with_ours = any(own_street(each, record) for each in parsed.around(claim, "street"))
    if (with_ours and not address.cross_street) or (
        claim.lead in _ELSEWHERE and claim.concept == "street"
    ):
        return unsupported(_address_says(address), "address")
    return contradicted(_address_says(address), "address")


def _differs(said: str, street: str) -> bool:
    """Whether two names of one street give different directions, or different kinds of road."""
    spelled = {key.lower(): word for key, word in (street_types() | DIRECTIONS).items()}
    ours, theirs = (
        [spelled.get(w.strip(".").lower(), w.capitalize()) for w in name.split()]
        for name in (said, street)
    )
    directions, roads = set(DIRECTIONS.values()), set(street_types().values())
    return (len({ours[0], theirs[0]} & directions) == 2) or (
        len({ours[-1], theirs[-1]} & roads) == 2
    )


def judge_block(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    address = _address(record)
    if not address.block:
        return unsupported(
            _address_says(address) if address.street else "the report gives no street.", "address"
        )
    if claim.value != address.block:
        fix = f"{address.block} block" if claim.concept == "block" else None
        return contradicted(_address_says(address), "address", fix)
    if claim.concept == "block.exact":
        return unsupported(f"the report gives only the {address.block} block.", "address")
    return supported(_address_says(address), "address")


@cache
def _districts() -> dict[str, list[str]]:
    return {
        district: names.split(", ") for district, names in entries("neighborhoods.list") if names
    }


def _own_areas(record: Record) -> frozenset[str]:
    name = record.facts.neighborhood
    return record.lexicon.broader(area_concept(name)) if name else frozenset()


def judge_area(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    own, lexicon, report = record.facts.neighborhood, record.lexicon, record.report
    touched = _districts().get(report.district, [])
    names = [name for name in touched if name != "?"]
    areas = [lexicon.broader(area_concept(name)) for name in names]
    if own:
        says = f"the report's neighborhood is {own}."
    elif names:
        says = f"the report's district lies {'mostly ' * ('?' in touched)}in {' and '.join(names)}."
    else:
        return unsupported("the report does not give a neighborhood.", "neighborhood")
    if (
        area_concept(claim.words) == area_concept(own)
        or claim.concept in _own_areas(record)
        or (
            not own
            and all(claim.concept in each for each in areas)
            and lexicon.is_a(claim.concept, "area.region")
        )
    ):
        return supported(says, "neighborhood")
    if own_street(claim, record) and claim.lead != "in":
        return supported(_address_says(_address(record)), "address")
    if evidence := _in_own_words(claim, record):
        return evidence
    within = lexicon.broader(claim.concept) & {area_concept(name) for name in (own, *names)}
    is_division = division_named(claim.words) == report.division != ""
    bordering = any(claim.concept in each for each in areas)
    if within or bordering or is_division or claim.lead in _ELSEWHERE:
        return unsupported(says, "neighborhood")
    fits = own and claim.lead == "in" and parsed.text.endswith("in ", 0, claim.start)
    return contradicted(says, "neighborhood", in_a_sentence(own) if fits else None)


def judge_division(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    own = record.report.division
    says = f"the report's division is {own}." if own else "the report gives no division."
    said = street_words(claim.words)
    if own and (division_named(claim.words) == own or said == street_words(own)):
        return supported(says, "division")
    return (
        contradicted(says, "division")
        if own and division_named(claim.words)
        else unsupported(says, "division")
    )


def _in_own_words(claim: Claim, record: Record) -> Verdict | None:
    """A name in the report's own place, such as a station's."""
    words = [
        stem for stem in stems(claim.words) if stem not in ("street", "station", "metro", "the")
    ]
    evidence = [record.own_words.get(stem) for stem in words]
    return (
        supported(evidence[0].why, evidence[0].source)
        if evidence and evidence[0] and all(evidence)
        else None
    )


def judge_proper_name(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    if street_words(claim.words) <= street_words(own_street(claim, record)) and own_street(
        claim, record
    ):
        return supported(_address_says(_address(record)), "address")
    if evidence := _in_own_words(claim, record):
        return evidence
    if division_named(claim.words):
        return judge_division(claim, record, parsed)
    if claim.concept == "name.person":
        return judge_name(claim, record, parsed)
    return unsupported("the report does not give this name.", "premise", ("place", claim.words))
