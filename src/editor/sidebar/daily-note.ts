import type { Clock } from '../../core/clock';
import { countOccurrences } from '../../core/collections';
import { noteName, plainTitle } from '../../core/words';
import type { DailyOutline } from '../../vault';
import { paged, type Row } from './row';
import { taskRow } from './task-rows';

/** Today's headings, End-of-Day checks and the previous note; or an offer to create today's. */
export function dailyNoteGroup(
  { path, exists, headings, checks, previous }: DailyOutline,
  clock: Clock,
  blocks: Row[],
): Row {
  const occurrences = countOccurrences(headings.map(({ text }) => text));
  const headingRow = ({ text }: { text: string }, index: number): Row => ({
    id: `daily/heading ${occurrences[index] ?? 0} ${text}`,
    label: plainTitle(text),
    icon: 'symbol-text',
    opens: { path, heading: text, occurrence: occurrences[index] ?? 0 },
  });
  const open: Row = exists
    ? { id: 'daily/open', label: "Open today's note", icon: 'go-to-file', opens: { path } }
    : {
        id: 'daily/create',
        label: "Create today's note",
        icon: 'new-file',
        command: 'openTodaysNote',
      };
  return {
    id: exists ? 'daily' : 'daily/missing',
    label: 'Daily note',
    description: exists ? noteName(path) : 'not created yet',
    tooltip: () => [path],
    isExpanded: !exists,
    children: (limit) => [
      ...(headings.length > 0 ? paged('daily/headings', headings, limit, headingRow) : [open]),
      ...blocks,
      ...paged('daily/checks', checks, limit, (check) => taskRow('daily', check, clock)),
      ...(previous ? [previousRow(previous)] : []),
    ],
  };
}

const previousRow = (path: string): Row => ({
  id: 'daily/previous',
  label: 'Previous note',
  description: noteName(path),
  icon: 'history',
  opens: { path },
});
