"""A whole game, with a download and Back, in Firefox and WebKit."""

import json
import os
import subprocess
from contextlib import contextmanager

import pytest
from browsing import PATIENCE, PLAYABLE, program
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from littlegames.records import replay

# The test's server is a bare address, so Firefox needs to look up no name at all.
KEEP_FIREFOX_AT_HOME = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


def homed_in(folder):
    """An environment in which a browser keeps everything, downloads too, in that folder."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    (folder / "Downloads").mkdir()
    return kept | {"HOME": str(folder), "NO_AT_BRIDGE": "1"}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(home / "Downloads")}
    for name, value in (KEEP_FIREFOX_AT_HOME | downloads).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver"), env=homed_in(home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def virtual_display():
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x1024x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home):
    path = program("WebKitWebDriver")
    with virtual_display() as display:
        screen = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(path, env=homed_in(home) | screen)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


class Player:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, PATIENCE, 0.05, [StaleElementReferenceException])

    def until(self, condition):
        try:
            return self._wait.until(lambda _: condition())
        except TimeoutException:
            shown = self.driver.find_element(By.TAG_NAME, "main").text
            pytest.fail(f"waited in vain at {self.driver.current_url}, which shows:\n{shown}")

    def find(self, selector, text=""):
        def fits(element):  # WebKit's driver leaves out of `text` what may end in an ellipsis.
            return text in element.get_property("innerText") and element.is_displayed()

        return self.until(
            lambda: next(filter(fits, self.driver.find_elements(By.CSS_SELECTOR, selector)), None)
        )

    def press(self, label):
        self.find("button, .button, summary", label).click()

    def play_out(self):
        """Returns how many turns the game had."""
        for turn in range(1, 1000):
            self.find(PLAYABLE).click()
            self.find(".arena small", f"Turn {turn}")
            if self.find(".hand[aria-busy=false]").get_attribute("aria-label") == "The result":
                return turn
        raise AssertionError("the game never ended")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_whole_game_with_a_download_and_back(launch, shared_server, tmp_path):
    with launch(tmp_path) as driver:
        player = Player(driver)
        driver.get(shared_server.url)
        player.find("[href='#/new/computer']").click()
        player.find("[value=easy]").click()
        player.press("House rules")
        (lives := player.find("[name=lives]")).clear()
        lives.send_keys("3")
        player.press("Take a seat")
        felt = player.find(".board .felt").value_of_css_property("background-color")
        assert "(51, 40, 107" in felt
        turns = player.play_out()

        player.press("Review and replay")
        player.press("Next")
        player.find(".moment", f"Turn 1 of {turns}")
        driver.back()
        player.press("Download record")
        saved = player.until(
            lambda: [file for file in tmp_path.rglob("mindreader-*.json") if file.stat().st_size]
        )
        game = replay(json.loads(saved[0].read_text()))
        assert (len(game.turns), game.rules.lives) == (turns, 3)
        assert game.result
        driver.back()
        player.find("[value=easy]")
        driver.back()
        player.find(".links", "Game 1")
