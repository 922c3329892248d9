import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
  RELEASE_SYNC,
  Scope,
} from 'quickjs-emscripten';
import { z } from 'zod';
import { isExactNumber, readJson, readNumber } from '#contracts';
import { prelude } from './prelude.ts';
import type { Ending, Program, Step, WorkerData } from './sandbox-messages.ts';

const pageBytes = 65_536;
/** The engine's build starts with this much memory, of which its stack and data take `engineBytes`. */
const initialBytes = 16 * 2 ** 20;
const engineBytes = 6 * 2 ** 20;
const stackBytes = 2 ** 20;
const maxOutputChars = 8 * 2 ** 20;
const maxLogLines = 100;
const maxLineChars = 2000;
const maxIdleEngines = 4;
const preludeFile = 'gangway';

const fromLibrary = createRequire(import.meta.resolve('quickjs-emscripten'));
const wasmModule = new WebAssembly.Module(
  readFileSync(fromLibrary.resolve('@jitl/quickjs-wasmfile-release-sync/wasm')),
);

const collected = z.object({
  calls: z.array(z.unknown()),
  ending: z
    .union([
      z.object({ type: z.literal('returned'), value: z.unknown().optional() }),
      z.object({ type: z.literal('threw'), message: z.string() }),
    ])
    .nullable(),
});

/** One instance of QuickJS. The maximum of its memory is what enforces the function's limit. */
interface Engine {
  quickJs: QuickJSWASMModule;
  memory: WebAssembly.Memory;
}

const idleEngines: Engine[] = [];

async function newEngine(memoryBytes: number): Promise<Engine> {
  const memory = new WebAssembly.Memory({
    initial: initialBytes / pageBytes,
    maximum: Math.ceil(Math.max(initialBytes, memoryBytes + engineBytes) / pageBytes),
  });
  const variant = newVariant(RELEASE_SYNC, { wasmModule, wasmMemory: memory });
  return { quickJs: await newQuickJSWASMModuleFromVariant(variant), memory };
}

function cpuNowMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** One run of one function, in a QuickJS runtime of its own. It lives in a worker thread. */
export class Machine {
  private readonly handles = new Scope();
  private readonly vm: QuickJSContext;
  private bridge?: QuickJSHandle;
  private logs: string[] = [];
  private loggedLines = 0;
  private deadlineMs = 0;
  private outOfTime = false;
  private clean = true;

  private constructor(
    private readonly engine: Engine,
    private readonly program: Program,
    stop: Int32Array,
  ) {
    this.vm = this.handles.manage(engine.quickJs.newContext());
    this.vm.runtime.setMaxStackSize(stackBytes);
    this.vm.runtime.setInterruptHandler(
      () => (this.outOfTime ||= Atomics.load(stop, 0) === 1 || cpuNowMs() > this.deadlineMs),
    );
  }

  static async create(program: Program, { memoryBytes, stop }: WorkerData): Promise<Machine> {
    return new Machine(idleEngines.pop() ?? (await newEngine(memoryBytes)), program, stop);
  }

  start(input: unknown, now: number, cpuMs: number): Step {
    const { vm, program } = this;
    return this.slice(cpuMs, (scope) => {
      const log = vm.newFunction('log', (...values) =>
        this.log(values.map((value) => vm.getString(value))),
      );
      const isExact = vm.newFunction('isExact', (digits) =>
        isExactNumber(readNumber(vm.getString(digits))) ? vm.true : vm.false,
      );
      const given = [program.seed, randomUUID()].map((value) => JSON.stringify(value)).join();
      const setUp = scope.manage(
        vm.evalCode(`(...host) => (${prelude})(...host, ${given})`, preludeFile).unwrap(),
      );
      this.bridge = this.handles.manage(
        vm.callFunction(setUp, vm.undefined, scope.manage(log), scope.manage(isExact)).unwrap(),
      );
      this.ask(scope, 'setClock', vm.newNumber(now));
      const module = vm.evalCode(program.code, program.file, { type: 'module' }).unwrap();
      const texts = [input, program.context].map((value) => vm.newString(JSON.stringify(value)));
      this.ask(scope, 'start', module, ...texts);
    });
  }

