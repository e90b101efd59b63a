"""Getting a seat, keeping it when an answer is lost, and giving it up."""

import time

import pytest

HOST, GUEST, PHONE = ("h" * 22, "g" * 22, "p" * 22)


def post(site, path, **body):
    return site.client.post(f"/api/{path}", json=body)


def rows(site, *tokens):
    return post(site, "seats", tokens=tokens).json()["seats"]


def test_opening_and_joining_can_be_sent_again(site):
    opened = [post(site, "tables", opponent="friend", token=HOST).json() for _ in range(2)]
    assert opened[0] == opened[1]
    assert len(site.store.open_tables()) == 1
    invite = f"invites/{site.sit(HOST).table['invite']}"
    assert post(site, invite, token=HOST).status_code == 409
    joined = [post(site, invite, token=GUEST).json() for _ in range(2)]
    assert joined == [opened[0] | {"seat": 1, "token": GUEST}] * 2
    for late in (post(site, invite, token=PHONE), site.client.get(f"/api/{invite}")):
        assert (late.status_code, late.json()["table"]) == (404, opened[0]["table"])
    assert post(site, "tables", opponent="easy", token="short").status_code == 400


@pytest.mark.parametrize("meant", ["me", "opponent"])
def test_a_late_decline_leaves_the_other_seats_offer_standing(site, meant):
    host, guest = site.friends()
    guest.about("resign")
    (guest if meant == "me" else host).about("rematch")
    standing = "opponent" if meant == "me" else "me"
    assert host.ask({"type": "decline", "game": 1, "offer": meant}) == ""
    assert (host.table["rematch"], host.table["declined"]) == (standing, None)
    host.ask({"type": "decline", "game": 1, "offer": standing})
    assert host.table["rematch"] is None


def test_a_new_link_asked_for_while_waiting_does_not_unseat_a_friend_who_came_since(site):
    host = site.against("friend")
    post(site, f"invites/{host.table['invite']}", token=GUEST)
    assert "no new link was made" in host.ask({"type": "reinvite", "game": 0})
    assert rows(site, GUEST)[0]["state"] == "your-move"


@pytest.mark.parametrize("kind", ["move", "resign", "leave", "reinvite"])
def test_an_action_from_before_a_new_link_does_nothing_to_the_new_game_1(make_site, kind):
    host = (site := make_site()).against("friend", specials=0, hand=8)  # Every card is held.
    post(site, f"invites/{host.table['invite']}", token=GUEST)
    queued = host.move(type=kind, invite_number=host.table["invite_number"])
    host.ask({"type": "reinvite"})
    post(site, f"invites/{host.table['invite']}", token=PHONE)
    site.close()
    host = make_site().sit(host.token)
    before = host.table
    assert "a new link has been made" in host.ask(queued)
    assert (host.table, before["game"]) == (before, 1)
    assert host.ask(queued | {"invite_number": before["invite_number"]}) == ""
    assert host.table != before


def test_a_late_hint_is_not_given_for_another_turn(site):
    # With special cards, an All-In and a ban could leave no card to give a hint about.
    (seat := site.against("easy", specials=0)).play()
    assert "has been played" in seat.ask({"type": "hint", "game": 1, "turn": 1})
    assert seat.ask({"type": "hint", "game": 1, "turn": 2}) == ""


def test_an_action_sent_again_under_its_id_has_no_effect(site):
    host, guest = site.friends()
    guest.about("resign")
    offer = {"type": "rematch", "game": 1, "id": "one"}
    host.ask(offer)
    guest.about("decline")
    assert host.ask(offer) == ""
    assert (host.table["rematch"], host.table["declined"]) == (None, "opponent")
    assert host.heard.count({"type": "done", "id": "one"}) == 2
    assert "not been dealt" in host.ask(offer | {"game": 7, "id": "two"})
    assert host.heard[-2]["id"] == "two"
    for seat in (host, guest):
        seat.about("rematch")
    assert "a new one has begun" in host.ask({"type": "resign", "game": 1})


