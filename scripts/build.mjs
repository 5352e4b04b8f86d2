// Bundles the three entry points into dist/. Each is one file that needs nothing else at run time.
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies, root } from './lib/project.mjs';

if (!existsSync(join(root, 'node_modules', 'esbuild'))) installDependencies();
const { build } = await import('esbuild');

const isDebug = process.argv.includes('--debug');

const bundle = (name, options) =>
  build({
    absWorkingDir: root,
    entryPoints: [join('src', `${name}.ts`)],
    outfile: join('dist', `${name}.js`),
    bundle: true,
    platform: 'node',
    target: 'node20',
    loader: { '.md': 'text' },
    minify: !isDebug,
    sourcemap: isDebug,
    metafile: true,
    legalComments: 'none',
    logLevel: 'warning',
    ...options,
  });

const results = await Promise.all([
  bundle('extension', { external: ['vscode'] }),
  bundle('worker'),
  bundle('cli', { banner: { js: '#!/usr/bin/env node' } }),
]);

// The bundled libraries' licences ask that their notices travel with their code.
const libraries = results
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [...new Set(libraries)].sort().map((folder) => {
  const read = (name) => readFileSync(join(root, folder, name), 'utf8');
  const { name, license } = JSON.parse(read('package.json'));
  const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
  return `${name} (${license})\n\n${file ? read(file).trim() : ''}\n`;
});
writeFileSync(join(root, 'dist', 'NOTICES.txt'), notices.join(`\n${'-'.repeat(72)}\n\n`));
