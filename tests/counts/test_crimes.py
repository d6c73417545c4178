import pytest

from desk.counts import places
from desk.counts.crimes import crime_named, crimes
from desk.errors import DeskError
from desk.style.changes import crime_types


def test_every_crime_type_can_be_counted_under_its_templates_name():
    assert all(crime_named(kind).tags == {kind} for kind in crime_types())
    assert all(crimes()[kind].is_kind for kind in crime_types())


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("Car break-ins", "vehicle_burglary"),
        ("car break in", "vehicle_burglary"),
        ("burglaries", "burglary"),
        ("stolen cars", "vehicle_theft"),
        ("violent crime", "violent"),
        ("shootings", "shooting"),
        ("anti-Jewish hate crimes", "bias-1528"),
    ],
)
def test_everyday_words_name_a_crime(words, key):
    assert crime_named(words).key == key


def test_unknown_words_are_refused_with_a_hint_and_never_guessed():
    with pytest.raises(DeskError, match="Did you mean “burglaries”"):
        crime_named("burglery")
    with pytest.raises(DeskError, match="not a crime that can be counted"):
        crime_named("")


def test_a_division_is_found_as_the_export_spells_it_and_is_not_a_neighborhood():
    spellings = ("West LA", "west los angeles division", "08")
    assert {places.division(each).name for each in spellings} == {"West Los Angeles"}
    with pytest.raises(DeskError, match="police division"):
        places.neighborhood("Rampart")
