// A conversation's own change is no news to it, whichever tool made it.
import { describe, expect, test } from 'vitest';
import { chat, serve } from '../support/calls';
import { makeAgent } from '../support/guard';
import { makeVault, note } from '../support/vault';

const SHED = 'Projects/Shed.md';
const SHIP = 'backlog/tasks/task-1 - Ship.md';
const GIT = 'git -c user.name=T -c user.email=t@example.com';

/** The server and the guard have one conversation, which has been shown the project and the task file's step. */
async function setUp() {
  const vault = makeVault({
    [SHED]: note('---', 'status: active', 'next-action: Saw', '---', '- [ ] Saw'),
    'backlog/config.yml': 'statuses: ["To Do", "Done"]\n',
    [SHIP]: note('---', 'id: task-1', 'title: Ship', 'status: To Do', '---', '- [ ] Pack'),
  });
  const answer = serve(vault);
  const call = (name, args = {}) => answer(name, args, chat('one'));
  const [ship] = (await call('find_tasks', { filter: 'Ship' })).tasks;
  expect((await call('get_task', { id: ship.id })).children).toHaveLength(1);
  await call('find_project');
  const takeNews = async () => (await call('get_inbox')).outdated;
  return { vault, call, ship, takeNews, agent: makeAgent(vault) };
}

describe.each(['edit_note', 'a file tool'])('with %s', (tool) => {
  async function setUpEditing() {
    const made = await setUp();
    const edit = async (path, old_text, new_text) => {
      if (tool === 'edit_note') {
        const answer = await made.call('edit_note', { path, old_text, new_text });
        expect(answer).toMatchObject({ changed: true, outdated: [] });
      } else await made.agent.shell(`sed -i.bak 's/${old_text}/${new_text}/' '${path}'`);
    };
    return { ...made, edit };
  }

  test('finishing a task file does not call back its steps', async () => {
    const { edit, takeNews } = await setUpEditing();
    await edit(SHIP, 'To Do', 'Done');
    expect(await takeNews()).toEqual([]);
  });

  test("pausing a project is no news, and the user's cancelling it then is", async () => {
    const { vault, edit, takeNews } = await setUpEditing();
    await edit(SHED, 'active', 'paused');
    expect(await takeNews()).toEqual([]);
    vault.write({ [SHED]: vault.read(SHED).replace('paused', 'cancelled') });
    expect(await takeNews()).toContainEqual(expect.objectContaining({ status: 'cancelled' }));
  });

  test('a next action that the agent has reworded is replaced at the first asking', async () => {
    const { call, edit } = await setUpEditing();
    await edit(SHED, 'action: Saw', 'action: Saw twice');
    expect((await call('update_project', { project: 'Shed', next_action: 'Sand' })).changed).toBe(
      true,
    );
  });
});

test('completing a task file, and undoing that, does not call back its steps', async () => {
  const { call, ship } = await setUp();
  const own = { changed: true, outdated: [] };
  expect(await call('complete_task', { id: ship.id })).toMatchObject(own);
  expect(await call('undo')).toMatchObject(own);
});

test("an edit of a project's note does not hide that the user has paused it", async () => {
  const { vault, agent, takeNews } = await setUp();
  vault.write({ [SHED]: vault.read(SHED).replace('active', 'paused') });
  await agent.shell(`echo Measured >> ${SHED}`);
  expect(await takeNews()).toMatchObject([{ project: 'Shed', status: 'paused' }]);
});

test("what git brings is called back, since it is anybody's change", async () => {
  const { agent, takeNews } = await setUp();
  agent.run(`git init -qb main; git add .; ${GIT} commit -qm a; git switch -qc other`);
  agent.run(`sed -i.bak s/active/paused/ ${SHED}; sed -i.bak 's/To Do/Done/' '${SHIP}'`);
  agent.run(`${GIT} commit -qam b; git switch -q main`);
  await agent.shell(`cat ${SHED} '${SHIP}'`);
  await agent.shell('git merge -q other');
  const names = (await takeNews()).flatMap(({ title, project }) => title ?? project ?? []);
  expect(names.sort()).toEqual(['Pack', 'Shed', 'Ship']);
});

test.each(['Idea', 'Plan'])('moving the note %s does not call back its tasks', async (name) => {
  const { vault, call, agent, takeNews } = await setUp();
  vault.write({ 'Inbox/Idea.md': 'Bees\n', 'Inbox/Plan.md': '- [ ] Hive 📅 2020-01-01\n' });
  expect((await call('get_inbox')).text).toContain(name);
  expect((await call('find_tasks', { filter: 'Hive' })).tasks).toHaveLength(1);
  await agent.shell(`mv Inbox/${name}.md Projects`);
  expect(await takeNews()).toEqual([]);
});

test('filing a note of the inbox does not call it back', async () => {
  const { vault, call, takeNews } = await setUp();
  vault.write({ 'Inbox/Idea.md': 'Bees\n' });
  const [{ id }] = (await call('get_inbox')).tasks;
  const answer = await call('update_task', { id, move_to: 'Shed' });
  expect(answer).toMatchObject({ changed: true, outdated: [] });
  expect(await takeNews()).toEqual([]);
});
