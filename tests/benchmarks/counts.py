"""Counts with their comparisons and ranks, against DuckDB on the same rows; and a week's leads.

python -m tests.benchmarks.counts [REPORTS]

Lede Desk is timed with no rows remembered from the question before, and again on a store that was
only just opened. DuckDB has the rows in memory, in order of date, with each name as an enum and
each report's crime type and group in plain columns. It does not work out what is complete.
"""

import csv
import statistics
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

import duckdb

from desk.counts.counting import count
from desk.counts.crimes import crimes
from desk.counts.figures import Question
from desk.counts.leads import leads_of
from desk.counts.periods import Period
from desk.counts.places import CITY, Place, city_neighborhoods
from desk.lapd.exports import open_exports
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.counting.tally import refresh_tally
from desk.newsroom.history import EDITOR, Person
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.loads import correct_load, listed_loads
from desk.newsroom.store import Store
from desk.records.coverage import Coverage
from tests.benchmarks.made_up_exports import write_portal

MONTH, YEAR = Period.month_of(date(2023, 10, 1)), Period(date(2023, 1, 1), date(2023, 12, 31))
PERIODS = (MONTH, YEAR, Period.week_of(MONTH.last))
PLACES = (CITY, Place("division", "Rampart"), Place("neighborhood", "Westlake"))
QUESTIONS = [
    Question(crimes()[key], period, place)
    for key in ("all", "violent", "burglary")
    for period in PERIODS
    for place in PLACES
]


def timed(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def best(work, before=lambda: None):
    times = []
    for _ in range(3):
        before()
        times.append(timed(work)[0])
    return min(times)


def make_store(folder, reports):
    export = write_portal(folder / "all.csv", reports)
    with Store(folder / "all.ledes", create=True) as store:
        seconds, _ = timed(lambda: import_exports(store, open_exports([export])))
        [load] = listed_loads(store)
        whole = Coverage.of(load.first_day, load.last_day)
        correct_load(store, Person("Benchmark", EDITOR), load.id, coverage=whole)
        # The invented coordinates lie in no boundaries, so each report is given a neighborhood.
        names = city_neighborhoods()
        store.db.register_function(lambda block: names[hash(block) % len(names)], name="area")
        with store.transaction():
            store.rows("UPDATE reports SET neighborhood = area(block)")
        tallying, _ = timed(lambda: refresh_tally(store))
        print(f"Import {seconds:.1f} s; tallying it, once, {tallying:.1f} s")
    return folder / "all.ledes"


def make_duck(store, folder):
    with (folder / "rows.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            store.db.execute(
                "SELECT occurred, kind, instr(counted, 'violent') > 0, division, neighborhood, "
                "block FROM reports WHERE counted != '' ORDER BY incident"
            )
        )
    duck = duckdb.connect()
    duck.execute(
        "CREATE TABLE raw AS FROM read_csv(?, header = false, names = "
        "['day', 'kind', 'violent', 'division', 'neighborhood', 'block'])",
        [str(folder / "rows.csv")],
    )
    for name in ("kind", "division", "neighborhood"):
        duck.execute(f"CREATE TYPE {name}_name AS ENUM (SELECT DISTINCT {name} FROM raw)")
    duck.execute(
        "CREATE TABLE reports AS SELECT day, kind::kind_name kind, violent::BOOLEAN violent, "
        "division::division_name division, neighborhood::neighborhood_name neighborhood, "
        "hash(block) block FROM raw ORDER BY day"
    )
    return duck


def duck_count(duck, question):
    """Counts by day give the count, every comparison, the record and the series in one query."""
    key, place, period = question.crime.key, question.place, question.period
    crime = {"all": "true", "violent": "violent"}.get(key, f"kind = '{key}'::kind_name")
    where = "true" if place == CITY else f"{place.level} = '{place.name}'::{place.level}_name"
    during = f"day BETWEEN '{period.first}' AND '{period.last}'"
    level = "neighborhood" if place == CITY else place.level
    days, ranks, _ = (
        duck.execute(sql).fetchall()
        for sql in (
            f"SELECT day, count(*) FROM reports WHERE {crime} AND {where} GROUP BY day",
            f"SELECT {level}, count(*), rank() OVER (ORDER BY count(*) DESC) FROM reports "
            f"WHERE {crime} AND {during} GROUP BY 1",
            f"SELECT count(*) FROM reports WHERE {crime} AND {where} AND {during} "
            "GROUP BY block ORDER BY 1 DESC LIMIT 1",
        )
    )
    return sum(n for day, n in days if period.first <= day <= period.last), sorted(ranks)


def just_opened(path, question):
    with Store(path) as store:
        return timed(lambda: count(archive_of(store), question))[0]


def main():
    reports = int(sys.argv[1]) if len(sys.argv) > 1 else 3_000_000
    with tempfile.TemporaryDirectory() as folder:
        path = make_store(Path(folder), reports)
        with Store(path) as store:
            duck, forget = (
                make_duck(store, Path(folder)),
                archive_of(store).tally().rows.cache_clear,
            )
            ours, theirs, cold = [], [], []
            for question in QUESTIONS:
                found, (total, ranks) = (
                    count(archive_of(store), question),
                    duck_count(duck, question),
                )
                standings = [each for each in found.ranks.standings if each.reports]
                assert found.figure.complete and found.figure.count == total
                assert sorted(s[:3] for s in standings) == ranks
                ours.append(best(lambda q=question: count(archive_of(store), q), forget))
                theirs.append(best(lambda q=question: duck_count(duck, q)))
                cold.append(just_opened(path, question))
            for name, times in {"Lede Desk": ours, "just opened": cold, "DuckDB": theirs}.items():
                middle, most = statistics.median(times) * 1000, max(times) * 1000
                print(f"{name:12} median {middle:.1f} ms, slowest {most:.1f} ms")
            ratios = [duck_time / own for duck_time, own in zip(theirs, ours, strict=True)]
            print(f"Times as fast: median {statistics.median(ratios):.1f}, least {min(ratios):.1f}")
        with Store(path) as store:
            seconds, leads = timed(lambda: leads_of(archive_of(store), MONTH.last))
            print(f"A citywide week's leads: {seconds:.2f} s, for {leads.tests:,} tests")


if __name__ == "__main__":
    main()
