"""Stores that hold whole months of invented reports."""

from datetime import date

from desk.counts.crimes import crime_named
from desk.counts.figures import Question
from desk.counts.periods import Period
from desk.counts.places import Place
from desk.newsroom.records.loads import correct_load, listed_loads
from desk.records.coverage import Coverage
from tests.newsroom.desks import ED, load

WESTLAKE = Place("neighborhood", "Westlake")
MARCH = Period.month_of(date(2023, 3, 1))
BURGLARY, RAPE = "310", "121"


def month(number, total, code=BURGLARY, **changes):
    """That many reports in Westlake in a month of 2023, each on a block of its own."""
    return [
        {
            "DR_NO": f"23{number:02}{code}{n:02}",
            "DATE OCC": f"2023-{number:02}-{n % 27 + 2:02}",
            "Date Rptd": f"2023-{number:02}-28",
            "Crm Cd": code,
            "Mocodes": "",
            "LOCATION": f"{n + 1}00 N  INVENTED {code}     AV",
        }
        | changes
        for n in range(total)
    ]


def load_whole(store, rows, last=date(2023, 6, 30)):
    """As a file that holds all of the city's reports from Jan. 1, 2023."""
    known = {each.id for each in listed_loads(store)}
    load(store, *rows)
    [new] = [each.id for each in listed_loads(store) if each.id not in known]
    correct_load(store, ED, new, coverage=Coverage.of(date(2023, 1, 1), last, by="occurred"))
    return new


def burglaries(january=30, february=40, march=80):
    return month(1, january) + month(2, february) + month(3, march)


def question(crime="burglary", period=MARCH, place=WESTLAKE):
    return Question(crime_named(crime), period, place)
