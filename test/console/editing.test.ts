import {
  button,
  dialog,
  field,
  fill,
  go,
  look,
  modelFile,
  sees,
  useConsole,
} from './console-steps.ts';

const { asAdmin } = useConsole();

/** What a screen reader says after the field's label. */
const noteAt = (within, label: string) =>
  field(within, label).locator('xpath=ancestor::div[@class="field"]').getByRole('alert');

test('a fault stands at its field, in the words of the form', async () => {
  const { page } = await asAdmin('/models', {
    'models/default.yaml': modelFile('http://127.0.0.1:9/v1'),
  });
  await button(page, 'Add model').click();
  const form = dialog(page);
  await field(form, 'Provider').selectOption('OpenAI-compatible');
  await fill(form, { Name: 'Fast one', 'Model ID': 'small' });
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Name'), /^"Fast one" cannot be a name/);
  await fill(form, { Name: 'fast' });
  expect(await form.getByRole('alert').count()).toBe(0);
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Provider'), 'Provider is OpenAI-compatible, which needs Base URL.');
  await fill(form, { 'Base URL': 'http://127.0.0.1:9/v1', 'Context, in tokens': 'many' });
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Context, in tokens'), 'Context, in tokens must be a whole number');
  expect(await page.locator(':focus').getAttribute('aria-invalid')).toBe('true');
  await look(page, 'field-fault');
  await fill(form, { Name: 'default', 'Context, in tokens': '' });
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Name'), '"default" already exists');
  await button(form, 'Cancel').click();

  await go(page, 'Agents');
  await page.getByRole('link', { name: 'analyst' }).click();
  await field(page, 'Offer every tool that policy allows').uncheck();
  await fill(page, { Tools: '/lib/gangway/*\n/lib/gret' });
  await button(page, 'Save').click();
  await sees(noteAt(page, 'Tools'), /^Entry 2 names the function "gret", which does not exist/);
});
