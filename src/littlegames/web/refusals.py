"""Every refusal as JSON with an `error`, in the page's words where the console has its own."""

import re

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from .limits import FAULT

RULE_LABELS = {
    "lives": "the number of lives",
    "hand": "the starting hand",
    "basics": "the copies of each basic card",
    "specials": "the copies of each special card",
    "max_turns": "the turn limit",
    "tie_effects": "whether ties land",
    "ranks": "the highest number",
    "copies": "the copies of each number",
}
RULE = re.compile(rf"^house rules: ({'|'.join(RULE_LABELS)}) must")
REWORDINGS = {
    r"choose one with --game N": "load a file that holds one of them",
    r"`littlegames replay` shows it": "load it as a record",
    r"`littlegames silly --deck` plays it": "paste it into the Silly Card Game's own deck",
    r"\bseat 0\b": "the first player",
    r"\bseat 1\b": "the second player",
    r"basics=(\d+) and specials=(\d+) make": r"\1 of each basic card and \2 of each special make",
    r"\bhand=(\d+) needs": r"a starting hand of \1 needs",
    r"for hand=(\d+)": r"for a hand of \1",
    r"ranks x copies makes": "this deck has",
    r"basics and specials shape": "the copies of basic and special cards shape",
}
NOT_FOUND = "there is nothing at that address"


async def refuse(request: Request, error: Exception) -> JSONResponse:
    body = getattr(error, "details", {}) | {"error": in_page_words(str(error))}
    if rule := _rule_at_fault(str(error)):
        body["rule"] = rule
    return JSONResponse(body, getattr(error, "status", 400))


async def refuse_route(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, HTTPException)
    why = NOT_FOUND if error.status_code == 404 else f"{request.method:.20} cannot be used there"
    return JSONResponse({"error": why, "detail": error.detail}, error.status_code, error.headers)


async def admit_fault(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"error": FAULT}, 500)


def in_page_words(message: str) -> str:
    message = RULE.sub(lambda found: f"house rules: {RULE_LABELS[found[1]]} must", message)
    for theirs, ours in REWORDINGS.items():
        message = re.sub(theirs, ours, message)
    return message


def _rule_at_fault(message: str) -> str | None:
    if found := RULE.match(message):
        return found[1]
    return "hand" if message.startswith("house rules") and "hand=" in message else None
