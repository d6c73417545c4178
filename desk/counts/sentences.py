"""Counts, leads and context in words, from the house style's templates under `counts/`.

Templates see only these slots, and a slot holds only what may be published.
"""

import re
from collections.abc import Mapping

from desk.counts.context import Context
from desk.counts.figures import Comparison, Count
from desk.counts.leads import Lead, Leads
from desk.counts.periods import DAY, Period
from desk.counts.phrases import (
    blocks_text,
    decimal_text,
    divisions_text,
    figure_text,
    ordinal,
    percent_text,
    place_text,
)
from desk.counts.places import CITY, Place
from desk.counts.small import SMALLEST_PUBLISHED
from desk.counts.words import has_word, word
from desk.drafting.sandbox import count_slots
from desk.drafting.style import Style
from desk.english.grammar import day_text, number_word, polish
from desk.english.marks import CONTROLS, INNER_PERIOD
from desk.formats.text import join
from desk.records.places import division_names

SlotValues = dict[str, str]
_WEEKS_FOR_A_RECORD = 26
_LONGEST_ODDS = 10_000
_FEWEST_FOR_A_RATE = 10
_FEWEST_AT_THE_TOP = 3  # "had the most, with one" is no news


def written(name: str, slots: Mapping[str, str], style: Style) -> str:
    """One template under `counts/`, as finished sentences."""
    # The period of "Jan. 5" ends no sentence, so nothing after it gets a capital.
    marked = {
        slot: re.sub(r"\.(?= \S|$)", INNER_PERIOD, CONTROLS.sub("", text))
        if slot not in ("definition", "incomplete")
        else text
        for slot, text in slots.items()
    }
    template = style.template_for(f"counts/{name}").template
    return polish(template.render(dict.fromkeys(count_slots(), "") | marked)).replace(
        INNER_PERIOD, "."
    )


def count_lede(count: Count, style: Style) -> str | None:
    """None unless the count is complete."""
    return written("count", slots_of(count), style) if count.figure.complete else None


def count_details(count: Count, style: Style) -> str | None:
    """The year to date, ranks and the rate, as far as there are any."""
    return written("details", slots_of(count), style) or None if count.figure.complete else None


def count_method(count: Count, style: Style) -> str:
    """The note called "How we did it"."""
    return written("method", slots_of(count), style)


def slots_of(count: Count) -> SlotValues:
    figure, question = count.figure, count.figure.question
    crime, period = question.crime, question.period
    slots = {
        "count": figure_text(figure, zero="no"),
        "crimes": crime.one if figure.count == 1 and not figure.is_small else crime.many,
        "is_one": "yes" * (figure.count == 1 and not figure.is_small),
        "crime": crime.one,
        "all_crimes": crime.many,
        "place": f"in {place_text(question.place)}",
        "period": period.during,
        "unit": period.unit,
        "one_week": "yes" * (period.unit == "week"),
        "at_one_block": number_word(count.at_one_block) if count.at_one_block else "",
        "rate": decimal_text(count.rate)
        if count.rate and figure.count >= _FEWEST_FOR_A_RATE
        else "",
    }
    compared = set[Period]()
    for comparison in count.comparisons:
        if not comparison.refused and comparison.then.period not in compared:
            slots |= _compared(comparison)
            compared.add(comparison.then.period)
    return slots | _over_time(count) | _ranked(count) | _method(count)


def _compared(comparison: Comparison) -> SlotValues:
    kind, then, change = comparison.kind, comparison.then.period, comparison.change
    during = then.during
    if during.startswith("from "):  # "up from 12 from May 1" would not read
        length = f"{number_word(then.months or then.days)} {'months' if then.months else 'days'}"
        during = word(
            "figure.previous" if kind == "previous" else "figure.year_before", length=length
        )
    slots = {f"{kind}_count": figure_text(comparison.then), f"{kind}_period": during}
    if change == 0:
        slots[f"{kind}_change"] = word("figure.unchanged")
    elif change and comparison.beyond_chance:
        size = percent_text(comparison.percent) if comparison.percent else ""
        slots[f"{kind}_change"] = f"{word('figure.up' if change > 0 else 'figure.down')} {size}"
    elif change:
        slots[f"{kind}_chance"] = word("figure.chance")
    if kind == "year_to_date":
        crime, so_far = comparison.now.question.crime, figure_text(comparison.now, zero="no")
        slots |= {
            "so_far": so_far,
            "so_far_crimes": crime.one if so_far == "one" else crime.many,
            "so_far_period": comparison.now.period.during,
        }
    return slots


def _over_time(count: Count) -> SlotValues:
    slots: SlotValues = {}
    if record := count.record:
        back_to = record.back_to
        start = Period.month_of(back_to.first) if back_to.months else day_text(back_to.first)
        slots |= {"record": record.kind, "record_back_to": str(start)}
        slots["record_since"] = str(record.since.period) if record.since else ""
    if streak := count.streak:
        slots |= {
            "streak": ordinal(streak.length),
            "streak_direction": word(f"figure.{streak.kind}"),
        }
    return slots


