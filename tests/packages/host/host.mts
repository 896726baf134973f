// Runs each argument twice, and prints the reason of the second decision.
import { beginTask, execute, startJoyRide } from "joyride";

startJoyRide({ watchPatienceMs: 10_000 });
await beginTask("task");
for (const command of process.argv.slice(2)) {
  await execute({ task: "task", command });
  console.log((await execute({ task: "task", command })).decisions[0].reasonCode);
}
