import type { Task } from '../../core/task';
import { cutNotes, mixRevision, tidyNotes, type TaskNotes } from '../../core/task-notes';
import { revisionFrom } from '../../disk/digest';

/** Makes the fields that stand for whole notes in a list. */
export function summarizeNotes(whole: string): TaskNotes {
  const notes = cutNotes(whole);
  return {
    notes,
    notesRevision: revisionFrom([whole]),
    notesTruncated: notes === whole ? undefined : true,
  };
}

/** Gives a task of another app its notes as a list has them, and a revision that covers them. */
export function withNotes(task: Task, text: string | null | undefined): Task {
  const whole = tidyNotes(text);
  if (whole === undefined) return task;
  const fields = summarizeNotes(whole);
  return { ...task, ...fields, revision: mixRevision(task.revision, fields.notesRevision) };
}
