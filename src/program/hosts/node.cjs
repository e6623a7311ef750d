// Keeps one Node.js running, and runs a script in a new context for each request. See host.rs for the protocol.
//
// A context has its own globals and prototypes. It gets its own `process`, `console`, `fs` and `readline` too, which know
// only the standard streams. A script that asks for anything else ends this process, and so runs cold from then on.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const readline = require("readline");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const [requests, replies] = (process.env.COUNTERSPELL_HOST ?? "").split(" ").map(Number);
const path = process.argv[2];
const source = fs.readFileSync(path, "utf8").replace(/^#!/, "//");
const script = new vm.Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
    filename: path,
});
// These are the same objects in every run, so a script must not change them.
const SHARED = { Buffer, TextDecoder, TextEncoder, performance, queueMicrotask, setImmediate, setTimeout };
const WATCHED = [...Object.values(SHARED), Buffer.prototype, Object.prototype, Array.prototype];
const STREAMS = new Map([["/dev/stdin", 0], ["/dev/stdout", 1], ["/dev/stderr", 2]]);
const residentKilobytes = () => Math.floor(process.memoryUsage.rss() / 1024);
const RUNTIME_KILOBYTES = residentKilobytes();
const EXIT = new Error("exit");

/** @type {{ started: bigint, resident: number, peak: number, status: number, hasExited: boolean, process: { exitCode?: number } }} */
let run;

/** @returns {never} */
function refuse() {
    process.exit(70);
}

/**
 * Ends this process if the script uses a member of `real` that `own` does not stand in for.
 * @param {object} real
 * @param {object} own
 */
function standIn(real, own) {
    return new Proxy(own, {
        get: (target, key) => (key in target || !(key in real) ? Reflect.get(target, key) : refuse()),
    });
}

/** @param {string | number} file */
function streamOf(file) {
    const number = typeof file === "number" ? file : STREAMS.get(file);
    return number !== undefined && number <= 2 ? number : refuse();
}

/**
 * @param {string | number} file
 * @param {string | Uint8Array} data
 */
function write(file, data) {
    // A real exit would have ended the script, which here can still catch the error and go on.
    if (!run.hasExited) fs.writeFileSync(streamOf(file), data);
    return Buffer.byteLength(data);
}

/**
 * Makes its value when it is first asked for, since most scripts never ask.
 * @template T
 * @param {() => T} make
 */
function lazy(make) {
    /** @type {T | undefined} */
    let value;
    return () => (value ??= make());
}

/** @param {number} number */
function writer(number) {
    const stream = new Writable({
        write(chunk, _, done) {
            write(number, chunk);
            done();
        },
    });
    return Object.assign(stream, { fd: number });
}

/** @param {string[]} args */
function newProcess(args) {
    const stdin = lazy(() => {
        const stream = new Readable({
            read() {
                const bytes = fs.readFileSync(0);
                setImmediate(() => this.push(bytes.length ? bytes : null));
            },
        });
        return Object.assign(stream, { fd: 0 });
    });
    const [stdout, stderr] = [lazy(() => writer(1)), lazy(() => writer(2))];
    return {
        get stdin() { return stdin(); },
        get stdout() { return stdout(); },
        get stderr() { return stderr(); },
        argv: [process.argv[0], path, ...args],
        get env() { return { ...process.env }; },
        platform: process.platform,
        /** @type {number | undefined} */
        exitCode: undefined,
        /** @param {number} [code] */
        exit(code) {
            if (!run.hasExited) run.status = code ?? run.process.exitCode ?? 0;
            run.hasExited = true;
            throw EXIT;
        },
    };
}

/** @param {string} name */
function newModule(name) {
    if (name === "readline") {
        return standIn(readline, { createInterface: readline.createInterface.bind(null) });
    }
    if (name !== "fs") refuse();
    return standIn(fs, {
        readFileSync: (/** @type {string | number} */ file, /** @type {BufferEncoding} */ encoding) =>
            fs.readFileSync(streamOf(file), encoding),
        readSync: fs.readSync.bind(null),
        writeFileSync: write,
        writeSync: write,
    });
}

/** @param {string[]} args */
function start(args) {
    const own = newProcess(args);
    const [resident, peak] = [residentKilobytes(), process.resourceUsage().maxRSS];
    run = { started: process.hrtime.bigint(), resident, peak, status: 0, hasExited: false, process: own };
    const ownProcess = standIn(process, own);
    const ownConsole = lazy(() => new Console(own.stdout, own.stderr));
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
    const globals = vm.runInContext("globalThis", context);
    Object.assign(globals, SHARED, { process: ownProcess, global: globals });
    Object.defineProperty(globals, "console", { get: ownConsole, configurable: true });
    const module = { exports: {} };
    const require = (/** @type {string} */ name) =>
        name.replace("node:", "") === "process" ? ownProcess : newModule(name.replace("node:", ""));
    require.main = module;
    script.runInContext(context).call(module.exports, module.exports, require, module, path, __dirname);
}

/** @param {(number | bigint)[]} numbers */
function reply(numbers) {
    fs.writeSync(replies, BigInt64Array.from(numbers, BigInt));
}

const countMembers = () => WATCHED.reduce((sum, shared) => sum + Reflect.ownKeys(shared).length, 0);
const members = countMembers();
const request = Buffer.alloc(4096);

function serve() {
    const length = fs.readSync(requests, request);
    if (length === 0) process.exit(0);
    reply([0]);
    setImmediate(start, request.toString("utf8", 0, length).split(/\s+/).filter(Boolean));
}

process.on("uncaughtException", (error) => {
    if (run.hasExited) return;
    write(2, `${error?.stack ?? error}\n`);
    run.status = 1;
    run.hasExited = true;
});
// A run is over when it has left nothing in the event loop.
process.on("beforeExit", () => {
    const status = run.hasExited ? run.status : (run.process.exitCode ?? 0);
    const micros = (process.hrtime.bigint() - run.started) / 1000n;
    // Only a run that raises this process's peak can have used more memory than those before it.
    const peak = process.resourceUsage().maxRSS;
    const kilobytes = peak > run.peak ? RUNTIME_KILOBYTES + peak - run.resident : 0;
    reply([(status & 255) << 8, micros, kilobytes, Number(countMembers() !== members)]);
    serve();
});
serve();
