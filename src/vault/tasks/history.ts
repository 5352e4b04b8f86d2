import { join } from 'node:path';
import * as z from 'zod';
import { groupBy } from '../../core/collections';
import { selectExpired } from '../../disk/expiry';
import { KEPT_MS, type Records } from '../../disk/journal';
import { readRecord } from '../../disk/records';
import type { Entry } from '../../markdown/tasks/entry';
import type { FinishedLine, HistoryChange, Rename } from '../../sources/contract/plan';
import { computeId, computeRevision } from './ids';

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

/** What Freshlist's changes of the last week did that the notes do not show. */
export class History {
  readonly renamed: (Rename & { at: number })[];
  readonly finished: (FinishedLine & { at: number })[];
  private readonly finishedByPath: Map<string, Map<string, FinishedLine>>;
  /** Those too that look expired, and are kept on the disk in case the clock is wrong. */
  private readonly stored: Pick<History, 'renamed' | 'finished'>;

  constructor(folder: string) {
    const { renamed = [], finished = [] } = readRecord(join(folder, FILE), Stored) ?? {};
    this.stored = { renamed, finished };
    const isKept = ({ at }: { at: number }): boolean => Date.now() - at < KEPT_MS;
    this.renamed = renamed.filter(isKept);
    this.finished = finished.filter(isKept);
    this.finishedByPath = new Map(
      [...groupBy(this.finished, ({ path }) => path)].map(([path, lines]) => [
        path,
        new Map(
          lines.flatMap((line) => [
            [line.id, line],
            [line.revision, line],
          ]),
        ),
      ]),
    );
  }

  /** The id finds a line that was edited since, and the revision one that has gained a namesake. */
  findFinish(path: string, entry: Entry): FinishedLine | undefined {
    const lines = this.finishedByPath.get(path);
    return lines && (lines.get(computeId(path, entry)) ?? lines.get(computeRevision(path, entry)));
  }

  /** What to store so that this change is remembered too. */
  recordsAfter({ renamed, finished, reopened }: HistoryChange): Records {
    if (renamed.length + finished.length + reopened.length === 0) return {};
    const at = Date.now();
    const next = new Map(renamed.map(({ from, to }) => [from.id, to]));
    const ended = new Set([...finished, ...reopened].map(({ id }) => id));
    const stored: z.infer<typeof Stored> = {
      format: FORMAT,
      renamed: [
        // An id that several tasks have had keeps a rename for each, so that it is known to be ambiguous.
        ...withoutExpired(this.stored.renamed)
          .map((old) => ({ ...old, to: next.get(old.to.id) ?? old.to }))
          .filter(({ from, to }) => next.get(from.id)?.id !== to.id),
        ...renamed.map((rename) => ({ ...rename, at })),
      ]
        .filter(({ from, to }) => from.id !== to.id)
        .slice(-MOST_KEPT),
      finished: [
        ...withoutExpired(this.stored.finished)
          .filter(({ id }) => !ended.has(id))
          .map((old) => ({ ...old, id: next.get(old.id)?.id ?? old.id })),
        ...finished.map((line) => ({ ...line, at })),
      ].slice(-MOST_KEPT),
    };
    return { [FILE]: JSON.stringify(stored) };
  }
}

function withoutExpired<T extends { at: number }>(records: T[]): T[] {
  const expired = new Set(selectExpired(records, KEPT_MS));
  return records.filter((record) => !expired.has(record));
}

/** What to store in the state folder so that a change is remembered. */
export const historyRecords = (folder: string, change: HistoryChange): Records =>
  new History(folder).recordsAfter(change);
