"""Measures the reuse of real test suites, as rows for the tables in docs/checks.md."""

import argparse
import random
import time
from pathlib import Path

from checks_host import PLAIN, Host
from checks_suites import ENV, HOME, SUITES, Suite, fresh_workspace


def mutated(content: bytes, chance: random.Random) -> bytes:
    """Some of these break the check and some do not."""
    lines = content.splitlines(keepends=True) or [b""]
    at = chance.randrange(len(lines))
    lines[at] = chance.choice([b"", lines[at] * 2, b"\n" + lines[at], lines[at][::-1], lines[at].swapcase()])
    return b"".join(lines)


def judge_edits(host: Host, suite: Suite, workspace: Path, count: int) -> tuple[int, int, int]:
    """Gives how many edits broke the check, how many hit, and how many hits a real run contradicted."""
    chance = random.Random(1)
    files = sorted(path for glob in suite.inputs.split() for path in workspace.glob(glob) if path.is_file())
    broke = hits = stale = 0
    for _ in range(count):
        file = chance.choice(files)
        original = file.read_bytes()
        file.write_bytes(mutated(original, chance))
        result = host.run(suite.command)
        broke += not result.passed
        hits += result.hit
        stale += result.hit and not host.run(suite.command, PLAIN).passed
        if file.suffix == ".py" and file.stat().st_size == len(original):
            time.sleep(1)  # or Python would take the edit's .pyc for current
        file.write_bytes(original)
        # Each edit has to meet a proof that holds.
        host.runs_until_hit(suite.command)
    return broke, hits, stale


def check_reuse(suite: Suite, edits: int) -> None:
    workspace = fresh_workspace(suite.name, suite.setup)
    with Host(workspace, ENV) as host:
        first_hit = host.runs_until_hit(suite.command)
        (workspace / "NOTES.md").write_text("Other notes\n")
        survives = "yes" if host.run(suite.command).hit else "no"
        broke, hits, stale = judge_edits(host, suite, workspace, edits)
    print(f"| {suite.name} | {suite.subject} | {first_hit} | {survives} | {broke} | {hits} | {stale} |", flush=True)


def check_times(suite: Suite, rounds: int) -> None:
    workspace = HOME / "work" / suite.name
    with Host(workspace if workspace.exists() else fresh_workspace(suite.name, suite.setup), ENV) as host:
        host.runs_until_hit(suite.command)
        hit = host.hit_time(suite.command)
        plain, overhead = host.plain_time_and_overhead(suite.command, rounds)
    print(f"| {suite.name} | {plain:.0f} ms | {hit:.1f} ms | {overhead:.0f} ms |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["reuse", "times"])
    parser.add_argument("suites", nargs="*", help=" ".join(suite.name for suite in SUITES))
    parser.add_argument("--edits", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    for suite in SUITES:
        if suite.name in arguments.suites or not arguments.suites:
            if arguments.measure == "reuse":
                check_reuse(suite, arguments.edits)
            else:
                check_times(suite, arguments.rounds)


if __name__ == "__main__":
    main()
