"""What a person does on the page, for the tests that drive a browser."""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PLAYABLE = '.hand [aria-disabled="false"]'
FREE_GAME, FRIEND, SILLY = "#/new/computer", "#/new/friend", "#/new/silly"  # their forms
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
SILLY_RECORD = json.loads((Path(__file__).parent / "formats/record-1-silly.json").read_text())
FAINT = (Path(__file__).parent / "contrast.js").read_text()
PATIENCE = 60  # seconds; only a failing test waits that long
FEATURES_OFF = (
    # These start unseen renderers for each context, which cost as much as a short test.
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # Our flag replaces Playwright's own, which keeps the browser steady and off the network.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,"
    "HttpsUpgrades,Translate,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,"
    "PreconnectToSearch"
)
FLAGS = [
    "--disable-gpu",
    f"--disable-features={FEATURES_OFF}",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def program(*names):
    """The first of these on the PATH. Without one the test is skipped, or under CI fails."""
    for path in filter(None, map(shutil.which, names)):
        return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"no {names[0]} on the PATH to test the page with")


def launch_chromium(playwright):
    path = program("chromium", "chromium-browser", "google-chrome")
    as_root = os.name == "posix" and os.geteuid() == 0  # Its sandbox refuses to start as root.
    expect.set_options(timeout=1000 * PATIENCE)
    return playwright.chromium.launch(
        executable_path=path, chromium_sandbox=not as_root, args=FLAGS
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sit(page, opponent, name="", **rules):
    """Open a table by its form, which keeps whatever has been chosen in it already."""
    at(page, FRIEND if opponent == "friend" else FREE_GAME)
    expect(page.locator("h1")).to_contain_text("friend" if opponent == "friend" else "free game")
    if opponent != "friend":
        page.check(f"[value={opponent}]")
    page.fill("[name=name]", name)
    page.locator("summary", has_text="House rules").click()
    for rule, value in rules.items():
        field = page.locator(f"[name={rule}]").first
        field.check() if value is True else field.fill(str(value))
    press(page, "Take a seat")
    expect(page.locator(".state")).to_have_text("Connected")
    return page


def at_turn(page, turn):
    """Wait for that turn or the game's end, and tell whether play goes on."""
    expect(page.locator(".score")).to_contain_text(re.compile(f"turn {turn} |(won|lost|drawn) ·"))
    expect(page.locator(".hand")).to_have_attribute("aria-busy", "false")
    return not page.locator(".ending").count()


def check_contrast(page):
    assert page.evaluate(FAINT) == []


def check_access(page):
    check_contrast(page)
    violations = Axe().run(page).response["violations"]
    grave = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in grave] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def at(page, place):
    """Go to another address on the site, as a link would."""
    page.evaluate("place => { location.hash = place }", place)


def friends(visit, names=("Ann", "Bob"), cards=None, options=None, **rules):
    """A host and a guest at turn 1. `cards` is a card table, and `options` are the guest's."""
    host = visit(FRIEND)
    if cards:
        load_cards(host, cards)
    guest = visit(invite_of(sit(host, "friend", names[0], **rules)), **options or {})
    guest.fill("[name=name]", names[1])
    press(guest, "Join the table")
    for page in (host, guest):
        at_turn(page, 1)
    return host, guest


def invite_of(host):
    return host.locator(".invite input").input_value()


def load_cards(page, text):
    page.locator(".set-choice select:visible").last.select_option(label="From a file…")
    file = {"name": "odd.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
    page.locator(".set-choice input").set_input_files(file)


def load_record(page, record):
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": json.dumps(record).encode()}
    page.get_by_label("Load a record").set_input_files(file)


def resign(page):
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator(".ending")).to_be_visible()


def middle_of(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class SlowAnswer:
    """Lets the next POST to a path reach the server, and keeps its answer from the page."""

    def __init__(self, page, path):
        self._page, self._held = page, None
        page.route(f"**/api/{path}", self._hold)

    def _hold(self, route):
        if self._held or route.request.method != "POST":
            route.fallback()
        else:
            self._held = route, route.fetch()

    def wait(self):
        deadline = time.monotonic() + PATIENCE
        while not self._held:
            assert time.monotonic() < deadline, "the request never came"
            self._page.wait_for_timeout(10)  # Handlers run only during a call to Playwright.
        return self._held

    def deliver(self):
        route, response = self.wait()
        with self._page.expect_event("requestfinished", lambda each: each == route.request):
            route.fulfill(response=response)
        self._page.evaluate("fetch('api/guide').then(each => each.text())")  # It is read by now.

    def lose(self):
        self.wait()[0].abort()


class Line:
    """Stands between a page and its WebSocket. Pass `attach` to `visit` as `before`."""

    def __init__(self, up=True):
        self.up, self.sockets = up, []

    def attach(self, page):
        page.route_web_socket("**/api/seats/*", self._connect)

    def _connect(self, socket):
        self.sockets.append(socket)
        socket.connect_to_server() if self.up else socket.close()

    def cut(self):
        self.up = False
        self.sockets[-1].close()
