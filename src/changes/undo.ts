import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../core/answers';
import { isByAgent, type Actor } from '../core/changes';
import { ignoreFailure, refuseWrite } from '../core/failures';
import { classifyError, Refusal, TaskRefusal } from '../core/refusal';
import { isFinished } from '../core/task';
import { mixRevision } from '../core/task-notes';
import { listInWords, quoteTitle } from '../core/words';
import { textDigest } from '../disk/buffers';
import { digest } from '../disk/digest';
import type { ReadText, Transaction } from '../disk/writer';
import { settleClaims } from '../fleet/upkeep/bookkeeping';
import { describeFinish } from '../fleet/upkeep/marking';
import { reverse } from '../markdown/edit/reversal';
import { applySplices } from '../markdown/text/splice';
import type { HistoryChange } from '../sources/contract/plan';
import { checkVault, historyRecords } from '../vault';
import type { ChangeContext } from './context';
import { relabelRenames, relabelTask } from './labels';
import { findEntries, listEntries, settleLogs } from './list';
import type { Effects, LogEntry } from './log';
import { invertStep, transact } from './transact';

/** Says why a change cannot be undone. `byTitle` is the cause for a person, if that differs. */
type Refuse = (cause: string, byTitle?: string) => Refusal;

/** Takes back the change with this receipt, whoever made it, or else the actor's own latest. */
export async function undo(context: ChangeContext, receipt?: string): Promise<Change> {
  await settleLogs(context);
  if (receipt !== undefined) return takeBack(context, receipt);
  for (;;) {
    const [latest, earlier] = listOwnReceipts(context);
    if (!latest) throw refuseNothing(context.actor);
    const hint = earlier ? ` The change before it has the receipt ${earlier}.` : '';
    try {
      return await takeBack(context, latest, hint);
    } catch (error) {
      // Another undo took the same change while this one waited for the lock, so the next is tried.
      if (classifyError(error) !== 'undone') throw error;
    }
  }
}

/** Lists the actor's own changes that are not undone, the newest first. */
export const listOwnReceipts = (context: ChangeContext): string[] =>
  listEntries(context).flatMap(([entry]) =>
    entry.undoneBy === undefined && isOwn(entry, context.actor) ? entry.receipt : [],
  );

function isOwn(entry: LogEntry, { via, owner, connection }: Actor): boolean {
  if (via === 'mcp') return entry.connection === connection && entry.by === (owner ?? entry.by);
  if (owner !== undefined) return entry.by === owner;
  // An agent that names no owner in a shell passes for the person, so the editor takes back only
  // its own changes.
  return !isByAgent(entry) && (via === 'terminal' || entry.via === via);
}

export const refuseNothing = ({ via, owner }: Actor): Refusal =>
  new Refusal(
    'not-found',
    via === 'terminal'
      ? `There is nothing to undo from the last 7 days that ${owner ?? 'you'} changed. "changes" lists everybody's, each with its receipt.`
      : 'There is nothing to undo: no change that was made here is left.',
  );

async function takeBack(context: ChangeContext, receipt: string, hint = ''): Promise<Change> {
  const entries = findEntries(context, receipt);
  const [{ message, vaults = [] }] = entries;
  const refuse: Refuse = (cause, byTitle = cause) => {
    const explain = (why: string): string =>
      `"${message}" cannot be undone: ${why}. Nothing was written.`;
    return new TaskRefusal('changed', explain(cause) + hint, () => explain(byTitle));
  };
  if (entries.length < vaults.length)
    throw refuse(`it changed the vaults ${listInWords(vaults, 'and')}, which must all be open`);

  const logs = entries.map(({ log }) => log);
  for (const { vault } of logs) if (vault) checkVault(vault.root);
  const undone = await transact(context, logs, async ({ parts, applyStep }) => {
    const undone = [];
    for (const { log, read, write } of parts) {
      if (log.find(receipt)?.undoneBy !== undefined)
        throw refuseWrite('undone', 'That change is undone already.');
      const effects = log.readEffects(receipt);
      if (!effects) throw refuse('its record is damaged');
      const { texts, bytes, notices } = await findFormerTexts(effects, read, refuse);
      const moves = (effects.moves ?? []).map(({ from, to }) => ({ from: to, to: from }));
      for (const { from, to } of moves) {
        if ((await read(from)) === undefined)
          throw refuse(`${from} has been moved or deleted since`);
        if ((await read(to)) !== undefined) throw refuse(`another note is now at ${to}`);
      }
      for (const step of effects.steps) await checkUnchanged(context, step, effects, refuse);
      const history = reverseHistory(effects.history);
      const records = {
        ...log.recordUndo(receipt, context.actor),
        ...historyRecords(log.writer.folder, history),
      };
      await write({ texts, bytes, moves, records });
      const label = log.vault?.label;
      undone.push({
        ...effects,
        vault: log.vault,
        notices,
        path: moves[0]?.to ?? effects.files[0]?.path,
        tasks: effects.tasks.map((task) => ({ ...relabelTask(task, label), line: undefined })),
        sameAs: effects.sameAs.map((task) => relabelTask(task, label)),
        renamed: relabelRenames(history.renamed, label),
      });
    }
    for (const step of undone.flatMap(({ steps }) => steps)) await applyStep(invertStep(step));
    return undone;
  });
  for (const part of undone) removeEmptyFolders(part, part.vault?.root);

  const tasks = undone.flatMap((part) => part.tasks);
  const { path, vault } = undone.find((part) => part.path !== undefined) ?? {};
  const change = {
    changed: true,
    message: `Undone (${message})`,
    task: tasks[0],
    tasks,
    vault: vault?.label,
    path,
    notices: undone.flatMap(({ notices }) => notices),
  };
  const open = tasks.filter((task) => !isFinished(task));
  return settleClaims(context, change, {
    renamed: undone.flatMap(({ renamed }) => renamed),
    finished: tasks.filter(isFinished).map((task) => describeFinish(task)),
    restored: open.length > 0 ? [...open, ...undone.flatMap(({ sameAs }) => sameAs)] : [],
  });
}

