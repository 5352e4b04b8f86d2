import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import type { NoteAddress } from '../../core/address';
import { Refusal } from '../../core/refusal';
import { pathWithin } from '../../disk/paths';
import type { OpenVault } from '../engine/protocol';

/** The window's vaults turn a file into a note's address and back, and know which files are in view. */
export class Vaults {
  list: OpenVault[] = [];
  private lastEdited: string | undefined;

  /** The file that had the keyboard last is stored, since a window may be reloaded with a page in front of it. */
  constructor({ workspaceState, subscriptions }: vscode.ExtensionContext) {
    this.lastEdited =
      vscode.window.activeTextEditor?.document.uri.toString() ?? workspaceState.get('lastEdited');
    const listener = vscode.window.onDidChangeActiveTextEditor((editor) => {
      this.lastEdited = editor?.document.uri.toString() ?? this.lastEdited;
      if (this.list.length > 1) void workspaceState.update('lastEdited', this.lastEdited);
    });
    subscriptions.push(listener);
  }

  /** Only the engine reads a configuration, so each vault goes by its folder until the first snapshot. */
  open(roots: string[]): void {
    this.list = roots.map((root) => {
      const name = basename(root);
      return { root, name, label: roots.length > 1 ? name : undefined };
    });
  }

  /** Gives the address of a file, or undefined if it is in no vault. */
  locate({ scheme, fsPath }: vscode.Uri): NoteAddress | undefined {
    const addresses = this.list.flatMap(({ root, label }) => {
      const path = scheme === 'file' && pathWithin(root, fsPath);
      return path ? { vault: label, path } : [];
    });
    // A vault may lie in a folder that another vault excludes, so the nearest root wins.
    return addresses.sort((a, b) => a.path.length - b.path.length)[0];
  }

  /** Returns the vault of that name, or the first if there is no name. */
  find(name: string | undefined): OpenVault {
    const vault = this.list.find((each) => name === undefined || each.name === name);
    if (!vault) throw new Refusal('not-found', 'That vault is no longer open in this window.');
    return vault;
  }

  toUri({ vault, path }: NoteAddress): vscode.Uri {
    return vscode.Uri.file(join(this.find(vault).root, path));
  }

  /**
   * Lists the files that the user may be looking at, the likeliest first. VS Code has no active editor
   * while a page or a preview is in front, so the file that had the keyboard last counts while it has a tab.
   */
  listInView(): vscode.Uri[] {
    const { all, activeTabGroup } = vscode.window.tabGroups;
    const open = all.flatMap(({ tabs }) => tabs.flatMap(listShown));
    const shown = [
      ...listShown(activeTabGroup.activeTab),
      ...open.filter((uri) => uri.toString() === this.lastEdited),
      ...vscode.window.visibleTextEditors.map(({ document }) => document.uri),
    ];
    // A side of a diff, whether Git's or a change's, has its file's path under another scheme.
    return shown.map(({ fsPath }) => vscode.Uri.file(fsPath));
  }
}

function listShown(tab: vscode.Tab | undefined): vscode.Uri[] {
  const input = tab?.input;
  if (input instanceof vscode.TabInputTextDiff) return [input.modified, input.original];
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom
    ? [input.uri]
    : [];
}
