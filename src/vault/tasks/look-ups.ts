// These questions need only a few of a vault's notes, and so do not pay for a whole read.
import type { SourceStatus } from '../../core/answers';
import type { Review } from '../../core/review';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { noteName } from '../../core/words';
import { describeCause } from '../../disk/errors';
import { readBytes } from '../../disk/read';
import { decode } from '../../markdown/text/encoding';
import { readDailyBodies, type DailyBodies } from './bodies';
import { listInboxNotes } from './read-contents';
import { listChecks, toCheck, loadDailyOutline } from './daily-outline';
import { openRoot, toVaultStatus, type VaultScan } from '../notes/scan';

export type WantedBodies = Record<'today' | 'previous', boolean>;

/** The status has the shape of para-vault-mcp's `daily_review_status`, with a few fields added. */
export interface DayLookUp extends DailyBodies {
  day: Day;
  vault: string | undefined;
  dailyNotePath: string;
  dailyNoteExists: boolean;
  inboxItemCount: number;
  inboxItems: { name: string; path: string }[];
  endOfDayChecks: Review['endOfDayChecks'] | undefined;
  sources: SourceStatus[];
}

/** Lists the daily folder and the inbox, and reads two notes at most. */
export async function lookUpDay(
  scan: VaultScan,
  day: Day,
  wanted: WantedBodies,
): Promise<DayLookUp> {
  const outline = (await loadDailyOutline(scan, day))();
  const inbox = await listInboxNotes(scan);
  return {
    day,
    vault: scan.label,
    dailyNotePath: outline.path,
    dailyNoteExists: outline.exists,
    inboxItemCount: inbox.length,
    inboxItems: inbox.map(({ path }) => ({ name: noteName(path), path })),
    endOfDayChecks: outline.exists ? listChecks(outline).map(toCheck) : undefined,
    ...(await readDailyBodies(scan, outline, wanted)),
    sources: [toVaultStatus(scan)],
  };
}

/** Reads a file that is no note, such as the hand-off. A missing file gives undefined. */
export function readVaultFile(root: string, path: string): string | undefined {
  const files = openRoot(root);
  try {
    const bytes = readBytes(files.absolute(path));
    return bytes && decode(bytes).text;
  } catch (error) {
    throw new Refusal('unreadable', `Cannot read ${path}: ${describeCause(error)}.`);
  }
}
