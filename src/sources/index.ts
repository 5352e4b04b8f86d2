import { answersTo, shortId } from '../core/address';
import type { Edit } from '../core/edit';
import type { SourceName, Task } from '../core/task';
import { row as calendar } from './calendar/row';
import { row as github } from './github/row';
import type { TaskLink, SourceDescription, SourceRow } from './contract/row';
import { row as things } from './things/row';
import { row as vault } from './vault';

/** These are the sources beside the vault. Tasks with equal scores rank in this order, after the vaults'. */
export const SOURCES: readonly SourceRow[] = [things, github, calendar];

export const TASK_SOURCES = SOURCES.filter(({ hasOnlyEvents }) => !hasOnlyEvents);

const DESCRIPTIONS: readonly SourceDescription[] = [vault, ...SOURCES];

/** A task's `source` is one of these. */
export const SOURCE_NAMES: readonly SourceName[] = [vault, ...TASK_SOURCES].map(({ name }) => name);

export const hasTasks = ({ name }: { name: SourceName }): boolean => SOURCE_NAMES.includes(name);

/** Selects the statuses that say whether there is an answer at all: those of the sources that have tasks, if any has. */
export const selectDecisive = <Named extends { name: SourceName }>(sources: Named[]): Named[] =>
  sources.some(hasTasks) ? sources.filter(hasTasks) : sources;

/** Returns undefined for an unknown name, which a later version may have stored in a claim or a receipt. */
export const describeSource = (source: SourceName): SourceDescription | undefined =>
  DESCRIPTIONS.find(({ name }) => name === source);

export const sourceTitle = (source: SourceName): string => describeSource(source)?.title ?? source;

/** Says whether a task's source can make this kind of edit to it, whatever the task's status. */
export const supports = (task: Task, kind: Edit['kind']): boolean =>
  describeSource(task.source)?.supports(task, kind) ?? false;

/** Finds the task of another source that a line in a note stands for. */
export function linkIn(title: string): TaskLink | undefined {
  // This runs for every task in the vault, and few have a link.
  if (!title.includes('://')) return undefined;
  return SOURCES.map((row) => row.linkIn?.(title)).find(Boolean);
}

/** Says whether an id has the shape of this source's ids. It is false for a vault, which has no row. */
export const ownsId = (source: SourceName, id: string): boolean =>
  SOURCES.some((row) => row.name === source && row.owns(id));

const staysWhole = (id: string): boolean => SOURCES.some((row) => row.hasWholeIds && row.owns(id));

/** Shortens an id of any source for print, as far as that source allows. */
export const printId = (id: string): string => (staysWhole(id) ? id : shortId(id));

/** Says whether what somebody typed names this id, which may be of any source. */
export const isNamedBy = (id: string, typed: string): boolean =>
  staysWhole(id) ? id === typed : answersTo(id, typed);
