import { randomUUID } from 'node:crypto';
import { describeRow, FIRST_PAGE, type Row, isTicked } from './row';

/** VS Code holds a node for each row. The node stays the same object while the row stays in its group. */
export interface RowNode {
  /** VS Code knows the node by this id, which stays while its task is retyped. */
  id: string;
  row: Row;
  appearance: string;
  /** `isTicked` is the box on the screen, which a click changes without a redraw. */
  isTicked: boolean | undefined;
  parent: RowNode | undefined;
  /** The limit is how many of the node's children are listed. */
  limit: number;
  /** A node has children only once VS Code has asked for them. */
  children?: RowNode[];
}

/**
 * Remembers what is on the screen, so that as little as possible is redrawn. VS Code rebuilds the
 * checkboxes of a redrawn row and of all the rows under it, and a click on one of them is lost.
 */
export class DrawnRows {
  private roots: RowNode[] = [];
  /** Retyped rows have kept these ids, and VS Code refuses a second row with one of them. */
  private readonly keptIds = new Set<string>();

  listChildren(parent?: RowNode): RowNode[] {
    if (!parent) return this.roots;
    parent.children ??=
      parent.row.children?.(parent.limit).map((row) => this.createNode(row, parent)) ?? [];
    return parent.children;
  }

  /** Returns false once a row, or one above it, has left the tree. */
  isDrawn(node: RowNode): boolean {
    const { parent } = node;
    return (!parent || this.isDrawn(parent)) && this.listChildren(parent).includes(node);
  }

  /**
   * Takes the new top level, and returns the rows to redraw, or `all`. A held row is redrawn only for its
   * box or an edit to its task, since a click may be on its way.
   */
  update(rows: Row[], isHeld: boolean): RowNode[] | 'all' {
    const { nodes, outdated } = this.updateLevel(undefined, this.roots, rows, isHeld);
    this.roots = nodes;
    return outdated;
  }

  private createNode(row: Row, parent: RowNode | undefined): RowNode {
    return {
      id: this.keptIds.has(row.id) ? `${row.id} ${randomUUID()}` : row.id,
      row,
      parent,
      limit: FIRST_PAGE,
      appearance: sumUpAppearance(row),
      isTicked: isTicked(row),
    };
  }

  private updateLevel(
    parent: RowNode | undefined,
    drawn: RowNode[],
    rows: Row[],
    isHeld: boolean,
  ): { nodes: RowNode[]; outdated: RowNode[] | 'all' } {
    const byId = new Map(drawn.map((node) => [node.row.id, node]));
    const ids = new Set(rows.map(({ id }) => id));
    const outdated: RowNode[] = [];
    const nodes = rows.map((row, index) => {
      const former = drawn[index];
      const isRetyped = former && !ids.has(former.row.id) && retypes(row, former);
      const node = byId.get(row.id) ?? (isRetyped ? former : undefined);
      if (!node) return this.createNode(row, parent);
      if (node.row.id !== row.id) this.keptIds.add(node.id);
      outdated.push(...this.updateNode(node, row, isHeld));
      return node;
    });
    const isSameOrder =
      nodes.length === drawn.length && nodes.every((node, index) => node === drawn[index]);
    return { nodes, outdated: isSameOrder ? outdated : 'all' };
  }

  private updateNode(node: RowNode, row: Row, isHeld: boolean): RowNode[] {
    // A box that is rebuilt under a resting pointer opens its tooltip over the next row's box.
    const isSpared =
      isHeld && (row.children !== undefined || row.task?.revision === node.row.task?.revision);
    const boxesBefore = boxesUnder(node);
    const level =
      node.children &&
      this.updateLevel(node, node.children, row.children?.(node.limit) ?? [], isHeld);
    const outdatedBelow = level?.outdated ?? [];
    Object.assign(node, { row, children: level?.nodes });

    // When a box is redrawn by itself, VS Code ticks or unticks its parent's to match, even in a
    // view that manages its own boxes. Redrawing from the parent does not set that off.
    const wouldSpread = node.isTicked !== undefined && boxesUnder(node) !== boxesBefore;
    const appearance = sumUpAppearance(row);
    const hasNewAppearance = appearance !== node.appearance && !isSpared;
    if (
      outdatedBelow !== 'all' &&
      !wouldSpread &&
      !hasNewAppearance &&
      node.isTicked === isTicked(row)
    )
      return outdatedBelow;
    Object.assign(node, { appearance, isTicked: isTicked(row) });
    return [node];
  }
}

/**
 * A task's id follows its title, so each key that is typed in one makes another task of it. Its row
 * is kept all the same. Otherwise the whole list would be redrawn just as the user reaches for a box.
 */
const retypes = ({ task }: Row, { row: former }: RowNode): boolean =>
  task?.isBeingTyped === true &&
  task.path === former.task?.path &&
  task.vault === former.task?.vault &&
  task.line === former.task?.line;

/** Sums up all that VS Code is told about a row. What a click opens is looked up at the click. */
const sumUpAppearance = (row: Row): string =>
  JSON.stringify([
    row.time,
    row.label,
    describeRow(row),
    row.tooltip?.(),
    row.icon,
    row.tone,
    row.command,
    row.children && [row.isExpanded],
    row.task && [row.task.revision, row.task.status, row.task.finishedElsewhere],
  ]);

const boxesUnder = ({ children = [] }: RowNode): string =>
  children.map(({ isTicked }) => isTicked).join();
