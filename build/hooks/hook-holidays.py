"""holidays loads these by name. Of its countries, only the one that we import is taken."""

from PyInstaller.utils.hooks import collect_submodules

hiddenimports = [*collect_submodules("holidays.calendars"), *collect_submodules("holidays.groups")]
excludedimports = ["holidays.countries", "holidays.financial"]
