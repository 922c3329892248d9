import type { ReactNode } from 'react';
import { exactText } from '#client';
import { Badge, Button, CodeBlock, Dialog, FormDialog, Panel } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  AcceptInstructionsDocument,
  type ConnectorDetailFragment,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Diff } from '../parts/display.tsx';

const title = 'The server’s instructions';

export function ServerInstructions({
  connector,
}: {
  connector: ConnectorDetailFragment;
}): ReactNode {
  const mutate = useMutate();
  const { open } = useDialogs();
  if (connector.instructions.length === 0) return null;

  function read(text: string): void {
    open((props) => (
      <Dialog wide title={title} {...props}>
        <CodeBlock wrap label="Instructions" code={exactText(text)} />
      </Dialog>
    ));
  }

  function review(hash: string, diff: string): void {
    const variables = { connector: connector.name, hash };
    open((props) => (
      <FormDialog
        wide
        title="Review the server’s instructions"
        description="The server wrote this text, and models will read it. It is withheld until you accept it."
        submitLabel="Accept"
        onSubmit={() => mutate(AcceptInstructionsDocument, variables, 'Accepted.')}
        {...props}
      >
        <Diff diff={diff} />
      </FormDialog>
    ));
  }

  return (
    <Panel
      title={title}
      description="A model that is offered one of this server’s tools reads them, marked as untrusted."
    >
      <div className="stack tight">
        {connector.instructions.map(({ hash, text, diff }) => (
          <div key={hash} className="inline">
            <span className="grow truncate">{exactText(text)}</span>
            {diff && (
              <Badge dot tone="warning">
                To review
              </Badge>
            )}
            <Button size="small" onClick={() => (diff ? review(hash, diff) : read(text))}>
              {diff ? 'Review instructions' : 'Read instructions'}
            </Button>
          </div>
        ))}
      </div>
    </Panel>
  );
}
