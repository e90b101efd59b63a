"""Mind Reading Card Game: attack, block or throw, chosen at the same time."""

from .card_set import CardSet
from .cards import CARDS, Attack, Block, Card, Playable, Throw
from .chance import Chance, RandomChance
from .events import Result, Turn
from .game import Game, IllegalMoveError
from .player import Bot, Player
from .rules import Rules
from .view import Exchange, Side, View

__all__ = [
    "CARDS",
    "Attack",
    "Block",
    "Bot",
    "Card",
    "CardSet",
    "Chance",
    "Exchange",
    "Game",
    "IllegalMoveError",
    "Playable",
    "Player",
    "RandomChance",
    "Result",
    "Rules",
    "Side",
    "Throw",
    "Turn",
    "View",
]
