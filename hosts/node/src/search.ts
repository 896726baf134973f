import type { Decision } from "./decisions.js";
import { engine } from "./engine.js";
import type { Text } from "./text.js";

export interface ScanOptions {
  /** The folder to search, or for grep a file. It is relative to the task's workspace, or to the current directory. */
  path?: Text;
  /** By default grep searches hidden files, and glob and fuzzyFind leave them out. */
  hidden?: boolean;
  gitignore?: boolean;
  includeNodeModules?: boolean;
  limit?: number;
  /**
   * `false`, the default, always walks. `"live"` uses the shared scan where it is watched, and is never stale. `true`
   * also accepts a young scan of a folder that cannot be watched.
   */
  cache?: boolean | "live";
  /** Gives the workspace, and cancelling it stops the search. A grep's result is cached for it. */
  task?: string;
  signal?: AbortSignal;
}

export interface ScanFacts {
  /** The limit left something out. */
  truncated: boolean;
  freshness: "scanned" | "live" | "ttl";
  cacheAgeMs: number;
  /** Folders and files that could not be read. */
  skipped: number;
}

export type EntryType = "file" | "dir" | "symlink";

export interface GlobRequest extends ScanOptions {
  pattern: Text;
  type?: EntryType;
  newestFirst?: boolean;
  /** A search that walks is faster if this is false. */
  withMtime?: boolean;
}

export interface GlobResult extends ScanFacts {
  entries: { path: Text; type: EntryType; mtimeMs: number }[];
}

/** Parsing these and making the rows takes less than half as long as parsing the rows. */
interface GlobColumns extends ScanFacts {
  paths: Text[];
  types: EntryType[];
  mtimesMs: number[];
}

export interface FindRequest extends ScanOptions {
  query: Text;
  type?: EntryType;
}

export interface FindResult extends ScanFacts {
  /** Best first. */
  entries: { path: Text; type: EntryType; score: number }[];
}

export interface GrepRequest<Output extends keyof GrepRows = "lines"> extends ScanOptions {
  pattern: Text;
  /** A line matches if any pattern does. */
  otherPatterns?: Text[];
  fixed?: boolean;
  ignoreCase?: boolean;
  /** Ignores case unless the pattern has a capital letter. */
  smartCase?: boolean;
  wholeWords?: boolean;
  includeGlobs?: Text[];
  excludeGlobs?: Text[];
  /** The searched folder as the globs name it, if they start above it. */
  globBase?: Text;
  /** Such as "cpp" or "py". */
  types?: string[];
  context?: number;
  before?: number;
  after?: number;
  limitPerFile?: number;
  output?: Output;
  cutLongLines?: boolean;
}

export interface GrepLine {
  line: number;
  text: Text;
  /** The line was over 4 KiB, and is cut around the match. */
  cut?: true;
}

export interface GrepRows {
  lines: { matches: (GrepLine & { path: Text; before?: GrepLine[]; after?: GrepLine[] })[] };
  counts: { counts: { path: Text; count: number }[] };
  files: { files: Text[] };
}

export type GrepResult<Output extends keyof GrepRows = "lines"> = GrepRows[Output] &
  ScanFacts & {
    /** Files that match but hold a NUL byte. */
    binaryMatches: Text[];
    filesRead: number;
    /** Present if a task was named. */
    decision?: Decision;
  };

export interface ScanStatus {
  files: number;
  scans: number;
  watched: boolean;
  indexReady: boolean;
  indexBytes: number;
  problem?: string;
}

export async function glob({ signal, ...request }: GlobRequest): Promise<GlobResult> {
  const { paths, types, mtimesMs, ...facts } = await engine().request<GlobColumns>(
    "search.glob",
    { ...request, columns: true },
    { signal },
  );
  const entries = paths.map((path, row) => ({ path, type: types[row] ?? "file", mtimeMs: mtimesMs[row] ?? 0 }));
  return { ...facts, entries };
}

export async function fuzzyFind({ signal, ...request }: FindRequest): Promise<FindResult> {
  return engine().request("search.find", request, { signal });
}

export async function grep<Output extends keyof GrepRows = "lines">({
  signal,
  ...request
}: GrepRequest<Output>): Promise<GrepResult<Output>> {
  return engine().request("search.grep", request, { signal });
}

/** Drops the scans that hold the path, or all of them. Only a scan that is not watched needs this. */
export async function invalidateFsScanCache(path?: Text): Promise<void> {
  await engine().request("scan.invalidate", { path });
}

export function invalidateFsScanAfterWrite(path: Text): Promise<void> {
  return invalidateFsScanCache(path);
}

export { invalidateFsScanAfterWrite as invalidateFsScanAfterDelete };

export async function invalidateFsScanAfterRename(oldPath: Text, newPath: Text): Promise<void> {
  await engine().request("scan.invalidate", { path: oldPath, newPath });
}

export async function getFsScanStatus(workspace?: Text): Promise<ScanStatus> {
  return engine().request("scan.status", { workspace });
}
