"""The pieces that rest on a report: its lede, and its follow-ups."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property

from msgspec.structs import replace

from desk.claims import Finding, check_lede, check_paragraphs, check_together, grounds_shown
from desk.claims.homes import BESIDE, Beside, check_beside
from desk.counts.in_ledes import passages_in, small_counts
from desk.drafting.card import NOT_GIVEN, WITHHELD, card_of
from desk.drafting.decoded import changes, decode
from desk.drafting.draft import draft_follow_up, draft_lede
from desk.drafting.style import Style, shipped_style
from desk.english.claim import Day
from desk.english.read import read
from desk.lapd.codebook import Codebook, shipped_codebook
from desk.newsroom.counting.figures import FigureSource
from desk.newsroom.events import (
    Approved,
    Basis,
    Field,
    FollowUpStarted,
)
from desk.newsroom.history import events_of, histories, of_kind
from desk.newsroom.pieces.counted import CountedPiece
from desk.newsroom.pieces.piece import PieceDraft, in_print
from desk.policy.approval import CONTRADICTION, DISPUTED, UNSUPPORTED
from desk.policy.facts import facts_of, is_arrest
from desk.policy.flags import WITHDRAWN
from desk.policy.homes import guards_a_home
from desk.policy.protection import accuses_police, describe, grounds_in_force
from desk.records.dossier import Dossier
from desk.records.places import neighborhood_of
from desk.records.report import Report

FOLLOW_UP = "follow-up"  # a follow-up's id is "follow-up:", its report's number, ":" and a mark
_OVERRULED = (
    "The first lede overruled the report with “{words}”. Make sure that this agrees with it."
)


@dataclass(frozen=True)
class Lede(CountedPiece):
    noun = "lede"

    dossier: Dossier
    versions: dict[str, str]  # of the report, and of those joined to it
    earlier: Mapping[tuple[str, str], Report]  # by number and version, as its history names them
    spoken_for_by: str
    source: FigureSource = field(compare=False)  # of the counts that it may give

    @property
    def report_id(self) -> str:
        return self.dossier.report.id

    @property
    def day(self) -> date:
        return self.dossier.report.filed

    @property
    def joined_to(self) -> str:
        return self.spoken_for_by

    @cached_property
    def grounds(self) -> frozenset[str]:
        return grounds_in_force(self.dossier)

    @property
    def held(self) -> bool:
        return accuses_police(self.dossier.combined()) and not self.dossier.released

    @cached_property
    def basis(self) -> Basis:
        return replace(self.basis_apart_from_figures, figures=self._figures())

    @cached_property
    def basis_apart_from_figures(self) -> Basis:
        report = self.dossier.report
        return Basis(
            versions=self.versions,
            facts=self.fact_ids,
            grounds=sorted(self.grounds),
            neighborhood=neighborhood_of(report.own_neighborhood, report.district),
        )

    def _figures(self) -> dict[str, str]:
        """The counts that its words give, as "the third robbery there this month"."""
        texts = [words for words in map(self.words, Field) if passages_in(words)]
        if not texts:
            return {}
        from desk.newsroom.counting.lede_figures import figures_of  # deferred: it loads NumPy

        return figures_of(self, texts)

    @property
    def follow_ups(self) -> list[str]:
        return [event.body.piece for event in self.of_kind(FollowUpStarted)]

    def draft(self, style: Style) -> PieceDraft:
        drafter = draft_follow_up if isinstance(self, FollowUp) else draft_lede
        draft = drafter(self.dossier, style)
        why_none = draft.flags[0].message if draft.text is None else ""
        return PieceDraft(draft.text or "", draft.headline or "", draft.card, why_none)

    def as_news(self) -> str:
        """The report in a news story's words, by which to find stories like it."""
        draft = self.draft(shipped_style("ap"))
        crime = draft.card.crime.lower() if draft.card else ""
        return f"{crime}. {draft.headline}. {draft.text or self.text()}"

    def check(self, words: str, field: Field, style: Style) -> list[Finding]:
        if field == Field.PARAGRAPHS:
            findings = check_paragraphs(words, self.dossier, style)
        else:
            findings = check_lede(words, self.dossier, style, headline=field == Field.HEADLINE)
        findings = [*small_counts(words), *findings]
        if not passages_in(words):
            return findings
        from desk.newsroom.counting.lede_figures import recount  # deferred: it loads NumPy

        return recount(self, words, findings, self.source.figures())

    def check_together(self, words: Mapping[Field, str]) -> list[tuple[Field, Finding]]:
        fields = list(words)
        texts = [words[field] for field in fields]
        found = [
            *check_together(texts, self.dossier),
            *check_beside(texts, self.beside(self.companions), self.dossier),
        ]
        return [(fields[which], finding) for which, finding in found]

    def beside(self, approvals: Sequence[Approved]) -> Beside:
        """Its own card, with these pieces and their cards."""
        own = card_of(facts_of(self.dossier, shipped_codebook()))
        locations = {own.location, *(each.card.location for each in approvals if each.card)}
        texts = (
            words for each in approvals for words in (each.headline, each.text, each.paragraphs)
        )
        return Beside(tuple(filter(None, texts)), bool(locations - {WITHHELD, NOT_GIVEN}))

    @cached_property
    def companions(self) -> Sequence[Approved]:
        """At a home, the other ledes and follow-ups on its incident."""
        is_alone = self.id == self.report_id and not (self.dossier.incident or self.follow_ups)
        if is_alone or not guards_a_home(self.dossier) or not self.source.store:
            return ()
        numbers = [self.report_id, *(other.id for other in self.dossier.incident)]
        found = dict(histories(self.source.store, numbers))
        starts = [start for each in numbers for start in of_kind(found[each], FollowUpStarted)]
        found |= histories(self.source.store, [start.body.piece for start in starts])
        return [
            approved
            for other in sorted(found.keys() - {self.id})
            for approved in in_print(found[other])
            # An editor has already answered for that one.
            if all(answer.kind != BESIDE for answer in approved.answered)
        ]

    def grounds_shown_by(self, words: str, style: Style | None = None) -> frozenset[str]:
        # Paragraphs are checked one by one, so each is also read alone here.
        texts = {words, *words.splitlines()}
        shown = (grounds_shown(each, self.dossier, style) for each in texts)
        return frozenset[str]().union(*shown)

    @property
    def cautions(self) -> list[Finding]:
        withdrawn = Finding(CONTRADICTION, "withdrawn", WITHDRAWN, 0, 0, "status")
        return [withdrawn] * self.dossier.report.withdrawn + super().cautions

    def grounds_since(self, then: Basis) -> frozenset[str]:
        return self.grounds - covered_by(then.grounds, self.dossier.report)

    def still_rests_on(self, then: Basis, *, published: bool = False) -> bool:
        # A published lede was true when it left. An arrest since then is news, not an error.
        if published and self.arrest_since(then):
            then = replace(then, versions=self.versions)
        return super().still_rests_on(then)

    def arrest_since(self, then: Basis) -> bool:
        """Whether the LAPD has revised its reports since, and only to record an arrest."""
        revised = self._revised_since(then)
        return (
            bool(revised)
            and then.versions.keys() == self.versions.keys()
            and all(before and _only_an_arrest(before, now) for before, now in revised)
        )

    def changes_since(self, then: Basis, book: Codebook) -> list[str]:
        changes, now = [], self.basis
        for number in sorted(then.versions.keys() ^ now.versions.keys()):
            speaks = "now speaks" if number in now.versions else "no longer speaks"
            changes.append(f"It {speaks} for report {number}.")
        changes += [_revision_text(*pair, book) for pair in self._revised_since(then)]
        if then.neighborhood not in (None, now.neighborhood):
            was, has = (each.neighborhood or "not known" for each in (then, now))
            changes.append(f"Its neighborhood was {was}, and is now {has}.")
        if new := self.grounds_since(then):
            changes.append(f"The report has become protected: {describe(new)}.")
        return changes + super().changes_since(then, book)

    def _revised_since(self, then: Basis) -> list[tuple[Report | None, Report]]:
        return [
            (self.earlier.get((report.id, then.versions[report.id])), report)
            for report in (self.dossier.report, *self.dossier.joined)
            if then.versions.get(report.id) not in (None, self.versions[report.id])
        ]


