import type { Clock } from '../../core/clock';
import { getOrMake } from '../../core/collections';
import type { Day } from '../../core/day';
import type { Notice } from '../../core/notices';
import { Refusal, refuseTask } from '../../core/refusal';
import { folded, namePlaceholder } from '../../disk/paths';
import type { FileMove, ReadText } from '../../disk/writer';
import type { Syntax } from '../../markdown/fields/syntax';
import { parseNote } from '../../markdown/notes/note';
import type { Entry } from '../../markdown/tasks/entry';
import { dayHeading } from '../../markdown/tasks/journal';
import { applySplices, offsetMapper, type Splice } from '../../markdown/text/splice';
import {
  composeEdits,
  createPlan,
  type FileEdit,
  type HistoryChange,
  type Plan,
  type Rename,
} from '../../sources/contract/plan';
import { pickLine, TaskFinder } from '../identity/finder';
import { blankNote, makeNote } from '../notes/note';
import { toNoteKind, type Note, type NoteEntry } from '../notes/note';
import type { VaultScan } from '../notes/scan';
import type { History } from '../tasks/history';
import { MOST_EQUALS, toVersion } from '../tasks/ids';
import type { VaultContents } from '../tasks/contents';
import { toTask } from '../tasks/tasks';
import type { BlockMove } from './relinker';
import type { AddedSection } from '../../markdown/edit/insertion';
import type { Insertion } from '../../markdown/edit/insertion-points';

/** Each step of an edit of tasks works in this scope. */
export interface EditScope {
  draft: Draft;
  scan: VaultScan;
  contents: VaultContents;
  /** The edits make their tasks wait for these lines, which were found before anything was edited. */
  awaited: DraftLine[];
  /** This syntax is the scan's, with what the notes show of how their owner writes. */
  syntax: Syntax;
  history: History;
  clock: Clock;
  today: Day;
}

/** A draft's note was read under the lock, and has the draft's edits so far. */
export interface DraftNote extends Note {
  text: string;
}

export interface DraftLine extends NoteEntry {
  note: DraftNote;
}

/** A destination is a note to put lines in. */
export interface Destination {
  path: string;
  /** The text of a new note is its template. */
  text: string;
  isNew: boolean;
  day: Day | undefined;
  /** A journal holds many days, and this is the day whose part is meant. */
  journalDay?: Day;
  /**
   * A later day that was named is kept here if its note is for a whole week or month, and so cannot
   * stand for it.
   */
  dayWithin?: Day | undefined;
  /** Finds where a line goes in the note, once the note has this text. */
  insertionIn(text: string, section: AddedSection): Insertion;
  /** A message calls the note by this name. */
  name: string;
  notices: string[];
}

/** An edit's summary is what one edit contributes to the change's answer. */
export interface EditSummary extends Pick<Plan, 'message' | 'path' | 'line'> {
  isChange: boolean;
}

interface Revising {
  /** The note moves to this path. */
  to?: string;
  /** The next date of a task that repeats in place is a new task, which the old id must not reach. */
  isNewTask?: (before: Entry, after: Entry) => boolean;
}

/**
 * A draft is a plan in the making. Each step sees the notes as the steps before it leave them, and
 * the draft follows every entry from step to step, so that no step has to record a rename itself.
 */
export class Draft {
  readonly notices: Notice[] = [];
  readonly moves: FileMove[] = [];
  /** These blocks go to another note, so the links to them must follow. */
  readonly blocks: BlockMove[] = [];
  readonly sameAs: Plan['sameAs'] = [];
  readonly history: Omit<HistoryChange, 'renamed'> = { finished: [], reopened: [] };
  private files = new Map<string, FileEdit>();
  private readonly notes = new Map<string, DraftNote>();
  private readonly finders = new Map<DraftNote, TaskFinder>();
  private readonly successors = new Map<Entry, DraftLine | undefined>();
  /** Each rename is kept under the entry that its task has become. */
  private readonly renames = new Map<Entry, Rename>();
  private readonly reserved = new Set<string>();

  constructor(
    readonly scan: VaultScan,
    readonly clock: Clock,
    private readonly readLocked: ReadText,
  ) {}

  get editedPaths(): string[] {
    return [...this.files.keys()];
  }

  readonly read: ReadText = async (path) => {
    const file = this.files.get(path);
    return file ? applySplices(file.text, file.splices) : this.readLocked(path);
  };

  /** Parses a note afresh, since the scan that found it was a moment before the lock. */
  async open(scanned: Pick<Note, 'path' | 'day'>): Promise<DraftNote> {
    const { path } = scanned;
    const known = this.notes.get(path);
    return (
      known ?? this.parse({ ...blankNote(path, 0), ...scanned }, (await this.read(path)) ?? '')
    );
  }

