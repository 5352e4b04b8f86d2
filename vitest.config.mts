import { defineConfig } from 'vitest/config';

// The limits only end a test that hangs. No test passes or fails by its speed.
const patient = { testTimeout: 120_000, hookTimeout: 180_000 };
const inNode = { ...patient, setupFiles: ['test/support/setup.ts'] };
const built = { globalSetup: ['test/support/build.ts'], env: { FRESHLIST_TEST_IS_BUILT: '1' } };

const PROGRAM = 'test/**/*.program.test.ts';
// These start thirty processes at once. Beside them, a hook in another test would miss its own deadline.
const CROWDS = ['fleet/claims', 'vault/index', 'vault/writing'].map(
  (name) => `test/${name}.program.test.ts`,
);
const HOST = 'test/editor/host.test.ts';
const WORKBENCH = 'test/editor/workbench/*.test.ts';
const CLIENTS = 'test/clients/*.test.ts';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...inNode,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [PROGRAM, HOST, WORKBENCH, CLIENTS],
          // No module keeps state, so the files can share one copy of the source, which loads once.
          isolate: false,
          // These tests mostly wait for notes to settle, so more of them run than there are cores.
          maxWorkers: 10,
        },
      },
      {
        test: {
          ...inNode,
          ...built,
          name: 'program',
          include: [PROGRAM],
          exclude: CROWDS,
          maxWorkers: 3,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          ...inNode,
          ...built,
          name: 'crowds',
          include: CROWDS,
          maxWorkers: 3,
          sequence: { groupOrder: 2 },
        },
      },
      // Each of these starts a whole VS Code, so they run after the others, and one at a time.
      {
        test: { ...patient, ...built, name: 'host', include: [HOST], sequence: { groupOrder: 3 } },
      },
      {
        test: {
          ...patient,
          ...built,
          name: 'workbench',
          include: [WORKBENCH],
          sequence: { groupOrder: 4 },
          fileParallelism: false,
          testTimeout: 240_000,
        },
      },
      // These refuse to run where there is a network. `npm run test:clients` takes it away.
      {
        test: {
          ...patient,
          ...built,
          name: 'clients',
          include: [CLIENTS],
          maxWorkers: 2,
          sequence: { groupOrder: 5 },
        },
      },
    ],
  },
});
