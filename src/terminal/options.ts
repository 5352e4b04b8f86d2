import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_TTL_SECONDS, isOwnerName, LONGEST_TTL_SECONDS } from '../fleet/claims';
import { connect, vaultIn, type Connections } from '../app/connections';
import { PERSON, type Actor } from '../core/changes';
import { Refusal } from '../core/refusal';
import type { Environment } from '../disk/state';
import { isDay } from '../core/day';
import type { SourceName } from '../core/task';
import { listInWords } from '../core/words';
import { SOURCES } from '../sources';
import { nearestVault } from '../vault/find';

export interface Flags {
  /** `--no-vault` makes this false. */
  vault?: string[] | false;
  verify: boolean;
  now?: number;
  json?: boolean;
  /** Each source that a flag turns on has the value true. */
  [source: SourceName]: unknown;
}

export function addFlags(program: Command): Command {
  program
    .option(
      '--vault <dir>',
      'a vault; repeat it for several (default: the nearest marked one, else this folder if it holds notes)',
      (dir: string, earlier: Flags['vault']) => [...(earlier || []), dir],
    )
    .option('--no-vault', 'read no vault');
  for (const { name, product } of SOURCES) program.option(`--${name}`, `read ${product}`);
  const checked = SOURCES.filter(({ verifies }) => verifies).map(({ title }) => `${title}'s`);
  return program
    .option('--no-verify', `skip ${listInWords(checked, 'and')} fresh check`)
    .option('--now <time>', 'the clock for dates and scores, in ISO form', parseTime)
    .option('--json', 'print JSON');
}

export function chooseConnections(flags: Flags): Connections {
  const { env } = process;
  const found = vaultIn(env) ?? nearestVault(process.cwd());
  const named = flags.vault || (found && [found]);
  const vaults = flags.vault === false ? [] : named || [process.cwd()];
  const isOn = (source: SourceName): boolean => flags[source] === true;
  return { ...connect({ vaults, isOn, verify: flags.verify }, env), isVaultUnnamed: !named };
}

export const vaultOption = (usual = 'the first'): Option =>
  new Option('--in <name>', `which vault, of several (default: ${usual})`);

export const ownerOption = (): Option =>
  new Option(
    '--owner <owner>',
    "an agent's name, for the log; refuses a task that another holds (default: FRESHLIST_OWNER)",
  ).argParser(parseOwner);

/** An agent's runner can set `FRESHLIST_OWNER` once, in place of an `--owner` on every command. */
export function findActor({ FRESHLIST_OWNER: owner }: Environment): Actor {
  if (!owner?.trim()) return { by: PERSON, via: 'terminal' };
  if (isOwnerName(owner)) return { by: owner, via: 'terminal', owner };
  throw new Refusal('invalid', 'FRESHLIST_OWNER must be a name of 1 to 200 characters.');
}

export const ttlOption = (): Option =>
  new Option('--ttl <seconds>', 'how long the claim lasts')
    .default(DEFAULT_TTL_SECONDS)
    .argParser(parseSeconds(Number.MIN_VALUE));

export const parseSeconds =
  (least: number) =>
  (text: string): number => {
    const seconds = text.trim() ? Number(text) : NaN;
    if (seconds >= least && seconds <= LONGEST_TTL_SECONDS) return seconds;
    throw new InvalidArgumentError(
      `It must be a number of seconds, ${least > 0 ? 'above' : 'from'} 0 and up to 30 days.`,
    );
  };

export function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number, from 1.');
}

export function parseOwner(text: string): string {
  if (isOwnerName(text)) return text;
  throw new InvalidArgumentError('It must be a name of 1 to 200 characters.');
}

function parseTime(text: string): number {
  const [, day = '', time] =
    /^(.{10})(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?))?$/.exec(text) ?? [];
  // A bare day means noon, which is on that day whenever the user's day starts.
  const instant = isDay(day) ? Date.parse(`${day}T${time ?? '12:00'}`) : NaN;
  if (Number.isNaN(instant))
    throw new InvalidArgumentError('It must be a time such as 2026-03-10T09:00.');
  return instant;
}
