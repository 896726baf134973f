export type CleanupHandler = () => unknown;

/** The handlers that have yet to run. Each is taken out before it starts, so that it runs once. */
export class Cleanups {
  readonly #waiting = new Map<string, CleanupHandler>();
  #count = 0;

  add(handler: CleanupHandler): string {
    const id = String(++this.#count);
    this.#waiting.set(id, handler);
    return id;
  }

  drop(id: string): void {
    this.#waiting.delete(id);
  }

  /** Starts the handler before it returns, and says whether that succeeded. */
  async run(id: string): Promise<boolean> {
    const handler = this.#waiting.get(id);
    this.drop(id);
    try {
      await handler?.();
      return true;
    } catch {
      return false;
    }
  }

  startAll(): void {
    for (const id of [...this.#waiting.keys()]) {
      void this.run(id);
    }
  }
}
