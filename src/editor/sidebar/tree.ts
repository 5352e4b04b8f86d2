import * as vscode from 'vscode';
import { isolate } from '../../core/direction';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import type { DaySnapshot } from '../engine/protocol';
import { withoutLinks } from '../window/escape';
import { reportFailure } from '../window/feedback';
import { describeFreshness } from '../window/freshness';
import { focusSidebar, type Session, VIEW_ID } from '../window/session';
import { mapTasks } from './nested-tasks';
import { dragAndDrop } from './dragging';
import { DrawnRows, type RowNode } from './drawn-rows';
import { trackFocusedRow } from './focused-row';
import { buildGroups } from './groups';
import { listFixes } from './notices';
import { Hold } from './hold';
import type { Row } from './row';
import { Ticks } from './ticks';
import { toTooltip, toTreeItem } from './tree-item';

const LEAVE_DEMO: Row = {
  id: 'demo',
  label: 'Demo vault',
  description: 'click to leave',
  icon: 'beaker',
  command: 'leaveDemo',
};

const CONFIRM_GUESS: Row = {
  id: 'guess',
  label: 'This vault is a guess',
  description: 'click to confirm or change it',
  icon: 'question',
  command: 'confirmVault',
};

/** Draws the session's snapshot. Drawing reads no source, so it cannot race with a refresh. */
export class Sidebar implements vscode.TreeDataProvider<RowNode> {
  private readonly changed = new vscode.EventEmitter<RowNode[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly getTreeItem = toTreeItem;
  readonly view: vscode.TreeView<RowNode>;
  readonly hold: Hold;
  readonly ticks: Ticks;
  /** The focused row is known only in a command that one of the tree's key bindings runs. */
  readonly focusedRow: () => RowNode | undefined;
  readonly drawn = new DrawnRows();
  /** This snapshot is the session's, or while rows are held still, the one from before the hold. */
  private snapshot: DaySnapshot | undefined;

  constructor(private readonly session: Session) {
    // If VS Code managed the boxes, ticking a parent would tick all of its sub-tasks.
    this.view = vscode.window.createTreeView(VIEW_ID, {
      treeDataProvider: this,
      manageCheckboxStateManually: true,
      canSelectMany: true,
      dragAndDropController: dragAndDrop(),
    });
    this.hold = new Hold(this.view, () => {
      this.ticks.forget();
      this.follow();
    });
    this.ticks = new Ticks(session, this.hold, () => this.draw());
    this.focusedRow = trackFocusedRow(this.view);
    this.view.onDidChangeCheckboxState(({ items }) => {
      if (items.length === 0) this.onLostClick();
      for (const [node, state] of items)
        this.onClick(node, state === vscode.TreeItemCheckboxState.Checked);
    });
    this.view.onDidCollapseElement(({ element: { row } }) => {
      if (row.fold) session.engine.unfold(row.fold.key).catch(() => undefined);
    });
    session.onDidChange(() => {
      if (!session.snapshot) this.hold.end();
      if (!this.hold.isActive) this.follow();
    });
    const onBlur = vscode.window.onDidChangeWindowState(({ focused }) => {
      if (!focused) this.hold.end();
    });
    session.keep(this.view, this.changed, onBlur);
    // `npm start` sets this, so that the window that it opens shows what it was opened for.
    if (process.env.FRESHLIST_REVEAL) void focusSidebar();
  }

  getChildren(node?: RowNode): RowNode[] | Promise<RowNode[]> {
    const children = (): RowNode[] => this.drawn.listChildren(node);
    return node?.row.fold?.isUnfolded === false ? this.unfold(node).then(children) : children();
  }

  getParent({ parent }: RowNode): RowNode | undefined {
    return parent;
  }

  /** Doubles the limit of the list that this row ends. */
  async showMore({ parent }: RowNode): Promise<void> {
    if (!parent) return;
    parent.limit *= 2;
    await this.unfold(parent);
    this.draw();
  }

  resolveTreeItem(item: vscode.TreeItem, { row }: RowNode): vscode.TreeItem {
    if (row.tooltip) item.tooltip = toTooltip(row.tooltip());
    return item;
  }

  /** Ends a hold, since the user has asked for rows to move. */
  private async unfold({ row: { fold }, limit }: RowNode): Promise<void> {
    if (fold) await this.session.engine.unfold(fold.key, limit);
    this.hold.end();
  }

  private onClick(node: RowNode, isTicked: boolean): void {
    const { task } = node.row;
    if (!task) return;
    node.isTicked = isTicked;
    this.ticks
      .setStatus(task, isTicked ? 'done' : 'open')
      .catch((error: unknown) => reportFailure(this.session, 'tick', error));
  }

  /**
   * While a list is being redrawn, VS Code has forgotten the rows that are still on the screen. It
   * reports a click on one of their boxes with no row, and a guess could finish the wrong task.
   */
  private onLostClick(): void {
    this.hold.begin();
    const cause = 'Tick it again: the list changed just as you clicked. Nothing was written.';
    reportFailure(this.session, 'tick', new Refusal('unsupported', cause));
  }

  /** The message is above the rows and moves them, so it waits for the end of a hold too. */
  private follow(): void {
    const { snapshot, crash, vaults } = this.session;
    const warning = crash ?? (snapshot && describeFreshness(snapshot).warning);
    const message = warning && withoutLinks(warning);
    if (this.view.message !== message) this.view.message = message;
    this.view.title = vaults.list.map(({ name }) => isolate(name)).join(', ') || undefined;
    this.snapshot = snapshot;
    this.draw();
  }

  private draw(): void {
    const outdated = this.drawn.update(this.rows(), this.hold.isActive);
    if (outdated === 'all') this.changed.fire(undefined);
    // VS Code queues row updates for a hidden view, and would later ask for rows that no longer exist.
    else if (outdated.length > 0) this.changed.fire(this.view.visible ? outdated : undefined);
  }

  private rows(): Row[] {
    // With no rows, an engine that cannot start would leave no way to the vaults that it refused.
    if (!this.snapshot) return this.session.crash ? listFixes(['vault']) : [];

    // Auto-save would take the "unsaved" mark off again just as the user goes to click that row.
    const autoSaves = vscode.workspace.getConfiguration('files').get('autoSave') !== 'off';
    const typed = { isBeingTyped: true, ...(autoSaves && { unsaved: undefined }) };
    const shown = (task: Task): Task =>
      this.ticks.shown(task.unsaved ? { ...task, ...typed } : task);
    return [
      ...(this.session.demo ? [LEAVE_DEMO] : []),
      ...(this.session.isGuess ? [CONFIRM_GUESS] : []),
      ...buildGroups({ ...this.snapshot, lists: mapTasks(this.snapshot.lists, shown) }),
    ];
  }
}
