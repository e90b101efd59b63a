"""Checking what a request brings: its size, its names, its house rules and its cards."""

from collections.abc import Mapping
from typing import Any

from fastapi import Request
from pydantic import ValidationError

from littlegames.mindreader import Rules
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records.mindreader import DEFAULT_RULES, RULES_WITH_CARDS
from littlegames.text.errors import blame
from littlegames.text.names import check_name

from .limits import Limits, RefusedError
from .messages import ASKED_SETS, NewTable
from .sets import sets_asked


async def body_of(request: Request, limits: Limits) -> bytes:
    most, body = limits.request_bytes, bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise RefusedError(f"that is too large: the limit is {most:,} bytes", 413)
    return bytes(body)


def settled(defaults: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := changes.keys() - defaults.keys():
        raise ValueError(
            f"there is no rule {min(unknown)[:30]!r}; choose from {', '.join(defaults)}"
        )
    return {**defaults, **changes}


def rules_asked(asked: NewTable) -> Rules:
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


def name_or(typed: str, otherwise: str) -> str:
    with blame("name"):
        return check_name(typed.strip() or otherwise)
