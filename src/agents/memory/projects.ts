// This file remembers the projects that a conversation was shown, also by way of their tasks.
import * as z from 'zod';
import { toNoteKey } from '../../core/address';
import { getOrMake } from '../../core/collections';
import { once } from '../../core/once';
import { RecentMap } from '../../core/recent-map';
import type { Task } from '../../core/task';
import { digest } from '../../disk/digest';
import type { ProjectEdit, ProjectFields } from '../../sources/contract/plan';
import type { InactiveProject } from './fates';
import type { Ledger, Table } from './ledger';
import { hashField } from './tasks';

const MOST_PROJECTS = 2000;

export type ProjectField = keyof ProjectFields;
export const PROJECT_FIELDS: ProjectField[] = ['nextAction', 'status', 'due'];

type NamedProject = Pick<ProjectEdit, 'vault' | 'name'>;

const RememberedProject = z.object({
  /** These are the hashes of the fields that were shown. A field that was shown with no value has an empty text. */
  shown: z.partialRecord(z.enum(PROJECT_FIELDS), z.string()),
  /** This is the hash of the status that the agent last heard of. */
  told: z.string().optional(),
});
type RememberedProject = z.infer<typeof RememberedProject>;

/** Lists the project of each of these tasks that is in a vault's project. */
export const nameProjects = (tasks: Task[]): NamedProject[] =>
  tasks.flatMap(({ source, vault, project: name }) =>
    source === 'vault' && name ? { vault, name } : [],
  );

export class SeenProjects {
  private readonly table: Table<RememberedProject>;
  /** Every call asks about every project of the vaults, so each name is hashed once. */
  private readonly keys = new RecentMap<string, string>(10 * MOST_PROJECTS);

  constructor(ledger: Ledger) {
    this.table = ledger.addTable('project', RememberedProject, MOST_PROJECTS);
  }

  get isEmpty(): boolean {
    return this.table.rows.size === 0;
  }

  has(project: NamedProject): boolean {
    return this.table.rows.has(this.toKey(project));
  }

  /** Says whether the agent was shown this field, with a value that is none of these. */
  wasShownOther(
    project: NamedProject,
    field: ProjectField,
    values: (string | undefined)[],
  ): boolean {
    const shown = this.table.get(this.toKey(project))?.shown[field];
    return shown !== undefined && !values.some((value) => (hashField(value) ?? '') === shown);
  }

  /** A field that is not given keeps what was shown earlier. */
  record(project: NamedProject, fields: ProjectFields): void {
    const key = this.toKey(project);
    const earlier = this.table.get(key);
    const shown = { ...earlier?.shown };
    for (const field of PROJECT_FIELDS)
      if (field in fields) shown[field] = hashField(fields[field]) ?? '';
    const told = 'status' in fields ? shown.status : earlier?.told;
    this.table.set(key, { shown, told });
  }

  /** Records projects that an answer named. If one is paused already when the agent first meets it, that is no news later. */
  recordNamed(projects: NamedProject[], listInactive: () => InactiveProject[]): void {
    const findStatuses = once(
      () => new Map(listInactive().map((each) => [this.toKey(each), each.status])),
    );
    for (const key of new Set(projects.map((each) => this.toKey(each)))) {
      const earlier = this.table.get(key);
      // The agent knows this project as active, so any other status must stay untold here.
      if (earlier && earlier.told === undefined) continue;
      const status = findStatuses().get(key);
      // A project that is active again is news once more when it is next paused.
      const told = earlier && status ? earlier.told : hashField(status);
      this.table.set(key, { shown: earlier?.shown ?? {}, told });
    }
  }

  /** Selects the projects that were seen before `askedAt`, and whose status the agent has not heard of. */
  selectUntold(inactive: InactiveProject[], askedAt = Infinity): InactiveProject[] {
    return inactive.filter((project) => {
      const row = this.table.rows.get(this.toKey(project));
      return row && row.at <= askedAt && row.value.told !== hashField(project.status);
    });
  }

  markAsTold(project: NamedProject & { status: string }): void {
    const key = this.toKey(project);
    const shown = this.table.get(key)?.shown ?? {};
    this.table.set(key, { shown, told: hashField(project.status) });
  }

  /** A project's name means something only within its vault. */
  private toKey({ vault, name }: NamedProject): string {
    const text = toNoteKey({ vault, path: name });
    return getOrMake(this.keys, text, () => digest(text, 16));
  }
}
