import type { Clock } from '../../core/clock';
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
  const headingRows = (limit: number): Row[] => {
    const seen = new Map<string, number>();
    const rows = headings.map(({ text }): Row => {
      const occurrence = seen.get(text) ?? 0;
      seen.set(text, occurrence + 1);
      return {
        id: `daily/heading ${occurrence} ${text}`,
        label: plainTitle(text),
        icon: 'symbol-text',
        opens: { path, heading: text, occurrence },
      };
    });
    return paged('daily/headings', rows, limit, (row) => row);
  };
  const open: Row = exists
    ? { id: 'daily/open', label: "Open today's note", icon: 'go-to-file', opens: { path } }
    : {
        id: 'daily/create',
        label: "Create today's note",
        icon: 'new-file',
        command: 'freshlist.openTodaysNote',
      };
  return {
    id: exists ? 'daily' : 'daily/missing',
    label: 'Daily note',
    description: exists ? noteName(path) : 'not created yet',
    tooltip: () => [path],
    isExpanded: !exists,
    children: (limit) => [
      ...(headings.length > 0 ? headingRows(limit) : [open]),
      ...blocks,
      ...paged('daily/checks', checks, limit, (check) => taskRow('daily', check, clock)),
      ...(previous
        ? [
            {
              id: 'daily/previous',
              label: 'Previous note',
              description: noteName(previous),
              icon: 'history',
              opens: { path: previous },
            },
          ]
        : []),
    ],
  };
}
