"""A player's past games at the console: the list, the scores, the cost of choices, the habits."""

import shlex
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from littlegames.bots.levels import HUMAN, PLUG_IN
from littlegames.history.overview import mean_cost
from littlegames.history.sources import player_of
from littlegames.history.summaries import PastGame
from littlegames.mindreader.wording import count
from littlegames.support.names import YOU, isolated
from littlegames.support.streams import printable

from .screen import Screen

OPPONENTS = {HUMAN: "people", PLUG_IN: "others"}
BAR = 16


def show_history(
    games: Sequence[PastGame],
    overview: dict[str, Any],
    listed: int,
    file: Path | None,
    notes: Sequence[str],
) -> None:
    """Show one player's `overview`, with the latest `listed` of their games."""
    screen = Screen()
    if games:
        player = player_of(games) or "several players"
        whose = "Your games" if player == YOU else f"Games of {isolated(player)}"
        screen.heading(
            f"{whose}: the last {listed} of {len(games):,}" if listed < len(games) else whose
        )
        for game in games[-listed:]:
            screen.say(_tell_game(game))
        for line in _next_steps(games[-listed:], file):
            screen.say(line, "dim")
        _show_scores(screen, overview["scores"])
        _show_costs(screen, overview["costs"], games)
        screen.heading("Habits")
        for line in overview["read"]:
            screen.say(line, "cyan")
    elif file:
        screen.say("That file holds no such game.")
    else:
        screen.say("No games yet. Those that you play with `littlegames mindreader` appear here.")
    for note in notes:
        screen.say(f"\n{note}")


def _tell_game(game: PastGame) -> str:
    summary, cost = game.summary, mean_cost([game.summary])
    when = time.strftime("%Y-%m-%d %H:%M  ", time.localtime(game.saved)) if game.saved else ""
    opponent = summary["against"] if summary["opponent"] in OPPONENTS else summary["opponent"]
    details = [f"against {isolated(opponent)}", count(summary["turns"], "turn")]
    details += [] if cost is None else [f"cost {100 * cost:.1f}"]
    return f"{game.number:>4}  {when}{summary['result'] or 'unfinished':<10} {', '.join(details)}"


def _next_steps(games: Sequence[PastGame], file: Path | None) -> list[str]:
    """The commands that lead on from the latest finished game and the latest unfinished one."""
    latest = {bool(game.summary["result"]): game for game in games}
    steps = []
    if game := latest.get(True):
        words = [printable(shlex.quote(str(file)))] if file else []
        words += [f"--game {game.number}"]
        words += [f"--seat {game.seat}"] if file or game.seat else []
        steps.append(f"To review one: littlegames review {' '.join(words)}")
    if not file and (game := latest.get(False)):
        steps.append(f"To go on with one: littlegames mindreader --resume --game {game.number}")
    return steps


def _show_scores(screen: Screen, scores: dict[str, dict[str, int]]) -> None:
    if scores:
        screen.heading("Scores")
    for opponent, results in scores.items():
        told = ", ".join(f"{result} {games:,}" for result, games in results.items())
        screen.say(f"{OPPONENTS.get(opponent, opponent):<8} {told}")


def _show_costs(screen: Screen, costs: list[dict[str, Any]], games: Sequence[PastGame]) -> None:
    if not costs:
        return
    screen.heading("What a choice cost")
    screen.say("In points of winning chance, on average. Lower is better.", "dim")
    dearest = max(stretch["cost"] for stretch in costs) or 1
    for stretch in costs:
        first, last = (games[stretch[end] - 1].number for end in ("first", "last"))
        span = f"game {first}" if first == last else f"games {first}-{last}"
        bar = "#" * round(BAR * stretch["cost"] / dearest)
        screen.say(f"{span:<16}{100 * stretch['cost']:5.1f} {bar}")
