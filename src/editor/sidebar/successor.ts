import type { DrawnRows, RowNode } from './drawn-rows';

/** A row's place is, for that row and for each row above it, the siblings up to it. */
type Place = { parent: RowNode | undefined; passed: Set<RowNode> }[];

export function notePlace(drawn: DrawnRows, node: RowNode): Place {
  const { parent } = node;
  const siblings = drawn.listChildren(parent);
  const passed = new Set(siblings.slice(0, siblings.indexOf(node) + 1));
  return [{ parent, passed }, ...(parent ? notePlace(drawn, parent) : [])];
}

/** Finds the row that follows a place after a redraw. At the end of a group, that is the group's last row. */
export function findSuccessor(drawn: DrawnRows, place: Place): RowNode | undefined {
  // Postpone on a heading takes all of its tasks, so the keyboard goes on into an open one.
  const enter = (found: RowNode, end: 0 | -1): RowNode => {
    const isOpenHeading = found.parent && !found.row.task && found.row.isExpanded;
    const inner = isOpenHeading ? drawn.listChildren(found).at(end) : undefined;
    return inner ? enter(inner, end) : found;
  };
  for (const { parent, passed } of place) {
    if (parent && !drawn.isDrawn(parent)) continue;
    const siblings = drawn.listChildren(parent);
    const next = siblings[siblings.findLastIndex((each) => passed.has(each)) + 1];
    if (next) return enter(next, 0);
    const last = parent?.parent ? undefined : siblings.at(-1);
    if (last) return enter(last, -1);
  }
  return undefined;
}
