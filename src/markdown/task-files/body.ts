// This file reads the body of a task file, which is that task's notes.
import { tidyNotes } from '../../core/task-notes';
import type { Heading } from '../outline/outline';
import { unescapeLine } from '../tasks/notes';
import { findFrontMatter } from '../text/front-matter';

/** Backlog.md marks the parts of a body with these lines. */
const SECTION_MARK = /^<!-- [A-Z_:]{1,40}:(?:BEGIN|END) -->(?:\r\n?|\n|$)/gm;

/** `title` is the heading that holds the task's title, in a tool that keeps it there. */
export function readBody(text: string, title: Heading | undefined): string | undefined {
  const start = findFrontMatter(text)?.end ?? 0;
  const body = title ? text.slice(start, title.start) + text.slice(title.end) : text.slice(start);
  const notes = tidyNotes(body.replace(SECTION_MARK, ''));
  return notes?.includes('\\') ? notes.split('\n').map(unescapeLine).join('\n') : notes;
}
