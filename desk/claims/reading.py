"""A lede being read against its report. Words that one check explains are hidden from the rest."""

import re
from collections.abc import Iterator

from desk.claims.finding import Finding
from desk.claims.vocabulary import Term, words
from desk.drafting.style import Style
from desk.lapd.codebook import shipped_codebook
from desk.policy.facts import facts_of
from desk.policy.protection import grounds_in_force
from desk.records.dossier import Dossier

HIDDEN = "~"
# Same-length swaps, so that positions in the working text are positions in the lede.
PLAIN = str.maketrans("‘’“”‐‑–\u00a0\n\t", "''\"\"---   ")
SENTENCE_END = re.compile(
    r"(?<![ap]\.m)(?<!\b[A-Z])(?<!\bSt)(?<!\bJr)(?<!\bAve)(?<!\bBlvd)[.!?][\"']? +(?=[\"']?[A-Z])"
)
_DENIED = re.compile(
    r"(?:\b(?:not|never|no|nobody|without|nor)|n't)(?: (?:one|was|were|a|an|any|the|been"
    r"|be|actually|use|have"
    r"|using))* $",
    re.IGNORECASE,
)

Found = re.Match[str] | tuple[int, int]


class Reading:
    def __init__(self, lede: str, dossier: Dossier, style: Style) -> None:
        self.lede, self.dossier, self.style = lede, dossier, style
        self.whole = self.text = lede.translate(PLAIN)
        self.report = dossier.amended()
        self.grounds = grounds_in_force(dossier)
        self.findings: list[Finding] = []
        # Meanings come from the shipped codebook: new wording must not make a claim true.
        self.book = shipped_codebook()
        self.facts = facts_of(dossier, self.book)
        reports = (self.report, *dossier.joined)
        self.crimes = [self.book.crime(o) for report in reports for o in report.offenses]
        self.kinds = {crime.cluster for crime in self.crimes}
        self.mo = {code for report in reports for code in (*report.mo, *report.marks)}
        if any(victim.shot for report in reports for victim in report.victims):
            self.mo.add("shot")
        self.weapons = [code for report in reports for code in report.weapons]
        self._starts = [0, *(found.end() for found in SENTENCE_END.finditer(self.whole))]

    def take(self, pattern: re.Pattern[str] | str, *, hide: bool = True) -> Iterator[re.Match[str]]:
        """Each match in what is still unexplained."""
        compiled = words(pattern) if isinstance(pattern, str) else pattern
        for found in list(compiled.finditer(self.text)):
            if hide:
                self.hide(*found.span())
            yield found

    def hide(self, start: int, end: int) -> None:
        self.text = self.text[:start] + HIDDEN * (end - start) + self.text[end:]

    def hide_phrase(self, phrase: str) -> None:
        """Found by plain search: compiling a pattern for each street would be slow."""
        phrase, lowered = phrase.translate(PLAIN).lower(), self.text.lower()
        start = lowered.find(phrase) if phrase and len(lowered) == len(self.text) else -1
        while start >= 0:
            end = start + len(phrase)
            if not (lowered[start - 1 : start].isalnum() or lowered[end : end + 1].isalnum()):
                self.hide(start, end)
            start = lowered.find(phrase, end)

    def sentence_start(self, position: int) -> int:
        return max(start for start in self._starts if start <= position)

    def before(self, position: int) -> str:
        """The sentence up to a position, with nothing hidden."""
        return self.whole[max(self.sentence_start(position), position - 300) : position]

    def denied(self, found: re.Match[str]) -> bool:
        return bool(_DENIED.search(self.before(found.start())[-40:]))

    def supports(self, term: Term) -> bool:
        return not (
            self.mo.isdisjoint(term.codes("mo"))
            and self.kinds.isdisjoint(term.codes("kinds"))
            and set(self.weapons).isdisjoint(term.codes("weapons"))
        )

    def hints_at(self, term: Term) -> bool:
        return not {*self.mo, *self.kinds, *self.weapons}.isdisjoint(term.codes("hints"))

    def code(self, code: str) -> str:
        """An MO code as a message quotes it."""
        return f"{code} ({self.book.entry('mo', code).label})"

    def add(
        self,
        level: str,
        kind: str,
        found: Found,
        says: str,
        source: str = "",
        fix: str | None = None,
        fact: tuple[str, str] | None = None,
    ) -> None:
        start, end = found if isinstance(found, tuple) else found.span()
        quoted = self.lede[start:end].strip()
        message = f"“{quoted}”: {says}" if quoted else says[0].upper() + says[1:]
        self.findings.append(Finding(level, kind, message, start, end, source, fix, fact))
