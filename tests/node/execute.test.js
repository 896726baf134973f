import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";

import * as joyride from "joyride";

import { assertGone, enterWorkspace, task } from "./workspace.js";

const endless = "echo $$; exec sleep 1000";

test("a repeated command is a hit until a file changes", async (context) => {
  await enterWorkspace(context);
  const status = () => joyride.execute({ task, command: "git status --short" });
  assert.equal((await status()).decisions[0].type, "miss");
  assert.equal((await status()).decisions[0].type, "hit");
  writeFileSync("README.md", "changed\n");
  const { decisions, stdout } = await status();
  assert.deepEqual([decisions[0].type, stdout], ["stale", " M README.md\n"]);
});

test("a check is reused on its trace, and its failure can be read again", async (context) => {
  await enterWorkspace(context);
  writeFileSync("CTestTestfile.cmake", "add_test(greets grep -q hello README.md)");
  mkdirSync("Testing/Temporary", { recursive: true });
  await joyride.execute({ task, command: "ctest" });
  const again = await joyride.execute({ task, command: "ctest | grep -c Passed" });
  assert.deepEqual([again.decisions[0].reasonCode, again.stdout], ["hit.verification.completeProofMatched", "1\n"]);

  writeFileSync("README.md", "goodbye\n");
  const { exitCode } = await joyride.execute({ task, command: "ctest" });
  const past = await joyride.readOutput({ task, pattern: "tests passed" });
  assert.deepEqual([past.exitCode, past.text], [exitCode, "0% tests passed, 1 tests failed out of 1\n"]);
});

test("a failure is a result, with its directory and variables", async (context) => {
  const { root } = await enterWorkspace(context);
  process.env.OUTER = "outer";
  const env = { INNER: "inner", ABSENT: undefined };
  const run = await joyride.execute({ task, command: "pwd; echo $OUTER $INNER >&2; exit 3", cwd: "src", env });
  assert.deepEqual([run.exitCode, run.stdout, run.stderr], [3, `${root}/src\n`, "outer inner\n"]);
});

test("a variable that is undefined does not reach the command", async (context) => {
  await enterWorkspace(context);
  const { stdout } = await joyride.execute({ task, command: "echo ${HOME-gone} $PATH", env: { HOME: undefined } });
  assert.equal(stdout, `gone ${process.env["PATH"] ?? ""}\n`);
});

test("bytes that are not UTF-8 survive in both directions", async (context) => {
  await enterWorkspace(context);
  const bytes = Buffer.from([0x61, 0xff, 0xfe]);
  const command = `printf %s "$RAW"; printf '{"bytes":"é😀\\0' >&2`;
  const run = await joyride.execute({ task, command, env: { RAW: bytes } });
  assert.deepEqual([run.stdout, run.stderr], [bytes, '{"bytes":"é😀\0']);
  assert.equal((await joyride.execute({ task, command: "printf \ud83d" })).stdout, "\ufffd");
});

test("streamed output is whole, though chunks split characters", async (context) => {
  await enterWorkspace(context);
  const text = "€".repeat(500_000);
  writeFileSync("large", text);
  /** @type {Record<string, Buffer[]>} */
  const chunks = { stdout: [], stderr: [] };
  const command = "cat large; echo end >&2";
  const run = await joyride.execute({ task, command, onOutput: (stream, chunk) => chunks[stream]?.push(chunk) });
  assert.deepEqual(Object.values(chunks).map((parts) => Buffer.concat(parts).toString()), [text, "end\n"]);
  assert.equal(run.stdout, "");
});

test("the event loop and its thread pool run on while commands wait", async (context) => {
  await enterWorkspace(context);
  const pipes = Array.from({ length: 8 }, (_, index) => `pipe${index}`);
  await joyride.execute({ task, command: `mkfifo ${pipes.join(" ")}` });
  const runs = pipes.map((pipe) => joyride.execute({ task, command: `read -r word <${pipe}; echo $word` }));
  for (const pipe of [...pipes].reverse()) {
    await writeFile(pipe, pipe);
  }
  assert.deepEqual((await Promise.all(runs)).map((run) => run.stdout), pipes.map((pipe) => `${pipe}\n`));
});

test("an abort rejects with its reason once the command is gone", async (context) => {
  await enterWorkspace(context);
  const controller = new AbortController();
  const { signal } = controller;
  let pid = 0;
  /** @type {joyride.ExecuteRequest["onOutput"]} */
  const onOutput = (_, chunk) => {
    pid = Number(chunk.toString());
    controller.abort(new Error("enough"));
  };
  await assert.rejects(joyride.execute({ task, command: endless, signal, onOutput }), /enough/);
  assertGone(pid);
  assert.equal(getEventListeners(signal, "abort").length, 0);

  await assert.rejects(joyride.execute({ task, command: "touch ran", signal }), /enough/);
  assert.ok(!existsSync("ran"));
});

test("a listener that throws stops the command", async (context) => {
  await enterWorkspace(context);
  const onOutput = () => assert.fail("no room");
  await assert.rejects(joyride.execute({ task, command: "yes", onOutput }), /no room/);
});

test("a timeout and a cancel are told apart", async (context) => {
  await enterWorkspace(context);
  assert.equal((await joyride.execute({ task, command: endless, timeoutMs: 1 })).ending, "timedOut");
  const run = await joyride.execute({ task, command: endless, onOutput: () => void joyride.cancelTask(task) });
  assert.equal(run.ending, "cancelled");
});

test("a bad request rejects with its cause, and the engine goes on", async (context) => {
  await enterWorkspace(context);
  const name = "JoyRideError";
  await assert.rejects(joyride.execute({ task: "absent", command: "true" }), { name, message: /absent/ });
  await assert.rejects(joyride.execute({ task, command: "true", timeoutMs: -1 }), { name, message: /timeoutMs/ });
  // @ts-expect-error: the field is misspelt
  await assert.rejects(joyride.execute({ task, comand: "true" }), { name, message: /comand/ });
  assert.equal((await joyride.classifyCommand("git status")).tier, "safe-readonly");
});
