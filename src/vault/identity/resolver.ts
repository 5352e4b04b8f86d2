// Writes, claims and shown rows all ask the resolver which task an id means now.
import { answersTo, parseId, qualifyId } from '../../core/address';
import { problemInWords } from '../../core/answers';
import { getOrMake } from '../../core/collections';
import type { Day } from '../../core/day';
import type { TaskRef } from '../../core/edit';
import { once } from '../../core/once';
import { Refusal, TaskRefusal } from '../../core/refusal';
import { isOpen, type Task } from '../../core/task';
import { findAnchor } from '../../markdown/fields/facts';
import { daysRepeatedFrom } from '../../markdown/styles/logseq';
import { earlierInstances } from '../../markdown/task-files/read';
import type { Entry } from '../../markdown/tasks/entry';
import type { Rename } from '../../sources/contract/plan';
import type { SeenTask } from '../../sources/contract/source';
import { getNoteDay, type Note, type NoteEntry } from '../notes/note';
import type { VaultScan } from '../notes/scan';
import { computeId, computeLoneId, IdIndex } from '../tasks/ids';
import type { VaultContents } from '../tasks/contents';
import { noteAsTask, toTask } from '../tasks/tasks';
import { pickLine, TaskFinder, type Sighting } from './finder';
import { describeNamesakes, readTrace, Tracer, type Match } from './traces';

/** A repeating task may have been overdue for this long, and still be found by its old id once it is finished. */
const LONGEST_OVERDUE_DAYS = 400;

export interface LineTarget {
  ref: TaskRef;
  task: Task;
  /** The named line is the one that has the id. */
  named: NoteEntry;
  /** An edit goes to the live line, which is the latest rolled-over copy. */
  live: NoteEntry | Refusal;
  /** The id is the one that a repeating task had before it was finished. */
  hasMovedOn?: true;
}

export interface NoteTarget {
  ref: TaskRef;
  task: Task;
  inboxNote: Note;
}

/** A target is what a caller's id names: a line, or a whole note in the inbox. */
export type Target = LineTarget | NoteTarget;

/** A resolver says what ids mean in the notes of one scan. */
export class TaskResolver {
  private readonly finder: TaskFinder;
  private readonly tracer: Tracer;
  private readonly followed = new Map<string, string[]>();
  private readonly inbox = once(
    () => new IdIndex(this.contents.inboxNotes, (note) => noteAsTask(note, this.scan).id),
  );

  constructor(
    readonly scan: VaultScan,
    readonly contents: VaultContents,
    readonly today: Day,
    renamed: Rename[],
    private readonly toLocalId: (id: string) => string | undefined,
  ) {
    this.tracer = new Tracer(contents.notes, scan.files.root);
    this.finder = new TaskFinder(contents.notes, renamed, this.tracer);
  }

  /** Finds what a write is meant for. The result is undefined if this vault does not know the id. */
  locate(ref: TaskRef): Target | Refusal | undefined {
    const { scan } = this;
    if (this.toLocalId(ref.id) === undefined) return undefined;
    const match = this.find(ref);
    const named = match ? pickLine(match, ref.id, scan.label) : undefined;
    if (named instanceof Refusal) return named;
    if (named) {
      const live = pickLine({ lines: this.findLive(named), isSure: true }, ref.id, scan.label);
      return { ref, task: toTask(named.note, named.entry, scan), named, live };
    }
    const inboxNote = this.findInboxNote(ref);
    if (inboxNote) return { ref, task: noteAsTask(inboxNote, scan), inboxNote };
    return this.findRepeated(ref) ?? this.explainUnread(ref);
  }

  current(seen: Sighting & Pick<SeenTask, 'wasListed'>): Task | 'ambiguous' | undefined {
    const inboxNote = this.findInboxNote(seen);
    if (inboxNote) return noteAsTask(inboxNote, this.scan);
    const match = this.find(seen);
    const [line, rival] = match?.lines ?? [];
    if (!match || !line) return undefined;
    const [live = line, rivalCopy] = seen.wasListed ? this.findLive(line) : [];
    if (!match.isSure || rival || rivalCopy) return 'ambiguous';
    return toTask(live.note, live.entry, this.scan);
  }

