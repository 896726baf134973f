// A small host on Node. Run it in a git repository.
import { beginTask, endTask, execute, explainJoyRideDecision, grep, summarizeJoyRideHealth } from "joyride";

const task = "fix-the-parser";
await beginTask(task, { workspace: "." });

for (let round = 0; round < 2; round++) {
  const run = await execute({ task, command: "git status --short", signal: AbortSignal.timeout(60_000) });
  console.log(run.exitCode, explainJoyRideDecision(run.decisions[0]));
}

const { matches } = await grep({ pattern: "TODO", cache: "live", limit: 20 });
for (const { path, line } of matches) {
  console.log(`${path.toString()}:${line}`);
}

console.log(await summarizeJoyRideHealth());
await endTask(task);
