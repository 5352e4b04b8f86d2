import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packed, startThings } from '../support/things';
import { DAY, makeVault, tempFolder } from '../support/vault';

test.each([
  [DAY, 0, 1],
  ['2026-05-14', 0, 0],
  [DAY, 1, 0],
])('a repeat that is next made on %s (paused: %d) gives %d problems', async (day, paused, n) => {
  const things = await startThings(join(tempFolder(), 'main.sqlite'));
  onTestFinished(things.stop);
  await things.add('Water plants', {
    rt1_recurrenceRule: 'weekly',
    rt1_nextInstanceStartDate: packed(day),
    rt1_instanceCreationPaused: paused,
  });
  const vault = makeVault({}, { things: { database: things.database } });
  expect(await vault.problems()).toEqual(
    Array(n).fill({ code: 'incomplete', message: expect.stringContaining('Open Things') }),
  );
});
