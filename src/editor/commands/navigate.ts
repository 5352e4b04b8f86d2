import * as vscode from 'vscode';
import { isSameNote, type NoteAddress } from '../../core/address';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { describeSource } from '../../sources';
import { isBehindDisk } from '../window/buffers';
import { focusSidebar, type Session } from '../window/session';
import type { RowNode } from '../sidebar/drawn-rows';
import type { OpenTarget } from '../sidebar/row';
import { pickNext } from './pick-next';
import type { Commands } from './register';

export const NAVIGATION_COMMANDS: Commands = {
  async refresh({ session, sidebar: { ticks, hold } }) {
    await ticks.written();
    // Reading first means one redraw instead of two. A click during a second one would be lost.
    if (hold.isActive) await session.readLocal();
    hold.end();
    await session.refresh('everything');
    if (!session.snapshot) await focusSidebar();
  },

  async open({ session }, subject: OpenTarget | RowNode) {
    const target = 'row' in subject ? subject.row.opens : subject;
    if (target) await open(session, target);
  },

  async whatsNext({ session }) {
    const task = await pickNext(session);
    if (task) await open(session, { task });
  },

  showMore: ({ sidebar }, last: RowNode) => sidebar.showMore(last),
};

async function open(session: Session, target: OpenTarget): Promise<void> {
  if ('task' in target) await openTask(session, target.task);
  else if ('heading' in target) {
    const outlines = (await session.readLocal())?.lists.outlines ?? [];
    const { headings = [] } = outlines.find((each) => isSameNote(each, target)) ?? {};
    const namesakes = headings.filter(({ text }) => text === target.heading);
    await showNote(session, target, namesakes[target.occurrence]?.line);
  } else await showNote(session, target, target.line);
  void session.refresh('hint');
}

async function openTask(session: Session, task: Task): Promise<void> {
  const { id, kind, vault, path, url = '' } = task;
  const source = describeSource(task.source);
  if (source?.show) return source.show(id);
  if (path === undefined) {
    await vscode.env.openExternal(vscode.Uri.parse(url, true));
    return;
  }
  if (kind === 'note' || kind === 'file') return showNote(session, { vault, path });
  if (task.filtered) return showNote(session, { vault, path }, task.line);
  const now = await session.engine.findTask(task);
  if (!now)
    throw new Refusal(
      'not-found',
      `${quoteTitle(task)} is no longer in ${path}: it was reworded, moved or deleted.`,
    );
  return showNote(session, { vault, path }, now.line);
}

export async function showNote(session: Session, note: NoteAddress, line?: number): Promise<void> {
  const caret =
    line === undefined ? undefined : new vscode.Position(line - 1, Number.MAX_SAFE_INTEGER);
  // The cursor is placed as the editor opens, so that it cannot be pulled back from under the first key.
  const editor = await vscode.window.showTextDocument(session.vaults.toUri(note), {
    selection: caret && new vscode.Range(caret, caret),
  });
  if (!caret) return;
  // The line was found on the disk, which the editor may not have caught up with, or only just now.
  if (await isBehindDisk(editor.document))
    await vscode.commands.executeCommand('workbench.action.files.revert');
  else if (editor.selection.active.line === caret.line) return;
  const end = editor.document.validatePosition(caret);
  editor.selection = new vscode.Selection(end, end);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
