import { homedir } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { requireLoopbackOnly, Sandbox } from './harness/sandbox';

test('nothing is started where more than loopback can be reached', () => {
  const interfaces = { lo: [{ internal: true }], eth0: [{ internal: false }] };
  expect(() => requireLoopbackOnly(interfaces as never)).toThrow(/while eth0 can be reached/);
});

test('a program gets a throwaway home, whatever it asks for, and inherits no variable', async () => {
  const sandbox = new Sandbox();
  vi.stubEnv('A_SECRET', 'kept');
  onTestFinished(() => sandbox.remove());
  const { stdout } = await sandbox.run(['env'], sandbox.folder, { HOME: homedir() });
  expect(stdout.split('\n')).toContain(`HOME=${sandbox.folder}/home`);
  expect(stdout).not.toContain('A_SECRET');
});
