// This file writes the commands by which a client starts the hook and the server. They name no vault, so they never change.
import type { Client } from '../clients';
import { toFields } from '../clients/event';
import { locateCopy, locateLauncher, quoteForSh, type Runtime } from './kept-copy';

export const SERVER_NAME = 'freshlist';

/** A later install knows the command as its own by this shell comment. */
const MARK = ' # freshlist';
const TIMEOUT_SECONDS = 30;
/** Codex passes a server only the variables that it names. These are needed for claims, and to reach a source through a proxy. */
const WITHHELD_BY_CODEX = [
  ...['FRESHLIST_OWNER', 'FRESHLIST_REDIS_URL', 'NODE_EXTRA_CA_CERTS'],
  ...['HTTPS_PROXY', 'https_proxy', 'NO_PROXY', 'no_proxy'],
];

export interface HookGroup {
  matcher?: string;
  hooks: [{ type: 'command'; command: string; shell?: string; timeout: number }];
}

export interface Server {
  command: string;
  args: string[];
  env?: Record<string, string>;
  env_vars?: string[];
}

/** The whole line is in `command`, since VS Code reads Claude Code's settings and drops any `args`. */
export function writeHookCommand(
  { name }: Client,
  stateFolder: string,
  platform: NodeJS.Platform,
): { command: string; shell?: string } {
  const launcher = locateLauncher(stateFolder, platform);
  const words = `hook --client ${name}`;
  // Any exit code but 0, even that of a launcher that has gone, would block some client.
  if (platform !== 'win32')
    return { command: `/bin/sh ${quoteForSh(launcher)} ${words} || true${MARK}` };
  // Git Bash, PowerShell and cmd all take a plain path with forward slashes. No way of quoting suits all three.
  const path = launcher.replaceAll('\\', '/');
  if (/^[\p{L}\p{N}_.:/~-]+$/u.test(path)) return { command: `${path} ${words}` };
  return {
    command: `& '${launcher.replace(/['‘’‚‛]/g, '$&$&')}' ${words}; exit 0${MARK}`,
    ...(name === 'claude' && { shell: 'powershell' }),
  };
}

export function listHookGroups(
  client: Client,
  stateFolder: string,
  platform: NodeJS.Platform,
): Record<string, HookGroup> {
  // Gemini CLI counts a hook's timeout in milliseconds.
  const timeout = TIMEOUT_SECONDS * (client.name === 'gemini' ? 1000 : 1);
  const command = writeHookCommand(client, stateFolder, platform);
  return Object.fromEntries(
    client.events.map(({ name, matcher }): [string, HookGroup] => [
      name,
      { ...(matcher && { matcher }), hooks: [{ type: 'command', ...command, timeout }] },
    ]),
  );
}

/** Codex and Gemini CLI withhold `secrets`, which are the names of variables, from a server that does not ask for them. */
export function describeServer(
  { name }: Client,
  stateFolder: string,
  runtime: Runtime,
  secrets: string[],
): Server {
  const server = describeStart(['mcp', '--client', name], stateFolder, runtime);
  if (name === 'codex') return { ...server, env_vars: [...WITHHELD_BY_CODEX, ...secrets] };
  if (name !== 'gemini' || secrets.length === 0) return server;
  const passed = Object.fromEntries(secrets.map((secret) => [secret, `\${${secret}}`]));
  return { ...server, env: { ...passed, ...server.env } };
}

/** Describes how a client starts the command line with these words. */
function describeStart(
  words: string[],
  stateFolder: string,
  { platform, program }: Runtime,
): Server {
  // A client starts a server with no shell, and on Windows only a shell can start the launcher.
  if (platform === 'win32')
    return {
      command: program,
      args: [locateCopy(stateFolder), ...words],
      env: { ELECTRON_RUN_AS_NODE: '1', FRESHLIST_STATE_DIR: stateFolder },
    };
  const launcher = locateLauncher(stateFolder, platform);
  // Clients expand variables in the arguments, and only quoting hides a "$" from them.
  const start = launcher.includes('$') ? ['-c', `. ${quoteForSh(launcher)}`, 'sh'] : [launcher];
  return { command: '/bin/sh', args: [...start, ...words] };
}

/** Keeps what the user or another folder's set-up has added to the server, such as an approval or a variable. */
export function mergeServer(
  present: Record<string, unknown>,
  { env, env_vars: names, ...start }: Server,
): Record<string, unknown> {
  // A value such as `${TOKEN}` only passes a variable on, and must not replace one that the user has set.
  const added = Object.entries(env ?? {}).filter(
    ([name, value]) => !value.startsWith('${') || !(name in toFields(present.env)),
  );
  return {
    ...present,
    ...start,
    ...(env && { env: { ...toFields(present.env), ...Object.fromEntries(added) } }),
    ...(names && { env_vars: [...new Set([present.env_vars ?? [], names].flat())] }),
  };
}

export function isOwnServer(server: unknown): server is Record<string, unknown> {
  const { args } = toFields(server);
  return (
    Array.isArray(args) &&
    args.includes('--client') &&
    args.some((arg) => /[/\\]bin[/\\]freshlist(?:\.cjs|')?$/.test(String(arg)))
  );
}

/** Recognizes a hook that an earlier install wrote, or a plain `freshlist hook` that the user wrote. */
export function isOwnHook({ command, args }: Record<string, unknown>): boolean {
  if (Array.isArray(args))
    return args.includes('hook') && args.some((arg) => /[/\\]freshlist\.cjs$/.test(String(arg)));
  return (
    typeof command === 'string' &&
    (command.endsWith(MARK) ||
      /^\S+\/bin\/freshlist\.cmd hook --client \w+$/.test(command) ||
      /^(?:npx )?freshlist (?:[^;&|]* )?hook\b[^;&|]*$/.test(command))
  );
}
