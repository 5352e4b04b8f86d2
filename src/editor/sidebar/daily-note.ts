import type { NoteAddress } from '../../core/address';
import type { Clock } from '../../core/clock';
import { countOccurrences } from '../../core/collections';
import { noteName, plainTitle } from '../../core/words';
import type { SidebarLists } from '../engine/protocol';
import { paged, type Row } from './row';
import { taskRow } from './task-rows';

/** Lists today's headings, its End-of-Day checks and the previous note, or offers to create today's. */
export function dailyNoteGroup(
  { vault, path, exists, headings, checks, previous }: SidebarLists['outlines'][number],
  clock: Clock,
  blocks: Row[],
): Row {
  const id = vault === undefined ? 'daily' : `daily ${vault}`;
  const occurrences = countOccurrences(headings.map(({ text }) => text));
  const headingRow = ({ text }: { text: string }, index: number): Row => ({
    id: `${id}/heading ${occurrences[index] ?? 0} ${text}`,
    label: plainTitle(text),
    icon: 'symbol-text',
    opens: { vault, path, heading: text, occurrence: occurrences[index] ?? 0 },
  });
  const open: Row = exists
    ? { id: `${id}/open`, label: "Open today's note", icon: 'go-to-file', opens: { vault, path } }
    : {
        id: `${id}/create`,
        label: "Create today's note",
        icon: 'new-file',
        command: 'openTodaysNote',
        vault,
      };
  return {
    id: exists ? id : `${id}/missing`,
    label: 'Daily note',
    vault,
    description: exists ? noteName(path) : 'not created yet',
    tooltip: () => [path],
    isExpanded: !exists,
    children: (limit) => [
      ...(headings.length > 0 ? paged(`${id}/headings`, headings, limit, headingRow) : [open]),
      ...blocks,
      ...paged(`${id}/checks`, checks, limit, (check) => taskRow('daily', check, clock)),
      ...(previous ? [previousRow(id, { vault, path: previous })] : []),
    ],
  };
}

const previousRow = (id: string, { vault, path }: NoteAddress): Row => ({
  id: `${id}/previous`,
  label: 'Previous note',
  description: noteName(path),
  icon: 'history',
  opens: { vault, path },
});
