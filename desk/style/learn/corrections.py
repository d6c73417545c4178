"""When editors keep changing the same words of a draft, the same change to its source."""

import re
from collections.abc import Iterable, Iterator

from desk.claims.diff import diff
from desk.drafting.draft import draft_lede
from desk.drafting.style import Style
from desk.english.read import read
from desk.policy.facts import facts_of
from desk.records.dossier import Dossier
from desk.style.learn.phrases import phrase_doubt
from desk.style.learn.rules import learning_rules
from desk.style.learn.suggestions import Reword, Suggestion
from desk.style.learn.truth import general_doubt
from desk.style.parts import Code, Part, Template

REPEATS = 3
_MOST_WORDS = 6


def suggest_corrections(approved: Iterable[tuple[Dossier, str]], style: Style) -> list[Suggestion]:
    """From approved ledes, each against the draft that its report would get today."""
    seen: dict[tuple[Reword, str, str], dict[object, tuple[str, str]]] = {}
    for dossier, lede in approved:
        incident = dossier.report.incident or dossier.report.id
        for reword, before, (start, end), new in _corrections(dossier, lede, style):
            drafts = before, before[:start] + new + before[end:]
            seen.setdefault((reword, before[start:end], new), {})[incident] = drafts
    suggestions: dict[Part, Suggestion] = {}
    for (reword, old, new), incidents in sorted(seen.items(), key=lambda item: -len(item[1])):
        doubt: str | None = general_doubt(new)
        if isinstance(code := reword.part, Code):
            doubt = phrase_doubt(style.codebook.entry(code.table, code.code), reword.text)
        if len(incidents) >= REPEATS and doubt is not None:
            evidence = f"This was changed in {len(incidents)} approved ledes."
            drafts = next(iter(incidents.values()))
            suggestion = Suggestion(reword, f"“{new}” for “{old}”", evidence, doubt, *drafts)
            suggestions.setdefault(reword.part, suggestion)
    return list(suggestions.values())


def _corrections(
    dossier: Dossier, lede: str, style: Style
) -> Iterator[tuple[Reword, str, tuple[int, int], str]]:
    """Each with the draft, the place of the changed words in it, and the new words."""
    draft = draft_lede(dossier, style)
    if draft.protected or not draft.text:
        return
    facts = facts_of(dossier, style.codebook)
    entries = {f"mo:{entry.code}": entry for entry in facts.mo}
    entries |= {"crime": facts.crime} | ({"premise": facts.premise} if facts.premise else {})
    for change in diff(draft.text, lede):
        (start, end), new = change.left, lede[slice(*change.right)]
        old = draft.text[start:end]
        is_short = old and new and max(old.count(" "), new.count(" ")) < _MOST_WORDS
        if not is_short or re.search("[{}|\n]", new):
            continue
        source = next((s.source for s in draft.spans if s.start <= start and end <= s.end), "")
        texts: dict[Part, str]
        if source in entries:
            texts = {Code(entries[source].table, entries[source].code): entries[source].phrase}
        elif source or not _claims_nothing(old, new):
            continue
        else:
            names = (facts.crime.cluster, *sorted(style.template_for(facts.crime.cluster).parts))
            texts = {Template(name): style.templates.get(name, "") for name in names}
        # Only the template's own words, never those inside a tag or a comment.
        own = re.compile(rf"\{{[{{%#].*?[}}%#]\}}|(?<![\w{{])({re.escape(old)})(?!\w)", re.DOTALL)
        for part, text in texts.items():
            if found := next((each for each in own.finditer(text) if each[1]), None):
                reworded = text[: found.start()] + new + text[found.end() :]
                yield Reword(part, reworded), draft.text, change.left, new
                break


def _claims_nothing(old: str, new: str) -> bool:
    """A template's words are printed for every report, so they may state no fact of one."""
    parsed = read(new)
    harmless = {
        each for concepts in learning_rules().said_by_the_slot.values() for each in concepts
    }
    return (
        not parsed.unread
        and not read(old).claims
        and all(claim.concept in harmless for claim in parsed.claims)
    )
