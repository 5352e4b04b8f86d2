// This file works out what one change did, from the changed lines that the log keeps.
import type { Comparison, LoggedChange } from '../core/changes';
import { quoteTitle } from '../core/words';
import { reverse, type Hunk } from '../markdown/edit/reversal';
import { splitLines, withoutBreak } from '../markdown/tasks/lines';
import { applySplices } from '../markdown/text/splice';
import { sourceTitle } from '../sources';
import type { Patch } from '../sources/contract/plan';
import type { ChangeContext } from './context';
import { describeChange, findEntries, readSecrets, type Hide } from './list';
import type { Effects, FileEffect, LogEntry } from './log';

/** A difference is a change's part in one note, or in one task of another app. */
export interface Difference extends Omit<Comparison, 'before' | 'after'> {
  /** Each line of a run starts with "-" if it was removed, "+" if it was added, or a space. */
  runs: string[][];
}

export interface ShownChange extends LoggedChange {
  differences: Difference[];
}

export function showChange(context: Pick<ChangeContext, 'logs'>, receipt: string): ShownChange {
  const [entries, hide] = [findEntries(context, receipt), readSecrets(context)];
  const differences = entries.flatMap((entry) => listDifferences(entry, hide));
  return {
    ...describeChange(entries, hide),
    differences: differences.map(({ difference }) => difference),
  };
}

/** A note is shown whole, with and without the change, for as long as the changed lines are still in it. */
export async function compareChange(
  context: Pick<ChangeContext, 'logs'>,
  receipt: string,
): Promise<Comparison[]> {
  const hide = readSecrets(context);
  const comparisons = findEntries(context, receipt).flatMap((entry) =>
    listDifferences(entry, hide).map(async ({ difference: { runs, ...about }, hunks }) => ({
      ...about,
      ...((hunks && (await compareWhole(entry, about.path ?? '', hunks))) ?? {
        before: joinRuns(runs, '+'),
        after: joinRuns(runs, '-'),
      }),
    })),
  );
  return Promise.all(comparisons);
}

async function compareWhole(
  { log, undoneBy }: LogEntry,
  path: string,
  hunks: Hunk[],
): Promise<Pick<Comparison, 'before' | 'after'> | undefined> {
  if (undoneBy !== undefined) return undefined;
  // A note that cannot be read now is no reason to hide what the log has.
  const after = (await log.vault?.lookUpText(path).catch(() => undefined))?.text;
  if (after === undefined) return undefined;
  const splices = reverse(after, hunks);
  return Array.isArray(splices) ? { before: applySplices(after, splices), after } : undefined;
}

const joinRuns = (runs: string[][], leftOut: '+' | '-'): string =>
  runs
    .map((run) => run.flatMap((line) => (line.startsWith(leftOut) ? [] : `${line.slice(1)}\n`)))
    .map((lines) => lines.join(''))
    .join('…\n');

/** `hunks` is set for a note that was there before the change. */
function listDifferences(
  { log, receipt }: LogEntry,
  hide: Hide,
): { difference: Difference; hunks?: Hunk[] }[] {
  const { files = [], moves = [], steps = [], tasks = [] } = log.readEffects(receipt) ?? {};
  const origins = new Map(moves.map(({ from, to }) => [to, from]));
  const onlyMoved = moves.map(({ to }): [string, FileEffect] => [to, { path: to, hunks: [] }]);
  const notes = new Map([...onlyMoved, ...files.map((file) => [file.path, file] as const)]);
  return [
    ...[...notes.values()].flatMap(({ path, hunks, created, removed }) => {
      const from = origins.get(path);
      if (hide(log, [from ?? path, path])) return [];
      const fate = created ? ' (new)' : removed ? ' (removed)' : '';
      const label = from ? `${from} → ${path}` : path + fate;
      const whole = created?.text ? mark('+', created.text) : removed && mark('-', removed.text);
      const runs = whole ? [whole] : hunks.map(toRun);
      const difference = { vault: log.vault?.label, path, movedFrom: from, label, runs };
      return { difference, hunks: fate ? undefined : hunks };
    }),
    ...steps.map((step) => ({ difference: describeStep(step, tasks) })),
  ];
}

const mark = (sign: string, text = ''): string[] =>
  splitLines(text).map((line) => sign + withoutBreak(line));

const toRun = ({ was, lines, gap }: Hunk): string[] => [
  ...mark(' ', lines[0]?.above ?? gap?.above?.text),
  ...mark('-', was),
  ...lines.map(({ text }) => `+${text}`),
  ...mark(' ', lines.at(-1)?.below ?? gap?.below?.text),
];

function describeStep(
  { source, id, edit, inverse }: Effects['steps'][number],
  tasks: Effects['tasks'],
): Difference {
  const task = tasks.find((each) => each.id === id);
  const markFields = (sign: string, patch: Patch): string[] =>
    Object.entries(patch)
      .filter(([field, value]) => field !== 'exists' && value !== '')
      .flatMap(([field, value]) => mark(sign, `${field}: ${String(value ?? 'none')}`));
  return {
    label: `${sourceTitle(source)}: ${task ? quoteTitle(task) : id}`,
    runs: [[...markFields('-', inverse), ...markFields('+', edit)]],
  };
}
