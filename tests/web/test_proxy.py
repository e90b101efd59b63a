"""A friend anywhere: the server behind a proxy, on loopback only."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, closing, suppress

import httpx2
import ifaddr
import pytest
from helpers import ROOT
from serving import Seat
from starlette.testclient import TestClient
from websockets.sync.client import connect

from littlegames.cli import main
from littlegames.web.addresses import Addresses, Route, local_routes, public_url

PUBLIC = "https://games.example/club"
BEHIND = Addresses("127.0.0.1", "http://127.0.0.1:8642", public=PUBLIC, proxies=("127.0.0.1",))


def opens(site, peer, forwarded=None):
    """Open a table in this process, as if from `peer`, and give the status."""
    client = TestClient(site.client.app, site.client.base_url, client=(peer, 1))
    client.portal = site.client.portal  # One event loop, as in the server.
    headers = {"x-forwarded-for": forwarded} if forwarded else {}
    return client.post("/api/tables", json={"opponent": "friend"}, headers=headers).status_code


def test_only_a_stated_proxy_is_believed_and_only_direct_loopback_is_spared(make_site):
    site = make_site(addresses=BEHIND, tables_an_address=1)
    assert [opens(site, "127.0.0.1") for _ in range(2)] == [200, 200]
    visitors = ["192.0.2.1", "192.0.2.9, 192.0.2.1", "2001:db8::1", "2001:db8::2", "192.0.2.2"]
    assert [opens(site, "127.0.0.1", each) for each in visitors] == [200, 429, 200, 429, 200]
    assert [opens(site, "192.0.2.7", each) for each in ("192.0.2.3", "127.0.0.1")] == [200, 429]
    assert [opens(site, "127.0.0.2", each) for each in ("192.0.2.4", "192.0.2.5")] == [200, 429]


def test_a_proxy_is_believed_when_an_ipv6_socket_gives_its_address_in_mapped_form(make_site):
    site = make_site(addresses=BEHIND._replace(proxies=("10.0.0.0/8", "::1")), tables_an_address=1)
    for peer, statuses in (("::ffff:10.1.2.3", [200, 200]), ("::ffff:11.1.2.3", [200, 429])):
        assert [opens(site, peer, each) for each in ("192.0.2.1", "192.0.2.2")] == statuses


def test_leaving_a_table_makes_room_for_its_address(make_site):
    site = make_site(tables_an_address=1)
    seat = site.against("easy")
    assert "limit of 1 open" in site.open("easy").json()["error"]
    seat.ask({"type": "leave"})
    assert site.open("easy").is_success


@pytest.mark.parametrize("prefix", ["", "/club"])
@pytest.mark.parametrize("host", ["games.example", "127.0.0.1:8642"])
def test_a_proxy_may_keep_or_change_the_path_and_the_host(make_site, prefix, host):
    site = make_site(addresses=BEHIND)
    invite, headers = site.against("friend").table["invite"], {"host": host}
    for origin, status in (("https://elsewhere.example", 403), ("https://games.example", 200)):
        path = f"{prefix}/api/invites/{invite}"
        answer = site.client.get(path, headers=headers | {"origin": origin})
        assert answer.status_code == status
    assert answer.json()["link"] == f"{PUBLIC}/#/join/{invite}"


def test_the_host_is_told_to_open_the_address_that_invites_use(server):
    server.kill()
    server.start("--public-url", PUBLIC)
    token = server.post("tables", opponent="friend")["token"]
    assert server.told_to_open == f"{PUBLIC}/"
    assert server.post(f"seats/{token}/carry")["link"].startswith(server.told_to_open)


def test_a_public_url_is_spelled_as_browsers_will_and_a_bad_one_is_refused(cli):
    assert public_url(" HTTPS://Café.example:443/Club/ ") == "https://xn--caf-dma.example/Club"
    for bad in ("games.example", "ftp://a", "https://a/b?c", "https://a/api", "https://a:x", ""):
        status, _, err = cli("serve", "--port", "0", "--public-url", bad)
        assert (status, "--public-url" in err) == (2, True)


@pytest.mark.parametrize(
    ("wi_fi", "vpn"),
    [
        (("wlp2s0", 24), ("nordlynx", 16)),
        (("en0", 24), ("utun3", 24)),
        (("en0", 24), ("office", 32)),
        (("Intel(R) Wi-Fi 6 AX201", 24), ("PANGP Virtual Ethernet Adapter", 24)),
    ],
)
def test_a_vpn_is_offered_but_never_first(monkeypatch, wi_fi, vpn):
    found = {"10.0.0.2": vpn, "10.9.9.9": wi_fi}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)])
        for ip, (name, prefix) in found.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    first, second = local_routes(80)
    assert (first.url, second.label[:3]) == ("http://10.9.9.9:80", "VPN")


def test_an_invite_has_a_link_and_a_code_for_each_address(make_site):
    routes = (Route("http://192.0.2.1:8642", "Wi-Fi"), Route("http://192.0.2.2:8642", "VPN"))
    site = make_site(addresses=Addresses("0.0.0.0", "http://127.0.0.1:8642", True, routes))
    path = f"/api/invites/{site.against('friend').table['invite']}"
    assert [each["label"] for each in site.client.get(path).json()["links"]] == ["Wi-Fi", "VPN"]
    codes = [site.client.get(f"{path}/qr.svg?link={number}") for number in range(3)]
    assert [code.status_code for code in codes] == [200, 200, 404]
    assert codes[0].content != codes[1].content


def test_on_a_network_the_host_is_told_to_open_the_invites_own_address(
    monkeypatch, make_site, tmp_path, capsys
):
    routes = (Route("http://192.0.2.1:8642", "Wi-Fi"), Route("http://192.0.2.2:8642", "VPN"))
    addresses = Addresses("0.0.0.0", "http://127.0.0.1:8642", True, routes)
    monkeypatch.setattr("littlegames.web.addresses.listen", lambda *_: (ExitStack(), addresses))
    monkeypatch.setattr("littlegames.web.app.serve", lambda *_: None)
    main(["serve", "--host", "0.0.0.0", "--data", str(tmp_path / "served")])
    said = capsys.readouterr().out
    site = make_site(addresses=addresses)
    invite = site.against("friend").table["invite"]
    link = site.client.get(f"/api/invites/{invite}").json()["link"]
    assert said.startswith(f"Open {link.partition('/#')[0]} in your browser.")
    assert "at http://127.0.0.1:8642 are still there" in said


@pytest.mark.parametrize(
    ("peer", "opened", "headers", "usual"),
    [
        ("192.0.2.1", "192.0.2.1", {}, "http://127.0.0.1:8642"),
        ("192.0.2.2", "192.0.2.2", {}, "http://192.0.2.1:8642"),
        ("127.0.0.1", "localhost", {}, "http://192.0.2.1:8642"),
        ("127.0.0.1", "127.0.0.1", {}, "http://192.0.2.1:8642"),
        ("192.0.2.77", "192.0.2.1", {}, None),
        ("192.0.2.1", "192.0.2.1", {"x-forwarded-for": "192.0.2.77"}, None),
    ],
)
def test_an_invite_opened_on_the_servers_computer_leads_back_to_its_usual_address(
    make_site, peer, opened, headers, usual
):
    routes = (Route("http://192.0.2.1:8642", "Wi-Fi"), Route("http://192.0.2.2:8642", "VPN"))
    site = make_site(addresses=Addresses("0.0.0.0", "http://127.0.0.1:8642", True, routes))
    path = f"/api/invites/{site.against('friend').table['invite']}"
    client = TestClient(site.client.app, f"http://{opened}:8642", client=(peer, 1))
    client.portal = site.client.portal  # The database belongs to that one's thread.
    assert client.get(path, headers=headers).json()["usual_address"] == usual


@pytest.fixture
def caddy(server, tmp_path):
    """The set-up of docs/server.md, on a loopback port. Gives its URL, and trust in it."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no caddy on the PATH")
    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        name = f"localhost:{free.getsockname()[1]}"
    manual = (ROOT / "docs/server.md").read_text("utf-8").replace("example.org", name)
    flags = re.search(r"^littlegames serve (--public-url .*)", manual, re.MULTILINE)[1].split()
    server.kill()
    server.start(*flags)
    site = re.search(r"```caddyfile\n(.*?)```", manual, re.DOTALL)[1]
    private = ["admin off", "default_bind 127.0.0.1", "local_certs", "skip_install_trust"]
    settings = "\n".join(["{", *private, "auto_https disable_redirects", "}", site])
    (tmp_path / "Caddyfile").write_text(settings.replace(":8642", f":{server.port}"))
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | home) as proxy:
        try:
            yield flags[1], _trust(flags[1], tmp_path / "caddy/pki/authorities/local/root.crt")
        finally:
            proxy.kill()


