// Real agent hosts under `joyride session`. scripts/test-agents installs them and runs this.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { startModel } from "./model.js";

const here = dirname(fileURLToPath(import.meta.url));
const modules = `${here}/node_modules`;

/**
 * @typedef {{ words: string[], env: (url: string) => Record<string, string>,
 *   files?: (url: string) => Record<string, unknown>, skip?: string | false }} Host
 * @type {Record<string, Host>}
 */
const hosts = {
  "Claude Code": {
    words: [`${modules}/@anthropic-ai/claude-code-linux-${process.arch}/claude`, "-p", "go", "--allowedTools", "Bash"],
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "none",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
  },
  "Gemini CLI": {
    words: [`${modules}/.bin/gemini`, "-m", "gemini-2.5-flash", "--yolo", "-p", "go"],
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "none" }),
    files: () => ({
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
        privacy: { usageStatisticsEnabled: false },
      },
    }),
    skip: parseInt(process.versions.node) < 20 && "it needs Node 20",
  },
  OpenCode: {
    words: [`${modules}/opencode-linux-${process.arch}/bin/opencode`, "run", "-m", "anthropic/claude-sonnet-4-5", "go"],
    env: () => ({
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    }),
    files: (url) => ({
      ".config/opencode/opencode.json": {
        provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: "none" } } },
      },
    }),
  },
};

for (const [name, host] of Object.entries(hosts)) {
  test(`${name} runs the same test twice, and the second run is a hit`, { skip: host.skip }, async (context) => {
    const home = mkdtempSync(`${tmpdir()}/joyride-agent-`);
    const model = await startModel("make test 2>&1 | tail -5");
    context.after(() => {
      model.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
    for (const [path, settings] of Object.entries(host.files?.(model.url) ?? {})) {
      mkdirSync(dirname(`${home}/${path}`), { recursive: true });
      writeFileSync(`${home}/${path}`, JSON.stringify(settings));
    }
    mkdirSync(`${home}/work`);
    writeFileSync(`${home}/work/Makefile`, "test:\n\t@date +clock%s%N\n");

    const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
    const env = { HOME: home, SHELL: "/bin/bash", PATH, ...host.env(model.url) };
    const session = promisify(execFile)(`${here}/../../build/joyride`, ["session", "--", ...host.words],
      { cwd: `${home}/work`, env, timeout: 120_000 });
    session.child.stdin?.end();
    await session;

    const clocks = model.results.map((result) => /clock\d+/.exec(result)?.[0]);
    assert.ok(clocks[0], model.results.join("\n"));
    assert.deepEqual(clocks, [clocks[0], clocks[0]]);
    assert.deepEqual(model.results.map((result) => result.includes("JOYRIDE_RERUN")), [false, true]);
  });
}
