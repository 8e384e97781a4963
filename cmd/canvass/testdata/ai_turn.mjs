// One chat turn by the AI SDK's own client, with a client tool in the middle.
// It prints the answer, after checking that the server stored what the SDK built.
import assert from "node:assert/strict";
import { AbstractChat, DefaultChatTransport, lastAssistantMessageIsCompleteWithToolCalls, validateUIMessages } from "ai";

const survey = process.argv[2];
const headers = { Authorization: `Bearer ${process.env.CANVASS_API_KEY}` };
const call = async (path, method) => (await fetch(survey + path, { method, headers })).json();

const state = {
  status: "ready",
  messages: [],
  pushMessage(message) { this.messages = [...this.messages, message]; },
  popMessage() { this.messages = this.messages.slice(0, -1); },
  replaceMessage(index, message) { this.messages = this.messages.with(index, structuredClone(message)); },
  snapshot: (value) => structuredClone(value),
};

const conversation = await call("/conversations", "POST");
const { promise: ended, resolve, reject } = Promise.withResolvers();
const chat = new (class extends AbstractChat {})({
  state,
  generateId: () => crypto.randomUUID(),
  transport: new DefaultChatTransport({ api: `${survey}/chat`, headers, body: { conversation_id: conversation.id } }),
  sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
  onToolCall({ toolCall: { toolName, toolCallId } }) {
    if (toolName === "read_document") chat.addToolOutput({ tool: toolName, toolCallId, output: "the client's buffer" });
  },
  onFinish: ({ finishReason }) => finishReason === "stop" && resolve(),
  onError: reject,
});
await chat.sendMessage({ text: "Read the program." });
await ended;

const stored = await validateUIMessages({ messages: (await call(`/conversations/${conversation.id}/messages`, "GET")).data });
const outline = (messages) => messages.map((m) => [m.id, m.role, m.parts.map((p) => [p.type, p.state, p.text, p.output])]);
assert.equal(stored.length, 2);
assert.deepEqual(outline(stored), outline(chat.messages));
console.log(chat.lastMessage.parts.findLast((p) => p.type === "text").text);
