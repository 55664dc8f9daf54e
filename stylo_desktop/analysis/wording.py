"""Differences in habits, in plain words. Each function takes the habit's column and tallies of single passages."""

from stylo_desktop.features.habits.counts import HABITS, Tally
from stylo_desktop.features.habits.habit import Habit, Measure


def counted(number: float, noun: str) -> str:
    """Return "1 seam" or "1,200 words"."""
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def change(column: int, before: Tally, after: Tally) -> str:
    """What happens at a seam."""
    habit = HABITS[column]
    old, new = before.value(column), after.value(column)
    if habit.measure is Measure.SIZE:
        return _sentence(f"{habit.subject} {'grow' if new > old else 'shrink'} from {old:.0f} to {new:.0f} words")
    if habit.measure is Measure.CHOICE:
        (was, old_cases), (now, new_cases) = _preferred(column, before), _preferred(column, after)
        return _sentence(f"{was} ({old_cases}) give way to {now} ({new_cases})")
    if not old or not new:
        verb = _agreeing(habit, "appear" if new else "stop")
        return _sentence(f"{habit.subject} {verb}: {_among(column, before)} before, {_among(column, after)} after")
    verb = _agreeing(habit, "rise" if new > old else "fall")
    return _sentence(f"{habit.subject} {verb} from {_rate(old)} to {_rate(new)} {habit.measure.value}")


def trait(column: int, own: Tally, others: Tally, where: str) -> str:
    """What sets a passage apart from the text `where`, such as "elsewhere"."""
    habit = HABITS[column]
    here, there = own.value(column), others.value(column)
    if habit.measure is Measure.SIZE:
        more = "longer" if here > there else "shorter"
        return _sentence(f"{more} {habit.subject}: {here:.0f} words, against {there:.0f} {where}")
    if habit.measure is Measure.CHOICE:
        (own_way, own_cases), (other_way, other_cases) = _preferred(column, own), _preferred(column, others)
        return _sentence(f"{own_way} ({own_cases}), against {other_way} {where} ({other_cases})")
    if not here:
        return _sentence(f"never uses {habit.subject}: {_rate(there)} {habit.measure.value} {where}")
    use = f"{'heavier' if here > there else 'lighter'} use of {habit.subject}"
    return _sentence(f"{use}: {_rate(here)} {habit.measure.value}, against {_rate(there)} {where}")


def advice(column: int, own: Tally, target: Tally) -> str:
    """What to change so that a passage reads more like the target."""
    habit = HABITS[column]
    here, wanted = own.value(column), target.value(column)
    if habit.measure is Measure.SIZE:
        verb = "shorten" if here > wanted else "lengthen"
        return _sentence(f"{verb} the {habit.subject}: {here:.0f} words here, {wanted:.0f} in the target")
    if habit.measure is Measure.CHOICE:
        (own_way, own_cases), (way, cases) = _preferred(column, own), _preferred(column, target)
        return _sentence(f"change {own_way} ({own_cases}) to {way} (in the target, {cases})")
    action = f"use {habit.subject} {'less' if here > wanted else 'more'} often" if wanted else f"avoid {habit.subject}"
    return _sentence(f"{action}: {_rate(here)} {habit.measure.value} here, {_rate(wanted)} in the target")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _agreeing(habit: Habit, verb: str) -> str:
    one_quoted_word = habit.subject.startswith("“") and habit.subject.count("“") == 1
    return f"{verb}s" if one_quoted_word else verb


def _rate(value: float) -> str:
    return f"{value:.0f}" if value >= 10 or not value else f"{value:.2g}"


def _among(column: int, tally: Tally) -> str:
    return f"{int(tally.hits[column]) or 'none'} in the {counted(tally.bases[column], 'word')}"


def _preferred(column: int, tally: Tally) -> tuple[str, str]:
    """The option of a choice that a passage prefers, and how firmly."""
    hits, cases = int(tally.hits[column]), int(tally.bases[column])
    habit = HABITS[column]
    return habit.subject if 2 * hits > cases else habit.rival_subject, f"{max(hits, cases - hits)} of {cases} cases"
