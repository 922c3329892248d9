import { useEffect, useEffectEvent, useState } from 'react';
import { assertWithinMessage, whyUnreadable } from '#contracts';
import type { Agent } from '../../runtime/use-agents.ts';
import { type PreparedFile, prepareFile } from './prepare-file.ts';

export interface ChosenFiles {
  files: PreparedFile[];
  /** Why each of the last that were chosen was not taken. */
  refusals: string[];
  /** Why a message with these files cannot be sent. */
  obstacle?: string;
  preparing: boolean;
  /** Files are being dragged over the page. */
  dragging: boolean;
  add(files: Iterable<File>): void;
  remove(file: PreparedFile): void;
  clear(): void;
}

type Choice = Pick<ChosenFiles, 'files' | 'refusals'>;

const none: Choice = { files: [], refusals: [] };

function refusing(choice: Choice, error: unknown): Choice {
  return { ...choice, refusals: [...new Set([...choice.refusals, (error as Error).message])] };
}

function adding(choice: Choice, file: PreparedFile): Choice {
  const files = [...choice.files, file];
  try {
    assertWithinMessage(files.map(({ bytes }) => bytes));
    return { ...choice, files };
  } catch (error) {
    return refusing(choice, error);
  }
}

/** A drop counts anywhere, since the browser would otherwise leave the chat to show the file. */
function useDrops(add: ChosenFiles['add']): boolean {
  const [dragging, setDragging] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover' || (event.type === 'dragleave' && !!event.relatedTarget));
    if (event.type === 'drop') add(event.dataTransfer.files);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return dragging;
}

/** The files of the message that is being written. */
export function useChosenFiles(agent: Agent | undefined): ChosenFiles {
  const [choice, setChoice] = useState(none);
  const [batches, setBatches] = useState(0);

  async function addAll(files: File[]): Promise<void> {
    setChoice((now) => ({ ...now, refusals: [] }));
    setBatches((count) => count + 1);
    for (const file of files) {
      await prepareFile(file).then(
        (prepared) => setChoice((now) => adding(now, prepared)),
        (error: unknown) => setChoice((now) => refusing(now, error)),
      );
    }
    setBatches((count) => count - 1);
  }
  const add: ChosenFiles['add'] = (files) => void addAll([...files]);

  return {
    ...choice,
    obstacle: agent?.attachments && whyUnreadable(agent.model!, agent.attachments, choice.files),
    preparing: batches > 0,
    dragging: useDrops(add),
    add,
    remove: (gone) =>
      setChoice(({ files }) => ({ files: files.filter((file) => file !== gone), refusals: [] })),
    clear: () => setChoice(none),
  };
}
