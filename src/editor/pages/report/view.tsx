import { mount } from '../kit/mount';
import { Problems } from '../kit/parts';
import type { ReportModel } from './model';

const COLUMNS = [
  ['data', 'Data'],
  ['changes', 'Does it change?'],
  ['expensive', 'Is it expensive?'],
  ['policy', 'Policy'],
] as const;

mount<ReportModel>(({ shown }) => (
  <>
    <h1>Freshness Report</h1>
    <p class="quiet">
      Every answer comes from a read that began after it was asked for, or says how old it is and
      why.
    </p>
    {shown.map(({ heading, problems, details = {}, policies }) => (
      <section>
        <h2>{heading}</h2>
        <Problems problems={problems} />
        <dl>
          {Object.entries(details).map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}
        </dl>
        {policies && (
          <table>
            <tr>
              {COLUMNS.map(([, title]) => (
                <th>{title}</th>
              ))}
            </tr>
            {policies.map((policy) => (
              <tr>
                {COLUMNS.map(([field]) => (
                  <td>{policy[field]}</td>
                ))}
              </tr>
            ))}
          </table>
        )}
      </section>
    ))}
  </>
));
