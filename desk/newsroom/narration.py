"""A lede's history and state, in sentences."""

from desk.english.grammar import day_text, join, time_text
from desk.lapd.codebook import Codebook
from desk.newsroom.history import Event
from desk.newsroom.ledes import Lede, Status, changes_since_approval
from desk.newsroom.store import Store
from desk.records.dossier import ReportedFact

_TITLES = {
    "revision": "Revision",
    "submit": "Submitted",
    "approve": "Approved",
    "send_back": "Sent back",
    "withdraw": "Withdrawn",
    "comment": "Comment",
    "export": "Exported",
    "assign": "Assigned",
    "shortlist": "Shortlisted",
    "unlist": "Off shortlist",
    "lift": "Unprotected",
    "protect": "Protected",
    "release": "Released",
    "join": "Incident",
    "fact": "Reported fact",
    "retract": "Fact removed",
}


def byline(event: Event) -> str:
    at = event.local_time
    role = f" ({event.role})" if event.role else ""
    return f"{event.author}{role}, {time_text(f'{at:%H%M}')} {day_text(at.date())}"


def title_of(event: Event) -> str:
    return _TITLES[event.kind]


def detail_of(event: Event, book: Codebook) -> str:
    body = event.body
    if event.kind == "approve":
        return (
            f"{body['reason']} (Over: {' '.join(body['overruled'])})" if body["overruled"] else ""
        )
    if event.kind == "export":
        return f"To {body['to']}" + (f", as card {body['card']}" if body["card"] else "")
    if event.kind == "assign":
        return f"To {body['name'] or 'nobody'}"
    if event.kind == "join":
        return (
            f"Speaks for {join(body['reports'])} too" if body["reports"] else "Stands alone again"
        )
    if event.kind == "fact":
        fact = ReportedFact(**body["fact"])
        table = {"code": "mo", "weapon": "weapons", "descent": "descents"}.get(fact.kind)
        value = book.entry(table, fact.value).label if table else fact.value
        return (
            f"{fact.kind.capitalize()}: {value}. Confirmed by {fact.confirmed_by}, "
            f"{fact.confirmed_on}."
        )
    return str(body.get("text", body.get("reason", "")))


def alert_for(store: Store, lede: Lede, book: Codebook) -> str:
    """What someone opening this lede must know first."""
    told = []
    if lede.status == Status.CONFLICT:
        authors = join(list(dict.fromkeys(event.author for event in lede.rivals)))
        told.append(
            f"This lede has {len(lede.rivals)} versions, by {authors}. All are kept until "
            "you choose."
        )
    if lede.joined_to:
        told.append(f"The lede of report {lede.joined_to} speaks for this one.")
    if lede.status == Status.SENT_BACK and lede.decision:
        told.append(f"{lede.decision.author} sent this back: {lede.decision.body['reason']}")
    if changed := changes_since_approval(store, lede, book):
        told.append(" ".join(["Back in review since its approval.", *changed]))
    if lede.correction_may_be_due:
        told.append("It was already exported, so a correction may be due.")
    return "\n".join(told)
