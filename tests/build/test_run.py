import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from build import run

PROJECT = tomllib.loads((run.ROOT / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize("minor", range(8, 16))
def test_set_up_accepts_the_pythons_that_the_package_does(minor):
    problem = run.version_problem((3, minor))
    if f"3.{minor}" in SpecifierSet(PROJECT["requires-python"]):
        assert problem is None
    else:
        assert f"needs Python 3.11 to 3.13, and this is Python 3.{minor}" in problem


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", run.CONSTRAINTS.read_text(), re.MULTILINE))
    for line in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]:
        wanted = Requirement(line)
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier


def test_the_pins_name_no_address():
    assert "://" not in run.CONSTRAINTS.read_text()


def test_an_unknown_task_lists_the_tasks_and_installs_nothing():
    done = subprocess.run([sys.executable, run.__file__, "tset"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "run.py test" in done.stdout
    assert "Installing" not in done.stdout
