// As much of Node.js as the solutions of judge problems use, made anew for each run.

// biome-ignore-all lint/style/useNodejsImportProtocol: these are the packages for browsers
import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { format, inspect } from "node-inspect-extracted";
import { EventLoop } from "./event-loop";
import { Printed } from "./program";

/** Thrown to unwind a program that has exited, or that prints too much. */
export const HALT = Symbol("halt");
const STDIN = [0, "/dev/stdin", "dev/stdin", "./dev/stdin"];
/** Editors add a `require` of these unasked, for a name that the program then never uses. */
const UNUSED_MODULES =
  `assert async_hooks child_process cluster constants crypto dgram diagnostics_channel dns domain
  http http2 https inspector module net path punycode querystring repl stream string_decoder test timers tls tty url util
  v8 worker_threads zlib`.split(/\s+/);

type Callback = (...values: unknown[]) => void;
type Data = string | Uint8Array;

/** Runs some code as a script of its own, whose errors have this name and the right lines. */
export function evaluate(code: string, name: string): unknown {
  // biome-ignore lint/security/noGlobalEval: running the user's own program is the purpose
  return globalThis.eval(`${code}\n//# sourceURL=${name}`);
}

function assert(holds: unknown, message = "The expression evaluated to a falsy value"): void {
  if (!holds) throw Object.assign(new Error(message), { name: "AssertionError" });
}

