import {
  explainByTitle,
  describeError,
  Refusal,
  TaskRefusal,
  classifyError,
} from '../core/refusal';
import type { Task } from '../core/task';
import { listInWords, quoteTitle } from '../core/words';
import { commitJointly } from '../disk/joint';
import type { ReadText, Transaction, Writer } from '../disk/writer';
import type { Step } from '../sources/contract/plan';
import { refusingExcluded } from '../vault';
import type { ChangeContext, WrittenNote } from './context';
import type { ChangeLog } from './log';

/** A transaction is prepared with these means, while the locks are held. */
export interface Preparation {
  /** Each vault of the change has a part, in the order that was given. */
  parts: { log: ChangeLog; read: ReadText; write: (transaction: Transaction) => Promise<void> }[];
  /** Has another app make a step. A step is made once, however often the transaction is prepared. */
  applyStep: (step: Step) => Promise<Task>;
}

/** Changes the files of these logs' vaults and the tasks of other apps, all of them or none. */
export async function transact<T>(
  context: ChangeContext,
  logs: ChangeLog[],
  prepare: (preparation: Preparation) => Promise<T>,
): Promise<T> {
  const applied = new Map<string, { step: Step; task: Task }>();
  const applyStep = async (step: Step): Promise<Task> => {
    const task = applied.get(step.id)?.task ?? (await sendStep(context, step));
    applied.set(step.id, { step, task });
    return task;
  };
  try {
    const writers = logs.map(({ writer }) => writer);
    const { result, written } = await commitJointly(writers, async (readWith) => {
      const transactions = new Map<Writer, Transaction>();
      const written: WrittenNote[] = [];
      const parts = logs.map((log) => {
        const { writer, vault } = log;
        const readAny: ReadText = (path) => readWith(writer, path);
        const read = vault ? refusingExcluded(vault.root, readAny) : readAny;
        const write = async (transaction: Transaction): Promise<void> => {
          transactions.set(writer, transaction);
          for (const note of listWritten(transaction))
            written.push({ ...note, vault: vault?.label, before: await read(note.path) });
        };
        return { log, read, write };
      });
      return { result: await prepare({ parts, applyStep }), transactions, written };
    });
    context.observer?.onWrite(written);
    return result;
  } catch (error) {
    const stuck: Task[] = [];
    for (const { step, task } of applied.values())
      await sendStep(context, invertStep({ ...step, id: task.id })).catch(() => stuck.push(task));
    if (stuck.length === 0) throw error;
    const but = (names: string): string =>
      `But ${names} had been changed, and could not be put back.`;
    throw new TaskRefusal(
      classifyError(error),
      `${describeError(error)} ${but(stuck.map(({ id }) => id).join(', '))}`,
      () => `${explainByTitle(error, stuck)} ${but(listInWords(stuck.map(quoteTitle), 'and'))}`,
    );
  }
}

function listWritten({ texts, moves = [] }: Transaction): Omit<WrittenNote, 'before'>[] {
  const notes = new Map<string, Omit<WrittenNote, 'before'>>();
  for (const [path, after] of texts) notes.set(path, { path, after });
  for (const { from, to } of moves) notes.set(from, { path: from, after: undefined, movedTo: to });
  return [...notes.values()];
}

export const invertStep = (step: Step): Step => ({
  ...step,
  edit: step.inverse,
  inverse: step.edit,
});

async function sendStep(context: ChangeContext, step: Step): Promise<Task> {
  const source = context.sources.find(({ name }) => name === step.source);
  if (!source?.apply)
    throw new Refusal('misconfigured', `That needs ${step.source}, which is turned off.`);
  return source.apply(step, context.clock());
}
