import type { IncomingHttpHeaders } from 'node:http';
import { pipeline, Readable, Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip, createZstdDecompress } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { EgressResponse } from './egress-response.ts';
import { networkFailure, tooLarge } from './errors.ts';

const decoders = new Map<unknown, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
  ['zstd', createZstdDecompress],
]);

function ignore(): void {}

/** One request and its reply, on undici's lowest layer: this runs for every token of a model. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly #outcome = Promise.withResolvers<EgressResponse>();
  readonly #url: URL;
  readonly #maxBytes: number;
  readonly #signal?: AbortSignal;
  /** Set just before the first byte is written. */
  #controller?: Dispatcher.DispatchController;
  #wire?: Readable;
  #bytes = 0;
  #finished = false;
  /**
   * V8 puts a function literal that is assigned to a property in the old heap, from where it keeps
   * the whole call alive until a full collection. Node's wrapper for `handleEvent` is one, too.
   */
  readonly #onAbort = this.#abort.bind(this);

  constructor(url: URL, maxBytes: number, signal?: AbortSignal) {
    this.#url = url;
    this.#maxBytes = maxBytes;
    this.#signal = signal;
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
      read: () => controller.resume(),
      destroy: (error, done) => {
        if (this.#finish()) controller.abort(error ?? new Error('The body was dropped'));
        done(error);
      },
    });
    const decoder = decoders.get(headers['content-encoding']);
    const body = decoder ? pipeline(this.#wire, decoder(), this.#cap(), ignore) : this.#wire;
    // A body may fail before its reader attaches, and an unheard error would end the process.
    this.#outcome.resolve(new EgressResponse(status, headers, body.on('error', ignore)));
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#bytes += chunk.length;
    if (this.#bytes > this.#maxBytes) this.#fail(tooLarge(this.#url, this.#maxBytes));
    else if (!this.#wire?.push(chunk)) controller.pause();
  }

  onResponseEnd(): void {
    if (this.#finish()) this.#wire?.push(null);
  }

  onResponseError(_controller: Dispatcher.DispatchController, error: Error): void {
    if (this.#finish()) this.#report(networkFailure(this.#url, error, !!this.#controller));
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
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        bytes += chunk.length;
        done(bytes > this.#maxBytes ? tooLarge(this.#url, this.#maxBytes) : null, chunk);
      },
    });
  }
}
