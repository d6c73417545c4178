"""What is declared, pinned and bundled, against what the code imports."""

import ast
import sys
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build import contents
from build.run import CONSTRAINTS


@pytest.fixture(scope="module")
def imported():
    """Every module from outside that `desk` imports, late imports included."""
    names = set()
    for path in contents.our_modules().values():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {each.name for each in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names |= {f"{node.module}.{each.name}" for each in node.names}
    return {name for name in names if name.split(".")[0] != "desk"}


def test_the_declared_libraries_are_those_that_the_code_imports(imported):
    owners = metadata.packages_distributions()
    packages = {name.split(".")[0] for name in imported} - sys.stdlib_module_names
    used = {canonicalize_name(owner) for package in packages for owner in owners[package]}
    declared = {canonicalize_name(each.name) for each in contents.declared_libraries()}
    assert declared == used | {"symspellpy"}  # only its word list is read


def test_every_library_is_pinned_to_a_version_that_is_allowed():
    lines = map(Requirement, CONSTRAINTS.read_text().splitlines())
    pins = {each.name: str(each.specifier).removeprefix("==") for each in lines}
    assert contents.needed_libraries() - pins.keys() <= {"pip"}  # it comes with Python
    for each in contents.declared_libraries():
        assert pins[canonicalize_name(each.name)] in each.specifier


def test_nothing_that_the_code_imports_is_left_out(imported):
    excluded = tuple(f"{name}." for name in contents.excluded_modules())
    assert {name for name in imported if f"{name}.".startswith(excluded)} == set()


def test_what_is_only_installed_for_development_is_left_out():
    assert {"pytest", "mypy", "hypothesis", "openpyxl"} <= set(contents.excluded_modules())


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf", True),
        ("matplotlib/mpl-data/fonts/ttf/DejaVuSans-Bold.ttf", True),
        ("matplotlib/mpl-data/fonts/ttf/STIXGeneral.ttf", False),
        ("libXau.so.6", False),
        ("libXau-154567c4.so.6.0.0", True),  # a wheel's own copy, which no system has
    ],
)
def test_pruning_keeps_what_the_program_loads(name, kept):
    assert contents.is_kept(name) == kept
