"""Cards written, and pickled, as the first release had them."""

import pickle

from helpers import ROOT, FirstCard, cards, ids, position

from littlegames.mindreader import CARDS, Attack, Block, Game, Player, Rules

TRIP, JAB, HAYMAKER = cards("trip jab haymaker")


class Everything(Attack):
    __slots__ = ()
    id, name, order = "everything", "Kitchen Sink", 12
    text = "a bit of everything"
    damage = 4
    bans = "block"

    def show_card(self, play):
        play.discard_hand()

    def play_card(self, play):
        play.hurt(self.damage + play.discarded + play.opposed)
        play.heal(1)
        play.draw(1)
        play.ban(self.bans)
        play.steal()
        play.disarm()
        play.probe()
        play.return_to_hand()


def played(card, against):
    game = position(["jab", f"{against.id} flurry suplex"], decks=("guard", ""))
    game.players[0].hand.append(card)
    return game, game.step(card, against)


def test_a_card_with_its_own_play_card_can_do_all_that_it_could():
    game, turn = played(Everything(), TRIP)
    them = game.view(0).opponent
    assert (turn.life, ids(game.players[0].hand)) == ((11, 4), "guard trip everything")
    assert (them.banned, ids(them.known), ids(them.discards)) == ("block", "suplex", "flurry")
    assert str(Everything()) == "Kitchen Sink (attack): a bit of everything"
    assert (Everything().damage, Everything().order, Everything().has_own_code) == (4, 12, True)


def test_a_block_with_its_own_play_card_returns_only_if_it_says_so():
    class Spikes(Block):
        id, name, order, text = "spikes", "Spikes", 12, "1 damage"

        def play_card(self, play):
            play.hurt(1)

    game, turn = played(Spikes(), JAB)
    assert (turn.life, ids(game.players[0].discards)) == ((10, 9), "spikes")


def test_a_subclass_that_changes_a_figure_does_and_says_so():
    class Bigger(type(HAYMAKER)):
        damage = 4

    assert (played(Bigger(), TRIP)[1].life, Bigger().text) == ((10, 6), "4 damage")
    assert Bigger() != HAYMAKER


def test_rules_with_a_deck_of_their_own_deal_it_to_both_seats():
    class Mine(Rules):
        def deck(self):
            return [Everything()] * 9

    game = Game(Mine(), (Player("A"), Player("B")), FirstCard())
    assert game.view(0).hand == game.view(1).hand == (Everything(),) * 4


def test_figures_and_order_are_on_cards_and_on_their_classes():
    assert [type(card).order for card in CARDS] == list(range(12))
    assert [type(card).damage for card in CARDS] == [1, 2, 3, 1, 0, 0, 0, 0, 1, 2, 1, 1]
    assert [card.bans for card in CARDS[-4:]] == [None, "block", "attack", "throw"]
    assert ids(card for card in CARDS if card.basic) == "jab guard trip"


def test_pickled_cards_and_views_open():
    saved = pickle.loads((ROOT / "tests/formats/pickled-1.pickle").read_bytes())
    assert saved["cards"] == CARDS
    assert [saved["counts"][card] for card in CARDS] == list(range(12))
    assert saved["view"].rules == Rules(lives=7)
    game = position(["jab", "trip"])
    assert game.step(saved["cards"][0], saved["cards"][8]).life == (10, 9)
