"""The latency of a hint: with an empty kernel cache, in a new process, and in a warm process.

python benchmarks/ai_latency.py
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from daily2048.ai import analyse
from daily2048.ai.autoplay import play_game
from daily2048.engine import Position

BOARD = "16384,8192,4096,2048/64,128,512,1024/16,8,4,0/2,0,2,0"


def time_hint_command(cache_directory: str) -> float:
    start_time = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "daily2048", "hint", "--json", "--board", BOARD],
        env=os.environ | {"NUMBA_CACHE_DIR": cache_directory},
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - start_time


def main() -> None:
    with tempfile.TemporaryDirectory() as cache_directory:
        print(f"very first hint: {time_hint_command(cache_directory):.1f} s")
        seconds = median(time_hint_command(cache_directory) for _ in range(5))
        print(f"first after launch: {seconds:.2f} s")
    position, latencies_ms = Position.start("latency"), []
    for index, move in enumerate(play_game("latency", level="fast").moves):
        if index % 5 == 0:
            start_time = time.thread_time()
            analyse(position.board)
            latencies_ms.append(1000 * (time.thread_time() - start_time))
        position = position.push(move) or position
    summary = f"median {median(latencies_ms):.2f} ms, worst {max(latencies_ms):.1f} ms"
    print(f"warm, {len(latencies_ms)} boards: {summary}")


if __name__ == "__main__":
    main()
