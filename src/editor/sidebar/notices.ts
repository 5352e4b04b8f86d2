import { emptyDayInWords } from '../../core/answers';
import { describeSource } from '../../sources';
import { titleSource } from '../../sources/words';
import type { Content } from '../engine/protocol';
import { type Row, warn } from './row';
import { ONTO_TODAY } from './today';

/** Makes the rows above the groups. A day that could not be read must never look like an empty one. */
export function noticesOf(content: Content): Row[] {
  const { pending, down, isWhole, today } = content;
  const fixes = down.flatMap((name) => describeSource(name)?.fixes ?? []);
  const rows: Row[] = [
    ...pending.map(titleSource).map((title) => ({
      id: `pending/${title}`,
      label: `Reading ${title}…`,
      icon: 'loading~spin',
    })),
    // Two sources may be brought back by the same command, which is offered once.
    ...new Map(fixes.map((fix) => [fix.command, { id: `fix/${fix.command}`, ...fix }])).values(),
  ];
  if (today.length > 0 || rows.length > 0) return rows;
  const label = emptyDayInWords(content, isWhole);
  return [{ id: 'empty', label, ...(isWhole ? { icon: 'pass' } : warn(label)), drop: ONTO_TODAY }];
}
