import * as vscode from 'vscode';
import type { Values } from '../../changes/actions/action';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { isBehindDisk } from '../window/buffers';
import type { Session } from '../window/session';
import type { RowNode } from '../sidebar/drawn-rows';
import { selectTasks, type Row } from '../sidebar/row';
import type { Sidebar } from '../sidebar/tree';
import type { Dialogue } from './dialogue';
import { pickTask } from './pick-task';

/** The sidebar and the pages pass a row to a command. `values` answers what the command would ask. */
export interface RowSubject {
  row: Pick<Row, 'task' | 'tasks' | 'claim' | 'project' | 'vault'>;
  values?: Values;
}

/** A subject is what a command was run on. From the palette it has no rows. */
interface Subject {
  /** The rows are the one that was aimed at, and the rest of the selection if it is part of that. */
  rows: RowSubject['row'][];
  /** Only a row of the tree has a node. A page's row and a drop have none. */
  node?: RowNode | undefined;
  values?: Values | undefined;
  isAtCursor?: boolean;
}

/** A call is one run of a command. */
export interface Call extends Subject {
  session: Session;
  sidebar: Sidebar;
  dialogue: Dialogue;
}

/** A menu passes a row and the selected rows, and a key in a note passes `cursor`. */
export function readSubject(argument: unknown, selected: unknown): Subject {
  if (!argument || typeof argument !== 'object' || !('row' in argument))
    return { rows: [], isAtCursor: argument === 'cursor' };
  const subjects = Array.isArray(selected) && selected.includes(argument) ? selected : [argument];
  return {
    rows: (subjects as RowSubject[]).map(({ row }) => row),
    node: 'id' in argument ? (argument as RowNode) : undefined,
    values: (argument as RowSubject).values,
  };
}

/** Returns the tasks that the user is on, or else the one that they pick, or none if they back out. */
export async function chooseTasks(call: Call, id: string, title: string): Promise<Task[]> {
  // A heading's tasks can be postponed together. No other key should reach rows that are folded away.
  const rows = call.rows.filter(({ tasks }) => !call.node || id === 'postpone' || !tasks);
  const tasks = call.isAtCursor ? await tasksAtCursor(call.session) : selectTasks(rows);
  if (tasks.length > 0) return [...new Map(tasks.map((task) => [task.id, task])).values()];
  // A page's button for a whole list sends no task once each of its rows has been dealt with.
  if (rows.some((row) => row.tasks))
    throw new Refusal('not-found', 'Every task of that list has been dealt with already.');
  const picked = await pickTask(call.session, call.dialogue, id, title);
  return picked ? [picked] : [];
}

/** Returns the vault that some tasks are of, since a project's name or a path means something only within one. */
export function findCommonVault(tasks: Task[], title: string): string | undefined {
  const [vault, another] = new Set(tasks.flatMap((task) => task.vault ?? []));
  if (another)
    throw new Refusal('invalid', `${title.replace('…', '')} is for one vault at a time.`);
  return vault;
}

/** Finds the tasks on the lines that the active editor has selected, from a read of its present text. */
export async function tasksAtCursor(session: Session): Promise<Task[]> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !session.vaults.locate(editor.document.uri)) return [];
  const { document, selections } = editor;
  const { version } = document;
  const stretches = selections.map(({ start, end }) => ({
    first: start.line + 1,
    // A selection of whole lines ends at the start of the next one.
    last: end.line + Number(end.character > 0 || end.line === start.line),
  }));
  await session.readLocal();
  // The address is taken after the read, which brings the vaults' names.
  const note = session.vaults.locate(document.uri);
  const tasks = note ? await session.engine.tasksAt(note, stretches) : [];
  if (document.version !== version || (await isBehindDisk(document)))
    throw new Refusal(
      'changed',
      'The note changed just now, so its lines may have moved. Try again.',
    );
  return tasks;
}
