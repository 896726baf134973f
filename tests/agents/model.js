// A model server on loopback that asks for one shell command twice, in Anthropic's and in Gemini's dialect.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/**
 * @typedef {{ type?: string, content?: unknown, functionResponse?: unknown }} Part
 * @typedef {{ model?: string, tools?: { name?: string }[], messages?: { content: string | Part[] }[],
 *   contents?: { parts: Part[] }[] }} ModelRequest
 * @typedef {{ results: unknown[], events: Record<string, unknown>[] }} Turn
 */

const runs = 2;

/** @type {(request: ModelRequest, command: string) => Turn} */
function anthropicTurn({ model, tools = [], messages = [] }, command) {
  const parts = messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));
  const results = parts.filter((part) => part.type === "tool_result").map((part) => part.content);
  const name = results.length < runs && tools.find((tool) => tool.name?.toLowerCase() === "bash")?.name;
  const id = String(results.length);
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = name
    ? [{ type: "tool_use", id, name, input: {} },
       { type: "input_json_delta", partial_json: JSON.stringify({ command, description: "Run the tests" }) }]
    : [{ type: "text", text: "" }, { type: "text_delta", text: "Done." }];
  const events = [
    { type: "message_start", message: { id, type: "message", role: "assistant", model, content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: name ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
  return { results, events };
}

/** @type {(request: ModelRequest, command: string) => Turn} */
function geminiTurn({ contents = [] }, command) {
  const results = contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? []));
  const functionCall = { name: "run_shell_command", args: { command } };
  const part = results.length < runs ? { functionCall } : { text: "Done." };
  return { results, events: [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }] };
}

/** @param {string} command */
export async function startModel(command) {
  /** @type {string[]} What the host has said that the command printed. */
  const results = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      /** @type {unknown} */
      const parsed = JSON.parse(body || "{}");
      const turn = (request.url?.includes("/messages") ? anthropicTurn : geminiTurn)(
        /** @type {ModelRequest} */ (parsed), command);
      results.push(...turn.results.slice(results.length).map((result) => JSON.stringify(result)));
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of turn.events) {
        const heading = typeof event.type === "string" ? `event: ${event.type}\n` : "";
        response.write(`${heading}data: ${JSON.stringify(event)}\n\n`);
      }
      response.end();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${String(port)}`, results, close: () => server.close() };
}
