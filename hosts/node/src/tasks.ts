import { engine } from "./engine.js";
import type { Text } from "./text.js";

export interface TaskOptions {
  /** The current directory by default. */
  workspace?: Text;
  /** Names what the user has approved so far. A result is reused only under the boundary that it ran under. */
  approvalBoundary?: string;
}

async function generationAfter(method: string, params: object): Promise<number> {
  return (await engine().request<{ generation: number }>(method, params)).generation;
}

/** Gives the task's generation. On a task that has begun, this sets its approval boundary and nothing else. */
export function beginTask(task: string, options: TaskOptions = {}): Promise<number> {
  return generationAfter("task.begin", { ...options, task });
}

/** Stops the task's commands and flushes it. The task can go on. */
export function cancelTask(task: string): Promise<number> {
  return generationAfter("task.cancel", { task });
}

/** Starts a new generation, removes the task's entries, and awaits their cleanup handlers up to the deadline. */
export function flushTaskGeneration(task: string): Promise<number> {
  return generationAfter("task.flush", { task });
}

/** Starts a new generation, and leaves the older entries stale. */
export function bumpTaskGeneration(task: string): Promise<number> {
  return generationAfter("task.bump", { task });
}

/** Makes the task's results stale, for a change that JoyRide cannot see. */
export async function markTaskStale(task: string): Promise<void> {
  await engine().request("task.markStale", { task });
}

/** Cancels the task and forgets it. */
export async function endTask(task: string): Promise<void> {
  await engine().request("task.end", { task });
}

/** Flushes every task in the workspace. */
export async function flushWorkspace(workspace: Text): Promise<void> {
  await engine().request("workspace.flush", { workspace });
}