export class NodeProcess {
  readonly printed = new Printed();
  /** Set once it has called `process.exit`. */
  status: number | null = null;
  readonly loop = new EventLoop();
  readonly process = Object.assign(new EventEmitter(), {
    // Many programs read a file of their own, unless they are on the judge.
    platform: "linux",
    argv: ["node", "/Main.js"],
    env: { ONLINE_JUDGE: "1" },
    exitCode: 0,
    stdin: this.#stdin(),
    stdout: { fd: 1, write: (data: Data) => this.#write(1, data) },
    stderr: { fd: 2, write: (data: Data) => this.#write(2, data) },
    exit: (status?: number): never => {
      this.status ??= status ?? this.process.exitCode;
      throw HALT;
    },
    memoryUsage: () => ({ rss: 0, heapTotal: 0, heapUsed: 0 }),
    nextTick: (work: Callback, ...values: unknown[]) => queueMicrotask(() => work(...values)),
    hrtime: Object.assign(
      () => [Math.floor(performance.now() / 1e3), Math.round((performance.now() % 1e3) * 1e6)],
      {
        bigint: () => BigInt(Math.round(performance.now() * 1e6)),
      },
    ),
  });
  readonly #files: Record<string, string>;
  #unread: Buffer;

  constructor(input: string, files: Record<string, string>) {
    this.#unread = Buffer.from(new TextEncoder().encode(input).buffer);
    this.#files = files;
  }

  /** The names that a program finds as globals. */
  globals(): Record<string, unknown> {
    const print =
      (file: number) =>
      (...values: unknown[]) =>
        void this.#write(file, `${format(...values)}\n`);
    const [log, error] = [print(1), print(2)];
    const cancel = (task: number) => this.loop.cancel(task);
    const ignore = () => {};
    return {
      Buffer,
      global: globalThis,
      process: this.process,
      console: {
        log,
        info: log,
        debug: log,
        table: log,
        error,
        warn: error,
        time: ignore,
        timeEnd: log,
        assert: ignore,
      },
      setTimeout: (work: Callback, delay = 0, ...values: unknown[]) =>
        this.loop.later(() => work(...values), delay + 1),
      setImmediate: (work: Callback, ...values: unknown[]) => this.loop.later(() => work(...values)),
      clearTimeout: cancel,
      clearImmediate: cancel,
    };
  }

  require = (name: string): unknown => {
    const readline = { createInterface: () => this.#lines() };
    const modules: Record<string, unknown> = {
      fs: this.#fileSystem(),
      "fs/promises": this.#fileSystem().promises,
      readline,
      "readline/promises": readline,
      process: this.process,
      console,
      assert: Object.assign(assert, { ok: assert }),
      buffer: { Buffer },
      events: EventEmitter,
      util: { format, inspect },
      os: { EOL: "\n" },
      path: {
        join: (...parts: string[]) => parts.join("/"),
        resolve: (...parts: string[]) => parts.join("/"),
      },
      perf_hooks: { performance },
      vm: { runInThisContext: evaluate },
    };
    const bare = name.replace(/^node:/, "");
    const found = modules[bare] ?? (UNUSED_MODULES.includes(bare.split("/")[0]) && {});
    if (!found) throw new Error(`Cannot find module '${name}'`);
    return found;
  };

  #write(file: number, data: Data): boolean {
    if (this.status !== null || this.printed.isTooMuch) throw HALT;
    if (typeof data !== "string" && !ArrayBuffer.isView(data)) {
      throw new TypeError(`The "chunk" argument must be a string or a Buffer. Received ${inspect(data)}`);
    }
    const text = typeof data === "string" ? data : Buffer.from(data).toString();
    if (file === 1) this.printed.addOutput(text);
    else this.printed.addErrors(text);
    return true;
  }

  #take(most = Number.POSITIVE_INFINITY): Buffer {
    const taken = this.#unread.subarray(0, most);
    this.#unread = this.#unread.subarray(taken.length);
    return taken;
  }

  #fileSystem() {
    const readFileSync = (path: number | string, options?: string | { encoding?: string }) => {
      if (!STDIN.includes(path) && !Object.hasOwn(this.#files, path)) {
        throw new Error(`ENOENT: no such file or directory, open '${path}'`);
      }
      const bytes = STDIN.includes(path) ? this.#take() : Buffer.from(this.#files[path]);
      return (typeof options === "object" ? options?.encoding : options) ? bytes.toString() : bytes;
    };
    const writeSync = (file: number | string, data: Data) => {
      this.#write(file === 1 || file === "/dev/stdout" ? 1 : 2, data);
      return data.length;
    };
    return {
      readFileSync,
      readFile: (path: string, ...rest: [...options: string[], done: Callback]) =>
        this.loop.later(() => (rest.pop() as Callback)(null, readFileSync(path, rest[0] as string))),
      readSync: (_: number, into: Uint8Array, offset = 0, length = into.length - offset) => {
        const taken = this.#take(length);
        into.set(taken, offset);
        return taken.length;
      },
      openSync: (path: string) => (STDIN.includes(path) ? 0 : readFileSync(path)),
      closeSync: () => {},
      fstatSync: () => ({ size: this.#unread.length }),
      existsSync: (path: string) => STDIN.includes(path),
      createReadStream: () => this.process.stdin,
      writeSync,
      writeFileSync: writeSync,
      promises: { readFile: async (path: string, options?: string) => readFileSync(path, options) },
    };
  }

  #stdin() {
    const stream = new EventEmitter();
    let isText = false;
    const chunk = () => (isText ? this.#take().toString() : this.#take());
    stream.once("newListener", () =>
      this.loop.later(() => {
        stream.emit("readable");
        if (stream.listenerCount("data") > 0) stream.emit("data", chunk());
        this.loop.later(() => void ["end", "close"].map((event) => stream.emit(event)));
      }),
    );
    return Object.assign(stream, {
      fd: 0,
      read: () => (this.#unread.length > 0 ? chunk() : null),
      setEncoding: () => {
        isText = true;
        return stream;
      },
      resume: () => stream,
      pause: () => stream,
      async *[Symbol.asyncIterator]() {
        yield chunk();
      },
    });
  }

  /** As in Node.js, lines that have been read go on coming after `close`, and a question takes one of them. */
  #lines() {
    const lines = this.#take().toString().replace(/\n$/, "").split("\n");
    const reader = new EventEmitter();
    const questions: Callback[] = [];
    let isClosed = false;
    const close = () => {
      if (isClosed) return;
      isClosed = true;
      reader.emit("close");
    };
    this.loop.later(() => {
      for (const line of lines) {
        const answer = questions.shift();
        if (answer) answer(line);
        else reader.emit("line", line);
      }
      this.loop.later(close);
    });
    const iterator = (async function* () {
      yield* lines;
    })();
    const question = (_: string, answer?: Callback) =>
      new Promise((given) => questions.push(answer ?? given));
    const ignore = () => reader;
    const extras = { close, question, prompt: ignore, setPrompt: ignore, pause: ignore, resume: ignore };
    return Object.assign(reader, extras, { [Symbol.asyncIterator]: () => iterator });
  }
}
