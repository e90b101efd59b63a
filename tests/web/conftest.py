from contextlib import ExitStack, closing
from urllib.parse import urljoin

import pytest
from browsing import PATIENCE, launch_chromium
from playwright.sync_api import sync_playwright
from serving import Seat, Server
from starlette.testclient import TestClient

from littlegames.web.addresses import Addresses
from littlegames.web.app import make_app
from littlegames.web.limits import Limits
from littlegames.web.storage.store import Store

HERE = "http://127.0.0.1:8642"
LOOPBACK = Addresses("127.0.0.1", HERE)


class Site:
    """The application in this process, with limits that a test can choose."""

    def __init__(self, stack, folder, addresses=LOOPBACK, **limits):
        self._stack, self.store = stack, stack.enter_context(closing(Store(folder)))
        limits = Limits(**{"messages_a_second": 10_000} | limits)
        self.client = stack.enter_context(TestClient(make_app(self.store, addresses, limits), HERE))

    def open(self, opponent, name="Ann", **rules):
        return self.client.post(
            "/api/tables", json={"name": name, "opponent": opponent, "rules": rules}
        )

    def sit(self, token, **options):
        url = f"ws://127.0.0.1:8642/api/seats/{token}"
        seat = Seat(self._stack.enter_context(self.client.websocket_connect(url, **options)))
        seat.token = token
        return seat

    def against(self, opponent, **rules):
        return self.sit(self.open(opponent, **rules).json()["token"])

    def friends(self, **rules):
        host = self.against("friend", **rules)
        joined = self.client.post(f"/api/invites/{host.table['invite']}", json={"name": "Bob"})
        guest = self.sit(joined.json()["token"])
        host.ask()
        return host, guest

    def close(self):
        self._stack.close()


@pytest.fixture
def make_site(tmp_path):
    with ExitStack() as sites:

        def make(folder=tmp_path / "data", **options):
            return Site(sites.enter_context(ExitStack()), folder, **options)

        yield make


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture
def server(tmp_path):
    yield (server := Server(tmp_path / "data"))
    server.kill()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    yield (server := Server(tmp_path_factory.mktemp("data")))
    server.kill()


@pytest.fixture(scope="module")  # No longer: while Playwright runs, asyncio.run cannot.
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser, request):
    """Open the site in a browser context of its own. Any script or CSP error fails.

    Tests share a server, but for those that ask for `server` in order to stop it.
    """
    own = "server" in request.fixturenames
    server = request.getfixturevalue("server" if own else "shared_server")
    contexts, faults = [], []

    def open_page(url=server.url, before=None, **options):
        contexts.append(context := browser.new_context(**{"reduced_motion": "reduce"} | options))
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        context.on("request", lambda ask: server.url in ask.url or faults.append(ask.url))
        page = context.new_page()
        if before:
            before(page)
        page.goto(urljoin(server.url, url))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
