import type * as vscode from 'vscode';
import { count } from '../../core/words';
import type { BlockResult, QueryNote } from '../../day/queries';
import { pathWithin } from '../../disk/paths';
import type { Session } from '../window/session';

/** Undefined outside the vault. */
export const pathOf = ({ vault }: Session, { scheme, fsPath }: vscode.Uri): string | undefined =>
  vault && scheme === 'file' ? pathWithin(vault, fsPath) : undefined;

export const noteOf = (session: Session, document: vscode.TextDocument): QueryNote => ({
  path: pathOf(session, document.uri),
  text: document.getText(),
});

export const MARKDOWN: vscode.DocumentSelector = { language: 'markdown', scheme: 'file' };

export const tallyInWords = ({ shown, total }: BlockResult): string =>
  shown < total ? `${shown} of ${count(total, 'task')}` : count(total, 'task');
