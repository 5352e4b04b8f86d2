import { join } from 'node:path';
import { writeFiles } from './files';
import { makeVault, NOW } from './vault';

export const CONFIG = '.freshlist/config.json';

/** Makes the vaults `work` and `home`, which share a state folder. `vault` has both on its command line. */
export function makeTwoVaults(workFiles, homeFiles, options = {}) {
  const vault = makeVault(workFiles, { name: 'work', ...options });
  const [work, home] = [vault.root, join(vault.home, 'home')];
  writeFiles(home, homeFiles);
  const use = (...roots) => {
    vault.flags = [...roots.flatMap((root) => ['--vault', root]), '--now', NOW];
    return vault;
  };
  return { vault: use(work, home), work, home, use, open: (...vaults) => vault.open({ vaults }) };
}
