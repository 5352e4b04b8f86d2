// This file is the vault's door: the rest of the product imports only it, and `find.ts`.
import pLimit from 'p-limit';
import { parseId, toSourceId, toVaultTag, type SourceId } from '../core/address';
import type { Problem } from '../core/answers';
import type { Timekeeping, Clock } from '../core/clock';
import type { Day } from '../core/day';
import type { TaskRef } from '../core/edit';
import { describeError, Refusal } from '../core/refusal';
import { SharedRuns } from '../core/shared-runs';
import type { Task } from '../core/task';
import type { UnsavedText } from '../disk/buffers';
import { LONGEST_SAVE_MS } from '../disk/settled';
import { rescueInWords } from '../disk/rescues';
import type { Writer } from '../disk/writer';
import { createPlan } from '../sources/contract/plan';
import type { Located, ReadRequest, Source } from '../sources/contract/source';
import { TaskResolver } from './identity/resolver';
import { History } from './tasks/history';
import { couldBeVaultId } from './tasks/ids';
import { toTask } from './tasks/tasks';
import { POLICIES } from './policies';
import { makeReading, type VaultReading } from './reading';
import { ScanCache } from './notes/cache';
import { readContents } from './tasks/read-contents';
import { wasDisturbed } from './files/disturbance';
import { lookUpDay, type DayLookUp, type WantedBodies } from './tasks/look-ups';
import {
  lookUpNote,
  readProjectFields,
  type NoteLookUp,
  type WantedNote,
} from './tasks/note-look-up';
import { listFits } from './notes/named-note';
import { lookUpProjects, type ProjectsLookUp, type WantedProjects } from './tasks/project-look-up';
import { holdsNotes } from './recognition';
import { makeNoteTest } from './notes/note-test';
import { VaultScan } from './notes/scan';
import { listUnsavedProblems } from './notes/unsaved';
import { nameMainVault, nameVault, readConfig } from './settings/config/config';
import { inferWritingSyntax } from './edits/conventions';
import { Draft } from './edits/draft';
import { planEdits } from './edits/edits';
import { VaultPlanner } from './edits/planner';
import { findRelatives } from './edits/relatives';

export { historyRecords } from './tasks/history';
export { couldBeVaultId } from './tasks/ids';
export { isVaultReading, type VaultReading } from './reading';
export { toBody, type Body, type DailyBodies, type ShownNote } from './tasks/bodies';
export { listChecks, toCheck, type DailyOutline } from './tasks/daily-outline';
export { parseNoteName, refuseAmbiguous } from './notes/named-note';
export type { ProseChange } from './edits/prose';
export { openRoot as checkVault } from './notes/scan';
export { readVaultFile } from './tasks/look-ups';
export type { WantedProjects } from './tasks/project-look-up';
export type { VaultWork, Work } from './tasks/work';
export type { Project } from './notes/projects';
export {
  CONFIG_PATH,
  nameMainVault,
  nameVault,
  readConfig,
  unknownKeysInWords,
} from './settings/config/config';

export { readTrace } from './identity/traces';
export {
  compileExclusions,
  makeExclusionTest,
  refusingExcluded,
} from './settings/config/exclusion';
export { planRewording } from './edits/project';

/** Only this many scans run at once, since each can hold a listing of the whole vault. */
const MOST_SCANS = 4;

/** A vault is a folder of Markdown notes. */
export class Vault implements Source {
  readonly id: SourceId;
  readonly name = 'vault';
  readonly policies = POLICIES;
  readonly planner = new VaultPlanner(this, (day) => this.readNotes(day));
  private readonly cache: ScanCache;
  /** A text that is handed in is parsed by these settings, which the last scan found. */
  private lastSettings: Pick<VaultScan, 'syntax' | 'layout'> | undefined;
  private readonly shared = new SharedRuns();
  private readonly scans = pLimit(MOST_SCANS);

  constructor(
    readonly root: string,
    readonly writer: Writer,
    private readonly now: () => number,
    readonly label: string | undefined,
  ) {
    this.id = toSourceId(this.name, label);
    const lastWritten = (path: string): Buffer | undefined => writer.lastWritten(path);
    this.cache = new ScanCache({ root, lastWritten, stateFolder: writer.stateFolder });
  }

  /** A wrong configuration gives the system's timekeeping, and the next read names the fault. */
  get timekeeping(): Timekeeping {
    try {
      const { timeZone, dayStartsAt, workHours } = readConfig(this.root);
      return { timeZone, dayStartsAt, workHours };
    } catch {
      return {};
    }
  }

  /** Runs a job on the vault as it is now, and again if a note was saved or moved meanwhile. */
  scan<T>(job: (scan: VaultScan) => Promise<T>, everyByte = false): Promise<T> {
    return this.scans(async () => {
      const giveUpAt = performance.now() + LONGEST_SAVE_MS;
      for (let isFirst = true; ; isFirst = false) {
        const startedAt = Date.now();
        const scan = await this.beginScan(everyByte && isFirst);
        this.lastSettings = { syntax: scan.syntax, layout: scan.layout };
        const result = await job(scan);
        const isLate = !isFirst && performance.now() > giveUpAt;
        for (const path of scan.files.awaited)
          if (this.writer.hasRemoved(path)) scan.files.awaited.delete(path);
        if (isLate || !(await wasDisturbed(scan.files, startedAt, giveUpAt))) return result;
      }
    });
  }

  async read({ clock, everyByte }: ReadRequest): Promise<VaultReading> {
    return makeReading(await this.readNotes(clock.day, everyByte), clock.timekeeping);
  }

