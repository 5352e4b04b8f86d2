// The guard in a repository that is its own vault.
import { expect, test } from 'vitest';
import { MINE, OLD, setUp, TICKED, UNKNOWN } from '../support/guard';

const GIT = 'git -c user.name=T -c user.email=t@example.com';
const COMMIT = `${GIT} commit -qam`;

/** The agent has read the note on `main`, and the branch `other` has a further line. */
async function setUpRepository(text = OLD, files = {}) {
  const made = setUp(text, files);
  made.agent.run(`git init -qb main; git add .; ${COMMIT} a; git switch -qc other`);
  made.agent.run(`echo Branch >> Note.md; ${COMMIT} b; git switch -q main`);
  await made.agent.shell('cat Note.md');
  const expectUnhindered = async (...commands) => {
    const { shell, news } = made.agent;
    for (const command of commands)
      expect([command, await shell(command), news()]).toEqual([command, {}, []]);
  };
  return { ...made, expectUnhindered };
}

test('formatting, committing, switching and stashing are unhindered, and no news', async () => {
  const { agent, userAdds, text, expectUnhindered } = await setUpRepository('* One\n* Two\n', {
    'format.sh': "sed -i.bak 's/^\\*/-/' Note.md",
  });
  await expectUnhindered(
    'sh format.sh',
    `git add Note.md && ${COMMIT} "Format Note.md"`,
    'git switch -q other',
    'git checkout -q main',
    'echo Three >> Note.md',
    `${GIT} stash -q`,
    'git stash pop -q',
    'git checkout -- Note.md',
  );
  expect(text()).toBe('- One\n- Two\n');
  await expectUnhindered(UNKNOWN);
  await agent.shell('git switch -qc third', () => userAdds());
  expect(agent.news()).toMatchObject([{ newLines: ['Mine'] }]);
});

test.each(['git switch -q main', 'git switch -q main && git merge -q work', 'git revert -n HEAD'])(
  'a note may be rewritten when %j has brought only lines that the agent has worked on',
  async (command) => {
    const { expectUnhindered } = await setUpRepository();
    const write = `printf '%s' '${TICKED}' > Note.md`;
    await expectUnhindered('git switch -qc work', write, `${COMMIT} c`, command, write, UNKNOWN);
  },
);

test.each(['git merge -q other', 'git pull -q . other', 'git merge -q --squash other'])(
  'a line that %j brings is no news, and is not read',
  async (command) => {
    const { agent, expectUnhindered } = await setUpRepository();
    await expectUnhindered(command, 'git add Note.md');
    expect((await agent.write('Note.md', TICKED)).refusal).toMatch(/not read:\n {2}"Branch"/);
    expect(await agent.write('Note.md', `${TICKED}Branch\n`)).toEqual({});
  },
);

test('a line that git takes out is not written back', async () => {
  const { agent, expectUnhindered } = await setUpRepository();
  await expectUnhindered('git switch -q other', 'cat Note.md', 'git switch -q main');
  expect((await agent.write('Note.md', `${OLD}Branch\n`)).refusal).toMatch(/bring back/);
});

test('a conflict may be settled by checking one side out', async () => {
  const { text, expectUnhindered } = await setUpRepository();
  await expectUnhindered(
    `echo Ours >> Note.md && ${COMMIT} c`,
    `${GIT} merge other`,
    'git checkout --theirs Note.md',
  );
  expect(text()).toBe(`${OLD}Branch\n`);
});

test("the user's tick is still guarded after it was stashed and brought back", async () => {
  const { vault, agent } = await setUpRepository();
  vault.write({ 'Note.md': TICKED });
  expect((await agent.shell(`${GIT} stash -q`)).notice).toMatch(/removed.*\n {2}"- \[x\] One"/);
  await agent.shell('git stash pop -q');
  expect((await agent.write('Note.md', `${OLD}More\n`)).refusal).toMatch(/\[x\] One/);
  expect((await agent.shell('git restore Note.md')).refusal).toMatch(/\[x\] One/);
});

test.each(['git checkout .', 'git restore .', 'git reset -q --hard', 'git checkout -qf other'])(
  '%j is refused only for a change that it would throw away',
  async (command) => {
    const { agent, userAdds } = await setUpRepository();
    userAdds();
    expect((await agent.shell(command)).refusal).toMatch(/"Mine"/);
    agent.run(`${COMMIT} mine`);
    expect((await agent.shell(command)).refusal).toBeUndefined();
  },
);

test.each([
  ['git reset -q --hard', 'Unread.md'],
  ['git clean -qfd', 'New/Untracked.md'],
])('what %j throws away of a note that was never read can be undone', async (command, path) => {
  const { vault, undoLatest, expectUnhindered } = await setUpRepository(OLD, { 'Unread.md': OLD });
  vault.write({ [path]: OLD + MINE });
  await expectUnhindered(command);
  await undoLatest();
  expect(vault.read(path)).toBe(OLD + MINE);
});
