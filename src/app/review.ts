import type { ProjectSummary, Review } from '../core/answers';
import { addDays, type Day } from '../core/day';
import { findDrift, gistOf, isActive, nextActionOf } from '../core/drift';
import { projectFinder } from '../core/filing';
import { tasksOf, type Candidate } from '../core/lists';
import { countReasons } from '../core/pool';
import { toSuggestion } from '../core/rank';
import type { Task } from '../core/task';
import type { Reading } from '../sources/source';
import { isVaultReading, statusOf } from '../sources/vault';
import { readBody, readDailyPage, type Body, type DailyPage } from '../sources/vault/pages';
import { isArchived } from '../sources/vault/paths';
import { readProjects, type Project } from '../sources/vault/projects';
import type { App } from './app';
import { dailyNoteOf } from './briefing';
import {
  look,
  poolOf,
  shortlist,
  statusesOf,
  takenIn,
  tomorrowOf,
  verifyTop,
  type Picture,
} from './picture';

const HISTORY_DAYS = 14;
const TOMORROW = 5;

/** What a vault has besides its lists. It comes from the same read as they do. */
export interface Notebook {
  page?: DailyPage;
  projects: Project[];
}

export const NO_NOTEBOOK: Notebook = { projects: [] };

export interface ReviewWithBodies extends Review {
  previousDailyNotePath?: string;
  dailyNoteBody?: Body;
  previousDailyNoteBody?: Body;
}

export async function review(app: App, { withBodies = false } = {}): Promise<ReviewWithBodies> {
  const today = await look(app);
  const verified = await verifyTop(tomorrowOf(today));
  const read = await Promise.all(
    verified.readings.map((each) => readNotebook(each, today.clock.day)),
  );
  const readings = read.map(({ reading }) => reading);
  const notebook = read.find((each) => each.notebook)?.notebook ?? NO_NOTEBOOK;
  const answer = reviewOf({ ...today, readings }, notebook);
  const visit = readings.find(isVaultReading)?.visit;
  const { page } = notebook;
  if (!withBodies || !visit || !page) return answer;
  return {
    ...answer,
    previousDailyNotePath: page.previous,
    dailyNoteBody: page.exists ? await readBody(visit, page.path) : undefined,
    previousDailyNoteBody: page.previous ? await readBody(visit, page.previous) : undefined,
  };
}

/** Returns the reading too, with whatever was found to be wrong with the projects and the page. */
export async function readNotebook(
  reading: Reading,
  today: Day,
): Promise<{ reading: Reading; notebook?: Notebook }> {
  if (!isVaultReading(reading)) return { reading };
  const { visit } = reading;
  const notebook = { page: await readDailyPage(visit, today), projects: await readProjects(visit) };
  return { reading: { ...reading, status: statusOf(visit) }, notebook };
}

export function reviewOf(picture: Picture, notebook: Notebook): Review {
  const pool = poolOf(picture);
  const done = tasksOf(pool.logbook);
  const projects = activeProjects(notebook, picture.clock.day, done);
  const projectOf = projectFinder(projects.map(({ name }) => name));
  const fileUnder = ({ task, body }: Candidate): string | null =>
    projectOf([task.title, ...task.tags.map((tag) => `#${tag}`)].join(' ')) ??
    projectOf(body?.() ?? '');
  return {
    day: picture.clock.day,
    dailyNote: dailyNoteOf(picture),
    done,
    history: historyOf(picture, done.length),
    open: tasksOf(pool.today),
    inbox: pool.inbox.map((candidate) => ({ task: candidate.task, project: fileUnder(candidate) })),
    projects,
    inactiveProjects: notebook.projects.filter(({ path }) => path).length - projects.length,
    endOfDayChecks: checksOf(notebook.page),
    tomorrow: shortlist(tomorrowOf(picture)).slice(0, TOMORROW).map(toSuggestion),
    omitted: countReasons([...pool.omitted, ...takenIn(pool)]),
    sources: statusesOf(picture),
  };
}

export function activeProjects(
  { projects }: Notebook,
  today: Day,
  logbook: Task[],
): ProjectSummary[] {
  const doneToday = new Set(
    logbook.filter(({ status }) => status === 'done').map(({ title }) => gistOf(title)),
  );
  return projects.flatMap(({ name, path, note }) =>
    path && isActive(note) && !isArchived(path)
      ? { name, path, nextAction: nextActionOf(note), drift: findDrift(note, today, doneToday) }
      : [],
  );
}

export const checksOf = (page: DailyPage | undefined): Review['endOfDayChecks'] =>
  (page?.checks ?? [])
    .filter(({ status }) => status !== 'cancelled')
    .map(({ title, status }) => ({ label: title, checked: status === 'done' }));

function historyOf({ readings, clock }: Picture, doneToday: number): Review['history'] {
  const counts = new Map<Day, number>();
  for (const day of readings.flatMap((reading) => reading.finishedOn?.() ?? [])) {
    counts.set(day, (counts.get(day) ?? 0) + 1);
  }
  counts.set(clock.day, doneToday);
  return Array.from({ length: HISTORY_DAYS }, (_, index) => {
    const day = addDays(clock.day, index + 1 - HISTORY_DAYS);
    return { day, done: counts.get(day) ?? 0 };
  });
}
