import { expect, test } from 'vitest';
import { undo } from '../../src/changes/undo';
import { DAY_MS } from '../../src/core/day';
import { LiveReads } from '../../src/day/live-reads';
import { takeSnapshot } from '../../src/editor/engine/snapshot';
import { buildGroups } from '../../src/editor/sidebar/groups';
import { capture } from '../support/actions';
import { makeVault } from '../support/vault';

test("the sidebar counts today's changes by agents, until they are undone", async () => {
  const vault = makeVault({ 'Inbox.md': '- First\n' }, { now: null });
  const agent = vault.open({}, { actor: { by: 'agent-7', via: 'mcp' } });
  async function findRow(app = vault.app) {
    const live = new LiveReads(app, () => {});
    await live.refresh('decision').all;
    const rows = buildGroups(takeSnapshot(app, live, new Map()));
    return rows.find(({ command }) => command === 'recentChanges')?.label;
  }
  await capture(vault.app, 'Mine');
  expect(await findRow()).toBeUndefined();
  await capture(agent, 'One');
  const { receipt } = await capture(agent, 'Two');
  expect(await findRow()).toBe('Agents made 2 changes today');
  expect(await findRow(vault.open({}, { now: Date.now() + DAY_MS }))).toBeUndefined();
  await undo(vault.app, receipt);
  expect(await findRow()).toBe('Agents made 1 change today');
});
