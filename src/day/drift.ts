// A project drifts when its note disagrees with its tasks, which may be in any note of its vault or in any app.
import { groupBy } from '../core/collections';
import { addDays, type Day } from '../core/day';
import { type Drift, findDrift, IDLE_AFTER_DAYS, type Ending } from '../core/drift';
import { isFinished, isOpen, type Task } from '../core/task';
import { saysTheSame, type Wording } from '../core/wording';
import { readWording, toGist } from '../markdown/fields/gist';
import type { Reading } from '../sources/contract/source';
import { isVaultReading, type Project, type VaultWork, type Work } from '../vault';
import type { DayView } from './day-view';

export interface AssessedProject extends Project {
  drift: Drift[];
}

/** Adds the drift to each project of one vault, going by that vault's `work` and by the other apps' readings. */
export function assessProjects(
  projects: Project[],
  work: VaultWork,
  view: DayView,
): AssessedProject[] {
  if (projects.length === 0) return [];
  const today = view.clock.day;
  const index = new ProjectIndex(projects, today);
  const apps = view.readings.filter((reading) => !isVaultReading(reading));
  const lately = addDays(today, -IDLE_AFTER_DAYS);
  const since = projects
    .map((project) => index.findFirstDay(project))
    .reduce((a, b) => (b < a ? b : a), lately);

  const endedInApps = apps
    .flatMap((reading) => reading.tasks())
    .filter((task) => isFinished(task) && (task.doneOn ?? '') >= since);
  const endings = new Map<Project, Ending>();
  const workedOn = new Set<Project>();
  for (const task of work.findEnded(since).concat(endedInApps.map(toWork))) {
    const { status, doneOn = '' } = task;
    const naming = index.findNaming(task);
    for (const project of naming)
      if (endings.get(project) !== 'done')
        endings.set(project, status === 'done' ? status : 'cancelled');
    if (status === 'done' && doneOn >= lately && doneOn <= today)
      for (const project of [...index.findOwners(task), ...naming]) workedOn.add(project);
  }

  // An open task with the same words keeps a next action alive. That search is slow, and is seldom needed.
  if (endings.size > 0) {
    const open = work.findOpen((wording) =>
      index.findSaying(wording).some((each) => endings.has(each)),
    );
    for (const task of open.concat(apps.flatMap(listOpenWork)))
      if (!view.hasFinishedLink(task))
        for (const project of index.findNaming(task)) endings.delete(project);
  }
  return projects.map((project) => {
    const { path, isActive, note } = project;
    const drift =
      path && isActive ? findDrift(note, today, endings.get(project), workedOn.has(project)) : [];
    return { ...project, drift };
  });
}

export const toWork = (task: Task): Work => ({
  ...task,
  wording: readWording(task.title, task.tags),
});

/** A to-do that repeats counts as open even when it is finished, since its next instance will come. */
const listOpenWork = (reading: Reading): Work[] =>
  reading
    .tasks()
    .filter((task) => isOpen(task) || reading.repeating?.has(task.id))
    .map((task) => toWork({ ...task, status: 'open' }));

const listGists = (wording: Wording | undefined): string[] =>
  wording ? [wording.gist, ...wording.shorter] : [];

/** Finds the projects of one vault that a task belongs to, and those whose next action names it. */
export class ProjectIndex {
  private readonly byName: Map<string | undefined, Project>;
  private readonly byNameGist: Map<string, Project[]>;
  private readonly byActionGist: Map<string, { project: Project }[]>;

  constructor(
    projects: Project[],
    private readonly today: Day,
  ) {
    this.byName = new Map(projects.map((project) => [project.name, project]));
    this.byNameGist = groupBy(projects, ({ name }) => toGist(name));
    this.byNameGist.delete('');
    const actions = projects.flatMap((project) =>
      listGists(project.note.nextActionWording).map((gist) => ({ gist, project })),
    );
    this.byActionGist = groupBy(actions, ({ gist }) => gist);
  }

  /** Finds the projects whose next action names this task, and not merely another with its words. */
  findNaming(task: Work): Project[] {
    const saying = this.findSaying(task.wording);
    if (saying.length === 0) return saying;
    const holder = this.findHolder(task);
    if (holder) return saying.filter((project) => project === holder);
    return saying.filter((project) => {
      // A link that the next action has too is part of its words, and files the task nowhere.
      const owners = this.findOwners(task, project.note.nextActionWording?.mentions);
      return (
        (owners.length === 0 || owners.includes(project)) &&
        (!isFinished(task) || (task.doneOn ?? '') >= this.findFirstDay(project))
      );
    });
  }

  /** Finds the projects whose next action has these words. */
  findSaying(wording: Wording): Project[] {
    const isKnown = (gist: string): boolean => this.byActionGist.has(gist);
    if (!isKnown(wording.gist) && !wording.shorter.some(isKnown)) return [];
    const found = listGists(wording).flatMap((gist) => this.byActionGist.get(gist) ?? []);
    return [...new Set(found.map(({ project }) => project))].filter(
      ({ note }) => note.nextActionWording && saysTheSame(note.nextActionWording, wording),
    );
  }

  /** Finds the project whose note, folder or task file holds a task. */
  findHolder({ source, project }: Work): Project | undefined {
    return source === 'vault' ? this.byName.get(project) : undefined;
  }

  /**
   * Finds the project that holds a task, else the namesakes of its project in an app, else those
   * that it links or tags.
   */
  findOwners(task: Work, exceptMentions: string[] = []): Project[] {
    const holder = this.findHolder(task);
    if (holder) return [holder];
    return (
      this.byNameGist.get(task.project ? toGist(task.project) : '') ??
      task.wording.mentions.flatMap((name) =>
        exceptMentions.includes(name) ? [] : (this.byNameGist.get(name) ?? []),
      )
    );
  }

  /**
   * A task outside the project counts only from this day. A task that ended before the next action
   * was last confirmed is an earlier one with the same words.
   */
  findFirstDay({ note: { updated } }: Project): Day {
    if (!updated) return addDays(this.today, -IDLE_AFTER_DAYS);
    return updated < this.today ? updated : this.today;
  }
}
