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
  return () => {
    for (const { parent, passed } of levels) {
      if (parent && !drawn.isDrawn(parent)) continue;
      const siblings = drawn.childrenOf(parent);
      const next = siblings[siblings.findLastIndex((each) => passed.has(each)) + 1];
      const found = next ?? (parent?.parent ? undefined : siblings.at(-1));
      if (found) return found;
    }
    return undefined;
  };
}
