// The engine of this thread, which every function of the package uses.
import type { JoyRideConfig } from "./config.js";
import { Connection } from "./connection.js";
import { JoyRideError } from "./error.js";

let current: Connection | undefined;
let hasShutDown = false;

/** @internal */
export function engine(): Connection {
  return (current ??= new Connection({}));
}

/** Needed only to change the defaults, or to start again after a shutdown. */
export function startJoyRide(config: JoyRideConfig = {}): void {
  if (current && !hasShutDown) {
    throw new JoyRideError("JoyRide is running already: start it before any other call, or shut it down first");
  }
  const next = new Connection(config);
  current?.retire();
  current = next;
  hasShutDown = false;
}

/** Stops every command and awaits every cleanup handler. Later lookups answer `disabled`. */
export async function shutdownJoyRide(): Promise<void> {
  hasShutDown = current !== undefined;
  await current?.request("cache.shutdown", {});
}

/** Removes what has expired or, in an emergency, all but a share of the budget. */
export async function trimJoyRide(options: { emergency?: boolean } = {}): Promise<void> {
  await engine().request("cache.trim", options);
}
