// npm runs this after installing in a checkout, and before packing or installing from git.
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { node, root } from './lib/project.mjs';

node('scripts/build.mjs');

// To prepare a git URL, npm runs itself in a temporary clone. Under `install -g` that inner run is
// global too, and links the clone where the package is to go. The outer run would then unpack
// through the link, delete the clone, and report success.
const { _PACOTE_NO_PREPARE_: isInnerRun, npm_config_global_prefix: prefix = '' } = process.env;
const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'freshlist');
if (isInnerRun && existsSync(place) && realpathSync(place) === realpathSync(root)) {
  rmSync(place);
  mkdirSync(place);
}
