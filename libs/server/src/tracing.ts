import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Attributes } from '@opentelemetry/api';

export interface FinishedSpan {
  requestId: string;
  name: string;
  durationMs: number;
  attributes: Attributes;
  failed: boolean;
  /** The span of the request that began the trace. All the others are its children. */
  root?: boolean;
}

let exportSpan: ((span: FinishedSpan) => void) | undefined;

/** Records a span that has just ended, if `otlp_url` is set. */
export function recordSpan(span: FinishedSpan): void {
  exportSpan?.(span);
}

/** A request's id is also its trace id, so logs, audit records and spans of both servers meet. */
export function requestIdOf(headers: IncomingHttpHeaders): string {
  const given = headers['x-request-id'] ?? headers.traceparent?.slice(3, 35);
  return typeof given === 'string' && /^[0-9a-f]{32}$/.test(given)
    ? given
    : randomUUID().replaceAll('-', '');
}

/** Starts exporting spans, and gives the function that flushes and stops. */
export async function startTracing(service: string, url: string): Promise<() => Promise<void>> {
  const [api, sdk, { OTLPTraceExporter }, { resourceFromAttributes }] = await Promise.all([
    import('@opentelemetry/api'),
    import('@opentelemetry/sdk-trace'),
    import('@opentelemetry/exporter-trace-otlp-http'),
    import('@opentelemetry/resources'),
  ]);
  const random = new sdk.RandomIdGenerator();
  const rootSpanId = (requestId: string): string => requestId.slice(16);
  let current: FinishedSpan;
  const provider = new sdk.TracerProvider({
    resource: resourceFromAttributes({ 'service.name': service }),
    idGenerator: {
      generateTraceId: () => current.requestId,
      generateSpanId: () =>
        current.root ? rootSpanId(current.requestId) : random.generateSpanId(),
    },
    spanProcessors: [new sdk.BatchSpanProcessor({ exporter: new OTLPTraceExporter({ url }) })],
  });
  const tracer = provider.getTracer('gangway');

  exportSpan = (span) => {
    current = span;
    const parent = api.trace.setSpanContext(api.ROOT_CONTEXT, {
      traceId: span.requestId,
      spanId: rootSpanId(span.requestId),
      traceFlags: api.TraceFlags.SAMPLED,
    });
    const now = Date.now();
    const options = {
      root: span.root,
      startTime: now - span.durationMs,
      attributes: span.attributes,
    };
    tracer
      .startSpan(span.name, options, parent)
      .setStatus({ code: span.failed ? api.SpanStatusCode.ERROR : api.SpanStatusCode.UNSET })
      .end(now);
  };
  return () => provider.shutdown();
}
