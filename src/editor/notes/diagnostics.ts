import * as vscode from 'vscode';
import type { Drift } from '../../core/drift';
import { pathWithin } from '../../disk/paths';
import { MARKDOWN, pathOf } from './note';
import { fixesFor } from './drift-fixes';
import { withoutIcons } from '../window/escape';
import type { Session } from '../window/session';

/** Shows a project's drift on its front matter while its note is open, with quick fixes. */
export function registerDiagnostics(session: Session): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('freshlist');
  const update = (): void => {
    const { vault = '', snapshot } = session;
    const drifts = new Map(snapshot?.content.projects.map(({ path, drift }) => [path, drift]));
    collection.forEach((uri) => {
      if (!drifts.has(pathWithin(vault, uri.fsPath) ?? '')) collection.delete(uri);
    });
    for (const document of vscode.workspace.textDocuments) {
      const drift =
        document.uri.scheme === 'file' && drifts.get(pathWithin(vault, document.fileName) ?? '');
      if (drift)
        collection.set(
          document.uri,
          drift.map((each) => toDiagnostic(each, document)),
        );
    }
  };
  return vscode.Disposable.from(
    collection,
    vscode.languages.registerCodeActionsProvider(
      MARKDOWN,
      { provideCodeActions: (document, range) => quickFixes(session, document, range) },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    session.onDidChange(update),
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      collection.delete(uri);
    }),
  );
}

function toDiagnostic(
  { kind, message, line }: Drift,
  document: vscode.TextDocument,
): vscode.Diagnostic {
  const { range } = document.lineAt(Math.min(line, document.lineCount) - 1);
  const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
  return Object.assign(diagnostic, { source: 'Freshlist', code: kind });
}

function quickFixes(
  session: Session,
  document: vscode.TextDocument,
  { start, end }: vscode.Range,
): vscode.CodeAction[] {
  const project = session.snapshot?.content.projects.find(
    ({ path }) => path === pathOf(session, document.uri),
  );
  if (!project) return [];
  const actions = project.drift
    .filter(({ line }) => line > start.line && line <= end.line + 1)
    .flatMap((drift) =>
      fixesFor(drift, project).map(({ label, command, values, isPreferred }) =>
        Object.assign(new vscode.CodeAction(withoutIcons(label), vscode.CodeActionKind.QuickFix), {
          command: {
            title: label,
            command: `freshlist.${command}`,
            arguments: [{ row: { project: project.name }, values }],
          },
          diagnostics: [toDiagnostic(drift, document)],
          isPreferred,
        }),
      ),
    );
  return [...new Map(actions.map((action) => [action.title, action])).values()];
}
