"""Invented rows in each of LAPD's layouts, and ways to save and read them."""

import csv

import openpyxl

from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import dossiers
from tests.made_up import ROW, draft_of

BATTERY = "243(A) - PC - M - Battery On Person - Simple - 13B"
VANDALISM = "594(B)(1) - PC - F - Vandalism ($400 Or More), Felony - 290"
_CASE = {
    "CaseNo": "C269000001",
    "Date Rptd": "07/28/2026 03:45:59 PM",
    "Date OCC": "2026 Jul 27 12:00:00 AM",
    "Time OCC": "0930",
    "AREA NAME": "Rampart             ",
    "RPT Dist No": "245",
    "TotalVictimCount": "1",
    "Status": "40",
    "Status Desc": "Investigation Continued",
    "Victim Shot": "No",
}
OFFENSE = _CASE | {
    "UniqueNIBRNo": "C269000001_13B_0",
    "TotalOffenseCount": "1",
    "NIBR Code": "13B",
    "NIBR Description": BATTERY,
    "Crime Against": "Person",
    "Premise Desc": "Sidewalk",
    "Weapon Desc": "Bodily Force - Personal Weapons (hands, feet, teeth, etc.)",
    "Domestic Violence Crime": "No",
    "Hate Crime": "No",
    "LOCATION": "700 S Example St",
    "LAT": "34.05",
    "LON": "-118.27",
}
VICTIM = _CASE | {
    "UniqueVictimNo": "C269000001_0",
    "VictimOfsList": BATTERY,
    "Vict Age": "44",
    "Vict Sex": "F",
    "Vict Descent": "Hispanic",
    "Victim Type": "Person",
}
SECOND_OFFENSE = {
    "UniqueNIBRNo": "C269000001_290_1",
    "NIBR Code": "290",
    "NIBR Description": VANDALISM,
    "Crime Against": "Property",
}


def numbered(*changes):
    """A row of the portal's layout for each dict of changes."""
    return [ROW | {"DR_NO": f"{at:09}"} | change for at, change in enumerate(changes, 1)]


def without(row, *names):
    return {name: value for name, value in row.items() if name not in names}


def renamed(row, **names):
    """The row with each keyword as the name of the column that it is given."""
    new = {old: name for name, old in names.items()}
    return {new.get(name, name): value for name, value in row.items()}


def cells(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def save(path, rows, encoding="utf-8", **dialect):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows(cells(rows))
    return path


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read(*paths, boundaries=None):
    return read_reports(open_exports(paths), boundaries)


def read_with_problems(*paths):
    exports = open_exports(paths)
    return read_reports(exports), [row for export in exports for row in export.set_aside]


def drafts(*paths):
    return {each.report.id: draft_of(each) for each in dossiers(read(*paths))}
