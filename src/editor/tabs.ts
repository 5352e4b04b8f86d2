import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import type { FileMove } from '../disk/writer';
import { findRealFile } from './buffers';

type FileTab = vscode.Tab & { input: vscode.TabInputText | vscode.TabInputCustom };

/**
 * Has each tab of a note that was moved show it at its new place. VS Code does that only for its own
 * renames, and saving in a tab that was left behind would bring the note back as a second copy.
 */
export async function followMoves(vault: string, moves: FileMove[]): Promise<void> {
  for (const { from, to } of moves) {
    const file = findRealFile(join(vault, from));
    for (const tab of findTabs(file)) await reopen(tab, vscode.Uri.file(join(vault, to)));
    // Opening outdates VS Code's tab objects. One that was typed in since has text that is nowhere else.
    const left = findTabs(file).filter(({ isDirty }) => !isDirty);
    if (left.length > 0) await vscode.window.tabGroups.close(left, true);
  }
}

/**
 * Runs a command that was given from the active note, and gives that note the keyboard again if its
 * tab has followed it. `followMoves` takes no focus, since a picker or the sidebar may have it.
 */
export async function keepKeyboard(command: () => Promise<void>): Promise<void> {
  const before = vscode.window.activeTextEditor?.document.uri;
  await command();
  const hasLeft = before?.scheme === 'file' && !existsSync(before.fsPath);
  if (hasLeft) await vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
}

const isFileTab = (tab: vscode.Tab): tab is FileTab =>
  (tab.input instanceof vscode.TabInputText || tab.input instanceof vscode.TabInputCustom) &&
  tab.input.uri.scheme === 'file';

const findTabs = (realFile: string): FileTab[] =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(isFileTab)
    .filter(({ input }) => findRealFile(input.uri.fsPath) === realFile);

async function reopen(
  { group: { viewColumn }, input, isActive, isPinned }: FileTab,
  target: vscode.Uri,
): Promise<void> {
  const editor = vscode.window.visibleTextEditors.find(
    (each) => each.viewColumn === viewColumn && each.document.uri.fsPath === input.uri.fsPath,
  );
  const viewType = input instanceof vscode.TabInputCustom ? input.viewType : 'default';
  await vscode.commands.executeCommand('vscode.openWith', target, viewType, {
    viewColumn,
    selection: editor?.selection,
    background: !isActive,
    preserveFocus: true,
    // A preview would take the place of another note's.
    preview: false,
  });
  if (isPinned) await vscode.commands.executeCommand('workbench.action.pinEditor', target);
}
