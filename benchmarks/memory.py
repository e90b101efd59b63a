"""Peak memory of `simulate`, from one game to a hundred million. Needs a Unix system."""

import os
import subprocess
import sys
import time

for game in (["silly"], ["mindreader", "--players", "random", "random"]):
    command = [sys.executable, "-m", "littlegames", "simulate", *game, "--json", "--games"]
    subprocess.run([*command, "1"], capture_output=True, check=True)  # Compile first.
    for games in (1, 10**6, 10**8):
        start = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        _, status, usage = os.wait4(subprocess.Popen([*command, str(games)], **quiet).pid, 0)
        assert status == 0
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        seconds = time.perf_counter() - start
        print(f"{game[0]:11}{games:>12,} games {megabytes:5.0f} MB {seconds:6.1f} s")
