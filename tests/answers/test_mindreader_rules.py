"""The Mind Reading answer plays by the engine's rules, and its AI plays fair."""

import random
import re
from collections import deque

import pytest
from handing_in import holding, play_one_game

from littlegames import mindreader as engine
from littlegames.answers.mindreader import ai, prompt
from littlegames.answers.mindreader.card import Attack, Block, Throw
from littlegames.answers.mindreader.deck import Jab, Pickpocket, one_of_each
from littlegames.answers.mindreader.player import Player
from littlegames.answers.mindreader.screen import QuitError

BY_NAME = {card.name: card for card in engine.CARDS}
REASONS = {"Knockout": "knockout", "Neither": "no-plays", "That was turn": "turn-limit"}


def names(cards):
    return sorted(card.name for card in cards)


def standing(player):
    banned = player.banned and player.banned.type_name
    return player.lives, banned, names(player.hand), names(player.deck), names(player.discards)


class Luck:
    """The cards that the answer drew and lost, for the engine to draw and lose."""

    def __init__(self):
        self.picked = deque(), deque()

    def draw(self, seat, pile):
        return BY_NAME[self.picked[seat].popleft()]

    disarm = draw


class Witness:
    """Plays the answer with the given choices, and notes all that the engine needs."""

    def __init__(self, monkeypatch):
        self.said = []
        for module in ("card", "player", "prompt", "game"):
            monkeypatch.setattr(f"littlegames.answers.mindreader.{module}.say", self.say)
        self.note(monkeypatch, "draw", lambda player: player.hand)
        self.note(monkeypatch, "discard_random_card", lambda player: player.discards)

    def say(self, text="", margin=""):
        self.said.append(text.strip())

    def note(self, monkeypatch, method, pile_of):
        def noting(player):
            before = len(pile_of(player))
            original(player)
            seat = player.name != "Player 1"
            self.luck.picked[seat].extend(card.name for card in pile_of(player)[before:])

        original = getattr(Player, method)
        monkeypatch.setattr(Player, method, noting)

    def play(self, choose, tie_effects):
        """Each turn's position, choices and looks, and then the last position."""

        players, positions, choices, looks = [], [], [], []

        class Watched(Player):
            def __init__(self, name):
                super().__init__(name)
                players.append(self)
                players.sort(key=lambda player: player.name)

            def reveal(self, card):
                if self is players[0]:  # An exchange begins.
                    positions.append([standing(player) for player in players])
                    choices.append([])
                choices[-1].append(card)
                super().reveal(card)

            def discard_played_card(self):
                super().discard_played_card()
                if self is players[1]:  # An exchange ends.
                    looks.append([names(player.shown) for player in players])

        self.luck, self.said = Luck(), []
        mode = prompt.Mode("", two_people=True, tie_effects=tie_effects)
        play_one_game(mode, lambda player, opponent: choose(player), Watched)
        assert self.said[-2:] == ["", "Thanks for playing. Goodbye!"]
        del self.said[-2:]
        turns = list(zip(positions, choices, looks, strict=True))
        return turns, [standing(player) for player in players]


@pytest.fixture
def witness(monkeypatch):
    state = random.getstate()
    random.seed(1)
    yield Witness(monkeypatch)
    random.setstate(state)


def engine_standing(game):
    return [
        (p.life, p.banned, names(p.hand), names(p.deck), names(p.discards)) for p in game.players
    ]


def check_against_the_engine(witness, choose, rules):
    turns, last = witness.play(choose, rules.tie_effects)
    game = engine.Game(rules, (engine.Player("Ann"), engine.Player("Bob")), witness.luck)
    for position, cards, shown in turns:
        assert engine_standing(game) == position
        turn = game.step(*(card and BY_NAME[card.name] for card in cards))
        looks = {event.seat: names(event.cards) for event in turn.events if event.kind == "probed"}
        assert shown == [looks.get(0, []), looks.get(1, [])]
    assert engine_standing(game) == last
    assert not any(witness.luck.picked)
    ends = [player.life for player in game.players]
    if max(ends) <= 0:
        assert witness.said.pop(-2) == f"Excess damage counts: {ends[0]} against {ends[1]}."
    reason, *lives, verdict = witness.said[-4:]
    winner = game.result.winner
    assert [REASONS[start] for start in REASONS if reason.startswith(start)] == [game.result.reason]
    assert [int(line.split()[-2]) for line in lives] == [max(life, 0) for life in ends]
    assert verdict == (
        "The game is a draw." if winner is None else f"Player {winner + 1} wins the game!"
    )
    return game.result


