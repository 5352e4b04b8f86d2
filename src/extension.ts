import * as vscode from 'vscode';
import { McpProvider, agentCommands, registerAgents } from './editor/agents';
import { registerBlockLenses } from './editor/notes/lenses';
import { BlockPreview, type MarkdownIt } from './editor/preview/preview';
import { actionCommands } from './editor/commands/actions';
import { connectionCommands } from './editor/commands/connect';
import { findCommands } from './editor/commands/find';
import { fleetCommands } from './editor/commands/fleet';
import { keepingPlace } from './editor/commands/keep-place';
import { navigationCommands } from './editor/commands/navigate';
import { planningCommands } from './editor/commands/planning';
import { registerCommands } from './editor/commands/register';
import { undoCommands } from './editor/commands/undo';
import { registerCompletion } from './editor/notes/completion';
import { registerDiagnostics } from './editor/notes/diagnostics';
import { registerPages } from './editor/pages';
import { Session } from './editor/window/session';
import { Sidebar } from './editor/sidebar/tree';
import { createStatusBar } from './editor/status-bar';
import { registerTaskLinks } from './editor/window/task-links';
import { registerTriggers } from './editor/triggers';

/** VS Code has no way to read a tree or a status bar back, so the tests are handed the parts. */
interface Parts {
  session: Session;
  sidebar: Sidebar;
  statusBar: vscode.StatusBarItem;
  mcp: McpProvider;
}

/** What VS Code's Markdown preview calls. */
interface Exports extends Partial<Parts> {
  extendMarkdownIt(markdown: MarkdownIt): MarkdownIt;
}

export function activate(context: vscode.ExtensionContext): Exports {
  const session = new Session(context);
  const sidebar = new Sidebar(session);
  const statusBar = createStatusBar(session);
  const mcp = new McpProvider(session);
  const preview = new BlockPreview(session);

  context.subscriptions.push(
    registerPages(session, sidebar),
    sidebar,
    statusBar,
    registerTriggers(session, sidebar.view),
    preview,
    registerTaskLinks(session),
    registerBlockLenses(session),
    registerDiagnostics(session),
    registerCompletion(session),
    registerAgents(session, mcp),
    registerCommands(session, sidebar, {
      ...navigationCommands(session, sidebar),
      ...findCommands(session, sidebar),
      ...keepingPlace(session, sidebar, {
        ...actionCommands(session, sidebar),
        ...planningCommands(session, sidebar),
        ...fleetCommands(session, sidebar),
      }),
      ...undoCommands(session, sidebar),
      ...connectionCommands(session),
      ...agentCommands(session),
    }),
    session,
  );
  void session.refresh('hint');
  return {
    extendMarkdownIt: (markdown) => preview.extend(markdown),
    ...(context.extensionMode === vscode.ExtensionMode.Test && {
      session,
      sidebar,
      statusBar,
      mcp,
    }),
  };
}
