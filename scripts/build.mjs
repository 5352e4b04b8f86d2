// Bundles the three entry points into dist/. Each is one file that needs nothing else at run time.
import { build } from 'esbuild';
import { join } from 'node:path';
import { root } from './lib/project.mjs';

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
    logLevel: 'warning',
    ...options,
  });

await Promise.all([bundle('cli', { banner: { js: '#!/usr/bin/env node' } })]);
