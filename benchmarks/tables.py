"""500 tables on a fresh loopback server, each playing a turn a second.

    python benchmarks/tables.py psychic 300  # another number of tables
    python benchmarks/tables.py friend

A move is timed from when it was due to be sent to its acknowledgement. To measure another
version's server, put its src folder on PYTHONPATH.
"""

import asyncio
import gc
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time

import httpx2
import psutil
from websockets.asyncio.client import connect

TABLES, SECONDS = int(sys.argv[2]) if sys.argv[2:] else 500, 60


class Seat:
    def __init__(self, socket):
        self.socket, self.table = socket, None

    async def until(self, done):
        while True:
            message = json.loads(await self.socket.recv())
            assert message["type"] != "error", message
            self.table = message if message["type"] == "table" else self.table
            if done(message):
                return

    async def reach(self, wanted):
        if not (self.table and wanted(self.table)):
            await self.until(lambda message: self.table and wanted(self.table))

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, "game": self.table["game"], **fields}))

    async def move(self, due, waits):
        view = self.table["view"]
        await self.send("move", turn=view["turn"], card=random.choice(view["legal"] or [None]))
        await self.until(lambda message: message["type"] == "ack")
        waits.append(1000 * (time.perf_counter() - due))
        await self.reach(lambda table: len(table["view"]["history"]) == view["turn"])

    async def rematch(self):
        game = self.table["game"]
        await self.send("rematch")
        await self.reach(lambda table: table["game"] > game)


async def open_table(client, url, opponent):
    async def sit(path, body):
        await asyncio.sleep(0.02)  # Stay under the limit on requests.
        token = (await client.post(f"{url}/api/{path}", json=body)).json()["token"]
        seat = Seat(await connect(f"ws{url[4:]}/api/seats/{token}", proxy=None))
        await seat.reach(bool)
        return seat

    seats = [await sit("tables", {"opponent": opponent})]
    if opponent == "friend":
        seats.append(await sit(f"invites/{seats[0].table['invite']}", {}))
        await seats[0].reach(lambda table: "view" in table)
    return seats


async def play(seats, start, waits):
    for second in range(SECONDS):
        await asyncio.sleep(start + second - time.perf_counter())
        await asyncio.gather(*(seat.move(start + second, waits) for seat in seats))
        if seats[0].table["view"]["result"]:
            await asyncio.gather(*(seat.rematch() for seat in seats))


async def main(server, opponent):
    url, process, waits = server.stdout.readline().split()[1], psutil.Process(server.pid), []
    async with httpx2.AsyncClient(trust_env=False) as client:
        tables = [await open_table(client, url, opponent) for _ in range(TABLES)]
    gc.disable()  # The client's own pauses are not the server's.
    process.cpu_percent()
    cpu_before = sum(process.cpu_times()[:2])
    start, peak = time.perf_counter() + 0.5, 0
    playing = asyncio.gather(*(play(seats, start + random.random(), waits) for seats in tables))
    while not playing.done():
        peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(0.5)
    await playing
    cuts = statistics.quantiles(waits, n=100)
    print(f"{TABLES} tables against {opponent}, {len(waits):,} moves: median {cuts[49]:.1f} ms,")
    print(f"99% within {cuts[98]:.1f} ms, slowest {max(waits):.0f} ms;")
    print(f"server peak {peak / 1e6:.0f} MB, {process.cpu_percent():.0f}% of a core,")
    print(f"{1e6 * (sum(process.cpu_times()[:2]) - cpu_before) / len(waits):.0f} µs of CPU a move")


with tempfile.TemporaryDirectory() as folder:
    command = [sys.executable, "-m", "littlegames", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            asyncio.run(main(server, sys.argv[1] if sys.argv[1:] else "psychic"))
        finally:
            server.kill()
