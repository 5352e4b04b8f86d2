import { emptyDayInWords } from '../../core/answers';
import type { SourceName } from '../../core/task';
import { describeSource } from '../../sources';
import { titleSource } from '../../sources/words';
import type { SidebarLists } from '../engine/protocol';
import { type Row, warn } from './row';
import { ONTO_TODAY } from './today';

/** Lists the commands that may bring these sources back, once each. */
export function listFixes(down: SourceName[]): Row[] {
  const fixes = down.flatMap((name) => describeSource(name)?.fixes ?? []);
  return [
    ...new Map(fixes.map((fix) => [fix.command, { id: `fix/${fix.command}`, ...fix }])).values(),
  ];
}

/** Makes the rows above the groups. A day that could not be read must never look like an empty one. */
export function listNotices(lists: SidebarLists): Row[] {
  const { pending, down, isWhole, today } = lists;
  const rows: Row[] = [
    ...pending.map(titleSource).map((title) => ({
      id: `pending/${title}`,
      label: `Reading ${title}…`,
      icon: 'loading~spin',
    })),
    ...listFixes(down),
  ];
  if (today.length > 0 || rows.length > 0) return rows;
  const label = emptyDayInWords(lists, isWhole);
  return [{ id: 'empty', label, ...(isWhole ? { icon: 'pass' } : warn(label)), drop: ONTO_TODAY }];
}