@pytest.mark.parametrize("message", [{"type": "close"}, {"type": "leave", "game": 0}])
def test_closing_a_waiting_table_never_resigns_a_game(site, message):
    host, _ = site.friends()
    assert "has sat down" in host.ask(message)
    assert (host.table["closed"], host.table["outcomes"]) == (None, [])
    waiting = site.against("friend")
    assert waiting.ask(message) == waiting.ask(message) == ""
    assert waiting.table["closed"] == "left"


def test_a_new_link_ends_the_old_one_and_frees_a_seat_that_was_never_used(site):
    host = site.against("friend")
    old = host.table["invite"]
    host.ask({"type": "reinvite"})
    assert post(site, f"invites/{old}").status_code == 404
    post(site, f"invites/{host.table['invite']}", token=GUEST)
    host.ask()
    assert host.table["can_reinvite"]
    host.play()
    carry = post(site, f"seats/{GUEST}/carry").json()["code"]
    host.ask({"type": "reinvite"})
    assert ("view" in host.table, rows(site, GUEST)) == (False, [None])
    assert "made a new link" in site.client.get(f"/api/carry/{carry}").json()["error"]
    guest = site.sit(post(site, f"invites/{host.table['invite']}", name="Cy").json()["token"])
    assert (guest.table["game"], guest.table["opponent_ready"]) == (1, False)
    for seat in (host, guest):
        assert "only by a host" in seat.ask({"type": "reinvite"})
        assert not seat.table["can_reinvite"]
    assert host.table["opponent_name"] == "Cy"


def test_a_guest_who_has_chosen_keeps_the_seat_while_away(site):
    host = site.against("friend", specials=0)
    post(site, f"invites/{host.table['invite']}", token=GUEST)
    moves = (
        {"type": "move", "game": 1, "turn": 1, "card": card} for card in ("jab", "guard", "trip")
    )
    assert any(post(site, f"seats/{GUEST}", **move).is_success for move in moves)
    assert "only by a host" in host.ask({"type": "reinvite"})


def test_your_tables_are_as_they_stand_now_with_their_dates(make_site):
    began, site = time.time(), make_site()
    waiting, over, (host, guest) = site.against("friend"), site.against("easy"), site.friends()
    host.play()
    over.about("resign")
    tokens = [seat.token for seat in (waiting, over, host, guest)]
    listed = rows(site, *tokens)
    assert [(row["state"], row["opponent_name"], row["turn"]) for row in listed] == [
        ("waiting", None, 0),
        ("over", "Easy", 0),
        ("their-move", "Bob", 1),
        ("your-move", "Ann", 1),
    ]
    assert all(began <= row["opened"] <= row["changed"] <= time.time() for row in listed)
    site.close()
    site = make_site()
    assert rows(site, *tokens, "unknown") == [*listed, None]
    for _ in range(2):
        left = post(site, f"seats/{host.token}", type="leave").json()
        assert (left["state"], left["outcomes"]) == ("closed", ["lost"])


def test_a_seat_is_carried_to_one_more_device(site):
    seat = site.against("easy")
    offer = post(site, f"seats/{seat.token}/carry").json()
    path = f"carry/{offer['code']}"
    assert offer["link"].endswith(f"/#/{path}")
    assert seat.token not in str(offer)
    assert site.client.get(f"/api/{path}/qr.svg").is_success
    answers = [post(site, path, token=token).status_code for token in (PHONE, PHONE, GUEST)]
    assert answers == [200, 200, 404]
    site.sit(PHONE).play()
    seat.ask()
    assert seat.table["view"]["turn"] == 2


def test_too_many_links_to_a_seat_are_refused_and_the_first_still_works(site):
    token = site.against("easy").token
    first, *_, last = (post(site, f"seats/{token}/carry").json() for _ in range(21))
    assert "20 unused links" in last["error"]
    assert post(site, f"carry/{first['code']}").is_success


def test_a_link_to_carry_a_seat_runs_out(make_site):
    site = make_site(carry_minutes=0)
    offer = post(site, f"seats/{site.against('easy').token}/carry").json()
    assert "has expired" in post(site, f"carry/{offer['code']}").json()["error"]
