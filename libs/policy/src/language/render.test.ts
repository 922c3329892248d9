import { renderTemplate, resolveReferences, templateReferences } from '#policy';

const scope = {
  env: { TOKEN: 's3cret', LOOP: '{{ .env.TOKEN }}' },
  user: { email: 'mia@shop.example', groups: ['a', 'b'] },
  sealed: { 'headers.X-Key': 'k' },
};

describe('a template', () => {
  test.each([
    ['Bearer {{ .env.TOKEN }}', 'Bearer s3cret'],
    ['{{env "TOKEN"}}/{{ sealed "headers.X-Key" }}', 's3cret/k'],
    ['{{ .user.groups | join "," }}', 'a,b'],
    ['a  {{- "b" -}}\n c { d }', 'abc { d }'],
    ['{{ if .user.region }}{{ .user.region }}{{ else }}none{{ end }}', 'none'],
    ['{{ or .user.nickname .user.email }}', 'mia@shop.example'],
    ['Basic {{ list "me" .env.TOKEN | join ":" | b64enc }}', `Basic ${btoa('me:s3cret')}`],
  ])('%j gives %j', (template, expected) => {
    expect(renderTemplate(template, scope)).toBe(expected);
  });

  test('a value that looks like a template is not expanded', () => {
    expect(renderTemplate('{{ .env.LOOP }}', scope)).toBe('{{ .env.TOKEN }}');
  });

  test('a missing value is named, and the process environment is out of reach', () => {
    expect(process.env.PATH).toBeDefined();
    expect(() => renderTemplate('{{ .env.PATH }}', scope)).toThrow(/variable PATH is not set/);
    expect(() => renderTemplate('x{{ .user.region | lower }}', scope)).toThrow(/\.user\.region/);
    expect(() => renderTemplate('{{ if eq .user.region "eu" }}a{{ end }}', scope)).toThrow(
      /\.user\.region/,
    );
  });

  test('it cannot be made to grow without end', () => {
    const doubling = `{{ .env.TOKEN${' | toJson'.repeat(32)} }}`;
    const repeating = '{{ .big }}'.repeat(1000);
    for (const template of [doubling, repeating, '{{ join .big (list 1 2) }}']) {
      expect(() => renderTemplate(template, { ...scope, big: 'x'.repeat(1e6) })).toThrow(
        /too much text/,
      );
    }
  });

  test('its references include those in branches and arguments', () => {
    expect(templateReferences('{{ if .user.a }}{{ lower (env "B") }}{{ end }}')).toEqual([
      ['user', 'a'],
      ['env', 'B'],
    ]);
  });
});

describe("a flow's references", () => {
  const run = {
    input: { limit: 0, open: false },
    steps: { 'find-issues': { items: [{ id: 7 }] } },
  };

  test('keep their type when alone, and become text among other text', () => {
    const written = {
      limit: '{{ .input.limit }}',
      nested: [{ open: '{{ .input.open }}' }, 3, null],
      items: '{{ .steps.find-issues.items }}',
      first: '{{ .steps.find-issues.items.0.id }}',
      text: '{{ len .steps.find-issues.items }} of {{ index .steps "find-issues" "items" }}',
    };
    expect(resolveReferences(written, run)).toEqual({
      limit: 0,
      nested: [{ open: false }, 3, null],
      items: [{ id: 7 }],
      first: 7,
      text: '1 of [{"id":7}]',
    });
  });

  test('fail by name when missing', () => {
    expect(() => resolveReferences({ id: '{{ .steps.other.id }}' }, run)).toThrow(
      /\.steps\.other\.id/,
    );
  });
});
