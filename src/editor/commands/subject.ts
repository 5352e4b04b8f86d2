// Which tasks a command is for.

import * as vscode from 'vscode';
import type { EditorCommand, Values } from '../../changes/actions/action';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { pathOf } from '../notes/note';
import { isBehindDisk } from '../window/buffers';
import { Session } from '../window/session';
import type { RowNode } from '../sidebar/drawn-rows';
import { selectTasks, type Row } from '../sidebar/row';
import type { Dialogue } from './dialogue';
import { pickTask } from './pick-task';

/** A row of the sidebar or of a page. `values` answers what the command would otherwise ask. */
export interface RowSubject {
  row: Pick<Row, 'task' | 'tasks' | 'project'>;
  values?: Values;
}

/** A key in a note passes `cursor`. The palette passes nothing. */
export type Subject = RowSubject | 'cursor' | undefined;

export const isRowSubject = (subject: Subject): subject is RowSubject =>
  typeof subject === 'object' && 'row' in subject;

/** A row of the tree has an id, which a page's row and a drop lack. */
export const isNode = (subject: Subject): subject is RowNode =>
  isRowSubject(subject) && 'id' in subject;

/** The row that a command was run on, with the rest of the selection if it is part of that. */
export function listRows(
  subject: Subject,
  selected: readonly RowSubject[] | undefined,
): readonly RowSubject[] {
  if (!isRowSubject(subject)) return [];
  return selected?.includes(subject) ? selected : [subject];
}

/** The tasks that the user is on, or else the one that they choose. Empty if they back out. */
export async function tasksFor(
  session: Session,
  dialogue: Dialogue,
  subject: Subject,
  selected: readonly RowSubject[] | undefined,
  { id, title }: Pick<EditorCommand, 'id' | 'title'>,
): Promise<Task[]> {
  // A heading's tasks can be postponed together. No other key should reach rows that are folded away.
  const rows = listRows(subject, selected).filter(
    ({ row }) => !isNode(subject) || id === 'postpone' || !row.tasks,
  );
  const tasks =
    subject === 'cursor' ? await tasksAtCursor(session) : selectTasks(rows.map(({ row }) => row));
  if (tasks.length > 0) return [...new Map(tasks.map((task) => [task.id, task])).values()];
  // A page's button for a whole list sends no task once each of its rows has been dealt with.
  if (rows.some(({ row }) => row.tasks))
    throw new Refusal('Every task of that list has been dealt with already.');
  const picked = await pickTask(session, dialogue, id, title);
  return picked ? [picked] : [];
}

/** The tasks on the lines that the active editor has selected, from a read of its present text. */
export async function tasksAtCursor(session: Session): Promise<Task[]> {
  const editor = vscode.window.activeTextEditor;
  const path = editor && pathOf(session, editor.document.uri);
  if (!editor || path === undefined) return [];
  const { document, selections } = editor;
  const { version } = document;
  const stretches = selections.map(({ start, end }) => ({
    first: start.line + 1,
    // A selection of whole lines ends at the start of the next one.
    last: end.line + Number(end.character > 0 || end.line === start.line),
  }));
  await session.readLocal();
  const tasks = await session.engine.tasksAt(path, stretches);
  if (document.version !== version || (await isBehindDisk(document)))
    throw new Refusal('The note changed just now, so its lines may have moved. Try again.');
  return tasks;
}
