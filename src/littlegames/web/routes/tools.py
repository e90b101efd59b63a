"""The routes that keep nothing: the guide, checks, reviews and Silly deals."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from littlegames.bots.coach import strategy
from littlegames.bots.levels import DEFAULT_LEVEL, LEVELS
from littlegames.mindreader import Rules, wording
from littlegames.mindreader.card_set import classic_set
from littlegames.mindreader.cards import BEATS, TYPES
from littlegames.mindreader.rules import LIMITS
from littlegames.records import mindreader, replay, silly
from littlegames.records.decks import parse_deck
from littlegames.records.reading import names_in, parse_record
from littlegames.records.replaying import game_in
from littlegames.silly import GameModel, game_model
from littlegames.support.errors import blame
from littlegames.support.names import LONGEST_NAME, NAMES
from littlegames.support.text_files import text_of
from littlegames.web.addresses import Addresses
from littlegames.web.printing import sheet_of
from littlegames.web.tables.views import Json, cards_of
from littlegames.web.worker import Worker

from . import messages, workshop
from .links import links_to
from .replays import silly_page, study_of
from .requests import RequestReader, name_or, sets_asked, silly_rules_asked

LONGEST_DECK = 100_000  # characters; over 60 for each card of the largest deck
SILLY_LIMITS = {
    "ranks": (1, game_model.MOST_RANKS),
    "copies": (1, game_model.MOST_COPIES),
    "hand": (1, (game_model.MOST_RANKS * game_model.MOST_COPIES - 1) // 2),
}


class ToolRoutes:
    def __init__(self, reader: RequestReader, addresses: Addresses) -> None:
        self._reader, self._limits, self._addresses = reader, reader.limits, addresses
        # The page checks a draft or a file before it opens a table with it, so neither may wait
        # behind a review. A draft is checked as it is typed, and a large workbook can be slow.
        self._drafts, self._files = Worker(self._limits.long_jobs), Worker(self._limits.long_jobs)
        self.router = router = APIRouter(prefix="/api")
        router.get("/guide")(self.guide)
        router.post("/rules")(self.try_rules)
        router.post("/sets")(self.check_set)
        router.post("/sets/draft")(self.check_draft)
        router.post("/sets/sheet")(self.sheet)
        router.get("/sets/links")(self.workshop_links)
        router.post("/studies")(self.study)
        router.post("/silly")(self.silly)

    async def guide(self) -> Json:
        return {
            "cards": cards_of(classic_set()),
            "sets": workshop.shipped(),
            "levels": [
                {"id": name, "title": level.title, "summary": level.summary}
                for name, level in LEVELS.items()
            ],
            "default_level": DEFAULT_LEVEL,
            "beats": BEATS,
            "told": wording.tell_rules(Rules()),
            "strategy": {
                "introduction": strategy.INTRODUCTION,
                "lessons": [lesson._asdict() for lesson in strategy.lessons()],
            },
            "rules": {"mindreader": mindreader.DEFAULT_RULES, "silly": silly.DEFAULT_RULES},
            "ranges": {"mindreader": LIMITS, "silly": SILLY_LIMITS},
            "card_limits": workshop.CARD_LIMITS,
            "figures": workshop.FIGURES,
            "wordings": workshop.WORDINGS,
            "longest_name": LONGEST_NAME,
            "request_bytes": self._limits.request_bytes,
            "idle_hours": self._limits.idle_hours,
        }

    async def try_rules(self, request: Request) -> Json:
        asked = await self._reader.message(request, messages.RULES_TO_TRY)
        if asked.game == "silly":
            return _silly_deck(**silly_rules_asked(asked.rules))
        return _decks(await self._reader.rules(asked))

    async def check_set(self, request: Request, sheet: str | None = None) -> Response:
        data = await self._reader.body(request)
        return await _answer(self._files, lambda: workshop.check_file(data, sheet))

    async def check_draft(self, request: Request) -> Response:
        draft = await self._reader.message(request, messages.DRAFT)
        workshop.check_draft_size(draft.rows)
        return await _answer(self._drafts, lambda: workshop.check_draft(draft.rows))

    async def sheet(self, request: Request) -> Response:
        table = await self._reader.message(request, messages.NAMED_TABLE)
        return await self._reader.answer(_sheet, table)

    async def workshop_links(self, request: Request) -> Json:
        return links_to("workshop", request, self._addresses)

    async def study(self, request: Request) -> Response:
        return await self._reader.answer(self._study, await self._reader.body(request))

    async def silly(self, request: Request) -> Response:
        asked = await self._reader.message(request, messages.SILLY_DEAL)
        return await self._reader.answer(self._deal, asked)

    def _study(self, data: bytes) -> Json:
        with blame("cannot use that file"):
            record = parse_record(text_of(data))
            if game_in(record) == "mindreader":
                return study_of(record)
            dealt, unfinished = silly.deal(record), not record.get("result")
            most = self._limits.silly_turns
            page = silly_page(dealt, names_in(record), 0, most, unfinished=unfinished)
            replay(record)  # Now that it is known to be short enough, check its result too.
            return page

    def _deal(self, asked: messages.SillyDeal) -> Json:
        rules, given = silly_rules_asked(asked.rules), bool(asked.deck.strip())
        # A loaded record comes back here for its later pages, always with its deck.
        names = [name_or(*each, typed=not given) for each in zip(asked.names, NAMES, strict=True)]
        with blame("the deck"):
            if len(asked.deck) > LONGEST_DECK:
                raise ValueError(f"it is too long: the limit is {LONGEST_DECK:,} characters")
            model = GameModel(parse_deck(asked.deck, rules) if given else None, **rules)
        most = self._limits.silly_turns
        return silly_page(model, names, asked.start, most, unfinished=asked.unfinished)


async def _answer(worker: Worker, work: Callable[[], Json]) -> Response:
    """Run the work and write its JSON in a worker, as a long answer would hold up the tables."""
    return await worker.run(lambda: JSONResponse(work()))


def _sheet(table: messages.NamedTable) -> Json:
    with blame("cards"):
        return {"html": sheet_of(*sets_asked(table))}


def _decks(rules: Rules) -> Json:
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


def _silly_deck(ranks: int, copies: int, hand: int) -> Json:
    size = ranks * copies
    numbers = f"each of 1 to {ranks}" if ranks > 1 else "of the number 1"
    return {"decks": [size], "told": f"The deck has {size} cards: {copies} {numbers}."}
