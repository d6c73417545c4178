"""Invented LAPD exports of any size, about as varied as real ones. No report here is real."""

import csv
import random
from datetime import date, timedelta
from functools import cache
from itertools import accumulate, islice

from desk.records.lists import read_rows

REPORTS_A_DAY = 600
PORTAL = (
    "DR_NO,Date Rptd,DATE OCC,TIME OCC,AREA,AREA NAME,Rpt Dist No,Part 1-2,Crm Cd,Crm Cd Desc,"
    "Mocodes,Vict Age,Vict Sex,Vict Descent,Premis Cd,Premis Desc,Weapon Used Cd,Weapon Desc,"
    "Status,Status Desc,Crm Cd 1,Crm Cd 2,Crm Cd 3,Crm Cd 4,LOCATION,Cross Street,LAT,LON"
)
OFFENSES = (
    "CaseNo,UniqueNIBRNo,Date Rptd,Date OCC,Time OCC,AREA,AREA NAME,RPT Dist No,TotalOffenseCount,"
    "Group,NIBR Code,NIBR Description,Crime Against,Premise Cd,Premise Desc,Weapon Used Cd,"
    "Weapon Desc,Status,Status Desc,TotalVictimCount,Victim Shot,Domestic Violence Crime,"
    "Hate Crime,Gang-related Crime,Transit-related Crime,Homeless-Victim Crime,"
    "Homeless-Suspect Crime,Homeless-Arrestee Crime,LOCATION,LAT,LON"
)
VICTIMS = (
    "CaseNo,UniqueVictimNo,Date Rptd,Date OCC,Time OCC,AREA,AREA NAME,RPT Dist No,"
    "TotalVictimCount,VictimOfsList,Vict Age,Vict Sex,Vict Descent,Victim Type,Victim Shot,"
    "Status,Status Desc"
)
_SYLLABLES = ("AL", "BER", "CA", "DOR", "EL", "FON", "GRA", "HOL", "IN", "LA", "MON", "RO", "VIS")
_PLACES = 90_000


def _skewed(rng, items, power=1.0):
    """Draws from the items without end, a few of them often and most of them seldom."""
    items = list(items)
    random.Random(len(items)).shuffle(items)  # the same ones are common under every seed
    weights = list(accumulate(1 / (rank + 2) ** power for rank in range(len(items))))
    while True:
        yield from rng.choices(items, cum_weights=weights, k=10_000)


def _labels(table):
    return [
        (row["code"], row["label"].upper()) for row in read_rows(table) if row["code"][0] != "N"
    ]


@cache
def _places():
    """Division, its name, district, address, cross street, latitude and longitude."""
    rng = random.Random(0)
    names = ["".join(rng.choices(_SYLLABLES, k=rng.randint(2, 4))) for _ in range(7000)]
    streets = _skewed(rng, names + [f"{number}TH" for number in range(4, 220)], 0.8)
    divisions = {int(row["number"]): row["name"] for row in read_rows("divisions")}
    places = []
    for _ in range(_PLACES):
        division = rng.randint(1, 21)
        side, kind = rng.choice("NSEW    "), rng.choice(("ST", "ST", "AV", "AV", "BL", "DR", "PL"))
        address, cross = f"{rng.randint(1, 220)}00 {side}  {next(streets):28} {kind}", ""
        if rng.random() < 0.15:
            address, cross = next(streets), next(streets)
        point = f"{rng.uniform(33.71, 34.33):.4f}", f"{rng.uniform(-118.66, -118.16):.4f}"
        district = f"{division:02}{rng.randint(1, 99):02}"
        places.append((f"{division:02}", divisions[division], district, address, cross, *point))
    return places


@cache
def _spelled(day):
    return day.strftime("%m/%d/%Y 12:00:00 AM")


def _events(rng, count, last_day, days):
    """Report date, date, time and place, in no order. One in 20 shares the last one's incident."""
    places, event = _skewed(rng, _places(), 0.55), None
    for _ in range(count):
        if event is None or rng.random() > 0.05:
            reported = last_day - timedelta(days=rng.randrange(days))
            late = int(rng.expovariate(1 / 200 if rng.random() < 0.2 else 0.7))
            minute = rng.randrange(60) if rng.random() < 0.2 else rng.choice((0, 0, 15, 30, 45))
            dates = _spelled(reported), _spelled(reported - timedelta(days=late))
            event = (*dates, f"{rng.randrange(24):02}{minute:02}", next(places))
        yield event


