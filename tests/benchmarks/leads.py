"""False leads, and planted spikes found, on divisions simulated from real series.

    python -m tests.benchmarks.leads [DIVISION...]

A division's level in each month is its real count for the category, so real seasons and drifts
are in it, and every lead that they cause is scored as false. Each day is weighted by the city's
real count, which brings the heap on the first of the month. Each week is multiplied by a real
week's departure from trend, and crimes come in clumps, some of them one incident.
"""

import csv
import sys
from collections import Counter, defaultdict
from datetime import date, timedelta

import numpy as np

from desk.counts.leads import leads_of
from desk.counts.periods import Period
from desk.records.places import division_named, division_names
from tests.conftest import SHARED
from tests.counts.memory import MemoryArchive, report, whole

FIRST, LAST = date(2022, 1, 3), date(2023, 12, 31)
SCORED_WEEKS, NEIGHBORHOODS, BLOCKS = 63, 14, 3000
# How each category of the series is shared out among crime types.
KINDS = {
    "Domestic Violence": {"partner_violence domestic": 1},
    "Identity / Fraud": {"identity_theft": 0.8, "fraud": 0.15, "forgery": 0.05},
    "Other": {"threats": 0.3, "trespass": 0.25, "court_order": 0.25, "brandishing violent": 0.2},
    "Property – Arson": {"arson": 1},
    "Property – Burglary": {"burglary property": 0.5, "vehicle_burglary property": 0.5},
    "Property – Theft": {"theft property": 0.7, "shoplifting property": 0.3},
    "Property – Vandalism": {"vandalism": 1},
    "Sex Offense": {"sex_offense": 1},
    "Vehicle Crime": {"vehicle_theft property": 0.62, "theft_from_vehicle property": 0.38},
    "Violent – Aggravated Assault": {"aggravated_assault violent": 1},
    "Violent – Assault & Battery": {"battery": 1},
    "Violent – Homicide": {"homicide violent": 1},
    "Violent – Robbery": {"robbery violent": 1},
}
PLANTED = [tags for kinds in KINDS.values() for tags in kinds]


def rows_of(name):
    with (SHARED / "series" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def weekly_shocks():
    """Each real week's count over the mean of the nine around it."""
    series = defaultdict(list)
    for row in rows_of("weekly-citywide-7-types-2016-2020.csv"):
        series[row["category"]].append(float(row["actual_crimes"]))
    long = [np.array(each[:208]) for each in series.values() if np.mean(each) > 50]
    return np.concatenate([s[4:-4] / np.convolve(s, np.ones(9) / 9, "valid") for s in long])


def simulate(division, random):
    daily = {row["date"]: int(row["crimes"]) for row in rows_of("daily-citywide-2020-2024.csv")}
    in_month = Counter()
    for day, crimes in daily.items():
        in_month[day[:7]] += crimes
    monthly = {
        (row["period"], row["category"]): int(row["crimes"])
        for row in rows_of("monthly-division-category-2020-2024.csv")
        if division_named(row["area"]) == division
    }
    days = [FIRST + timedelta(days=n) for n in range((LAST - FIRST).days + 1)]
    area_of = random.choice(NEIGHBORHOODS, BLOCKS, p=random.dirichlet([0.7] * NEIGHBORHOODS))
    shocks, reports = weekly_shocks(), []
    for category, kinds in KINDS.items():
        level = [monthly.get((f"{d:%Y-%m}", category), 0) for d in days]
        level = np.array(level) * [daily[str(d)] / in_month[f"{d:%Y-%m}"] for d in days]
        for tags, share in kinds.items():
            busy = random.gamma(0.3, size=BLOCKS)
            means = level * share * np.repeat(random.choice(shocks, len(days) // 7), 7) / 1.15
            on = np.repeat(np.arange(len(days)), random.poisson(means))
            for day, block in zip(
                on, random.choice(BLOCKS, on.size, p=busy / busy.sum()), strict=True
            ):
                where = (tags, division, f"Area {area_of[block]}")
                minute = int(random.integers(1440))
                for n in range(random.geometric(1 / 1.15)):
                    nearby = n and random.random() < 0.6  # a second crime, not a second victim
                    name = f"{(block % 30 + n * nearby) * 100} STREET {block // 30}"
                    at = (minute + n * nearby) % 1440
                    reports.append(report(days[day], *where, block=name, minute=at))
    return reports


def planted_in(reports, week, random):
    """Eight reports, plus three times the usual, on random days of the week."""
    tags, area = random.choice(PLANTED), f"Area {random.integers(NEIGHBORHOODS)}"
    before = Period(week.stepped(-13).first, week.stepped(-1).last)
    usual = (
        sum(
            each.tags == tags
            and each.neighborhood == area
            and before.first <= each.occurred <= before.last
            for each in reports
        )
        / 13
    )
    days = [
        week.first + timedelta(days=int(n)) for n in random.integers(7, size=8 + round(3 * usual))
    ]
    return [report(day, str(tags), reports[0].division, area) for day in days]


def score(division, seed):
    random = np.random.default_rng(seed)
    reports, holding = simulate(division, random), whole(FIRST, LAST, [division])
    weeks = [Period.week_of(LAST).stepped(-n) for n in range(SCORED_WEEKS)]
    quiet = MemoryArchive(reports, holding)
    false = Counter(lead.kind for week in weeks for lead in leads_of(quiet, week.first).leads)
    spikes = {week: planted_in(reports, week, random) for week in weeks}
    spiked = MemoryArchive([*reports, *(r for each in spikes.values() for r in each)], holding)
    found = sum(
        any(
            lead.place.name == spike[0].neighborhood and set(spike) <= set(lead.reports)
            for lead in leads_of(spiked, week.first).leads
        )
        for week, spike in spikes.items()
    )
    return false, found


def main():
    divisions, total, found = sys.argv[1:] or division_names(), Counter(), 0
    for division in divisions:
        false, hits = score(division, division_names().index(division))
        total, found = total + false, found + hits
        print(f"{division}: {_rates(false, hits, SCORED_WEEKS)}")
    print(f"All: {_rates(total, found, SCORED_WEEKS * len(divisions))}; false: {dict(total)}")


def _rates(false, found, weeks):
    return f"{false.total() / weeks:.3f} false leads a week, {found / weeks:.1%} of spikes found"


if __name__ == "__main__":
    main()
