"""Times JoyRide beside turbo, wireit and vite-plus on a test that takes 1 s, and then on a proof of 50,000 paths."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from checks_host import Host, milliseconds, time_and_overhead
from checks_suites import ENV, HOME, MODULES, WITH_MODULES, fresh_workspace
from trees import commit_all

ROUNDS = 5
TEST_COMMAND = "node --test test.js"
OUTSIDE = HOME / "outside.txt"
TEST = f"""
require('./lib.js');
require('assert').equal(require('fs').readFileSync({json.dumps(str(OUTSIDE))}, 'utf8'), 'good');
setTimeout(() => {{}}, 1000);
"""
PEER_ENV = os.environ | ENV | {"TURBO_TELEMETRY_DISABLED": "1"}


def project(name: str, package: dict[str, object]) -> Path:
    workspace = fresh_workspace(name, WITH_MODULES)
    files = {
        "package.json": json.dumps({"name": "p", "packageManager": "npm@11.0.0", **package}),
        "package-lock.json": '{"name": "p", "lockfileVersion": 3, "packages": {"": {"name": "p"}}}',
        "turbo.json": '{"tasks": {"test": {}}}',
        ".gitignore": "node_modules\n.turbo\n.wireit\n",
        "lib.js": "",
        "test.js": TEST,
    }
    for file, content in files.items():
        (workspace / file).write_text(content)
    commit_all(workspace)
    return workspace


def shell(line: str, workspace: Path) -> bool:
    run = subprocess.run(["bash", "-c", line], cwd=workspace, env=PEER_ENV, input=b"", capture_output=True)
    return run.returncode == 0


def compare(name: str, workspace: Path, run: Callable[[], bool]) -> None:
    def miss() -> None:
        (workspace / "lib.js").write_text(f"// {time.time_ns()}\n")
        assert run(), f"{name} fails"

    OUTSIDE.write_text("good")
    miss()
    _, overhead = time_and_overhead(lambda: shell(TEST_COMMAND, workspace), miss, ROUNDS)
    hit = statistics.median(milliseconds(run) for _ in range(11))
    OUTSIDE.write_text("bad")
    print(f"| {name} | {hit:.1f} ms | {overhead:.1f} ms | {'stale pass' if run() else 'fails'} |", flush=True)


def compare_with_peers() -> None:
    plain: dict[str, object] = {"scripts": {"test": TEST_COMMAND}}
    wired: dict[str, object] = {
        "scripts": {"test": "wireit"},
        "wireit": {"test": {"command": TEST_COMMAND, "files": ["*.js"], "output": []}},
    }
    peers = {
        "turbo": (plain, f"{next(MODULES.glob('@turbo/linux-*/bin/turbo'))} run test"),
        "wireit": (wired, "npm test"),
        "vite-plus": (plain, "node_modules/.bin/vp run --cache test"),
    }
    for name, (package, line) in peers.items():
        workspace = project(name, package)
        compare(name, workspace, lambda: shell(line, workspace))
    workspace = project("joyride", plain)
    with Host(workspace, ENV) as host:
        compare("JoyRide", workspace, lambda: host.run(TEST_COMMAND).passed)
        idle = "true | cat"
        _, cost = time_and_overhead(lambda: shell(idle, workspace), lambda: host.run(idle), 101)
        print(f"A line with nothing to reuse: {cost:+.2f} ms beside bash -c", flush=True)


def measure_large_proof() -> None:
    paths = 50_000
    workspace = fresh_workspace("large", "mkdir -p src/part{1..500}")
    for index in range(paths):
        (workspace / f"src/part{index % 500 + 1}/module{index}.txt").write_text(f"{index}\n" * 100)
    script = f"import os\nfor i in range({paths}): os.close(os.open(f'src/part{{i % 500 + 1}}/module{{i}}.txt', 0))\n"
    (workspace / "read.py").write_text(script)
    (workspace / "Makefile").write_text("test:\n\t@/usr/bin/python3 read.py\n")
    with Host(workspace, ENV) as host:
        host.runs_until_hit("make test")
        hit = host.hit_time("make test")
        _, overhead = host.plain_time_and_overhead("make test", ROUNDS)
    print(f"A hit takes {hit * 1000 / paths:.2f} µs a path, and a miss {overhead * 1000 / paths:.1f} µs a call")


if __name__ == "__main__":
    compare_with_peers()
    measure_large_proof()
