// This file remembers the tasks that a conversation was shown.
import * as z from 'zod';
import { SHORTEST_ID, toNoteKey, type NoteAddress } from '../../core/address';
import { getOrMake, groupBy } from '../../core/collections';
import { ignoreFailure } from '../../core/failures';
import { RecentMap } from '../../core/recent-map';
import { STATUSES, type Task } from '../../core/task';
import { shorten } from '../../core/words';
import { digest } from '../../disk/digest';
import { isNamedBy } from '../../sources';
import type { Reading } from '../../sources/contract/source';
import { makeFateFinder, type TaskFate } from './fates';
import type { Ledger, Table } from './ledger';
import type { Seal } from './seal';

export const MOST_TASKS = 5000;
const LONGEST_TITLE = 300;

/** A write can replace these parts of a task. */
export const TASK_FIELDS = [
  'status',
  'title',
  'due',
  'scheduled',
  'start',
  'time',
  'endTime',
  'priority',
  'path',
  'notes',
] as const;
export type TaskField = (typeof TASK_FIELDS)[number];

const ShownFields = z.partialRecord(z.enum([...TASK_FIELDS, 'revision']), z.string().optional());
/** These are a task's fields as the agent was shown them. Texts and dates are hashed. */
export type ShownFields = z.infer<typeof ShownFields>;

/** This is a task as it was when the agent last heard of it. Being told that a task changed does not show its fields. */
const ToldTask = z.object({
  id: z.string(),
  revision: z.string(),
  source: z.string(),
  vault: z.string().optional(),
  status: z.enum(STATUSES),
  wasListed: z.boolean(),
  /** This is the hash of the note's address. */
  note: z.string().optional(),
  noteDay: z.string().optional(),
});
export type ToldTask = z.infer<typeof ToldTask>;

/** `told` decides what is news, and `shown` which writes are refused. `details` is the sealed JSON of `Details`. */
const RememberedTask = z.object({ told: ToldTask, shown: ShownFields, details: z.string() });
type RememberedTask = z.infer<typeof RememberedTask>;

/** These texts find a task again quickly, and name it once it is gone. */
const Details = z.object({ title: z.string(), path: z.string().optional(), kind: z.string() });
type Details = z.infer<typeof Details>;

export const hashField = (text: string | undefined): string | undefined => text && digest(text, 10);

const hashAddress = (note: NoteAddress): string => digest(toNoteKey(note), 10);

export const hashFields = (task: Task): ShownFields => ({
  status: task.status,
  title: hashField(task.title),
  due: hashField(task.due),
  scheduled: hashField(task.scheduled),
  start: hashField(task.start),
  time: hashField(task.time),
  endTime: hashField(task.endTime),
  priority: hashField(task.priority),
  path: hashField(task.path),
  notes: task.notesRevision,
  revision: task.revision,
});

const toTold = (task: Task, wasListed: boolean): ToldTask => {
  const { id, revision, source, vault, status, path, noteDay } = task;
  const note = path && hashAddress({ vault, path });
  return { id, revision, source, vault, status, wasListed, note, noteDay };
};

/** Each task is kept under the id that it was shown with. */
export class SeenTasks {
  private readonly table: Table<RememberedTask>;
  /** Details are kept here by their sealed form, so that each is opened once. */
  private readonly opened = new RecentMap<string, Details | undefined>(2 * MOST_TASKS);

  constructor(
    ledger: Ledger,
    private readonly seal: Seal,
  ) {
    this.table = ledger.addTable('task', RememberedTask, MOST_TASKS);
  }

  /** Returns the task's fields as the agent saw them under this whole id. */
  findShown(id: string): ShownFields | undefined {
    return this.table.get(id)?.shown;
  }

  findDetails(id: string): Details | undefined {
    const sealed = this.table.get(id)?.details;
    if (sealed === undefined) return undefined;
    const open = (): Details => Details.parse(JSON.parse(this.seal.open(sealed)));
    return getOrMake(this.opened, sealed, () => ignoreFailure(open));
  }

  /** Lists each task as the agent last heard of it, with the id that it was shown with. */
  listTold(note?: NoteAddress): [string, ToldTask][] {
    const hash = note && hashAddress(note);
    return [...this.table.rows].flatMap(([id, { value }]) =>
      hash === undefined || value.told.note === hash ? [[id, value.told]] : [],
    );
  }

