import { createRequire } from "node:module";

import { JoyRideError } from "./error.js";

/** `question` is not zero if a thread of the engine waits for an answer. */
export type Receiver = (request: number, subject: string, body: string, question: number) => void;

/** What addon/addon.cpp exports. */
export interface NativeEngine {
  /** Keeps the event loop alive until the request is forgotten. */
  call(request: number, method: string, params: string): void;
  stop(request: number): void;
  forget(request: number): void;
  answer(question: number, succeeded: boolean): void;
  /** Starts to destroy the engine. Nothing more is received. */
  release(): void;
  /** Blocks until a release is over. */
  join(): void;
}

interface Addon {
  NativeEngine: new (config: string, receiver: Receiver) => NativeEngine;
}

export function startNativeEngine(config: string, receiver: Receiver): NativeEngine {
  try {
    const addon = createRequire(import.meta.url)("./joyride.node") as Addon;
    return new addon.NativeEngine(config, receiver);
  } catch (cause) {
    throw new JoyRideError(`JoyRide cannot start: ${(cause as Error).message}`, { cause });
  }
}
