// A preload. Just before the FREEZE_AT-th call that changes the disk, the process says which call
// that is and suspends itself, as sleep or Ctrl-Z would. Caches and the lock's own files do not count.
const fs = require('node:fs');

const CHANGES = [
  'fchmodSync',
  'fsyncSync',
  'ftruncateSync',
  'futimesSync',
  'linkSync',
  'mkdirSync',
  'openSync',
  'renameSync',
  'rmSync',
  'unlinkSync',
  'writeFileSync',
  'writeSync',
];

function isCounted(name, [target, flags]) {
  if (target === 1 || target === 2 || /\/(saved-work|locks)\b/.test(target)) return false;
  return name !== 'openSync' || (typeof flags === 'string' ? flags !== 'r' : (flags & 3) !== 0);
}

let [calls, isNested] = [0, false];
for (const name of CHANGES) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (isNested || !isCounted(name, args)) return real(...args);
    isNested = true;
    try {
      if (++calls === Number(process.env.FREEZE_AT)) {
        fs.writeSync(2, `frozen before ${name}\n`);
        process.kill(process.pid, 'SIGSTOP');
      }
      return real(...args);
    } finally {
      isNested = false;
    }
  };
}
