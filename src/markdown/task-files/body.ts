// This file reads the body of a task file, which is that task's notes.
import { tidyNotes } from '../../core/task-notes';
import { scanOutline, type Heading } from '../outline/outline';
import { listCodeLines } from '../outline/spans';
import { unescapeLine } from '../tasks/notes';
import { findFrontMatter } from '../text/front-matter';

/** Backlog.md marks the parts of a body with these lines. */
const SECTION_MARK = /^<!-- [A-Z_:]{1,40}:(?:BEGIN|END) -->(?:\r\n?|\n|$)/gm;

/** `title` is the heading that holds the task's title, in a tool that keeps it there. */
export function readBody(text: string, title: Heading | undefined): string | undefined {
  const start = findFrontMatter(text)?.end ?? 0;
  const body = title ? text.slice(start, title.start) + text.slice(title.end) : text.slice(start);
  const notes = tidyNotes(body.replace(SECTION_MARK, ''));
  if (!notes?.includes('\\')) return notes;
  const code = listCodeLines(scanOutline(notes));
  return notes
    .split('\n')
    .map((line, index) => (code.has(index + 1) ? line : unescapeLine(line)))
    .join('\n');
}
