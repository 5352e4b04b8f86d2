import { mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { writeFiles } from '../../support/files';

export const DAY = new Date().toLocaleDateString('sv');
export const TODAY = `Daily/${DAY}.md`;
export const extension = vscode.extensions.getExtension('freshlist.freshlist');
export const workspace = vscode.workspace.workspaceFolders[0].uri.fsPath;

export const command = (name, ...args) =>
  vscode.commands.executeCommand(`freshlist.${name}`, ...args);
export const setting = (name, value) =>
  vscode.workspace.getConfiguration('freshlist').update(name, value, true);
export const newFolder = () => mkdtempSync(join(dirname(workspace), 'folder-'));

/** Retries an assertion until it holds. The limit only ends a wait that never would. */
export async function eventually(check) {
  for (const giveUpAt = Date.now() + 30_000; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
    }
  }
}

/** The rows under a group of the sidebar, as its tree view would ask for them. */
export function listRows(label) {
  const { sidebar } = extension.exports;
  const group = sidebar.getChildren().find(({ row }) => row.label === label);
  return group ? sidebar.getChildren(group) : [];
}

export const listLabels = (group) => listRows(group).map(({ row }) => row.label);

/** A new vault outside the workspace, chosen through the setting and read once. */
export async function chooseVault(files) {
  const root = newFolder();
  writeFiles(root, files);
  await setting('vault', root);
  await command('refresh');
  return {
    root,
    write: (more) => writeFiles(root, more),
    read: (path = TODAY) => readFileSync(join(root, path), 'utf8'),
    show: (path = TODAY) =>
      vscode.window.showTextDocument(vscode.Uri.file(join(root, path)), { preview: false }),
  };
}

export async function tidyUp() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  for (const name of ['things.enabled', 'things.database', 'vault']) await setting(name, undefined);
}

/** code-server passes on no exit code, so a suite's outcome goes to a file. */
export function report(outcome) {
  const file = process.env.SUITE_RESULTS;
  writeFileSync(`${file}.part`, JSON.stringify(outcome));
  renameSync(`${file}.part`, file);
}
