import * as fs from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './vault';

/** Returns a function that puts everything back as it is now, less the lock, which would only run out. */
export function snapshot({ home, root, stateFolder }) {
  const copy = tempFolder();
  fs.rmSync(join(stateFolder, 'locks'), { recursive: true, force: true });
  fs.cpSync(home, copy, { recursive: true });
  return () => {
    for (const name of fs.readdirSync(home)) fs.rmSync(join(home, name), { recursive: true });
    fs.cpSync(copy, home, { recursive: true });
    backdate(root);
  };
}

/** Makes everything in a folder old, so that no read waits for it to settle. */
export function backdate(folder) {
  for (const path of ['', ...fs.readdirSync(folder, { recursive: true })])
    fs.utimesSync(join(folder, path), 1, 1);
}
