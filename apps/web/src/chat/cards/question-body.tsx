import { ExternalLink } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CardControls } from '#client/react';
import type { JsonObject, QuestionRequest } from '#contracts';
import { Alert, Button, Checkbox, CodeBlock, Field, Input, Select } from '../../ui/index.ts';
import { webUrl } from '../../ui/web-url.ts';
import { AnswerButton } from './answer-button.tsx';
import {
  choicesFault,
  questionContent,
  questionFields,
  shownDefault,
  type QuestionField,
} from './question-fields.ts';

export default function QuestionBody({
  card: { question },
  controls,
}: {
  card: QuestionRequest;
  controls: CardControls;
}): ReactNode {
  return (
    <>
      <p className="question-message" dir="auto">
        {question.message}
      </p>
      {question.mode === 'url' ? (
        <LinkQuestion link={question.url} controls={controls} />
      ) : (
        <FormQuestion schema={question.requestedSchema} controls={controls} />
      )}
    </>
  );
}

function Refusals({ controls }: { controls: CardControls }): ReactNode {
  return (
    <>
      <AnswerButton action="decline" controls={controls} label="Decline" />
      <AnswerButton action="dismiss" controls={controls} />
    </>
  );
}

/** MCP asks a client to show the whole URL, and to open it only when the user chooses to. */
function LinkQuestion({ link, controls }: { link: string; controls: CardControls }): ReactNode {
  const [opened, setOpened] = useState(false);
  const url = webUrl(link);
  return (
    <>
      <CodeBlock wrap label="Link" code={url?.href ?? link} />
      {!url && <Alert tone="warning">This is not a web address, so it cannot be opened.</Alert>}
      <div className="row">
        {url && (
          <a
            className="button question-link"
            data-variant={opened ? 'secondary' : 'primary'}
            href={url.href}
            target="_blank"
            rel="noopener noreferrer"
            onClick={() => setOpened(true)}
          >
            <ExternalLink />
            Open {url.host}
          </a>
        )}
        {opened && <AnswerButton action="accept" controls={controls} label="I have finished" />}
        <Refusals controls={controls} />
      </div>
    </>
  );
}

function FormQuestion({
  schema,
  controls,
}: {
  schema: JsonObject;
  controls: CardControls;
}): ReactNode {
  const fields = questionFields(schema);
  const [fault, setFault] = useState<string>();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        const found = fields.map((field) => choicesFault(field, form)).find(Boolean);
        setFault(found);
        if (!found) controls.answer({ action: 'accept', content: questionContent(fields, form) });
      }}
    >
      {fields.map((field) => (
        <QuestionInput key={field.name} {...field} />
      ))}
      {fault && <Alert tone="danger">{fault}</Alert>}
      <div className="row">
        <Button type="submit" variant="primary" loading={controls.answering === 'accept'}>
          Submit
        </Button>
        <Refusals controls={controls} />
      </div>
    </form>
  );
}

const inputTypes = new Map([
  ['email', 'email'],
  ['uri', 'url'],
  ['date', 'date'],
  ['date-time', 'datetime-local'],
]);

const numberOf = (value: unknown): number | undefined =>
  typeof value === 'number' ? value : undefined;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function QuestionInput({
  name,
  label,
  hint,
  required,
  kind,
  options,
  schema,
}: QuestionField): ReactNode {
  const preset = schema.default;
  if (kind === 'boolean' || kind === 'choices') {
    return (
      <fieldset className="field">
        {kind === 'boolean' ? (
          <Checkbox name={name} label={label} defaultChecked={preset === true} />
        ) : (
          <legend className="field-label">{label}</legend>
        )}
        {options.map((option, index) => (
          <Checkbox
            key={index}
            name={name}
            value={index}
            label={option.label}
            defaultChecked={
              Array.isArray(preset) && preset.some((value) => same(value, option.value))
            }
          />
        ))}
        {hint && <p className="muted small">{hint}</p>}
      </fieldset>
    );
  }
  const presetIndex = options.findIndex(({ value }) => same(value, preset));
  return (
    <Field label={required ? label : `${label} (optional)`} hint={hint}>
      {kind === 'choice' ? (
        <Select name={name} required={required} defaultValue={presetIndex < 0 ? '' : presetIndex}>
          <option value="">Choose…</option>
          {options.map((option, index) => (
            <option key={index} value={index}>
              {option.label}
            </option>
          ))}
        </Select>
      ) : (
        <Input
          name={name}
          required={required}
          autoComplete="off"
          type={kind === 'number' ? 'number' : inputTypes.get(String(schema.format))}
          step={schema.type === 'number' || schema.format === 'date-time' ? 'any' : undefined}
          min={numberOf(schema.minimum)}
          max={numberOf(schema.maximum)}
          minLength={numberOf(schema.minLength)}
          maxLength={numberOf(schema.maxLength)}
          defaultValue={shownDefault(schema)}
        />
      )}
    </Field>
  );
}
