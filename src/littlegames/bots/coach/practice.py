"""Going back to a turn of a recorded game, to play on from there."""

from random import Random

from littlegames.mindreader import Game, RandomChance
from littlegames.records import Record
from littlegames.records.mindreader import replay
from littlegames.support.errors import BadInputError

from ..levels.hard import Hard


def positions_in(record: Record, rng: Random) -> list[Game]:
    """The game as it waited for each turn's cards. `rng` makes any draws from there on."""
    games: list[Game] = []
    replay(record, watch=lambda game: games.append(game.copy(RandomChance(rng))))
    return [game for game in games if not game.result]


def try_again(record: Record, seat: int, turn: int, rng: Random) -> Game:
    """The game before that turn, with `hard` opposite and all that `seat` had not seen redealt."""
    games = positions_in(record, rng)
    if not 1 <= turn <= len(games):
        raise BadInputError(f"that game's turns are 1 to {len(games)}")
    game = games[turn - 1]
    # Only the deal is taken from the new game, so that seats and past events stay as they were.
    dealt = Game.from_view(game.view(seat), rng).players[1]
    you, computer = game.players[seat], game.players[1 - seat]
    computer.hand, computer.deck, computer.bot = dealt.hand, dealt.deck, Hard(rng)
    you.name, computer.name = "You", "Hard"
    return game
