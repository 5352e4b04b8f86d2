import * as vscode from 'vscode';
import { AGENT_COMMANDS } from './editor/agent-set-up';
import { McpProvider, registerAgents } from './editor/agents';
import { registerBlockLenses } from './editor/notes/lenses';
import { BlockPreview, type MarkdownIt } from './editor/preview/preview';
import { ACTION_COMMANDS } from './editor/commands/actions';
import { CONNECTION_COMMANDS } from './editor/commands/connect';
import { FIND_COMMANDS } from './editor/commands/find';
import { FLEET_COMMANDS } from './editor/commands/fleet';
import { keepPlace } from './editor/commands/keep-place';
import { NAVIGATION_COMMANDS } from './editor/commands/navigate';
import { PLANNING_COMMANDS } from './editor/commands/planning';
import { registerCommands } from './editor/commands/register';
import { UNDO_COMMANDS } from './editor/commands/undo';
import { registerCompletion } from './editor/notes/completion';
import { registerDiagnostics } from './editor/notes/diagnostics';
import { PAGES } from './editor/pages';
import { registerChanges } from './editor/pages/changes/commands';
import { registerPage } from './editor/pages/panel';
import { PLAN_COMMANDS } from './editor/pages/plan/commands';
import { registerReminders } from './editor/reminders';
import { Session } from './editor/window/session';
import { Sidebar } from './editor/sidebar/tree';
import { createFreshnessItem, createNowItem } from './editor/status-bar';
import { registerTaskLinks } from './editor/window/task-links';
import { publishUnsavedNotes } from './editor/window/unsaved';
import { registerTriggers } from './editor/triggers';

interface Exports {
  /** VS Code's Markdown preview calls this. */
  extendMarkdownIt(markdown: MarkdownIt): MarkdownIt;
}

export function activate(context: vscode.ExtensionContext): Exports {
  const session = new Session(context);
  const sidebar = new Sidebar(session);
  const statusBar = createFreshnessItem(session);
  const mcp = new McpProvider(session);
  const preview = new BlockPreview(session);

  session.keep(
    statusBar,
    createNowItem(session),
    registerTaskLinks(session),
    registerBlockLenses(session),
    registerDiagnostics(session),
    registerCompletion(session),
  );
  registerTriggers(session, sidebar.view);
  registerReminders(session);
  publishUnsavedNotes(session);
  registerAgents(session, mcp);
  registerCommands(session, sidebar, [
    ...PAGES.map((page) => registerPage(session, page)),
    registerChanges(session),
    PLAN_COMMANDS,
    NAVIGATION_COMMANDS,
    FIND_COMMANDS,
    keepPlace({ ...ACTION_COMMANDS, ...PLANNING_COMMANDS, ...FLEET_COMMANDS }),
    UNDO_COMMANDS,
    CONNECTION_COMMANDS,
    AGENT_COMMANDS,
  ]);
  void session.refresh('hint');
  // VS Code has no way to read a tree or a status bar back, so the tests are handed the parts.
  const isTest = context.extensionMode === vscode.ExtensionMode.Test;
  return {
    extendMarkdownIt: (markdown) => preview.extend(markdown),
    ...(isTest && { session, sidebar, statusBar, mcp }),
  };
}