def write_portal(path, count, last_day=date(2024, 3, 3), days=None, first_number=100_000_000):
    """An export in the portal's layout, in random order, which is the store's worst case."""
    rng = random.Random(count + first_number)
    crimes, premises = _skewed(rng, _labels("crimes"), 1.3), _skewed(rng, _labels("premises"), 1.5)
    weapons, codes = _skewed(rng, _labels("weapons"), 1.5), _skewed(rng, dict(_labels("mo")), 1.3)
    statuses = [("IC", "Invest Cont")] * 8 + [("AA", "Adult Arrest"), ("AO", "Adult Other")]
    numbers = rng.sample(range(first_number, first_number + 3 * count), count)
    events = _events(rng, count, last_day, days or max(count // REPORTS_A_DAY, 7))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(PORTAL.split(","))
        for number, (*when, place) in zip(numbers, events, strict=True):
            crime, mo = next(crimes), [*islice(codes, rng.choice((0, 1, 1, 2, 2, 3, 3, 4, 5, 8)))]
            if rng.random() < 0.003:
                mo += ["0903", str(rng.randint(1505, 1539))]
            victim = rng.randint(8, 85), rng.choice("FM"), rng.choice("HHHWWBBOAKFCX")
            writer.writerow(
                [
                    *(number, *when, *place[:3], rng.choice("12"), *crime),
                    " ".join(dict.fromkeys(mo)),
                    *(victim if rng.random() < 0.72 else (0, "X", "X")),
                    *next(premises),
                    *(next(weapons) if rng.random() < 0.33 else ("", "")),
                    *rng.choice(statuses),
                    crime[0],
                    rng.choices(("", "998", next(crimes)[0]), (93, 6, 1))[0],
                    *("", "", *place[3:]),
                ]
            )
    return path


def write_nibrs(offenses_path, victims_path, count, last_day=date(2026, 8, 2)):
    """The two halves of the NIBRS feed, for `count` cases."""
    rng = random.Random(count)
    charges = [
        (code, f"{statute} - PC - F - {label.title()} - {code}")
        for code, label in _labels("offenses")
        for statute in rng.sample(range(400, 600), 8)
    ]
    charges, premises = _skewed(rng, charges, 1.2), _skewed(rng, _labels("premises"), 1.5)
    weapons = ["", "", "", "", "Handgun", "Knife", "Bodily Force - Personal Weapons (hands, feet)"]
    with (
        offenses_path.open("w", newline="", encoding="utf-8") as offenses_file,
        victims_path.open("w", newline="", encoding="utf-8") as victims_file,
    ):
        offenses, victims = csv.writer(offenses_file), csv.writer(victims_file)
        offenses.writerow(OFFENSES.split(","))
        victims.writerow(VICTIMS.split(","))
        events = _events(rng, count, last_day, max(count // REPORTS_A_DAY, 7))
        for case, (reported, occurred, time, place) in enumerate(events, 26_000_000):
            some = dict(islice(charges, rng.choices((1, 2, 3), (88, 10, 2))[0]))
            people = rng.choices((1, 2, 3), (86, 11, 3))[0]
            status = rng.choice([("40", "Investigation Continued"), ("1", "Open")])
            flags = ["Yes" if rng.random() < 0.02 else "No" for _ in range(8)]
            clock = f"{rng.randint(1, 12):02}:{rng.randrange(60):02}:{rng.randrange(60):02} PM"
            stamps = f"{reported[:10]} {clock}", f"{occurred[:10]} {time[:2]}:{time[2:]}:00"
            scene = ["", next(premises)[1].title(), "", rng.choice(weapons), *status, people]
            address = " & ".join(filter(None, place[3:5])).title()
            for index, (code, text) in enumerate(some.items()):
                start = [case, f"{case}_{code}_{index}", *stamps, time, *place[:3], len(some)]
                end = [*scene, *flags, " ".join(address.split()), *place[5:]]
                offenses.writerow([*start, "A", code, text, "Person", *end])
            for index in range(people):
                start = [case, f"{case}_{index}", reported, occurred, time, *place[:3], people]
                who = [rng.randint(18, 85), rng.choice("FM"), rng.choice(("Hispanic", "White"))]
                victims.writerow([*start, ", ".join(some.values()), *who, "Person", "No", *status])
    return [offenses_path, victims_path]
