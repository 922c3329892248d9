// The command that the suite starts for each scenario. It hands the scenario to run.ts, which has
// the stack, and ends as that does.
import { request } from 'node:http';

const [driverUrl, serverUrl] = process.argv.slice(2);
const scenario = {
  name: process.env.MCP_CONFORMANCE_SCENARIO,
  context: JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}'),
  serverUrl,
};

request(driverUrl, { method: 'POST' }, (response) => {
  process.exitCode = response.statusCode === 200 ? 0 : 1;
  response.pipe(process.stderr);
}).end(JSON.stringify(scenario));