  /**
   * Opens a note that gains lines. That note is written first, so that a change which is cut short
   * loses no line.
   */
  async openDestination(
    destination: Omit<Destination, 'insertionIn' | 'name'>,
  ): Promise<DraftNote> {
    const { path, day, text, isNew, journalDay } = destination;
    this.files = new Map([[path, { path, text, isNew, splices: [] }], ...this.files]);
    this.notices.push(...destination.notices);
    const note = await this.open({ path, day });
    return this.revise(note, journalDay ? dayHeading(note.text, journalDay) : []);
  }

  /** Finds a line of the scan in its note as that is now, or refuses. */
  async findAgain(line: NoteEntry): Promise<DraftLine> {
    const note = await this.open(line.note);
    const finder = getOrMake(this.finders, note, () => new TaskFinder([note]));
    const task = toTask(line.note, line.entry, this.scan);
    const match = finder.find(toVersion(line));
    if (!match)
      throw refuseTask(
        'changed',
        task,
        `was reworded or removed in ${note.path}. Nothing was written.`,
      );
    const found = pickLine(match, task.id, this.scan.label);
    if (found instanceof Refusal) throw found;
    return { note, entry: found.entry };
  }

  revise(
    note: DraftNote,
    splices: Splice[],
    { to = note.path, isNewTask }: Revising = {},
  ): DraftNote {
    const { path, text } = note;
    const earlier = this.files.get(path);
    const file = { path, text, splices };
    if (splices.length > 0) this.files.set(path, earlier ? composeEdits(earlier, file) : file);
    else if (to === path) return note;

    const revised = this.parse({ ...note, path: to }, applySplices(text, splices));
    const byStart = new Map(revised.entries.map((entry) => [entry.item.start, entry]));
    const shift = offsetMapper(splices);
    for (const entry of note.entries) {
      const after =
        entry.kind === 'file'
          ? findSameInstance(entry, note.entries, revised.entries)
          : byStart.get(shift(entry.item.start) ?? -1);
      const successor = after && { note: revised, entry: after };
      if (successor && !isNewTask?.(entry, after)) this.follow({ note, entry }, successor);
      else this.successors.set(entry, successor);
    }
    return revised;
  }

  follow(before: DraftLine, after: DraftLine): void {
    const [old, { block, distinction }] = [before.entry, after.entry];
    this.successors.set(old, after);
    const earlier = this.renames.get(old);
    this.renames.delete(old);
    // One more of very many equal lines would rename them all, at every write.
    const mayDiffer =
      before.note.path !== after.note.path ||
      old.block !== block ||
      (old.distinction !== distinction && (distinction?.among ?? 1) <= MOST_EQUALS);
    if (earlier ?? mayDiffer)
      this.renames.set(after.entry, {
        from: earlier?.from ?? toVersion(before),
        to: toVersion(after),
      });
  }

  /** Returns what a line has become by now, or undefined if it has gone. */
  findLatest(line: DraftLine | undefined): DraftLine | undefined {
    while (line && this.successors.has(line.entry)) line = this.successors.get(line.entry);
    return line;
  }

  /** Reserves a path for a note that moves, unless a file has it in any case of letters, or only in the cloud. */
  async reserve(path: string): Promise<boolean> {
    const { files } = this.scan;
    const isTaken =
      this.reserved.has(folded(path)) || files.has(path) || files.has(namePlaceholder(path));
    if (isTaken || (await this.read(path)) !== undefined) return false;
    this.reserved.add(folded(path));
    return true;
  }

  toPlan(rest: Partial<Plan> & Pick<Plan, 'message'>): Plan {
    const { notices, moves, sameAs, history } = this;
    const renamed = [...this.renames.values()].filter(({ from, to }) => from.id !== to.id);
    const files = [...this.files.values()];
    return createPlan({ ...rest, files, notices, moves, sameAs, history: { ...history, renamed } });
  }

  private parse(note: Note, text: string): DraftNote {
    const { syntax } = this.scan;
    const made = makeNote(note, parseNote(text, toNoteKind(note, syntax)), syntax);
    const parsed = { ...note, ...made, text };
    this.notes.set(note.path, parsed);
    return parsed;
  }
}

/** Makes the first choice of a path, and then those that stand in for it, such as `Plan (2).md`. */
export const numberPath = (stem: string, number: number, extension: string): string =>
  `${stem}${number === 1 ? '' : ` (${number})`}${extension}`;

/** Finds what a task file's entry has become. Finishing a task that repeats turns its entry into the completed instance. */
function findSameInstance(entry: Entry, before: Entry[], after: Entry[]): Entry | undefined {
  const [task, instance] = after.filter(({ kind }) => kind === 'file');
  if (entry !== before[0]) return [instance, task].find((each) => each?.name === entry.name);
  return instance && !before.some(({ name, status }) => name === instance.name && status === 'done')
    ? instance
    : task;
}
