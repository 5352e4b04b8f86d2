export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The median time of each job in milliseconds. They take turns, so that noise meets them alike. */
export async function sideBySide(jobs, { rounds, warmUp }) {
  const times = jobs.map(() => []);
  for (let round = -warmUp; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      if (round >= 0) times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export const figure = (value) => String(Number(value.toPrecision(value < 1000 ? 3 : 4)));

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export const printRatio = (what, [ours, theirs], unit = 'ms') =>
  printRow(
    what,
    `${figure(ours)} ${unit}`,
    `${figure(theirs)} ${unit}`,
    `${(ours / theirs).toFixed(2)}×`,
  );
