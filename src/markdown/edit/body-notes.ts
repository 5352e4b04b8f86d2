// This file adds notes to the body of a task file.
import { endsWithLines, tidyNotes } from '../../core/task-notes';
import type { Syntax } from '../fields/syntax';
import { findLineBreak } from '../text/cursor';
import type { Splice } from '../text/splice';
import { insertionAtEnd } from './insertion-points';
import { toPlainLines } from './plain-lines';

/** Backlog.md ends its section for notes with this line. */
const END_OF_NOTES = /(?:\r\n?|\n)<!-- SECTION:NOTES:END -->/;

/** Adds a paragraph to the tool's own section for notes, or else to the end. */
export function appendToBody(text: string, notes: string, syntax: Syntax): Splice[] {
  const lines = toPlainLines(notes, syntax, false);
  const before = text.slice(0, END_OF_NOTES.exec(text)?.index);
  if (endsWithLines(tidyNotes(before), lines.join('\n'))) return [];
  const { at, lead } = insertionAtEnd(before);
  const added = (lead + lines.join('\n')).replaceAll('\n', findLineBreak(text));
  return [{ start: at, end: at, text: added }];
}
