"""A host for the benchmarks of checks: one `joyride serve` with one task."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trees import PROJECT

PLAIN = {"JOYRIDE_MODE": "off"}


@dataclass
class Result:
    passed: bool
    hit: bool
    why: str
    output: str


class Host:
    def __init__(self, workspace: Path, env: dict[str, str]) -> None:
        self.env = env
        self.server = subprocess.Popen(
            [PROJECT / "build/joyride", "serve", "--root", workspace], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.call("task.begin", task="bench")

    def __enter__(self) -> "Host":
        return self

    def __exit__(self, *_: object) -> None:
        self.server.communicate()

    def call(self, method: str, **params: Any) -> Any:
        assert self.server.stdin and self.server.stdout
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.server.stdin.write(json.dumps(request).encode() + b"\n")
        self.server.stdin.flush()
        reply = json.loads(self.server.stdout.readline())
        if "error" in reply:
            raise RuntimeError(reply["error"]["message"])
        return reply["result"]

    def run(self, line: str, env: dict[str, str] | None = None) -> Result:
        result = self.call("command.execute", task="bench", command=line, env=self.env | (env or {}), timeoutMs=20000)
        decision = result["decisions"][0]
        output = f"{result['stdout']}{result['stderr']}"
        return Result(result["exitCode"] == 0, decision["type"] == "hit", decision["reasonMessage"], output)

    def runs_until_hit(self, line: str) -> int:
        """Counts the run that hits too."""
        for count in range(1, 6):
            result = self.run(line)
            if not result.passed:
                raise RuntimeError(f"{line} fails:\n{result.output[-2000:]}")
            if result.hit:
                return count
        raise RuntimeError(f"{line} never hits: {result.why}")

    def hit_time(self, line: str) -> float:
        def hit() -> None:
            result = self.run(line)
            assert result.hit, result.why

        return statistics.median(milliseconds(hit) for _ in range(21))

    def plain_time_and_overhead(self, line: str, rounds: int) -> tuple[float, float]:
        def traced() -> None:
            # A new generation, so that repeated misses do not stop the tracing.
            self.call("task.cancel", task="bench")
            self.run(line)

        return time_and_overhead(lambda: self.run(line, PLAIN), traced, rounds)


def milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def time_and_overhead(plain: Callable[[], object], other: Callable[[], object], rounds: int) -> tuple[float, float]:
    """Takes turns, and gives the medians of the plain time and of the difference within a turn."""
    pairs = [(milliseconds(plain), milliseconds(other)) for _ in range(rounds)]
    return statistics.median(one for one, _ in pairs), statistics.median(two - one for one, two in pairs)
