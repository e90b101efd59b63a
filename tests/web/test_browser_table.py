"""The table feels like a game: its beat, its sounds, and what it keeps in view."""

from browsing import (
    PHONE,
    PLAYABLE,
    SILLY_RECORD,
    at,
    at_turn,
    check_access,
    friends,
    load_record,
    press,
    sit,
)
from playwright.sync_api import expect

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
DUEL = "name,type,copies,damage\nSlam,attack,6,1\nToss,throw,6,1"
# The wordiest seven of alchemist and wildlife. All are held at once, and one is played.
WORDY = """name,type,copies,text
Unstable Brew,attack,1,"4 damage; win, lose or tie, lose 1 life"
Wolf Pack,attack,1,"1 damage; if you won the last exchange, 1 damage"
Shark,attack,1,"1 damage; if opponent has 4 lives or fewer, 2 damage"
Elixir,block,1,"gain 2 lives; if you have 4 lives or fewer, gain 2 lives; does not return"
Owl,block,1,"see opponent's hand; if you tied the last exchange, draw a card"
Crocodile,throw,1,"2 damage; if you played a block last turn, 2 damage; slow"
Lead to Gold,throw,1,"1 damage; if you lost the last exchange, gain 2 power"
Firecrackers,attack,1,"if it ties, gain 2 shield; if it ties, opponent gains 3 poison"
"""
LENGTHS = "document.getAnimations().map(each => each.effect.getComputedTiming().endTime)"
COUNT_NOTES = """window.notes = 0;
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (at) { notes++; start.call(this, at); }"""
SIZES = "parts => parts.map(part => parseFloat(getComputedStyle(part).fontSize))"
LINES = "names => names.map(name => Math.round(name.offsetHeight / 15))"


def test_the_beat_is_short_can_be_skipped_and_never_holds_up_a_move(visit):
    moving = {"reduced_motion": "no-preference"}
    still, page = friends(visit, cards=DUEL, options=moving, hand=11, lives=3)
    # With its clock stopped, the beat lasts until something ends it.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    for turn in (1, 2, 3):
        page.click("[data-card=slam]")  # From turn 2, this is during a beat.
        still.click("[data-card=toss]")
        for each in (page, still):
            at_turn(each, turn + 1)
        expect(page.locator(".told")).to_be_hidden()
        assert 500 < max(page.evaluate(LENGTHS)) < 1000
        assert still.evaluate(LENGTHS) == []
    expect(still.locator(".knockout")).to_be_visible()
    expect(page.locator(".ending")).to_be_hidden()
    page.locator(".plate").last.click()
    for part in (".told", ".knockout", ".ending"):
        expect(page.locator(part)).to_be_visible()


def test_a_turn_sounds_until_muted_and_the_turn_limit_is_warned_of(visit):
    page = visit(before=lambda page: page.add_init_script(COUNT_NOTES))
    sit(page, "easy", specials=0, basics=12, max_turns=6)
    at_turn(page, 1)
    expect(page.locator(".turn-limit")).to_have_count(0)
    for turn in range(2, 7):
        page.locator(PLAYABLE).first.click()
        at_turn(page, turn)
        expect(page.locator(".in-hand .drawn")).to_have_count(1)
        left = f"{7 - turn} turns left" if turn < 6 else "Last turn"
        expect(page.locator(".turn-limit")).to_contain_text(left)
        if turn == 4:
            assert page.evaluate("notes") > 0
            press(page, "Mute")
            page.reload()
            expect(page.get_by_role("button", name="Mute", pressed=True)).to_be_visible()
    assert page.evaluate("notes") == 0


def test_seven_wordy_kinds_and_counters_fit_a_small_phone(visit):
    host, phone = friends(visit, cards=WORDY, options=SMALL_PHONE, hand=7)
    for page in (host, phone):
        page.click("[data-card=firecrackers]")
    at_turn(phone, 2)
    expect(phone.locator(".in-hand")).to_have_count(7)
    expect(phone.locator(".counter")).to_have_count(4)
    for part in phone.locator(".plate, .arena, .in-hand").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert min(phone.locator(".felt .card :is(bdi, .type, .text)").evaluate_all(SIZES)) >= 12
    assert set(phone.locator(".card-name:visible").evaluate_all(LINES)) == {1}
    check_access(phone)


def test_a_tall_hint_leaves_the_opponent_in_view_on_a_desktop(visit):
    page = sit(visit(viewport={"width": 1280, "height": 600}), "easy", hand=20)
    at_turn(page, 1)
    totals = [
        int(each.split()[0]) for each in page.locator(".to-come .totals > *").all_inner_texts()
    ]
    assert totals == [12, 12, 12]
    press(page, "Hint")
    for part in (".hint", ".plate"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_sillys_stacks_stay_put_and_its_result_comes_into_view(visit):
    page = visit(viewport={"width": 320, "height": 568})
    load_record(page, SILLY_RECORD)
    expect(page.locator(".score")).to_have_text("The deal")
    deal, places = page.url.partition("#")[2], set()
    for turn in (1, 10, 20, SILLY_RECORD["result"]["turns"]):
        at(page, f"#{deal}&turn={turn}")
        expect(page.locator(".score")).to_have_text(f"Turn {turn}")
        places.add(str([well.bounding_box() for well in page.locator(".pile ol").all()]))
    assert len(places) == 1
    press(page, "Back")
    page.evaluate("scrollTo(0, 2000)")
    page.get_by_role("button", name="Step").dispatch_event("click")
    expect(page.locator(".ending")).to_be_in_viewport(ratio=0.99)
