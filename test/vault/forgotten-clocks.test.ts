import { expect, test } from 'vitest';
import { act } from '../support/actions';
import { makeVault, note, titles } from '../support/vault';

const OLD = '[2026-04-12 Sun 09:00:00]';

const makeGraph = (keyword, clock, path = 'pages/Party.md') =>
  makeVault({
    'logseq/config.edn': '{}',
    [path]: note(`- ${keyword} Bake`, '  :LOGBOOK:', `  CLOCK: ${clock}`, '  :END:'),
  });

test('a task whose clock has run for over 30 days is left out of Today, with that reason', async () => {
  expect(await makeGraph('NOW', OLD).briefing()).toMatchObject({
    today: [],
    omitted: [{ task: { title: 'Bake' }, reason: 'left-running' }],
  });
});

test.each([
  ['has run for 30 days', '[2026-04-13 Mon 09:00:00]', undefined],
  ['was stopped', `${OLD}--[2026-04-12 Sun 10:00:00] =>  01:00:00`, undefined],
  ['was started again', `${OLD}\n  CLOCK: [2026-05-12 Tue 09:00:00]`, undefined],
  ["is in today's note", OLD, 'journals/2026_05_13.md'],
])('it is in Today if its clock %s', async (_, clock, path) => {
  expect(titles((await makeGraph('NOW', clock, path).briefing()).today)).toEqual(['Bake']);
});

test.each(['NOW', 'LATER'])('starting such a %s task puts it in Today', async (keyword) => {
  const vault = makeGraph(keyword, OLD);
  await act(vault, 'start', 'Bake');
  expect(vault.read('pages/Party.md')).toContain(`${OLD}--[2026-05-13 Wed `);
  expect(titles((await vault.briefing()).today)).toEqual(['Bake']);
});
