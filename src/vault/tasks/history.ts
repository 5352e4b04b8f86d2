import { join } from 'node:path';
import * as z from 'zod';
import { selectExpired } from '../../disk/expiry';
import type { Records } from '../../disk/journal';
import { KEPT_MS } from '../../disk/kept';
import { readRecord } from '../../disk/records';
import type { Entry } from '../../markdown/tasks/entry';
import type { FinishedLine, HistoryChange, Rename } from '../../sources/contract/plan';
import { computeId, computeLineRevision } from './ids';

const FILE = 'history.json';
const FORMAT = 1;
/** Every read parses the file, so a week of very many changes keeps only its latest. */
const MOST_KEPT = 5000;

const Version = z.object({ id: z.string(), revision: z.string() });
const StoredRename = z.object({ from: Version, to: Version });
const StoredFinish = Version.extend({
  path: z.string(),
  day: z.string(),
  was: z.string(),
  became: z.string(),
});
const Stored = z.object({
  format: z.literal(FORMAT),
  renamed: z.array(StoredRename.extend({ at: z.number() })),
  finished: z.array(StoredFinish.extend({ at: z.number() })),
});
type Stored = z.infer<typeof Stored>;

const readStored = (folder: string): Stored =>
  readRecord(join(folder, FILE), Stored) ?? { format: FORMAT, renamed: [], finished: [] };

/** A record that looks expired is ignored, but stays on the disk for a while in case the clock is wrong. */
const isRecent = ({ at }: { at: number }): boolean => Date.now() - at < KEPT_MS;

/** The history holds what Freshlist's changes of the last week did that the notes do not show. */
export class History {
  readonly renamed: Rename[];
  readonly finished: (FinishedLine & { at: number })[];
  private readonly byVersion: Map<string, FinishedLine>;
  private readonly paths: Set<string>;

  constructor(folder: string) {
    const { renamed, finished } = readStored(folder);
    this.renamed = renamed.filter(isRecent);
    this.finished = finished.filter(isRecent);
    this.paths = new Set(this.finished.map(({ path }) => path));
    this.byVersion = new Map(
      this.finished.flatMap((line) =>
        [line.id, line.revision].map((key) => [`${line.path}\n${key}`, line]),
      ),
    );
  }

  /** The id finds a line that was edited since, and the revision one that has gained a namesake. */
  findFinish(path: string, entry: Entry): FinishedLine | undefined {
    if (!this.paths.has(path)) return undefined;
    const find = (key: string): FinishedLine | undefined => this.byVersion.get(`${path}\n${key}`);
    return find(computeId(path, entry)) ?? find(computeLineRevision(path, entry));
  }
}

/** Returns what to store in the state folder so that a change is remembered. */
export function historyRecords(
  folder: string,
  { renamed, finished, reopened }: HistoryChange,
): Records {
  if (renamed.length + finished.length + reopened.length === 0) return {};
  const earlier = readStored(folder);
  const at = Date.now();
  const next = new Map(renamed.map(({ from, to }) => [from.id, to]));
  const ended = new Set([...finished, ...reopened].map(({ id }) => id));
  const stored: Stored = {
    format: FORMAT,
    renamed: [
      // An id that several tasks have had keeps a rename for each, so that it is known to be ambiguous.
      ...withoutExpired(earlier.renamed)
        .map((old) => ({ ...old, to: next.get(old.to.id) ?? old.to }))
        .filter(({ from, to }) => next.get(from.id)?.id !== to.id),
      ...renamed.map((rename) => ({ ...rename, at })),
    ]
      .filter(({ from, to }) => from.id !== to.id)
      .slice(-MOST_KEPT),
    finished: [
      ...withoutExpired(earlier.finished)
        .filter(({ id }) => !ended.has(id))
        .map((old) => ({ ...old, id: next.get(old.id)?.id ?? old.id })),
      ...finished.map((line) => ({ ...line, at })),
    ].slice(-MOST_KEPT),
  };
  return { [FILE]: JSON.stringify(stored) };
}

function withoutExpired<T extends { at: number }>(records: T[]): T[] {
  const expired = new Set(selectExpired(records));
  return records.filter((record) => !expired.has(record));
}
