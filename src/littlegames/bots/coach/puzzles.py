"""Puzzles: positions in which one card, or a few equal ones, are clearly best."""

import gzip
import hashlib
import json
from collections.abc import Container, Iterable, Iterator
from datetime import UTC, date, datetime
from functools import cache
from itertools import count
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from littlegames.mindreader import Card, Game, View
from littlegames.records import Record
from littlegames.records.mindreader import replay
from littlegames.support.seeds import stream

from ..levels.hard import Hard
from ..outlook import Outlook
from .judging import appraise
from .mistakes import reason_against
from .phrases import listed
from .practice import positions_in

BANK = Path(__file__).with_name("puzzles.jsonl.gz")  # `benchmarks/puzzles.py remake` writes it.
OPPONENT = "Opponent"
MARGIN, GAP = 0.05, 0.03  # A wrong card is so far behind the best, and behind every right one.
LATEST_GAMES = 100  # that are searched for a player's own puzzles
# Confirming looks after every so many deals, for a lead of so many standard errors.
DEALS_A_LOOK, SURE = 32, 2.5
MOST_TURNS = 4_000  # to play in confirming one puzzle
# After so many turns the coach's chance stands in for the result, which holds far more luck.
# But it misjudges the race to run out, so a game with a short deck is played to its end.
AHEAD, SHORT_DECK = 3, 4


class Puzzle(NamedTuple):
    game: Game  # Only the seat's view of it, and its last turn, may be shown.
    seat: int
    chances: dict[Card, float]  # of winning, with each legal card
    title: str
    played: Card | None = None  # in the player's own game

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def id(self) -> str:
        """It is stored once solved, so it must stay the same in every release."""
        view = self.view
        cards = [*view.hand, *(card for each in view.history for card in (each.mine, each.theirs))]
        text = " ".join(card.id if card else "-" for card in cards)
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    @property
    def ranked(self) -> list[Card]:
        return sorted(self.chances, key=lambda card: -self.chances[card])

    @property
    def right(self) -> list[Card]:
        return [card for card in self.ranked if self._behind(card) < MARGIN]

    @property
    def wrong(self) -> list[Card]:
        return [card for card in self.ranked if self._behind(card) >= MARGIN]

    @property
    def is_clear(self) -> bool:
        return (
            bool(self.wrong) and self._behind(self.wrong[0]) - self._behind(self.right[-1]) >= GAP
        )

    def tell(self, answer: Card | None) -> list[str]:
        """The verdict on an answer, or on giving up; then the reason, and each card's chance."""
        best = answer if answer in self.right else self.right[0]
        worse = answer if answer in self.wrong else self.played or self.wrong[0]
        labels = listed([card.label for card in self.right])
        verdict = f"{labels} {'are about equally good' if self.right[1:] else 'is best'}."
        if answer:
            verdict = f"Right: {verdict}" if answer == best else f"Not {answer.label}: {verdict}"
        chances = ", ".join(f"{card.label} {self.chances[card]:.0%}" for card in self.ranked)
        told = [verdict, reason_against(Outlook(self.view), worse, best)]
        told.append(f"Chance of winning: {chances}.")
        return [*told, f"In the game you played {self.played.label}."] if self.played else told

    def _behind(self, card: Card) -> float:
        """Rounded, or a lead of just the margin could fall either way."""
        return round(max(self.chances.values()) - self.chances[card], 6)


def daily() -> Puzzle:
    today = _today()
    return banked(today.toordinal(), f"The puzzle of {today}")


def puzzles_for(games: Iterable[tuple[Record, int]], done: Container[str]) -> Iterator[Puzzle]:
    """The costly choices in these records and seats, yet to be `confirmed`; then the bank's.

    Those go back from yesterday's, so that the days to come are spoilt last.
    """
    for record, seat in games:
        yield from (each for each in costly_choices(record, seat) if each.id not in done)
    today = _today().toordinal()
    for days_ago in range(1, len(bank()) + 1):
        if (puzzle := banked(today - days_ago, "A fresh puzzle")).id not in done:
            yield puzzle


def costly_choices(record: Record, seat: int) -> Iterator[Puzzle]:
    turns = replay(record).turns
    for game, turn in zip(positions_in(record, Random()), turns, strict=False):
        if len(set((view := game.view(seat)).legal)) > 1:
            title = "A puzzle from a game of yours"
            puzzle = Puzzle(game, seat, appraise(view).after, title, turn.played[seat])
            if puzzle.played in puzzle.wrong:
                yield puzzle


def confirmed(puzzle: Puzzle) -> Puzzle | None:
    """With the chances from playing every card out, if those show the player's to be wrong."""
    if not puzzle.played:  # The bank's have been played out.
        return puzzle
    view, turns_left = puzzle.view, MOST_TURNS
    scores: dict[Card, list[float]] = {card: [] for card in puzzle.chances}
    for deal in count(1):
        for card, so_far in scores.items():
            mine, theirs = play_out(view, card, deal).views()
            so_far.append((1 + appraise(mine).chance - appraise(theirs).chance) / 2)
            turns_left -= len(mine.history) - len(view.history)
        if deal % DEALS_A_LOOK == 0:
            tried = puzzle._replace(chances={card: fmean(each) for card, each in scores.items()})
            if puzzle.played in tried.right:
                break
            best = scores[tried.right[0]]
            if tried.is_clear and all(_is_ahead(best, scores[card]) for card in tried.wrong):
                return tried
        if turns_left < 0:
            break
    return None


def play_out(view: View, card: Card, seed: int) -> Game:
    """Play that card, and let `hard` go on for both. A seed gives each card the same deal."""
    game, hard = Game.from_view(view, Random(seed)), Hard(stream(seed, "bot"))

    def choice(seat: int) -> Card | None:
        return hard.choose(game.view(seat)) if game.players[seat].legal else None

    game.step(card, choice(1))
    while not game.result and (
        len(game.turns) < len(view.history) + AHEAD
        or min(len(player.deck) for player in game.players) <= SHORT_DECK
    ):
        game.step(choice(0), choice(1))
    return game


@cache
def bank() -> list[bytes]:
    """Each line is an unfinished record, with the `seat` to choose and its `chances`."""
    return gzip.decompress(BANK.read_bytes()).splitlines()


def banked(number: int, title: str) -> Puzzle:
    record = json.loads(bank()[number % len(bank())])
    game, seat = replay(record), record["seat"]
    chances = {card: record["chances"][card.id] for card in game.view(seat).legal}
    return Puzzle(game, seat, chances, title)


def _is_ahead(scores: list[float], others: list[float]) -> bool:
    lead = [score - other for score, other in zip(scores, others, strict=True)]
    return fmean(lead) > SURE * stdev(lead) / sqrt(len(lead))


def _today() -> date:
    return datetime.now(UTC).date()
