#!/usr/bin/env python3
"""Shows that the stress program can fail: takes each safeguard out of a copy of the source, and expects a violation."""
import pathlib
import shutil
import subprocess
import sys
import tempfile
from typing import NamedTuple


class Mutation(NamedTuple):
    safeguard: str
    file: str
    old: str
    new: str
    violation: str


MUTATIONS = [
    Mutation("the generation check at a store", "actors/lifecycle.cpp",
             "found->second.stamp.generation == stamp.generation", "true", "a late write was stored"),
    Mutation("the generation check at a lookup", "policy/entry.cpp",
             "entry.stamp.generation != request.generation", "false", "a stale hit"),
    Mutation("the drain before an answer", "actors/live_view.cpp",
             "check_roots(workspace, mark);\n  catch_up();",
             "check_roots(workspace, mark);\n  if (!workspaces_.coverage(workspace, mark).complete()) catch_up();",
             "a stale|a late write"),
    Mutation("the guard against cleaning up what was turned away", "actors/cache.cpp",
             "if (!answered) {", "if (false) {", "a cleanup ran twice"),
    Mutation("a flush's wait for its cleanups", "actors/cache.cpp",
             "cleanups_.await(message.task, message.acknowledgement);", "", "a cleanup had not run"),
]


def build(copy: pathlib.Path) -> None:
    for step in (["-S", ".", "-B", "build", "-G", "Ninja"], ["--build", "build", "--target", "test_stress"]):
        subprocess.run(["cmake", *step], cwd=copy, check=True, stdout=subprocess.DEVNULL)


def stress(copy: pathlib.Path) -> str:
    """Returns the violation, or nothing if the run passed."""
    build(copy)
    run = subprocess.run([copy / "build/test_stress", "--operations", "80000"], capture_output=True, text=True)
    return run.stderr.partition("\n")[0] or (f"exit status {run.returncode}" if run.returncode else "")


def main() -> int:
    source = pathlib.Path(__file__).resolve().parents[2]
    with tempfile.TemporaryDirectory() as folder:
        copy = pathlib.Path(folder) / "joyride"
        made = {".git", "node_modules", *(path.name for path in source.glob("build*"))}
        shutil.copytree(source, copy, ignore=lambda parent, _: made if parent == str(source) else ())
        if violation := stress(copy):
            print(f"the unchanged source fails: {violation}")
            return 1
        missed = 0
        for mutation in MUTATIONS:
            file = copy / mutation.file
            original = file.read_text()
            if original.count(mutation.old) != 1:
                print(f"{mutation.file} no longer holds {mutation.safeguard} in the form that this script knows")
                return 1
            file.write_text(original.replace(mutation.old, mutation.new))
            violation = stress(copy)
            file.write_text(original)
            caught = any(wanted in violation for wanted in mutation.violation.split("|"))
            missed += not caught
            print(f"{'caught' if caught else 'MISSED'} without {mutation.safeguard}: {violation}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
