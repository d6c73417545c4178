"""The check of numbers: each count, change, rank and record in a text is worked out again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from desk.claims import Finding, check_text
from desk.claims.finding import SUPPORTED, Verdict, finding_at
from desk.counts.checking.amounts import judge_counts
from desk.counts.checking.meaning import Meaning, TextContext, meanings_of, other_meanings
from desk.counts.checking.standings import judge_standing
from desk.counts.checking.verdict import FigureVerdict, ruled
from desk.counts.figures import Question
from desk.counts.in_ledes import small_counts
from desk.counts.known import Figures, described
from desk.counts.vocabulary import number_lexicon
from desk.counts.words import word
from desk.drafting.style import Style
from desk.english.of_counts.quantities import Quantity
from desk.english.of_counts.statement import CLAIMS, Statement
from desk.english.of_counts.statements import statements_in
from desk.english.of_counts.terms import Term, sentences_in
from desk.english.read import MAX_LENGTH
from desk.policy.approval import CONTRADICTION, LEVELS, PRIVACY, STYLE, UNCHECKED, UNSUPPORTED

_KINDS = {
    "when": "period",
    "percent": "percent",
    "way": "direction",
    "ordinal": "rank",
    "top": "rank",
}
FigureJudge = Callable[[Meaning, Figures], list[FigureVerdict]]
_FEW = 4  # a figure this small fits too many readings to show which was meant
# How far each level speaks against a reading.
_AGAINST = {CONTRADICTION: 100, PRIVACY: 10, UNCHECKED: 1, UNSUPPORTED: 1}


def check_numbers(
    text: str, subject: Question, figures: Figures, style: Style, drafted: str = ""
) -> list[Finding]:
    """Findings on a story, the gravest first. Whatever is not understood is unchecked.

    A sentence of the draft is the product's own, so only a contradiction is shown in it.
    """
    if len(text) > MAX_LENGTH:
        return check_text(text, style)
    own = {sentence.strip() for _, sentence in sentences_in(drafted)}
    context, before, findings = TextContext(subject), subject, []
    for start, sentence in sentences_in(text):
        if text[max(start - 2, 0) : start].endswith("\n"):
            before = subject
        said = statements_in(sentence, number_lexicon())
        verdicts, before = rule_on(said.statements, context, before, figures)
        found = [*as_findings(sentence, verdicts), *_unread(sentence, said.unread)]
        found += [*_of_words(sentence, style), *small_counts(sentence)]
        if text.strip() == drafted.strip():
            found = []
        elif sentence.strip() in own:
            found = [each for each in found if each.level == CONTRADICTION]
        findings += [each.moved(start) for each in found]
    return sorted(findings, key=lambda each: (LEVELS.index(each.level), each.start))


def rule_on(
    statements: Sequence[Statement], context: TextContext, before: Question, figures: Figures
) -> tuple[list[FigureVerdict], Question]:
    """On one sentence's statements. Also returns what the sentence was last about."""
    verdicts, in_sentence = [], False
    for at, statement in enumerate(statements):
        meanings = (
            [] if statement.is_unsettled else meanings_of(statement, context, before, in_sentence)
        )
        if not meanings:
            verdicts += [ruled(term, UNCHECKED, "unread") for term in statement.claims]
            continue
        judge = partial(_judged, statement, context, before)
        found, meaning = _best(statement, meanings, judge, figures)
        # What a later statement leaves unsaid, or an odd word, is where a reading goes astray.
        may_be_misread = at > 0 or not all(term.concepts for term in statement.terms)
        if may_be_misread and any(each.level == CONTRADICTION for each in found):
            others = other_meanings(statement, meaning, context.subject)
            found = _unless_otherwise_true(found, others, judge, figures)
        if statement.is_doubtful:
            found = [_softened(each) for each in found]
        # A claim that no judge took up must not pass in silence.
        taken = found and all(_is_judged(statement, meaning, part) for part in statement.parts)
        verdicts += found if taken else [*found, ruled(statement.claims[0], UNCHECKED, "unread")]
        if not statement.is_aside:
            before, in_sentence = meaning.now, True
    return verdicts, before


def _judged(
    statement: Statement, context: TextContext, before: Question, meaning: Meaning, figures: Figures
) -> list[FigureVerdict]:
    counts = list(judge_counts(statement, meaning, figures, context))
    if any(each.level == PRIVACY for each in counts):
        return counts
    return [*counts, *judge_standing(statement, meaning.now, before, figures)]


