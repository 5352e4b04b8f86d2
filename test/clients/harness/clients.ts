// How each client is pointed at the scripted model, and what it calls its tools.
// The options stand for a user who has approved every tool and trusted the hooks.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { locateClient } from '../../../scripts/lib/clients.mjs';
import { anthropicMessages, geminiContent, openAiChat, openAiResponses } from './apis';
import type { Call, Json } from './apis';
import type { Client } from './client';

const KEY = 'not-a-key';

const call = (tool: string, input: Json | string): Call => ({ tool, input });
const formatJson = (value: Json) => `${JSON.stringify(value, null, 2)}\n`;

const prefixLines = (sign: string, text: string) => `${text.trimEnd().replace(/^/gm, sign)}\n`;
const wrapPatch = (hunks: string) => `*** Begin Patch\n${hunks}*** End Patch\n`;
const addFile = (file: string, text: string) => `*** Add File: ${file}\n${prefixLines('+', text)}`;
const updateFile = (file: string, from: string, to: string) =>
  `*** Update File: ${file}\n@@\n${prefixLines('-', from)}${prefixLines('+', to)}`;

export const claude: Client = {
  name: 'claude',
  title: 'Claude Code',
  api: anthropicMessages,
  settings: { '.claude/settings.json': formatJson({ cleanupPeriodDays: 20 }) },
  launch: ({ url, prompt, isResumed }) => ({
    args: [
      '--print',
      prompt,
      '--model=claude-sonnet-5-6',
      '--permission-mode=default',
      '--allowedTools=Agent,Bash,Edit,Read,Write,mcp__freshlist,mcp__plugin_freshlist_freshlist',
      ...(isResumed ? ['--continue'] : []),
    ],
    env: {
      ANTHROPIC_API_KEY: KEY,
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    },
  }),
  read: (file) => call('Read', { file_path: file }),
  write: (file, text) => call('Write', { file_path: file, content: text }),
  edit: (file, from, to) => call('Edit', { file_path: file, old_string: from, new_string: to }),
  shell: (command) => call('Bash', { command }),
  lookUp: (server, tool) => call('ToolSearch', { query: `select:mcp__${server}__${tool}` }),
  ask: (server, tool, input) => call(`mcp__${server}__${tool}`, input),
  subAgent: {
    start: (prompt) =>
      call('Agent', {
        subagent_type: 'general-purpose',
        description: 'Help out',
        run_in_background: false,
        prompt,
      }),
    isToldApart: true,
  },
};

/** Codex gives the model one tool, which runs a script, and the script calls the others. */
const callInScript = (tool: string, input: Json | string) =>
  call(
    'exec',
    `// @exec: {"yield_time_ms": 120000}
     const result = await tools.${tool}(${JSON.stringify(input)});
     text(result.output ?? result.content?.map((block) => block.text).join('\\n') ?? result);`,
  );
const runInCodex = (cmd: string) =>
  callInScript('exec_command', { cmd, login: false, yield_time_ms: 30_000 });

/** Codex asks before a tool that changes a task, and rejects an answer for a server that it lacks. */
const approveServer = (home: string) =>
  readFileSync(join(home, '.codex/config.toml'), 'utf8').includes('mcp_servers')
    ? ['--config=mcp_servers.freshlist.default_tools_approval_mode="approve"']
    : [];

const codex: Client = {
  name: 'codex',
  title: 'Codex',
  api: openAiResponses,
  settings: {
    '.codex/config.toml': `model = "gpt-6.3-astra"
model_provider = "loopback"
approval_policy = "never"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false

[analytics]
enabled = false

[otel]
metrics_exporter = "none"

[features]
apps = false
plugins = false
`,
  },
  launch: ({ url, prompt, home, cwd, isResumed }) => ({
    args: [
      'exec',
      `--config=model_providers.loopback={name="Loopback",base_url="${url}/v1",env_key="MODEL_KEY"}`,
      '--dangerously-bypass-hook-trust',
      ...approveServer(home),
      // Codex's sandbox keeps a repository's own folder read-only, unless the user names it.
      `--add-dir=${join(cwd, '.git')}`,
      ...(isResumed ? ['resume', '--last'] : []),
      prompt,
    ],
    env: { MODEL_KEY: KEY },
  }),
  read: (file) => runInCodex(`cat '${file}'`),
  write: (file, text) => callInScript('apply_patch', wrapPatch(addFile(file, text))),
  edit: (file, from, to) => callInScript('apply_patch', wrapPatch(updateFile(file, from, to))),
  shell: runInCodex,
  ask: (server, tool, input) => callInScript(`mcp__${server}__${tool}`, input),
  subAgent: {
    start: (message) => ({
      namespace: 'collaboration',
      ...call('spawn_agent', {
        task_name: message.replace(/\W/g, '').toLowerCase(),
        message,
        fork_turns: 'none',
      }),
    }),
    join: { namespace: 'collaboration', ...call('wait_agent', { timeout_ms: 30_000 }) },
    isToldApart: true,
  },
};

