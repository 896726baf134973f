"""Times read-only commands through `joyride serve`, and through joyride-sh as a whole process inside a session."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

import trees
from checks_host import Host, milliseconds

BUILD = trees.PROJECT / "build"
RUNNER = str(BUILD / "joyride-sh")


def spawn(program: str, line: str) -> None:
    subprocess.run([program, "-c", line], stdin=subprocess.DEVNULL, capture_output=True, check=True)


def touch_the_tree() -> None:
    Path("joyride-probe").touch()
    Path("joyride-probe").unlink()


def added_to_bash(line: str) -> float:
    """The median difference within a turn, in which each goes first every other time."""
    differences: list[float] = []
    spent = 0.0
    while spent < 8000 and len(differences) < 200:
        times = {}
        for program in ("bash", RUNNER)[:: 1 if len(differences) % 2 else -1]:
            touch_the_tree()
            times[program] = milliseconds(lambda: spawn(program, line))
        differences.append(times[RUNNER] - times["bash"])
        spent += sum(times.values())
    return statistics.median(differences)


def inside_session() -> None:
    while b"hit.command" not in subprocess.check_output([BUILD / "joyride", "explain"]):
        spawn(RUNNER, "git status")
    plain = statistics.median(milliseconds(lambda: spawn("bash", "git status")) for _ in range(5))
    hit = statistics.median(milliseconds(lambda: spawn(RUNNER, "git status")) for _ in range(200))
    added = [added_to_bash(line) for line in ("git status", "git status | cat", "/bin/true")]
    print(*(f"{ms:.2f} ms" for ms in (plain, hit, *added)), sep=" | ")


def served_hit(tree: Path) -> float:
    with Host(tree, {}) as host:
        while not host.run("git status").hit:
            pass
        return host.hit_time("git status")


def main() -> None:
    print("| Tree | `serve` hit | `bash -c` | `joyride-sh -c` hit | Added on a miss | In a pipeline | To other lines |")
    print("|---" * 7 + "|")
    for tree in (trees.small(), trees.linux()):
        wrapper = subprocess.check_output([BUILD / "joyride", "session", "--", sys.executable, __file__], cwd=tree)
        print(f"| {tree.name} | {served_hit(tree):.2f} ms | {wrapper.decode().strip()} |", flush=True)


if __name__ == "__main__":
    if "JOYRIDE_SOCKET" in os.environ:
        inside_session()
    else:
        main()
