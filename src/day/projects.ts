import { join } from 'node:path';
import type { SourceStatus } from '../core/answers';
import { type Day, daysBetween } from '../core/day';
import { type Drift, nextActionOf, withoutWaiting } from '../core/drift';
import { projectMeant } from '../core/project-names';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import { folded } from '../disk/paths';
import { isCheap } from '../sources/contract/source';
import type { Project, WantedProjects } from '../vault';
import { projectTasks } from './anytime';
import { type App, vaultOf } from '../app/app';
import { driftFinder } from './drift';
import { overviewOf, readAll, readSource, statusesOf } from './read-result';

export interface ProjectQuery {
  /** Part of the name, or `#tag`. */
  query?: string;
  status?: string;
  area?: string;
  staleDays?: number;
  updatedSince?: Day;
  sort?: 'name' | 'updated' | 'last_reviewed' | 'due';
  order?: 'asc' | 'desc';
  limit?: number;
}

/** The shape of para-vault-mcp's `find_project`, field names and all. */
export interface ProjectListing {
  name: string;
  path: string;
  hasProjectFile: boolean;
  status?: string;
  goal?: string;
  area?: string;
  nextAction?: string;
  due?: Day;
  updated?: Day;
  last_reviewed?: Day;
  daysSinceUpdate?: number;
  tags: string[];
  frontmatterError?: string;
  dateErrors?: { field: string; value: string }[];
  drift?: Drift[];
}

export interface NextAction {
  name: string;
  status?: string;
  nextAction: string | null;
  frontmatterError?: string;
  drift?: Drift[];
}

export interface ProjectMatches<T> {
  projects: T[];
  /** How many matched, before any limit. */
  total: number;
  sources: SourceStatus[];
}

