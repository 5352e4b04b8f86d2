// This file has all that differs between agent clients while they run. It is light: the guard loads it on every tool call.

export type ClientName = 'claude' | 'codex' | 'gemini' | 'copilot';

/** A moment is what an event means, whatever its client calls it. `before` and `after` are those of a tool call. */
export type Moment = 'start' | 'subagent' | 'prompt' | 'before' | 'after';

export interface ClientEvent {
  name: string;
  /** The matcher is a regular expression for the names of the tools that the hook must hear of. */
  matcher?: string;
}

export interface Client {
  name: ClientName;
  title: string;
  /** A set-up installs the hook for these events. */
  events: ClientEvent[];
  /** The client passes this much context to its model whole. */
  limit: { size: number; unit: 'characters' | 'bytes' };
  /** The client turns `<` and `>` in context into HTML's entities. */
  escapesAngles?: true;
  /** The pattern matches the client's name for a tool of Freshlist's server, and captures the server's own name for it. */
  ownTool: RegExp;
  /** Returns the part of a tool's output that the model gets, since a client may cut it after its hook has seen it. */
  cutOutput: (output: string, tool: string) => string;
  /** Returns what a hook prints, in answer to the event of that name, to put text before the model. */
  addContext: (event: string, text: string) => string;
  /** Returns what a hook prints to stop a tool call. No client is ever told "allow", which would skip the user's own prompt. */
  refuse: (event: string, reason: string) => string;
}

/** Most clients pass this much context whole, and a hook that names no client keeps to it too. */
export const USUAL_LIMIT = { size: 10_000, unit: 'characters' } as const;

const answer = (hookEventName: string, fields: object): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } });

const addContext: Client['addContext'] = (event, additionalContext) =>
  answer(event, { additionalContext });

const refuse: Client['refuse'] = (event, permissionDecisionReason) =>
  answer(event, { permissionDecision: 'deny', permissionDecisionReason });

/** Keeps the whole lines that fit in so many bytes. */
function keepStart(output: string, size: number): string {
  const bytes = Buffer.from(output);
  if (bytes.length <= size) return output;
  return bytes.toString('utf8', 0, bytes.lastIndexOf('\n', size) + 1);
}

const BRIEFING_EVENTS = [
  { name: 'SessionStart' },
  { name: 'SubagentStart' },
  { name: 'UserPromptSubmit' },
];

export const CLIENTS: readonly Client[] = [
  {
    name: 'claude',
    title: 'Claude Code',
    events: [
      ...BRIEFING_EVENTS,
      {
        name: 'PreToolUse',
        matcher: '^(Write|Edit|MultiEdit|Bash|PowerShell|mcp__.*freshlist__.*)$',
      },
      { name: 'PostToolUse', matcher: 'Read|Write|Edit|MultiEdit|Bash|PowerShell' },
      { name: 'PostToolUseFailure', matcher: 'Write|Edit|MultiEdit|Bash|PowerShell' },
    ],
    limit: USUAL_LIMIT,
    ownTool: /^mcp__(?:plugin_freshlist_)?freshlist__(\w+)$/,
    // A long output of a command is saved to a file, and the model gets a preview of 2 KB.
    cutOutput: (output, tool) =>
      tool !== 'Read' && Buffer.byteLength(output) > 29_900 ? keepStart(output, 1900) : output,
    addContext,
    refuse,
  },
  {
    name: 'codex',
    title: 'Codex',
    // Codex tells the server which conversation is calling, so the hook need not hear of the server's tools.
    events: [
      ...BRIEFING_EVENTS,
      { name: 'PreToolUse', matcher: 'Bash|apply_patch' },
      { name: 'PostToolUse', matcher: 'Bash|apply_patch' },
    ],
    limit: { size: 9_800, unit: 'bytes' },
    ownTool: /^mcp__freshlist__(\w+)$/,
    cutOutput: (output) => output,
    addContext,
    refuse,
  },
  {
    name: 'gemini',
    title: 'Gemini CLI',
    events: [
      { name: 'BeforeAgent' },
      { name: 'BeforeTool', matcher: 'write_file|replace|run_shell_command|mcp_freshlist_.*' },
      {
        name: 'AfterTool',
        matcher: 'read_file|read_many_files|write_file|replace|run_shell_command',
      },
    ],
    limit: USUAL_LIMIT,
    escapesAngles: true,
    ownTool: /^mcp_freshlist_(\w+)$/,
    // The model gets only the start of a long output, and a command's is cut soonest.
    cutOutput: (output, tool) =>
      tool === 'run_shell_command' && output.length > 40_000
        ? keepStart(output, 8000)
        : keepStart(output, 65_000),
    addContext,
    refuse: (_, reason) => JSON.stringify({ decision: 'deny', reason }),
  },
  {
    name: 'copilot',
    title: 'Copilot CLI',
    // A sub-agent's first prompt fires UserPromptSubmit too, so a sub-agent needs no event of its own.
    events: [
      { name: 'UserPromptSubmit' },
      { name: 'PreToolUse', matcher: 'Write|Edit|Bash|freshlist-.*' },
      { name: 'PostToolUse', matcher: 'Read|Write|Edit|Bash' },
      { name: 'PostToolUseFailure', matcher: 'Write|Edit|Bash' },
    ],
    limit: USUAL_LIMIT,
    ownTool: /^freshlist-(\w+)$/,
    cutOutput: (output) => output,
    addContext: (_, additionalContext) => JSON.stringify({ additionalContext }),
    refuse,
  },
];

export const findClient = (name: string | undefined): Client | undefined =>
  CLIENTS.find((client) => client.name === name);

/** Measures a text in the unit of a client's limit. */
export const measure = (text: string, { unit }: Client['limit']): number =>
  unit === 'bytes' ? Buffer.byteLength(text) : text.length;