def _trust(url, authority):
    for _ in range(600):
        with suppress(OSError, httpx2.TransportError):
            context = ssl.create_default_context(cafile=authority)
            httpx2.get(url, verify=context, trust_env=False)
            return context
        time.sleep(0.1)
    return pytest.fail("caddy did not start")


def test_two_friends_play_through_caddy_as_the_manual_sets_it_up(caddy):
    url, trust = caddy
    origin = url.rpartition("/")[0]
    with ExitStack() as stack:
        options = {"headers": {"origin": origin}, "follow_redirects": True, "timeout": 30}
        client = stack.enter_context(httpx2.Client(verify=trust, trust_env=False, **options))

        def sit(path, **body):
            token = client.post(f"{url}/api/{path}", json=body).json()["token"]
            address = f"wss{url.removeprefix('https')}/api/seats/{token}"
            return Seat(stack.enter_context(connect(address, ssl=trust, origin=origin, proxy=None)))

        page = client.get(url)
        for part in re.findall(r'(?:src|href)="([^"#]+)"', page.text):
            assert client.get(page.url.join(part)).is_success
        assert (page.url, "js/main.js" in page.text) == (f"{url}/", True)
        invite = (host := sit("tables", opponent="friend")).table["invite"]
        assert client.get(f"{url}/api/invites/{invite}").json()["link"] == f"{url}/#/join/{invite}"
        guest = sit(f"invites/{invite}")
        host.play()
        guest.play()
        assert guest.table["view"]["turn"] == 2
