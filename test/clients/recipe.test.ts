// Follows docs/worktrees-recipe.md word for word: its backlog, its script and its commands.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/project.mjs';
import { builtCli } from '../support/build';
import { claude } from './harness/clients';
import { User } from './harness/user';

const page = readFileSync(join(root, 'docs/worktrees-recipe.md'), 'utf8');
const [BACKLOG, RUN, TAKE, SCRIPT] = [...page.matchAll(/^```\w+\n([^]+?)^```/gm)].map(
  ([, block]) => block,
);

/** A shell that read this would make a file. */
const TRAP = "$(touch ~/sprung) `touch ~/sprung` '; touch ~/sprung; ' %s";
const FILES = {
  'TODO.md': `${BACKLOG}- [ ] Square the circle #agent\n  - ${TRAP}\n`,
  'do-task.sh': SCRIPT,
  'README.md': '# Kiln\n',
  'package.json': JSON.stringify({ scripts: { test: 'node kiln.js' } }),
  '.npmrc': 'update-notifier=false\n',
  'kiln.js': '',
};

test(
  'the runner takes Claude Code through a backlog, in worktrees',
  { timeout: 600_000 },
  async () => {
    const user = new User(claude);
    onTestFinished(() => user.sandbox.remove());
    await user.setUp(FILES);
    // The only flag that is added shortens the rests, which would take 70 minutes.
    user.sandbox.addProgram(
      'freshlist',
      `verb=$1; shift; exec node '${builtCli()}' "$verb" --retry-in 1 "$@"`,
    );
    const { meet, outcome } = await user.startScript(RUN);
    const meetAt = (title: string) => meet(`"title":"${title} #agent"`);

    // Three clients are at work at once, and two of them write the same file.
    const [parser, manual, circle] = await Promise.all(
      ['Write the parser', 'Write the manual', 'Square the circle'].map(meetAt),
    );
    expect(parser.opening.news).toContain('Keep it to one file');
    expect(circle.opening.news).toContain(TRAP);
    await parser.write('parser.js', 'exports.parse = Number;\n');
    await parser.read('README.md');
    await parser.edit('README.md', '# Kiln', '# Kiln, which parses');
    await manual.read('README.md');
    await manual.edit('README.md', '# Kiln', '# The manual of Kiln');
    expect(await manual.read('parser.js')).toContain('does not exist');
    parser.stop(`It reads numbers.\n\nDONE: Added parser.js ${TRAP}`);

    // The importer starts from the parser's work. Its first try breaks the checks.
    let importer = await meetAt('Write the importer');
    expect(await importer.read('parser.js')).toContain('exports.parse');
    await importer.write('kiln.js', "require('./importer');\n");
    importer.stop('DONE: Called the importer');
    importer = await meetAt('Write the importer');
    expect(importer.opening.news).toContain('The checks failed: npm test');
    await importer.write('importer.js', "console.log(require('./parser').parse('9') * 100);\n");
    await importer.write('kiln.js', "require('./importer');\n");
    expect(await importer.shell('npm test')).toContain('900');
    importer.stop('DONE: Added importer.js');

    manual.stop('DONE: Renamed the README');
    const secondManual = await meetAt('Write the manual');
    expect(secondManual.opening.news).toContain('It conflicts with newer work');
    expect(await secondManual.read('README.md')).toContain('which parses');
    await secondManual.write('MANUAL.md', '# Manual\n');
    secondManual.stop('DONE: Added MANUAL.md');

    // The client exits with 0 though the model gives up.
    await circle.write('circle.js', 'half a thought\n');
    circle.stop('FAILED: Pi is transcendental');
    (await meetAt('Square the circle')).stop('I had a look.');
    (await meetAt('Square the circle')).stop('FAILED: It still is');

    expect((await outcome).code).toBe(1);
    const commit = (await user.git('rev-parse', '--short', 'agents')).trim();
    expect(user.read('TODO.md').match(/^- \[.\]/gm)).toEqual(['- [x]', '- [x]', '- [x]', '- [ ]']);
    expect(user.read('TODO.md')).toContain(`\n  - Added MANUAL.md (${commit})\n`);
    expect(await user.git('status', '--porcelain')).toBe(' M TODO.md\n');
    expect(await user.git('log', '--format=%s', '..agents')).toBe(
      `Added MANUAL.md\nAdded importer.js\nAdded parser.js ${TRAP}\n`,
    );
    expect(readdirSync(user.sandbox.home)).not.toContain('sprung');

    // Only the five tries that failed have kept their worktrees and branches.
    const { claims, stuck } = JSON.parse(await user.freshlist('claims', '--json'));
    expect([claims, stuck]).toMatchObject([
      [],
      [{ title: 'Square the circle #agent', parked: true }],
    ]);
    const [, kept] = /^Pi is transcendental \(see (.+)\)$/.exec(stuck[0].failures[0].reason);
    expect(readFileSync(join(kept, 'circle.js'), 'utf8')).toBe('half a thought\n');
    expect(readdirSync(join(kept, '..'))).toHaveLength(5);
    expect((await user.git('branch', '--list', 'task/*')).match(/task\//g)).toHaveLength(5);

    expect(await user.sandbox.run(['sh', '-ec', TAKE], user.vault)).toMatchObject({ code: 0 });
    expect(await user.git('status', '--porcelain')).toBe('');
    expect(['README.md', 'MANUAL.md'].map(user.read)).toEqual([
      '# Kiln, which parses\n',
      '# Manual\n',
    ]);
  },
);
