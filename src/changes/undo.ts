import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../core/answers';
import { Refusal, TaskRefusal } from '../core/refusal';
import { isFinished } from '../core/task';
import { quoteTitle, shorten } from '../core/words';
import { textDigest } from '../disk/buffers';
import type { ReadText } from '../disk/writer';
import { reverse } from '../markdown/edit/reversal';
import { applySplices } from '../markdown/text/splice';
import type { HistoryChange } from '../sources/contract/plan';
import { historyRecords } from '../vault';
import type { App } from '../app/app';
import { inverseOf, transact } from './commit';
import { settleClaims } from '../fleet/bookkeeping';
import { Receipts, type Receipt } from './receipts';

/** Which changes "the latest" is among: all of the vault's, or those of this window or connection. */
export type UndoScope = 'vault' | 'own';

/** `byTitle` is the cause for a person, if that differs. */
type Refuse = (cause: string, byTitle?: string) => Refusal;

/** Takes back the change with this receipt, or else the latest. */
export async function undo(app: App, id: string | undefined, scope: UndoScope): Promise<Change> {
  const { writer } = app;
  const { receipt, history, notices } = await transact(app, async (read, applyStep) => {
    const receipts = new Receipts(writer.folder);
    const ids = (): string[] => (scope === 'vault' ? receipts.ids() : app.receipts.toReversed());
    const receipt = receipts.get(id ?? ids().find((each) => receipts.get(each)) ?? '');
    if (!receipt) throw nothingToUndo(id, scope);
    const refuse: Refuse = (cause, byTitle = cause) => {
      const earlier =
        id === undefined && ids().find((each) => each < receipt.id && receipts.get(each));
      const hint =
        earlier && scope === 'vault' ? ` The change before it has the receipt ${earlier}.` : '';
      const explain = (why: string): string =>
        `"${receipt.message}" cannot be undone: ${why}. Nothing was written.`;
      return new TaskRefusal(explain(cause) + hint, () => explain(byTitle));
    };

    const { texts, notices } = await formerTexts(receipt, read, refuse);
    const moves = (receipt.moves ?? []).map(({ from, to }) => ({ from: to, to: from }));
    for (const { from, to } of moves) {
      if ((await read(from)) === undefined) throw refuse(`${from} has been moved or deleted since`);
      if ((await read(to)) !== undefined) throw refuse(`another note is now at ${to}`);
    }
    for (const step of receipt.steps) await checkUnchanged(app, step, receipt, refuse);
    for (const step of receipt.steps) await applyStep(inverseOf(step));
    const history = reversed(receipt.history);
    const records = {
      ...receipts.remove(receipt.id),
      ...historyRecords(writer.folder, history),
    };
    return { texts, moves, records, receipt, history, notices };
  });
  removeEmptyFolders(receipt, app.vault?.root ?? '');

  const tasks = receipt.tasks.map((task) => ({ ...task, line: undefined }));
  const change = {
    changed: true,
    message: `Undone (${receipt.message})`,
    task: tasks[0],
    tasks,
    path: receipt.moves?.[0]?.from ?? receipt.files[0]?.path,
    notices,
  };
  const open = tasks.filter((task) => !isFinished(task));
  return settleClaims(app, change, {
    renamed: history.renamed,
    finished: tasks.filter(isFinished),
    reopened: open.length > 0 ? [...open, ...receipt.sameAs] : [],
  });
}

/** The receipt of this window's latest change that is not undone or skipped. */
export function findOwnLatest({ writer, receipts: own }: App): string | undefined {
  const receipts = new Receipts(writer.folder);
  return own.findLast((id) => receipts.get(id));
}

/** Lets "the latest" pass over a change of this window's that cannot be undone. */
export function skipUndo({ receipts: own }: App, receipt: string): void {
  if (own.includes(receipt)) own.splice(own.indexOf(receipt), 1);
}

async function formerTexts(
  { files }: Receipt,
  read: ReadText,
  refuse: Refuse,
): Promise<{ texts: Map<string, string | undefined>; notices: string[] }> {
  const texts = new Map<string, string | undefined>();
  const notices: string[] = [];
  // In reverse, so that a line which was moved is back before it is taken away.
  for (const { path, hunks, created } of files.toReversed()) {
    const text = await read(path);
    if (text === undefined) throw refuse(`${path} has been moved or deleted since`);
    if (created?.digest === textDigest(text)) {
      texts.set(path, undefined);
      notices.push(`Removed ${path}, which that change had created.`);
      continue;
    }
    const splices = hunks.length > 0 ? reverse(text, hunks) : 'edited';
    if (splices === 'edited') throw refuse(`its lines in ${path} have been edited since`);
    if (splices === 'no place')
      throw refuse(`${path} has changed, and the task would not be read as one in its old place`);
    texts.set(path, applySplices(text, splices));
  }
  return { texts, notices };
}

async function checkUnchanged(
  app: App,
  step: Receipt['steps'][number],
  { tasks }: Receipt,
  refuse: Refuse,
): Promise<void> {
  const source = app.sources.find(({ name }) => name === step.source);
  if (!source) throw refuse(`it was made in ${step.source}, which is turned off`);
  const [task] = (await source.locate([step], app.clock())).tasks;
  if (task && !(task instanceof Refusal) && task.revision === step.revision) return;
  const changed = tasks.find(({ id }) => id === step.id);
  throw refuse(
    `${step.id} has been changed since`,
    `${changed ? quoteTitle(changed) : 'its task'} has been changed since`,
  );
}

const reversed = ({ renamed, finished, reopened }: HistoryChange): HistoryChange => ({
  renamed: renamed.map(({ from, to }) => ({ from: to, to: from })),
  finished: reopened,
  reopened: finished,
});

function removeEmptyFolders({ files, moves = [] }: Receipt, root: string): void {
  for (const folder of [...files.map(({ created }) => created), ...moves].flatMap(
    (each) => each?.folders ?? [],
  )) {
    try {
      rmdirSync(join(root, folder));
    } catch {
      // Something else is in it by now, so it stays.
    }
  }
}

function nothingToUndo(id: string | undefined, scope: UndoScope): Refusal {
  if (id !== undefined)
    return new TaskRefusal(
      `This vault has no receipt ${shorten(id, 60)}. It may be undone already, or over 7 days old.`,
      () => 'That change is undone already, or is over 7 days old.',
    );
  return new Refusal(
    scope === 'vault'
      ? 'There is nothing to undo from the last 7 days.'
      : 'There is nothing to undo: no change that was made here is left.',
  );
}
