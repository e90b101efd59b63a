"""The routes to puzzles, and to a turn tried again. They store nothing."""

from random import Random

from fastapi import APIRouter, Request

from littlegames.bots.coach import puzzles
from littlegames.bots.coach.practice import try_again
from littlegames.bots.coach.puzzle_answers import answers_to
from littlegames.history.stored import checked, sound_records
from littlegames.ladder.streak import streak_of, tell_streak
from littlegames.support.errors import blame
from littlegames.web.limits import LOG, RefusedError
from littlegames.web.storage.database import hashed, snapshot
from littlegames.web.storage.player_games import games_of
from littlegames.web.storage.store import Store
from littlegames.web.tables.views import Json, hint_for, ids, practice_view
from littlegames.web.worker import Worker

from . import messages
from .requests import RequestReader

MOST_WAITING = 64


class PracticeRoutes:
    def __init__(self, store: Store, reader: RequestReader) -> None:
        self._folder, self._reader = store.folder, reader
        # There are two workers, so that no practice move waits while a puzzle is played out.
        self._quick, self._slow = Worker(MOST_WAITING), Worker(MOST_WAITING)
        self.router = router = APIRouter(prefix="/api")
        router.post("/practice")(self.practice)
        router.post("/puzzles")(self.puzzle)
        router.get("/puzzles/daily")(self.daily)
        router.post("/puzzles/streak")(self.streak)

    async def practice(self, request: Request) -> Json:
        asked = await self._reader.message(request, messages.PRACTICE)
        return await self._quick.run(_practice, asked)

    async def daily(self) -> Json:
        day = {"day": puzzles.today_in_utc().isoformat()}
        return await self._quick.run(lambda: _posed(puzzles.daily()) | day)

    async def streak(self, request: Request) -> Json:
        asked = await self._reader.message(request, messages.STREAK)
        solved, today = set(asked.days), puzzles.today_in_utc()
        return {"days": streak_of(solved, today), "told": tell_streak(solved, today)}

    async def puzzle(self, request: Request) -> Json:
        asked = await self._reader.message(request, messages.PUZZLE)
        return await (self._slow if asked.key else self._quick).run(self._next, asked)

    def _next(self, asked: messages.Puzzle) -> Json:
        """The next puzzle. A request plays at most one out, so that nobody holds up the others."""
        with snapshot(self._folder) as db:
            stored = games_of(db, hashed(asked.key)) if asked.key else []
            latest = [game for game in stored if game.finished][-puzzles.LATEST_GAMES :]
            games = sound_records(reversed(latest), LOG.warning)
            left = puzzles.puzzles_for(games, set(asked.done))
            found = next((each for each in left if each.lessons.isdisjoint(asked.lessons)), None)
        if found is None:
            raise RefusedError("there is no puzzle left; your next games may bring some", 404)
        puzzle = puzzles.confirmed(found)
        return _posed(puzzle) if puzzle else {"unconfirmed": found.id}


def _posed(puzzle: puzzles.Puzzle) -> Json:
    answers = answers_to(puzzle)
    return practice_view(puzzle.game, puzzle.seat, puzzles.OPPONENT) | {
        "id": puzzle.id,
        "title": puzzle.title,
        "own": bool(puzzle.played),
        "lessons": sorted(puzzle.lessons),
        "right": ids(puzzle.right),
        "percents": {card.id: round(100 * chance) for card, chance in puzzle.chances.items()},
        "answers": [
            [card.id if card else None, [each.headline, *each.grid.told()]]
            for card, each in answers.items()
        ],
        "verdicts": [
            {"title": each.title, "words": each.words, "grid": each.grid.as_json()}
            for each in answers.values()
        ],
    }


def _practice(asked: messages.Practice) -> Json:
    """The practice game after these moves. The seed fixes it, so each request replays it."""
    seat = asked.seat
    with blame("that record"):
        record = checked(asked.record)
    game = try_again(record, seat, asked.turn, Random(asked.seed))
    kinds, bot = {card.id: card for card in game.rules.kinds}, game.players[1 - seat].bot
    for move in asked.moves:
        if move and move not in kinds:
            raise RefusedError(f"there is no card {move[:24]!r}")
        view = game.view(1 - seat)
        cards = kinds.get(move or ""), bot.choose(view) if bot and view.legal else None
        game.step(cards[seat], cards[1 - seat])
    view = game.view(seat)
    return practice_view(game, seat, "Hard") | {"hint": hint_for(view) if view.legal else None}
