import { expect, test } from 'vitest';
import { FIND_TOOL } from '../../src/agents/mcp/find-tool';
import { suggest } from '../../src/fleet/claiming';
import { find } from '../../src/day/find';
import { makeVault, note, TODAY } from '../support/vault';

// The day is Wednesday 13 May 2026. Each task goes by the first word of its title.
const FILES = {
  [TODAY]: note(
    '- [ ] apples for the [[Fête|summer fête]] stall #shop/food',
    '- [x] bread',
    '- [-] cheese',
    '## Captures',
    '- dates',
    '## End-of-Day Check',
    '- [ ] lights off',
  ),
  'Daily/2026-05-12.md': note('- [ ] apples for the [[Fête|summer fête]] stall #shop/food'),
  'Projects/Pantry.md': note(
    '## Top shelf',
    '- [/] eggs #shop ⏫ [estimate:: 1h15m] 🆔 e',
    '- [ ] flour #shopping ⛔ e',
    '- [ ] ginger #waiting [estimate:: 10m]',
    '- [x] honey ✅ 2026-05-08',
  ),
  'Larder.md': note(
    '- [ ] icing #someday',
    '- [ ] jam 🔽 🔁 every week 📅 2026-05-15',
    '- [ ] kale 🛫 2026-06-01',
  ),
  'Archive/Old.md': note('- [ ] lard'),
};
const words = (tasks) => tasks.map((each) => (each.task ?? each).title.split(' ')[0]).join(' ');
const found = async (app, filter) => words((await find(app, filter, { limit: 50 })).tasks);

test.each(
  Object.entries({
    '': 'eggs jam apples dates lard icing kale flour ginger',
    FETE: 'apples',
    '"fe\u0302te stall"': 'apples',
    'eggs,jam': 'eggs jam',
    '#SHOP': 'eggs apples',
    '#shop -#shop/food': 'eggs',
    'project:pantry -is:blocked,waiting': 'eggs',
    'project:pan': '',
    'path:LARD priority:<none': 'jam',
    'heading:shelf minutes:>1h': 'eggs',
    'minutes:<=10': 'ginger',
    'due:<=friday is:recurring': 'jam',
    'due:<friday': '',
    'done:today': 'bread',
    'done:friday': 'honey',
    'is:cancelled,in-progress': 'eggs cheese',
    'is:done,open path:pantry': 'eggs flour ginger honey',
    'is:today': 'eggs apples',
    'is:inbox': 'dates',
    'is:someday': 'icing',
    'is:anytime #shopping': 'flour',
    lights: '',
  }),
)('find %j', async (filter, expected) =>
  expect(await found(makeVault(FILES).app, filter)).toBe(expected),
);

test.each([
  ['size:large', /"size" is not a key.*project/],
  ['is:late', /"late".*in-progress/],
  ['source:paper', /"paper".*vault/],
  ['due:soon', /"soon" is not a day/],
  ['priority:', /must follow the colon/],
  ['"half open', /never closed/],
  ['a '.repeat(1001), /at most 2,000/],
])('%j is refused', (filter, reason) =>
  expect(found(makeVault().app, filter)).rejects.toThrow(reason),
);

test('next --where reaches Anytime, but not what cannot be done now', async () => {
  const { app } = makeVault(FILES);
  const where = 'path:pantry,larder,archive';
  expect(words((await suggest(app, { where, limit: 9, ttl: 60 })).suggestions)).toBe('eggs');

  expect((await suggest(app, { where, limit: 9, ttl: 60 })).omitted).toMatchObject({
    blocked: 1,
    waiting: 1,
    someday: 1,
    archived: 1,
    'not-started': 2,
  });

  const claim = (owner) => suggest(app, { where, claim: owner, limit: 1, ttl: 60 });
  const first = await claim('one');
  expect([words(first.suggestions), first.claim.owner]).toEqual(['eggs', 'one']);
  expect(await claim('two')).toMatchObject({ claim: null, suggestions: [] });
  expect(await found(app, 'is:claimed')).toBe('eggs');
});

test('find_tasks pages through a filter, and through a query with its groups', async () => {
  const { app } = makeVault(FILES);
  const call = async (args) => (await FIND_TOOL.run(app, { limit: 1, offset: 0, ...args })).value;
  expect(await call({ filter: '#shop' })).toMatchObject({ total: 2, truncated: true });
  const last = await call({ filter: '#shop', offset: 1 });
  expect([words(last.tasks), last.truncated]).toEqual(['apples', false]);

  const page = await call({ query: 'has id\ngroup by heading' });
  expect(page).toMatchObject({
    total: 1,
    groups: [{ names: ['Top shelf'], ids: [page.tasks[0].id] }],
  });
  await expect(call({ filter: 'a', query: 'done' })).rejects.toThrow(/only one/);
});

test('the command line takes a leading dash, and says what a limit left off', async () => {
  const vault = makeVault(FILES);
  const [dashed, grouped, neither] = await Promise.all([
    vault.run('find', '-is:inbox', '#shop/food,#waiting', '--limit', '1'),
    vault.run('query', 'due in two days\ndescription regex matches /^j/\ngroup by filename'),
    vault.run('query'),
  ]);
  expect(dashed.stdout).toMatch(/apples.*\n1 of 2 tasks/);
  expect(grouped.stdout).toMatch(/^Larder\n.*jam.*\n1 task\n/);
  expect(neither).toMatchObject({ code: 2, stderr: expect.stringContaining('Give one of') });
});
