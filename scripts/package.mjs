import { installDependencies, node, vsix } from './lib/project.mjs';

installDependencies();
node('scripts/build.mjs');
node(
  'node_modules/@vscode/vsce/vsce',
  'package',
  '--out',
  vsix,
  '--no-dependencies',
  '--allow-missing-repository',
  '--no-rewrite-relative-links',
);
