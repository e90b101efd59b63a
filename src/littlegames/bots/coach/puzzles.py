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
from ..rivals.roster import has_rival
from .judging import appraise
from .practice import positions_in
from .verdict import Verdict, verdict_on

BANK = Path(__file__).with_name("puzzles.jsonl.gz")  # `benchmarks/puzzles.py remake` writes it.
OPPONENT = "Opponent"
GAP = 0.04  # In a puzzle, every wrong card is at least this far behind every right one.
LATEST_GAMES = 100  # how many of a player's latest games are searched for puzzles
# Confirming checks the scores after every DEALS_A_LOOK deals. It needs the right cards to lead by
# SURE standard errors.
DEALS_A_LOOK, SURE = 32, 2.5
MOST_TURNS = 4_000  # to play in confirming one puzzle
# After AHEAD turns, the coach's estimate is used in place of the game's result, which has far more
# luck in it. But the coach misjudges who will run out of cards, so a game with a deck of SHORT_DECK
# cards or fewer is played to its end.
AHEAD, SHORT_DECK = 3, 4


class Puzzle(NamedTuple):
    game: Game  # Only the seat's view of it, and its last turn, may be shown.
    seat: int
    verdict: Verdict  # the same that a hint or a review gives for this position
    title: str
    played: Card | None = None  # in the player's own game

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def id(self) -> str:
        """A puzzle's id. Solved ids are stored, so it must stay the same in every release."""
        view = self.view
        cards = [*view.hand, *(card for each in view.history for card in (each.mine, each.theirs))]
        text = " ".join(card.id if card else "-" for card in cards)
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    @property
    def chances(self) -> dict[Card, float]:
        """The chance of winning with each legal card, best first."""
        return self.verdict.chances

    @property
    def right(self) -> list[Card]:
        return self.verdict.right

    @property
    def wrong(self) -> list[Card]:
        return self.verdict.wrong

    @property
    def lessons(self) -> set[str]:
        """What it teaches. Two puzzles in a row should have none of these in common."""
        lessons = {f"play {self.verdict.best.id}"}
        if self.played:
            lessons.add(f"keep {self.played.id}")
        if self.view.opponent.banned:
            lessons.add("use their ban")
        return lessons

    @property
    def is_fit(self) -> bool:
        """Whether there is a real choice, with a clear answer: at most half the cards are right."""
        right, wrong, behind = self.right, self.wrong, self.verdict.behind
        if not 0 < len(right) <= len(wrong):
            return False
        in_hand = self.view.legal  # A card that is held twice is twice as easy to hit upon.
        if 2 * sum(card in right for card in in_hand) > len(in_hand):
            return False
        return behind(wrong[0]) - behind(right[-1]) >= GAP


def daily() -> Puzzle:
    today = today_in_utc()
    return banked(today.toordinal(), f"The puzzle of {today}")


def puzzles_for(games: Iterable[tuple[Record, int]], done: Container[str]) -> Iterator[Puzzle]:
    """Puzzles from the player's costly choices, not yet `confirmed`, and then from the bank.

    The bank's go backwards from yesterday's, so that future daily puzzles are spoilt last.
    """
    for record, seat in games:
        # Against a rival, a card that the coach calls costly may have answered its tell.
        if not has_rival(record):
            yield from (each for each in costly_choices(record, seat) if each.id not in done)
    today = today_in_utc().toordinal()
    for days_ago in range(1, len(bank()) + 1):
        if (puzzle := banked(today - days_ago, "A fresh puzzle")).id not in done:
            yield puzzle


def costly_choices(record: Record, seat: int) -> Iterator[Puzzle]:
    """Each position of a game that is fit for a puzzle, and in which that seat went wrong."""
    turns = replay(record).turns
    for game, turn in zip(positions_in(record, Random()), turns, strict=False):
        if len(set((view := game.view(seat)).legal)) > 1:
            title = "A puzzle from a game of yours"
            puzzle = Puzzle(game, seat, verdict_on(view), title, turn.played[seat])
            if puzzle.played in puzzle.wrong and puzzle.is_fit:
                yield puzzle


def confirmed(puzzle: Puzzle) -> Puzzle | None:
    """The puzzle, if playing every card out bears out its answer. This never changes the answer."""
    if not puzzle.played or puzzle.verdict.exact:  # The bank's have been played out.
        return puzzle
    view, turns_left = puzzle.view, MOST_TURNS
    scores: dict[Card, list[float]] = {card: [] for card in puzzle.chances}
    for deal in count(1):
        for card, so_far in scores.items():
            mine, theirs = play_out(view, card, deal).views()
            so_far.append((1 + appraise(mine).chance - appraise(theirs).chance) / 2)
            turns_left -= len(mine.history) - len(view.history)
        if deal % DEALS_A_LOOK == 0:
            pairs = [(scores[good], scores[bad]) for good in puzzle.right for bad in puzzle.wrong]
            if all(_is_ahead(right, wrong) for right, wrong in pairs):
                return puzzle
            if any(fmean(right) <= fmean(wrong) for right, wrong in pairs):
                break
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
    """Each line is an unfinished record, with the `seat` to choose.

    Its `chances` come from playing each card out. They are there to check the verdict by.
    """
    return gzip.decompress(BANK.read_bytes()).splitlines()


def banked(number: int, title: str) -> Puzzle:
    record = json.loads(bank()[number % len(bank())])
    game, seat = replay(record), record["seat"]
    return Puzzle(game, seat, verdict_on(game.view(seat)), title)


def _is_ahead(scores: list[float], others: list[float]) -> bool:
    lead = [score - other for score, other in zip(scores, others, strict=True)]
    return fmean(lead) > SURE * stdev(lead) / sqrt(len(lead))


def today_in_utc() -> date:
    return datetime.now(UTC).date()
