// This file gives the log as people and agents see it: all open vaults' changes, less what is excluded.
import type { LoggedChange } from '../core/changes';
import { groupBy } from '../core/collections';
import { describeError, Refusal, TaskRefusal } from '../core/refusal';
import { listInWords, shorten } from '../core/words';
import type { FileMove } from '../disk/writer';
import { checkVault, compileExclusions, readConfig } from '../vault';
import type { ChangeContext } from './context';
import type { ChangeLog, LogEntry } from './log';

type Logs = Pick<ChangeContext, 'logs'>;

/** A change has one entry in the log of each vault that it wrote to. */
export type Entries = [LogEntry, ...LogEntry[]];

/**
 * Settles a killed writer's change, which may be in the notes and not yet in the log. A vault that
 * cannot be settled must not hide the log, and its next read names the fault.
 */
export async function settleLogs({ logs }: Logs): Promise<void> {
  await Promise.allSettled(logs.map(({ writer }) => writer.recover()));
}

/** Lists the changes from a time on, the newest first. */
export async function listChanges(context: Logs, { since = 0 } = {}): Promise<LoggedChange[]> {
  await settleLogs(context);
  const hide = readSecrets(context);
  return listEntries(context, since).map((entries) => describeChange(entries, hide));
}

export function listEntries({ logs }: Logs, since = 0): Entries[] {
  const entries = logs.flatMap((log) => log.list(since));
  return [...groupBy(entries, ({ receipt }) => receipt)]
    .sort(([a], [b]) => (a < b ? 1 : -1))
    .map(([, same]) => same as Entries);
}

export function findEntries({ logs }: Logs, receipt: string): Entries {
  const [first, ...others] = logs.flatMap((log) => log.find(receipt) ?? []);
  if (first) return [first, ...others];
  throw new TaskRefusal(
    'not-found',
    `${logs.length > 1 ? 'These vaults have' : 'This vault has'} no receipt ${shorten(receipt, 60)}. It may be over 7 days old.`,
    () => 'That change is over 7 days old.',
  );
}

/** Lists the notes that were moved from a time on and have not been moved back, the latest first. */
export const listMoves = (context: Logs, since: number): (FileMove & { vault?: string })[] =>
  listEntries(context, since)
    .flat()
    .filter(({ undoneBy }) => undoneBy === undefined)
    .flatMap(({ moves, log }) => moves.map((move) => ({ ...move, vault: log.vault?.label })));

export function describeChange(entries: Entries, hide: Hide): LoggedChange {
  const [{ receipt, at, by, via, undoneBy, log, vaults = [] }] = entries;
  const paths = entries.flatMap((entry) => entry.paths.filter((path) => !hide(entry.log, [path])));
  return {
    receipt,
    at: new Date(at).toISOString(),
    by,
    via,
    summary:
      entries.map((entry) => hide(entry.log, entry.paths)).find(Boolean) ?? summarize(entries),
    paths: [...new Set(paths)],
    vault: log.vault?.label,
    ...(vaults.length > 1 && { vaults }),
    ...(undoneBy !== undefined && { undone: true, undoneBy }),
  };
}

function summarize(entries: Entries): string {
  const [{ message }] = entries;
  const titles = entries.flatMap((entry) => entry.titles);
  const more = entries.reduce((sum, { taskCount }) => sum + taskCount, -titles.length);
  const names = listInWords([...titles, ...(more > 0 ? [`${more} more`] : [])], 'and');
  return names ? `${message}: ${names}` : message;
}

/** Returns what to say in place of a change to these notes, or undefined if all of them may be shown. */
export type Hide = (log: ChangeLog, paths: string[]) => string | undefined;

/** Each request reads the exclusions anew, so that a new one counts at once. */
export function readSecrets({ logs }: Logs): Hide {
  const rules = new Map(logs.map((log) => [log, readRule(log)]));
  return (log, paths) => paths.map((path) => rules.get(log)?.(path)).find(Boolean);
}

function readRule({ vault }: ChangeLog): (path: string) => string | undefined {
  if (!vault) return () => undefined;
  try {
    checkVault(vault.root);
    const isExcluded = compileExclusions(vault.root, readConfig(vault.root).exclude);
    // Each answer is kept, because finding where a path's links lead asks the disk.
    const known = new Map<string, boolean>();
    return (path) => {
      if (!known.has(path)) known.set(path, isExcluded(path));
      return known.get(path) ? 'Changed a note that is excluded' : undefined;
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return () => `Not shown, since its note may be excluded. ${describeError(error)}`;
  }
}