def _unless_otherwise_true(
    verdicts: list[FigureVerdict], others: Iterable[Meaning], judge: FigureJudge, figures: Figures
) -> list[FigureVerdict]:
    """A figure that is just right for something else nearby is unchecked, not wrong."""
    for meaning in others:
        trial = judge(meaning, figures.on_trial())
        exact = [each for each in trial if _is_exact(each) and each.term.quantity.value > _FEW]
        if exact and all(each.level == SUPPORTED for each in trial):
            return [
                ruled(each.term, UNCHECKED, "only_if", counted=described(meaning.now))
                if each.level == CONTRADICTION
                else each
                for each in verdicts
            ]
    return verdicts


def _is_judged(statement: Statement, meaning: Meaning, part: str) -> bool:
    is_dated = "when" in statement and statement["when"].when.how != "to_date"
    needs = {
        "straight": {"run"},
        "ever": {"top"},
        "scope": {"top", "nth"} if is_dated else CLAIMS,
        "rank": {"top", "ordinal", "within", "way", "tied", "after"},
        "strong": {"way", "size"},
        "per": {"number", "base_number"},
        "average": {"number"},
    }
    if part.startswith("base_"):
        return meaning.base is not None or "places" in statement
    return part not in needs or bool(statement.parts.keys() & needs[part])


def _best(
    statement: Statement, meanings: Sequence[Meaning], judge: FigureJudge, figures: Figures
) -> tuple[list[FigureVerdict], Meaning]:
    """The reading that the figures bear out best, and the likeliest among equals."""
    likeliest = best = meanings[0]
    first = judge(likeliest, figures.on_trial())
    least = _against(first)
    for meaning in meanings[1:] if least else ():
        verdicts = judge(meaning, figures.on_trial())
        # A reading that cannot be checked is no excuse for one that is wrong.
        if _against(verdicts) < least and any(each.level == SUPPORTED for each in verdicts):
            best, least = meaning, _against(verdicts)
    verdicts = judge(best, figures)
    if best != likeliest:
        verdicts += [each for each in first if each.level == PRIVACY]
        is_elsewhere = "nth" in statement and best.now.place != likeliest.now.place
        if is_elsewhere or not any(map(_is_exact, verdicts)):
            other = described(best.base if best.now == likeliest.now and best.base else best.now)
            verdicts.append(ruled(statement.claims[0], UNCHECKED, "only_if", counted=other))
    return verdicts, best


def _against(verdicts: Iterable[FigureVerdict]) -> int:
    return sum(_AGAINST.get(each.level, 0) for each in verdicts)


def _is_exact(verdict: FigureVerdict) -> bool:
    """A direction fits half of all readings by chance. A figure that fits shows what was meant."""
    said = verdict.term.value
    is_a_figure = isinstance(said, Quantity) and said.hedge in ("", "about", "nearly", "just_over")
    return is_a_figure and verdict.level == SUPPORTED


def _softened(verdict: FigureVerdict) -> FigureVerdict:
    if verdict.level != CONTRADICTION:
        return verdict
    return ruled(verdict.term, UNCHECKED, "doubtful", says=verdict.says)


def as_findings(sentence: str, verdicts: Iterable[FigureVerdict]) -> Iterator[Finding]:
    """One for each term that is not borne out: the gravest."""
    doubts = [each for each in verdicts if each.level != SUPPORTED]
    doubts.sort(key=lambda each: -LEVELS.index(each.level))
    for term, level, says, fix in {each.term: each for each in doubts}.values():
        kind = next((kind for concept, kind in _KINDS.items() if term.has(concept)), "count")
        yield finding_at(sentence, term.start, term.end, kind, Verdict(level, says, fix=fix))


def _unread(sentence: str, terms: Sequence[Term]) -> Iterator[Finding]:
    """Words side by side are given as one."""
    spans: list[tuple[int, int]] = []
    for term in terms:
        if spans and not any(map(str.isalnum, sentence[spans[-1][1] : term.start])):
            spans[-1] = spans[-1][0], term.end
        else:
            spans.append((term.start, term.end))
    verdict = Verdict(UNCHECKED, word("check.unread"))
    return (finding_at(sentence, start, end, "words", verdict) for start, end in spans)


@lru_cache(maxsize=256)
def _of_words(sentence: str, style: Style) -> list[Finding]:
    """Names of people and the house style, less what was read as a crime or a place."""
    said = statements_in(sentence, number_lexicon())
    known = {
        place
        for each in said.statements
        for term in each.terms
        if term.concepts
        for place in range(term.start, term.end)
    }
    return [
        finding
        for finding in check_text(sentence, style)
        if finding.level != UNCHECKED
        if (finding.level == STYLE and finding.kind != "spelling")
        or not known.issuperset(range(finding.start, finding.end))
    ]
