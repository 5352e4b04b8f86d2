// This file writes the command by which Claude Code starts the prompt hook.
import { launchFor, type Connections } from '../../app/connections';
import { refuseWrite } from '../../core/failures';

/** A later install knows the command as its own by this shell comment. */
const MARK = ' # freshlist';

/** With `args`, Claude Code runs the program itself and no shell. */
export interface HookCommand {
  command: string;
  args?: string[];
}

export interface Runtime {
  platform: NodeJS.Platform;
  program: string;
  /** The program is the editor's own, which is Node only when a variable says so. */
  isElectron: boolean;
}

export function hookCommand(
  connections: Connections,
  script: string,
  { platform, program, isElectron }: Runtime,
): HookCommand {
  const { flags, env } = launchFor(connections);
  if (platform !== 'win32') {
    const variables = Object.entries({ ...env, ...(isElectron && { ELECTRON_RUN_AS_NODE: '1' }) });
    const words = [
      // An update of the editor or of Node moves the program, and then the one on PATH will do.
      `n=${quoteForSh(program)}; [ -x "$n" ] || n=node;`,
      ...variables.map(([name, value]) => `${name}=${quoteForSh(value)}`),
      '"$n"',
      ...[script, 'hook', ...flags].map(quoteForSh),
    ];
    return { command: words.join(' ') + MARK };
  }
  // Windows may have no POSIX shell, and without a shell there is no way to set a variable.
  const variables = Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
  const args = [script, 'hook', ...flags, ...variables];
  if (!isElectron) return { command: program, args };
  return {
    command: 'cmd.exe',
    args: ['/d', '/c', 'set', 'ELECTRON_RUN_AS_NODE=1&&', ...[program, ...args].map(quoteForCmd)],
  };
}

const quoteForSh = (word: string): string =>
  /^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** A word with a space is quoted by whoever starts cmd, and between quotes nothing escapes a variable. */
function quoteForCmd(word: string): string {
  if (!word.includes(' ')) return word.replace(/[&()^%]/g, '^$&');
  const variable = word
    .split('%')
    .slice(1, -1)
    .find((name) => process.env[name] !== undefined);
  if (variable === undefined) return word;
  throw refuseWrite(
    'unsupported',
    `Windows would take %${variable}% in ${word} for a variable. Rename the folder, or run "freshlist hook install".`,
  );
}

/** Recognizes a hook that an earlier install wrote, or a plain `freshlist hook` that the user wrote. */
export function isOwnHook({ command, args }: { command?: unknown; args?: unknown }): boolean {
  if (Array.isArray(args))
    return args.includes('hook') && args.some((arg) => /[/\\]freshlist\.cjs$/.test(String(arg)));
  return (
    typeof command === 'string' &&
    (command.endsWith(MARK) || /^(?:npx )?freshlist (?:[^;&|]* )?hook\b[^;&|]*$/.test(command))
  );
}
