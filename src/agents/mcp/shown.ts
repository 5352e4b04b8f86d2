import type { WrittenNote } from '../../changes/context';
import { fateFinder } from '../../day/since-seen';
import type { Outdated } from '../../core/answers';
import { groupBy } from '../../core/collections';
import { RecentMap } from '../../core/recent-map';
import { answersTo, SHORTEST_ID } from '../../core/address';
import type { Task } from '../../core/task';
import { digest } from '../../disk/digest';
import type { ProjectFields } from '../../sources/contract/plan';
import type { Reading, SeenTask } from '../../sources/contract/source';
import { bodyOf, isVaultReading, type Body, type Vault, type VaultReading } from '../../vault';
import type { Answer } from './tool';

const MOST_TASKS = 5000;
const MOST_NOTES = 100;
const MOST_PROJECTS = 2000;

interface ShownTask {
  /** As the agent saw it. */
  task: Task;
  /** As it was when the agent last heard of it, which `outdated` tells it without the details. */
  told: SeenTask;
  at: number;
}

const digestOfBody = ({ content, totalBytes }: Body): string => digest(`${totalBytes} ${content}`);

/** What one connection has been shown. An agent's context is a cache, and this is how it is invalidated. */
export class Shown {
  private readonly tasks = new RecentMap<string, ShownTask>(MOST_TASKS);
  private readonly notes = new RecentMap<string, { fingerprint: string; at: number }>(MOST_NOTES);
  private readonly projects = new RecentMap<string, ProjectFields>(MOST_PROJECTS);
  private clock = 0;

  /** Orders events within the connection. */
  now(): number {
    return ++this.clock;
  }

  /** The task as the agent saw it under this whole id. */
  task(id: string): Task | undefined {
    return this.tasks.get(id)?.task;
  }

  /** The whole ids of the shown tasks that these name, by an id or the start of one. */
  wholeIds(ids: string[]): Map<string, string> {
    const startOf = (id: string): string => id.slice(0, SHORTEST_ID);
    const byStart = groupBy(ids.length > 0 ? this.tasks.keys() : [], startOf);
    return new Map(
      ids.flatMap((id) => {
        const whole = this.tasks.has(id)
          ? id
          : byStart.get(startOf(id))?.find((known) => answersTo(known, id));
        return whole === undefined ? [] : [[id, whole]];
      }),
    );
  }

  project(name: string): ProjectFields | undefined {
    return this.projects.get(name);
  }

  record({ value, notes = [], projects = [] }: Answer): void {
    visitTasks(value, (task) => this.recordTask(task));
    for (const { path, body } of notes)
      if (path && body && !body.error)
        this.notes.set(path, { fingerprint: digestOfBody(body), at: this.now() });
    for (const { name, ...fields } of projects) this.recordProject(name, fields);
  }

  recordTask(task: Task, id = task.id): void {
    this.tasks.set(id, {
      task,
      told: { ...task, wasListed: task.carriedFrom !== undefined },
      at: this.now(),
    });
  }

  /** A field that is not given keeps what was shown earlier. */
  recordProject(name: string, fields: ProjectFields): void {
    this.projects.set(name, { ...this.projects.get(name), ...fields });
  }

  forget(ids: string[]): void {
    for (const id of this.wholeIds(ids).values()) this.tasks.delete(id);
  }

  /** What this connection's own write did is no news to it. What others had done before that still is. */
  acceptOwnWrite({ path, before = '', after }: WrittenNote, vault: Vault): void {
    const note = this.notes.get(path);
    if (note?.fingerprint === digestOfBody(bodyOf(before))) {
      if (after === undefined) this.notes.delete(path);
      else this.notes.set(path, { fingerprint: digestOfBody(bodyOf(after)), at: this.now() });
    }
    const inNote = [...this.tasks].filter(([, { told }]) => told.path === path);
    const [first] = inNote;
    if (!first) return;
    const byId = (text = ''): Map<string, Task> =>
      new Map(vault.tasksIn(path, first[1].task.noteDay, text).map((task) => [task.id, task]));
    const [were, are] = [byId(before), byId(after)];
    for (const [id, { told, task }] of inNote) {
      const [was, is] = [were.get(told.id), are.get(told.id)];
      if (task.kind === 'note' && after === undefined) this.tasks.delete(id);
      if (was?.revision !== told.revision || is?.revision === told.revision) continue;
      if (is) this.recordTask(is, id);
      else this.tasks.delete(id);
    }
  }

  /** Tells each change once. What was shown after `askedAt` may be newer than these readings, and is left. */
  async takeOutdated(readings: Reading[], askedAt: number): Promise<Outdated[]> {
    const fateOf = fateFinder(readings);
    const outdated: Outdated[] = [];
    for (const [id, shown] of this.tasks) {
      const { now, task } = (shown.at < askedAt && fateOf(shown.told)) || {};
      if (now) outdated.push({ id, now });
      if (task && (now ?? task.id !== shown.told.id))
        Object.assign(shown, {
          told: { ...task, wasListed: shown.told.wasListed },
          at: this.now(),
        });
      else if (now && !task) this.tasks.delete(id);
      if (task && (now === 'done' || now === 'cancelled'))
        shown.task = { ...shown.task, status: now };
    }
    const vault = readings.find(isVaultReading);
    return vault ? [...outdated, ...(await this.takeOutdatedNotes(vault, askedAt))] : outdated;
  }

  private async takeOutdatedNotes(vault: VaultReading, askedAt: number): Promise<Outdated[]> {
    const outdated: Outdated[] = [];
    for (const [path, shown] of [...this.notes].filter(([, { at }]) => at < askedAt)) {
      // A note that cannot be read is not known to have changed.
      const text = await vault.readText(path).catch(() => null);
      if (text === null || this.notes.get(path) !== shown) continue;
      if (text !== undefined && digestOfBody(bodyOf(text)) === shown.fingerprint) continue;
      this.notes.delete(path);
      outdated.push({ path, now: text === undefined ? 'gone' : 'changed' });
    }
    return outdated;
  }
}

/** Finds the tasks in a result of any shape. */
function visitTasks(value: unknown, visit: (task: Task) => void): void {
  if (typeof value !== 'object' || value === null) return;
  if ('revision' in value && 'source' in value) visit(value as Task);
  else for (const part of Object.values(value)) visitTasks(part, visit);
}
