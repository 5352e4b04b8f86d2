import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { count, listInWords } from '../../core/words';
import type { Buffers } from '../../disk/buffers';
import { isNote } from '../../disk/paths';
import { futureRealPath } from '../../disk/real-path';
import { decode } from '../../markdown/text/encoding';
import { withoutLinks } from './escape';
import type { SavedTexts } from './saved-texts';

const MOST_NAMED = 5;
/** VS Code gives an extension's save action 1.5 seconds, and there may be several. */
const OTHER_SAVE_MS = 5000;

const onDisk = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === 'file');

export const lendBuffers = (savedTexts: SavedTexts): Buffers => ({
  unsaved() {
    const dirty = onDisk().filter(({ isDirty, fileName }) => isDirty && isNote(fileName));
    const entries = dirty.flatMap((document) => {
      const unsaved = { text: document.getText(), savedAs: savedTexts.listDigests(document) };
      return [document.fileName, findRealFile(document.fileName)].map(
        (file) => [file, unsaved] as const,
      );
    });
    return Promise.resolve(new Map(entries));
  },

  find(file) {
    const document = documentAt(file);
    if (!document || !(document.isDirty || canSaveCleanly(document)))
      return Promise.resolve(undefined);
    const { version, isDirty } = document;
    return Promise.resolve({ file, text: document.getText(), version, isDirty });
  },

  async replace(buffer, text) {
    const document = documentAt(buffer.file);
    if (document?.version !== buffer.version) return false;
    if (!(await vscode.workspace.applyEdit(smallestEdit(document, text)))) return false;
    // If the user typed meanwhile, saving would save that behind their back.
    const isOursAlone = !buffer.isDirty && document.version === buffer.version + 1;
    if (isOursAlone && !(await save(document))) {
      void vscode.window.showWarningMessage(
        'The note was changed in its editor, but could not be saved. Save it there, or undo.',
      );
    }
    return true;
  },
});

/** Asks whether to save the notes that a change is waiting for. Returns true once all are saved. */
export async function offerToSave(files: string[]): Promise<boolean> {
  const names = files.map((file) => basename(file));
  const subject =
    names.length > MOST_NAMED
      ? count(names.length, 'note')
      : withoutLinks(listInWords(names, 'and'));
  const choice = await vscode.window.showWarningMessage(
    `Save ${subject} first?`,
    {
      modal: true,
      detail:
        'This change cannot be made over unsaved text, since Revert would take back only a part of it.',
    },
    'Save',
  );
  if (!choice) return false;
  const unsaved = onDisk().filter(
    ({ isDirty, fileName }) => isDirty && files.includes(findRealFile(fileName)),
  );
  for (const document of unsaved) if (!(await save(document))) return false;
  return true;
}

/** Says whether the active editor has yet to reload a note that changed on the disk. */
export async function isBehindDisk(document: vscode.TextDocument): Promise<boolean> {
  const saved = decode(await readFile(document.fileName)).text;
  const isSame = saved.replaceAll('\r', '') === document.getText().replaceAll('\r', '');
  return !isSame && !document.isDirty && isActive(document);
}

/** A note can be open through a link, or in another case than the disk's. */
export function findRealFile(fileName: string): string {
  try {
    return futureRealPath(fileName);
  } catch {
    return fileName;
  }
}

const documentAt = (file: string): vscode.TextDocument | undefined =>
  onDisk()
    .filter((document) => findRealFile(document.fileName) === file)
    .sort((a, b) => Number(b.isDirty) - Number(a.isDirty))[0];

const shows = (tab: vscode.Tab | undefined, { uri }: vscode.TextDocument): boolean =>
  tab?.input instanceof vscode.TabInputText && tab.input.uri.toString() === uri.toString();

const isActive = (document: vscode.TextDocument): boolean =>
  shows(vscode.window.tabGroups.activeTabGroup.activeTab, document);

/**
 * Save actions would change other lines, and VS Code can skip them only for the active editor. A
 * note that they would touch is changed on the disk instead, and its editor reloads it. So is a
 * document that VS Code still holds after its tab has closed.
 */
function canSaveCleanly(document: vscode.TextDocument): boolean {
  if (isActive(document)) return true;
  const settings = vscode.workspace.getConfiguration(undefined, document);
  const hasActions =
    SAVE_ACTIONS.some((name) => settings.get(name) === true) ||
    Object.keys(settings.get('editor.codeActionsOnSave') ?? {}).length > 0;
  return (
    !hasActions &&
    vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => shows(tab, document)))
  );
}

const SAVE_ACTIONS = [
  'editor.formatOnSave',
  'files.trimTrailingWhitespace',
  'files.insertFinalNewline',
  'files.trimFinalNewlines',
];

/** Replaces only the stretch that differs, which leaves the cursor and the folds where they are. */
function smallestEdit(document: vscode.TextDocument, text: string): vscode.WorkspaceEdit {
  const old = document.getText();
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  // Neither end may fall between the halves of an emoji or of a CRLF.
  if (/[\r\ud800-\udbff]/.test(old.charAt(start - 1))) start--;
  let kept = 0;
  while (kept < shorter - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  if (kept > 0 && /[\r\ud800-\udbff]/.test(old.charAt(old.length - kept - 1))) kept--;

  const edit = new vscode.WorkspaceEdit();
  const [from, to] = [document.positionAt(start), document.positionAt(old.length - kept)];
  edit.replace(document.uri, new vscode.Range(from, to), text.slice(start, text.length - kept));
  return edit;
}

async function save(document: vscode.TextDocument): Promise<boolean> {
  if (isActive(document))
    await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
  return !document.isDirty || (await document.save()) || waitForOtherSave(document);
}

/** VS Code refuses to save a note while Auto Save is running the save actions for it. */
async function waitForOtherSave(document: vscode.TextDocument): Promise<boolean> {
  const end = performance.now() + OTHER_SAVE_MS;
  while (document.isDirty && performance.now() < end) await sleep(50);
  return !document.isDirty;
}
