// A source lists only what was finished lately, but a line that links to its task can be of any age.
import type { Day } from '../core/day';
import { mergeLists } from '../core/lists';
import { once } from '../core/once';
import { linkIn } from '../sources';
import type { Reading } from '../sources/contract/source';
import { isVaultReading } from '../vault';

/** The aliases of the vault's open lines, with the day's lists first. It uses only what the saved lists hold, so it parses no note. */
export function listAliases(readings: Reading[], day: Day): string[] {
  const lists = readings.find(isVaultReading)?.lists(day);
  if (!lists) return [];
  const { today, inbox, upcoming = [], anytimeTallies = [] } = lists;
  return [
    ...new Set([
      ...[...today, ...inbox].flatMap(({ aliases = [] }) => aliases),
      ...upcoming.flatMap(({ title }) => linkIn(title)?.alias ?? []),
      ...anytimeTallies.flatMap(({ aliases = [] }) => aliases),
    ]),
  ];
}

/** The same readings, in which each source has said which of the linked tasks are finished. */
export async function followLinks(readings: Reading[], day: Day): Promise<Reading[]> {
  if (!readings.some((reading) => reading.lookUpLinks !== undefined)) return readings;
  const aliases = listAliases(readings, day);
  return Promise.all(readings.map(async (reading) => reading.lookUpLinks?.(aliases) ?? reading));
}

/** Builds the function that says whether a line links to a to-do or an issue that is finished. */
export function finishedLinkFinder(
  readings: Reading[],
  day: Day,
): (line: { title: string }) => boolean {
  const finished = once(() => {
    const { logbook, finishedEarlier = [] } = mergeLists(
      readings.filter((reading) => !isVaultReading(reading)).map((reading) => reading.lists(day)),
    );
    const today = logbook.flatMap(({ task, aliases = [] }) => [task.id, ...aliases]);
    return new Set([...finishedEarlier, ...today]);
  });
  return ({ title }) => {
    const link = linkIn(title);
    return link !== undefined && finished().has(link.alias);
  };
}
