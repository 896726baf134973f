export type CacheKind = "hotExecution" | "taskLocal" | "workspaceIndex" | "verification" | "scratchArtifact";

export interface Switches {
  mode: "enabled" | "diagnostics-only" | "disabled";
  commandReuse: boolean;
  verificationCache: boolean;
  searchCache: boolean;
  scratchCache: boolean;
}

export interface Budgets {
  totalBytes: number;
  perTaskBytes: number;
  perKindBytes: Partial<Record<CacheKind, number>>;
  entryBytes: number;
  artifactBytes: number;
  artifactCount: number;
  /** The share of the total that an emergency trim leaves. */
  emergencyTarget: number;
  contentIndexBytes: number;
}

export interface JoyRideConfig extends Partial<Switches> {
  budgets?: Partial<Budgets>;
  ttlMs?: Partial<Record<CacheKind, number>>;
  /** Further checks that may be reused on a proof, each as the first words of its command. */
  runners?: string[][];
  /** bash or zsh, by name or by path. */
  shell?: string;
  requestDeadlineMs?: number;
  cleanupDeadlineMs?: number;
  watchPatienceMs?: number;
}
