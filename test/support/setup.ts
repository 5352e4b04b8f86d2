import fc from 'fast-check';

process.env.TZ = 'UTC';
fc.configureGlobal({ seed: 20260513, numRuns: 300 });
