import { isMainThread } from "node:worker_threads";

import type { Decision, Reason, Receipt } from "./decisions.js";
import { engine } from "./engine.js";
import type { Text } from "./text.js";
import { type Lookup, type Ticket, lookUp, redeem } from "./tickets.js";

export interface Command {
  task: string;
  /** One line for the shell, which runs it with an empty stdin. */
  command: Text;
  /** Relative to the task's workspace. */
  cwd?: Text;
  /** Laid over `process.env`. `undefined` removes a variable. */
  env?: Record<string, Text | undefined>;
}

export interface CommandOutput {
  /** 128 plus the signal's number if one ended the command. */
  exitCode: number;
  stdout: Text;
  stderr: Text;
}

export interface ExecuteRequest extends Command {
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Receives all the output as it comes, and the result then holds none. A throw stops the command. */
  onOutput?: (stream: "stdout" | "stderr", chunk: Buffer) => void;
}

export interface Execution extends CommandOutput {
  ending: "exited" | "timedOut" | "cancelled";
  /** Output that is not streamed is cut after 64 MiB of each stream. */
  cut: boolean;
  /** One for each command in the line that was considered. */
  decisions: [Decision, ...Decision[]];
}

export interface Classification extends Reason {
  tier: "safe-readonly" | "verification" | "diagnostic-store-only" | "no-store";
  dependsOn: string[];
}

/** A host's own statement of what a check depends on. */
export interface SuppliedProof {
  /** By path, relative to the command's directory. Any hash function will do. */
  fileHashes: Record<string, string>;
  runtimeVersion: string;
  toolVersion: string;
}

export interface OutputQuery {
  task: string;
  /** A line with the check in it, as it was given to `execute`. By default, the task's last failed check. */
  command?: Text;
  /** Numbers of lines. The default is the last 50. */
  head?: number;
  tail?: number;
  /** Chooses the lines that match, up to `head` of them. */
  pattern?: string;
}

/** Never an answer to whether the check fails now. */
export interface PastRun {
  pastRun: true;
  program: Text;
  exitCode: number;
  ageMs: number;
  inputs: "unchanged" | "changed" | "unknown";
  /** The first inputs that have changed. */
  changed: Text;
  text: Text;
  totalLines: number;
  truncated: boolean;
  /** The run wrote more than an entry can hold, so its end is missing. */
  outputCut: boolean;
}

/** The engine sees the process's own variables, of which a worker's `process.env` is only a copy. */
function withEnvironment<C extends Command>(command: C): C & { inheritEnv?: boolean } {
  return isMainThread && !Object.values(command.env ?? {}).includes(undefined)
    ? command
    : { ...command, env: { ...process.env, ...command.env }, inheritEnv: false };
}

/** Leaves out the further fields of an Execution, or of a child process's result. */
function outputOf({ exitCode, stdout, stderr }: CommandOutput): CommandOutput {
  return { exitCode, stdout, stderr };
}

export async function classifyCommand(command: Text): Promise<Classification> {
  return engine().request("command.classify", { command });
}

/** Runs the line, and reuses each command in it that is proven unchanged. A failed command is no error. */
export async function execute({ signal, onOutput, ...command }: ExecuteRequest): Promise<Execution> {
  const params = { ...withEnvironment(command), stream: onOutput !== undefined };
  return engine().request("command.execute", params, { signal, onOutput });
}

/** Reads a part of what a failed check wrote, without running it again. */
export async function readOutput(query: OutputQuery): Promise<PastRun> {
  return engine().request("command.readOutput", query);
}

/** For a host that runs read-only commands by itself. */
export function lookupSafeCommandResult(command: Command): Promise<Lookup<CommandOutput>> {
  return lookUp("command.lookup", withEnvironment(command));
}

/** For a host that runs checks by itself, and knows their inputs. */
export function lookupVerificationProof(check: Command & { proof: SuppliedProof }): Promise<Lookup<CommandOutput>> {
  return lookUp("command.lookup", withEnvironment(check));
}

/** A failed run is kept for reading only. */
export async function storeReusableCommandResult(
  ticket: Ticket<CommandOutput>,
  output: CommandOutput,
): Promise<Receipt> {
  return redeem("command.store", ticket, outputOf(output));
}

/** Keeps the output for reading only, whatever it says. */
export async function storeCommandDiagnostic(ticket: Ticket<CommandOutput>, output: CommandOutput): Promise<Receipt> {
  return redeem("command.store", ticket, { ...outputOf(output), diagnosticOnly: true });
}

// A ticket carries the proof of its lookup, so a check is stored as any command is.
export { storeReusableCommandResult as storeVerificationProof };
export { storeCommandDiagnostic as storeFailedVerificationDiagnostic };
