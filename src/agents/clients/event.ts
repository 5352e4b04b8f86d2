// This file reads what a client sends to a hook. It is light, so it checks the input by hand.
import { ignoreFailure } from '../../core/failures';
import { CLIENTS, type Client, type Moment } from '.';

export interface HookEvent {
  moment: Moment;
  /** This is the client's own name for the event, which an answer must repeat. */
  name: string;
  /** This key names the conversation. A sub-agent has its own where the client tells them apart. */
  conversation: string | undefined;
  cwd: string | undefined;
  /** A start says why it came: "startup", "resume", "clear" or "compact". */
  source?: string | undefined;
  call?: ToolCall;
}

export interface ToolCall {
  /** This is the tool's name as the client gives it, such as `Bash`. */
  tool: string;
  /** If the tool is one of Freshlist's, this is its name without the client's prefix, such as `get_today`. */
  ownTool: string | undefined;
  /** Gemini CLI and Copilot CLI give a call no id. */
  id: string | undefined;
  input: unknown;
  /** After a call, this is the text that the model is given. */
  output: string;
  /** After a write, Claude Code and Gemini CLI report the text that it replaced. */
  replaced?: string | undefined;
}

const MOMENTS = new Map<unknown, Moment>([
  ['SessionStart', 'start'],
  ['SubagentStart', 'subagent'],
  ['UserPromptSubmit', 'prompt'],
  ['BeforeAgent', 'prompt'],
  ['PreToolUse', 'before'],
  ['BeforeTool', 'before'],
  ['PostToolUse', 'after'],
  ['PostToolUseFailure', 'after'],
  ['AfterTool', 'after'],
]);

export const toFields = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};

export const toText = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

/** Returns undefined for anything but an event that Freshlist answers. */
export function parseEvent(client: Client | undefined, text: string): HookEvent | undefined {
  const fields = toFields(ignoreFailure((): unknown => JSON.parse(text.replace(/^\ufeff/, ''))));
  const moment = MOMENTS.get(fields.hook_event_name);
  if (!moment) return undefined;
  // Copilot CLI gives a sub-agent a session of its own, and sends `agent_id` with only some of its events.
  const agent = client?.name === 'copilot' ? undefined : toText(fields.agent_id);
  const event = {
    moment,
    name: String(fields.hook_event_name),
    conversation: agent || toText(fields.session_id) || undefined,
    cwd: toText(fields.cwd) || undefined,
    source: toText(fields.source),
  };
  const isToolCall = moment === 'before' || moment === 'after';
  return isToolCall ? { ...event, call: readToolCall(client, fields) } : event;
}

function readToolCall(client: Client | undefined, fields: Record<string, unknown>): ToolCall {
  const tool = toText(fields.tool_name) ?? '';
  const response = fields.tool_response ?? fields.tool_result ?? fields.error;
  const output = readOutput(response);
  const { originalFile, returnDisplay } = toFields(response);
  return {
    tool,
    ownTool: (client ? [client] : CLIENTS)
      .map((each) => each.ownTool.exec(tool)?.[1])
      .find(Boolean),
    id: toText(fields.tool_use_id) || undefined,
    input: fields.tool_input,
    output: client?.cutOutput(output, tool) ?? output,
    replaced: toText(originalFile ?? toFields(returnDisplay).originalContent),
  };
}

/** A response may hold more than the model is given, such as a whole file beside an edit of it, so only known fields count. */
function readOutput(response: unknown): string {
  const { file, stdout, llmContent, text_result_for_llm: result } = toFields(response);
  const parts = [response, toFields(file).content, stdout, llmContent, result].flat();
  return parts.flatMap((part) => toText(part) ?? toText(toFields(part).text) ?? []).join('\n');
}
