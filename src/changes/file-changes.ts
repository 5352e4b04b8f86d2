// This file enters in the log what an agent has already written with its own tools.
import { listDifferences } from '../core/align';
import type { Actor } from '../core/changes';
import { ignoreFailure } from '../core/failures';
import { listInWords } from '../core/words';
import { textDigest } from '../disk/buffers';
import { digest } from '../disk/digest';
import { describeHunks, reverse } from '../markdown/edit/reversal';
import { splitLines } from '../markdown/tasks/lines';
import { applySplices, type Splice } from '../markdown/text/splice';
import { issueReceipt, MOST_TITLES, type ChangeLog, type Effects, type FileEffect } from './log';

/** A text is undefined if there is no such file. */
export interface FileChange {
  path: string;
  /** If the note was moved, this is its former path. */
  from?: string | undefined;
  before: string | undefined;
  after: string | undefined;
  formerBytes?: FileEffect['formerBytes'];
}

/** Logs the changes as one. */
export async function recordFileChanges(
  log: ChangeLog,
  actor: Actor,
  changes: FileChange[],
): Promise<void> {
  const effects: Effects = {
    message: describeChanges(changes),
    files: changes.filter(({ before, after }) => before !== after).map(describeFile),
    moves: changes.flatMap(({ from, path }) => (from ? { from, to: path, folders: [] } : [])),
    steps: [],
    tasks: [],
    sameAs: [],
    history: { renamed: [], finished: [], reopened: [] },
  };
  await log.writer.commit(() => {
    const names = { vaults: [], titles: [] };
    const records = log.recordChange(issueReceipt([log]), effects, actor, names);
    return Promise.resolve({ texts: new Map(), records });
  });
}

/** Returns a note's text without the changes that Freshlist's command line has made to it from a time on. */
export function takeOutLogged(
  log: ChangeLog,
  path: string,
  present: string | undefined,
  since: number,
): string | undefined {
  let text = present;
  for (const { receipt, via, paths } of log.list(since)) {
    if (via !== 'terminal' || !paths.includes(path) || text === undefined) continue;
    const file = log.readEffects(receipt)?.files.find((each) => each.path === path);
    const splices = reverse(text, file?.hunks ?? []);
    if (Array.isArray(splices)) text = applySplices(text, splices);
  }
  return text;
}

function describeChanges(changes: FileChange[]): string {
  const verbs = new Set(changes.map(chooseVerb));
  const names = changes
    .slice(0, MOST_TITLES)
    .map(({ from, path }) => (from ? `${from} to ${path}` : path));
  if (changes.length > names.length) names.push(`${changes.length - names.length} more`);
  return `${verbs.size === 1 ? [...verbs].join() : 'Changed'} ${listInWords(names, 'and')}`;
}

function chooseVerb({ from, before, after }: FileChange): string {
  if (from) return 'Moved';
  if (before === undefined) return 'Created';
  return after === undefined ? 'Removed' : 'Edited';
}

function describeFile({ path, before, after, formerBytes }: FileChange): FileEffect {
  if (after === undefined) return { path, hunks: [], removed: { text: before ?? '' }, formerBytes };
  if (before === undefined)
    return { path, hunks: [], created: { digest: textDigest(after), folders: [], text: after } };
  const splices = listSplices(before, after);
  const exact = { digest: digest(after), inverse: invertSplices(before, splices) };
  // A note that is too long to parse has no hunks, and can be undone only until it is edited again.
  const hunks = ignoreFailure(() => describeHunks(before, splices)) ?? [];
  return { path, hunks, exact, formerBytes };
}

/** Returns the splices that turn the edited text back into `before`. */
function invertSplices(before: string, splices: Splice[]): Splice[] {
  let shift = 0;
  return splices.map(({ start, end, text }) => {
    const at = start + shift;
    shift += text.length - (end - start);
    return { start: at, end: at + text.length, text: before.slice(start, end) };
  });
}

function listSplices(before: string, after: string): Splice[] {
  const [old, next] = [splitLines(before), splitLines(after)];
  let offset = 0;
  const starts = [0, ...old.map((line) => (offset += line.length))];
  return listDifferences(old, next).map(({ a, aEnd, b, bEnd }) => ({
    start: starts[a] ?? 0,
    end: starts[aEnd] ?? 0,
    text: next.slice(b, bEnd).join(''),
  }));
}
