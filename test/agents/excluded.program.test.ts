import { readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serve } from '../support/mcp';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

const SECRET = note(
  ...['---', 'status: active', 'next-action: Secret #step', '---'],
  ...['## Secret heading', `- [ ] Secret task 📅 ${DAY}`, '## Work Log', '- Secret work'],
  ...['## End-of-Day Check', '- [ ] Secret check', '```freshlist', 'Secret:x', '```'],
);
const EXCLUDED = [
  TODAY,
  'Daily/2026-05-12.md',
  'Projects/Quiet/_project.md',
  'Projects/Still/Still.md',
  'Attic/Old.md',
];

/** A vault whose excluded notes can be reached by name, by day, as a project, and through links. */
function withSecrets() {
  const vault = makeVault({
    ...Object.fromEntries(EXCLUDED.map((path) => [path, SECRET])),
    'Open.md': '- [ ] Open\n',
    'Inbox/Idea.md': 'An idea\n',
    '.freshlist/config.json': {
      dailyFolder: 'Daily',
      exclude: [...EXCLUDED.slice(0, -1), 'attic'],
    },
  });
  symlinkSync('Attic', vault.file('Loft'));
  for (const link of ['Projects/Linked.md', 'Inbox/Linked.md', 'Daily/2020-01-01.md'])
    symlinkSync('../Attic/Old.md', vault.file(link));
  const state = () => [readdirSync(vault.root, { recursive: true }), EXCLUDED.map(vault.read)];
  return { vault, state };
}

test('no tool quotes an excluded note', async () => {
  const { raw } = await serve(withSecrets().vault);
  for (const [name, args] of [
    ['get_today'],
    ['get_inbox'],
    ['get_logbook', { since: '2019-01-01' }],
    ['find_tasks'],
    ['suggest_next'],
    ['daily_review', { week: true }],
    ['daily_review_status', { include_body: true, include_previous_body: true }],
    ['find_project'],
    ['next_action'],
  ]) {
    const result = await raw(name, args);
    expect([name, result.isError]).toEqual([name, undefined]);
    expect(JSON.stringify(result), name).not.toContain('Secret');
  }
  for (const path of [...EXCLUDED, 'Loft/Old.md', 'Daily/2020-01-01.md'])
    expect((await raw('read_note', { path })).isError, path).toBe(true);
});

test('no tool writes an excluded note, however often it is asked', async () => {
  const { vault, state } = withSecrets();
  const { raw } = await serve(vault);
  const [before, task, idea] = [state(), await vault.idOf('Open'), await vault.idOf('Idea')];
  const places = ['today', 'Quiet', 'Linked', 'Attic/Old.md', 'Loft/Old.md', 'Loft/New.md'];
  await raw('daily_review');
  for (const [name, args] of [
    ...['Quiet', 'Quiet', 'Still', 'Linked'].map((project) => [
      'update_project',
      { project, next_action: 'Other' },
    ]),
    ...places.map((to) => ['add_task', { text: 'New', to }]),
    ...places.map((move_to) => ['update_task', { id: task, move_to }]),
    ['update_task', { id: idea, move_to: 'Loft' }],
    ['capture', { content: 'New' }],
    ['log_work', { content: 'New' }],
  ]) {
    const { isError, content } = await raw(name, args);
    expect([name, args, isError]).toEqual([name, args, true]);
    expect(content[0].text).toMatch(/^(?!.*Secret).*excluded/);
  }
  expect(state()).toEqual(before);
});

test('no command quotes an excluded note', async () => {
  const { vault } = withSecrets();
  for (const [line, code] of [
    ['query --note Attic/Old.md', 1],
    ['query --note loft/old', 1],
    ['note', 1],
    ['project Quiet', 0],
    ['review', 0],
    ['hook', 0],
  ]) {
    const outcome = await vault.run(...line.split(' '), '--json');
    expect([line, outcome.code]).toEqual([line, code]);
    expect(outcome.stdout + outcome.stderr).not.toContain('Secret');
  }
});

test('a change is not undone in a note that has been excluded since', async () => {
  const vault = makeVault({ 'A.md': '- [ ] Secret\n' });
  await vault.json('done', await vault.idOf('Secret'));
  const finished = vault.read('A.md');
  vault.write({ '.freshlist/config.json': { exclude: ['A.md'] } });
  expect((await vault.run('undo')).stderr).toMatch(/^(?!.*Secret).*A\.md is excluded/);
  expect(vault.read('A.md')).toBe(finished);
});

test("a glob does not take away Freshlist's own files", async () => {
  const vault = makeVault({ '.freshlist/config.json': { exclude: ['.*/**'] } });
  expect((await vault.json('handoff', 'Stopped')).entries).toMatchObject([{ text: 'Stopped' }]);
});

test.each([
  ['Daily/2026-05-12.md', undefined],
  ['Attic/Old.md', 'Daily/2026-05-12.md'],
])(
  "a new task does not copy the heading of yesterday's note, when %s is excluded",
  async (path, link) => {
    const vault = makeVault({
      [path]: note('## Secret heading', '- [ ] A'),
      'Daily/2026-05-01.md': '',
      '.freshlist/config.json': { exclude: [path] },
    });
    if (link) symlinkSync(vault.file(path), vault.file(link));
    await vault.json('add', 'Milk');
    expect(vault.read()).toMatch(/^(?![^]*Secret)[^]*Milk/);
  },
);

test('a link to an excluded note is neither the journal nor in the Inbox', async () => {
  const vault = makeVault({
    'Attic/Old.md': note('## 2026-05-12', '- [ ] Secret'),
    'Inbox/Idea.md': 'An idea\n',
    '.freshlist/config.json': { exclude: ['Attic'] },
  });
  for (const link of ['journal.md', 'Inbox/Linked.md'])
    symlinkSync(vault.file('Attic/Old.md'), vault.file(link));
  const { dailyNote, inbox } = await vault.briefing();
  expect([dailyNote.path, titles(inbox)]).toEqual([TODAY, ['Idea']]);
});

test.each([
  ['pages/Templates.md', true],
  ['pages/Private.md', false],
])("Logseq's template is looked for in the excluded %s: %s", async (path, isFound) => {
  const vault = makeVault({
    'logseq/config.edn': '{:default-templates {:journals "Day"}}',
    [path]: note('- Stretch', '  template:: Day'),
    '.freshlist/config.json': { exclude: [path] },
  });
  const created = await vault.json('note');
  expect(vault.read(created.path).includes('Stretch')).toBe(isFound);
});
