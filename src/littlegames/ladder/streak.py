"""The daily puzzle's streak: on how many days in a row it was solved. Days go by UTC."""

from collections.abc import Collection
from datetime import date, timedelta

from littlegames.mindreader.wording import count

DAY = timedelta(days=1)


def streak_of(solved: Collection[date], today: date) -> int:
    """The days in a row. A streak that reached yesterday stands, since today is not over."""
    day = today if today in solved else today - DAY
    days = 0
    while day in solved:
        day, days = day - DAY, days + 1
    return days


def tell_streak(solved: Collection[date], today: date) -> str:
    days = streak_of(solved, today)
    if today in solved:
        return f"Your streak is {count(days, 'day')}. Come back tomorrow to make it {days + 1}."
    if days:
        return f"Your streak is {count(days, 'day')}. Solve today's puzzle to make it {days + 1}."
    return "Solve today's puzzle to start a streak."
