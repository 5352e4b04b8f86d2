import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Actor, LoggedChange } from '../core/changes';
import { RecentMap } from '../core/recent-map';
import type { Task } from '../core/task';
import { quoteTimedTitle } from '../core/words';
import type { Records } from '../disk/journal';
import { isReceipt, makeReceipt, parseReceiptTime, RECEIPTS } from '../disk/receipts';
import { KEPT_MS } from '../disk/kept';
import { namesIn } from '../disk/lenient-reads';
import { readRecord, toRecord, Versioned } from '../disk/records';
import type { FileMove, Writer } from '../disk/writer';
import type { Hunk } from '../markdown/edit/reversal';
import type { Splice } from '../markdown/text/splice';
import type { HistoryChange, Plan, Step } from '../sources/contract/plan';
import type { Vault } from '../vault';

const LATEST = 'receipts.json';
export const MOST_TITLES = 3;
const MOST_REMEMBERED = 20_000;

/** A change's effects are all that it takes to show the change and to undo it. */
export interface Effects {
  message: string;
  files: FileEffect[];
  /** Each move has the folders that it made. */
  moves?: (FileMove & { folders: string[] })[];
  /**
   * Each step has the revision that its task had afterwards, without the task's notes mixed in. It has
   * `notesRevision` too if an undo would lose notes that were written later.
   */
  steps: (Step & { revision: string; notesRevision?: string | undefined })[];
  /** The tasks are as they were before the change, and a new one is as it was added. */
  tasks: Task[];
  sameAs: Plan['sameAs'];
  history: HistoryChange;
}

export interface FileEffect {
  path: string;
  hunks: Hunk[];
  /** A file that the change made has the folders that were made with it. Release 0.2.0 stored no `text`. */
  created?: { digest: string; folders: string[]; text?: string };
  /** If the change deleted the file, this is the text that it had. */
  removed?: { text: string };
  /** While the file has this digest, these splices give its former text to the byte, whatever the change was. */
  exact?: { digest: string; inverse: Splice[] };
  /** If the change did not keep the file's encoding, these are its former bytes, in base64. */
  formerBytes?: string | undefined;
}

/** A synopsis is what a listing needs. It is stored apart from the effects, which can be megabytes long. */
export interface Synopsis extends Pick<LoggedChange, 'by' | 'via'>, Pick<Actor, 'connection'> {
  at: number;
  message: string;
  /** The titles quote the first few of the change's tasks, or else the text that it added. */
  titles: string[];
  taskCount: number;
  paths: string[];
  moves: FileMove[];
  /** The change wrote to the vaults of these names. The list is empty if only one was open. */
  vaults?: string[];
}

// Only Freshlist writes these files, and whole, so the format's version vouches for the rest.
const StoredEffects = Versioned.extend({ receipt: z.custom<Effects>() });
const StoredSynopsis = Versioned.extend({ synopsis: z.custom<Synopsis>() });
const StoredUndo = Versioned.extend({ by: z.string() });
const Latest = Versioned.extend({ time: z.number() });

type Ending = 'json' | 'synopsis' | 'undone';

const nameRecord = (receipt: string, ending: Ending): string => `${RECEIPTS}/${receipt}.${ending}`;
const isKept = (receipt: string): boolean =>
  isReceipt(receipt) && Date.now() - parseReceiptTime(receipt) < KEPT_MS;

/**
 * A log has one vault's changes of the last week. With no vault open, one log holds the changes to
 * other apps. A log writes nothing itself: it returns records, which the writer stores with the change.
 */
export class ChangeLog {
  /** A synopsis never changes, so a long-lived process reads each only once. */
  private readonly synopses = new RecentMap<string, Synopsis>(MOST_REMEMBERED);

  constructor(
    readonly writer: Writer,
    readonly vault?: Vault,
  ) {}

