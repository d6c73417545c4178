"""The program itself. Much of it loads only when used, so a missing library could hide."""

import pkgutil
from importlib import import_module

import desk
from desk.selftest.trial import Check, Trial, expect


def _every_module(_: Trial) -> None:
    names = [each.name for each in pkgutil.walk_packages(desk.__path__, "desk.")]
    expect(__name__ in names, "The program's own parts could not be listed.")
    for name in names:
        import_module(name)


CHECKS = [Check("program", "Every part of the program loads", _every_module)]
