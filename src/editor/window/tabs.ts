import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { describeError } from '../../core/refusal';
import type { NoteMove } from '../engine/protocol';
import { findRealFile } from './buffers';
import type { Vaults } from './vaults';

type FileTab = vscode.Tab & { input: vscode.TabInputText | vscode.TabInputCustom };

/** A receipt is dated when its change is planned, which is somewhat before the note goes. */
const PLANNING_MS = 60_000;

/**
 * Has each tab of a note that was moved show it at its new place. VS Code does that only for its own
 * renames, and saving in a tab that was left behind would bring the note back as a second copy.
 */
export class TabFollower {
  private readonly queue = pLimit(1);
  /** These moves lead back from each move that was followed, since an undo is not listed as a move. */
  private readonly returns = new Map<string, NoteMove>();
  private checkedAt = Date.now();

  constructor(
    private readonly vaults: Vaults,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  follow(moves: NoteMove[]): Promise<void> {
    return this.run(async () => {
      for (const move of moves) await this.moveTabs(move);
    });
  }

  /** Follows what the command line, an agent or another window has moved since the last call. */
  catchUp(listMoves: (since: number) => Promise<NoteMove[]>): Promise<void> {
    return this.run(async () => {
      const since = this.checkedAt - PLANNING_MS;
      this.checkedAt = Date.now();
      const lost = listFileTabs()
        .filter(({ input, isDirty }) => !isDirty && !existsSync(input.uri.fsPath))
        .map(({ input }) => findRealFile(input.uri.fsPath));
      if (lost.length === 0) return;
      for (const move of [...(await listMoves(since)), ...this.returns.values()]) {
        const { from, to } = this.findFiles(move);
        if (lost.includes(findRealFile(from)) && existsSync(to)) await this.moveTabs(move);
      }
    });
  }

  /** The move has been made by then, so a tab that cannot follow must not make it look refused. */
  private run(job: () => Promise<void>): Promise<void> {
    return this.queue(job).catch((error: unknown) => {
      this.log.error(`A tab could not follow its note: ${describeError(error)}`);
    });
  }

  private findFiles({ vault, from, to }: NoteMove): Record<'from' | 'to', string> {
    const { root } = this.vaults.find(vault);
    return { from: join(root, from), to: join(root, to) };
  }

  private async moveTabs(move: NoteMove): Promise<void> {
    const { from, to } = this.findFiles(move);
    const file = findRealFile(from);
    const tabs = findTabs(file);
    if (tabs.length === 0) return;
    this.returns.delete(from);
    this.returns.set(to, { ...move, from: move.to, to: move.from });
    for (const tab of tabs) await reopen(tab, vscode.Uri.file(to));
    // Opening outdates VS Code's tab objects. A tab that was typed in since has text that is
    // nowhere else.
    const left = findTabs(file).filter(({ isDirty }) => !isDirty);
    await vscode.window.tabGroups.close(left, true);
  }
}

/**
 * Runs a command that was given from the active note, and gives that note the keyboard again if its
 * tab has followed it. Following takes no focus, since a picker or the sidebar may have it.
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

const listFileTabs = (): FileTab[] =>
  vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(isFileTab);

const findTabs = (realFile: string): FileTab[] =>
  listFileTabs().filter(({ input }) => findRealFile(input.uri.fsPath) === realFile);

async function reopen(
  { group, input, isActive, isPinned }: FileTab,
  target: vscode.Uri,
): Promise<void> {
  const { viewColumn } = group;
  const editor = vscode.window.visibleTextEditors.find(
    (each) => each.viewColumn === viewColumn && each.document.uri.fsPath === input.uri.fsPath,
  );
  const viewType = input instanceof vscode.TabInputCustom ? input.viewType : 'default';
  await vscode.commands.executeCommand('vscode.openWith', target, viewType, {
    viewColumn,
    selection: editor?.selection,
    // A tab that opens in front makes its group the active one, and Save would then miss the note
    // being typed in. A tab that is opened behind comes forward when the old one closes.
    background: !(isActive && group.isActive),
    preserveFocus: true,
    // A preview would take the place of another note's.
    preview: false,
  });
  if (isPinned) await vscode.commands.executeCommand('workbench.action.pinEditor', target);
}
