import { expect, onTestFinished, test, vi } from 'vitest';
import { hookCommand } from '../../src/agents/set-up/command';

const inWindowsEditor = (vault) =>
  hookCommand(
    { vaults: [vault], sources: { github: {} }, verify: true, stateFolder: 'S' },
    'hook.cjs',
    {
      platform: 'win32',
      program: 'Code.exe',
      isElectron: true,
    },
  ).args.join(' ');

test("the editor's hook on Windows names its vault and sources, escaped for cmd", () => {
  expect(inWindowsEditor('C:\\R&D%')).toContain('hook --vault C:\\R^&D^% --github');
  expect(inWindowsEditor('C:\\50% or 60%')).toContain('--vault C:\\50% or 60% --github');
});

test('a path that cmd would expand is refused', () => {
  vi.stubEnv('TEAM', 'other');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(() => inWindowsEditor('C:\\My %TEAM%')).toThrow(/%TEAM%.*Nothing was written/);
});
