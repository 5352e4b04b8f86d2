import { join } from 'node:path';
import type { SourceStatus } from '../core/answers';
import { type Day, daysBetween } from '../core/day';
import { type Drift, type ProjectNote, withoutWaiting } from '../core/drift';
import { chooseProject } from '../core/project-names';
import type { Task } from '../core/task';
import { folded } from '../disk/paths';
import { isCheap, type Source } from '../sources/contract/source';
import type { Project, Vault, WantedProjects } from '../vault';
import { listProjectTasks } from './anytime';
import { askVaults, chooseVault, type DayContext } from './context';
import { type AssessedProject, assessProjects } from './drift';
import { DayView } from './day-view';
import { describeFailure, readAll, readSource } from './read';

export interface ProjectQuery {
  /** The query is a part of the name, or a `#tag`. */
  query?: string;
  status?: string;
  area?: string;
  staleDays?: number;
  updatedSince?: Day;
  sort?: 'name' | 'updated' | 'last_reviewed' | 'due';
  order?: 'asc' | 'desc';
  limit?: number;
  vault?: string;
}

/** A listing has the shape and the field names of para-vault-mcp's `find_project`. */
export interface ProjectListing extends Pick<
  ProjectNote,
  'status' | 'goal' | 'area' | 'nextAction' | 'due' | 'updated' | 'tags'
> {
  name: string;
  vault?: string;
  path: string;
  hasProjectFile: boolean;
  last_reviewed?: Day;
  daysSinceUpdate?: number;
  frontmatterError?: string;
  dateErrors?: ProjectNote['dateErrors'];
  drift?: Drift[];
}

export interface NextAction extends Pick<
  ProjectListing,
  'name' | 'vault' | 'status' | 'frontmatterError' | 'drift'
> {
  nextAction: string | null;
}

export interface ProjectMatches<T> {
  projects: T[];
  /** This many projects matched, before any limit. */
  total: number;
  sources: SourceStatus[];
}

export interface ProjectDetails {
  project: ProjectListing;
  tasks: Task[];
  sources: SourceStatus[];
}