@dataclass(frozen=True)
class FollowUp(Lede):
    """Later news on a report. It shares the report's protection, and has its own dates."""

    noun = "follow-up"

    news_day: date
    report_fact_ids: Sequence[str]

    @property
    def day(self) -> date:
        return self.news_day

    @property
    def fact_ids(self) -> list[str]:
        return sorted([*self.report_fact_ids, *super().fact_ids])

    @property
    def cautions(self) -> list[Finding]:
        """Its draft follows the report, even where the first lede ran a correction of it."""
        first = events_of(self.source.store, self.report_id) if self.source.store else []
        corrected = [
            Finding(DISPUTED, "overruled", _OVERRULED.format(words=answer.about), 0, 0)
            for approved in in_print(first)[-1:]
            for answer in approved.answered
            if answer.level == CONTRADICTION and answer.about
        ]
        return super().cautions + corrected

    def check(self, words: str, field: Field, style: Style) -> list[Finding]:
        """A day between the report and this news contradicts nothing, but needs a source."""
        findings = []
        for finding in super().check(words, field, style):
            said = words[finding.start : finding.end]
            if (finding.level, finding.kind) != (CONTRADICTION, "date") or not self._is_later(said):
                findings.append(finding)
            elif not any(said in detail for detail in self.dossier.confirmed("detail")):
                message = f"“{said}”: the report does not say what happened on that later day."
                softer = finding._replace(level=UNSUPPORTED, message=message, fix=None)
                findings.append(softer._replace(fact=("detail", said)))
        return findings

    def _is_later(self, said: str) -> bool:
        filed = self.dossier.report.filed
        later = [filed + timedelta(days) for days in range(1, (self.news_day - filed).days + 1)]
        named = [claim.value for claim in read(said).claims if isinstance(claim.value, Day)]
        return any(each.could_be(day) for each in named for day in later)


def report_of(follow_up_id: str) -> str:
    return follow_up_id.split(":")[1]


def covered_by(grounds: Collection[str], report: Report) -> frozenset[str]:
    """Format 1 recorded a case with no victim rows as "minor", which is now "incomplete"."""
    renamed = "minor" in grounds and "victims" in report.lacks
    return frozenset([*grounds, "incomplete"] if renamed else grounds)


def _revision_text(before: Report | None, after: Report, book: Codebook) -> str:
    if after.withdrawn:
        return WITHDRAWN
    if before and before.withdrawn:
        return f"Report {after.id} is in the LAPD's data again."
    details = "; ".join(changes(before, after, book)) if before else ""
    return f"The LAPD revised report {after.id}." + (f" {details}." if details else "")


def _only_an_arrest(before: Report, after: Report) -> bool:
    old, new = (
        [line for line in decode(report, shipped_codebook()) if line.source != "status"]
        for report in (before, after)
    )
    return old == new and is_arrest(after) and not is_arrest(before) and not after.withdrawn
