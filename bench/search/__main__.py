"""Times glob, find and grep beside their peers. Build `joyride` and `bench_search`, then, in bench/:

python3 -m search linux|small|javascript|identifiers|words|unindexed|growth
"""

import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable, Optional

import trees

from . import searchers
from .searchers import Searcher, Timing

Query = tuple[str, str]
ABSENT = ("grep", "zq_no_such_name_anywhere")
KERNEL_QUERIES = [
    ("grep", "vfs_fallocate"), ("grep", "kmalloc_array"), ABSENT, ("grep", "vfs_fallocate|copy_to_iter|kthread_park"),
    ("grep", "(?i)deadlock"), ("grep", r"\w+_resume_noirq\("), ("grep", "[A-Z]{12}[0-9]{4}"),
    ("glob", "**/*.c"), ("glob", "**/*bpf*.h"), ("find", "schedfair"),
]
JAVASCRIPT_QUERIES = [
    ("grep", "useLayoutEffect"), ("grep", "createHash"), ABSENT, ("grep", "readFileSync|setImmediate|WeakRef"),
    ("grep", "(?i)deadlock"), ("grep", r"\w+Middleware\("), ("grep", "[A-Z]{12}[0-9]{4}"),
    ("glob", "**/*.js"), ("glob", "**/*parse*.ts"), ("find", "lodashmerge"),
]


def javascript_tree() -> Path:
    tree = trees.BENCH_DIR / "javascript"
    if not (tree / ".git").exists():
        searchers.npm_install(tree, "--ignore-scripts", "react@18", "react-dom@18", "webpack@5", "eslint@9", "jest@29",
                              "typescript@5", "express@4", "lodash@4", "rxjs@7", "date-fns@3", "core-js@3")
        trees.commit_all(tree)
    return tree


def median(searcher: Searcher, query: Query, most_runs: int = 15) -> Optional[Timing]:
    """Of up to that many runs, and of fewer once they have taken 0.4 s."""
    runs: list[Timing] = []
    while len(runs) < most_runs and sum(run.ms for run in runs) < 400:
        run = searcher.run(*query)
        if run is None:
            return None
        runs.append(run)
    return sorted(runs)[(len(runs) - 1) // 2]


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3g}" if isinstance(cell, float) and cell < 100 else
                          f"{cell:.0f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def indexed_joyride(tree: Path) -> searchers.Probe:
    searchers.ripgrep(tree).run(*ABSENT)  # brings the files into the page cache
    ours = searchers.joyride(tree)
    first, ready = ours.run(*ABSENT), ours.run("ready", "")
    print(f"first grep {first.ms:.0f} ms, index {ready.ms:.0f} ms later, {ready.results / 1e6:.1f} MB")
    return ours


def peers_on(tree: Path) -> dict[str, Searcher]:
    libraries = {name: searchers.library_peer(name, tree) for name in ("fff", "pi")}
    for library in libraries.values():
        library.run("ready", "")  # or its start would share the processor with the first query
    return {**libraries, "codesearch": searchers.codesearch(tree),
            "ugrep": searchers.ugrep(tree), "ripgrep": searchers.ripgrep(tree)}


def compare(tree: Path, queries: list[Query]) -> None:
    """A peer that finds another number of results has that number in brackets."""
    ours, served = indexed_joyride(tree), searchers.Served(tree)
    served.run(*ABSENT)
    served.wait_for_index()
    peers, grep_ratios = peers_on(tree), []
    row("query", "results", "JoyRide", "serve", *peers, "fastest peer / JoyRide")
    for query in queries:
        own, over_json = median(ours, query), median(served, query)
        assert own and over_json and own.results == over_json.results
        # Only the glob of pi enters node_modules.
        blind = peers["pi"] if query[0] != "glob" and (tree / "node_modules").exists() else None
        theirs = [None if peer is blind else median(peer, query) for peer in peers.values()]
        ratio = min(timing.ms for timing in theirs if timing) / own.ms
        grep_ratios += [ratio] if query[0] == "grep" else []
        cells = [f"{t.ms:.1f}" + (f" ({t.results})" if t.results != own.results else "") if t else "" for t in theirs]
        row(" ".join(query), own.results, own.ms, over_json.ms, *cells, ratio)
    print(f"geometric mean for grep {statistics.geometric_mean(grep_ratios):.1f}, process {ours.megabytes():.0f} MB")
    print(f"an edit adds {cost_of_an_edit(ours, tree):.2f} ms")


