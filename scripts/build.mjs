// Bundles the entry points into dist/, which then needs nothing else at run time.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies, root } from './lib/project.mjs';

if (!existsSync(join(root, 'node_modules', 'esbuild'))) installDependencies();
const { build } = await import('esbuild');

const isDebug = process.argv.includes('--debug');

const bundle = (entry, output, options) =>
  build({
    absWorkingDir: root,
    entryPoints: [join('src', entry)],
    outfile: join('dist', output),
    bundle: true,
    platform: 'node',
    target: 'node20',
    // Its default build is UMD, whose inner `require` calls a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    loader: { '.md': 'text' },
    minify: !isDebug,
    sourcemap: isDebug,
    metafile: true,
    legalComments: 'none',
    logLevel: 'warning',
    ...options,
  });

// The caches in the state folder are of one build. The program learns its name once it has been hashed.
const UNNAMED = 'the build has no name until it is hashed';
const namedAs = (name) => ({ 'process.env.FRESHLIST_BUILD': JSON.stringify(name) });
const main = await bundle('main.ts', 'main.cjs', {
  define: namedAs(UNNAMED),
  // The command line starts sooner from ASCII. Without template literals, only regular expressions
  // hold other characters, and an escape means the same in those.
  supported: { 'template-literal': false },
});
const mainFile = join(root, 'dist', 'main.cjs');
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const code = readFileSync(mainFile, 'utf8').replace(/[\u0080-\uffff]/g, escaped);
const buildName = createHash('sha1').update(code).digest('hex');
writeFileSync(mainFile, code.replace(UNNAMED, buildName));

const pages = readdirSync(join(root, 'src/editor/pages')).filter((folder) =>
  existsSync(join(root, 'src/editor/pages', folder, 'view.tsx')),
);

const results = await Promise.all([
  main,
  bundle('extension.ts', 'extension.js', { external: ['vscode'] }),
  bundle('worker.ts', 'worker.js'),
  ...pages.map((folder) =>
    bundle(`editor/pages/${folder}/view.tsx`, `page-${folder}.js`, {
      platform: 'browser',
      target: 'es2023',
    }),
  ),
  bundle('cli.ts', 'cli.js', { banner: { js: '#!/usr/bin/env node' }, define: namedAs(buildName) }),
]);

// The bundled libraries' licences ask that their notices travel with their code. The Mozilla Public
// License also asks that users be told where to get the source.
const libraries = results
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [...new Set(libraries)].sort().map((folder) => {
  const read = (name) => readFileSync(join(root, folder, name), 'utf8');
  const { name, version, license, repository } = JSON.parse(read('package.json'));
  const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
  const source = repository ? `Source of ${version}: ${repository.url ?? repository}\n` : '';
  return `${name} (${license})\n${source}\n${file ? read(file).trim() : ''}\n`;
});
writeFileSync(join(root, 'dist', 'NOTICES.txt'), notices.join(`\n${'-'.repeat(72)}\n\n`));
