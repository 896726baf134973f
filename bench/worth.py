"""Plays a scripted session on networkx with the cache on and off: python3 worth.py typical|unrepeated

Two copies of the project take turns at each command, so that noise falls on both alike.
"""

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


def main() -> None:
    subprocess.run([PROJECT / "scripts/install", "python3-networkx", "python3-pytest"], check=True)
    lines = [line for module in MODULES for line in work_on(module, repeats=sys.argv[1] == "typical")]
    total = {"on": 0.0, "off": 0.0}
    with Host(project("worth-on"), ENV) as on, Host(project("worth-no"), ENV | PLAIN) as off:
        for number, line in enumerate(lines):
            for name, host in [("on", on), ("off", off)][:: 1 if number % 2 else -1]:
                total[name] += milliseconds(lambda: host.run(line))
        hits = on.call("report.health")["hits"]
    print(f"| {sys.argv[1]} | {len(lines)} | {hits} | {total['off'] / 1000:.1f} s | {total['on'] / 1000:.1f} s | "
          f"{total['on'] / total['off'] - 1:+.1%} |")


if __name__ == "__main__":
    main()
