import { certify } from '../servers/certificates.ts';
import { button, field, fill, look, sees, useConsole } from './console-steps.ts';

const { asAdmin } = useConsole();

test('an admin pastes a client certificate, and its key is never shown again', async () => {
  const { page, project } = await asAdmin('/connectors/ledger?tab=authentication', {
    'connectors/ledger.yaml': 'url: https://127.0.0.1:9/mcp\nenabled: false\n',
  });
  const { cert, key } = certify('gangway');
  await button(page, 'Use a client certificate or a private authority').click();
  await fill(page, { 'Client certificate': cert, 'Private key': key });
  await button(page, 'Save').last().click();
  await sees(page, 'Saved.');
  await page.reload();
  expect(await field(page, 'Private key').getAttribute('placeholder')).toMatch(/^Set/);
  await look(page, 'certificates');

  const { connector } = await project.graphql(
    'query ($project: String!) { connector(project: $project, slug: "ledger") { source tlsCertificate } }',
  );
  expect(connector.tlsCertificate).toBe(cert.trim());
  expect(connector.source).not.toContain(key.split('\n')[1]);
});
