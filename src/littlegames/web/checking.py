"""Checking what a request brings: its size, its names, its house rules and its cards."""

from collections.abc import Mapping
from typing import Any, TypeVar

from fastapi import Request
from pydantic import TypeAdapter, ValidationError

from littlegames.mindreader import Rules
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records.mindreader import DEFAULT_RULES, RULES_WITH_CARDS
from littlegames.records.silly import DEFAULT_RULES as SILLY_RULES
from littlegames.silly import GameModel
from littlegames.support.errors import blame
from littlegames.support.names import check_name, check_typed_name

from .jobs import Jobs
from .limits import Limits, RefusedError
from .messages import ASKED_SETS, HouseRules, parse
from .sets import sets_asked

T = TypeVar("T")
SMALL = 16_384  # bytes; a larger body is parsed in a thread


class Intake:
    """Reads requests, and has the queue for the long work that they bring."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.jobs = limits, Jobs(limits.long_jobs)

    async def body(self, request: Request, most: int | None = None) -> bytes:
        most, body = most or self.limits.request_bytes, bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise RefusedError(f"that is too large: the limit is {most:,} bytes", 413)
        return bytes(body)

    async def message(self, request: Request, kind: TypeAdapter[T], most: int | None = None) -> T:
        body = await self.body(request, most)
        return parse(kind, body) if len(body) <= SMALL else await self.jobs.run(parse, kind, body)

    async def rules(self, asked: HouseRules) -> Rules:
        if asked.brings_cards:  # A card table may be long.
            return await self.jobs.run(rules_asked, asked)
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
            raise ValueError("give a set's name or a card table's text, or a list of two") from None
    with blame("house rules"):
        rules = Rules(**settled(DEFAULT_RULES, changes), cards=sets)
        if rules.cards != CLASSIC and changes.keys() - RULES_WITH_CARDS:
            raise ValueError("basics and specials shape only the classic set")
    return rules


def silly_rules_asked(changes: Mapping[str, Any]) -> dict[str, Any]:
    with blame("house rules"):
        GameModel.check_rules(**(rules := settled(SILLY_RULES, changes)))
    return rules


def game_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise RefusedError("there is no game with that number", 404)
    return int(text)


def name_or(given: str, otherwise: str, *, typed: bool = True) -> str:
    """One that is not `typed` may come from an old record, and is allowed to look blank."""
    with blame("name"):
        return (check_typed_name if typed else check_name)(given.strip() or otherwise)
