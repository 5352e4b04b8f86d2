import type { Day } from '../core/day';
import { type Drift, findDrift } from '../core/drift';
import { type ProjectFacts, ProjectWork, type Work, type WorkSource } from '../core/project-work';
import { isFinished, isOpen, type Task } from '../core/task';
import { readWording, toGist } from '../markdown/fields/gist';
import type { Reading } from '../sources/contract/source';
import { isVaultReading, type Project } from '../vault';
import { finishedLinkFinder } from './links';

/**
 * Builds the function that says how a project is out of date, going by the tasks of these readings.
 * `lookUp` takes the place of the vault's reading. Its `otherNames` are the projects that it did not read,
 * which are needed so that a task which links one of them is not taken for another's.
 */
export function driftFinder(
  projects: Project[],
  readings: Reading[],
  today: Day,
  lookUp?: { work: WorkSource; otherNames: string[] },
): (project: Project) => Drift[] {
  const isOutdated = finishedLinkFinder(readings, today);
  const sources = [...readings.map(toWorkSource), ...(lookUp ? [lookUp.work] : [])];
  const progress = indexProjects(projects, today, lookUp?.otherNames).measure({
    ended: (since) => sources.flatMap((source) => source.ended(since)),
    open: (isWanted) =>
      sources.flatMap((source) => source.open(isWanted)).filter((work) => !isOutdated(work)),
  });
  return ({ name, path, isActive, note }) =>
    path && isActive ? findDrift(note, today, progress.get(name) ?? {}) : [];
}

export function indexProjects(
  projects: Project[],
  today: Day,
  otherNames: string[] = [],
): ProjectWork {
  const toFacts = (name: string, note?: Project['note']): ProjectFacts => ({
    name,
    nameGist: toGist(name),
    nextAction: note?.nextActionWording,
    updated: note?.updated,
  });
  return new ProjectWork(
    [
      ...projects.map(({ name, note }) => toFacts(name, note)),
      ...otherNames.map((name) => toFacts(name)),
    ],
    today,
  );
}

function toWorkSource(reading: Reading): WorkSource {
  if (isVaultReading(reading)) return reading.work();
  return {
    ended: (since) =>
      reading
        .tasks()
        .filter((task) => isFinished(task) && (task.doneOn ?? '') >= since)
        .map(toWork),
    open: (isWanted) =>
      reading
        .tasks()
        .filter((task) => isOpen(task) || reading.repeating?.has(task.id))
        .map((task) => toWork({ ...task, status: 'open' }))
        .filter(({ wording }) => isWanted(wording)),
  };
}

export const toWork = ({ source, title, tags, status, doneOn, project }: Task): Work => ({
  title,
  wording: readWording(title, tags),
  status,
  doneOn,
  project: project && toGist(project),
  filedUnder: source === 'vault' ? project : undefined,
});
