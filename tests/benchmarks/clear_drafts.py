"""Checks every shared report's drafts: `python -m tests.benchmarks.clear_drafts`."""

from desk.lapd.exports import open_exports
from desk.loads.files import read_reports
from desk.records.dossier import dossiers
from tests.benchmarks.fact_check import SHARED
from tests.claims.test_drafts_are_clear import EXPORTS, doubts


def main():
    for names in EXPORTS:
        reports = read_reports(open_exports([SHARED / name for name in names.split()]))
        doubted = [found for dossier in dossiers(reports) if (found := doubts(dossier))]
        print(f"{names}: {len(doubted)} of {len(reports)} reports are not clear", *doubted[:3])


if __name__ == "__main__":
    main()
