/** A request that cannot be carried out as asked. The message names the cause, and nothing else is affected. */
export class JoyRideError extends Error {
  override name = "JoyRideError";
}
