import type { Connection } from "./connection.js";
import type { Decision, HitDecision, NoHitDecision, Receipt } from "./decisions.js";
import { engine } from "./engine.js";
import { JoyRideError } from "./error.js";

declare const valueType: unique symbol;

/** The right to store one result, for the inputs as the lookup saw them. */
export interface Ticket<Value> {
  readonly [valueType]: Value;
}

/** Only a hit has a value. Any other decision has a ticket if the result may be stored. */
export type Lookup<Value> = (HitDecision & { value: Value }) | (NoHitDecision & { ticket?: Ticket<Value> });

/** Each engine names its tickets from 1, so a name alone could store a result under another engine's lookup. */
const issued = new WeakMap<object, { issuer: Connection; name: string }>();

interface LookupReply<Value> {
  decision: Decision;
  value: Value;
  ticket?: string;
}

/** @internal */
export async function lookUp<Value>(method: string, params: object): Promise<Lookup<Value>> {
  const issuer = engine();
  const { decision, value, ticket: name } = await issuer.request<LookupReply<Value>>(method, params);
  if (decision.type === "hit") {
    return { ...decision, value };
  }
  if (name === undefined) {
    return decision;
  }
  const ticket = {} as Ticket<Value>;
  issued.set(ticket, { issuer, name });
  return { ...decision, ticket };
}

/** @internal */
export async function redeem(method: string, ticket: Ticket<unknown>, params: object): Promise<Receipt> {
  const { issuer, name } = issued.get(ticket) ?? {};
  if (!issuer) {
    throw new JoyRideError("a store needs the ticket that its lookup gave");
  }
  if (issuer !== engine()) {
    return { admission: "rejected", reasonCode: "reject.lateWrite", reasonMessage: "JoyRide has restarted since" };
  }
  return issuer.request(method, { ...params, ticket: name });
}
