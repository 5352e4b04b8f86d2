// The docs of 0.2.0 gave loop-0.2.sh as the way to run a fleet, so people's scripts have it word for word.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { builtCli } from '../support/build';
import { writeFiles } from '../support/files';
import { withGitHub } from '../support/hub-vault';
import { note } from '../support/vault';

/** The only flag that is added shortens the rests, which would take 70 minutes. */
const SCRIPT = `
  freshlist() {
    case " $* " in *' --failed '*) set -- "$@" --retry-in 1 ;; esac
    "$NODE" "$CLI" --vault vault "$@"
  }
  do_the_work() {
    title=$(printf %s "$1" | jq -r .title)
    echo "$title" >> tries
    [ "$title" != Hopeless ] || { echo 'No luck'; return 1; }
  }
  ${readFileSync(join(import.meta.dirname, 'loop-0.2.sh'), 'utf8')}`;

test('two shells that run the loop finish tasks and an issue once each, and park a failure', async () => {
  const { hub, vault } = await withGitHub(1, {
    'Inbox.md': note('- [ ] One', '- [ ] Hopeless', '- [ ] Two'),
  });
  writeFiles(vault.home, { tries: '' });
  const listTries = () => readFileSync(join(vault.home, 'tries'), 'utf8').trim().split('\n');
  hub.intercept = () => {
    const now = new Date().toISOString();
    if (listTries().includes('Bug 1'))
      Object.assign(hub.issue(1), { state: 'closed', closed_at: now, updated_at: now });
    return undefined;
  };

  const env = { ...vault.env, NODE: process.execPath, CLI: builtCli() };
  const runLoop = () => promisify(execFile)('sh', ['-c', SCRIPT], { cwd: vault.home, env });
  await Promise.all([runLoop(), runLoop()]);

  expect(listTries().sort()).toEqual(['Bug 1', 'Hopeless', 'Hopeless', 'Hopeless', 'One', 'Two']);
  expect(vault.read('Inbox.md')).toMatch(/^- \[x\] One.*\n- \[ \] Hopeless\n- \[x\] Two.*\n$/);
  expect(await vault.json('claims')).toMatchObject({
    claims: [],
    stuck: [{ title: 'Hopeless', parked: true, failures: Array(3).fill({ reason: 'No luck' }) }],
  });
});