async function findFormerTexts(
  { files }: Effects,
  read: ReadText,
  refuse: Refuse,
): Promise<Pick<Transaction, 'texts' | 'bytes'> & { notices: string[] }> {
  const texts = new Map<string, string | undefined>();
  const bytes = new Map<string, Buffer>();
  const notices: string[] = [];
  // The files go in reverse, so that a line which was moved is back before it is taken away.
  for (const { path, hunks, created, removed, exact, formerBytes } of files.toReversed()) {
    const text = await read(path);
    const isUntouched =
      text === undefined || (exact !== undefined && exact.digest === digest(text));
    if (formerBytes !== undefined && isUntouched)
      bytes.set(path, Buffer.from(formerBytes, 'base64'));
    if (removed) {
      if (text !== undefined) throw refuse(`another note is now at ${path}`);
      texts.set(path, removed.text);
      continue;
    }
    if (text === undefined) throw refuse(`${path} has been moved or deleted since`);
    if (created?.digest === textDigest(text)) {
      texts.set(path, undefined);
      notices.push(`Removed ${path}, which that change had created.`);
      continue;
    }
    // A note that was too long to parse has no hunks, so only its exact inverse can take the change back.
    const reverseHunks = (): ReturnType<typeof reverse> =>
      hunks.length > 0 ? reverse(text, hunks) : 'edited';
    const splices = exact && isUntouched ? exact.inverse : reverseHunks();
    if (splices === 'edited') throw refuse(`its lines in ${path} have been edited since`);
    if (splices === 'no place')
      throw refuse(`${path} has changed, and the task would not be read as one in its old place`);
    texts.set(path, applySplices(text, splices));
  }
  return { texts, bytes, notices };
}

async function checkUnchanged(
  context: ChangeContext,
  step: Effects['steps'][number],
  { tasks }: Effects,
  refuse: Refuse,
): Promise<void> {
  const source = context.sources.find(({ name }) => name === step.source);
  if (!source) throw refuse(`it was made in ${step.source}, which is turned off`);
  const located = await source.locate([step], context.clock());
  if (located.isInForce?.(step)) return;
  const [task] = located.tasks;
  if (task && !(task instanceof Refusal)) {
    const hasSameNotes = [undefined, task.notesRevision ?? ''].includes(step.notesRevision);
    if (hasSameNotes && mixRevision(task.revision, task.notesRevision) === step.revision) return;
  }
  const changed = tasks.find(({ id }) => id === step.id);
  throw refuse(
    `${step.id} has been changed since`,
    `${changed ? quoteTitle(changed) : 'its task'} has been changed since`,
  );
}

const reverseHistory = ({ renamed, finished, reopened }: HistoryChange): HistoryChange => ({
  renamed: renamed.map(({ from, to }) => ({ from: to, to: from })),
  finished: reopened,
  reopened: finished,
});

/** A folder in which something else has been put by now is not empty, and stays. */
function removeEmptyFolders({ files, moves = [] }: Effects, root = ''): void {
  const made = [...files.flatMap(({ created }) => created ?? []), ...moves];
  for (const folder of made.flatMap(({ folders }) => folders))
    ignoreFailure(() => rmdirSync(join(root, folder)));
}
