/**
 * Gives each node that the roots lead to the list of those that it shares a circle with, itself
 * included. This is Tarjan's algorithm with a stack of its own, since a chain can be as long as a vault.
 */
export function findComponents<Node>(
  roots: Iterable<Node>,
  listSuccessors: (node: Node) => Node[],
): Map<Node, Node[]> {
  const components = new Map<Node, Node[]>();
  const unassigned: Node[] = [];
  const positions = new Map<Node, number>();
  const path: { position: number; lowest: number; successors: Iterator<Node, undefined> }[] = [];
  const enter = (node: Node): void => {
    const position = unassigned.push(node) - 1;
    positions.set(node, position);
    path.push({ position, lowest: position, successors: listSuccessors(node).values() });
  };

  for (const root of roots) {
    if (!positions.has(root)) enter(root);
    for (let step; (step = path.at(-1));) {
      const { done, value: next } = step.successors.next();
      if (!done) {
        const position = positions.get(next);
        if (position === undefined) enter(next);
        else if (!components.has(next)) step.lowest = Math.min(step.lowest, position);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.lowest = Math.min(caller.lowest, step.lowest);
      if (step.lowest < step.position) continue;
      const members = unassigned.splice(step.position);
      for (const member of members) components.set(member, members);
    }
  }
  return components;
}
