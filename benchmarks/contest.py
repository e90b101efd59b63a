"""How long a class's contest takes: thirty simple bots, at 100 games a pair."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOT = """
class Bot:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        liked = [card for card in view.legal if card.type == "{liked}"]
        return self.rng.choice(liked if liked and self.rng.random() < {keenness} else view.legal)
"""
JAVA_BOT = """
import java.util.*;

public class Bot {{
    public static void main(String[] args) {{
        Scanner in = new Scanner(System.in);
        Random rng = new Random();
        Map<String, String> types = new HashMap<>();
        List<String> legal = new ArrayList<>();
        while (in.hasNextLine()) {{
            String[] words = in.nextLine().split(" ");
            if (words[0].equals("match")) rng = new Random(Long.parseLong(words[1]));
            if (words[0].equals("card")) types.put(words[1], words[2]);
            if (words[0].equals("legal")) legal = Arrays.asList(words).subList(1, words.length);
            if (words[0].equals("choose")) {{
                List<String> cards = new ArrayList<>(legal);
                cards.removeIf(id -> !types.get(id).equals("{liked}"));
                if (cards.isEmpty() || rng.nextDouble() >= {keenness}) cards = legal;
                System.out.println(cards.get(rng.nextInt(cards.size())));
            }}
        }}
    }}
}}
"""


parser = argparse.ArgumentParser(description=__doc__)
for flag, default in {"--bots": 30, "--games": 100, "--workers": 2}.items():
    parser.add_argument(flag, type=int, default=default)
parser.add_argument("--java", action="store_true", help="the same bots, in Java")
args = parser.parse_args()
source, suffix = (JAVA_BOT, "java") if args.java else (BOT, "py")

with tempfile.TemporaryDirectory() as folder:
    for number in range(args.bots):
        liked, keenness = ("attack", "block", "throw")[number % 3], number / args.bots
        Path(folder, f"student{number}.{suffix}").write_text(
            source.format(liked=liked, keenness=keenness)
        )
    command = [sys.executable, "-m", "littlegames", "tournament", "--forfeit", "--players"]
    command += sorted(Path(folder).iterdir())
    command += ["--games", str(args.games), "--workers", str(args.workers), "--seed", "1"]
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    seconds, used = time.perf_counter() - began, os.times()
    print(f"{args.bots} bots at {args.games} games a pair: {seconds:.0f} s", end=", ")
    print(f"and {used.children_user + used.children_system:.0f} s of the processor")