const gemini: Client = {
  name: 'gemini',
  title: 'Gemini CLI',
  api: geminiContent,
  settings: {
    '.gemini/settings.json': formatJson({
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      // In a long turn it would ask a second model whether the first is going round in circles.
      model: { name: 'gemini-2.5-pro', disableLoopDetection: true },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      telemetry: { enabled: false },
    }),
  },
  launch: ({ url, prompt, isResumed }) => ({
    args: [`--prompt=${prompt}`, '--approval-mode=yolo', ...(isResumed ? ['--resume=latest'] : [])],
    env: {
      GEMINI_API_KEY: KEY,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GOOGLE_GEMINI_BASE_URL: url,
    },
  }),
  read: (file) => call('read_file', { file_path: file }),
  write: (file, text) => call('write_file', { file_path: file, content: text }),
  edit: (file, from, to) =>
    call('replace', { file_path: file, instruction: 'Reword.', old_string: from, new_string: to }),
  shell: (command) => call('run_shell_command', { command }),
  // Gemini CLI adds this argument to every tool that it offers, so a real model sends it.
  ask: (server, tool, input) =>
    call(`mcp_${server}_${tool}`, { ...input, wait_for_previous: true }),
  subAgent: {
    start: (prompt) => call('invoke_agent', { agent_name: 'generalist', prompt }),
    report: call('complete_task', { result: { response: 'That is all.' } }),
    isToldApart: false,
  },
};

const launchCopilot =
  (model: string): Client['launch'] =>
  ({ url, prompt, isResumed }) => ({
    args: [
      `--prompt=${prompt}`,
      '--allow-all-tools',
      '--disable-builtin-mcps',
      '--disable-client-telemetry',
      ...(isResumed ? ['--continue'] : []),
    ],
    env: {
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_MODEL: model,
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      // Its program is an archive, which it would otherwise unpack again in every new home.
      XDG_CACHE_HOME: join(locateClient('copilot').folder, 'unpacked'),
    },
  });

const copilot: Client = {
  name: 'copilot',
  title: 'Copilot CLI',
  api: openAiChat,
  settings: { '.copilot/mcp-config.json': formatJson({ mcpServers: {} }) },
  launch: launchCopilot('claude-sonnet-4.5'),
  read: (file) => call('view', { path: file }),
  write: (file, text) => call('create', { path: file, file_text: text }),
  edit: (file, from, to) => call('edit', { path: file, old_str: from, new_str: to }),
  shell: (command) => call('bash', { command, description: 'A command', initial_wait: 120 }),
  ask: (server, tool, input) => call(`${server}-${tool}`, input),
  subAgent: {
    start: (prompt) =>
      call('task', {
        agent_type: 'general-purpose',
        name: 'help',
        description: 'Help out',
        mode: 'sync',
        prompt,
      }),
    isToldApart: true,
  },
};

/** With one of OpenAI's models it writes by patch, and replaces a file by deleting it first. */
export const copilotWithPatches: Client = {
  ...copilot,
  title: 'Copilot CLI with patches',
  launch: launchCopilot('gpt-5.5'),
  write: (file, text) =>
    call('apply_patch', wrapPatch(`*** Delete File: ${file}\n${addFile(file, text)}`)),
  edit: (file, from, to) => call('apply_patch', wrapPatch(updateFile(file, from, to))),
};

export const CLIENTS = [claude, codex, gemini, copilot];
