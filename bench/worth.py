"""Plays a scripted session on networkx with the cache on and off: python3 worth.py typical|unrepeated

Two copies of the project take turns at each command, so that noise falls on both alike. The session is played five
times, and each command counts with its median.
"""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from checks_host import PLAIN, Host, milliseconds
from checks_suites import ENV, PYTHON_PACKAGES, fresh_workspace
from trees import PROJECT, commit_all

PYTEST = "/usr/bin/python3 -m pytest -q"
MODULES = ["cycles", "dag", "core", "clique", "cluster", "matching", "triads", "simple_paths"]


def work_on(module: str, repeats: bool) -> Iterator[str]:
    """One small change, as an agent makes it. Without repeats, no command meets the same state twice."""
    source = f"networkx/algorithms/{module}.py"
    tests = f"{PYTEST} networkx/algorithms/tests/test_{module}.py"
    yield "git status --short"
    yield f"git grep -n 'def .*{module}' | head -20"
    yield f"git log --oneline -5 -- {source}"
    yield f"sed -n 1,80p {source}"
    yield f"echo '# changed' >> {source}"
    yield f"{tests} 2>&1 | tail -20"
    yield "git diff --stat"
    turn = MODULES.index(module)
    if repeats and turn % 2 == 0:
        yield f"{tests} 2>&1 | grep passed"
    yield f"echo '{module}' >> NOTES.md"
    if turn % 4 == 3:
        yield f"{PYTEST} networkx/classes networkx/algorithms/tree 2>&1 | tail -5"
    if repeats and turn % 4 == 3:
        yield "echo 'tested' >> NOTES.md"
        yield f"git diff --stat && {tests} 2>&1 | tail -3"
    yield f"git -c user.name=a -c user.email=a@example.com commit -qam '{module}'"


def project(name: str) -> Path:
    tree = fresh_workspace(name, f"cp -r {PYTHON_PACKAGES}/networkx .; touch NOTES.md; "
                                 "printf '__pycache__\\n.pytest_cache\\n' > .gitignore")
    commit_all(tree)
    return tree


def play(lines: list[str], round_number: int) -> tuple[list[tuple[float, float]], int]:
    """Gives each line's time with the cache off and what the cache adds to it, and the count of hits."""
    times = []
    # The copies swap roles, in case one lies better in memory.
    copies = [project("worth-a"), project("worth-b")]
    with Host(copies[round_number % 2], ENV) as on, Host(copies[1 - round_number % 2], ENV | PLAIN) as off:
        for number, line in enumerate(lines):
            hosts = [on, off][:: 1 if (number + round_number) % 2 else -1]
            taken = {host: milliseconds(lambda: host.run(line)) for host in hosts}
            times.append((taken[off], taken[on] - taken[off]))
        return times, on.call("report.health")["hits"]


def main() -> None:
    subprocess.run([PROJECT / "scripts/install", "python3-networkx", "python3-pytest"], check=True)
    lines = [line for module in MODULES for line in work_on(module, repeats=sys.argv[1] == "typical")]
    rounds, hits = zip(*(play(lines, number) for number in range(5)))
    off, added = (sum(statistics.median(time[part] for time in line) for line in zip(*rounds)) for part in (0, 1))
    each = ", ".join(f"{sum(time[1] for time in one) / sum(time[0] for time in one):+.1%}" for one in rounds)
    print(f"| {sys.argv[1]} | {len(lines)} | {min(hits)} | {off / 1000:.1f} s | {(off + added) / 1000:.1f} s | "
          f"{added / off:+.1%} | {each} |")


if __name__ == "__main__":
    main()
