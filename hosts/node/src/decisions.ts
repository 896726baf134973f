type ReasonGroup = "hit" | "miss" | "stale" | "store" | "reject" | "degraded" | "trim" | "cleanup" | "lifecycle";

export interface Reason {
  /** Stable, such as `stale.fileHashChanged`. */
  reasonCode: `${ReasonGroup}.${string}`;
  /** For people, with the path, flag or variable concerned. */
  reasonMessage: string;
}

interface DecisionFacts extends Reason {
  diagnosticOnly: boolean;
  degraded: boolean;
  /** Finds this decision in the log. */
  auditEventId: string;
}

export interface HitDecision extends DecisionFacts {
  type: "hit";
  canReuse: true;
  fallbackBehavior: "reuseCachedValue";
}

export interface NoHitDecision extends DecisionFacts {
  type: "miss" | "stale" | "rejected" | "disabled" | "diagnosticOnly" | "degraded";
  canReuse: false;
  fallbackBehavior:
    | "executeNormally"
    | "executeAndStoreDiagnosticOnly"
    | "executeAndStoreReusableIfSafe"
    | "rejectArtifact"
    | "markStaleAndExecute"
    | "doNotStore"
    | "disableActiveReuse";
}

export type Decision = HitDecision | NoHitDecision;

export interface Receipt extends Reason {
  admission: "stored" | "diagnosticOnly" | "rejected" | "disabled";
}

export function isJoyRideHitDecision<D extends Decision>(decision: D): decision is Extract<D, HitDecision> {
  return decision.type === "hit";
}

/** A decision or a receipt in one line, for people. */
export function explainJoyRideDecision({ reasonMessage, reasonCode }: Reason): string {
  return `${reasonMessage} (${reasonCode})`;
}
