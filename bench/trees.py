"""The git repositories that the benchmarks run on. They are made once, under $JOYRIDE_BENCH_DIR."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
BENCH_DIR = Path(os.environ.get("JOYRIDE_BENCH_DIR", Path(tempfile.gettempdir(), "joyride-bench")))
SMALL_TREE_FILES = 2000


def commit_all(tree: Path) -> None:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "import"]):
        subprocess.run(["git", *arguments], cwd=tree, check=True)


def linux() -> Path:
    """Debian's Linux 6.1 source: 78,000 files."""
    tree = BENCH_DIR / "linux"
    if not (tree / ".git").exists():
        subprocess.run([PROJECT / "scripts/install", "linux-source-6.1", "xz-utils"], check=True)
        tree.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "xf", "/usr/src/linux-source-6.1.tar.xz", "--strip-components=1"], cwd=tree, check=True)
        # Debian appends rules that ignore everything but its packaging.
        rules = tree / ".gitignore"
        rules.write_text(rules.read_text().partition("#\n# Debian packaging")[0])
        commit_all(tree)
    return tree


def small() -> Path:
    """The first 2,000 files of Linux's fs/ and mm/ folders."""
    tree = BENCH_DIR / "small"
    if not (tree / ".git").exists():
        source = linux()
        files = sorted(path for folder in ("fs", "mm") for path in (source / folder).rglob("*") if path.is_file())
        for path in files[:SMALL_TREE_FILES]:
            copy = tree / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        commit_all(tree)
    return tree


if __name__ == "__main__":
    print(small(), linux(), sep="\n")
