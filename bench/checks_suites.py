"""Real suites from Debian and npm, set up under $JOYRIDE_BENCH_DIR/checks. vitest needs Node 22 or later on PATH."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from trees import BENCH_DIR, PROJECT

HOME = BENCH_DIR / "checks"
MODULES = HOME / "js/node_modules"
PYTHON_PACKAGES = "/usr/lib/python3/dist-packages"
DEBIAN_PACKAGES = """cargo cmake golang-github-google-uuid-dev golang-go googletest librust-fnv-dev mypy
    python3-networkx python3-packaging python3-pytest python3-toolz""".split()
NPM_PACKAGES = """@eslint/js@10 eslint@10 gensync@1.0.0-beta.2 jest@30 semver@7 turbo@2 typescript@7 vite-plus@1
    vitest@5 wireit@0.15 zod@4""".split()
ENV = {"PYTHONDONTWRITEBYTECODE": "", "npm_config_update_notifier": "false"}

# Hard links put node_modules inside each workspace, where its files are hashed.
WITH_MODULES = f"cp -al {MODULES} node_modules; echo '{{}}' > package.json; "


@dataclass
class Suite:
    name: str
    subject: str
    command: str
    setup: str
    inputs: str
    """Globs for the files that random edits are made to."""


SUITES = [
    Suite("pytest", "toolz", "/usr/bin/python3 -m pytest -q toolz/tests/test_[dir]*.py",
          f"cp -r {PYTHON_PACKAGES}/toolz .", "toolz/**/*[dir]*toolz.py"),
    Suite("pytest-long", "networkx", "/usr/bin/python3 -m pytest -q networkx/classes networkx/algorithms/tree",
          f"cp -r {PYTHON_PACKAGES}/networkx .", "networkx/classes/**/*.py"),
    Suite("mypy", "packaging", "/usr/bin/mypy --ignore-missing-imports packaging/version.py packaging/tags.py",
          f"cp -r {PYTHON_PACKAGES}/packaging .", "packaging/*.py"),
    # Two changes let this suite run on a current jest and Node.
    Suite("jest", "gensync", "npx jest",
          WITH_MODULES + "cp -r node_modules/gensync/{index.js,test} .; rm test/.babelrc;"
          " sed -i 's/(\"util.promisify\")/(\"util\").promisify/; /describe(/s/, async /, /'"
          " test/*.js", "index.js test/*.js"),
    Suite("vitest", "zod", "node_modules/.bin/vitest run tests/array tests/enum",
          WITH_MODULES + "cp -r node_modules/zod/src/v3 .; sed -i 's|\"zod/v3\"|\"../index.js\"|' v3/tests/*.ts",
          "v3/*.ts v3/helpers/*.ts v3/tests/array.test.ts"),
    Suite("tsc", "zod", "npx tsc --noEmit --strict --target es2022 --moduleResolution bundler v3/index.ts",
          WITH_MODULES + "cp -r node_modules/zod/src/v3 .", "v3/*.ts v3/helpers/*.ts"),
    Suite("eslint", "semver", "node_modules/.bin/eslint functions",
          WITH_MODULES + "cp -r node_modules/semver/functions .; echo \"module.exports = [{languageOptions:"
          " {sourceType: 'commonjs'}, rules: {'no-undef': 2, 'no-unreachable': 2}}]\" > eslint.config.js",
          "functions/*.js"),
    Suite("cargo", "fnv", "cargo test --offline --lib", "cp -r /usr/share/cargo/registry/fnv-*/. .", "*.rs"),
    Suite("go", "google/uuid", "go test ./...", "cp -r /usr/share/gocode/src/github.com/google/uuid/. .", "*.go"),
    Suite("ctest", "googletest", "ctest --test-dir out -R 'gtest_(prod|sole_header)_test'",
          "cmake -S /usr/src/googletest -B out -DBUILD_GMOCK=OFF -Dgtest_build_tests=ON >/dev/null;"
          " make -sC out gtest_prod_test gtest_sole_header_test", "out/**/CTestTestfile.cmake out/googletest/*_test"),
]


def install() -> None:
    if not MODULES.exists():
        subprocess.run([PROJECT / "scripts/install", *DEBIAN_PACKAGES], check=True)
        MODULES.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", "--prefix", MODULES.parent, *NPM_PACKAGES], check=True)


def fresh_workspace(name: str, setup: str) -> Path:
    """A folder in which no check has run yet, with a NOTES.md that none reads."""
    install()
    workspace = HOME / "work" / name
    shutil.rmtree(workspace, ignore_errors=True)
    workspace.mkdir(parents=True)
    (workspace / "NOTES.md").write_text("Notes\n")
    subprocess.run(["bash", "-ec", setup], cwd=workspace, env=os.environ | ENV, check=True)
    return workspace
