import type { IncomingHttpHeaders } from 'node:http';
import { pipeline, Readable, Transform, type TransformCallback } from 'node:stream';
import { createBrotliDecompress, createUnzip, createZstdDecompress } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { EgressResponse } from './egress-response.ts';
import { EgressError, networkFailure, tooLarge } from './errors.ts';

const decoders = new Map<unknown, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
  ['zstd', createZstdDecompress],
]);

function ignore(): void {}

/** Sees a reply's body before its reader does, and can hold it back or refuse it as too large. */
export interface ReplyGate {
  /** Gives nothing if the chunk may pass at once. `null` is the end. */
  pass(chunk: Buffer | null): Promise<void> | undefined;
  close(): void;
}

function refusedByGate({ message }: Error): EgressError {
  return new EgressError('too_large', message, { sent: true });
}

/** One request and its reply, on undici's lowest layer: this runs for every token of a model. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #outcome = Promise.withResolvers<EgressResponse>();
  readonly #url: URL;
  readonly #maxBytes: number;
  readonly #signal?: AbortSignal;
  /** Set just before the first byte is written. */
  #controller?: Dispatcher.DispatchController;
  #wire?: Readable;
  readonly #gate?: ReplyGate;
  /** The gate sees the wire's chunks, unless they are compressed. */
  #wireGate?: ReplyGate;
  /** Settles when the chunks that the gate holds have passed. */
  #held?: Promise<void>;
  #bytes = 0;
  #finished = false;
  /**
   * V8 puts a function literal that is assigned to a property in the old heap, from where it keeps
   * the whole call alive until a full collection. Node's wrapper for `handleEvent` is one, too.
   */
  readonly #onAbort = this.#abort.bind(this);

  constructor(url: URL, maxBytes: number, signal?: AbortSignal, gate?: ReplyGate) {
    this.#url = url;
    this.#maxBytes = maxBytes;
    this.#signal = signal;
    this.#gate = gate;
    signal?.addEventListener('abort', this.#onAbort);
  }

  get response(): Promise<EgressResponse> {
    return this.#outcome.promise;
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    if (this.#finished) controller.abort(new Error('Aborted while connecting'));
    else this.#controller = controller;
  }

  onResponseStart(
    controller: Dispatcher.DispatchController,
    status: number,
    headers: IncomingHttpHeaders,
  ): void {
    if (status < 200) return;
    this.#wire = new Readable({
      read: () => this.#held ?? controller.resume(),
      destroy: (error, done) => {
        if (this.#finish()) controller.abort(error ?? new Error('The body was dropped'));
        done(error);
      },
    });
    const decoder = decoders.get(headers['content-encoding']);
    const body = decoder ? pipeline(this.#wire, decoder(), this.#cap(), ignore) : this.#wire;
    const gate = this.#gate;
    if (!decoder) this.#wireGate = gate;
    if (gate) body.on('close', gate.close.bind(gate));
    // A body may fail before its reader attaches, and an unheard error would end the process.
    this.#outcome.resolve(new EgressResponse(status, headers, body.on('error', ignore)));
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    // undici gives an empty chunk on each resume, and holding that back would resume it for ever.
    if (!chunk.length) return;
    this.#bytes += chunk.length;
    if (this.#bytes > this.#maxBytes) this.#fail(tooLarge(this.#url, this.#maxBytes));
    else if (!this.#deliver(chunk)) controller.pause();
  }

  onResponseEnd(): void {
    if (this.#finish()) this.#deliver(null);
  }

  onResponseError(_controller: Dispatcher.DispatchController, error: Error): void {
    if (this.#finish()) this.#report(networkFailure(this.#url, error, !!this.#controller));
  }

  /** Says whether more may follow at once. */
  #deliver(chunk: Buffer | null): boolean {
    const wire = this.#wire!;
    const gate = this.#wireGate;
    const passed = this.#held ? this.#held.then(() => gate?.pass(chunk)) : gate?.pass(chunk);
    if (!passed) return wire.push(chunk);
    const held = passed.then(() => {
      if (this.#held === held) this.#held = undefined;
      if (wire.push(chunk) && !this.#held) this.#controller?.resume();
    });
    held.catch((error: Error) => wire.destroy(refusedByGate(error)));
    this.#held = held;
    return false;
  }

  #abort(): void {
    this.#fail(this.#signal?.reason);
  }

  #fail(error: Error): void {
    if (!this.#finish()) return;
    this.#controller?.abort(error);
    this.#report(error);
  }

  #report(error: Error): void {
    if (this.#wire) this.#wire.destroy(error);
    else this.#outcome.reject(error);
  }

  /** True for the first caller only. */
  #finish(): boolean {
    if (this.#finished) return false;
    this.#finished = true;
    this.#signal?.removeEventListener('abort', this.#onAbort);
    return true;
  }

  #cap(): Transform {
    let bytes = 0;
    const pass = (chunk: Buffer | null, done: TransformCallback): void =>
      void Promise.resolve(this.#gate?.pass(chunk)).then(
        () => done(null, chunk),
        (error: Error) => done(refusedByGate(error)),
      );
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        bytes += chunk.length;
        if (bytes > this.#maxBytes) done(tooLarge(this.#url, this.#maxBytes));
        else pass(chunk, done);
      },
      flush: (done) => pass(null, done),
    });
  }
}
