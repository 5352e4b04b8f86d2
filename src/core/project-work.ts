// Which tasks are a project's, and which of them its next action names, in any note or app.
import { groupBy } from './collections';
import { addDays, type Day } from './day';
import type { Status } from './task';

/** A task's or a next action's words, in the form in which two are compared. */
export interface Wording {
  /** Its letters and digits, without fields, tags or formatting. A link counts as its text. */
  gist: string;
  /** The gists that it has without one or all of its links and estimates, which the other side may lack. */
  shorter: string[];
  /** The gists of the names that it links or tags. */
  mentions: string[];
}

/** A task, as evidence about the projects. */
export interface Work {
  title: string;
  wording: Wording;
  status: Status;
  doneOn: Day | undefined;
  /** The gist of the project's name that its source gives it. */
  project: string | undefined;
  /** The vault's project whose note, folder or task file holds it. */
  filedUnder: string | undefined;
}

/** The tasks of one source, or of all. A vault has too many to list, so each question is a narrow one. */
export interface WorkSource {
  /** What was finished or cancelled from this day on, and at any time if it is filed under a project. */
  ended(since: Day): Work[];
  /** What is still to be done, and has a wording that is wanted. */
  open(isWanted: (wording: Wording) => boolean): Work[];
}

export interface ProjectFacts {
  name: string;
  nameGist: string;
  nextAction: Wording | undefined;
  updated: Day | undefined;
}

/** What a project's tasks say about it. */
export interface Progress {
  /** How the task that its next action names has ended, if no open task has those words. */
  ended?: 'done' | 'cancelled';
  /** The latest day on which one of its tasks was finished. */
  lastDoneOn?: Day;
}

export const IDLE_AFTER_DAYS = 14;

/** Whether two wordings name one task. A link or an estimate may be missing on one side, but not differ. */
export const saysTheSame = (a: Wording, b: Wording): boolean =>
  a.gist !== '' && (a.gist === b.gist || a.shorter.includes(b.gist) || b.shorter.includes(a.gist));

const listGists = ({ gist, shorter }: Wording): string[] => [gist, ...shorter];

export class ProjectWork {
  private readonly byName: Map<string, ProjectFacts>;
  private readonly byNameGist: Map<string, ProjectFacts[]>;
  private readonly byActionGist: Map<string, { project: ProjectFacts }[]>;

  constructor(
    private readonly projects: ProjectFacts[],
    private readonly today: Day,
  ) {
    this.byName = new Map(projects.map((project) => [project.name, project]));
    this.byNameGist = groupBy(projects, ({ nameGist }) => nameGist);
    this.byNameGist.delete('');
    const actions = projects.flatMap((project) =>
      (project.nextAction ? listGists(project.nextAction) : []).map((gist) => ({ gist, project })),
    );
    this.byActionGist = groupBy(actions, ({ gist }) => gist);
  }

  /** Works out each project's progress, by its name. Open tasks are searched only if a next action seems to have ended. */
  measure(tasks: WorkSource): Map<string, Progress> {
    const progress = new Map<string, Progress>(this.projects.map(({ name }) => [name, {}]));
    if (progress.size === 0) return progress;
    const earliest = this.projects.reduce(
      (day, project) => (this.countsFrom(project) < day ? this.countsFrom(project) : day),
      addDays(this.today, -IDLE_AFTER_DAYS),
    );
    for (const work of tasks.ended(earliest)) {
      const { status, doneOn } = work;
      const naming = this.findNaming(work);
      for (const { name } of naming) {
        const own = progress.get(name);
        if (own && own.ended !== 'done') own.ended = status === 'done' ? 'done' : 'cancelled';
      }
      if (status !== 'done' || !doneOn || doneOn > this.today) continue;
      for (const { name } of [...this.findOwners(work), ...naming]) {
        const own = progress.get(name);
        if (own && doneOn > (own.lastDoneOn ?? '')) own.lastDoneOn = doneOn;
      }
    }

    const hasEnded = ({ name }: ProjectFacts): boolean => progress.get(name)?.ended !== undefined;
    if (!this.projects.some(hasEnded)) return progress;
    const isWanted = (wording: Wording): boolean => this.findSaying(wording).some(hasEnded);
    for (const work of tasks.open(isWanted))
      for (const { name } of this.findNaming(work)) delete progress.get(name)?.ended;
    return progress;
  }

  /** The projects whose next action names this task. */
  findNaming(work: Work): ProjectFacts[] {
    const saying = this.findSaying(work.wording);
    if (saying.length === 0) return saying;
    const filedUnder = this.byName.get(work.filedUnder ?? '');
    if (filedUnder) return saying.filter((project) => project === filedUnder);
    const isOver = work.status === 'done' || work.status === 'cancelled';
    return saying.filter((project) => {
      // A link that the next action has too is part of its words, and files the task nowhere.
      const owners = this.findOwners(work, project.nextAction?.mentions);
      return (
        (owners.length === 0 || owners.includes(project)) &&
        (!isOver || (work.doneOn ?? '') >= this.countsFrom(project))
      );
    });
  }

  private findSaying(wording: Wording): ProjectFacts[] {
    const isKnown = (gist: string): boolean => this.byActionGist.has(gist);
    if (!isKnown(wording.gist) && !wording.shorter.some(isKnown)) return [];
    const found = listGists(wording).flatMap((gist) => this.byActionGist.get(gist) ?? []);
    return [...new Set(found.map(({ project }) => project))].filter(
      ({ nextAction }) => nextAction && saysTheSame(nextAction, wording),
    );
  }

  /** The project that holds a task, or else those that it links or tags. */
  private findOwners(
    { filedUnder, project, wording }: Work,
    except: string[] = [],
  ): ProjectFacts[] {
    const holder = this.byName.get(filedUnder ?? '');
    if (holder) return [holder];
    return (
      this.byNameGist.get(project ?? '') ??
      wording.mentions.flatMap((name) =>
        except.includes(name) ? [] : (this.byNameGist.get(name) ?? []),
      )
    );
  }

  /** Outside the project, a task that ended before the next action was last confirmed is an earlier one. */
  private countsFrom({ updated }: ProjectFacts): Day {
    if (!updated) return addDays(this.today, -IDLE_AFTER_DAYS);
    return updated < this.today ? updated : this.today;
  }
}
