/** Output, a path or a line. Results hold a string if the bytes are UTF-8, and otherwise a Buffer. */
export type Text = string | Buffer;

const halfCharacter = /\p{Surrogate}/u;

/** Takes the value from its holder, because a Buffer has been through its own `toJSON` by now. */
function encodeValue(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  if (original instanceof Uint8Array) {
    return { bytes: Buffer.from(original).toString("base64") };
  }
  // Half a character becomes U+FFFD, as it does on its way to a file or a process.
  return typeof value === "string" && halfCharacter.test(value) ? Buffer.from(value).toString() : value;
}

/** Changes the tree in place, which is several times as fast as a reviver. */
function decodeBytes(value: unknown): unknown {
  if (typeof value !== "object" || value === null) {
    return value;
  }
  const fields = value as Record<string, unknown>;
  if (typeof fields.bytes === "string") {
    return Buffer.from(fields.bytes, "base64");
  }
  for (const key of Object.keys(fields)) {
    fields[key] = decodeBytes(fields[key]);
  }
  return value;
}

/** @internal */
export function toJson(value: object): string {
  return JSON.stringify(value, encodeValue);
}

/** @internal */
export function fromJson(json: string): unknown {
  const value: unknown = JSON.parse(json);
  // Inside a string, these quotes would be escaped.
  return json.includes('{"bytes":"') ? decodeBytes(value) : value;
}
