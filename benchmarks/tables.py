"""500 tables on a fresh loopback server, each playing a turn a second for a minute.

    python benchmarks/tables.py psychic --tables 300
    python benchmarks/tables.py friend --beside ../other-checkout/src

A move is timed from when it was due to be sent to its acknowledgement. With --beside, the two
servers take turns of five seconds, so that a machine whose speed drifts slows both alike.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager

import httpx2
import psutil
from websockets.asyncio.client import connect

SPELL = 5  # seconds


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


async def play(seats, start, seconds, waits):
    for second in range(seconds):
        await asyncio.sleep(start + second - time.perf_counter())
        await asyncio.gather(*(seat.move(start + second, waits) for seat in seats))
        if seats[0].table["view"]["result"]:
            await asyncio.gather(*(seat.rematch() for seat in seats))


class Server:
    def __init__(self, name, child):
        self.name, self.url = name, child.stdout.readline().split()[1]
        self.process = psutil.Process(child.pid)
        self.tables, self.waits, self.cpu, self.peak = [], [], 0, 0

    async def load(self, seconds):
        self.cpu -= sum(self.process.cpu_times()[:2])
        start = time.perf_counter() + 0.1
        playing = asyncio.gather(
            *(play(seats, start + random.random(), seconds, self.waits) for seats in self.tables)
        )
        while not playing.done():
            self.peak = max(self.peak, self.process.memory_info().rss)
            await asyncio.wait([playing], timeout=0.5)
        await playing
        self.cpu += sum(self.process.cpu_times()[:2])

    def report(self, seconds):
        cuts, moves = statistics.quantiles(self.waits, n=100), len(self.waits)
        print(f"{self.name}, {moves:,} moves: median {cuts[49]:.1f} ms,")
        print(f"  99% within {cuts[98]:.1f} ms, slowest {max(self.waits):.0f} ms;")
        print(f"  peak {self.peak / 1e6:.0f} MB, {self.cpu / seconds:.0%} of a core,")
        print(f"  {1e6 * self.cpu / moves:.0f} µs of CPU a move")


@contextmanager
def serving(source):
    env = os.environ | ({"PYTHONPATH": source} if source else {})
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "littlegames", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as child:
            try:
                yield Server(source or "This server", child)
            finally:
                child.kill()


async def main(servers, opponent, tables, seconds):
    async def fill(server):
        async with httpx2.AsyncClient(trust_env=False) as client:
            server.tables = [await open_table(client, server.url, opponent) for _ in range(tables)]

    await asyncio.gather(*map(fill, servers))
    gc.disable()  # The client's own pauses are not the server's.
    spell = SPELL if len(servers) > 1 else seconds
    for _ in range(seconds // spell):
        for server in servers:
            await server.load(spell)
    for server in servers:
        server.report(seconds)
    if len(servers) > 1:
        here, there = (statistics.median(server.waits) for server in servers)
        cpu = servers[0].cpu / servers[1].cpu
        print(f"Here the median wait is {here / there:.2f} of that there, and the CPU {cpu:.2f}.")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("opponent", help="friend, or a level")
parser.add_argument("--tables", type=int, default=500)
parser.add_argument("--seconds", type=int, default=60, help=f"of play; a multiple of {SPELL}")
parser.add_argument("--beside", metavar="SRC", help="another version's src folder")
args = parser.parse_args()
with ExitStack() as stack:
    sources = [None, args.beside] if args.beside else [None]
    servers = [stack.enter_context(serving(source)) for source in sources]
    asyncio.run(main(servers, args.opponent, args.tables, args.seconds))
