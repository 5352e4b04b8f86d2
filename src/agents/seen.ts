import type { WrittenNote } from '../changes/context';
import { SHORTEST_ID, type NoteAddress } from '../core/address';
import type { Outdated } from '../core/answers';
import { groupBy } from '../core/collections';
import { RecentMap } from '../core/recent-map';
import type { Task } from '../core/task';
import { digest } from '../disk/digest';
import { isNamedBy } from '../sources';
import type { ProjectEdit, ProjectFields } from '../sources/contract/plan';
import type { Reading, SeenTask } from '../sources/contract/source';
import { toBody, isVaultReading, type Body, type Vault } from '../vault';
import { makeFateFinder, type Fate } from './fates';

export const MOST_TASKS = 5000;
const MOST_NOTES = 100;
const MOST_PROJECTS = 2000;

/** The server keeps a whole task as it was shown. The hook, which stores no text, keeps only what tells a change. */
export type ShownTask = SeenTask & Partial<Task>;

type NamedProject = Pick<ProjectEdit, 'vault' | 'name'>;

interface Sighting {
  shown: ShownTask;
  /** The task as it was when the agent last heard of it, which may have been without the details. */
  told: SeenTask;
  at: number;
}

interface SeenNote extends NoteAddress {
  fingerprint: string;
  at: number;
}

/** A path or a project's name means something only within its vault. */
const toKey = (vault: string | undefined, name: string): string => JSON.stringify([vault, name]);

const fingerprintBody = ({ content, totalBytes }: Body): string =>
  digest(`${totalBytes} ${content}`);

/**
 * What one conversation has seen. An agent's context is a cache, and this record is how that cache is
 * invalidated. The server keeps one for each connection, and the hook restores one before each turn.
 */
export class Seen {
  private readonly tasks = new RecentMap<string, Sighting>(MOST_TASKS);
  private readonly notes = new RecentMap<string, SeenNote>(MOST_NOTES);
  private readonly projects = new RecentMap<string, ProjectFields>(MOST_PROJECTS);
  private clock = 0;

  /** Returns a number that orders the events of this conversation. */
  now(): number {
    return ++this.clock;
  }

  /** Returns the task as the agent saw it under this whole id. */
  findTask(id: string): ShownTask | undefined {
    return this.tasks.get(id)?.shown;
  }

  /** Maps each of these ids, or starts of ids, to the whole id of the seen task that it names. */
  completeIds(ids: string[]): Map<string, string> {
    const cut = (id: string): string => id.slice(0, SHORTEST_ID);
    const byStart = groupBy(ids.length > 0 ? this.tasks.keys() : [], cut);
    return new Map(
      ids.flatMap((id) => {
        const whole = this.tasks.has(id)
          ? id
          : byStart.get(cut(id))?.find((known) => isNamedBy(known, id));
        return whole === undefined ? [] : [[id, whole]];
      }),
    );
  }

  findProject({ vault, name }: NamedProject): ProjectFields | undefined {
    return this.projects.get(toKey(vault, name));
  }

  recordTask(shown: ShownTask, id = shown.id): void {
    const told = { wasListed: shown.carriedFrom !== undefined, ...shown };
    this.tasks.set(id, { shown, told, at: this.now() });
  }

  recordNote({ vault, path }: NoteAddress, body: Body): void {
    const fingerprint = fingerprintBody(body);
    this.notes.set(toKey(vault, path), { vault, path, fingerprint, at: this.now() });
  }

  /** A field that is not given keeps what was shown earlier. */
  recordProject(project: NamedProject, fields: ProjectFields): void {
    const key = toKey(project.vault, project.name);
    this.projects.set(key, { ...this.projects.get(key), ...fields });
  }

  forgetTasks(ids: string[]): void {
    for (const id of this.completeIds(ids).values()) this.tasks.delete(id);
  }

  /** What the agent's own write did is no news to it. What others had done before that still is. */
  acceptOwnWrite({ path, before = '', after }: WrittenNote, vault: Vault): void {
    const key = toKey(vault.label, path);
    if (this.notes.get(key)?.fingerprint === fingerprintBody(toBody(before))) {
      if (after === undefined) this.notes.delete(key);
      else this.recordNote({ vault: vault.label, path }, toBody(after));
    }
    const inNote = [...this.tasks].filter(
      ([, { told }]) => told.vault === vault.label && told.path === path,
    );
    const [first] = inNote;
    if (!first) return;
    const byId = (text = ''): Map<string, Task> =>
      new Map(vault.tasksIn(path, first[1].shown.noteDay, text).map((task) => [task.id, task]));
    const [were, are] = [byId(before), byId(after)];
    for (const [id, { told, shown }] of inNote) {
      const [was, is] = [were.get(told.id), are.get(told.id)];
      if (shown.kind === 'note' && after === undefined) this.tasks.delete(id);
      if (was?.revision !== told.revision || is?.revision === told.revision) continue;
      if (is) this.recordTask(is, id);
      else this.tasks.delete(id);
    }
  }

  /**
   * Returns the fate of each task that the readings can tell of, by the id that it was seen under, and
   * counts each change as told. A task that was seen after `askedAt` may be newer than the readings, and is left.
   */
  compareTasks(readings: Reading[], askedAt = this.now()): (Fate & { id: string })[] {
    const findFate = makeFateFinder(readings);
    return [...this.tasks].flatMap(([id, sighting]) => {
      const { shown, told, at } = sighting;
      const fate = at < askedAt && findFate(told);
      if (!fate) return [];
      const { now, task } = fate;
      if (!task) this.tasks.delete(id);
      else if (now ?? task.id !== told.id)
        Object.assign(sighting, { told: { ...task, wasListed: told.wasListed }, at: this.now() });
      if (now === 'done' || now === 'cancelled') sighting.shown = { ...shown, status: now };
      return { id, now, task };
    });
  }

  /** Returns the tasks and notes that somebody else has changed, each only once. */
  async takeOutdated(readings: Reading[], askedAt: number): Promise<Outdated[]> {
    const outdated = this.compareTasks(readings, askedAt).flatMap<Outdated>(({ id, now }) =>
      now ? { id, now } : [],
    );
    for (const [key, note] of [...this.notes].filter(([, { at }]) => at < askedAt)) {
      const { vault, path } = note;
      const reading = readings.filter(isVaultReading).find(({ status }) => status.vault === vault);
      // A note that cannot be read is not known to have changed.
      const text = reading ? await reading.readText(path).catch(() => null) : null;
      if (text === null || this.notes.get(key) !== note) continue;
      if (text !== undefined && fingerprintBody(toBody(text)) === note.fingerprint) continue;
      this.notes.delete(key);
      outdated.push({ vault, path, now: text === undefined ? 'gone' : 'changed' });
    }
    return outdated;
  }
}
