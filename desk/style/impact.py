"""What a change of wording would do, worked out before it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from desk.claims import Finding, check_wording
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.errors import Progress, no_progress
from desk.formats.text import counted
from desk.policy.approval import APPROVALS, CLEAR, Approval, approval_needed
from desk.records.dossier import Dossier
from desk.style.overlap import overlap


class ChangedDraft(NamedTuple):
    report_id: str
    before: str
    after: str
    new_findings: list[Finding]
    lost: list[str]  # phrases whose fact the new draft no longer gives
    needs: Approval  # of the editor, for its new findings


@dataclass(frozen=True)
class Impact:
    examined: int
    changed: list[ChangedDraft]  # those with new findings first, then those that lose a fact
    scores: tuple[float, float] | None  # overlap before and after; None with no ledes to score on

    @property
    def needs(self) -> Approval:
        """A saved template's words are clear from then on, so this is their one review."""
        return max((each.needs for each in self.changed), key=APPROVALS.index, default=CLEAR)

    def __str__(self) -> str:
        doubted = sum(bool(each.new_findings) for each in self.changed)
        losing = sum(bool(each.lost) for each in self.changed)
        some = f"{len(self.changed):,}" if self.changed else "none"
        sentences = [f"This changes {some} of the newest {counted(self.examined, 'draft')}."]
        if doubted:
            sentences.append(f"The fact check now questions {doubted:,} of them.")
        if losing:
            sentences.append(f"{counted(losing, 'draft loses', 'drafts lose')} a detail.")
        if self.scores:
            sentences.append(
                f"The drafts share {self.scores[1]:.0%} of their wording with your own ledes; "
                f"before, it was {self.scores[0]:.0%}."
            )
        return " ".join(sentences)


def impact_of(
    old: Style,
    new: Style,
    dossiers: Sequence[Dossier],
    pairs: Sequence[tuple[Dossier, str]],
    progress: Progress = no_progress,
) -> Impact:
    changed = []
    for done, dossier in enumerate(dossiers):
        progress(done / len(dossiers), "Drafting with the old and the new wording")
        drafts = [draft_lede(dossier, style) for style in (old, new)]
        before, after = (draft.text or "" for draft in drafts)
        if before != after:
            findings = check_wording(after, dossier, new)
            known = (
                {each.message for each in check_wording(before, dossier, old)} if findings else ()
            )
            fresh = [each for each in findings if each.message not in known]
            kept = {span.source for span in drafts[1].spans}
            lost = [before[s.start : s.end] for s in drafts[0].spans if s.source not in kept]
            needs = approval_needed([each.level for each in fresh], protected=drafts[1].protected)
            changed.append(ChangedDraft(dossier.report.id, before, after, fresh, lost, needs))
    changed.sort(
        key=lambda each: (-APPROVALS.index(each.needs), not each.new_findings, not each.lost)
    )
    before_score, after_score = (_scores(pairs, style) for style in (old, new))
    scores = (fmean(before_score), fmean(after_score)) if before_score else None
    return Impact(len(dossiers), changed, scores)


def _scores(pairs: Sequence[tuple[Dossier, str]], style: Style) -> list[float]:
    drafts = ((draft_lede(dossier, style), lede) for dossier, lede in pairs)
    return [overlap(d.text, lede).f1 for d, lede in drafts if d.text and not d.protected]