export async function findProjects(
  context: DayContext,
  query: ProjectQuery,
): Promise<ProjectMatches<ProjectListing>> {
  const { day } = context.clock();
  const words = folded(query.query).trim();
  const tag = words.startsWith('#') ? words.slice(1) : undefined;
  const { status, area, staleDays, updatedSince, sort = 'name', order = 'asc', limit } = query;
  const isNamed = (name: string): boolean => tag !== undefined || folded(name).includes(words);
  const isMatch = ({ name, note }: Project): boolean =>
    isNamed(name) &&
    (tag === undefined || note.tags.some((own) => folded(own).replace(/^#/, '') === tag)) &&
    (!status || folded(note.status) === folded(status)) &&
    (!area || toAreaName(note.area) === toAreaName(area)) &&
    (staleDays === undefined || (!!note.updated && daysBetween(note.updated, day) >= staleDays)) &&
    (!updatedSince || (note.updated ?? '') >= updatedSince);
  const toKey = ({ name, note }: Project): string | undefined =>
    sort === 'name' ? name : showDates(note)[sort];
  const choose = <T extends Project>(projects: T[]): T[] =>
    projects
      .filter(isMatch)
      .sort((a, b) => compare(toKey(a), toKey(b), order) || a.name.localeCompare(b.name))
      .slice(0, limit);

  const { projects, sources } = await lookUpProjects(context, { isNamed, choose }, query.vault);
  return {
    projects: choose(projects).map((project) => toListing(context, project, day)),
    total: projects.filter(isMatch).length,
    sources,
  };
}

/**
 * Gives the next actions of the projects with `part` in their name. A project that is asked for by
 * name is about to be acted on, so its drift goes by every note.
 */
export async function nextActions(
  context: DayContext,
  part = '',
  vaultName?: string,
): Promise<ProjectMatches<NextAction>> {
  const isNamed = (name: string): boolean => folded(name).includes(folded(part).trim());
  const choose = <T extends Project>(all: T[]): T[] => all.filter(({ name }) => isNamed(name));
  const wanted = { isNamed, choose, readsEveryNote: part !== '' };
  const { projects, sources } = await lookUpProjects(context, wanted, vaultName);
  const chosen = choose(projects).sort((a, b) => compare(a.name, b.name, 'asc'));
  // The first match is taken for the project that was meant, so it must not be one of two with its name.
  if (part !== '' && chosen[0]) chooseProject(chosen, chosen[0].name);
  const actions = chosen.map(({ name, vault, note, drift, findFirstTask }) => {
    const action = note.nextAction ?? findFirstTask()?.text;
    return {
      name,
      vault,
      status: note.status,
      nextAction: action ? withoutWaiting(action) : null,
      frontmatterError: note.error,
      drift: unlessEmpty(drift),
    };
  });
  return { projects: actions, total: actions.length, sources };
}

/** Gives one project, with its open tasks. */
export async function showProject(
  context: DayContext,
  name: string,
  vaultName?: string,
): Promise<ProjectDetails> {
  const vault = chooseVault(context, vaultName);
  const isRead = (source: Source): boolean =>
    source.name === 'vault' ? vaultName === undefined || source === vault : isCheap(source);
  const view = await readAll({ ...context, sources: context.sources.filter(isRead) });
  const project = chooseProject(listProjects(view), name);
  return {
    project: {
      ...toListing(context, project, view.clock.day),
      nextAction: project.note.nextAction ?? project.findFirstTask()?.title,
    },
    tasks: listProjectTasks(view, project.name, project.vault),
    sources: view.listStatuses(),
  };
}

export function listProjects(view: DayView): AssessedProject[] {
  return view.vaults.flatMap((vault) =>
    assessProjects(vault.overview().projects, vault.work, view),
  );
}

/**
 * Lists the projects of the named vault, or of all, without a whole read. The drift is right only
 * for the projects that `wanted` chooses.
 */
async function lookUpProjects(
  context: DayContext,
  wanted: WantedProjects,
  vaultName?: string,
): Promise<{ projects: AssessedProject[]; sources: SourceStatus[] }> {
  const clock = context.clock();
  const apps = context.sources.filter((source) => source.name !== 'vault' && isCheap(source));
  const [readings, vaults] = await Promise.all([
    Promise.all(apps.map((source) => readSource(source, { clock }))),
    askVaults(
      context,
      vaultName,
      (vault) => vault.lookUpProjects(wanted, clock.day),
      (vault, error) => ({
        status: describeFailure(vault, error),
      }),
    ),
  ]);
  const view = new DayView(clock, readings);
  return {
    projects: vaults.flatMap((found) =>
      'work' in found ? assessProjects(found.projects, found.work, view) : [],
    ),
    sources: [...vaults, ...readings].map(({ status }) => status),
  };
}

/** Finds the vault that has this project, for a change that names no vault. */
export async function findProjectVault(context: DayContext, name: string): Promise<Vault> {
  if (context.vaults.length < 2) return chooseVault(context);
  const wanted = { isNamed: () => false, choose: () => [] };
  const { projects } = await lookUpProjects({ ...context, sources: [] }, wanted);
  return chooseVault(context, chooseProject(projects, name).vault);
}

const unlessEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function toListing(context: DayContext, project: AssessedProject, today: Day): ProjectListing {
  const { name, vault, home, path, note, drift } = project;
  const { status, goal, area, nextAction, updated, tags } = note;
  return {
    name,
    vault,
    path: join(chooseVault(context, vault).root, home),
    hasProjectFile: path !== undefined,
    status,
    goal,
    area,
    nextAction,
    ...showDates(note),
    daysSinceUpdate: updated ? daysBetween(updated, today) : undefined,
    tags,
    frontmatterError: note.error,
    dateErrors: unlessEmpty(note.dateErrors.filter(startsLikeDate)),
    drift: unlessEmpty(drift),
  };
}

const startsLikeDate = ({ value }: { value: string }): boolean => /^\d{4}-/.test(value);

/** para-vault-mcp passes words such as "soon" through as a date, and faults only what starts like one. */
function showDates(note: ProjectNote): Pick<ProjectListing, 'due' | 'updated' | 'last_reviewed'> {
  const findWords = (field: string): string | undefined =>
    note.dateErrors.find((error) => error.field === field && !startsLikeDate(error))?.value;
  return {
    due: note.due ?? findWords('due'),
    updated: note.updated ?? findWords('updated'),
    last_reviewed: note.lastReviewed ?? findWords('last-reviewed'),
  };
}

/** `[[Areas/Health]]` and `[[X|Health]]` are both the area Health. */
function toAreaName(area: string | undefined): string {
  const [target = '', alias] = (area ?? '')
    .trim()
    .replace(/^\[\[|\]\]$/g, '')
    .split('|');
  return folded(alias?.trim() || target.split('/').at(-1)).trim();
}

/** Compares by code unit, with missing values last in either order. */
function compare(a: string | undefined, b: string | undefined, order: 'asc' | 'desc'): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
  return a < b === (order === 'asc') ? -1 : 1;
}
