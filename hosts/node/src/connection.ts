import { setImmediate as nextTurn } from "node:timers";

import { type NativeEngine, startNativeEngine } from "./addon.js";
import { Cleanups } from "./cleanups.js";
import { JoyRideError } from "./error.js";
import { type Text, fromJson, toJson } from "./text.js";

export type OutputListener = (stream: "stdout" | "stderr", chunk: Buffer) => void;

interface RequestOptions {
  signal?: AbortSignal;
  onOutput?: OutputListener;
}

interface Reply {
  subject: string;
  body: string;
}

interface OpenRequest {
  settle: (reply: Reply) => void;
  takeOutput: OutputListener;
  /** The lists that have come ahead of the result, by field. */
  lists: Record<string, unknown[]>;
}

function takePart({ takeOutput, lists }: OpenRequest, subject: string, part: unknown): void {
  if (subject === "command.output") {
    const { stream, data } = part as { stream: "stdout" | "stderr"; data: Text };
    takeOutput(stream, Buffer.from(data));
    return;
  }
  for (const [field, rows] of Object.entries(part as OpenRequest["lists"])) {
    const list = (lists[field] ??= []);
    rows.forEach((row) => list.push(row));
  }
}

/** One engine, with its open requests as promises. */
export class Connection {
  static readonly #unreleased = new Set<Connection>();

  static {
    // With the event loop about to end, asynchronous handlers can still finish.
    process.on("beforeExit", () => {
      for (const connection of Connection.#unreleased) {
        connection.cleanups.startAll();
      }
    });
    // process.exit() destroys nothing, which would leave commands running.
    process.on("exit", () => {
      for (const connection of Connection.#unreleased) {
        connection.#native.release();
        connection.#native.join();
        connection.cleanups.startAll();
      }
    });
  }

  readonly cleanups = new Cleanups();
  readonly #native: NativeEngine;
  readonly #open = new Map<number, OpenRequest>();
  #requestCount = 0;
  #retired = false;

  constructor(config: object) {
    this.#native = startNativeEngine(toJson(config), this.#receive.bind(this));
    Connection.#unreleased.add(this);
  }

  /** If the request is aborted or its listener throws, this rejects with that reason once the work has stopped. */
  async request<Result>(method: string, params: object, { signal, onOutput }: RequestOptions = {}): Promise<Result> {
    signal?.throwIfAborted();
    const json = toJson(params);
    const id = ++this.#requestCount;
    let interruption: { reason: unknown } | undefined;
    const interrupt = (reason: unknown): void => {
      interruption ??= { reason };
      this.#native.stop(id);
    };
    const onAbort = (): void => {
      interrupt(signal?.reason);
    };
    const takeOutput: OutputListener = (stream, chunk) => {
      try {
        if (!interruption) {
          onOutput?.(stream, chunk);
        }
      } catch (error) {
        interrupt(error);
      }
    };
    const lists = {};

    signal?.addEventListener("abort", onAbort);
    const { subject, body } = await new Promise<Reply>((settle) => {
      this.#open.set(id, { settle, takeOutput, lists });
      this.#native.call(id, method, json);
    });
    signal?.removeEventListener("abort", onAbort);
    this.#open.delete(id);
    this.#native.forget(id);
    this.#releaseIfDone();

    if (interruption) {
      throw interruption.reason;
    }
    if (subject === "error") {
      throw new JoyRideError(body);
    }
    return Object.assign(fromJson(body) as object, lists) as Result;
  }

  /** Frees the engine once its open requests are answered. */
  retire(): void {
    this.#retired = true;
    this.#releaseIfDone();
  }

  #releaseIfDone(): void {
    if (this.#retired && this.#open.size === 0) {
      this.#native.release();
      this.cleanups.startAll();
      Connection.#unreleased.delete(this);
    }
  }

  #receive(id: number, subject: string, body: string, question: number): void {
    const request = this.#open.get(id);
    const answer = (succeeded: boolean): void => {
      this.#native.answer(question, succeeded);
    };
    if (subject === "scratch.cleanup") {
      void this.cleanups.run((fromJson(body) as { cleanupId: string }).cleanupId).then(answer);
    } else if (question === 0) {
      request?.settle({ subject, body });
    } else if (request) {
      takePart(request, subject, fromJson(body));
      // An answer at once could bring the next part within this turn of the event loop.
      nextTurn(answer, true);
    }
  }
}
