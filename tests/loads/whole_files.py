"""Invented files that look like all of one division's reports."""

from datetime import date, timedelta

from tests.made_up import ROW

A_DAY = 28
A_WEEK = 7 * A_DAY
_CRIMES = ["624", "510", "330", "310", "210", "230", "740", "440", "354", "626", "121"]


def whole_weeks(weeks, division="Rampart", a_day=A_DAY):
    days = [date(2019, 6, 3) + timedelta(days=at // a_day) for at in range(weeks * 7 * a_day)]
    return [
        ROW
        | {
            "DR_NO": f"{at + 1:09}",
            "Date Rptd": str(day),
            "DATE OCC": str(day - timedelta(days=at % 3)),
            "TIME OCC": f"{at % 23:02}30",
            "AREA NAME": division,
            "Rpt Dist No": ("0245", "0245", "0211")[at % 3],
            "Crm Cd": _CRIMES[at % 11],
            "Vict Age": str(14 + at % 47),
            "Vict Sex": "FMFMX"[at % 5],
            "Premis Cd": ("101", "108", "501")[at % 3],
            "Weapon Used Cd": "400" if at % 13 < 4 else "",
            "Status": "AA" if at % 17 == 1 else "IC",
            "LOCATION": f"{at + 1}00 N  INVENTED     AV",
        }
        for at, day in enumerate(days)
    ]
