import { realpathSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Buffers, OpenBuffer } from '../disk/rewrite';
import { isNote } from '../sources/vault/paths';

const onDisk = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === 'file');

export const buffers: Buffers = {
  unsaved() {
    const dirty = onDisk().filter(({ isDirty, fileName }) => isDirty && isNote(fileName));
    return Promise.resolve(
      new Map(
        dirty.flatMap((document) =>
          [document.fileName, realFileOf(document)].map((file) => [file, document.getText()]),
        ),
      ),
    );
  },

  find(file) {
    const document = documentAt(file);
    // VS Code keeps a closed document around for a while, and nobody can undo in that.
    if (!document || !(document.isDirty || hasTab(document))) return Promise.resolve(undefined);
    const { version, isDirty } = document;
    return Promise.resolve({ file, text: document.getText(), version, isDirty });
  },

  async replace(buffer, text) {
    const document = documentAt(buffer.file);
    if (document?.version !== buffer.version) return false;
    if (!(await vscode.workspace.applyEdit(smallestEdit(document, buffer, text)))) return false;
    // If the user typed meanwhile, saving would save that behind their back.
    const isOursAlone = !buffer.isDirty && document.version === buffer.version + 1;
    if (isOursAlone && !(await save(document))) {
      void vscode.window.showWarningMessage(
        'The note was changed in its editor, but could not be saved. Save it there, or undo.',
      );
    }
    return true;
  },
};

/** A note can be open through a link, or in another case than the disk's. */
function realFileOf({ fileName }: vscode.TextDocument): string {
  try {
    return realpathSync.native(fileName);
  } catch {
    return fileName;
  }
}

const documentAt = (file: string): vscode.TextDocument | undefined =>
  onDisk()
    .filter((document) => realFileOf(document) === file)
    .sort((a, b) => Number(b.isDirty) - Number(a.isDirty))[0];

const hasTab = ({ uri }: vscode.TextDocument): boolean =>
  vscode.window.tabGroups.all.some(({ tabs }) =>
    tabs.some(
      ({ input }) =>
        input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    ),
  );

/** Replaces only the stretch that differs, which leaves the cursor and the folds where they are. */
function smallestEdit(
  document: vscode.TextDocument,
  { text: old }: OpenBuffer,
  text: string,
): vscode.WorkspaceEdit {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  // Neither end may fall between the halves of an emoji or of a CRLF.
  if (/[\r\ud800-\udbff]/.test(old.charAt(start - 1))) start--;
  let kept = 0;
  while (kept < shorter - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  if (kept > 0 && /[\r\ud800-\udbff]/.test(old.charAt(old.length - kept - 1))) kept--;

  const edit = new vscode.WorkspaceEdit();
  const range = new vscode.Range(
    document.positionAt(start),
    document.positionAt(old.length - kept),
  );
  edit.replace(document.uri, range, text.slice(start, text.length - kept));
  return edit;
}

/** Format on Save would change other lines. VS Code can skip it only for the active editor. */
async function save(document: vscode.TextDocument): Promise<boolean> {
  const active = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (active instanceof vscode.TabInputText && active.uri.toString() === document.uri.toString()) {
    await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  }
  return !document.isDirty || (await document.save()) || !document.isDirty;
}
