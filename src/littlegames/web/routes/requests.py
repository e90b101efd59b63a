"""Checking what a request brings: its size, its names, its house rules and its cards.

No text from a request may reach `Rules(cards=...)` or `find_set`, which would take it for a path.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter, ValidationError

from littlegames.card_tables.card_sets import parse_set, shipped_sets
from littlegames.mindreader import CardSet, Rules
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records.mindreader import DEFAULT_RULES, RULES_WITH_CARDS
from littlegames.records.silly import DEFAULT_RULES as SILLY_RULES
from littlegames.silly import GameModel
from littlegames.support.errors import blame
from littlegames.support.names import check_name, check_typed_name
from littlegames.web.limits import Limits, RefusedError
from littlegames.web.storage.database import hashed
from littlegames.web.worker import Worker

from .messages import ASKED_SETS, SECRET, AskedSet, HouseRules, NamedTable, parse

T = TypeVar("T")
UNNAMED = "custom"
SEAT_SETS = ("the first deck", "the second deck")


class RequestReader:
    """Reads requests, and has the workers for the long work that they bring."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.worker = limits, Worker(limits.long_jobs)
        # Opening a table has a worker of its own, so that it never waits behind a review.
        self._card_worker = Worker(limits.long_jobs)

    async def body(self, request: Request, most: int | None = None) -> bytes:
        most, body = most or self.limits.request_bytes, bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise RefusedError(f"that is too large: the limit is {most:,} bytes", 413)
        return bytes(body)

    async def message(self, request: Request, kind: TypeAdapter[T], most: int | None = None) -> T:
        return parse(kind, await self.body(request, most))

    async def answer(self, work: Callable[[T], object], given: T) -> Response:
        return await self.worker.run(lambda: JSONResponse(work(given)))

    async def rules(self, asked: HouseRules) -> Rules:
        if asked.brings_cards:  # A card table may be long.
            return await self._card_worker.run(rules_asked, asked)
        return rules_asked(asked)


def settled(defaults: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := changes.keys() - defaults.keys():
        raise ValueError(
            f"there is no rule {min(unknown)[:30]!r}; choose from {', '.join(defaults)}"
        )
    return {**defaults, **changes}


def rules_asked(asked: HouseRules) -> Rules:
    changes = dict(asked.rules)
    given = [each for each in (asked.cards, changes.pop("cards", None)) if each is not None]
    with blame("cards"):
        if given and given[0] != given[-1]:
            raise ValueError("they are given both beside the rules and among them, and differ")
        try:
            sets = sets_asked(ASKED_SETS.validate_python(given[0] if given else CLASSIC))
        except ValidationError:
            raise ValueError("give a deck's name, a card table's text, or a list of two") from None
    with blame("house rules"):
        settings = settled(DEFAULT_RULES, changes)
        if changes.keys() - RULES_WITH_CARDS and any(each.name != CLASSIC for each in sets):
            raise ValueError(
                "only the classic deck lets you choose the copies of basic and special cards"
            )
        return Rules(**settings, cards=sets)


def silly_rules_asked(changes: Mapping[str, Any]) -> dict[str, Any]:
    with blame("house rules"):
        rules = settled(SILLY_RULES, changes)
        GameModel.check_rules(**rules)
    return rules


def sets_asked(asked: AskedSet | list[AskedSet]) -> list[CardSet]:
    """One set for both seats, or one for each."""
    listed = asked if isinstance(asked, list) else [asked]
    if len(listed) == 1:
        return [_set_asked(listed[0])]
    sets = []
    for which, each in zip(SEAT_SETS, listed, strict=True):
        with blame(which):
            sets.append(_set_asked(each))
    return sets


def _set_asked(asked: AskedSet) -> CardSet:
    if isinstance(asked, NamedTable):
        return _labelled(parse_set(asked.text, UNNAMED), asked.name)
    if len(asked.strip().splitlines()) > 1:  # A table has a header and a row at least.
        return parse_set(asked, UNNAMED)
    shipped = shipped_sets()
    if (name := asked.strip().lower()) not in shipped:
        raise ValueError(
            f"there is no deck {asked[:30]!r}; choose from {', '.join(shipped)}, "
            "or send a card table's text"
        )
    return shipped[name]


def _labelled(card_set: CardSet, name: str) -> CardSet:
    """The set under this name, or "my NAME" if it would pass for a shipped set that differs."""
    with suppress(ValueError):  # A bad name is only a bad label, so the set stays unnamed.
        name = check_name(name)
        if shipped_sets().get(name.lower(), card_set) != card_set:
            name = f"my {name}"
        return CardSet(card_set.deck, name, card_set.flavors, card_set.icons)
    return card_set


def player_of(key: str) -> str:
    """The id under which the database keeps a key's player."""
    if not re.fullmatch(SECRET, key):
        raise RefusedError("a key is 22 to 64 letters, digits, hyphens and underscores")
    return hashed(key)


def game_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise RefusedError("there is no game with that number", 404)
    return int(text)


def name_or(given: str, otherwise: str, *, typed: bool = True) -> str:
    """A checked name, or `otherwise`. One from a record is not `typed`, and may look blank."""
    with blame("name"):
        name = given.strip() or otherwise
        return check_typed_name(name) if typed else check_name(name)
