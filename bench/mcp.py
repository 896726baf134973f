"""Times a first page through `joyride mcp`, beside the fastest peer's whole answer: python3 mcp.py small|linux"""

import json
import sys
import time
from pathlib import Path

import trees
from search import searchers
from search.__main__ import KERNEL_QUERIES, median, peers_on, row


class McpClient(searchers.Resident):
    def __init__(self, tree: Path) -> None:
        super().__init__([str(searchers.BUILD / "joyride"), "mcp"], tree)

    def call(self, tool: str, **arguments: object) -> str:
        request = {"id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        return str(json.loads(self.ask(json.dumps(request)))["result"]["content"][0]["text"])

    def run(self, kind: str, text: str) -> searchers.Timing:
        start = time.perf_counter()
        page = (self.ask('{"id": 1, "method": "ping"}').decode() if kind == "ping" else
                self.call("find_files", query=text) if kind == "find" else self.call(kind, pattern=text))
        return searchers.Timing((time.perf_counter() - start) * 1000, page.count("\n"))


def main() -> None:
    tree = {"small": trees.small, "linux": trees.linux}[sys.argv[1]]()
    searchers.install_peers()
    client = McpClient(tree)
    while "index is ready" not in client.call("cache_status"):
        client.run("grep", "warming")
        time.sleep(0.2)
    peers = peers_on(tree)
    ping = median(client, ("ping", ""), 99)
    assert ping
    print(f"a ping takes {ping.ms:.3f} ms")
    row("query", "MCP, ms", "fastest peer, ms", "ratio")
    for query in KERNEL_QUERIES:
        own = median(client, query)
        assert own
        best, name = min((timing.ms, name) for name, peer in peers.items() if (timing := median(peer, query)))
        row(" ".join(query), own.ms, f"{name} {best:.1f}", best / own.ms)


if __name__ == "__main__":
    main()
