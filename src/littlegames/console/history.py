"""A player's past games at the console: the list, the scores, their strength, the habits."""

import shlex
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from littlegames.bots.levels import HUMAN, PLUG_IN
from littlegames.history.sources import player_of
from littlegames.history.strength import gain_in
from littlegames.history.summaries import PastGame
from littlegames.mindreader.wording import count
from littlegames.support.names import YOU, isolated
from littlegames.support.streams import printable

from .screen import Screen

OPPONENTS = {HUMAN: "people", PLUG_IN: "others"}
POINTS_A_MARK = 2
WHAT_GAIN_IS = "Each line ends with the points of winning chance that your choices won or lost."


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
        if any(game.summary["decisions"] for game in games[-listed:]):
            screen.say(WHAT_GAIN_IS, "dim")
        for line in _next_steps(games[-listed:], file):
            screen.say(line, "dim")
        _show_scores(screen, overview["scores"])
        screen.heading("Strength")
        screen.say(" ".join(overview["standing"]))
        if strength := overview["strength"]:
            _show_strength(screen, strength, games)
            _show_mistakes(screen, strength, games)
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
    summary = game.summary
    when = time.strftime("%Y-%m-%d %H:%M  ", time.localtime(game.saved)) if game.saved else ""
    opponent = summary["against"] if summary["opponent"] in OPPONENTS else summary["opponent"]
    decks = " v ".join(map(isolated, dict.fromkeys(summary["decks"])))
    details = [f"against {isolated(opponent)}", decks, count(summary["turns"], "turn")]
    details += [f"{round(100 * gain_in(summary)):+}"] if summary["decisions"] else []
    return f"{game.number:>4}  {when}{summary['result'] or 'unfinished':<5} {', '.join(details)}"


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


def _show_strength(screen: Screen, strength: dict[str, Any], games: Sequence[PastGame]) -> None:
    """The levels, and then the player over time, all on one scale."""
    rows = [(level, score, "") for level, score in strength["levels"].items()]
    for stretch in strength["over_time"]:
        first, last = (games[stretch[end] - 1].number for end in ("first", "last"))
        low, high = stretch["ci95"]
        rows.append((f"games {first}-{last}", stretch["score"], f" ({100 * low:.0f}-{high:.0%})"))
    for name, score, interval in rows:
        points = round(100 * score)
        screen.say(f"{name:<16}{points:>3}% {'#' * (points // POINTS_A_MARK)}{interval}")


def _show_mistakes(screen: Screen, strength: dict[str, Any], games: Sequence[PastGame]) -> None:
    screen.heading("Where the points went")
    screen.say("Points a game, by kind of choice. They add up to your gap to hard.", "dim")
    for kind in strength["mistakes"]:
        made = f"{count(kind['choices'], 'time')}, worst in game {games[kind['worst'] - 1].number}"
        screen.say(f"{round(-100 * kind['cost'], 1) or 0:+5.1f}  {kind['text']}: {made}")
