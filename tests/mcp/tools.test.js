import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

const build = process.env.JOYRIDE_BUILD_DIR ?? "build";

/**
 * Starts a server on a fresh workspace, and connects the official client to it.
 * @param {import("node:test").TestContext} context
 * @param {string[]} args
 */
async function connect(context, args = ["mcp"]) {
  const base = mkdtempSync(`${tmpdir()}/joyride-mcp-`);
  const root = `${base}/work`;
  mkdirSync(`${root}/src`, { recursive: true });
  writeFileSync(`${base}/private.txt`, "needle outside\n");
  writeFileSync(`${root}/src/user_service.py`, "one\nneedle 1\ntwo\nthree\nneedle 2\n");
  writeFileSync(`${root}/notes.txt`, "a Needle 3\n");
  writeFileSync(`${root}/Makefile`, "test:\n\t@seq 200; exit 1\ncheck:\n\t@date +%N\n");
  symlinkSync(base, `${root}/up`);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: `${build}/joyride`, args, cwd: root }));
  context.after(async () => {
    await client.close();
    rmSync(base, { recursive: true });
  });

  /** @type {(name: string, args?: Record<string, unknown>, signal?: AbortSignal) => Promise<string>} */
  const call = async (name, input = {}, signal = undefined) => {
    const result = await client.callTool({ name, arguments: input }, undefined, signal && { signal });
    const { content, isError } = CallToolResultSchema.parse(result);
    assert.ok(content[0]?.type === "text");
    return (isError ? "ERROR " : "") + content[0].text;
  };
  return { client, call, root };
}

test("every tool has a schema and a hint, and run_command needs its flag", async (context) => {
  const readOnly = ["glob", "find_files", "grep", "read_output", "cache_status"];
  const { client } = await connect(context);
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name), readOnly);
  assert.ok(tools.every((tool) => tool.annotations?.readOnlyHint && tool.description));
  assert.deepEqual(tools[2]?.inputSchema.required, ["pattern"]);
  await assert.rejects(client.callTool({ name: "run_command", arguments: { command: "true" } }), /unknown tool/);

  const withRun = await (await connect(context, ["mcp", "--allow-run"])).client.listTools();
  assert.equal(withRun.tools.find((tool) => tool.name === "run_command")?.annotations?.readOnlyHint, false);
});

test("searches give paths from the root, and see a write at once", async (context) => {
  const { call, root } = await connect(context);
  assert.equal(await call("glob", { pattern: "*.py", path: "src" }), "src/user_service.py\n");
  assert.match(await call("find_files", { query: "usersvc" }), /^src\/user_service.py\n/);
  assert.equal(await call("grep", { pattern: "needle", ignore_case: true, output: "counts" }),
    "notes.txt:1\nsrc/user_service.py:2\n");
  assert.equal(await call("grep", { pattern: "fresh" }), "No matches.\n");
  writeFileSync(`${root}/notes.txt`, "fresh\n");
  assert.equal(await call("grep", { pattern: "fresh", path: "notes.txt" }), "notes.txt\n1:fresh\n");
  assert.match(await call("cache_status"), /Watching/);
});

test("a page says where the next begins", async (context) => {
  const { call } = await connect(context);
  const page = { pattern: "needle", context: 1, limit: 1 };
  assert.equal(await call("grep", page),
    "src/user_service.py\n1-one\n2:needle 1\n3-two\n[More follow: repeat with offset 1.]\n");
  assert.equal(await call("grep", { ...page, offset: 1 }), "src/user_service.py\n4-three\n5:needle 2\n");
  assert.equal(await call("glob", { pattern: "*.{py,txt}", offset: 1 }), "src/user_service.py\n");
});

test("long rows end a page early, and the next one goes on from there", async (context) => {
  const { call } = await connect(context, ["mcp", "--allow-run"]);
  await call("run_command", { command: "for n in {1..50}; do printf 'wide %04000d\\n' $n; done > wide.txt" });
  assert.match(await call("grep", { pattern: "^wide" }), /\n10:wide 0+10\n\[More follow: repeat with offset 10\.\]\n$/);
  assert.match(await call("grep", { pattern: "^wide", offset: 10 }), /^wide.txt\n11:/);
});

test("no tool leaves the workspace, by a path or by a link", async (context) => {
  const { call } = await connect(context, ["mcp", "--allow-run"]);
  for (const path of ["..", "/", "up", "up/private.txt", "src/../../private.txt"]) {
    assert.match(await call("grep", { pattern: "outside", path }), /^ERROR .* inside the workspace/);
  }
  assert.equal(await call("grep", { pattern: "outside" }), "No matches.\n");
  assert.equal(await call("glob", { pattern: "up/*.txt" }), "No matches.\n");
  assert.match(await call("run_command", { command: "pwd", cwd: "up" }), /^ERROR/);
});

test("a bad call comes back as a result that names the cause", async (context) => {
  const { call } = await connect(context);
  assert.match(await call("grep", { pattern: "open(" }), /^ERROR .*open\(/s);
  assert.match(await call("grep", {}), /^ERROR "pattern" is missing/);
  assert.match(await call("glob", { pattern: "*", deep: true }), /^ERROR unknown field "deep"/);
  assert.match(await call("read_output"), /^ERROR .*no failed run/);
});

test("run_command reuses a check, and read_output reads a failed one", async (context) => {
  const { call } = await connect(context, ["mcp", "--allow-run"]);
  const first = await call("run_command", { command: "make check" });
  const second = await call("run_command", { command: "make check" });
  assert.equal(second.split("\n")[0], first.split("\n")[0]);
  assert.match(second, /reused/);
  assert.match(await call("run_command", { command: "make test 2>/dev/null | tail -1" }), /^200\n\[Exit status 0/);
  assert.match(await call("read_output", { pattern: "^15.$", head: 2 }), /past run of make.*unchanged.*150\n.*151\n/s);
  assert.match(await call("run_command", { command: "seq 100000" }), /^1\n.*bytes left out.*100000\n/s);
});

test("inside a session, read_output reads what the agent's own shell ran", async (context) => {
  const agent = `${build}/joyride-sh -c 'make test' >/dev/null 2>&1 </dev/null; exec ${build}/joyride mcp`;
  const { call } = await connect(context, ["session", "--", "bash", "-c", agent]);
  assert.match(await call("read_output", { head: 1 }), /exit status 2.*\n1\n/s);
  assert.match(await call("cache_status"), /make ran/);
});

test("read_output gives the newest failure, whichever shell ran it", async (context) => {
  const { call } = await connect(context, ["session", "--", `${build}/joyride`, "mcp", "--allow-run"]);
  await call("run_command", { command: "make test" });
  await call("run_command", { command: `JOYRIDE_TASK=other ${build}/joyride-sh -c 'make lint'` });
  assert.match(await call("read_output"), /No rule to make target .lint/);
});

test("a cancelled call stops its command", async (context) => {
  const { call, root } = await connect(context, ["mcp", "--allow-run"]);
  execFileSync("mkfifo", ["started", "alive"], { cwd: root });
  const abort = new AbortController();
  const running = call("run_command", { command: "exec 3>alive; : >started; tail -f /dev/null" }, abort.signal);
  const ended = readFile(`${root}/alive`);
  await readFile(`${root}/started`);
  abort.abort();
  await assert.rejects(running);
  assert.equal((await ended).length, 0);
});
