import { cli, node } from '../../scripts/lib/project.mjs';

/** Vitest calls this before the tests that start the program, so that none of them runs an old build. */
export default function buildBeforeTests(project) {
  const build = () =>
    node(project.name === 'workbench' ? 'scripts/package.mjs' : 'scripts/build.mjs');
  build();
  project.onTestsRerun(build);
}

/** The command line's file. A unit test is refused it, because nothing is built for those. */
export function builtCli() {
  if (!process.env.FRESHLIST_TEST_IS_BUILT)
    throw new Error('A test that starts the program belongs in a file named *.program.test.ts.');
  return cli;
}
