"""The routes that keep nothing: the guide, checks, reviews and Silly deals."""

from fastapi import APIRouter, Request, Response

from littlegames.bots.levels import DEFAULT_LEVEL, LEVELS
from littlegames.mindreader import Rules, wording
from littlegames.mindreader.card_set import classic_set
from littlegames.mindreader.cards import BEATS, TYPES
from littlegames.mindreader.rules import LIMITS
from littlegames.records import mindreader, replay, silly
from littlegames.records.decks import parse_deck
from littlegames.records.files import text_of
from littlegames.records.reading import names_in, parse_record
from littlegames.records.replaying import game_in
from littlegames.silly import GameModel, game_model
from littlegames.support.errors import blame
from littlegames.support.names import LONGEST_NAME, NAMES

from . import messages, sets, workshop
from .checking import Intake, name_or, silly_rules_asked
from .pictures import Picture
from .silly import page_of
from .studies import study_of

LONGEST_DECK = 100_000  # characters; over 60 for each card of the largest deck
SILLY_LIMITS = {
    "ranks": (1, game_model.MOST_RANKS),
    "copies": (1, game_model.MOST_COPIES),
    "hand": (1, (game_model.MOST_RANKS * game_model.MOST_COPIES - 1) // 2),
}


class Routes:
    def __init__(self, intake: Intake) -> None:
        self._intake, self._jobs, self._limits = intake, intake.jobs, intake.limits
        self.router = router = APIRouter(prefix="/api")
        router.get("/guide")(self.guide)
        router.post("/rules")(self.try_rules)
        router.post("/sets")(self.check_set)
        router.post("/sets/draft")(self.check_draft)
        router.post("/studies")(self.study)
        router.post("/silly")(self.silly)

    async def guide(self) -> Picture:
        return {
            "cards": sets.cards_of(classic_set()),
            "sets": sets.shipped(),
            "levels": [
                {"id": name, "title": level.title, "summary": level.summary}
                for name, level in LEVELS.items()
            ],
            "default_level": DEFAULT_LEVEL,
            "beats": BEATS,
            "told": wording.tell_rules(Rules()),
            "rules": {"mindreader": mindreader.DEFAULT_RULES, "silly": silly.DEFAULT_RULES},
            "ranges": {"mindreader": LIMITS, "silly": SILLY_LIMITS},
            "card_limits": workshop.CARD_LIMITS,
            "figures": workshop.FIGURES,
            "longest_name": LONGEST_NAME,
            "request_bytes": self._limits.request_bytes,
            "idle_hours": self._limits.idle_hours,
        }

    async def try_rules(self, request: Request) -> Picture:
        asked = await self._intake.message(request, messages.RULES_TO_TRY)
        if asked.game == "silly":
            return _silly_deck(**silly_rules_asked(asked.rules))
        return _decks(await self._intake.rules(asked))

    async def check_set(self, request: Request) -> Response:
        return await self._jobs.answer(sets.check_file, await self._intake.body(request))

    async def check_draft(self, request: Request) -> Response:
        draft = await self._intake.message(request, messages.DRAFT)
        return await self._jobs.answer(workshop.check_draft, draft.rows)

    async def study(self, request: Request) -> Response:
        return await self._jobs.answer(self._study, await self._intake.body(request))

    async def silly(self, request: Request) -> Response:
        asked = await self._intake.message(request, messages.SILLY_DEAL)
        return await self._jobs.answer(self._deal, asked)

    def _study(self, data: bytes) -> Picture:
        with blame("that file"):
            record = parse_record(text_of(data))
            if game_in(record) == "mindreader":
                return study_of(record)
            dealt, unfinished = silly.replay(record | {"result": None}), not record.get("result")
            most = self._limits.silly_turns
            page = page_of(dealt, names_in(record), 0, most, unfinished=unfinished)
            replay(record)  # Now that it is known to be short enough, check its result too.
            return page

    def _deal(self, asked: messages.SillyDeal) -> Picture:
        rules, given = silly_rules_asked(asked.rules), bool(asked.deck.strip())
        # A loaded record comes back here for its later pages, always with its deck.
        names = [name_or(*each, typed=not given) for each in zip(asked.names, NAMES, strict=True)]
        with blame("the deck"):
            if len(asked.deck) > LONGEST_DECK:
                raise ValueError(f"it is too long: the limit is {LONGEST_DECK:,} characters")
            model = GameModel(parse_deck(asked.deck, rules) if given else None, **rules)
        most = self._limits.silly_turns
        return page_of(model, names, asked.start, most, unfinished=asked.unfinished)


def _decks(rules: Rules) -> Picture:
    told = []
    for card_set in rules.sets:
        types = [card.type for card in card_set.deck]
        attacks, blocks, throws = (wording.count(types.count(each), each) for each in TYPES)
        told.append(f"{wording.count(len(types), 'card')}: {attacks}, {blocks} and {throws}.")
    mine, theirs = told
    return {
        "decks": [len(card_set.deck) for card_set in rules.sets],
        "told": f"Each deck has {mine}"
        if mine == theirs
        else f"Your deck has {mine} Your opponent's has {theirs}",
    }


def _silly_deck(ranks: int, copies: int, hand: int) -> Picture:
    size, numbers = ranks * copies, f"each of 1 to {ranks}" if ranks > 1 else "of the number 1"
    return {"decks": [size], "told": f"The deck has {size} cards: {copies} {numbers}."}
