import { cases } from './cases';
import { extension, report, tidyUp } from './window';

/** What VS Code calls, on a desktop and on code-server alike. */
export async function run() {
  await extension.activate();
  const outcomes = [];
  for (const [name, body] of Object.entries(cases)) {
    const failure = await body().then(
      () => null,
      (error) => String(error.stack),
    );
    outcomes.push({
      name,
      failure: await tidyUp().then(
        () => failure,
        (error) => failure ?? String(error.stack),
      ),
    });
  }
  report(outcomes);
}
