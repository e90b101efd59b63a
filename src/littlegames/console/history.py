"""A player's past games at the console: the list, the scores, their strength, the habits."""

import shlex
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from littlegames.bots.levels import HUMAN, LEVELS, PLUG_IN
from littlegames.history.sources import player_of
from littlegames.history.summaries import RIVAL, PastGame
from littlegames.history.wording import tell_gain
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.wording import count
from littlegames.support.names import YOU, isolated
from littlegames.support.program import PROGRAM
from littlegames.support.streams import printable

from .screen import Screen

OPPONENTS = {RIVAL: "the ladder's rivals", HUMAN: "people", PLUG_IN: "others"}
POINTS_A_MARK = 2
FIGURE_WIDTH = len("gained 10.0 ")
WHAT_POINTS_ARE = (
    "Points measure your chance of winning: a choice that takes it from 50% to 45% costs 5 points. "
    "Each line adds up all your choices in that game."
)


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
        if any("gain" in game.summary for game in games[-listed:]):
            screen.say(WHAT_POINTS_ARE, "dim")
        for line in _next_steps(games[-listed:], file):
            screen.say(line, "dim")
        _show_scores(screen, overview["scores"])
        screen.heading("Strength")
        screen.say("\n".join(overview["standing"]))
        if strength := overview["strength"]:
            _show_strength(screen, strength, games)
            _show_mistakes(screen, strength, games)
        screen.heading("Habits, as Psychic reads them")
        for line in overview["read"]:
            screen.say(line, "cyan")
    elif file:
        screen.say("That file holds no such game.")
    else:
        screen.say(f"No games yet. Those that you play with `{PROGRAM} mindreader` appear here.")
    for note in notes:
        screen.say(f"\n{note}")


def _tell_game(game: PastGame) -> str:
    summary = game.summary
    when = time.strftime("%Y-%m-%d %H:%M  ", time.localtime(game.saved)) if game.saved else ""
    level = LEVELS.get(summary["opponent"])
    opponent = level.title if level else summary["against"]
    details = [f"against {isolated(opponent)}"]
    if (decks := list(dict.fromkeys(summary["decks"]))) != [CLASSIC]:
        details.append(" v ".join(f"{isolated(deck)} deck" for deck in decks))
    details.append(count(summary["turns"], "turn"))
    if gain := tell_gain(summary):
        details.append(gain)
    return f"{game.number:>4}  {when}{summary['result'] or 'unfinished':<5} {', '.join(details)}"


def _next_steps(games: Sequence[PastGame], file: Path | None) -> list[str]:
    """The commands that lead on from the latest finished game and the latest unfinished one."""
    latest = {bool(game.summary["result"]): game for game in games}
    steps = []
    if game := latest.get(True):
        words = [printable(shlex.quote(str(file)))] if file else []
        words += [f"--game {game.number}"]
        words += [f"--seat {game.seat}"] if file or game.seat else []
        steps.append(f"To review one: {PROGRAM} review {' '.join(words)}")
    if not file and (game := latest.get(False)):
        steps.append(f"To go on with one: {PROGRAM} mindreader --resume --game {game.number}")
    return steps


def _show_scores(screen: Screen, scores: dict[str, dict[str, int]]) -> None:
    if scores:
        screen.heading("Scores")
    for opponent, results in scores.items():
        told = ", ".join(f"{result} {games:,}" for result, games in results.items())
        screen.say(f"Against {OPPONENTS.get(opponent) or LEVELS[opponent].title}: {told}")


def _show_strength(screen: Screen, strength: dict[str, Any], games: Sequence[PastGame]) -> None:
    """The player, the levels and then a person's progress, all on one scale."""
    screen.say("\nGames won against Hard, with the likely range in brackets:", "dim")
    screen.say(_bar("You", strength["score"], strength["ci95"]), "bold")
    for level, score in strength["levels"].items():
        screen.say(_bar(LEVELS[level].title, score))
    # For a bot the chart would show only luck, and a single stretch would repeat the first bar.
    if all(game.by_bot for game in games) or len(strength["over_time"]) == 1:
        return
    screen.say("\nYour strength over time, oldest games first:", "dim")
    for stretch in strength["over_time"]:
        first, last = (games[stretch[end] - 1].number for end in ("first", "last"))
        screen.say(_bar(f"Games {first}-{last}", stretch["score"], stretch["ci95"]))


def _bar(name: str, score: float, likely: Sequence[float] = ()) -> str:
    bar = f"{name:<16}{score:>4.0%} {'#' * (round(100 * score) // POINTS_A_MARK)}"
    return f"{bar} ({likely[0]:.0%} to {likely[1]:.0%})" if likely else bar


def _show_mistakes(screen: Screen, strength: dict[str, Any], games: Sequence[PastGame]) -> None:
    screen.heading("What your choices cost")
    screen.say("The points that each kind of choice cost you in an average game:", "dim")
    for kind in strength["mistakes"]:
        points, made = round(100 * kind["cost"], 1), f"{count(kind['choices'], 'time')} in all"
        worst = games[kind["worst"] - 1].number
        if kind["choices"] == 1:
            made = f"once, in game {worst}"
        elif points > 0:
            made += f", and it cost most in game {worst}"
        figure = f"{'gained' if points < 0 else 'cost'} {abs(points):.1f}"
        screen.say(f"{figure:<{FIGURE_WIDTH}}{kind['text']}")
        screen.say(made, "dim", indent=FIGURE_WIDTH)