def cost_of_an_edit(ours: searchers.Probe, tree: Path) -> float:
    file, before, after = tree / "edited-by-bench.txt", median(ours, ABSENT), []
    try:
        for number in range(31):
            file.write_text(f"{ABSENT[1]}\n" * (number + 1))
            after.append(ours.run(*ABSENT))
            assert after[-1].results == number + 1
    finally:
        file.unlink()
    assert before
    return sorted(after)[15].ms - before.ms


def identifiers(shape: str) -> None:
    """Up to three runs each, of names drawn from random C files. Tools that read every file are timed by `linux`."""
    tree, dice, names = trees.linux(), random.Random(1), []
    for file in dice.sample(sorted(tree.rglob("*.c")), 100):
        names.append(dice.choice(sorted(set(re.findall(shape, file.read_text(errors="replace"))))))
    ours, peers, ratios = indexed_joyride(tree), peers_on(tree), []
    for name in names:
        own, fff, codesearch = (median(each, ("grep", name), 3) for each in (ours, peers["fff"], peers["codesearch"]))
        assert own and fff
        ratios.append(min(fff.ms, (codesearch or fff).ms) / own.ms)
        if ratios[-1] < 2 or own.results != fff.results:
            row(name, own, fff, codesearch)
    print(f"fastest peer / JoyRide: geometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}, "
          f"{sum(ratio < 2 for ratio in ratios)} below 2")


def unindexed() -> None:
    row("tree", "query", "cache off", "first live query", "command line", "ripgrep")
    for tree in (trees.linux(), trees.small()):
        ours = searchers.joyride(tree)
        ours.run("fresh-grep", ABSENT[1])  # brings the files into the page cache
        for kind, text in KERNEL_QUERIES[:-1]:
            timings = [median(ours, (f"fresh-{kind}", text)), median(searchers.NewEngines(tree), (kind, text)),
                       median(searchers.command_line(tree), (kind, text)),
                       median(searchers.ripgrep(tree), (kind, text))]
            row(tree.name, f"{kind} {text}", *(timing.ms for timing in timings if timing))


def generated_tree(files: int) -> Path:
    tree = trees.BENCH_DIR / f"generated-{files}"
    if not (tree / ".git").exists():
        for number in range(files):
            folder = tree / f"part{number // 7800}/folder{number // 20}"
            if number % 20 == 0:
                folder.mkdir(parents=True, exist_ok=True)
            (folder / f"file{number}.c").write_text("".join(f"int name_{number}_{n}(void);\n" for n in range(20)))
        subprocess.run(["git", "init", "-q"], cwd=tree, check=True)
    return tree


def growth() -> None:
    queries = [ABSENT, ("grep", "name_7777_"), ("glob", "**/*777*.c"), ("find", "folder77file")]
    for tree in (generated_tree(78_000), generated_tree(780_000)):
        ours = indexed_joyride(tree)
        ours.run(*queries[2])
        time.sleep(1)
        row(tree.name, *(f"{' '.join(query)}: {median(ours, query)}" for query in queries))
        print(f"process {ours.megabytes():.0f} MB, an edit adds {cost_of_an_edit(ours, tree):.2f} ms")


PARTS: dict[str, Callable[[], None]] = {
    "linux": lambda: compare(trees.linux(), KERNEL_QUERIES),
    "small": lambda: compare(trees.small(), KERNEL_QUERIES),
    "javascript": lambda: compare(javascript_tree(), JAVASCRIPT_QUERIES),
    "identifiers": lambda: identifiers(r"[A-Za-z_]\w{5,}"),
    "words": lambda: identifiers(r"\b[A-Za-z_]\w{2,4}\b"),
    "unindexed": unindexed,
    "growth": growth,
}

if __name__ == "__main__":
    if not sys.argv[1:] or not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    searchers.install_peers()
    for part in sys.argv[1:]:
        PARTS[part]()
