"""JoyRide and its peers, behind one interface: a query in, its time and its count of results out."""

import json
import os
import re
import subprocess
import time
from pathlib import Path
from typing import NamedTuple, Optional, Protocol

import trees

PEERS = trees.BENCH_DIR / "search-peers"
BUILD = trees.PROJECT / "build"


class Timing(NamedTuple):
    ms: float
    results: int


class Searcher(Protocol):
    def run(self, kind: str, text: str) -> Optional[Timing]:
        """None for a kind of query that it does not have, and for a command that takes over 3 s."""


def npm_install(folder: Path, *packages: str) -> None:
    if not (folder / "node_modules").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "package.json").write_text("{}")
        subprocess.run(["npm", "install", "--silent", *packages], cwd=folder, check=True)


def install_peers() -> None:
    subprocess.run([trees.PROJECT / "scripts/install", "ripgrep", "ugrep", "codesearch"], check=True)
    npm_install(PEERS, "bun", "@ff-labs/fff-bun@0.10.5", "@oh-my-pi/pi-natives@18.2.3")


class Resident:
    """A program that stays, and answers each line with a line."""

    def __init__(self, command: list[str], tree: Path) -> None:
        # A long time to live lets pi answer from its cached scan every time.
        env = {**os.environ, "FS_SCAN_CACHE_TTL_MS": "3600000"}
        self.process = subprocess.Popen(command, cwd=tree, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, line: str) -> bytes:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()
        return self.process.stdout.readline()

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6


class Probe(Resident):
    """A library, timed inside its own process."""

    def run(self, kind: str, text: str) -> Timing:
        ms, count = self.ask(f"{kind} {text}").split()
        return Timing(float(ms), int(count))


def joyride(tree: Path) -> Probe:
    return Probe([str(BUILD / "bench_search")], tree)


class NewEngines:
    """Each query is the first of a new engine."""

    def __init__(self, tree: Path) -> None:
        self.tree = tree

    def run(self, kind: str, text: str) -> Timing:
        probe = joyride(self.tree)
        timing = probe.run(kind, text)
        probe.process.kill()
        probe.process.wait()
        return timing


def library_peer(name: str, tree: Path) -> Probe:
    return Probe([str(PEERS / "node_modules/.bin/bun"), str(Path(__file__).with_name("peers.js")), name, str(PEERS)],
                 tree)


class Served(Resident):
    """`joyride serve`, timed until the whole reply has been read."""

    def __init__(self, tree: Path) -> None:
        super().__init__([str(BUILD / "joyride"), "serve"], tree)

    def run(self, kind: str, text: str) -> Timing:
        own: dict[str, dict[str, object]] = {
            "grep": {"pattern": text}, "glob": {"pattern": text, "type": "file"}, "find": {"query": text, "limit": 20}}
        params = {**own[kind], "cache": "live", "hidden": False, "includeNodeModules": True}
        start = time.perf_counter()
        reply = self.ask(json.dumps({"id": 1, "method": f"search.{kind}", "params": params}))
        ms = (time.perf_counter() - start) * 1000
        return Timing(ms, len(json.loads(reply)["result"]["matches" if kind == "grep" else "entries"]))

    def wait_for_index(self) -> None:
        while not json.loads(self.ask('{"id": 1, "method": "scan.status"}'))["result"]["indexReady"]:
            time.sleep(0.02)


class Program:
    """A command that is started for each query."""

    def __init__(self, tree: Path, **commands: list[str]) -> None:
        self.tree, self.commands = tree, commands
        self.env = {**os.environ, "CSEARCHINDEX": str(trees.BENCH_DIR / f"{tree.name}.csearchindex")}

    def run(self, kind: str, text: str) -> Optional[Timing]:
        if kind not in self.commands:
            return None
        start = time.perf_counter()
        try:
            done = subprocess.run([*self.commands[kind], text], cwd=self.tree, env=self.env, stdin=subprocess.DEVNULL,
                                  capture_output=True, timeout=None if kind == "index" else 3)
        except subprocess.TimeoutExpired:
            return None
        return Timing((time.perf_counter() - start) * 1000, done.stdout.count(b"\n"))


def ripgrep(tree: Path) -> Program:
    return Program(tree, grep=["rg", "-n", "-e"], glob=["rg", "--files", "-g"])


def command_line(tree: Path) -> Program:
    return Program(tree, grep=[str(BUILD / "joyride"), "grep", "-n", "-e"],
                   glob=[str(BUILD / "joyride"), "glob", "--type", "file"])


def ugrep(tree: Path) -> Program:
    return Program(tree, grep=["ugrep", "-rnI", "--ignore-files", "-e"])


def codesearch(tree: Path) -> Program:
    program = Program(tree, grep=["csearch", "-n"], index=["cindex"])
    if not Path(program.env["CSEARCHINDEX"]).exists():
        program.run("index", ".")
    return program
