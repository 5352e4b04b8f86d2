import { LiveReads } from '../../src/day/live-reads';
import { takeSnapshot } from '../../src/editor/engine/snapshot';
import { buildGroups } from '../../src/editor/sidebar/groups';
import { makeVault } from './vault';

/** Every row, with each list unfolded to `limit` rows. */
export async function draw(files, connections, limit = 50) {
  const { app } = makeVault(files, connections);
  const live = new LiveReads(app, () => {});
  await live.refresh('decision').all;
  const walk = (rows, depth, parent) =>
    rows.flatMap((row) => {
      const node = { id: row.id, row, parent };
      return [{ ...row, depth, node }, ...walk(row.children?.(limit) ?? [], depth + 1, node)];
    });
  const unfolded = new Map();
  for (;;) {
    const rows = walk(buildGroups(takeSnapshot(app, live, unfolded)), 0);
    const folded = rows.filter(({ fold }) => fold && !fold.isUnfolded);
    if (folded.length === 0) return { app, live, rows };
    for (const { fold } of folded) unfolded.set(fold.key, limit);
  }
}

export const outline = (rows) =>
  rows.map(
    ({ depth, time, label, description }) =>
      `${'  '.repeat(depth)}${time ? `${time} ` : ''}${label}${description ? ` (${description})` : ''}`,
  );

/** The rows of one top-level group, its heading included. */
export function rowsOfGroup(rows, id) {
  const first = rows.findIndex((row) => row.id === id);
  const end = rows.findIndex(({ depth }, index) => index > first && depth === 0);
  return rows.slice(first, end < 0 ? undefined : end);
}
