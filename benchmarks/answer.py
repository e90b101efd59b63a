"""The score of the Mind Reading answer's AI against random play."""

import contextlib
import io
import random
import statistics

from littlegames.answers.mindreader import game, prompt

GAMES = 10_000


def score():
    table = game.Game()
    table._set_up(prompt.MODES["1"])
    with contextlib.redirect_stdout(io.StringIO()):
        table._play_game()
    person, computer = (player.lives for player in table._players)
    return 0.5 if computer == person else float(computer > person)


if __name__ == "__main__":
    random.seed(1)
    prompt.ask_card = lambda player, opponent: random.choice(player.legal_cards())
    scores = [score() for _ in range(GAMES)]
    margin = 1.96 * statistics.stdev(scores) / GAMES**0.5
    print(f"{statistics.mean(scores):.1%} ± {margin:.1%} over {GAMES:,} games")
