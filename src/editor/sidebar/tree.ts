import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { canFinish, canPlan, canReopen, hasCheckbox, isFinished, type Task } from '../../core/task';
import type { Content } from '../engine/protocol';
import { freshnessOf } from '../freshness';
import { withoutLinks } from '../inert';
import { VIEW_ID, type Session } from '../session';
import { groupsOf } from './groups';
import type { Row } from './row';

const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

const HOLD_STILL_MS = 700;
const LEAVE_DEMO: Row = {
  id: 'demo',
  label: 'Demo vault',
  description: 'click to leave',
  icon: 'beaker',
  command: 'freshlist.leaveDemo',
};

/** Draws the session's snapshot. It does no I/O, so it cannot race with a refresh. */
export class Sidebar implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Row>;
  private drawn: Content | undefined;
  private ticksInHand = 0;

  constructor(private readonly session: Session) {
    // Otherwise ticking a parent would tick all of its sub-tasks.
    this.view = vscode.window.createTreeView(VIEW_ID, {
      treeDataProvider: this,
      manageCheckboxStateManually: true,
    });
    this.view.onDidChangeCheckboxState(({ items }) => {
      for (const [row, state] of items) void this.tick(row, state === Checked);
    });
    session.onDidChange(() => this.draw());
    // `npm start` sets this, so that the window that it opens shows what it was opened for.
    if (process.env.FRESHLIST_REVEAL) void vscode.commands.executeCommand(`${VIEW_ID}.focus`);
  }

  getChildren(row?: Row): Row[] {
    if (row) return row.children?.() ?? [];
    const { snapshot, demo } = this.session;
    return snapshot
      ? [...(demo ? [LEAVE_DEMO] : []), ...groupsOf(snapshot.content, snapshot.clock)]
      : [];
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { id, label, description, icon, task, opens, command } = row;
    const item = new vscode.TreeItem(
      label,
      row.children ? (row.isExpanded ? Expanded : Collapsed) : None,
    );
    item.id = id;
    item.description = description;
    item.accessibilityInformation = { label: description ? `${label}, ${description}` : label };
    if (icon)
      item.iconPath = new vscode.ThemeIcon(
        icon,
        row.isWarning ? new vscode.ThemeColor('list.warningForeground') : undefined,
      );
    if (opens) item.command = { title: 'Open', command: 'freshlist.open', arguments: [opens] };
    else if (command) item.command = { title: label, command };
    if (task) item.contextValue = abilitiesOf(task);
    if (task && hasCheckbox(task)) {
      const action = isFinished(task) ? 'Reopen' : 'Finish';
      item.checkboxState = {
        state: isFinished(task) ? Checked : Unchecked,
        tooltip: action,
        accessibilityInformation: { label: `${action} ${label}` },
      };
    }
    return item;
  }

  resolveTreeItem(item: vscode.TreeItem, { tooltip }: Row): vscode.TreeItem {
    if (!tooltip) return item;
    // `appendText` also makes every space unbreakable, and a long title then wraps inside its words.
    const asText = (line: string): string =>
      new vscode.MarkdownString()
        .appendText(line)
        .value.replace(/(?<!\\)&nbsp;/g, ' ')
        .trim();
    const paragraphs = tooltip()
      .filter(Boolean)
      .map((paragraph) => paragraph.split('\n').map(asText).join('  \n'));
    item.tooltip = new vscode.MarkdownString(paragraphs.join('\n\n'));
    return item;
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }

  private draw(): void {
    const { snapshot, crash } = this.session;
    const warning = crash ?? (snapshot && freshnessOf(snapshot).warning);
    const message = warning && withoutLinks(warning);
    if (this.view.message !== message) this.view.message = message;
    if (this.ticksInHand > 0 || snapshot?.content === this.drawn) return;
    this.drawn = snapshot?.content;
    this.changed.fire(undefined);
  }

  /** A redraw swallows a click that is under way, so the rows hold still through a run of ticks. */
  private async tick(row: Row, isTicked: boolean): Promise<void> {
    this.ticksInHand++;
    const command = isTicked ? 'freshlist.finish' : 'freshlist.reopen';
    await Promise.allSettled([vscode.commands.executeCommand(command, row), sleep(HOLD_STILL_MS)]);
    this.ticksInHand--;
    // If the write was refused, nothing has changed except the box, which has to be put back.
    this.drawn = undefined;
    this.draw();
  }
}

/** The words that the menus in package.json look for. */
const abilitiesOf = (task: Task): string =>
  [
    canFinish(task) && 'finishable',
    canReopen(task) && 'reopenable',
    canPlan(task) && 'plannable',
    task.claimedBy && 'claimed',
    task.path?.includes('/') && !task.noteDay && 'inFolder',
  ]
    .filter(Boolean)
    .join(' ');
