import { codeOf } from './disk/errors';
import { run } from './terminal/program';

// `freshlist tasks | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
  process.exit();
});

void run(process.argv.slice(2));