  lookUpDay(day: Day, bodies: WantedBodies): Promise<DayLookUp> {
    return this.scan((scan) => lookUpDay(scan, day, bodies));
  }

  lookUpProjects(wanted: WantedProjects, today: Day): Promise<ProjectsLookUp> {
    return this.scan((scan) =>
      lookUpProjects(scan, wanted, today, new History(this.writer.folder)),
    );
  }

  /** Says whether a folder that nobody has named or marked may be taken for a vault. */
  holdsNotes(): Promise<boolean> {
    return this.scan(holdsNotes);
  }

  hasDailyNotes(): Promise<boolean> {
    return this.scan(
      async (scan) => scan.layout.journal !== undefined || (await scan.daily()).days.size > 0,
    );
  }

  /** Reads a note's text, which is undefined if the note is missing, and spells its path as the disk does. */
  lookUpText(given: string): Promise<{ path: string; text: string | undefined }> {
    return this.scan(async (scan) => {
      const path = scan.files.spell(given);
      return { path, text: await scan.text(path) };
    });
  }

  /** Reads a note that Freshlist lists, and refuses any other file. */
  async lookUpNote(wanted: WantedNote, today: Day): Promise<NoteLookUp> {
    const found = await this.scan((scan) => lookUpNote(scan, wanted, today));
    if (found instanceof Refusal) throw found;
    return found;
  }

  /** Lists the paths of the notes that a name or a link fits. */
  listFits(name: string): Promise<string[]> {
    return this.scan((scan) => listFits(scan, name));
  }

  /** Makes a test of whether a path is that of a note which Freshlist reads, or would read. */
  makeNoteTest(): Promise<(path: string) => boolean> {
    return this.scan(makeNoteTest);
  }

  /** Lists the tasks that a note has when it holds this text. */
  tasksIn(path: string, day: Day | undefined, text: string): Task[] {
    const note = this.cache.parse(path, day, text);
    const home = { label: this.label, layout: { projectsFolder: undefined } };
    return note?.entries.map((entry) => toTask(note, entry, home)) ?? [];
  }

  /** Finds the project whose note this is, as it is when the note holds this text. */
  projectIn(path: string, text: string): NoteLookUp['project'] {
    return this.lastSettings && readProjectFields(this.lastSettings, path, text);
  }

  /** Lists the notes that have unsaved text in an editor, unless this process is the editor's engine, which reads that text. */
  listUnsavedElsewhere(): (Problem & { path: string })[] {
    const { buffers, stateFolder } = this.writer;
    const problems = buffers ? [] : listUnsavedProblems(this.root, stateFolder);
    return problems.map((problem) => ({ ...problem, vault: this.label }));
  }

  /** Returns an id without its tag, or undefined if the id cannot be of this vault. */
  toLocalId(id: string): string | undefined {
    const { local, tag } = parseId(id);
    const isOwn =
      tag === undefined ||
      tag === toVaultTag(this.label ?? nameVault(this.root)) ||
      (this.label === undefined && tag === toVaultTag(nameMainVault(this.root)));
    return isOwn && couldBeVaultId(local) ? local : undefined;
  }

  async locate(refs: TaskRef[], clock: Clock): Promise<Located> {
    if (!refs.some(({ id }) => this.toLocalId(id)))
      return { tasks: [], plan: () => Promise.resolve(createPlan({ message: '' })) };
    const today = clock.day;
    const resolver = await this.readNotes(today);
    const { scan, contents } = resolver;
    const found = refs.map((ref) => resolver.locate(ref));
    const targets = found.flatMap((each) => (!each || each instanceof Refusal ? [] : each));
    return {
      tasks: found.map((each) => (each instanceof Refusal ? each : each?.task)),
      follow: (ref) => resolver.follow(ref),
      trace: (task) => resolver.traceTitle(task),
      plan: async (edits, read) => {
        const [draft, history] = [new Draft(scan, clock, read), new History(this.writer.folder)];
        const syntax = inferWritingSyntax(contents);
        const ids = edits.flatMap((edit) => (edit.kind === 'after' ? edit.ids : []));
        const awaited = await findRelatives(ids, resolver, draft);
        return planEdits(targets, edits, {
          draft,
          scan,
          contents,
          awaited,
          syntax,
          history,
          clock,
          today,
        });
      },
    };
  }

  private readNotes(today: Day, everyByte = false): Promise<TaskResolver> {
    const read = async (scan: VaultScan): Promise<TaskResolver> => {
      const history = new History(this.writer.folder);
      const contents = await readContents(scan, today, history);
      return new TaskResolver(scan, contents, today, history.renamed, (id) => this.toLocalId(id));
    };
    return this.shared.run(`${today} ${String(everyByte)}`, () => this.scan(read, everyByte));
  }

  private async beginScan(everyByte: boolean): Promise<VaultScan> {
    const { root, writer } = this;
    const rescues = await writer.recover().then(
      (found) => found.map((rescue) => ({ path: rescue.name, message: rescueInWords(rescue) })),
      (error: unknown) => [
        {
          path: '',
          message: `An interrupted change could not be settled. ${describeError(error)}`,
        },
      ],
    );
    const unsaved = (await writer.buffers?.unsaved()) ?? new Map<string, UnsavedText>();
    if (everyByte) this.cache.forgetNotes();
    const scan = await VaultScan.begin(root, unsaved, this.cache, this.now(), this.label);
    for (const { path, message } of rescues) scan.files.report(path, 'conflict', message, 1);
    // The problem has a line, since a problem without one means that the note could not be read.
    for (const { path, code, message } of this.listUnsavedElsewhere())
      scan.files.report(path, code, message, 1);
    return scan;
  }
}
