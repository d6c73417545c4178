"""Counts with their comparisons and ranks, against DuckDB on the same rows; and a week's leads.

python -m tests.benchmarks.counts [YEARS]

One invented year of 218,400 reports is loaded, and its derived rows are copied to the years before
it, since counts read nothing else. The usual 14 years make 3 million.

Lede Desk is timed with no rows remembered from the question before. DuckDB has the rows in memory,
in order of date, with each name as an enum and each report's crime type and group in plain columns.
It does not work out what is complete.
"""

import csv
import statistics
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import duckdb

from desk.counts.counting import count
from desk.counts.crimes import crimes
from desk.counts.figures import Question
from desk.counts.leads import leads_of
from desk.counts.periods import Period
from desk.counts.places import CITY, Place, city_neighborhoods
from desk.counts.tally import block_number
from desk.lapd.exports import open_exports
from desk.newsroom.counting.archive import archive_of
from desk.newsroom.counting.tally import refresh_tally
from desk.newsroom.history import EDITOR, Person
from desk.newsroom.records.entries import DAY_SHIFT
from desk.newsroom.records.imports import import_exports
from desk.newsroom.records.loads import correct_load, listed_loads
from desk.newsroom.store import Store
from desk.records.coverage import Coverage
from tests.benchmarks.made_up_exports import REPORTS_A_DAY, write_portal

STARTED = time.perf_counter()
DAYS = 364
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


def say(text):
    print(f"[{time.perf_counter() - STARTED:4.0f} s] {text}", flush=True)


def make_store(folder, years):
    say("Loading one year")
    export = write_portal(folder / "year.csv", REPORTS_A_DAY * DAYS, days=DAYS)
    with Store(folder / "all.ledes", create=True) as store:
        import_exports(store, open_exports([export]))
        [load] = listed_loads(store)
        whole = Coverage.of(load.first_day - timedelta(DAYS * (years - 1)), load.last_day)
        correct_load(store, Person("Benchmark", EDITOR), load.id, coverage=whole)
        # The invented coordinates lie in no boundaries, so each report is given a neighborhood.
        names = city_neighborhoods()
        store.db.register_function(lambda text: names[block_number(text) % len(names)], name="area")
        with store.transaction():
            store.rows("PRAGMA cache_size = -200000")
            store.rows("UPDATE reports SET neighborhood = area(block)")
            say(f"Copying it to {years - 1} earlier years")
            copy_to_earlier_years(store, years - 1)
    with Store(folder / "all.ledes") as store:
        [(reports,)] = store.rows("SELECT count(*) FROM reports")
        seconds, _ = timed(lambda: refresh_tally(store))
        say(f"Tallying {reports:,} reports, once, took {seconds:.1f} s")
    return folder / "all.ledes"


def copy_to_earlier_years(store, years):
    store.rows("CREATE TEMP TABLE year AS SELECT * FROM reports")
    columns = [row[1] for row in store.rows("PRAGMA table_info(reports)")]
    moved = {
        "key": f"key - (?1 << {DAY_SHIFT})",
        "incident": f"incident - (?1 << {DAY_SHIFT})",
        "occurred": "date(occurred, -?1 || ' days')",
        "id": "?1 || '-' || id",
    }
    values = ", ".join(moved.get(name, name) for name in columns)
    for back in range(years, 0, -1):
        store.rows(f"INSERT OR FAIL INTO reports SELECT {values} FROM year", back * DAYS)
    store.rows(f"REPLACE INTO changed_days SELECT DISTINCT incident >> {DAY_SHIFT} FROM reports")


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


def main():
    years = int(sys.argv[1]) if len(sys.argv) > 1 else 14
    with tempfile.TemporaryDirectory() as folder:
        path = make_store(Path(folder), years)
        say("Giving DuckDB the same rows")
        with Store(path) as store:
            duck, forget = make_duck(store, Path(folder)), archive_of(store).tally()._found.clear
            say(f"Asking {len(QUESTIONS)} questions")
            ours, theirs = [], []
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
            for name, times in {"Lede Desk": ours, "DuckDB": theirs}.items():
                middle, most = statistics.median(times) * 1000, max(times) * 1000
                say(f"{name:12} median {middle:.1f} ms, slowest {most:.1f} ms")
            ratios = [duck_time / own for duck_time, own in zip(theirs, ours, strict=True)]
            say(f"Times as fast: median {statistics.median(ratios):.1f}, least {min(ratios):.1f}")
        with Store(path) as store:
            seconds, leads = timed(lambda: leads_of(archive_of(store), MONTH.last))
            say(f"A citywide week's leads: {seconds:.2f} s, for {leads.tests:,} tests")


if __name__ == "__main__":
    main()
