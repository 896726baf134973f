import assert from "node:assert/strict";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import * as joyride from "joyride";

import { enterWorkspace, task } from "./workspace.js";

const cache = "live";

test("searches see a change that nobody reported", async (context) => {
  await enterWorkspace(context);
  const paths = async () => (await joyride.glob({ pattern: "**/*.c", cache })).entries.map((entry) => entry.path);
  assert.deepEqual(await paths(), ["src/main.c"]);
  writeFileSync("src/añadido.c", 'one\n\t"two"\\\n');
  assert.deepEqual(await paths(), ["src/añadido.c", "src/main.c"]);
  assert.equal((await joyride.fuzzyFind({ query: "añad", cache })).entries[0]?.path, "src/añadido.c");
  const { matches } = await joyride.grep({ pattern: "two", before: 1, cache });
  const before = [{ line: 1, text: "one" }];
  assert.deepEqual(matches, [{ path: "src/añadido.c", line: 2, text: '\t"two"\\', before }]);
  assert.equal((await joyride.glob({ pattern: "*", cache })).freshness, "live");
});

test("a relative path starts where the program was at the call", async (context) => {
  await enterWorkspace(context);
  process.chdir("src");
  const search = joyride.grep({ pattern: "return", output: "files" });
  process.chdir("..");
  assert.deepEqual((await search).files, ["main.c"]);
  const { counts } = await joyride.grep({ pattern: "[{}]", path: "src", output: "counts" });
  assert.deepEqual(counts, [{ path: "main.c", count: 2 }]);
});

test("a task's grep goes on while the program changes its variables", async (context) => {
  await enterWorkspace(context);
  for (let round = 0; round < 300; ++round) {
    const search = joyride.grep({ pattern: `return|${round}`, task, cache });
    for (let change = 0; change < 50; ++change) {
      process.env["PASSING"] = "value";
      delete process.env["PASSING"];
    }
    assert.ok((await search).matches.length > 0);
  }
});

test("names and lines that are not UTF-8 survive", async (context) => {
  await enterWorkspace(context);
  const latin = (/** @type {string} */ text) => Buffer.from(text, "latin1");
  mkdirSync(latin("dossié"));
  writeFileSync(latin("dossié/café"), latin("crème\n"));
  const { matches } = await joyride.grep({ pattern: "cr", path: latin("dossié") });
  assert.deepEqual(matches, [{ path: latin("café"), line: 1, text: latin("crème") }]);
});

test("a large result is whole and in order", async (context) => {
  await enterWorkspace(context);
  const lines = Array.from({ length: 30_000 }, (_, index) => `row ${index} ${index % 1000 ? "" : "\xff"}`);
  writeFileSync("rows", lines.join("\n"), "latin1");
  const { matches } = await joyride.grep({ pattern: "^row" });
  assert.deepEqual(matches.map(({ text }) => text.toString("latin1")), lines);
});

test("a glob gives each entry its own type and time", async (context) => {
  await enterWorkspace(context);
  utimesSync("src", 1, 1);
  utimesSync("src/main.c", 2, 2);
  assert.deepEqual((await joyride.glob({ pattern: "{src,*.c}" })).entries, [
    { path: "src", type: "dir", mtimeMs: 1000 },
    { path: "src/main.c", type: "file", mtimeMs: 2000 },
  ]);
});

test("a grep for a task is reused", async (context) => {
  await enterWorkspace(context);
  const type = async () => (await joyride.grep({ pattern: "hello", task, cache })).decision?.type;
  assert.deepEqual([await type(), await type()], ["miss", "hit"]);
});

test("an abort and a bad pattern reject", async (context) => {
  await enterWorkspace(context);
  const controller = new AbortController();
  const search = joyride.grep({ pattern: "hello", signal: controller.signal });
  controller.abort();
  await assert.rejects(search, { name: "AbortError" });
  await assert.rejects(joyride.grep({ pattern: "(" }), { name: "JoyRideError", message: /bad pattern/ });
});

/** @type {(() => Promise<void>)[]} */
const invalidations = [
  () => joyride.invalidateFsScanCache(),
  () => joyride.invalidateFsScanAfterWrite("../outside/new"),
  () => joyride.invalidateFsScanAfterDelete("../outside/gone"),
  () => joyride.invalidateFsScanAfterRename("README.md", "../outside/moved"),
];
for (const invalidate of invalidations) {
  test(`${invalidate.toString()} drops a scan that is not watched`, async (context) => {
    await enterWorkspace(context);
    mkdirSync("../outside");
    await joyride.glob({ pattern: "*", path: "../outside", cache: true });
    assert.equal((await joyride.getFsScanStatus()).scans, 1);
    await invalidate();
    assert.equal((await joyride.getFsScanStatus()).scans, 0);
  });
}