  resume(outcome: string, now: number, cpuMs: number): Step {
    return this.slice(cpuMs, (scope) => {
      this.ask(scope, 'setClock', this.vm.newNumber(now));
      this.ask(scope, 'resume', this.vm.newString(outcome));
    });
  }

  /** An engine is used again only after a clean, small run. Any other is left to the collector. */
  dispose(): void {
    const { engine } = this;
    const grown = engine.memory.buffer.byteLength > initialBytes;
    if (!this.clean || grown || idleEngines.length >= maxIdleEngines) return;
    try {
      this.handles.dispose();
      idleEngines.push(engine);
    } catch {
      // QuickJS aborts its instance when a runtime is freed with objects still alive.
    }
  }

  private slice(cpuMs: number, enter: (scope: Scope) => void): Step {
    const startedMs = cpuNowMs();
    this.clean = false;
    this.deadlineMs = startedMs + cpuMs;
    let calls: unknown[] = [];
    let ending: Ending | undefined;
    try {
      const scope = new Scope();
      enter(scope);
      this.vm.runtime.executePendingJobs().unwrap();
      const text = this.vm.getString(this.ask(scope, 'collect'));
      scope.dispose();
      if (text.length > maxOutputChars) {
        throw new RangeError(`The result or arguments are over ${maxOutputChars} characters.`);
      }
      const state = collected.parse(readJson(text));
      calls = state.calls;
      ending =
        state.ending?.type === 'threw'
          ? this.failure(state.ending.message)
          : (state.ending ?? undefined);
    } catch (error) {
      ending = this.failure(describe(error));
    }
    if (this.outOfTime) [calls, ending] = [[], { type: 'limit', limit: 'cpu' }];
    this.clean = ending?.type === 'returned';
    const heldBytes = this.engine.memory.buffer.byteLength - initialBytes;
    return { calls, logs: this.logs.splice(0), ending, cpuMs: cpuNowMs() - startedMs, heldBytes };
  }

  private ask(scope: Scope, method: string, ...args: QuickJSHandle[]): QuickJSHandle {
    for (const handle of args) scope.manage(handle);
    return scope.manage(
      this.vm.callMethod(this.bridge ?? this.vm.undefined, method, args).unwrap(),
    );
  }

  private failure(text: string): Ending {
    const [headline = '', ...rest] = text.trimEnd().split('\n');
    if (/^\w*Error: (stack overflow|Maximum call stack)/.test(headline)) {
      return { type: 'limit', limit: 'stack' };
    }
    // With no room even for an error, QuickJS throws null or the instance traps.
    const grown = this.engine.memory.buffer.byteLength > initialBytes;
    if (
      /^InternalError: out of memory/.test(headline) ||
      (grown && /^(null|RuntimeError|$)/.test(headline))
    ) {
      return { type: 'limit', limit: 'memory' };
    }
    const own = rest.filter((line) => !/^\s+at /.test(line) || line.includes(this.program.file));
    return {
      type: 'threw',
      message: [headline, ...own.slice(0, 10)].join('\n').slice(0, 2 * maxLineChars),
    };
  }

  private log([level, text = '', stack = '']: string[]): void {
    if (++this.loggedLines > maxLogLines) {
      if (this.loggedLines === maxLogLines + 1) this.logs.push('Further lines were left out.');
      return;
    }
    const { file } = this.program;
    const at = stack.indexOf(`${file}:`);
    const line = at < 0 ? '' : `:${parseInt(stack.slice(at + file.length + 1))}`;
    this.logs.push(`${level} ${file}${line} ${text.slice(0, maxLineChars)}`);
  }
}

/** The library wraps what the tenant's code threw outside any promise, such as a syntax error. */
function describe(error: unknown): string {
  const { cause } = error as Error;
  if (cause === undefined) return String(error);
  const thrown = z.object({ name: z.string(), message: z.string(), stack: z.string().default('') });
  const { data } = thrown.safeParse(cause);
  return data ? `${data.name}: ${data.message}\n${data.stack}` : String(cause);
}
