"""One visitor's long work does not keep another from opening a table."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from browsing import PATIENCE

from littlegames.web.routes import practice, requests, tools

TABLE = "name,type,copies,damage\nPoke,attack,9,1"
LONG_WORK = {
    "review": (tools, "parse_record", "studies", {}),
    "puzzle": (practice, "games_of", "puzzles", {"key": "k" * 22}),
}


@contextmanager
def held_up(site, monkeypatch, module, function, route, body):
    """Send a request, and keep it inside `function` until the block ends."""
    started, released, gave_up = Event(), Event(), Event()
    real = getattr(module, function)

    def wait_first(*given):
        started.set()
        if not released.wait(PATIENCE):
            gave_up.set()
        return real(*given)

    monkeypatch.setattr(module, function, wait_first)
    with ThreadPoolExecutor(1) as visitor:
        visitor.submit(site.client.post, f"/api/{route}", json=body)
        try:
            assert started.wait(PATIENCE)
            yield
        finally:
            released.set()
    assert not gave_up.is_set()


@pytest.mark.parametrize("work", LONG_WORK)
def test_a_table_opens_with_any_cards_during_long_work(make_site, monkeypatch, work):
    site = make_site(long_jobs=1)  # A request that joined a busy queue would be refused.
    with held_up(site, monkeypatch, *LONG_WORK[work]):
        rows = [{"name": "Poke", "type": "attack", "copies": 9}]
        assert site.client.post("/api/sets/draft", json={"rows": rows}).is_success
        assert site.client.post("/api/sets", content=TABLE).is_success
        for cards in ("brawler", TABLE):
            assert site.open("easy", cards=cards).is_success


def test_shipped_sets_wait_for_nobodys_card_table(make_site, monkeypatch):
    site = make_site(long_jobs=1)
    with held_up(site, monkeypatch, requests, "parse_set", "rules", {"cards": TABLE}):
        for cards in ("brawler", ["classic", "brawler"]):
            assert site.open("easy", cards=cards).is_success
