import * as vscode from 'vscode';
import type { BlockResult } from '../../day/queries';
import { count } from '../../core/words';
import { mayHoldBlock } from '../../query/fences';
import { whenRead } from '../window/freshness';
import type { Session } from '../window/session';
import { MARKDOWN, toQueryNote } from './note';

/** Shows a count above each query block of a visible note, and the reason under a line that is wrong. */
export function registerBlockLenses(session: Session): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('freshlist queries');
  const changed = new vscode.EventEmitter<void>();
  let lenses = new Map<vscode.TextDocument, vscode.CodeLens[]>();

  const runAll = async (): Promise<void> => {
    const found = new Map<vscode.TextDocument, vscode.CodeLens[]>();
    for (const { document } of vscode.window.visibleTextEditors) {
      if (!vscode.languages.match(MARKDOWN, document)) continue;
      const note = toQueryNote(session, document);
      const { snapshot } = session;
      const results =
        snapshot && note.path !== undefined && mayHoldBlock(note.text)
          ? await session.engine.runBlocks(note, 0)
          : [];
      const errors = results.flatMap((result) => toDiagnostics(result, document));
      diagnostics.set(document.uri, errors);
      if (!snapshot || results.length === 0) continue;
      const counts = results.map((result) => toLens(result, whenRead(snapshot), document));
      found.set(document, counts);
    }
    const hadAny = lenses.size > 0;
    lenses = found;
    if (hadAny || found.size > 0) changed.fire();
  };
  const update = (): void => session.runInBackground('lenses', runAll);

  return vscode.Disposable.from(
    diagnostics,
    changed,
    session.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)),
    vscode.languages.registerCodeLensProvider(MARKDOWN, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses: (document) => lenses.get(document),
    }),
  );
}

function toLens(result: BlockResult, when: string, { uri }: vscode.TextDocument): vscode.CodeLens {
  const { line = 1, error } = result;
  return new vscode.CodeLens(new vscode.Range(line - 1, 0, line - 1, 0), {
    title: error ? '$(warning) Cannot be run' : `${count(result.total, 'task')} · ${when}`,
    command: 'freshlist.showResults',
    arguments: [{ uri, line }],
  });
}

function toDiagnostics(
  { line = 1, error, errorAt }: BlockResult,
  document: vscode.TextDocument,
): vscode.Diagnostic[] {
  if (!error) return [];
  const wholeLine = { line, start: 0, end: Number.MAX_SAFE_INTEGER };
  const at = errorAt && errorAt.end > errorAt.start ? errorAt : wholeLine;
  const range = document.validateRange(
    new vscode.Range(at.line - 1, at.start, at.line - 1, at.end),
  );
  return [Object.assign(new vscode.Diagnostic(range, error), { source: 'Freshlist' })];
}