def _ranked(count: Count) -> SlotValues:
    ranks, place = count.ranks, count.figure.question.place
    if ranks.refused or not count.figure.count or count.figure.is_small:
        return {}
    if (own := ranks.of(place)) and not own.hidden:
        among = f"{len(ranks.standings)} {ranks.level}s"
        return {"rank": ordinal(own.rank), "rank_tied": "tied" * own.tied, "rank_among": among}
    top = [each for each in ranks.standings if each.rank == 1]
    if (
        place.level != "city"
        or top[0].hidden
        or top[0].reports < _FEWEST_AT_THE_TOP
        or len(top) > 4
    ):
        return {}
    return {
        "top_places": join([place_text(Place(ranks.level, each.name)) for each in top]),
        "top_tied": "tied" * (len(top) > 1),
        "top_count": number_word(top[0].reports),
    }


def _method(count: Count) -> SlotValues:
    crime, period = count.figure.question.crime, count.figure.period
    definition = f"definition.{'hate' if crime.is_hate else crime.key}"
    refused = [each.then.period for each in count.comparisons[:2] if each.refused]
    days = f"from {day_text(period.first, period.first.year != period.last.year)} to "
    unplaced = "some" if crime.protected else number_word(count.unplaced)
    firsts = period.first.day == 1 or period.first.month != period.last.month
    return {
        "days": (days if period.days > 1 else "on ") + day_text(period.last),
        "as_of": day_text(count.as_of) if count.as_of else "",
        "incomplete": count.refused or "",
        "not_compared": "" if count.refused else join(list(map(str, dict.fromkeys(refused))), "or"),
        # Saying which system a protected count came from would tell that it is not zero.
        **dict.fromkeys(() if count.figure.is_small else count.systems, "yes"),
        "definition": word(definition) if has_word(definition) else "",
        "unplaced": unplaced if count.unplaced else "",
        "protected": "yes" * crime.protected,
        "first_of_month": "yes" * (firsts and period.days < 28),
    }


def lead_lede(lead: Lead, style: Style) -> str:
    return written(lead.kind, lead_slots(lead), style)


def lead_place(lead: Lead) -> str:
    """With its preposition."""
    if not lead.blocks:
        return f"in {place_text(lead.place, lead.within)}"
    area = f" in {place_text(lead.place)}" if lead.place.level == "neighborhood" else ""
    return blocks_text(lead.blocks) + area


def lead_slots(lead: Lead) -> SlotValues:
    weeks, earlier = lead.period.days // 7, lead.weeks[:-1]
    usual, count = lead.expected / weeks, number_word(lead.count)
    slots = {
        "count": word("figure.at_least", count=count) if lead.at_least else count,
        "crimes": lead.crime.many,
        "crime": lead.crime.one,
        "all_crimes": lead.crime.many,
        "place": lead_place(lead),
        "period": lead.period.during,
        "unit": "week",
        "weeks": number_word(weeks),
        "one_week": "yes" * (weeks == 1),
        "usual": decimal_text(usual) if usual else "",
        "baseline_weeks": number_word(lead.baseline_weeks),
        "at_one_block": number_word(lead.at_one_block) if lead.at_one_block else "",
    }
    if lead.crime.protected:
        # An exact average, less the charted weeks, would leave the hidden ones.
        small = usual < SMALLEST_PUBLISHED
        slots["usual"] = word("figure.small") if small else f"about {usual:,.0f}"
    elif lead.kind == "run":
        before = round(lead.expected * lead.baseline_weeks)
        slots["previous_count"] = number_word(before) if before else "none"
    if len(earlier) >= _WEEKS_FOR_A_RECORD and lead.weeks[-1] > max(earlier):
        slots["record_back_to"] = day_text(lead.period.last + DAY - 7 * len(lead.weeks) * DAY)
    if wider := lead.wider:
        slots["wider_place"] = place_text(wider.place)
        slots["wider_count"] = number_word(wider.count)
        slots["wider_usual"] = decimal_text(wider.expected / weeks)
    return slots


def why_not_chance(lead: Lead, leads: Leads) -> str:
    weeks = min(float(f"{1 / max(lead.chance, 1e-12):.1g}"), _LONGEST_ODDS)
    odds = word(
        "lead.long_odds" if lead.chance < 1 / _LONGEST_ODDS else "lead.odds", weeks=f"{weeks:,.0f}"
    )
    return word("lead.why", odds=odds, tests=f"{leads.tests:,}")


def why_no_leads(leads: Leads) -> str:
    if leads.refused:
        return leads.refused
    whole_city = len(leads.divisions) == len(division_names())
    place = place_text(CITY) if whole_city else divisions_text(leads.divisions)
    return word("lead.dismissed" if leads.dismissed else "lead.quiet", week=leads.week, place=place)


def context_sentence(context: Context, style: Style) -> str:
    first, last = context.period.first, context.period.last

    def hedged(text: str) -> str:
        return word("figure.at_least", count=text) if context.at_least else text

    slots = {
        "ordinal": hedged(f"the {ordinal(context.count)}") if context.is_last else "",
        "count": hedged(number_word(context.count)),
        "crime": context.crime.one,
        "crimes": context.crime.many,
        "place": word("place.same_corner" if context.at_corner else "place.same_block"),
        "since": day_text(first, with_year=first.year != last.year),
        "through": day_text(last, with_year=first.year != last.year),
    }
    return written("context", slots, style)
