// This file reads and adds to the body of a task file, which is that task's notes.
import { endsWithLines, tidyNotes } from '../../core/task-notes';
import { insertionAtEnd } from '../edit/insertion-points';
import { toPlainLines } from '../edit/plain-lines';
import type { Syntax } from '../fields/syntax';
import type { Heading } from '../outline/outline';
import { unescapeLine } from '../tasks/notes';
import { findLineBreak } from '../text/cursor';
import { findFrontMatter } from '../text/front-matter';
import type { Splice } from '../text/splice';

/** Backlog.md marks the parts of a body with these lines. */
const SECTION_MARK = /^<!-- [A-Z_:]{1,40}:(?:BEGIN|END) -->(?:\r\n?|\n|$)/gm;
const END_OF_NOTES = /(?:\r\n?|\n)<!-- SECTION:NOTES:END -->/;

/** `title` is the heading that holds the task's title, in a tool that keeps it there. */
export function readBody(text: string, title: Heading | undefined): string | undefined {
  const start = findFrontMatter(text)?.end ?? 0;
  const body = title ? text.slice(start, title.start) + text.slice(title.end) : text.slice(start);
  const notes = tidyNotes(body.replace(SECTION_MARK, ''));
  return notes?.includes('\\') ? notes.split('\n').map(unescapeLine).join('\n') : notes;
}

/** Adds a paragraph to the tool's own section for notes, or else to the end. */
export function appendToBody(text: string, notes: string, syntax: Syntax): Splice[] {
  const lines = toPlainLines(notes, syntax, false);
  const before = text.slice(0, END_OF_NOTES.exec(text)?.index);
  if (endsWithLines(tidyNotes(before), lines.join('\n'))) return [];
  const { at, lead } = insertionAtEnd(before);
  const added = (lead + lines.join('\n')).replaceAll('\n', findLineBreak(text));
  return [{ start: at, end: at, text: added }];
}
