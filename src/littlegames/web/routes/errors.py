"""Every refusal as JSON with an `error`, in the page's words where the console has its own."""

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from littlegames.support.errors import FieldError
from littlegames.web.limits import FAULT

RULE_LABELS = {
    "lives": "the number of lives",
    "hand": "the starting hand",
    "basics": "the copies of Jab, Guard and Trip",
    "specials": "the copies of each other card",
    "max_turns": "the turn limit",
    "tie_effects": "whether tied cards take effect",
    "ranks": "the highest number",
    "copies": "the copies of each number",
}
NOT_FOUND = "there is nothing at that address"


async def refuse(request: Request, error: Exception) -> JSONResponse:
    body = getattr(error, "details", {}) | {"error": str(error)}
    if isinstance(error, FieldError):
        if error.field in RULE_LABELS:
            body |= {"error": f"{RULE_LABELS[error.field]} {error.problem}", "rule": error.field}
        elif error.field in ("file", "deck"):  # A card table's cell is better told with its row.
            body["error"] = error.problem
    return JSONResponse(body, getattr(error, "status", 400))


async def refuse_route(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, HTTPException)
    why = NOT_FOUND if error.status_code == 404 else f"{request.method:.20} cannot be used there"
    return JSONResponse({"error": why}, error.status_code, error.headers)


async def admit_fault(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"error": FAULT}, 500)
