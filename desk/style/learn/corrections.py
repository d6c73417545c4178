"""When editors keep changing the same words of a draft, the same change to its source."""

import re
from collections.abc import Iterable, Iterator

from desk.claims.diff import WORDING, diff
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.policy.facts import facts_of
from desk.records.dossier import Dossier
from desk.style.learn.evidence import Suggestion, is_only_wording
from desk.style.parts import Code, Part, Template

REPEATS = 3
_MOST_WORDS = 6


def suggest_corrections(approved: Iterable[tuple[Dossier, str]], style: Style) -> list[Suggestion]:
    """From approved ledes, each against the draft that its report would get today."""
    seen: dict[tuple[Part, str, str, str], set[object]] = {}
    for dossier, lede in approved:
        for correction in _corrections(dossier, lede, style):
            seen.setdefault(correction, set()).add(dossier.report.incident or dossier.report.id)
    suggestions: dict[Part, Suggestion] = {}
    for (part, text, old, new), incidents in sorted(seen.items(), key=lambda item: -len(item[1])):
        if len(incidents) >= REPEATS:
            evidence = f"“{old}” was changed to “{new}” in {len(incidents)} approved ledes."
            suggestions.setdefault(part, Suggestion(part, text, {"": evidence}))
    return list(suggestions.values())


def _corrections(dossier: Dossier, lede: str, style: Style) -> Iterator[tuple[Part, str, str, str]]:
    draft = draft_lede(dossier, style)
    if draft.protected or not draft.text:
        return
    facts = facts_of(dossier, style.codebook)
    entries = {f"mo:{entry.code}": entry for entry in facts.mo}
    entries |= {"crime": facts.crime} | ({"premise": facts.premise} if facts.premise else {})
    for change in diff(draft.text, lede):
        (start, end), new = change.left, lede[slice(*change.right)]
        old = draft.text[start:end]
        if (
            change.kind != WORDING
            or not old
            or not new
            or max(old.count(" "), new.count(" ")) >= _MOST_WORDS
        ):
            continue
        source = next((s.source for s in draft.spans if s.start <= start and end <= s.end), "")
        texts: dict[Part, str]
        if source in entries:
            entry = entries[source]
            texts = {Code(entry.table, entry.code): entry.phrase}
        elif source or not is_only_wording(new):
            continue
        else:
            names = (facts.crime.cluster, *sorted(style.template_for(facts.crime.cluster).parts))
            texts = {Template(name): style.templates.get(name, "") for name in names}
        # Only the template's own words, never those inside a tag or a comment.
        pattern = re.compile(
            rf"\{{[{{%#].*?[}}%#]\}}|(?<![\w{{])({re.escape(old)})(?!\w)", re.DOTALL
        )
        for part, text in texts.items():
            if found := next((each for each in pattern.finditer(text) if each[1]), None):
                safe = re.sub("[{}|]", "", new)
                yield part, text[: found.start()] + safe + text[found.end() :], old, new
                break
