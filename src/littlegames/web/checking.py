"""Checking what a request brings: its size, its names and its house rules."""

from collections.abc import Mapping
from typing import Any

from fastapi import Request

from littlegames.text.errors import blame
from littlegames.text.names import check_name

from .limits import Limits, RefusedError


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


def name_or(typed: str, otherwise: str) -> str:
    with blame("name"):
        return check_name(typed.strip() or otherwise)
