"""A finished game's review: a summary and its costly choices, or every turn with both hands."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from littlegames.bots.coach.grid import Grid
from littlegames.bots.coach.review import Review, cards_left, chances_in, grid_of_choice, reviews_of
from littlegames.bots.coach.story import (
    YOU,
    Person,
    Story,
    people_for,
    reader_of,
    story_of,
    tell_exchange,
    tell_mistakes,
)
from littlegames.bots.coach.verdict import verdict_on
from littlegames.mindreader import Side, View
from littlegames.mindreader.wording import count, tell_hand
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in
from littlegames.support.names import isolated, told_apart

from .drawing import tell_counters, wrap
from .screen import WIDTH, Screen

BAR = 15
ROWS = 21  # With the line that leads on and a prompt, that fills a screen of 24.
MORE = "{} to see every turn, with both hands, or {} N to redo turn N."
FLAGS = "Add --turns", "--try"

Paragraph = tuple[str, str, int]  # its text, style and indent
Block = Paragraph | Grid


def show_review(
    record: Record, seat: int, *, turns: bool = False, steps: Sequence[str] = FLAGS
) -> None:
    """Review one seat of a finished game. `steps` are the words for MORE, as in `FLAGS`."""
    screen, views = Screen(), views_in(record)
    reader = 1 - seat if reader_of(record) == 1 - seat else seat
    names = list(map(isolated, told_apart(names_in(record), reader)))
    me, them = people_for(names, seat, reader)
    reviewed, end = reviews_of(record)[seat], views[seat][-1]
    story = story_of(reviewed, end, me, them)
    title = (f"Review: {names[seat]} against {names[1 - seat]} ({end.result})", "bold", 0)
    mistakes = tell_mistakes(reviewed, end, me)
    # `mistakes` may end with a costly resignation, which has no grid.
    costly = {
        turn: _costly_choice(told, views[seat][turn - 1], end, me)
        for turn, told in zip(reviewed["mistakes"], mistakes, strict=False)
    }
    if turns:
        _show(
            screen,
            [title, *_turns(reviewed, story, costly, views[seat], views[1 - seat], me, them)],
        )
        return
    for turning_points in range(len(story.turning_points), -1, -1):
        summary = [title, *_summary(story, turning_points, mistakes)]
        if sum(len(wrap(text, WIDTH - indent)) for text, _, indent in summary) <= ROWS:
            break
    _show(screen, summary)
    with suppress(EOFError):
        for turn, blocks in costly.items():
            # At a terminal, wait before the last page scrolls away.
            if screen.can_hide and screen.ask(f"Press Enter to look at turn {turn} (q to skip):"):
                break
            screen.say()
            _show(screen, blocks)
    screen.say(MORE.format(*steps), "dim")


def _show(screen: Screen, blocks: Sequence[Block]) -> None:
    for block in blocks:
        if isinstance(block, Grid):
            screen.grid(block)
        else:
            screen.say(*block)


def _summary(story: Story, turning_points: int, mistakes: Sequence[str]) -> Iterator[Paragraph]:
    yield story.why, "", 0
    for part in story.parts:
        yield part.told, "", 2
    if story.read_on:
        yield story.read_on, "cyan", 0
    if named := sorted(story.turning_points[:turning_points]):
        yield "Turning points", "bold", 0
    for _, told in named:
        yield told, "", 2
    yield "The choices that cost most, judged on what was known then", "bold", 0
    for told in mistakes:
        yield told, "yellow", 2


def _costly_choice(told: str, view: View, end: View, me: Person) -> list[Block]:
    """The mistake, what was left and the grid, which speaks to the player whose choice it was."""
    mine, theirs = _tell_left(view.me), _tell_left(view.opponent)
    before = f"Before the turn you had {mine}; they had {theirs}."
    if me != YOU:
        before = f"The coach would tell {me.object} this. {before}"
    played = end.history[view.turn - 1].mine
    assert played  # Only a card can be a mistake.
    return [(told, "yellow", 0), (before, "", 0), grid_of_choice(view, verdict_on(view), played)]


def _tell_left(side: Side) -> str:
    return f"{count(side.life, 'life', 'lives')} and {count(cards_left(side), 'card')}"


def _turns(
    reviewed: Review,
    story: Story,
    costly: dict[int, list[Block]],
    mine: Sequence[View],
    theirs: Sequence[View],
    me: Person,
    them: Person,
) -> Iterator[Block]:
    end = mine[-1]
    chances = list(zip(chances_in(reviewed), story.chances, strict=True))
    reads = dict(story.reads)
    yield "Chances count a draw as half, and suppose sound play by both from there on.", "", 0
    yield _chance(*chances[0], "at the deal"), "", 0
    for number, exchange in enumerate(end.history, 1):
        yield "", "", 0
        yield f"Turn {number}: {tell_exchange(exchange, me, them)}.", "bold", 0
        for who, views in ((me, mine), (them, theirs)):
            yield tell_hand(views[number - 1], who.subject), "", 2
        my_life, their_life = exchange.life
        my_cards, their_cards = (cards_left(views[number].me) for views in (mine, theirs))
        lives = f"Lives afterwards: {me.object} {my_life}, {them.object} {their_life}."
        yield f"{lives} Cards left: {me.object} {my_cards}, {them.object} {their_cards}.", "", 2
        for who, views in ((me, mine), (them, theirs)):
            if counters := tell_counters(views[number].me):
                yield f"{who.subject} then had {counters}.", "", 2
        yield _chance(*chances[number], "afterwards"), "", 2
        yield from costly.get(number, [])
        if number in reads:
            yield reads[number], "cyan", 2
    if reviewed["resigned"]:
        loser = {"lost": me.subject, "won": them.subject}.get(end.result or "", "Both")
        yield "", "", 0
        yield f"Turn {reviewed['resigned']}: {loser} resigned.", "bold", 0
        for who, views in ((me, mine), (them, theirs)):
            yield tell_hand(views[-1], who.subject), "", 2


def _chance(share: float, told: str, when: str) -> str:
    return f"{('#' * round(BAR * share)).ljust(BAR, '.')} Chance {when}: {told}."
