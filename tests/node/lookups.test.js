import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import * as joyride from "joyride";

import { enterWorkspace, task, ticketOf, valueOf } from "./workspace.js";

const status = { task, command: "git status" };
const output = { exitCode: 0, stdout: Buffer.from([0xff, 0x0a]), stderr: "" };
const proof = { fileHashes: { "README.md": "1" }, runtimeVersion: "3.11", toolVersion: "7" };

async function statusTicket() {
  return ticketOf(await joyride.lookupSafeCommandResult(status));
}

test("only a hit has a value", async (context) => {
  await enterWorkspace(context);
  const miss = await joyride.lookupSafeCommandResult(status);
  assert.ok(!joyride.isJoyRideHitDecision(miss));
  // @ts-expect-error: the guard has narrowed the union
  assert.equal(miss.value, undefined);
  assert.equal((await joyride.storeReusableCommandResult(ticketOf(miss), output)).admission, "stored");
  const hit = await joyride.lookupSafeCommandResult(status);
  assert.ok(joyride.isJoyRideHitDecision(hit));
  assert.deepEqual(hit.value, output);
});

test("a diagnostic is never a hit", async (context) => {
  await enterWorkspace(context);
  assert.equal((await joyride.storeCommandDiagnostic(await statusTicket(), output)).admission, "diagnosticOnly");
  assert.equal((await joyride.lookupSafeCommandResult(status)).canReuse, false);
});

test("a check is reused on the host's proof, unless it failed", async (context) => {
  await enterWorkspace(context);
  const passing = { task, command: "ctest", proof };
  await joyride.storeVerificationProof(ticketOf(await joyride.lookupVerificationProof(passing)), output);
  assert.deepEqual(valueOf(await joyride.lookupVerificationProof(passing)), output);

  const failing = { ...passing, proof: { ...proof, fileHashes: { "README.md": "2" } } };
  const ticket = ticketOf(await joyride.lookupVerificationProof(failing));
  await joyride.storeFailedVerificationDiagnostic(ticket, { ...output, exitCode: 1 });
  assert.equal((await joyride.lookupVerificationProof(failing)).canReuse, false);
});

test("a host's own values last as long as their inputs", async (context) => {
  const { generation } = await enterWorkspace(context);
  const search = () => joyride.lookupSearchResult({ task, query: "hello" });
  const outline = () => joyride.lookupFileMetadata({ task, path: "README.md" });
  const diff = () => joyride.lookupDiff({ task, path: "README.md", baseHash: "a", targetHash: "b" });
  const plan = () => joyride.lookupTaskEntry({ task, name: "plan" });
  const all = () => Promise.all([search(), outline(), diff(), plan()]);
  await joyride.storeSearchResult(ticketOf(await search()), "matches");
  await joyride.storeFileMetadata(ticketOf(await outline()), "outline");
  await joyride.storeDiff(ticketOf(await diff()), "diff");
  await joyride.storeTaskEntry({ task, generation, name: "plan", value: "plan" });
  assert.deepEqual((await all()).map(valueOf), ["matches", "outline", "diff", "plan"]);
  writeFileSync("README.md", "changed\n");
  assert.deepEqual((await all()).map((lookup) => lookup.type), ["stale", "stale", "hit", "hit"]);
});

/** @type {[() => Promise<unknown>, string][]} */
const upheavals = [
  [() => joyride.flushTaskGeneration(task), "miss.noEntry"],
  [() => joyride.flushWorkspace("."), "miss.noEntry"],
  [() => joyride.bumpTaskGeneration(task), "stale.taskGenerationChanged"],
  [() => joyride.markTaskStale(task), "stale.marked"],
  [() => joyride.beginTask(task, { approvalBoundary: "wider" }), "stale.approvalBoundaryChanged"],
  [() => joyride.endTask(task).then(() => joyride.beginTask(task)), "miss.noEntry"],
  [() => joyride.trimJoyRide({ emergency: true }), "miss.noEntry"],
  [() => joyride.shutdownJoyRide(), "miss.config.disabled"],
];
for (const [act, reasonCode] of upheavals) {
  test(`${act.toString()} leads to ${reasonCode}`, async (context) => {
    await enterWorkspace(context, { budgets: { emergencyTarget: 0 } });
    await joyride.storeReusableCommandResult(await statusTicket(), output);
    await act();
    assert.equal((await joyride.lookupSafeCommandResult(status)).reasonCode, reasonCode);
  });
}

test("a ticket is void after a cancel, and in the next engine", async (context) => {
  await enterWorkspace(context);
  const [first, second] = [await statusTicket(), await statusTicket()];
  await joyride.cancelTask(task);
  assert.equal((await joyride.storeReusableCommandResult(second, output)).reasonCode, "reject.lateWrite");

  await joyride.shutdownJoyRide();
  joyride.startJoyRide({ watchPatienceMs: 60_000 });
  await joyride.beginTask(task);
  await statusTicket();
  assert.equal((await joyride.storeReusableCommandResult(first, output)).reasonCode, "reject.lateWrite");
  // @ts-expect-error: there is no ticket
  await assert.rejects(joyride.storeReusableCommandResult(undefined, output), /needs the ticket/);
});

test("a start is refused while the engine runs, and for a bad setting", async (context) => {
  await enterWorkspace(context);
  assert.throws(() => joyride.startJoyRide(), /running already/);
  await joyride.shutdownJoyRide();
  assert.throws(() => joyride.startJoyRide({ cleanupDeadlineMs: -1 }), /cleanupDeadlineMs/);
});

test("the reports tell of a hit, and the bug snapshot names no path", async (context) => {
  const { root } = await enterWorkspace(context);
  await joyride.execute(status);
  const [hit] = (await joyride.execute(status)).decisions;
  assert.match(joyride.explainJoyRideDecision(hit), /^Nothing .* \(hit\.command\.safeAllowlisted\)$/);
  assert.equal((await joyride.getLastJoyRideDecision())?.auditEventId, hit.auditEventId);
  assert.deepEqual((await joyride.getJoyRideDecisionLog(2)).map((entry) => entry.operation), ["store", "lookup"]);
  assert.match(await joyride.summarizeJoyRideHealth(), / hits=1 /);
  const report = await joyride.buildJoyRideDiagnosticReport();
  assert.deepEqual([report.recentHits[0]?.auditEventId, report.workspaces[0]?.root], [hit.auditEventId, root]);
  const snapshot = await joyride.createJoyRideBugReportSnapshot();
  assert.ok(snapshot.includes(hit.reasonCode) && !snapshot.includes(root));
});
