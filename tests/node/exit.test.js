import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";

import { execute } from "joyride";

import { assertGone, enterWorkspace, task } from "./workspace.js";

const opening = `
  import * as joyride from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
  import { parentPort } from "node:worker_threads";
  const task = "inner";
  const generation = await joyride.beginTask(task);
  const store = (cleanup) =>
    joyride.storeScratchArtifactWithCleanup({ task, generation, bytes: 1, ttlMs: 1e6, cleanup });
`;

/** @param {string} body */
function runProgram(body) {
  const options = { input: opening + body, timeout: 120_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
  return { status, output: stdout.toString() + stderr.toString() };
}

/** @param {string} body */
function startWorker(body) {
  return new Worker(new URL(`data:text/javascript,${encodeURIComponent(opening + body)}`));
}

test("a program ends without a shutdown, once its requests and handlers are done", async (context) => {
  await enterWorkspace(context);
  const run = runProgram(`
    await store(async () => { await new Promise(setImmediate); console.log("cleaned"); });
    joyride.execute({ task, command: "echo ran" }).then((run) => process.stdout.write(run.stdout));`);
  assert.deepEqual(run, { status: 0, output: "ran\ncleaned\n" });
});

test("a handler that never settles does not hold the process", async (context) => {
  await enterWorkspace(context);
  const run = runProgram(`
    await joyride.shutdownJoyRide();
    joyride.startJoyRide({ cleanupDeadlineMs: 1 });
    await joyride.beginTask(task);
    await store(() => new Promise(() => console.log("started")));
    await joyride.cancelTask(task);`);
  assert.deepEqual(run, { status: 0, output: "started\n" });
});

test("process.exit stops the commands and starts the handlers", async (context) => {
  await enterWorkspace(context);
  const { status, output } = runProgram(`
    await store(() => console.log("cleaned"));
    const onOutput = (_, chunk) => { process.stdout.write(chunk); process.exit(7); };
    await joyride.execute({ task, command: "echo $$; exec sleep 1000", onOutput });`);
  assert.equal(status, 7);
  assert.match(output, /^\d+\ncleaned\n$/);
  assertGone(parseInt(output));
});

test("a worker has its own engine and variables, and ends by itself", async (context) => {
  await enterWorkspace(context);
  const worker = startWorker(`
    process.env.PLACE = "worker";
    await store(() => parentPort.postMessage("cleaned"));
    parentPort.postMessage((await joyride.execute({ task, command: "printf $PLACE" })).stdout);`);
  /** @type {unknown[]} */
  const messages = [];
  worker.on("message", (message) => messages.push(message));
  assert.deepEqual(await once(worker, "exit"), [0]);
  assert.deepEqual(messages, ["worker", "cleaned"]);
  await assert.rejects(execute({ task: "inner", command: "true" }), /inner/);
});

test("terminating busy workers stops their commands and harms nothing else", async (context) => {
  await enterWorkspace(context);
  const body = `
    await store(() => undefined);
    joyride.execute({ task, command: "yes", onOutput: () => undefined });
    const onOutput = (_, chunk) => parentPort.postMessage(Number(chunk.toString()));
    joyride.execute({ task, command: "echo $$; exec sleep 1000", onOutput });
    for (;;) await joyride.lookupSafeCommandResult({ task, command: "git status" });`;
  await Promise.all(
    Array.from({ length: 4 }, async () => {
      const worker = startWorker(body);
      const [pid] = await once(worker, "message");
      await worker.terminate();
      assertGone(Number(pid));
    }),
  );
  assert.equal((await execute({ task, command: "echo alive" })).stdout, "alive\n");
});

test("the example runs as the manual shows it", async (context) => {
  await enterWorkspace(context);
  const example = new URL("../../examples/host.mjs", import.meta.url);
  const manual = readFileSync(new URL("../../docs/node.md", import.meta.url), "utf8");
  assert.ok(manual.includes(readFileSync(example, "utf8")));
  writeFileSync("notes", "TODO\n");
  assert.match(execFileSync(process.execPath, [fileURLToPath(example)]).toString(), /^notes:1\nhelping=/m);
});