export async function findProjects(
  app: App,
  query: ProjectQuery,
): Promise<ProjectMatches<ProjectListing>> {
  const { day } = app.clock();
  const words = folded(query.query).trim();
  const tag = words.startsWith('#') ? words.slice(1) : undefined;
  const { status, area, staleDays, updatedSince, sort = 'name', order = 'asc', limit } = query;
  const { root } = vaultOf(app);

  const findMatches = (projects: Project[]): { project: Project; listing: ProjectListing }[] =>
    projects
      .map((project) => ({ project, listing: toListing(project, root, day) }))
      .filter(
        ({ listing: each }) =>
          (tag === undefined || each.tags.some((own) => folded(own).replace(/^#/, '') === tag)) &&
          (!status || folded(each.status) === folded(status)) &&
          (!area || areaName(each.area) === areaName(area)) &&
          (staleDays === undefined || (each.daysSinceUpdate ?? -Infinity) >= staleDays) &&
          (!updatedSince || (each.daysSinceUpdate ?? Infinity) <= daysBetween(updatedSince, day)),
      )
      .sort(
        ({ listing: a }, { listing: b }) =>
          compare(a[sort], b[sort], order) || a.name.localeCompare(b.name),
      );
  let matches: ReturnType<typeof findMatches> = [];
  const { sources, findDrift } = await projectsNamed(app, tag === undefined ? words : '', {
    selectForDrift(all) {
      matches = findMatches(all);
      return matches.slice(0, limit).map(({ project }) => project);
    },
  });
  const projects = matches
    .slice(0, limit)
    .map(({ project, listing }) => ({ ...listing, drift: unlessEmpty(findDrift(project)) }));
  return { projects, total: matches.length, sources };
}

/** The next actions of the projects with this in their name. One that is asked for by name is about to be acted on, so every note counts. */
export async function nextActions(app: App, name = ''): Promise<ProjectMatches<NextAction>> {
  const { sources, projects, findDrift } = await projectsNamed(app, folded(name).trim(), {
    selectForDrift: (all) => all,
    readsEveryNote: name !== '',
  });
  const actions = projects.map((project) => {
    const { name, note } = project;
    const action = note.nextAction ?? note.firstTask?.text;
    return {
      name,
      status: note.status,
      nextAction: action ? withoutWaiting(action) : null,
      frontmatterError: note.error,
      drift: unlessEmpty(findDrift(project)),
    };
  });
  return { projects: actions, total: actions.length, sources };
}

interface NamedProjects {
  sources: SourceStatus[];
  projects: Project[];
  findDrift: (project: Project) => Drift[];
}

/** `findDrift` is right only for the projects that `selectForDrift` chose. */
async function projectsNamed(
  app: App,
  part: string,
  wanted: Omit<WantedProjects, 'isNamed'>,
): Promise<NamedProjects> {
  const clock = app.clock();
  const vault = vaultOf(app);
  const isNamed = (name: string): boolean => part === '' || folded(name).includes(part);
  const others = app.sources.filter((source) => source !== vault && isCheap(source));
  const [readings, { projects, otherNames, work, status, failure }] = await Promise.all([
    Promise.all(others.map((source) => readSource(source, { clock }))),
    vault.lookUpProjects({ ...wanted, isNamed }, clock.day),
  ]);
  // These answers are bare arrays, where an unreadable folder would look like an empty one.
  if (failure) throw new Refusal(`${failure.path ?? ''}: ${failure.message}`);
  return {
    sources: [status, ...readings.map((reading) => reading.status)],
    projects,
    findDrift: driftFinder(projects, readings, clock.day, { work, otherNames }),
  };
}

const unlessEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function toListing(project: Project, root: string, today: Day): ProjectListing {
  const { name, home, path, note } = project;
  const { status, goal, area, nextAction, updated, tags } = note;
  // para-vault-mcp passes words such as "soon" through, and faults only what starts like a date.
  const dateErrors = note.dateErrors.filter(({ value }) => /^\d{4}-/.test(value));
  const inWords = (name: string): string | undefined =>
    note.dateErrors.find((error) => error.field === name && !dateErrors.includes(error))?.value;
  return {
    name,
    path: join(root, home),
    hasProjectFile: path !== undefined,
    status,
    goal,
    area,
    nextAction,
    due: note.due ?? inWords('due'),
    updated: updated ?? inWords('updated'),
    last_reviewed: note.lastReviewed ?? inWords('last-reviewed'),
    daysSinceUpdate: updated ? daysBetween(updated, today) : undefined,
    tags,
    frontmatterError: note.error,
    dateErrors: unlessEmpty(dateErrors),
  };
}

/** `[[Areas/Health]]` and `[[X|Health]]` are both the area Health. */
function areaName(area: string | undefined): string {
  const [target = '', alias] = (area ?? '')
    .trim()
    .replace(/^\[\[|\]\]$/g, '')
    .split('|');
  return folded(alias?.trim() || target.split('/').at(-1)).trim();
}

/** By code unit, with missing values last in either order. */
function compare(a: string | undefined, b: string | undefined, order: 'asc' | 'desc'): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
  return a < b === (order === 'asc') ? -1 : 1;
}

export interface ProjectDetails {
  project: ProjectListing;
  tasks: Task[];
  sources: SourceStatus[];
}

/** One project, with its open tasks. */
export async function showProject(app: App, name: string): Promise<ProjectDetails> {
  const vault = vaultOf(app);
  const readResult = await readAll({ ...app, sources: app.sources.filter(isCheap) });
  const { readings, clock } = readResult;
  const { projects } = overviewOf(readResult);
  const project = projectMeant(projects, name);
  const findDrift = driftFinder(projects, readings, clock.day);
  return {
    project: {
      ...toListing(project, vault.root, clock.day),
      nextAction: nextActionOf(project.note) ?? undefined,
      drift: unlessEmpty(findDrift(project)),
    },
    tasks: projectTasks(readResult, project.name),
    sources: statusesOf(readResult),
  };
}
