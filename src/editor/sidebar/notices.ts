import { emptyDayInWords } from '../../core/answers';
import type { SourceName } from '../../core/task';
import { describeSource, sourceTitle } from '../../sources';
import type { Content } from '../engine/protocol';
import type { Row } from './row';
import { ONTO_TODAY } from './today';

/** The commands that may bring these sources back, once each. */
function fixRows(down: SourceName[]): Row[] {
  const fixes = down.flatMap((name) => describeSource(name)?.fixes ?? []);
  return [...new Map(fixes.map((fix) => [fix.command, fix])).values()].map(
    ({ label, icon, command }) => ({
      id: `fix/${command}`,
      label,
      icon,
      command: `freshlist.${command}`,
    }),
  );
}

/** The rows above the groups. A day that could not be read must never look like an empty one. */
export function noticesOf(content: Content): Row[] {
  const { pending, down, isWhole, today } = content;
  const rows: Row[] = [
    ...pending.map((name) => ({
      id: `pending/${name}`,
      label: `Reading ${sourceTitle(name)}…`,
      icon: 'loading~spin',
    })),
    ...fixRows(down),
  ];
  if (today.length > 0 || rows.length > 0) return rows;
  const label = emptyDayInWords(content, isWhole);
  return [
    {
      id: 'empty',
      label,
      icon: isWhole ? 'pass' : 'warning',
      tone: isWhole ? undefined : 'warning',
      drop: ONTO_TODAY,
    },
  ];
}
