import type { Day } from '../../core/day';
import type { Reason } from '../../core/lists';
import { once } from '../../core/once';
import { isFinished, isOpen, type Task } from '../../core/task';
import type { Wording } from '../../core/wording';
import { readWording } from '../../markdown/fields/gist';
import { isTask, type Entry } from '../../markdown/tasks/entry';
import { getNoteDay, type Note } from '../notes/note';
import type { VaultScan } from '../notes/scan';
import type { DayRules } from './day-rules';
import { findProjectName } from './tasks';

/** Work is a task seen as evidence about the projects. */
export interface Work extends Pick<Task, 'source' | 'title' | 'status' | 'doneOn' | 'project'> {
  wording: Wording;
}

/** An open line that is left out for one of these reasons is no work that remains. */
const OUTDATED = new Set<Reason | undefined>([
  'superseded',
  'archived',
  'cancelled-parent',
  'marker',
]);

/** A line is compared by its `name`, which lacks the global filter. A task file's `name` is not its title. */
const toTitle = ({ kind, name, title }: Entry): string => (kind === 'file' ? title : name);

/** A card that was dragged to a lane of finished cards is done, with or without a tick. */
const hasEnded = (entry: Entry): boolean =>
  isFinished(entry) || Boolean(entry.extras?.isInDoneLane);

/** Searches some notes for work. A vault has too many tasks to list them all, so each question is a narrow one. */
export class VaultWork {
  constructor(
    private readonly scan: VaultScan,
    private readonly rules: DayRules,
  ) {}

  /** Finds what was finished or cancelled from this day on, or at any time if a project holds it. */
  findEnded(since: Day): Work[] {
    const { notes, findDoneDay } = this.rules.contents;
    const found: Work[] = [];
    for (const note of notes) {
      const home = findProjectName(note.path, this.scan.layout.projectsFolder);
      for (const entry of note.entries) {
        if (!isTask(entry) || !hasEnded(entry)) continue;
        const doneOn = findDoneDay(note, entry);
        if ((entry.extras?.project ?? home) !== undefined || (doneOn ?? '') >= since)
          found.push(this.toWork(entry, home, doneOn));
      }
    }
    return found;
  }

  /** Finds what is still to be done, among the tasks whose wording is wanted. */
  findOpen(isWanted: (wording: Wording) => boolean): Work[] {
    const { scan, rules } = this;
    const { contents, today, oldestCarried } = rules;
    const isTooOld = (note: Note, entry: Entry): boolean =>
      (getNoteDay({ note, entry }) ?? today) < oldestCarried && !(entry.due ?? entry.scheduled);
    return contents.notes.flatMap((note) => {
      const verdicts = once(() => rules.judge(note));
      return note.entries
        .filter(
          (entry, index) =>
            isTask(entry) &&
            isOpen(entry) &&
            !hasEnded(entry) &&
            !isTooOld(note, entry) &&
            isWanted(this.readWording(entry)) &&
            !OUTDATED.has(verdicts()[index]?.reason),
        )
        .map((entry) => this.toWork(entry, findProjectName(note.path, scan.layout.projectsFolder)));
    });
  }

  private toWork(entry: Entry, home: string | undefined, doneOn?: Day): Work {
    return {
      source: 'vault',
      title: toTitle(entry),
      wording: this.readWording(entry),
      status: isOpen(entry) && hasEnded(entry) ? 'done' : entry.status,
      doneOn,
      project: entry.extras?.project ?? home,
    };
  }

  private readWording(entry: Entry): Wording {
    const { wordings } = this.scan.cache;
    let wording = wordings.get(entry);
    if (!wording) wordings.set(entry, (wording = readWording(toTitle(entry), entry.extras?.tags)));
    return wording;
  }
}
