// What a host can cache besides commands. The values are its own bytes, in any format.
import type { Receipt } from "./decisions.js";
import { engine } from "./engine.js";
import { JoyRideError } from "./error.js";
import type { Text } from "./text.js";
import { type Lookup, type Ticket, lookUp, redeem } from "./tickets.js";

/** A search that the host runs itself, over files in the task's workspace. */
export interface SearchQuery {
  task: string;
  query: Text;
  cwd?: Text;
  includeGlobs?: Text[];
  excludeGlobs?: Text[];
  caseSensitive?: boolean;
  /** Names the searcher, its version and any other option that shapes the result. */
  implementation?: string;
}

/** Something computed from one file's content, such as its outline. */
export interface FileMetadataQuery {
  task: string;
  path: Text;
  /** Tells apart several things computed from one file. */
  topic?: string;
}

/** A difference between two versions of a file, named by their hashes. */
export interface DiffQuery {
  task: string;
  path: Text;
  baseHash: string;
  targetHash: string;
}

/** A named value that depends on nothing but its task. */
export interface TaskEntry {
  task: string;
  generation: number;
  name: string;
  value: Text;
  ttlMs?: number;
}

/** Something temporary that has to be cleaned up, such as a file. */
export interface ScratchArtifact {
  task: string;
  generation: number;
  kind?: string;
  /** The artifact or a description of it. It is checked for secrets and hashed, not kept. */
  content?: Text;
  bytes: number;
  ttlMs: number;
  /** Runs exactly once if the artifact is admitted, and otherwise never. It may return a promise. */
  cleanup: () => unknown;
}

export function lookupSearchResult(query: SearchQuery): Promise<Lookup<Text>> {
  return lookUp("search.lookup", query);
}

export function lookupFileMetadata(query: FileMetadataQuery): Promise<Lookup<Text>> {
  return lookUp("file.lookup", query);
}

export function lookupDiff(query: DiffQuery): Promise<Lookup<Text>> {
  return lookUp("diff.lookup", query);
}

export function storeSearchResult(ticket: Ticket<Text>, value: Text): Promise<Receipt> {
  return redeem("value.store", ticket, { value });
}

export { storeSearchResult as storeFileMetadata, storeSearchResult as storeDiff };

export function lookupTaskEntry(query: Pick<TaskEntry, "task" | "name">): Promise<Lookup<Text>> {
  return lookUp("entry.lookup", query);
}

export async function storeTaskEntry(entry: TaskEntry): Promise<Receipt> {
  return engine().request("entry.store", entry);
}

export async function storeScratchArtifactWithCleanup({ cleanup, ...artifact }: ScratchArtifact): Promise<Receipt> {
  const connection = engine();
  if (!(cleanup as unknown)) {
    // The engine logs the rejection, and gives its reason.
    return connection.request("scratch.store", artifact);
  }
  if (typeof cleanup !== "function") {
    throw new JoyRideError('"cleanup" must be a function');
  }
  const cleanupId = connection.cleanups.add(cleanup);
  let receipt: Receipt | undefined;
  try {
    receipt = await connection.request<Receipt>("scratch.store", { ...artifact, cleanupId });
    return receipt;
  } finally {
    if (receipt?.admission !== "stored") {
      connection.cleanups.drop(cleanupId);
    }
  }
}
