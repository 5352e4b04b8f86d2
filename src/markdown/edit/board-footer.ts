// The Kanban plugin reads a board's archive and settings from the end of its note, so nothing may be added there.

import { readBoard, findBoardDates } from '../tasks/board';
import { lineEnd, nextLineStart } from '../text/cursor';
import { scanOutline } from '../outline/outline';
import { DEFAULT_SYNTAX } from '../fields/syntax';

const SETTINGS = /^%% kanban:settings/gm;

export const isBoard = (note: string): boolean =>
  findBoardDates(note, DEFAULT_SYNTAX) !== undefined;

/** Cuts off a board's archive and settings, below which no line may be added. Any other note comes back whole. */
export function withoutBoardFooter(note: string): string {
  if (!note.includes('kanban')) return note;
  // A note about the plugin may quote its settings, but does not end with them.
  const hasSettings = isBoard(note) || note.trimEnd().endsWith('%%');
  const lanes = note.slice(0, hasSettings ? [...note.matchAll(SETTINGS)].at(-1)?.index : undefined);
  const { archiveStart = Infinity } = readBoard(lanes, scanOutline(lanes), DEFAULT_SYNTAX) ?? {};
  const end = archiveStart < lanes.length ? lanes.lastIndexOf('***', archiveStart) : lanes.length;
  if (end === note.length) return note;
  const last = note.slice(0, end).trimEnd().length;
  return last === 0 ? '' : note.slice(0, nextLineStart(note, lineEnd(note, last)));
}
