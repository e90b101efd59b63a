"""A finished game's review: a summary on one screen, or every turn with both hands."""

from collections.abc import Iterator, Sequence

from littlegames.bots.coach.prose import tell_mistake, tell_mistakes
from littlegames.bots.coach.review import Review, reviews_of
from littlegames.bots.coach.story import (
    Person,
    Story,
    people_for,
    reader_of,
    story_of,
    tell_exchange,
)
from littlegames.mindreader import View
from littlegames.mindreader.wording import tell_hand
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in
from littlegames.support.names import isolated, told_apart

from .drawing import tell_counters, wrap
from .screen import WIDTH, Screen

BAR = 15
ROWS = 22  # With a prompt below, that fills a screen of 24.
# How many turning points to name, and how many costly choices to explain, in ever less room.
DETAIL = [(3, 3), (3, 2), (3, 1), (2, 1), (3, 0), (1, 0), (0, 0)]
MORE = "{} to see every turn, with both hands, or {} N to redo turn N."
FLAGS = "Add --turns", "--try"

Paragraph = tuple[str, str, int]  # its text, style and indent


def show_review(
    record: Record, seat: int, *, turns: bool = False, steps: Sequence[str] = FLAGS
) -> None:
    """Review one seat of a finished Mind Reading game. `steps` lead on, as `FLAGS` do."""
    screen, views = Screen(), views_in(record)
    reader = 1 - seat if reader_of(record) == 1 - seat else seat
    names = list(map(isolated, told_apart(names_in(record), reader)))
    me, them = people_for(names, seat, reader)
    reviewed, end = reviews_of(record)[seat], views[seat][-1]
    story = story_of(reviewed, end, me, them)
    title = (f"Review: {names[seat]} against {names[1 - seat]} ({end.result})", "bold", 0)
    if turns:
        shown = [title, *_turns(reviewed, story, views[seat], views[1 - seat], me, them)]
    else:
        more = (MORE.format(*steps), "dim", 0)
        for detail in DETAIL:
            shown = [title, *_summary(reviewed, story, end, me, *detail), more]
            if sum(len(wrap(text, WIDTH - indent)) for text, _, indent in shown) <= ROWS:
                break
    for each in shown:
        screen.say(*each)


def _summary(
    reviewed: Review, story: Story, end: View, me: Person, turning_points: int, explained: int
) -> Iterator[Paragraph]:
    yield story.why, "", 0
    for points, cause in story.parts:
        figure = f"{points:+}" if points else "0"
        yield f"{figure} {cause}", "", 6 - len(figure)
    if story.read_on:
        yield story.read_on, "cyan", 0
    if named := sorted(story.turning_points[:turning_points]):
        yield "Turning points", "bold", 0
    for _, told in named:
        yield told, "", 2
    yield "The choices that cost most, judged on what was known then", "bold", 0
    for place, costly in enumerate(reviewed["costly"]):
        cost, *details = tell_mistake(costly, end.rules.kinds, me)
        yield cost, "yellow", 2
        if place < explained:
            yield " ".join(details), "", 4
    for told in tell_mistakes(reviewed, end.rules.kinds)[len(reviewed["costly"]) :]:
        yield told, "", 2  # of a resignation, or that nothing cost much


def _turns(
    reviewed: Review,
    story: Story,
    mine: Sequence[View],
    theirs: Sequence[View],
    me: Person,
    them: Person,
) -> Iterator[Paragraph]:
    end = mine[-1]
    costly = {each["turn"]: each for each in reviewed["costly"]}
    reads = dict(story.reads)
    yield "Chances count a draw as half, and suppose sound play by both from there on.", "", 0
    yield _chance(reviewed["start"], "at the deal"), "", 0
    for number, (turn, exchange) in enumerate(zip(reviewed["turns"], end.history, strict=True), 1):
        yield "", "", 0
        yield f"Turn {number}: {tell_exchange(exchange, me, them)}.", "bold", 0
        for who, views in ((me, mine), (them, theirs)):
            yield tell_hand(views[number - 1], who.subject), "", 2
        yield "{} Lives {}:{}.".format(_chance(turn["chance"]), *exchange.life), "", 2
        for who, views in ((me, mine), (them, theirs)):
            if counters := tell_counters(views[number].me):
                yield f"{who.subject} then had {counters}.", "", 2
        if number in costly:
            cost, _, *advice = tell_mistake(costly[number], end.rules.kinds, me)
            yield " ".join([cost, *advice]), "yellow", 2
        if number in reads:
            yield reads[number], "cyan", 2
    if reviewed["resigned"]:
        loser = {"lost": me.subject, "won": them.subject}.get(end.result or "", "Both")
        yield "", "", 0
        yield f"Turn {reviewed['resigned']}: {loser} resigned.", "bold", 0
        for who, views in ((me, mine), (them, theirs)):
            yield tell_hand(views[-1], who.subject), "", 2


def _chance(share: float, when: str = "afterwards") -> str:
    return f"{('#' * round(BAR * share)).ljust(BAR, '.')} Chance {when}: {share:.0%}."
