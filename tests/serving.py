"""A real server process, and a seat that talks to it as the page does."""

import json
import subprocess
import tempfile

import httpx2
from helpers import COMMAND
from websockets.sync.client import connect


class Server:
    def __init__(self, data):
        self.data, self.port = data, 0
        self.start()

    def start(self, *flags):
        argv = [*COMMAND, "serve", "--port", str(self.port), "--data", str(self.data), *flags]
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed by kill)
        self.process = subprocess.Popen(
            argv, stdout=subprocess.PIPE, stderr=self._errors, text=True
        )
        self._client = httpx2.Client(trust_env=False, timeout=30)
        self.url = self.told_to_open = self.process.stdout.readline().split()[1]
        if "--public-url" in flags:  # The next line ends with the address behind the proxy.
            self.url = self.process.stdout.readline().split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self, said=""):
        """End it as kill -9 does, and make sure that it had no complaint."""
        self._client.close()
        self.process.kill()
        self.process.communicate()
        with self._errors as errors:
            errors.seek(0)
            assert errors.read() == said

    def post(self, path, **body):
        return self._client.post(f"{self.url}/api/{path}", json=body).raise_for_status().json()

    def socket(self, token):
        return connect(f"ws://127.0.0.1:{self.port}/api/seats/{token}", proxy=None, open_timeout=30)


class Seat:
    """Works over a real socket or the test client's."""

    def __init__(self, socket):
        self._send = getattr(socket, "send_text", socket.send)
        self._receive = getattr(socket, "receive_text", None) or (lambda: socket.recv(30))
        self.heard, self.table = [], None
        self.until("table", "error")

    def send(self, message):
        self._send(message if isinstance(message, str) else json.dumps(message))

    def until(self, *kinds):
        while True:
            self.heard.append(message := json.loads(self._receive()))
            if message["type"] == "table":
                self.table = message
            if message["type"] in kinds:
                return message

    def ask(self, message=None):
        """Send a message, catch up with the server, and return the errors that came meanwhile."""
        start = len(self.heard)
        if message is not None:
            self.send(message)
        self.send({"type": "ping"})
        self.until("pong")
        return " ".join(each["message"] for each in self.heard[start:] if each["type"] == "error")

    def move(self, **changes):
        self.ask()
        view = self.table["view"]
        card = (view["legal"] or [None])[-1]
        return {
            "type": "move",
            "game": self.table["game"],
            "turn": view["turn"],
            "card": card,
        } | changes

    def play(self):
        assert self.ask(self.move()) == ""

    def about(self, kind):
        return self.ask({"type": kind, "game": self.table["game"]})
