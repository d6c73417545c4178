"""What the figures make of a place's rank among others."""

from collections.abc import Iterator
from dataclasses import replace

from desk.claims.finding import SUPPORTED
from desk.counts.checking.verdict import FigureVerdict, ruled
from desk.counts.figures import Question
from desk.counts.known import Figures, described
from desk.counts.phrases import ordinal
from desk.counts.vocabulary import places_by_key
from desk.english.grammar import number_word
from desk.english.of_counts.statement import Statement
from desk.english.of_counts.terms import Term
from desk.policy.approval import CONTRADICTION, UNCHECKED, UNSUPPORTED

OF_A_STANDING = ("top", "ordinal", "within", "places", "tied", "after", "ahead", "ranked")


def judge_rank(
    statement: Statement, now: Question, before: Question, figures: Figures
) -> Iterator[FigureVerdict]:
    if "places" in statement and "way" in statement and "base_place" in statement:
        named = [places_by_key()[key] for key in statement["base_place"].named("place")]
        now = now if now.place in named or not named else replace(now, place=named[-1])
    known = figures.get(now, "rank")
    if known.refused or statement["top"].has("top.low"):
        term = next(statement[part] for part in OF_A_STANDING if part in statement)
        yield (
            ruled(term, UNSUPPORTED, "refused", why=known.refused)
            if known.refused
            else ruled(term, UNCHECKED, "unread")
        )
        return
    rank, tied = known.value, figures.get(now, "sharing").value > 1
    fills = {"counted": described(now), "rank": ordinal(rank), "level": now.place.level}
    for term, holds, fix in _rank_claims(statement, rank, tied, now, before, figures):
        name = "tied_rank" if tied else "rank"
        yield (
            FigureVerdict(term, SUPPORTED)
            if holds
            else ruled(term, CONTRADICTION, name, fix, **fills)
        )
    if tied and "tied" not in statement and statement.parts.keys() & {"top", "ordinal"}:
        term = statement["ordinal" if "ordinal" in statement else "top"]
        yield ruled(
            term, CONTRADICTION if "alone" in statement else UNSUPPORTED, "tied_rank", **fills
        )
    if "ranked" in statement:
        yield _judge_places(statement["ranked"], now, figures)
    if "places" in statement and "way" not in statement:
        yield _judge_places(statement["places"], now, figures)


def _rank_claims(
    statement: Statement, rank: int, tied: bool, now: Question, before: Question, figures: Figures
) -> Iterator[tuple[Term, bool, str | None]]:
    if "ordinal" in statement:
        term = statement["ordinal"]
        fix = ordinal(rank) if term.words[-1].isalpha() else f"No. {rank}"
        yield term, term.quantity.value == rank, fix
    elif "top" in statement and "within" not in statement:
        yield statement["top"], rank == 1, None
    if "within" in statement:
        yield statement["within"], rank <= statement["within"].quantity.value, None
    if "tied" in statement and "way" not in statement:
        yield statement["tied"], tied, None
    if "places" in statement and statement["way"].has("way.up"):  # "only two had more"
        term = statement["places"]
        yield term, term.quantity.allows(rank - 1), number_word(rank - 1) if rank > 1 else "no"
    if "ahead" in statement:
        yield statement["ahead"], statement["ahead"].quantity.value == rank - 1, None
    if "after" in statement:
        ahead = figures.get(before, "rank").value
        yield (
            statement["place"],
            rank in (ahead, ahead + figures.get(before, "sharing").value),
            None,
        )


def _judge_places(term: Term, now: Question, figures: Figures) -> FigureVerdict:
    total = figures.get(now, "ranked").value
    if term.quantity.allows(total):
        return FigureVerdict(term, SUPPORTED)
    # A writer may be ranking only some of them.
    level = CONTRADICTION if term.quantity.value > total / 2 else UNCHECKED
    return ruled(term, level, "ranked", str(total), total=total, level=now.place.level)
