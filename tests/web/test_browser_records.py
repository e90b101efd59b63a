"""Whatever the site lets a player download, they can load again."""

import json

from browsing import PHONE, SILLY_RECORD, at, check_access, friends, press, resign
from playwright.sync_api import expect


def download(page, label):
    with page.expect_download() as saving:
        page.get_by_text(label, exact=True).click()
    return saving.value


def load(page, text):
    file = {"name": "games.jsonl", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Load a record").set_input_files(file)


def expect_side(page, name):
    expect(page.locator('.study [aria-pressed="true"]')).to_have_text(name)


def test_a_guests_record_opens_on_the_guests_side(visit):
    _, guest = friends(visit)
    resign(guest)
    from_table = download(guest, "Download record")
    at(guest, "#/history")
    guest.locator('.past a[href^="#/history/"]').first.click()
    from_history = download(guest, "Download this record")
    for saved in (from_table, from_history):
        at(guest, "#/")
        load(guest, saved.path().read_text())
        expect_side(guest, "Bob")


def test_different_games_download_under_different_names(site):
    names = set()
    for name in ("Ann", "Bob"):
        seat = site.sit(site.open("easy", name).json()["token"])
        seat.about("resign")
        saved = site.client.get(f"/api/seats/{seat.token}/games/1")
        names.add(saved.headers["content-disposition"])
        names.add(site.client.post("/api/silly", json={}).json()["file_name"])
    assert len(names) == 4


def test_a_game_can_be_picked_from_the_sites_own_export(visit):
    host, guest = friends(visit, options=PHONE)
    resign(guest)
    press(host, "Offer a rematch")
    press(guest, "Accept rematch")
    expect(host.locator(".score")).to_contain_text("Game 2")
    resign(host)
    at(guest, "#/history")
    export = download(guest, "Export my games").path().read_text()
    at(guest, "#/")
    load(guest, export)
    choice = guest.get_by_label("2 games in games.jsonl")
    expect(choice.locator("option")).to_contain_text(
        ["1. Ann against Bob, Ann won", "2. Ann against Bob, Bob won"]
    )
    check_access(guest)
    choice.select_option(index=1)
    press(guest, "Open this game")
    expect_side(guest, "Bob")
    expect(guest.locator(".study > p")).to_have_text("Bob wins the game by resignation.")
    guest.go_back()
    expect(choice).to_have_value("1")


def test_a_file_larger_than_a_request_is_listed_with_its_damaged_line(visit):
    line = json.dumps(SILLY_RECORD | {"note": "x" * 1_000_000})
    load(page := visit(), "\r\n".join([line[:40], line, "", line, line]))
    choice = page.get_by_label("4 games in games.jsonl")
    expect(choice.locator("option").first).to_have_text("1. This may be damaged")
    press(page, "Open this game")
    expect(page.locator(".problem:not(:empty)")).to_contain_text("it is cut off at line 1")
    choice.select_option(index=3)
    press(page, "Open this game")
    expect(page.locator("h1")).to_have_text("Silly Card Game")
