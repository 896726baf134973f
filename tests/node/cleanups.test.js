import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { mock, test } from "node:test";

import * as joyride from "joyride";

import { enterWorkspace, task } from "./workspace.js";

/** @param {Partial<joyride.ScratchArtifact>} fields */
function store(fields) {
  const artifact = { task, generation: 1, bytes: 1, ttlMs: 600_000, cleanup: () => undefined };
  return joyride.storeScratchArtifactWithCleanup({ ...artifact, ...fields });
}

test("each handler runs once, however many things end it", async (context) => {
  await enterWorkspace(context);
  const handlers = Array.from({ length: 100 }, () => mock.fn());
  await Promise.all(handlers.map((cleanup) => store({ cleanup })));
  await Promise.all([joyride.cancelTask(task), joyride.flushWorkspace("."), joyride.shutdownJoyRide()]);
  assert.deepEqual(handlers.map((handler) => handler.mock.callCount()), handlers.map(() => 1));
});

test("a cancel awaits an asynchronous handler, which may call the engine", async (context) => {
  await enterWorkspace(context);
  writeFileSync("scratch", "");
  await store({ cleanup: () => joyride.execute({ task, command: "sync scratch" }).then(() => rm("scratch")) });
  await joyride.cancelTask(task);
  assert.ok(!existsSync("scratch"));
});

test("a cancel gives up on a handler at the deadline", async (context) => {
  await enterWorkspace(context, { cleanupDeadlineMs: 100 });
  const cleanup = mock.fn(() => new Promise(() => undefined));
  await store({ cleanup });
  assert.equal(await joyride.cancelTask(task), 2);
  assert.equal(cleanup.mock.callCount(), 1);
});

test("a throw and a rejection each count as a failure", async (context) => {
  await enterWorkspace(context);
  await store({ cleanup: () => assert.fail() });
  await store({ cleanup: () => rm("absent") });
  await store({});
  await joyride.cancelTask(task);
  const { reasonCounts } = await joyride.buildJoyRideDiagnosticReport();
  assert.deepEqual([reasonCounts["cleanup.failure"], reasonCounts["cleanup.success"]], [2, 1]);
});

test("the handler of an artifact that is turned away never runs", async (context) => {
  await enterWorkspace(context);
  const cleanup = mock.fn();
  assert.equal((await store({ cleanup, ttlMs: 0 })).reasonCode, "reject.missingTTL");
  await assert.rejects(store({ cleanup, bytes: -1 }), /bytes/);
  assert.equal((await store({ cleanup: undefined })).reasonCode, "reject.missingCleanupHandler");
  await joyride.shutdownJoyRide();
  joyride.startJoyRide();
  assert.equal(cleanup.mock.callCount(), 0);
});
