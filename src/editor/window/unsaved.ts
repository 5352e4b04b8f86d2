import * as vscode from 'vscode';
import { isNote } from '../../disk/paths';
import { stateFolder } from '../../disk/state';
import { UnsavedList } from '../../disk/unsaved';
import { findRealFile } from './buffers';
import type { Session } from './session';

/** Tells agents on this machine which notes have unsaved text, since they read the disk. */
export function publishUnsavedNotes(session: Session): void {
  const list = new UnsavedList();
  const publish = (): void => {
    const files = vscode.workspace.textDocuments
      .filter(({ uri, isDirty, fileName }) => uri.scheme === 'file' && isDirty && isNote(fileName))
      .flatMap(({ fileName }) => [fileName, findRealFile(fileName)]);
    list.publish(session.connections?.stateFolder ?? stateFolder(process.env), [...new Set(files)]);
  };
  const publishIfNote = ({ fileName }: vscode.TextDocument): void => {
    if (isNote(fileName)) publish();
  };
  session.keep(
    list,
    vscode.workspace.onDidChangeTextDocument(({ document }) => publishIfNote(document)),
    vscode.workspace.onDidOpenTextDocument(publishIfNote),
    vscode.workspace.onDidSaveTextDocument(publishIfNote),
    vscode.workspace.onDidCloseTextDocument(publishIfNote),
    session.onDidConnect(publish),
  );
  publish();
}
