import json
import signal
import time

import httpx2
import ifaddr
import pytest
from helpers import RECORDS
from serving import Seat
from starlette.testclient import WebSocketDenialResponse
from websockets.exceptions import ConnectionClosed

from littlegames.web import addresses
from littlegames.web.addresses import Addresses, Route

WI_FI = Route("http://192.168.1.5:8642", "Wi-Fi (wlan0)")
SHARED = Addresses("0.0.0.0", "http://127.0.0.1:8642", True, (WI_FI,))


@pytest.mark.parametrize("path", ["/", "/js/main.js", "/api/guide", "/absent"])
def test_every_answer_has_a_strict_policy(site, path):
    policy = site.client.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.example:8642"},
        {"host": "127.0.0.1.example"},
        {"host": "192.168.1.5:8642"},
        {"host": "[::1"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(site, headers):
    token = site.open("easy").json()["token"]
    assert (
        site.client.post("/api/tables", json={"opponent": "easy"}, headers=headers).status_code
        == 403
    )
    with pytest.raises(WebSocketDenialResponse):
        site.sit(token, headers=headers)


def test_on_the_network_the_invite_shows_an_address_that_works_there(make_site):
    site = make_site(addresses=SHARED)
    path = f"/api/invites/{site.against('friend').table['invite']}"
    assert site.client.get(path).json()["link"].startswith(WI_FI.url)
    assert site.client.get(path, headers={"host": "192.168.1.5:8642"}).status_code == 200
    assert site.client.get(path, headers={"host": "elsewhere.example"}).status_code == 403


def test_the_network_address_is_a_real_adapters(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.1.1",
        "wlan0": "192.168.1.5",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.local_routes(8642)[0] == WI_FI


def test_nothing_from_the_network_loads_a_bot_file(site, tmp_path):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    player = f"{tmp_path / 'bot.py'}:Bot"
    assert site.open(player).status_code == 400
    assert site.client.post("/api/studies", json=RECORDS[0] | {"seats": [player] * 2}).is_success
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("", "malformed"),
        ("[" * 900, "malformed"),
        ('{"type": "dance"}', "malformed"),
        ('{"type": "move"}', "Field required"),
        ('{"type": "\\ud800"}', "malformed"),
        (json.dumps({"type": "ping", "padding": "x" * 2000}), "limit of 1,024 bytes"),
    ],
)
def test_a_bad_message_gets_an_error_and_play_goes_on(site, message, cause):
    seat = site.against("easy")
    assert cause in seat.ask(message)
    seat.play()


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("tables", "{", "malformed"),
        ("tables", '{"opponent": "easy", "rules": {"lives": 0}}', "lives must be"),
        ("tables", '{"opponent": "easy", "rules": {"luck": 1}}', "no rule 'luck'"),
        ("tables", '{"opponent": "easy", "name": "a\\u001bb"}', "control characters"),
        ("tables", '{"opponent": "easy", "name": "\\u200b"}', "can be seen"),
        ("silly", '{"deck": "1 2 3"}', "missing"),
        ("silly", '{"rules": {"ranks": "many"}}', "the highest number must be"),
        ("silly", json.dumps({"deck": "1" + "\u0301" * 40_000 + "\u0316" * 40_000}), "not a card"),
        ("silly", json.dumps({"deck": "1\n" * 600_000}), "too long"),
        ("studies", "", "empty"),
        ("studies", '{"a":' + "[" * 9999, "nested"),
        ("studies", json.dumps(RECORDS[0] | {"draws": [[], []]}), "must draw"),
        ("studies", " " * 2_000_001, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_request_is_told_its_cause(site, path, body, cause):
    answer = site.client.post(f"/api/{path}", content=body)
    assert answer.is_client_error
    assert cause in answer.json()["error"]


def test_a_flood_closes_its_own_connection_only(make_site):
    site = make_site(messages_a_second=5)
    loud, quiet = site.against("easy"), site.against("easy")
    for _ in range(100):
        loud.send({"type": "ping"})
    assert "5 messages a second" in loud.until("error")["message"]
    quiet.play()


def test_limits_on_tables_tabs_deals_and_requests(make_site):
    site = make_site(open_tables=1, connections_a_seat=1, silly_turns=5, requests_a_second=10)
    seat = site.against("easy")
    assert "limit of 1 open tables" in site.open("easy").json()["error"]
    assert "already open" in site.sit(seat.token).heard[-1]["message"]
    assert "past 5 turns" in site.client.post("/api/silly", json={}).json()["error"]
    seat.ask({"type": "leave"})
    assert site.open("easy").is_success
    assert any(site.client.get("/api/guide").status_code == 429 for _ in range(500))


def test_an_idle_table_closes_and_its_seat_is_told(make_site):
    seat = make_site(idle_hours=0.2 / 3600).against("easy")
    while not seat.table["closed"]:
        seat.until("table")
    assert seat.table["closed"] == "idle"
    assert "closed" in seat.ask(seat.move())


def test_time_with_the_server_off_is_not_idleness(make_site, monkeypatch):
    (site := make_site()).open("easy")
    site.close()
    later = time.time() + 10**7
    monkeypatch.setattr(time, "time", lambda: later)
    restarted = make_site().store
    assert (len(restarted.open_tables()), restarted.open_tables(untouched_for=60)) == (1, [])


def test_the_command_listens_here_only_and_stops_cleanly(server, cli):
    assert server.url.startswith("http://127.0.0.1:")
    status, _, err = cli("serve", "--port", server.port, "--data", "other")
    assert (status, "--port" in err) == (2, True)
    with server.socket(server.post("tables", opponent="easy")["token"]) as socket:
        Seat(socket).ask()
        # Only a text frame's header: sending the rest would race with the server hanging up.
        socket.socket.sendall(b"\x81\xff" + (100_000).to_bytes(8) + b"mask")
        with pytest.raises(ConnectionClosed, match="too big"):
            socket.recv(30)
    assert httpx2.get(server.url, trust_env=False).is_success
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 130
