import type { Review, SourceStatus } from '../core/answers';
import { noteName } from '../core/words';
import type { Body, WantedBodies } from '../vault';
import { chooseVault, type DayContext } from './context';
import { checksOf } from './review';

/** The shape of para-vault-mcp's `daily_review_status`, with the day, the path and the sources added. */
export interface DayStatus {
  day: string;
  vault?: string;
  dailyNotePath: string;
  dailyNoteExists: boolean;
  inboxItemCount: number;
  inboxItems: { name: string; path: string }[];
  previousDailyNotePath?: string;
  endOfDayChecks?: Review['endOfDayChecks'];
  dailyNoteBody?: Body;
  previousDailyNoteBody?: Body;
  sources: SourceStatus[];
}

export async function dayStatus(
  context: DayContext,
  bodies: WantedBodies,
  vaultName?: string,
): Promise<DayStatus> {
  const vault = chooseVault(context, vaultName);
  const { day } = context.clock();
  const { outline, inbox, body, previousBody, status } = await vault.lookUpDay(day, bodies);
  return {
    day,
    vault: vault.label,
    dailyNotePath: outline.path,
    dailyNoteExists: outline.exists,
    inboxItemCount: inbox.length,
    inboxItems: inbox.map((path) => ({ name: noteName(path), path })),
    previousDailyNotePath: outline.previous,
    endOfDayChecks: outline.exists ? checksOf(outline) : undefined,
    dailyNoteBody: body,
    previousDailyNoteBody: previousBody,
    sources: [status],
  };
}
