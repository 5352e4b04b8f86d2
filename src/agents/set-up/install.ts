import { exec } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual, promisify } from 'node:util';
import * as z from 'zod';
import { connectedSources, hasSource, type Connections } from '../../app/connections';
import { nameVaults } from '../../app/vaults';
import type { Change } from '../../core/answers';
import { describeError, Refusal } from '../../core/refusal';
import { listInWords } from '../../core/words';
import { setInJson } from '../../disk/json';
import { unusableState } from '../../disk/state';
import { Writer } from '../../disk/writer';
import { checkVault } from '../../vault';
import { hookCommand, isOwnHook, type HookCommand } from './command';
import { keepCopy } from './kept-copy';
import { refuseWrite } from '../../core/failures';

const EVENTS = ['SessionStart', 'UserPromptSubmit'];
const TIMEOUT_SECONDS = 10;
const FIRST_WITH_ARGUMENTS = '2.1.139';

const Groups = z.array(
  z.looseObject({
    hooks: z
      .array(z.looseObject({ command: z.unknown().optional(), args: z.unknown().optional() }))
      .optional(),
  }),
);
const Settings = z.looseObject({
  hooks: z
    .looseObject(Object.fromEntries(EVENTS.map((event) => [event, Groups.optional()])))
    .optional(),
});

export const claudeSettingsFile = (): string =>
  join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');

/** Merges the prompt hook into Claude Code's settings. `script` is the command line's own file. */
export async function installHook(
  connections: Connections,
  script: string,
  file: string,
): Promise<Change> {
  if (!hasSource(connections))
    throw refuseWrite(
      'misconfigured',
      'The hook would have nothing to read. Choose a vault or turn on another source first.',
    );
  // Vaults that cannot be opened together would make the hook fail before every prompt.
  const roots = nameVaults(connections.vaults).map(({ root }) => root);
  for (const root of roots) checkVault(root);
  const runtime = {
    platform: process.platform,
    program: process.execPath,
    isElectron: 'electron' in process.versions,
  };
  // The hook runs a copy, since an update or a cleared cache can remove the script's own folder.
  const copy = await keepCopy(script, connections.stateFolder).catch((error: unknown) => {
    throw unusableState(connections.stateFolder, error);
  });
  const command = hookCommand(connections, copy, runtime);
  if (command.args) await checkClaudeTakesArguments();
  const { changed } = await new Writer(connections.stateFolder, undefined).commit(async (read) => {
    const before = await read(file);
    const after = withHook(before, command, file);
    return { texts: new Map([[file, after]]), records: {}, changed: after !== before };
  });
  const notices = [
    ...connectedSources(connections).map(({ row }) => row.token?.hookNotice),
    command.args && `On Windows the hook needs Claude Code ${FIRST_WITH_ARGUMENTS} or later.`,
    connections.redisUrl &&
      'The hook finds Redis in FRESHLIST_REDIS_URL: the address is not written to a file.',
  ];
  return {
    changed,
    message: `The prompt hook is ${changed ? 'now' : 'already'} in ${file}, for ${listInWords(roots, 'and') || 'no vault'}`,
    notices: notices.filter((notice) => typeof notice === 'string'),
  };
}

/**
 * An older Claude Code would start the program without its arguments, and give it the user's prompt
 * as its input.
 */
async function checkClaudeTakesArguments(): Promise<void> {
  const { stdout } = await promisify(exec)('claude --version', {
    timeout: TIMEOUT_SECONDS * 1000,
    windowsHide: true,
  }).catch(() => ({ stdout: '' }));
  const [version] = /\d+\.\d+\.\d+/.exec(stdout) ?? [];
  if (version && version.localeCompare(FIRST_WITH_ARGUMENTS, 'en', { numeric: true }) < 0)
    throw refuseWrite(
      'unsupported',
      `Claude Code ${version} cannot run the hook on Windows. Update it to ${FIRST_WITH_ARGUMENTS} or later.`,
    );
}

function withHook(text: string | undefined, command: HookCommand, file: string): string {
  const { hooks } = parseSettings(text, file);
  let edited = text ?? '';
  for (const event of EVENTS) {
    const groups = hooks?.[event] ?? [];
    const installed = groups.flatMap((group, groupIndex) =>
      (group.hooks ?? []).flatMap((hook, index) =>
        isOwnHook(hook) ? [{ hook, path: [groupIndex, 'hooks', index] }] : [],
      ),
    );
    if (installed.length === 0) {
      const group = { hooks: [{ type: 'command', ...command, timeout: TIMEOUT_SECONDS }] };
      edited = setInJson(edited, ['hooks', event, groups.length], group);
    }
    for (const { hook, path } of installed)
      for (const key of ['command', 'args'] as const)
        if (!isDeepStrictEqual(hook[key], command[key]))
          edited = setInJson(edited, ['hooks', event, ...path, key], command[key]);
  }
  return edited;
}

function parseSettings(text: string | undefined, file: string): z.infer<typeof Settings> {
  try {
    const { data } = Settings.safeParse(text?.trim() ? JSON.parse(text) : {});
    if (!data) throw new Error('they are not in the form that Claude Code documents');
    return data;
  } catch (error) {
    throw new Refusal(
      'misconfigured',
      `The settings in ${file} do not parse, and were left alone: ${describeError(error)}`,
    );
  }
}
