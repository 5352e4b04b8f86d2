import * as vscode from 'vscode';
import { isSameNote } from '../../core/address';
import type { ProjectSummary } from '../../core/review';
import type { Drift } from '../../core/drift';
import { MARKDOWN } from './note';
import { fixesFor } from './drift-fixes';
import { withoutIcons } from '../window/escape';
import type { Session } from '../window/session';

/** Shows a project's drift on its front matter while its note is open, with quick fixes. */
export function registerDiagnostics(session: Session): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('freshlist');
  const update = (): void => {
    for (const document of vscode.workspace.textDocuments) {
      const { drift = [] } = findProject(session, document) ?? {};
      if (drift.length === 0 && !collection.has(document.uri)) continue;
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
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
  );
}

function findProject(session: Session, { uri }: vscode.TextDocument): ProjectSummary | undefined {
  const note = session.vaults.locate(uri);
  return note && session.snapshot?.lists.projects.find((each) => isSameNote(each, note));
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
  const project = findProject(session, document);
  if (!project) return [];
  const actions = project.drift
    .filter(({ line }) => line > start.line && line <= end.line + 1)
    .flatMap((drift) =>
      fixesFor(drift, project).map(({ label, command, values, isPreferred }) =>
        Object.assign(new vscode.CodeAction(withoutIcons(label), vscode.CodeActionKind.QuickFix), {
          command: {
            title: label,
            command: `freshlist.${command}`,
            arguments: [{ row: { project: project.name, vault: project.vault }, values }],
          },
          diagnostics: [toDiagnostic(drift, document)],
          isPreferred,
        }),
      ),
    );
  return [...new Map(actions.map((action) => [action.title, action])).values()];
}
