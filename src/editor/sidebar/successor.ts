import type { DrawnRows, RowNode } from './drawn-rows';

/**
 * Notes where a row is, and builds the function that finds the next row after a redraw: the one that
 * follows whatever is left of the rows up to it. At the end of a group it is that group's last row.
 */
export function successorFinder(drawn: DrawnRows, node: RowNode): () => RowNode | undefined {
  const levels: { parent: RowNode | undefined; passed: Set<RowNode> }[] = [];
  for (let each: RowNode | undefined = node; each; each = each.parent) {
    const siblings = drawn.childrenOf(each.parent);
    levels.push({
      parent: each.parent,
      passed: new Set(siblings.slice(0, siblings.indexOf(each) + 1)),
    });
  }
  // Postpone on a heading takes all of its tasks, so the keyboard goes on into an open one.
  const enter = (found: RowNode, end: 0 | -1): RowNode => {
    const isOpenHeading = found.parent && !found.row.task && found.row.isExpanded;
    const inner = isOpenHeading ? drawn.childrenOf(found).at(end) : undefined;
    return inner ? enter(inner, end) : found;
  };
  return () => {
    for (const { parent, passed } of levels) {
      if (parent && !drawn.isDrawn(parent)) continue;
      const siblings = drawn.childrenOf(parent);
      const next = siblings[siblings.findLastIndex((each) => passed.has(each)) + 1];
      if (next) return enter(next, 0);
      const last = parent?.parent ? undefined : siblings.at(-1);
      if (last) return enter(last, -1);
    }
    return undefined;
  };
}
