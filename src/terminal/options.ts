import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_TTL_SECONDS, isOwnerName, LONGEST_TTL_SECONDS } from '../fleet/ledger/claims';
import { findNearerSetUp, findSetUp } from '../agents/set-up/choose';
import type { SetUp } from '../agents/set-up/store';
import { connect, vaultIn, type Connections } from '../app/connections';
import { PERSON, type Actor } from '../core/changes';
import { Refusal } from '../core/refusal';
import { stateFolder, type Environment } from '../disk/state';
import { isDay } from '../core/day';
import type { SourceName } from '../core/task';
import { listInWords } from '../core/words';
import { SOURCES } from '../sources';
import { joinAddresses } from '../sources/contract/addresses';
import { findAddressSetting } from '../sources/contract/row';
import { mapToOwnWorktree } from '../disk/worktrees';
import { nearestVault } from '../vault/find';

export interface Flags {
  /** `--no-vault` makes this false. */
  vault?: string[] | false;
  verify: boolean;
  now?: number;
  json?: boolean;
  /** Each source that a flag turns on has the value true, or the addresses that were given. */
  [source: SourceName]: unknown;
}

export function addFlags(program: Command): Command {
  program
    .option(
      '--vault <dir>',
      'a vault; repeat it for several (default: the nearest one that is set up or marked, else this folder if it holds notes)',
      (dir: string, earlier: Flags['vault']) => [...(earlier || []), dir],
    )
    .option('--no-vault', 'read no vault');
  for (const row of SOURCES) {
    const { name, product } = row;
    if (!findAddressSetting(row)) program.option(`--${name}`, `read ${product}`);
    else
      program.option(
        `--${name} <file-or-url>`,
        `read ${product}; repeat it for several`,
        (address: string, earlier: string[] | undefined) => [...(earlier ?? []), address],
      );
  }
  const checked = SOURCES.filter(({ verifies }) => verifies).map(({ title }) => `${title}'s`);
  return program
    .option('--no-verify', `skip ${listInWords(checked, 'and')} fresh check`)
    .option('--now <time>', 'the clock for dates and scores, in ISO form', parseTime)
    .option('--json', 'print JSON');
}

/** Takes the vaults from the flags, else a variable, else the nearer of a set-up and a marked vault, else the folder. */
export function chooseConnections(flags: Flags): Connections {
  const folder = process.cwd();
  if (flags.vault !== undefined) return connectTo(flags.vault || [], flags);
  const named = vaultIn(process.env);
  if (named) return connectTo([named], flags);
  const marked = nearestVault(folder);
  const setUp = findNearerSetUp(stateFolder(process.env), folder, marked);
  if (setUp) return connectTo(setUp.vaults, flags, setUp.sources);
  // A worktree may lie inside the main one, whose marks are often not committed.
  const vault = marked ? mapToOwnWorktree(marked, folder) : folder;
  return { ...connectTo([vault], flags), isVaultUnnamed: !marked };
}

/**
 * A client starts its hooks and its server in every folder, so these guess at no vault.
 * Returns undefined where no flag names one and no set-up applies.
 */
export function chooseForClient(
  flags: Flags,
  client: string,
  folder = process.cwd(),
): Connections | undefined {
  if (flags.vault !== undefined) return chooseConnections(flags);
  const setUp = findSetUp(stateFolder(process.env), folder, client);
  return setUp && connectTo(setUp.vaults, flags, setUp.sources);
}

/** Where no set-up applies, a variable can still name the server's vault, as it does for a server that the user registered. */
export function chooseForServer(flags: Flags, client: string | undefined): Connections | undefined {
  if (!client) return chooseConnections(flags);
  return (
    chooseForClient(flags, client) ?? (vaultIn(process.env) ? chooseConnections(flags) : undefined)
  );
}

function connectTo(vaults: string[], flags: Flags, stored: SetUp['sources'] = {}): Connections {
  const isOn = (source: SourceName): boolean => flags[source] === true || source in stored;
  const sources = { ...stored };
  for (const row of SOURCES) {
    const [key, given] = [findAddressSetting(row)?.key, flags[row.name] as string[] | undefined];
    const own = sources[row.name];
    if (key && given) sources[row.name] = { ...own, [key]: joinAddresses(own?.[key], ...given) };
  }
  return connect({ vaults, isOn, trusted: sources, verify: flags.verify }, process.env);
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
