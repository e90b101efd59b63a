"""One cell of the coach's grid: what a card does against every card of one type.

Nothing here knows what a card says. Each exchange is played on the engine, and the cell reports
what changed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from littlegames.mindreader import Card, Game, View
from littlegames.mindreader.branches import branches
from littlegames.mindreader.cards import COUNTERS
from littlegames.mindreader.wording import count, listed

from ..outlook import MOST_BRANCHES, Outlook, Reply

PLAYERS, OWNERS = ("you", "they"), ("your", "their")  # by seat
# What is counted for each player, with its unit for one and for several.
UNITS = {
    "life": ("life", "lives"),
    "hand": ("card", "cards"),
    "deck": ("deck card", "deck cards"),
    **{counter: (counter, counter) for counter in COUNTERS},
}
CARDS_GAINED = ("stole", "recovered")
CARDS_LOST = ("discarded-hand", "discarded", "disarmed", "robbed")
RESULTS = {0: "won", 1: "lost", None: "drawn"}
MOST_NAMED = 2  # More replies than this are counted instead.


class Line(NamedTuple):
    """A few words in a cell."""

    text: str
    kind: str  # "ending", "life" or "other", which is the order of importance
    tone: str = ""  # "good" or "bad" for you, where that is plain


class Cell(NamedTuple):
    """What may follow from one card of yours and one type of theirs."""

    lines: list[Line]  # none if they cannot play that type
    results: frozenset[str | None] = frozenset()  # how the game may end; None is going on
    tone: str = ""  # "good" or "bad": by how the game may end, or else by who wins the exchange


def cell_for(outlook: Outlook, card: Card, replies: Sequence[Reply]) -> Cell:
    """Play `card` against each of `replies`, and say what the exchanges have in common."""
    if not replies:
        return Cell([])
    endings = {reply: _endings(outlook, card, reply) for reply in replies}
    results = frozenset(result for each in endings.values() for result in each)
    games = [outlook.after(card, reply) for reply in replies]
    changes = [_changes(outlook.view, game) for game in games]
    lines = [*_ending_lines(endings), *_change_lines(changes, ["life"])]
    if None in results:  # Once the game is over, only the lives matter.
        lines += _change_lines(changes, [what for what in UNITS if what != "life"])
        effects = Counter(text for game in games for text in _other_effects(game))
        lines += [Line(text, "other") for text in effects if effects[text] == len(games)]
        # What only some of their cards do would crowd a cell, but must not pass for no effect.
        lines = lines or [Line(f"maybe {text}", "other") for text in effects]
    return Cell(lines or [Line("no effect", "other")], results, _tone(results, games))


def _tone(results: frozenset[str | None], games: Sequence[Game]) -> str:
    winners = {game.turns[-1].winner for game in games}
    if "lost" in results:
        return "bad"
    if "won" in results or winners == {0}:
        return "good"
    return "bad" if winners == {1} else ""


def _endings(outlook: Outlook, card: Card, reply: Reply) -> set[str | None]:
    """The results that this exchange may bring. None stands for the game going on."""
    if ending := outlook.ending(card, reply):
        return {ending}
    # What is left is that neither player can play. The number of cards in a hand, and the bans,
    # are the same however chance falls, but the types of those cards are not.
    after = outlook.after(card, reply)
    if any(player.hand and not player.banned for player in after.players):
        return {None}
    if not any(player.hand for player in after.players):
        return {_result(after)}
    if outlook.view.opponent.deck_size:  # It depends on cards that are hidden.
        return {None}
    games = branches(outlook.before(reply), card, reply)
    results = {_result(game) for _, game in islice(games, MOST_BRANCHES)}
    return results if next(games, None) is None else results | {None}


def _result(game: Game) -> str | None:
    return RESULTS[game.result.winner] if game.result else None


def _ending_lines(endings: dict[Reply, set[str | None]]) -> Iterator[Line]:
    for result, tone in (("lost", "bad"), ("won", "good"), ("drawn", "")):
        replies = [reply for reply in endings if result in endings[reply]]
        if not replies:
            continue
        is_sure = all(endings[reply] == {result} for reply in replies)
        text = f"GAME {'' if is_sure else 'MAY BE '}{result.upper()}"
        if len(replies) < len(endings):
            names = [reply.label for reply in replies if reply]
            which = listed(names, "or") if len(names) <= MOST_NAMED else f"{len(names)} of them"
            text += f" against {which}"
        yield Line(text, "ending", tone)


def _changes(before: View, after: Game) -> Counter[tuple[int, str]]:
    """What each seat has gained of each of `UNITS`, leaving out the two cards that were played."""
    changes: Counter[tuple[int, str]] = Counter()
    for seat, side in enumerate((before.me, before.opponent)):
        player = after.players[seat]
        changes[seat, "life"] = player.life - side.life
        for counter, now, earlier in zip(COUNTERS, player.counters, side.counters, strict=True):
            changes[seat, counter] = now - earlier
    # The hands already hold the next turn's draws, so cards are counted from the events.
    for event in after.turns[-1].events:
        if event.kind == "drew":
            changes[event.seat, "hand"] += event.amount
        elif event.kind == "burned":
            changes[event.seat, "deck"] -= len(event.cards)
        elif event.kind in CARDS_GAINED:
            changes[event.seat, "hand"] += len(event.cards)
        elif event.kind in CARDS_LOST:
            changes[event.seat, "hand"] -= len(event.cards)
        if event.kind == "robbed":
            changes[1 - event.seat, "hand"] += len(event.cards)
    return changes


def _change_lines(changes: list[Counter[tuple[int, str]]], counted: list[str]) -> Iterator[Line]:
    for seat in (0, 1):
        for what in counted:
            amounts = [each[seat, what] for each in changes]
            least, most = min(amounts), max(amounts)
            if least == most == 0:
                continue
            text = _tell_range(seat, least, most, *UNITS[what])
            if what != "life":
                yield Line(text, "other")
            elif least < 0 < most:
                yield Line(text, "life")
            else:
                yield Line(text, "life", "good" if (most > 0) == (seat == 0) else "bad")


def _tell_range(seat: int, least: int, most: int, one: str, many: str) -> str:
    """Text such as "you lose 1 life", "they gain 0-2 cards" or "they lose 0-3 cards or gain 1"."""
    if least < 0 < most:
        gain = "1" if most == 1 else f"up to {most}"
        return f"{PLAYERS[seat]} lose 0-{-least} {many} or gain {gain}"
    small, large = sorted((abs(least), abs(most)))
    amount = count(large, one, many) if small == large else f"{small}-{large} {many}"
    return f"{PLAYERS[seat]} {'gain' if most > 0 else 'lose'} {amount}"


def _other_effects(after: Game) -> Iterator[str]:
    """What an exchange did that is not an amount."""
    for event in after.turns[-1].events:
        if event.kind == "returned":
            yield f"{OWNERS[event.seat]} card returns"
        elif event.kind == "banned":
            yield f"{PLAYERS[event.seat]} can't {event.banned} next"
        elif event.kind == "probed":
            yield f"{PLAYERS[1 - event.seat]} see {OWNERS[event.seat]} hand"
