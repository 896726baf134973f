import type { Budgets, CacheKind, Switches } from "./config.js";
import type { Decision, Reason } from "./decisions.js";
import { engine } from "./engine.js";

interface LogFacts extends Reason {
  task: string;
  /** An allowlisted command in full, and any other by its program alone. */
  subject: string;
  auditEventId: string;
}

export type LogEntry = LogFacts & (({ operation: "lookup" } & Decision) | { operation: "store" | "upkeep" });

/** One piece of work that was skipped. */
export interface HitAudit {
  auditEventId: string;
  key: string;
  cacheKind: CacheKind;
  task: string;
  reasonCode: Reason["reasonCode"];
  entryAgeMs: number;
  timeSavedMs: number;
  /** What was checked before the hit. */
  proof: string;
}

export interface Health {
  line: string;
  lookups: number;
  hits: number;
  entries: number;
  degraded: boolean;
  /** The settings that were not understood. Any one of them disables the cache. */
  problems: string[];
  timeSavedMs: number;
  timeSpentMs: number;
}

export interface Usage {
  entries: number;
  bytes: number;
}

export interface DiagnosticReport {
  health: Health;
  config: Switches & { problems: string[]; budgets: Omit<Budgets, "contentIndexBytes"> };
  degradedReason: string | null;
  lastFailure: string | null;
  usage: Usage & { perKind: Record<CacheKind, Usage>; perTask: Record<string, Usage> };
  workspaces: { root: string; watched: boolean; obstacle: string }[];
  reasonCounts: Partial<Record<Reason["reasonCode"], number>>;
  /** The last 16, oldest first. */
  recentHits: HitAudit[];
  decisions: LogEntry[];
}

/** The last `limit` entries, oldest first. The log keeps 128. */
export async function getJoyRideDecisionLog(limit?: number): Promise<LogEntry[]> {
  return (await engine().request<{ decisions: LogEntry[] }>("report.decisions", { limit })).decisions;
}

/** The last lookup or store. */
export async function getLastJoyRideDecision(): Promise<LogEntry | undefined> {
  return (await getJoyRideDecisionLog()).filter((entry) => entry.operation !== "upkeep").at(-1);
}

export async function buildJoyRideDiagnosticReport(): Promise<DiagnosticReport> {
  return engine().request("report.diagnostics", {});
}

/** The report without the commands, paths and task names, as JSON to attach to a public bug report. */
export async function createJoyRideBugReportSnapshot(): Promise<string> {
  return JSON.stringify(await engine().request("report.bug", {}), null, 2);
}

/** One line, such as `helping=true hits=12 entries=8 degraded=false decisions=16 saved=1.204s spent=0.002s`. */
export async function summarizeJoyRideHealth(): Promise<string> {
  return (await engine().request<Health>("report.health", {})).line;
}
