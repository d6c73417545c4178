"""Scores the check of numbers on sentences about an invented city, and times a keystroke.

python -m tests.benchmarks.numbers --tables     the true figures, for someone to write from
python -m tests.benchmarks.numbers FILE [--misses]

Each line of FILE is JSON: `count` (a number from the tables), `text`, and `label` (true or wrong).
"""

import json
import statistics
import sys
import time
from datetime import date
from pathlib import Path

from desk.counts.checking.check import check_numbers
from desk.counts.counting import Counting, count
from desk.counts.crimes import crime_named
from desk.counts.figures import Question
from desk.counts.known import ArchiveFigures, Figures, described
from desk.counts.periods import Period
from desk.counts.places import CITY, Place
from desk.drafting.style import shipped_style
from desk.policy.approval import CLEAR, CONTRADICTION, approval_needed
from tests.counts.city import city


def _asked(crime, first, last, level="city", name=CITY.name):
    period = Period(date.fromisoformat(first), date.fromisoformat(last))
    return Question(crime_named(crime), period, Place(level, name))


COUNTS = [
    _asked("car break-ins", "2023-03-01", "2023-03-31", "neighborhood", "Downtown"),
    _asked("burglary", "2023-08-01", "2023-08-31", "neighborhood", "Sherman Oaks"),
    _asked("vehicle theft", "2023-10-01", "2023-10-31"),
    _asked("robbery", "2023-06-01", "2023-06-30", "division", "Rampart"),
    _asked("hate crimes", "2023-05-08", "2023-05-14"),
    _asked("violent crime", "2023-01-01", "2023-12-31", "neighborhood", "Hollywood"),
    _asked("shoplifting", "2023-07-01", "2023-09-30", "neighborhood", "Koreatown"),
    _asked("homicide", "2023-01-01", "2023-06-30"),
    _asked("all crime", "2023-11-01", "2023-11-30", "neighborhood", "Venice"),
    _asked("aggravated assault", "2023-02-01", "2023-02-28", "neighborhood", "Westlake"),
]


def print_tables():
    for number, question in enumerate(COUNTS, 1):
        found, period = count(city(), question), question.period
        print(f"\n## Count {number}: {described(question)} = {found.figure.count}")
        if residents := question.place.residents:
            print(f"Residents: {residents}. Per 100,000 residents: {found.rate:.1f}")
        for each in found.comparisons:
            now, then = each.now, each.then
            percent = f"{100 * each.change / then.count:+.1f}%"
            print(f"{now.period}: {now.count} | {then.period}: {then.count} | {percent}")
        counting = Counting(city(), question)
        earlier = [period.stepped(-back) for back in range(counting.history().size, -1, -1)]
        print("Every like period:", *(f"{f.period}: {f.count};" for f in counting.figures(earlier)))
        ranks = found.ranks
        print(f"Ranking of all {len(ranks.standings)} {ranks.level}s (those not listed had 0):")
        print(*(f"{s.rank}. {s.name} {s.reports};" for s in ranks.standings if s.reports))
        print("Whole city:", count(city(), Question(question.crime, period)).figure.count)


def findings_of(row, counted):
    subject = COUNTS[row["count"] - 1]
    return check_numbers(row["text"], subject, Figures(counted, {}), shipped_style())


def score(rows, show_misses=False):
    """For each label: how many there are, how many are contradicted, and how many are clear."""
    counted, totals = ArchiveFigures(city()), {"true": [0, 0, 0], "wrong": [0, 0, 0]}
    for row in rows:
        findings = findings_of(row, counted)
        levels = [each.level for each in findings]
        hit, clear = CONTRADICTION in levels, approval_needed(levels, protected=False) == CLEAR
        own = totals[row["label"]]
        own[:] = own[0] + 1, own[1] + hit, own[2] + clear
        if show_misses and (not hit if row["label"] == "wrong" else not clear):
            print(row["label"], row["count"], row["text"], row.get("why", ""))
            print(*(f"    {each.level}: {each.message}\n" for each in findings), end="")
    return totals


def time_keystrokes(rows):
    """Types a sentence at the end of a story of twelve."""
    counted, times = ArchiveFigures(city()), []
    story = " ".join(row["text"] for row in rows[:12])
    findings_of({"count": 1, "text": story}, counted)
    for row in rows[12:22]:
        for end in range(1, len(row["text"]) + 1):
            start = time.process_time()
            findings_of({"count": 1, "text": f"{story} {row['text'][:end]}"}, counted)
            times.append(1000 * (time.process_time() - start))
    middle, high = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"A keystroke after {len(story)} characters: median {middle:.1f} ms, 99% {high:.1f} ms")


if __name__ == "__main__":
    if sys.argv[1] == "--tables":
        print_tables()
    else:
        lines = Path(sys.argv[1]).read_text("utf-8").splitlines()
        sentences = [json.loads(line) for line in lines if line.strip()]
        for label, (total, hits, clears) in score(sentences, "--misses" in sys.argv).items():
            print(f"{label}: {hits} of {total} contradicted, {clears} clear")
        time_keystrokes(sentences)