def at_random(player):
    return random.choice(player.legal_cards() or [None])


@pytest.mark.parametrize("tie_effects", [False, True])
def test_every_turn_is_the_engines(witness, tie_effects):
    rules = engine.Rules(tie_effects=tie_effects)
    results = [check_against_the_engine(witness, at_random, rules) for _ in range(1500)]
    assert {result.winner for result in results} == {0, 1, None}
    assert {result.reason for result in results} == {"knockout", "no-plays"}


def test_two_pickpockets_stop_at_the_turn_limit(witness, monkeypatch):
    def attack_if_first_to_hold_one(player):
        attacks = [card for card in player.hand if isinstance(card, Attack)]
        return (attacks or player.hand)[0]

    decks = iter([[Pickpocket() for _ in range(4)], [Jab(), *(Pickpocket() for _ in range(3))]])
    monkeypatch.setattr("littlegames.answers.mindreader.player.new_deck", lambda: next(decks))
    jab, pickpocket = BY_NAME["Jab"], BY_NAME["Pickpocket"]
    sets = engine.CardSet({jab: 1, pickpocket: 3}), engine.CardSet({pickpocket: 4})
    rules = engine.Rules(cards=sets)
    result = check_against_the_engine(witness, attack_if_first_to_hold_one, rules)
    assert result.reason == "turn-limit"


@pytest.mark.parametrize("card", one_of_each(), ids=lambda card: card.name)
def test_each_card_does_what_its_text_says(witness, card):
    def figure(pattern):
        return int(found[1]) if (found := re.search(pattern, card.text)) else 0

    witness.luck = Luck()
    prey = next(each for each in one_of_each() if card.beats(each))
    player, opponent = holding("Player 1", [card, Jab()]), holding("Player 2", [prey, Jab()])
    player.reveal(card)
    opponent.reveal(prey)
    card.play_card(player, opponent)
    assert (10 - opponent.lives, player.lives - 10) == (figure(r"(\d) damage"), figure(r"ain (\d)"))
    assert (len(player.deck) < 36) == ("Draw a card" in card.text)
    assert (card in player.hand) == ("Keep this card" in card.text)
    assert (prey in player.hand) == ("take that too" in card.text)
    assert bool(player.discards) == ("discard your hand" in card.text)
    assert bool(opponent.discards) == ("discards a random card" in card.text)
    assert bool(opponent.shown) == ("See the opponent's hand" in card.text)
    for kind in (Attack, Block, Throw):
        assert (opponent.banned is kind) == (f"not {kind.type_name} next turn" in card.text)


def test_the_ai_sees_no_hidden_card(witness, monkeypatch):
    witness.luck = Luck()
    computer, person = holding("Computer", one_of_each(), is_computer=True), Player("Player 1")

    def choices():
        """What the computer plays in 50 games, each stopped before it changes either player."""
        played = []

        def note_and_quit(card):
            played.append(card.name)
            raise QuitError

        def make_player(name, is_computer=False):
            return computer if is_computer else person

        for player in (person, computer):
            monkeypatch.setattr(player, "draw", lambda: None)
        monkeypatch.setattr(person, "reveal", lambda card: None)
        monkeypatch.setattr(computer, "reveal", note_and_quit)
        random.seed(2)
        for _ in range(50):
            play_one_game(prompt.MODES["1"], lambda player, opponent: player.hand[0], make_player)
        assert len(played) == 50
        return played

    before = choices()
    hidden = sorted(person.hand + person.deck, key=lambda card: card.type_name)
    person = holding("Player 1", hidden[:3], hidden[3:])
    assert choices() == before
    person.show_hand()
    assert choices() != before


def test_the_ai_blocks_a_hand_that_it_knows_to_be_all_attacks(witness):
    replies = ai.likely_replies([], [Jab(), Pickpocket()], banned=Block)
    chosen = [ai.choose_card(one_of_each(), 12, replies) for _ in range(200)]
    assert sum(isinstance(card, Block) for card in chosen) > 180