  /** Maps each of these ids, or starts of ids, to the whole id of the seen task that it names. */
  completeIds(ids: string[]): Map<string, string> {
    const cut = (id: string): string => id.slice(0, SHORTEST_ID);
    const byStart = groupBy(ids.length > 0 ? this.table.rows.keys() : [], cut);
    return new Map(
      ids.flatMap((id) => {
        const whole = this.table.get(id)
          ? id
          : byStart.get(cut(id))?.find((known) => isNamedBy(known, id));
        return whole === undefined ? [] : [[id, whole]];
      }),
    );
  }

  /** Records a task that was shown with all its fields. If its notes were cut, they count as seen no further than `earlier`. */
  record(task: Task, earlier = this.findShown(task.id)): void {
    const shown = hashFields(task);
    if (earlier && task.notesTruncated) shown.notes = earlier.notes;
    this.set(task.id, task, task.carriedFrom !== undefined, shown);
  }

  /** Records a task whose change has refused a write, so that asking again goes through. */
  recordRefused(task: Task, id = task.id): void {
    this.set(id, task, task.carriedFrom !== undefined, hashFields(task));
  }

  /** Records a task of which a list showed only these fields. A change to any other stays unseen. */
  recordPart(task: Task, fields: TaskField[]): void {
    const now = hashFields(task);
    const shown = { ...(this.findShown(task.id) ?? now) };
    for (const field of fields) shown[field] = now[field];
    this.set(task.id, task, true, shown);
  }

  /** Records what the agent's own write made of a task. A field that it had not seen before the write stays unseen. */
  recordOwn(id: string, was: Task, is: Task): void {
    const remembered = this.table.get(id);
    if (!remembered) return;
    const [before, after, shown] = [hashFields(was), hashFields(is), { ...remembered.shown }];
    for (const field of [...TASK_FIELDS, 'revision'] as const)
      if (shown[field] === before[field]) shown[field] = after[field];
    this.set(id, is, remembered.told.wasListed, shown);
  }

  forget(id: string): void {
    this.table.delete(id);
  }

  /**
   * Lists each task that the readings show to have changed, or to have another id. It looks only at those that
   * were seen after `seenAfter` and up to `askedAt`, since a later one may be newer than the readings. `atHand` has
   * tasks of these readings by id, so that one which is unchanged there need not be searched for.
   */
  findFates(
    readings: Reading[],
    atHand: Map<string, Task>,
    { seenAfter = 0, askedAt = Infinity } = {},
  ): TaskFate[] {
    const findFate = makeFateFinder(readings);
    return [...this.table.rows].flatMap(([id, { value, at }]) => {
      if (at <= seenAfter || at > askedAt) return [];
      const { told } = value;
      const task = atHand.get(told.id);
      if (task?.revision === told.revision && task.status === told.status) return [];
      const { title, path } = this.findDetails(id) ?? {};
      const fate = findFate({ ...told, path });
      if (!fate || (!fate.now && fate.task?.id === told.id)) return [];
      const note = path === undefined ? undefined : { vault: told.vault, path };
      return { id, ...fate, last: { title, note } };
    });
  }

  /** Counts a fate as told, so that it is told once. */
  markAsTold({ id, now, task }: TaskFate): void {
    const remembered = this.table.get(id);
    if (!task || !remembered) {
      this.forget(id);
      return;
    }
    const { told, shown } = remembered;
    const status = now === 'done' || now === 'cancelled' ? now : shown.status;
    this.set(id, task, told.wasListed, { ...shown, status });
  }

  private set(id: string, task: Task, wasListed: boolean, shown: ShownFields): void {
    const details = this.sealDetails(id, task);
    this.table.set(id, { told: toTold(task, wasListed), shown, details });
  }

  /** Details that are as they were keep their sealed form, so that nothing is written. */
  private sealDetails(id: string, { title, path, kind }: Task): string {
    const details = { title: shorten(title, LONGEST_TITLE), path, kind };
    const text = JSON.stringify(details);
    const earlier = this.table.get(id)?.details;
    if (earlier && JSON.stringify(this.findDetails(id)) === text) return earlier;
    const sealed = this.seal.close(text);
    this.opened.set(sealed, details);
    return sealed;
  }
}
