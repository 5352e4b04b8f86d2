import type { Review, SourceStatus } from '../core/answers';
import { noteName } from '../core/words';
import type { DailyBodies, WantedBodies } from '../vault';
import { chooseVault, type DayContext } from './context';
import { listChecks } from './review';

/**
 * The status has the shape of para-vault-mcp's `daily_review_status`, with the day, the path and
 * the sources added.
 */
export interface DayStatus extends DailyBodies {
  day: string;
  vault?: string;
  dailyNotePath: string;
  dailyNoteExists: boolean;
  inboxItemCount: number;
  inboxItems: { name: string; path: string }[];
  endOfDayChecks?: Review['endOfDayChecks'];
  sources: SourceStatus[];
}

export async function dayStatus(
  context: DayContext,
  wanted: WantedBodies,
  vaultName?: string,
): Promise<DayStatus> {
  const vault = chooseVault(context, vaultName);
  const { day } = context.clock();
  const { outline, inbox, bodies, status } = await vault.lookUpDay(day, wanted);
  return {
    day,
    vault: vault.label,
    dailyNotePath: outline.path,
    dailyNoteExists: outline.exists,
    inboxItemCount: inbox.length,
    inboxItems: inbox.map(({ path }) => ({ name: noteName(path), path })),
    endOfDayChecks: outline.exists ? listChecks(outline) : undefined,
    ...bodies,
    sources: [status],
  };
}