  /** Lists the ids of the lines that a claim holds. */
  follow(ref: TaskRef): string[] {
    return getOrMake(this.followed, `${ref.id} ${ref.isStrict} ${ref.trace ?? ''}`, () => {
      const { likeliest, lines = [] } = this.find(ref) ?? {};
      return (likeliest ? [likeliest] : lines)
        .flatMap((line) => this.findLive(line))
        .map(({ note, entry }) => qualifyId(computeId(note.path, entry), this.scan.label));
    });
  }

  /** Describes a task for its claim, which must outlast the id. `old` is the trace that the claim has had. */
  trace(task: Task, old?: string): string | undefined {
    const line = this.findLine(task);
    return line && JSON.stringify(this.tracer.describe(line, readTrace(old)));
  }

  /** Describes a task by its title alone. Such a trace is small, and follows no rewording. */
  traceTitle(task: Task): string | undefined {
    const line = this.findLine(task);
    return line && JSON.stringify(describeNamesakes(line));
  }

  /** Gives a claim's trace anew, or undefined if these notes add nothing to it. */
  updateTrace(ref: TaskRef): string | undefined {
    const trace = this.toLocalId(ref.id) === undefined ? undefined : readTrace(ref.trace);
    if (!trace) return undefined;
    const { lines = [], isSure = true } = this.find(ref) ?? {};
    const [line, rival] = lines.flatMap((each) => this.findLive(each));
    if (!isSure || rival) return undefined;
    const updated = JSON.stringify(this.tracer.update(trace, line));
    return updated === JSON.stringify(trace) ? undefined : updated;
  }

  /** Finds the line of one of this scan's tasks. */
  findLine({ id, path }: Task): NoteEntry | undefined {
    const { lines: [line] = [], isSure } = this.find({ id, path }) ?? {};
    return isSure ? line : undefined;
  }

  private find(seen: Sighting): Match | undefined {
    const id = this.toLocalId(seen.id);
    return id === undefined ? undefined : this.finder.find({ ...seen, id });
  }

  private findInboxNote({ id }: TaskRef): Note | undefined {
    return this.inbox().find(this.toLocalId(id) ?? '')[0];
  }

  /** A finished line is a record, and each day's habit is a task of its own: neither has copies. */
  private findLive(line: NoteEntry): NoteEntry[] {
    const day = getNoteDay(line);
    const mayHaveCopies =
      day && day < this.today && isOpen(line.entry) && !this.contents.isHabit(line.entry, day);
    return mayHaveCopies
      ? this.contents.getRules(this.today).copies().findLiveCopies(line)
      : [line];
  }

  /**
   * Finds a repeating task by the id that it had before it was finished. Logseq and gptme keep no
   * finished line, and only move the date on.
   */
  private findRepeated(ref: TaskRef): LineTarget | undefined {
    const { local } = parseId(ref.id);
    for (const note of this.contents.notes)
      for (const entry of note.entries) {
        const former = entry.recurrence ? listFormerSelves(entry, this.today) : [];
        if (!former.some((each) => answersTo(computeLoneId(note.path, each), local))) continue;
        const line = { note, entry };
        const task = toTask(note, entry, this.scan);
        return { ref, task, named: line, live: line, hasMovedOn: true };
      }
    return undefined;
  }

  /** A problem with no line is about a whole note or folder, which was then not read. A busy note was read in part. */
  private explainUnread({ id }: TaskRef): Refusal | undefined {
    const unread = this.scan.files.problems.find(
      ({ line, code }) => line === undefined || code === 'busy',
    );
    if (!unread) return undefined;
    const rest = `in what could be read. It may be reworded, or here: ${problemInWords(unread)}`;
    return new TaskRefusal(
      'not-found',
      `No task has the id ${id} ${rest}`,
      (name) => `${name(id)} is not ${rest}`,
    );
  }
}

function listFormerSelves(entry: Entry, today: Day): Entry[] {
  if (entry.kind === 'file') return earlierInstances(entry, today, LONGEST_OVERDUE_DAYS);
  const anchor = findAnchor(entry);
  if (entry.style !== 'logseq' || !anchor) return [];
  return daysRepeatedFrom(entry.recurrence ?? '', anchor, today, LONGEST_OVERDUE_DAYS).map(
    (due) => ({ ...entry, due }),
  );
}
