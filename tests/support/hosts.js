// Starts the two hosts of the API on the loopback: `testprint serve`, and the Worker in workerd.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { long, skipUnless } from "./skips.js";
import { binary, environment, root } from "./testprint.js";

export const hosts = (process.env.HOSTS ?? "serve,worker").split(",");
export const withWorker = skipUnless(hosts.includes("worker"), "HOSTS leaves out the Worker");
export const wrangler = join(root, "node_modules/wrangler/wrangler-dist/cli.js");
export const wranglerEnvironment = {
  PATH: process.env.PATH,
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  X_LOCAL_EXPLORER: "false",
  NO_COLOR: "1",
};

/** An option of `eachHost`, for tests of the app more than of its host: on the Worker they are `long`. */
export const longOnWorker = { worker: long };

/** Declares the same tests for each host. The server is running by the time that they do. */
export function eachHost(declare, { worker = {}, ...options } = {}) {
  for (const host of hosts) {
    describe(host, host === "worker" ? worker : {}, () => {
      const server = new Server(host, options);
      before(() => server.start());
      after(() => server.remove());
      declare(server);
    });
  }
}

/** A server of its own for the test `t`. */
export async function serverFor(t, host, options) {
  const server = new Server(host, options);
  t.after(() => server.remove());
  return server.start();
}

/**
 * A port that stays free until this process ends, also while its server restarts. It lies below the ports that the system
 * hands out by itself, and a UDP socket with the same number keeps other test processes from choosing it.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(20_000, 32_000);
    const [claim, probe] = [createSocket("udp4").unref(), createServer()];
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      await once(probe.listen(port, "127.0.0.1"), "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      claim.close();
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
}

/** Waits until `look` gives something. */
export async function until(look, what = "the condition", seconds = 60) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`${what} never came`);
}

/** Runs the CLI without blocking, as the server's log has to be read meanwhile. */
export async function run(args, env = {}, options = {}) {
  const child = spawn(binary, args, { cwd: root, env: { ...environment, ...env }, stdio: "pipe", ...options });
  const texts = [child.stdout, child.stderr].map(async (stream) => Buffer.concat(await stream.toArray()).toString());
  const [[status], stdout, stderr] = await Promise.all([once(child, "close"), ...texts]);
  return { status, stdout, stderr };
}

export class Server {
  admin = "the-administrators-token-of-the-tests";
  /** What it has printed, and of that the entries of its log. */
  lines = [];
  log = [];
  /** The command that starts `testprint serve`, if another does. */
  launcher = [];

  /** `variables` are those of the server, `settings` is a testprint.toml, and `args` go to the host's command. */
  constructor(host, { variables = {}, settings = "", args = [] } = {}) {
    Object.assign(this, { host, variables, settings, args });
  }

  /** Waits until its health has this status. */
  async start(health = 200) {
    this.folder ??= mkdtempSync(join(tmpdir(), "testprint-server-"));
    this.data ??= join(this.folder, "data");
    this.port ??= await freePort();
    this.url = `http://127.0.0.1:${this.port}`;
    const { SOURCE_DATE_EPOCH } = environment;
    const variables = { TESTPRINT_ADMIN_TOKEN: this.admin, SOURCE_DATE_EPOCH, ...this.variables };
    this.process = this.host === "serve" ? this.#serve(variables) : await this.#worker(variables);
    this.closed = once(this.process, "close");
    for (const input of [this.process.stdout, this.process.stderr]) {
      createInterface({ input }).on("line", (line) => {
        this.lines.push(line);
        if (line.startsWith('{"')) this.log.push(JSON.parse(line));
      });
    }
    const healthy = () => {
      assert.equal(this.process.exitCode, null, this.lines.join("\n"));
      return fetch(`${this.url}/api/health`).then(
        (response) => response.status === health,
        () => false,
      );
    };
    await until(healthy, "the server", 120).catch((error) =>
      assert.fail(`${error.message}\n${this.lines.slice(-20).join("\n")}`),
    );
    return this;
  }

