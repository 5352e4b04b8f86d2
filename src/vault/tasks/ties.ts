// A task's ties are what a claim must know beyond the task itself: what it is a part of, what it
// waits for, and whose it is.
import type { Problem } from '../../core/answers';
import { getOrMake } from '../../core/collections';
import type { Candidate } from '../../core/lists';
import { once } from '../../core/once';
import { isFinished, type Task } from '../../core/task';
import { nameSome, quoteTitle, shorten } from '../../core/words';
import { findParent, isWork, type Entry } from '../../markdown/tasks/entry';
import type { Note, NoteEntry } from '../notes/note';
import type { VaultContents } from './contents';
import type { DayRules } from './day-rules';
import { findName } from './dependencies';
import { listBlockers, listWaiters } from './details';
import { toCandidate } from './tasks';

const LONGEST_NAME = 60;
const MOST_NAMED = 10;

export class Ties {
  private readonly entriesByNote = new Map<Note, Map<string, Entry>>();

  constructor(private readonly rules: DayRules<VaultContents>) {}

  /** Gives a task of this vault with the other names of its item. */
  findCandidate(task: Task): Candidate | undefined {
    const line = this.findLine(task);
    return line && this.toCandidate(line);
  }

  /** Finds the task that a line is nested in, or that a task file names as its parent, in any state. */
  findParent(task: Task): Candidate | undefined {
    const line =
      task.parentId !== undefined || task.kind === 'file' ? this.findLine(task) : undefined;
    if (!line) return undefined;
    const { note, entry } = line;
    const nesting = findParent(note, entry);
    if (!nesting) {
      const file =
        this.rules.dependencies().findParentFile(entry) ??
        entry.extras?.forClaims?.partOf.map((key) => this.named().get(key)).find(Boolean);
      return file && this.toCandidate(file);
    }
    // A parent may have been rolled over without its sub-task, and is then claimed as its copy.
    const parent = { note, entry: nesting };
    const copies = this.rules.copies();
    const [live = parent] = copies.isSuperseded(parent) ? copies.findLiveCopies(parent) : [];
    return this.toCandidate(live);
  }

  /** Lists the open tasks that a task waits for, by itself or with its parents. */
  listBlockers(task: Task): Candidate[] {
    const line = this.findLine(task);
    return line ? listBlockers(line, this.rules).map((each) => this.toCandidate(each)) : [];
  }

  /** Finds an id that a task waits for, by itself or with its parents, and that no task has. */
  findUnknownId(task: Task): string | undefined {
    const unknown = this.unknownIds();
    const line = unknown.size > 0 ? this.findLine(task) : undefined;
    const waiters = line ? listWaiters(line, this.rules) : [];
    return waiters.flatMap((entry) => unknown.get(entry)?.ids ?? [])[0];
  }

  listAssignees(task: Task): string[] {
    return (task.kind === 'file' && this.findLine(task)?.entry.extras?.forClaims?.assignees) || [];
  }

  listEveryAssignee(): string[] {
    return this.tiedLines().flatMap(({ entry }) => entry.extras?.forClaims?.assignees ?? []);
  }

  /** Gives one problem for each task that is still to be done, and waits for an id that no task has. */
  listProblems(): Problem[] {
    const { contents } = this.rules;
    return [...this.unknownIds()].flatMap(([entry, { note, ids }]) => {
      const { isArchived, isInDoneLane } = entry.extras ?? {};
      const isOver = isArchived || isInDoneLane || contents.isArchived(note.path);
      if (isOver || !isWork(entry) || this.rules.isSuperseded({ note, entry })) return [];
      const quoted = ids.map((id) => `"${id}"`);
      const message = `${quoteTitle(entry)} waits for ${nameSome(quoted, MOST_NAMED)}, which no task that Freshlist reads has as its id, so no agent gets it. Correct or remove that dependency.`;
      return { code: 'malformed', message, path: note.path, line: entry.item.line };
    });
  }

  private readonly tiedLines = once(() => listTiedLines(this.rules.contents.notes));

  /** Gives a line for each name. One that Obsidian hides counts once it is finished, since it cannot block while it is open. */
  private readonly named = once((): Map<string, NoteEntry> => {
    const hidden = listTiedLines(this.rules.contents.filteredNotes);
    const named = new Map<string, NoteEntry>();
    for (const line of [...hidden.filter(({ entry }) => isFinished(entry)), ...this.tiedLines()]) {
      const name = findName(line.entry);
      if (name) named.set(name, line);
    }
    return named;
  });

  private readonly unknownIds = once(() => {
    const unknown = new Map<Entry, { note: Note; ids: string[] }>();
    for (const { note, entry } of this.tiedLines()) {
      const ids = isFinished(entry) ? [] : (entry.dependsOn ?? []);
      const missing = ids.flatMap((id, index) =>
        this.named().has(id) ? [] : (entry.extras?.forClaims?.awaitedNames[index] ?? id),
      );
      if (missing.length > 0)
        unknown.set(entry, { note, ids: missing.map((name) => shorten(name, LONGEST_NAME)) });
    }
    return unknown;
  });

  private readonly notesByPath = once(
    () => new Map(this.rules.contents.notes.map((note) => [note.path, note])),
  );

  /** Every match of a filter is looked up, so this takes only an exact id, and never searches. */
  private findLine({ id, path = '' }: Task): NoteEntry | undefined {
    const { tasks } = this.rules.contents;
    const note = this.notesByPath().get(path);
    if (!note) return undefined;
    const entry = getOrMake(
      this.entriesByNote,
      note,
      () => new Map(note.entries.map((each) => [tasks.get(note, each).id, each])),
    ).get(id);
    return entry && { note, entry };
  }

  private toCandidate({ note, entry }: NoteEntry): Candidate {
    return toCandidate(this.rules.contents.tasks.get(note, entry), note, entry);
  }
}

function listTiedLines(notes: Note[]): NoteEntry[] {
  const lines: NoteEntry[] = [];
  for (const note of notes)
    for (const entry of note.summary?.hasTies ? note.entries : [])
      if ((findName(entry) ?? entry.dependsOn) !== undefined) lines.push({ note, entry });
  return lines;
}
