import { expect, test } from 'vitest';
import { writeDemoVault } from '../../src/app/demo';
import { DEMO_CALENDAR } from '../../src/app/demo-calendar';
import { readAgenda } from '../../src/day/agenda';
import { makeVault } from '../support/vault';

test.each(['2026-05-13T00:05', '2026-12-31T23:55', '2028-02-27T12:00'])(
  'at %s, each day of the demo has events, a timed task and an estimate',
  async (now) => {
    const vault = makeVault({}, { now });
    writeDemoVault(vault.root, now.slice(0, 10));
    const app = vault.open({ sources: { calendar: { addresses: vault.file(DEMO_CALENDAR) } } });
    const { days, sources } = await readAgenda(app, { days: 7 });
    expect(sources).toMatchObject([
      { name: 'vault', problems: [] },
      { name: 'calendar', problems: [] },
    ]);
    expect(days).toHaveLength(7);
    for (const { events, tasks, plannedMinutes } of days) {
      expect(events.length).toBeGreaterThan(1);
      expect(tasks[0].time).toBeDefined();
      expect(plannedMinutes).toBeGreaterThan(0);
    }
  },
);
