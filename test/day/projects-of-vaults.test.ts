import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { chooseVaultForNote } from '../../src/day/context';
import { suggestPlaces, listTagsInUse, tasksAt } from '../../src/day/places';
import { findProjects, nextActions, showProject } from '../../src/day/projects';
import { queryNote, queryText, queryView, runViews } from '../../src/day/queries';
import { readAll } from '../../src/day/read';
import { review } from '../../src/day/review';
import { writeFiles } from '../support/files';
import { DAY, makeVault, note, TODAY } from '../support/vault';

const POND = 'Projects/Pond.md';
const VIEWS = '.freshlist/views.md';
const project = (action, ...body) =>
  note('---', `next-action: ${action}`, `updated: ${DAY}`, '---', ...body);
const block = (heading, query) => note(`## ${heading}`, '```tasks', query, '```');

function openBoth(workFiles, homeFiles) {
  const work = makeVault(workFiles, { name: 'work' });
  const home = join(work.home, 'home');
  mkdirSync(home);
  writeFiles(home, homeFiles);
  return { app: work.open({ vaults: [work.root, home] }), work: work.root, home };
}

const named = (items) => items.map(({ vault, name, title }) => `${vault}: ${name ?? title}`);
const listed = ({ results }) =>
  named(results.flatMap(({ groups }) => groups.flatMap(({ tasks }) => tasks)));

test('projects of one name share no task and no drift', async () => {
  const { app, home } = openBoth(
    { [POND]: project('Dig', '- [ ] Measure'), [TODAY]: `- [x] Dig ✅ ${DAY}` },
    { [POND]: project('Dig', '- [ ] Stock'), 'Projects/Attic.md': project('Clear') },
  );
  const drifting = ({ projects }) => named(projects.filter(({ drift }) => drift?.length));
  for (const answer of [await findProjects(app, {}), await nextActions(app), await review(app)]) {
    expect(named(answer.projects).sort()).toEqual(['home: Attic', 'home: Pond', 'work: Pond']);
    expect(drifting(answer)).toEqual(['work: Pond']);
  }
  expect(await findProjects(app, { limit: 1 })).toMatchObject({
    projects: [{ vault: 'home', path: join(home, 'Projects/Attic.md') }],
    total: 3,
    sources: [{ vault: 'work' }, { vault: 'home' }],
  });
  expect(named((await showProject(app, 'pond', 'home')).tasks)).toEqual(['home: Stock']);
  expect(named((await nextActions(app, 'pon', 'work')).projects)).toEqual(['work: Pond']);
});

test('a project is found in whichever vault has it, and refused if two do', async () => {
  const { app, home } = openBoth(
    { [POND]: project('Dig') },
    { [POND]: project('Dig'), 'Projects/Attic.md': project('Clear') },
  );
  const pause = (name, vault?) =>
    perform(app, { action: 'project', vault, values: { name, status: 'paused' } });
  const both = /"work" and "home" each have a project "Pond"/;
  await expect(showProject(app, 'Pond')).rejects.toThrow(both);
  await expect(nextActions(app, 'pon')).rejects.toThrow(both);
  await expect(pause('Pond')).rejects.toThrow(both);
  await expect(showProject(app, 'Roof')).rejects.toThrow(/No vault has .* Pond and Attic/);

  expect(await pause('Attic')).toMatchObject({ vault: 'home' });
  await pause('Pond', 'home');
  expect(readFileSync(join(home, POND), 'utf8')).toContain('status: paused');
  expect(named((await review(app)).projects)).toEqual(['work: Pond']);
});

test('a vault that fails hides no project or view of the other', async () => {
  const { app, work } = openBoth(
    {},
    { [POND]: project('Dig', '- [ ] Dig'), [VIEWS]: block('Open', 'not done') },
  );
  rmSync(work, { recursive: true });
  const { projects, sources } = await findProjects(app, {});
  expect([named(projects), sources.map(({ state }) => state)]).toEqual([
    ['home: Pond'],
    ['failed', 'fresh'],
  ]);
  expect(listed(await queryView(app, 'Open'))).toEqual(['home: Dig']);
  await expect(findProjects(app, { vault: 'work' })).rejects.toThrow(/Cannot open the vault/);
});

test("what is offered for a task comes from the task's own vault", async () => {
  const inbox = note('## Captures', '- Fish for the pond');
  const { app } = openBoth(
    { [TODAY]: inbox, 'Desk.md': '- [ ] Tidy #office' },
    { [TODAY]: inbox, [POND]: project('Dig'), 'Shed.md': '- [ ] Sweep #yard' },
  );
  const filed = (await review(app)).inbox;
  expect(filed.map(({ task, project }) => [task.vault, project])).toEqual([
    ['work', null],
    ['home', 'Pond'],
  ]);
  const view = await readAll(app);
  expect(filed.map(({ task }) => suggestPlaces(view, task))).toEqual([
    { suggested: null, projects: [], others: ['Desk.md'] },
    { suggested: 'Pond', projects: ['Pond'], others: ['Shed.md'] },
  ]);
  expect(listTagsInUse(view, 'home')).toEqual(['yard']);
  expect(named(tasksAt(view, { vault: 'home', path: TODAY }, [{ first: 1, last: 9 }]))).toEqual([
    'home: Fish for the pond',
  ]);
  expect(await app.vaults[1].lookUpDay(DAY, { today: false, previous: false })).toMatchObject({
    vault: 'home',
    sources: [{ vault: 'home' }],
  });
});

test('a block runs over its own vault, and a bare query over all', async () => {
  const { app, home } = openBoth(
    { 'Tasks.md': note('- [ ] B 🆔 x1', '- [ ] D ⛔ x1'), [VIEWS]: block('Desk', 'not done') },
    {
      'Tasks.md': note('- [ ] A ⛔ x1', '- [ ] C'),
      [VIEWS]: block('Yard', 'is not blocked'),
      'Plan.md': block('All', 'not done'),
    },
  );
  expect(listed(await queryText(app, 'sort by description\nlimit 3'))).toEqual([
    'home: A',
    'work: B',
    'home: C',
  ]);
  expect(listed(await queryText(app, 'is blocked'))).toEqual(['work: D']);
  const ofHome = ['home: A', 'home: C'];
  expect(listed(await queryText(app, 'not done', 'home'))).toEqual(ofHome);
  expect(listed(await queryView(app, 'yard'))).toEqual(ofHome);
  expect(listed(await queryNote(app, 'Plan', 'home'))).toEqual(ofHome);
  expect(listed(await queryNote(app, join(home, 'Plan.md')))).toEqual(ofHome);
  expect(chooseVaultForNote(app, 'Plan.md').label).toBe('work');
  await expect(queryNote(app, 'Plan')).rejects.toThrow('The vault "work" has no note "Plan.md".');
  expect(named(runViews(await readAll(app)))).toEqual(['work: Desk', 'home: Yard']);
});
