import type * as vscode from 'vscode';
import { count } from '../../core/words';
import type { BlockResult, QueryNote } from '../../day/queries';
import type { Session } from '../window/session';

export const toQueryNote = ({ vaults }: Session, document: vscode.TextDocument): QueryNote => ({
  path: undefined,
  ...vaults.locate(document.uri),
  text: document.getText(),
});

export const MARKDOWN: vscode.DocumentSelector = { language: 'markdown', scheme: 'file' };

export const tallyInWords = ({ shown, total }: BlockResult): string =>
  shown < total ? `${shown} of ${count(total, 'task')}` : count(total, 'task');
