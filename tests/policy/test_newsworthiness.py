from desk.policy.newsworthiness import reasons
from tests.made_up import report


def test_the_gravest_weapon_counts_wherever_it_is_listed():
    fists_first = report("210")._replace(weapons=("400", "102"))
    assert "Handgun" in [reason.text for reason in reasons(fists_first)]
