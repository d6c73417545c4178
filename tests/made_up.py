"""Invented reports for tests. No person, street or event here is real."""

import csv
from datetime import date

from desk.drafting.draft import draft_lede
from desk.drafting.style import shipped_style
from desk.records.dossier import Dossier
from desk.records.report import Offense, Report, Victim

ROW = {
    "DR_NO": "000000001",
    "Date Rptd": "06/04/2019 12:00:00 AM",
    "DATE OCC": "06/03/2019 12:00:00 AM",
    "TIME OCC": "1930",
    "AREA NAME": "Rampart",
    "Rpt Dist No": "0245",
    "Crm Cd": "624",
    "Mocodes": "0416",
    "Vict Age": "44",
    "Vict Sex": "F",
    "Vict Descent": "H",
    "Premis Cd": "108",
    "Weapon Used Cd": "400",
    "Status": "IC",
    "Crm Cd 2": "",
    "LOCATION": "700 S  EXAMPLE      ST",
    "Cross Street": "",
}


def write_export(path, *changes):
    """An export with a row for each dict of changes to ROW. Rows are numbered unless told."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(ROW))
        writer.writeheader()
        for number, change in enumerate(changes, 1):
            writer.writerow({**ROW, "DR_NO": f"{number:09}", **change})
    return path


def report(crime="624", mo="0416", age=44, sex="F", descent="H", weapon="400", **fields):
    """By default, the report of ROW: a 44-year-old woman hit in a Westlake parking lot."""
    usual = Report(
        "000000001",
        date(2019, 6, 3),
        date(2019, 6, 4),
        "1930",
        "Rampart",
        "0245",
        "700 S EXAMPLE ST",
        offenses=tuple(map(Offense, crime.split())),
        mo=tuple(sorted(mo.split())),
        victims=(Victim(age, sex, descent),),
        premise="108",
        weapons=(weapon,) if weapon else (),
        status="IC",
    )
    return usual._replace(**fields)


def case(*charges, victims=None, marks=(), weapon="", **fields):
    """A NIBRS case. A charge is LAPD's description, which ends with its code."""
    texts = [charge.upper() for charge in charges]
    if victims is None:
        victims = [Victim(44, "F", "H", "person")]
    usual = report(mo="", weapon=weapon, status="40")._replace(
        offenses=tuple(
            Offense(text[-3:], text, True, text[-3:-1] in ("11", "13")) for text in texts
        ),
        victims=tuple(each._replace(charges=each.charges or ", ".join(texts)) for each in victims),
        victim_count=len(victims) or 1,
        lacks=frozenset(() if victims else ("victims",)),
        marks=frozenset(marks),
        nibrs=True,
    )
    return usual._replace(**fields)


def draft_of(subject, style="crosstown"):
    dossier = subject if isinstance(subject, Dossier) else Dossier(subject)
    return draft_lede(dossier, shipped_style(style))
