import { existsSync } from 'node:fs';
import { getOrMake } from '../core/collections';
import type { SourceStatus } from '../core/answers';
import type { Timekeeping } from '../core/clock';
import type { Day } from '../core/day';
import { once } from '../core/once';
import { classifyError, describeError, Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import { count } from '../core/words';
import { joinPath } from '../disk/paths';
import { VIEWS_PATH, type Searchable } from '../query';
import type { DayLists, Reading, SeenTask } from '../sources/contract/source';
import type { Sighting } from './identity/finder';
import type { TaskResolver } from './identity/resolver';
import { nameVault } from './settings/config/config';
import { joinLists, makeKeptLists } from './tasks/day-lists';
import { listRelatives, readWholeNotes } from './tasks/details';
import { listNoteEvents } from './tasks/events';
import { listFinished } from './tasks/logbook';
import { getSearchable } from './tasks/records';
import type { VaultContents } from './tasks/contents';
import { readDailyBodies, type DailyBodies } from './tasks/bodies';
import { loadDailyOutline, readWorkLogs, type DailyOutline } from './tasks/daily-outline';
import { listChangedNotes } from './notes/read-notes';
import { getNoteText } from './notes/note';
import type { Project } from './notes/projects';
import { toVaultStatus, type VaultScan } from './notes/scan';
import { buildChecklistTest } from './tasks/checklists';
import { Ties } from './tasks/ties';
import { VaultWork } from './tasks/work';
import type { TaskRef } from '../core/edit';
import type { FinishedDay } from '../core/lists';

/** An overview is what a vault has besides its tasks. */
export interface VaultOverview {
  page?: DailyOutline;
  projects: Project[];
  /** This is false if nothing in the vault stands for a day, so that its tasks are all in Anytime. */
  hasDays?: boolean;
}

export interface VaultReading extends Reading {
  /** The vault has this name even when it is open alone. */
  name: string;
  contents: VaultContents;
  /** Lists the Logbook of each day from `first` to `last`, with the ticks whose day only Freshlist knows. */
  finished(first: Day, last: Day): FinishedDay[];
  /** Finds a task that was seen earlier as it is now, when its id may have changed. */
  current(seen: Sighting & Pick<SeenTask, 'wasListed'>): Task | 'ambiguous' | undefined;
  /** Finds the task that a typed id means, and refuses if it could mean several. */
  locate(ref: TaskRef): Task | undefined;
  /** Gives what a claim must keep in order to follow this task. `old` is the trace that it has had. */
  trace(task: Task, old?: string): string | undefined;
  /** Gives a claim's trace anew, or undefined if this reading adds nothing to it. */
  updateTrace(ref: TaskRef): string | undefined;
  /** Lists the ids that a claimed task may go by now. */
  follow(ref: TaskRef): string[];
  /** Builds the overview, such as the projects, from this reading alone and without touching the disk. */
  overview(): VaultOverview;
  /** Lists the open tasks of each project, by the project's name. */
  openByProject(): Map<string, Task[]>;
  work: VaultWork;
  ties: Ties;
  /** Says whether a task is a line of a repository's checklist, such as the steps of a release. */
  isChecklist(task: Task): boolean;
  /** Gives the tasks as a query sees them. That is worked out on first use, since most requests run no query. */
  searchable(): Searchable;
  /** Reads today's and the previous daily note, which the read may only have stat-ed. */
  readDailyBodies(): Promise<DailyBodies>;
  /** Lists the notes that were written today, the newest first. */
  listChangedNotes(): Promise<string[]>;
  /** Reads any note's text now, and returns undefined if the note is missing. */
  readText(path: string): Promise<string | undefined>;
  /** Reads the daily notes of these days, which the read may only have stat-ed. */
  readWorkLogs(first: Day, last: Day): Promise<Map<Day, string[]>>;

  /** Gives the texts whose blocks the sidebar shows, as this read found them. A missing file has an empty text. */
  blockTexts(): { views: string; daily: string };
  /** Gives the status with any problems that were met after the read, as in a query's settings. */
  statusNow(): SourceStatus;
}

export const isVaultReading = (reading: Reading): reading is VaultReading => 'contents' in reading;

/** Turns what a scan found into a reading. */
export async function makeReading(
  resolver: TaskResolver,
  timekeeping: Timekeeping,
): Promise<VaultReading> {
  const { scan, contents, today } = resolver;
  const daily = await scan.daily();
  const outline = await loadDailyOutline(scan, today);
  const { path, exists } = daily.findNote(today);
  const dailyNote = exists ? await scan.read(path, daily.days.get(path)) : undefined;
  const views = await readViews(scan);
  const { notes, inboxNotes, tasks, getRules } = contents;
  const rules = getRules(today);
  const ties = new Ties(rules);
  const problems = [...rules.dependencies().findCircles(), ...ties.listProblems()];
  for (const { path = '', code, message, line } of problems)
    scan.files.report(path, code, message, line);
  const checklistTest = once(() => buildChecklistTest(scan, contents, daily.days.size > 0));
  const listsByDay = new Map<Day, DayLists>();
  return {
    status: toVaultStatus(scan),
    name: nameVault(scan.files.root),
    details: describe(scan, contents),
    tasks: once(() => tasks.all(notes, inboxNotes)),
    lists: (day) =>
      getOrMake(listsByDay, day, () => ({
        ...joinLists(getRules(day), scan.cache.keep(makeKeptLists)),
        dailyNote: daily.findNote(day),
      })),
    listEvents: (days) => ({
      // A week's or a month's note does not say on which of its days an event is.
      events: scan.layout.period ? [] : listNoteEvents(notes, days, timekeeping, scan.label),
      problems: [],
    }),
    finished: (first, last) => listFinished(rules, first, last),
    trace: (task, old) => resolver.trace(task, old),
    updateTrace: (ref) => resolver.updateTrace(ref),
    follow: (ref) => resolver.follow(ref),
    locate(ref) {
      const target = resolver.locate(ref);
      if (!(target instanceof Refusal)) return target?.task;
      // A note that could not be read does not keep another source from having the id.
      if (target.code === 'not-found') return undefined;
      throw target;
    },
    async readNotes(task) {
      const line = resolver.findLine(task);
      return line && readWholeNotes(scan, line);
    },
    listRelatives(task) {
      const line = resolver.findLine(task);
      return line ? listRelatives(line, rules) : { children: [], blockedBy: [] };
    },
    contents,
    overview: once(() => ({
      page: outline(),
      hasDays: daily.days.size > 0 || scan.layout.journal !== undefined,
      projects: contents.projects.parseAll((note) => rules.findFirstTask(note)),
    })),
    openByProject: once(() => tasks.openByProject(notes)),
    work: new VaultWork(scan, rules),
    ties,
    isChecklist: (task) => checklistTest()(task),
    searchable: once(() => getSearchable(scan, contents)),
    readDailyBodies: () => readDailyBodies(scan, outline()),
    listChangedNotes: () => listChangedNotes(scan, today, contents.toDay),
    readText: (path) => scan.text(path),
    current: (seen) => resolver.current(seen),
    readWorkLogs: (first, last) => readWorkLogs(scan, first, last),
    blockTexts: () => ({
      views,
      daily: dailyNote instanceof Refusal || !dailyNote ? '' : getNoteText(dailyNote),
    }),
    statusNow: () => toVaultStatus(scan),
  };
}

/** The lists do not depend on the views, so a file that cannot be read is only a problem. */
async function readViews(scan: VaultScan): Promise<string> {
  // Most vaults have no saved views, and a missing file is waited for whenever its folder has just
  // changed.
  if (!existsSync(scan.files.absolute(VIEWS_PATH))) return '';
  try {
    return (await scan.text(VIEWS_PATH)) ?? '';
  } catch (error) {
    scan.files.report(VIEWS_PATH, classifyError(error), describeError(error));
    return '';
  }
}

function describe(
  { files, layout, syntax }: VaultScan,
  { noteCount, skipRules }: VaultContents,
): Reading['details'] {
  const dialect = syntax.isLogseq ? 'Logseq blocks' : `${syntax.dialect} fields`;
  return {
    Folder: files.root,
    Notes: count(noteCount, 'note'),
    Layout: layout.why,
    'Daily notes': layout.journal ?? joinPath(layout.dailyFolder, `${layout.dailyFormat}.md`),
    Template: layout.template?.path ?? 'none',
    Inbox: layout.inboxFolder ?? 'no inbox folder',
    Projects: layout.projectsFolder ?? 'no projects folder',
    Writes: syntax.globalFilter
      ? `${dialect}, with the global filter ${syntax.globalFilter}`
      : dialect,
    Skipped: ['hidden folders', 'node_modules', ...skipRules].join(', '),
  };
}
