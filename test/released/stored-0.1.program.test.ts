// A user who has had 0.1 may still have all of this, so the current build must go on reading it.
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { NOW, addGitHub, addThings, makeHome, titles } from './product';
import { fill, restore } from './samples';
import stored from './stored-0.1.json';

const HANDOFF = '.freshlist/handoff.md';

test('every key of the configuration has its effect, and outlasts a change', async () => {
  const home = makeHome({
    '.freshlist/config.json': stored.configuration,
    'Forms/Day.md': '## To do\n\n## Ideas\n\n## Diary\n\n## Closing\n- [ ] Desk cleared\n',
    'Journal/2026/05-10.md': '- [ ] Carried\n',
    'Journal/2026/05-09.md': '- [ ] Too old\n',
    'Attic/Old.md': '- [ ] Excluded 📅 2020-01-01\n',
    'Tray/Quote.md': 'Oak\n',
    'Work/Kitchen.md': '---\nstatus: active\n---\n',
  });
  for (const command of ['add', 'capture', 'log']) await home.json(command, `By ${command}`);
  // In Honolulu it is midnight on the 13th, and the day has not turned yet.
  expect(home.read('Journal/2026/05-12.md')).toMatch(
    /^## To do\s+- \[ \] By add\s+## Ideas\s+- By capture\s+## Diary\s+- By log\s+## Closing/,
  );
  const review = await home.json('review');
  expect(titles(review.open).sort()).toEqual(['By add', 'Carried']);
  expect(titles(review.inbox).sort()).toEqual(['By capture', 'Quote']);
  expect(review).toMatchObject({
    projects: [{ name: 'Kitchen' }],
    endOfDayChecks: [{ label: 'Desk cleared' }],
    sources: [{ problems: [] }],
  });
  await home.json('exclude', 'Tray');
  expect(JSON.parse(home.read('.freshlist/config.json'))).toMatchObject({
    ...stored.configuration,
    exclude: ['Attic/**', 'Tray/**'],
  });
});

test('a hand-off note is read, and added to', async () => {
  const home = makeHome({ [HANDOFF]: stored.handoff });
  expect((await home.json('handoff', 'New')).entries).toMatchObject([
    { at: new Date(NOW).toISOString(), text: 'New' },
    { at: '2026-05-12T18:00:00.000Z', text: 'Two lines\n\n## 2026-01-01 is no entry' },
    { at: '2026-05-11T18:00:00.000Z', text: 'Stopped at the tiles' },
  ]);
});

test.each([
  ['the state folder', stored.localClaims, undefined],
  ['Redis', stored.redisClaims, true],
])('claims in %s still hold, and can be renewed and released', async (_, sample, isFinished) => {
  const { home } = await restore(sample);
  await addGitHub(home);
  const { today } = await home.json('list', '--github');
  const task = (title) => today.find((each) => each.title === title);
  expect([task('Tax').claimedBy, task('Bug 1').claimedBy]).toEqual(['first', 'second']);
  expect(task('Rent').finishedElsewhere).toBe(isFinished);
  const { claims } = await home.json('claims');
  expect(claims.map(({ owner }) => owner)).toEqual(['first', 'twin', 'second']);

  const { id } = task('Tax');
  expect((await home.json('renew', id, '--owner', 'first')).claims).toMatchObject([{ id }]);
  // The second claim is under an id that told two namesakes apart by position, which finishes neither.
  await expect(home.json('done', claims[1].id)).rejects.toMatchObject({ code: 1 });
  for (const { id, owner } of claims.slice(1))
    expect((await home.json('release', id, '--owner', owner)).released).toMatchObject({ id });
});

test.each(['inPlace', 'keptCopy'])('an installed hook runs, and is replaced: %s', async (kind) => {
  const home = makeHome({ [HANDOFF]: stored.handoff });
  await Promise.all([addGitHub(home), addThings(home), restore(stored.redisClaims, home)]);
  const released = fill(stored.hooks[kind], home);
  writeFiles(home.folder, { 'settings.json': released });
  let script = cli;
  if (kind === 'keptCopy') {
    // The old bundle is too large to keep here. An update must put its own where the hook looks.
    writeFiles(home.state, { 'bin/freshlist.cjs': 'process.exit(1)' });
    script = join(home.folder, 'freshlist.freshlist-9.0.0', 'dist', 'cli.js');
    cpSync(dirname(cli), dirname(script), { recursive: true });
  }
  const install = ['hook', 'install', '--settings', 'settings.json', '--vault', home.vault];
  await home.exec(process.execPath, [script, ...install]);
  const { theme, hooks } = JSON.parse(readFileSync(join(home.folder, 'settings.json'), 'utf8'));
  expect(theme).toBe('dark');

  for (const [event, [group]] of Object.entries(released.hooks)) {
    const commands = hooks[event].flatMap((each) => each.hooks.map(({ command }) => command));
    expect(commands).toEqual([expect.not.stringContaining('--things')]);

    const input = JSON.stringify({ hook_event_name: event });
    const text = await home.exec('sh', ['-c', group.hooks[0].command], { input });
    for (const part of ['"Tax"', '"Mow"', '"Bug 1"', 'claimed by "first"'])
      expect(text).toContain(part);
    expect(text.includes('Stopped at the tiles')).toBe(event === 'SessionStart');
  }
});