  /** Lists the changes from this time on, the newest first. */
  list(since = 0): LogEntry[] {
    const { folder } = this.writer;
    const names = new Set(namesIn(join(folder, RECEIPTS)));
    return [...names]
      .flatMap((name) => (name.endsWith('.json') ? name.slice(0, -'.json'.length) : []))
      .filter((receipt) => isKept(receipt) && parseReceiptTime(receipt) >= since)
      .sort()
      .reverse()
      .flatMap((receipt) => this.read(folder, receipt, names.has(`${receipt}.undone`)) ?? [])
      .filter(({ at }) => at >= since);
  }

  find(receipt: string): LogEntry | undefined {
    const { folder } = this.writer;
    const has = (ending: Ending): boolean => existsSync(join(folder, nameRecord(receipt, ending)));
    return isKept(receipt) && has('json') ? this.read(folder, receipt, has('undone')) : undefined;
  }

  readEffects(receipt: string): Effects | undefined {
    return readRecord(join(this.writer.folder, nameRecord(receipt, 'json')), StoredEffects)
      ?.receipt;
  }

  /** The synopsis is stored first, so that no reader finds a change without its author. */
  recordChange(
    receipt: string,
    effects: Effects,
    { by, via, connection }: Actor,
    names: Pick<Synopsis, 'vaults' | 'titles'>,
  ): Records {
    const author = { at: Date.now(), by, via, connection };
    const synopsis: Synopsis = { ...describeEffects(effects), ...names, ...author };
    return {
      [nameRecord(receipt, 'synopsis')]: toRecord({ synopsis }),
      [nameRecord(receipt, 'json')]: toRecord({ receipt: { id: receipt, ...effects } }),
      [LATEST]: toRecord({ time: parseReceiptTime(receipt) }),
    };
  }

  recordUndo(receipt: string, { by, via }: Actor): Records {
    return { [nameRecord(receipt, 'undone')]: toRecord({ at: Date.now(), by, via }) };
  }

  private read(folder: string, receipt: string, isUndone: boolean): LogEntry | undefined {
    const synopsis = this.synopses.get(receipt) ?? this.readSynopsis(folder, receipt);
    if (!synopsis) return undefined;
    this.synopses.set(receipt, synopsis);
    const undoneBy = isUndone
      ? (readRecord(join(folder, nameRecord(receipt, 'undone')), StoredUndo)?.by ?? 'unknown')
      : undefined;
    return { ...synopsis, receipt, undoneBy, log: this };
  }

  /** Release 0.2.0 stored only the effects, so the synopsis of one of its changes is made from those. */
  private readSynopsis(folder: string, receipt: string): Synopsis | undefined {
    const stored = readRecord(join(folder, nameRecord(receipt, 'synopsis')), StoredSynopsis);
    if (stored) return stored.synopsis;
    const effects = this.readEffects(receipt);
    const at = parseReceiptTime(receipt);
    return effects && { ...describeEffects(effects), at, by: 'unknown', via: 'unknown' };
  }
}

/** A log entry is what one vault's log knows of a change. */
export interface LogEntry extends Synopsis {
  receipt: string;
  undoneBy: string | undefined;
  log: ChangeLog;
}

/** A receipt is never earlier than the last, so that a clock which goes back does not reorder the changes. */
export function issueReceipt(logs: ChangeLog[]): string {
  const times = logs.map(({ writer }) => readRecord(join(writer.folder, LATEST), Latest)?.time);
  return makeReceipt(Math.max(Date.now(), ...times.map((time = 0) => time + 1)));
}

function describeEffects({
  message,
  tasks,
  files,
  moves = [],
}: Effects): Omit<Synopsis, 'at' | 'by' | 'via'> {
  const paths = [...moves.flatMap(({ from, to }) => [from, to]), ...files.map(({ path }) => path)];
  return {
    message,
    titles: tasks.slice(0, MOST_TITLES).map(quoteTimedTitle),
    taskCount: tasks.length,
    paths: [...new Set(paths)],
    moves: moves.map(({ from, to }) => ({ from, to })),
  };
}
