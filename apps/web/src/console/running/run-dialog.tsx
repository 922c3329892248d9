import { useState, type ReactNode } from 'react';
import type { JsonObject } from '#contracts';
import { MemberRuntime } from '../../runtime/member-runtime.tsx';
import { useSession } from '../../session/session.tsx';
import { Button, Dialog } from '../../ui/index.ts';
import type { EditableFragment } from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import type { Closable } from '../parts/dialogs.tsx';
import { FlowProgress } from './flow-progress.tsx';
import { FunctionProgress } from './function-progress.tsx';
import { InputFields, inputOf } from './input-fields.tsx';

const takeFocus = (element: HTMLElement | null): void => element?.focus();

/** Runs a saved flow or function through the runtime's own API, as any other caller would. */
export default function RunDialog({
  resource,
  onClose,
}: { resource: EditableFragment } & Closable): ReactNode {
  const { user, mockUser } = useSession();
  const { kind, name, version } = resource;
  const { input_schema: schema, steps } = resource.keys as JsonObject;
  const [run, setRun] = useState<{ id: string; input: JsonObject }>();

  async function start(form: FormData): Promise<void> {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const id = bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
    setRun({ id, input: inputOf(schema, form) });
  }

  return (
    <Dialog
      wide
      firm
      title={`Run ${name}`}
      description={`Runs version ${version}, as saved, for ${(mockUser ?? user).email}. Its calls are real, and policy applies.`}
      onClose={onClose}
    >
      <MemberRuntime invoke>
        {/* Out of reach, so that a second click starts no second run, but it keeps its values. */}
        <div hidden={Boolean(run)}>
          <Form submitLabel="Run" onSubmit={start}>
            <InputFields schema={schema} />
          </Form>
        </div>
        {run && (
          <div className="stack run" tabIndex={-1} ref={takeFocus}>
            {kind === 'flow' ? (
              <FlowProgress name={name} plan={steps as JsonObject[]} {...run} />
            ) : (
              <FunctionProgress name={name} {...run} />
            )}
            <div className="dialog-actions">
              <Button onClick={() => setRun(undefined)}>New run</Button>
            </div>
          </div>
        )}
      </MemberRuntime>
    </Dialog>
  );
}
