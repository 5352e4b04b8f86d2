import { basename } from 'node:path';
import { ignoreCodes } from '../../../disk/errors';
import { realPath } from '../../../disk/real-path';
import { readConfig } from './config';

/** A vault is called what its configuration says, or else what its folder is called. */
export function nameVault(root: string): string {
  let configured: string | undefined;
  try {
    configured = readConfig(root).name;
  } catch {
    // A read of the vault reports a wrong configuration, and that report needs a name too.
  }
  const folder = ignoreCodes(['ENOENT', 'ENOTDIR'], () => realPath(root)) ?? root;
  return (configured || basename(folder)).normalize();
}
