"""What a lede says of the case: an arrest, a search, or charges."""

from desk.claims.finding import Verdict, contradicted, supported, unsupported
from desk.claims.record import Record
from desk.english.claim import (
    DENIED,
    UNLISTED,
    Claim,
    ParsedText,
)
from desk.lapd.codebook import shipped_codebook
from desk.policy.facts import is_arrest


def judge_status(claim: Claim, record: Record, parsed: ParsedText) -> Verdict:
    report = record.report
    status = shipped_codebook().entry("statuses", report.status)
    label = report.status_text.capitalize() or (status.label if report.status else "blank")
    says = f"the report's status is “{label}.”"
    arrest = is_arrest(report)
    shown = {
        "status.arrest": arrest,
        "status.open": status.cluster == "open" and not arrest,
        "status.cleared": arrest or status.cluster == "cleared",
        "status.filed": "status.filed" in record.evidence or " FILED" in report.status_text,
        "status.prosecutor": "status.prosecutor" in record.evidence,
    }.get(claim.concept, False)
    if claim.mode in (DENIED, UNLISTED):
        if shown:
            return contradicted(says, "status")
        is_sure = claim.mode == UNLISTED or (
            claim.concept == "status.cleared" and status.cluster == "open"
        )
        return (
            supported(says, "status")
            if is_sure
            else unsupported(f"{says[:-2]},” which does not show this.", "status")
        )
    if shown or (
        claim.concept == "status.open"
        and claim.words.lower() in ("investigated", "investigating", "investigation")
    ):
        return supported(says, "status")
    is_known = status.cluster in ("open", "cleared", "arrest") or bool(report.status_text)
    if (
        is_known
        and not arrest
        and claim.concept in ("status.arrest", "status.cleared", "status.filed", "status.court")
    ):
        # Police may have told a reporter of something later than the export.
        return contradicted(says, "status")._replace(fact=("detail", claim.words))
    if arrest and claim.concept in ("status.search", "status.open"):
        return (
            contradicted(says, "status")
            if "solved" in claim.words or claim.concept == "status.search"
            else unsupported(says, "status")
        )
    return unsupported(f"{says[:-2]},” which does not show this.", "status")