  #serve(variables) {
    writeFileSync(join(this.folder, "testprint.toml"), this.settings);
    const args = [
      "serve",
      "--listen",
      `127.0.0.1:${this.port}`,
      "--data",
      this.data,
      "--app",
      join(root, "web/dist/site"),
    ];
    const [program, ...words] = [...this.launcher, binary, ...args, ...this.args];
    return spawn(program, words, { cwd: this.folder, env: { ...environment, ...variables } });
  }

  async #worker(variables) {
    const file = join(this.folder, "variables.env");
    const entries = Object.entries({ TESTPRINT_SETTINGS: this.settings, ...variables });
    writeFileSync(file, entries.map(([name, value]) => `${name}=\`${value}\`\n`).join(""));
    this.inspector = await freePort();
    const ports = ["--ip", "127.0.0.1", "--port", this.port, "--inspector-port", this.inspector];
    const env = { ...wranglerEnvironment, HOME: this.folder };
    const args = [wrangler, "dev", ...this.args, ...ports, "--persist-to", this.data, "--env-file", file];
    return spawn(process.execPath, args, { cwd: root, env, stdio: ["ignore", "pipe", "pipe"] });
  }

  async stop(signal = "SIGTERM") {
    this.process?.kill(signal);
    await this.closed;
  }

  async remove() {
    await this.stop();
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  /** As the administrator, unless `token` is another or null. */
  request(path, { token = this.admin, json, headers, ...init } = {}) {
    const body = json === undefined ? {} : { method: "POST", body: JSON.stringify(json) };
    const all = { ...(token && { authorization: `Bearer ${token}` }), ...headers };
    return fetch(new URL(path, this.url), { redirect: "manual", ...body, ...init, headers: all });
  }

  /** The body of an answer that must be a success. */
  async bytes(path, options) {
    const response = await this.request(path, options);
    const bytes = Buffer.from(await response.arrayBuffer());
    assert.ok(response.ok, `${path}: ${response.status} ${bytes.subarray(0, 500)} ${this.lines.slice(-2)}`);
    return bytes;
  }

  text = async (path, options) => (await this.bytes(path, options)).toString();
  json = async (path, options) => JSON.parse((await this.text(path, options)) || "null");

  async status(path, options) {
    const response = await this.request(path, options);
    await response.arrayBuffer();
    return response.status;
  }

  /** An answer that must be an error with this status. Gives its code, message and hint. */
  async error(status, path, options) {
    const response = await this.request(path, options);
    const text = await response.text();
    assert.equal(response.status, status, `${path}: ${text.slice(0, 500)}`);
    const { error } = JSON.parse(text);
    assert.ok(error.code && error.message && error.hint, text);
    return error;
  }

  /** Publishes one result file, and gives the execution's id. */
  async post(body, query = "", token = this.admin) {
    return (await this.json(`/api/executions?${query}`, { method: "POST", body, token })).id;
  }

  tryToPublish = (args, token = this.admin) =>
    run(["publish", ...args, "--server", this.url], { TESTPRINT_TOKEN: token });

  /** `testprint publish`, which must succeed. Gives `{ id, url, stdout, stderr }`. */
  async publish(args, token = this.admin) {
    const result = await this.tryToPublish(args, token);
    assert.equal(result.status, 0, `${result.stderr}\n${this.lines.slice(-3).join("\n")}`);
    const [id] = result.stdout.match(/exec_\w+/);
    return { ...result, id, url: `${this.url}/#/suites/${id}` };
  }

  user = (name, role) => this.json("/api/users", { json: { name, role } });
  token = async (role) => (await this.json("/api/tokens", { json: { name: `A ${role}`, role } })).token;

  /** The value of a `Cookie` header. */
  async signIn(key) {
    const response = await this.request("/api/session", { token: null, json: { key } });
    assert.equal(response.status, 200, await response.text());
    return response.headers.get("set-cookie").split(";")[0];
  }

  /** Does `work`, which makes one request, and gives that request's entry in the log. */
  async logged(work) {
    // Entries come in order, so after this one there is none of an earlier request.
    const mark = `run_mark${this.log.length}`;
    await this.status(`/api/runs/${mark}`);
    const at = await until(() => this.log.findLastIndex((entry) => entry.id === mark) + 1, "the mark in the log");
    await work();
    return until(() => this.log[at], "the entry in the log");
  }
}

export const runId = (execution, number) => `run_${execution.slice(5)}_${number}`;
