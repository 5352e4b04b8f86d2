// npm test: installs what is missing, then checks format, lint and types, and runs every test.
import { installCodeServer, needCodeServer, needProgram } from './lib/programs.mjs';
import { fail, hasDesktop, installDependencies, node } from './lib/project.mjs';

if (process.platform === 'win32')
  fail('The tests need a POSIX shell and redis-server. Run them under WSL.');
installDependencies();
for (const program of ['git', 'sqlite3', 'redis-server', 'openssl', 'jq', 'radicale'])
  needProgram(program);
// Only somebody's own desktop may go without the workbench suite.
const hasWorkbench = Boolean(
  hasDesktop && !process.env.CI ? installCodeServer() : needCodeServer(),
);
if (hasWorkbench) needProgram('chromium');

node('scripts/check.mjs', 'format', 'lint', 'types', 'page-types', 'unit');

const projects = ['program', 'crowds', 'host', ...(hasWorkbench ? ['workbench'] : [])];
node('node_modules/vitest/vitest.mjs', 'run', ...projects.map((name) => `--project=${name}`));
if (!hasWorkbench) {
  console.log(
    '\nThe workbench suite was left out: it needs code-server, which needs micromamba or conda.',
  );
}
