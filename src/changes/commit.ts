import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../core/answers';
import { summarize } from '../core/notices';
import { explainByTitle, messageOf, Refusal, TaskRefusal } from '../core/refusal';
import type { Task } from '../core/task';
import { listInWords, quoteTitle } from '../core/words';
import { textDigest } from '../disk/buffers';
import { foldersAbove } from '../disk/paths';
import type { ReadText, Transaction } from '../disk/writer';
import { describeHunks } from '../markdown/edit/reversal';
import { applySplices } from '../markdown/text/splice';
import { isEmptyPlan, type FileEdit, type Plan, type Step } from '../sources/contract/plan';
import { historyRecords, refusingExcluded } from '../vault';
import type { ChangeContext, WrittenNote } from './context';
import { issueReceipt, type FileEffect } from './log';

/** Applies a plan, all of it or none, and keeps a receipt. It plans again if a file changes first. */
export async function commit(
  context: ChangeContext,
  makePlan: (read: ReadText) => Promise<Plan>,
): Promise<{ change: Change; plan: Plan }> {
  const [log] = context.logs;
  const root = log.vault?.root ?? '';
  const { plan, tasks, receipt } = await transact(context, async (read, applyStep) => {
    const plan = await makePlan(read);
    context.observer?.onPlan?.(plan);
    const stepped = new Map<string, Task>();
    for (const step of plan.steps) stepped.set(step.id, await applyStep(step));
    const created = stepped.get('');
    const tasks = created
      ? [created]
      : plan.tasks.map(({ after }) => stepped.get(after.id) ?? after);
    if (isEmptyPlan(plan))
      return { plan, tasks, texts: new Map(), records: {}, receipt: undefined };

    const files = plan.files.filter(({ isNew, splices }) => isNew === true || splices.length > 0);
    const movedTo = new Map(plan.moves.map(({ from, to }) => [from, to]));
    const id = issueReceipt(context.logs);
    const records = log.recordChange(
      id,
      {
        message: plan.message,
        files: files.map((file) =>
          receiptFor({ ...file, path: movedTo.get(file.path) ?? file.path }, root),
        ),
        moves: plan.moves.map((move) => ({ ...move, folders: missingFolders(move.to, root) })),
        steps: plan.steps.map((step) => ({
          ...step,
          id: stepped.get(step.id)?.id ?? step.id,
          revision: stepped.get(step.id)?.revision ?? '',
        })),
        tasks: created ? [created] : plan.tasks.map(({ before, after }) => before ?? after),
        sameAs: plan.sameAs,
        history: plan.history,
      },
      context.actor,
    );
    return {
      plan,
      tasks,
      receipt: id,
      texts: new Map(files.map(({ path, text, splices }) => [path, applySplices(text, splices)])),
      moves: plan.moves,
      records: { ...records, ...historyRecords(log.writer.folder, plan.history) },
    };
  });
  const { message, path, line, notices } = plan;
  const named = tasks.length > 0 && { task: tasks[0], tasks };
  return {
    plan,
    change: {
      changed: receipt !== undefined,
      message,
      ...named,
      path,
      line,
      notices: summarize(notices, { isBatch: tasks.length > 1 }),
      receipt,
    },
  };
}

/** A transaction on files, with steps in other apps that are each made once, and taken back if it fails. */
export async function transact<T extends Transaction>(
  context: ChangeContext,
  prepare: (read: ReadText, applyStep: (step: Step) => Promise<Task>) => Promise<T>,
): Promise<T> {
  const applied = new Map<string, { step: Step; task: Task }>();
  const applyOnce = async (step: Step): Promise<Task> => {
    const task = applied.get(step.id)?.task ?? (await apply(context, step));
    applied.set(step.id, { step, task });
    return task;
  };
  const [{ writer, vault }] = context.logs;
  try {
    const { transaction, written } = await writer.commit(async (readAny) => {
      const read = vault ? refusingExcluded(vault.root, readAny) : readAny;
      const transaction = await prepare(read, applyOnce);
      return { ...transaction, transaction, written: await notesWritten(transaction, read) };
    });
    context.observer?.onWrite(written);
    return transaction;
  } catch (error) {
    const stuck: Task[] = [];
    for (const { step, task } of applied.values())
      await apply(context, invertStep({ ...step, id: task.id })).catch(() => stuck.push(task));
    if (stuck.length === 0) throw error;
    const but = (names: string): string =>
      `But ${names} had been changed, and could not be put back.`;
    throw new TaskRefusal(
      `${messageOf(error)} ${but(stuck.map(({ id }) => id).join(', '))}`,
      () => `${explainByTitle(error, stuck)} ${but(listInWords(stuck.map(quoteTitle), 'and'))}`,
    );
  }
}

function notesWritten({ texts, moves = [] }: Transaction, read: ReadText): Promise<WrittenNote[]> {
  const notes = new Map<string, Omit<WrittenNote, 'before'>>();
  for (const [path, after] of texts) notes.set(path, { path, after });
  for (const { from, to } of moves) notes.set(from, { path: from, after: undefined, movedTo: to });
  return Promise.all(
    [...notes.values()].map(async (note) => ({ ...note, before: await read(note.path) })),
  );
}

export const invertStep = (step: Step): Step => ({
  ...step,
  edit: step.inverse,
  inverse: step.edit,
});

function apply(context: ChangeContext, step: Step): Promise<Task> {
  const source = context.sources.find(({ name }) => name === step.source);
  return (
    source?.apply?.(step, context.clock()) ??
    Promise.reject(new Refusal(`That needs ${step.source}, which is turned off.`))
  );
}

function receiptFor({ path, text, isNew, splices }: FileEdit, root: string): FileEffect {
  const hunks = describeHunks(text, splices);
  if (!isNew) return { path, hunks };
  const folders = missingFolders(path, root);
  const whole = applySplices(text, splices);
  return { path, hunks, created: { digest: textDigest(whole), folders, text: whole } };
}

const missingFolders = (path: string, root: string): string[] =>
  foldersAbove(path).filter((folder) => !existsSync(join(root, folder)));
