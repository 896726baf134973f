import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { beginTask, shutdownJoyRide, startJoyRide } from "joyride";

export const task = "task";

/**
 * Starts an engine for one test, and begins `task` in a new repository, which becomes the current directory.
 * @param {import("node:test").TestContext} context
 * @param {import("joyride").JoyRideConfig} config
 */
export async function enterWorkspace(context, config = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "joyride-node-")));
  const root = join(base, "work");
  mkdirSync(join(root, "src"), { recursive: true });
  process.chdir(root);
  Object.assign(process.env, { HOME: base, XDG_CONFIG_HOME: base, GIT_CONFIG_NOSYSTEM: "1" });
  writeFileSync("README.md", "hello\n");
  writeFileSync("src/main.c", "int main() {\n  return 0;\n}\n");
  writeFileSync(".gitignore", "build/\n");
  execFileSync("sh", ["-ec", "git init -q; git add .; git -c user.name=T -c user.email=t@example.com commit -qm one"]);

  // Long enough that a busy machine changes no decision.
  startJoyRide({ watchPatienceMs: 60_000, requestDeadlineMs: 60_000, cleanupDeadlineMs: 60_000, ...config });
  context.after(async () => {
    await shutdownJoyRide();
    process.chdir(tmpdir());
    rmSync(base, { recursive: true });
  });
  return { root, generation: await beginTask(task) };
}

/**
 * @template Value
 * @param {import("joyride").Lookup<Value>} lookup
 */
export function ticketOf(lookup) {
  assert.ok(lookup.type !== "hit" && lookup.ticket, lookup.reasonMessage);
  return lookup.ticket;
}

/**
 * @template Value
 * @param {import("joyride").Lookup<Value>} lookup
 */
export function valueOf(lookup) {
  assert.ok(lookup.type === "hit", lookup.reasonMessage);
  return lookup.value;
}

/** @param {number} pid */
export function assertGone(pid) {
  assert.ok(pid > 1);
  assert.throws(() => process.kill(pid, 0), { code: "ESRCH" });
}
