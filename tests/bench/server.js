// What the two hosts of the API are held to: a Worker's processor time and memory, one run of many, load and
// history. The arguments `serve`, `worker`, `exports` and `history` choose the rows.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { resolve } from "node:path";

import { shop } from "../support/artifacts.js";
import { runId, Server } from "../support/hosts.js";
import { manyScreenshots, manyTests } from "../support/large.js";
import { history } from "./history.js";
import { chosen, figures, inFolder, machine, median } from "./measure.js";

const hosts = Object.entries({ serve: "`serve`", worker: "Worker" });
const row = (measure, result, target = "") => console.log(`| ${measure} | ${result} | ${target} |`);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

async function timed(server, path) {
  async function run() {
    const start = performance.now();
    await server.bytes(path);
    return { seconds: (performance.now() - start) / 1000 };
  }
  return median({ run, check() {}, warmUps: 5 }, { runs: 31 });
}

/** A call of the DevTools protocol in the Worker's own isolate, which leaves out workerd's stand-ins for D1 and R2. */
async function inspect(server) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.inspector}/ws`, { headers: { origin: "http://localhost" } });
  await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
  const waiting = [];
  socket.onmessage = ({ data }) => {
    const { id, result } = JSON.parse(data);
    waiting[id - 1]?.(result);
  };
  const call = (method, params) =>
    new Promise((resolve) => socket.send(JSON.stringify({ id: waiting.push(resolve), method, params })));
  return Object.assign(call, { close: () => socket.close() });
}

/** The processor time of the whole runtime that holds the Worker, with its stand-ins for D1 and R2. Linux only. */
function runtimeSeconds(server) {
  const children = readFileSync(`/proc/${server.process.pid}/task/${server.process.pid}/children`, "utf8")
    .trim()
    .split(" ");
  const runtimes = children.filter((pid) => readFileSync(`/proc/${pid}/comm`, "utf8").startsWith("workerd"));
  return Number(readFileSync(`/proc/${runtimes.at(-1)}/schedstat`, "utf8").split(" ")[0]) / 1e9;
}

async function workerTime(server, small) {
  async function cost(path) {
    for (let round = 0; round < 50; round++) await server.bytes(path);
    const before = runtimeSeconds(server);
    for (let round = 0; round < 200; round++) await server.bytes(path);
    return (runtimeSeconds(server) - before) / 200;
  }
  const [pdf, record] = [
    await cost(`/api/executions/${small}/report.pdf`),
    await cost(`/api/executions/${small}/runs`),
  ];
  row("Worker: processor time of a 20-test PDF, with workerd's D1 and R2", figures({ seconds: pdf }));
  row("Worker: that, less a request that only asks D1", figures({ seconds: pdf - record }), "10 ms");
}

async function workerMemory(server, paths) {
  const call = await inspect(server);
  let [done, most] = [false, 0];
  const watching = (async () => {
    while (!done) {
      const { totalSize } = await call("Runtime.getHeapUsage");
      most = Math.max(most, totalSize);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  })();
  const patiently = async (path) => ((await server.status(path)) === 503 ? patiently(path) : undefined);
  await Promise.all([...paths, ...paths].map(patiently));
  done = true;
  await watching;
  call.close();
  const { memory } = await server.logged(() => server.bytes("/api/health"));
  row(
    "Worker: peak of the module and of JavaScript's heap, after all of these, and with 12 at once",
    `${megabytes(memory)} + ${megabytes(most)}`,
    "96 MB",
  );
}

async function load(server, small) {
  const agent = new Agent({ keepAlive: true });
  const options = { agent, headers: { authorization: `Bearer ${server.admin}` } };
  const once = () =>
    new Promise((resolve, reject) => {
      const answered = (response) => response.resume().on("end", () => resolve(response.statusCode));
      get(`${server.url}/api/executions/${small}/report.pdf`, options, answered).on("error", reject);
    });
  const resident = () => 1024 * /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.process.pid}/status`, "utf8"))[1];
  const [start, memory] = [performance.now(), []];
  const count = 5000;
  for (let round = 0; round < 4; round++) {
    let left = count;
    async function client() {
      while (left-- > 0) assert.equal(await once(), 200);
    }
    await Promise.all(Array.from({ length: 32 }, client));
    memory.push(resident());
    server.log.length = server.lines.length = 0;
  }
  agent.destroy();
  row(
    "`serve`: 20-test PDFs a second, 32 clients",
    Math.round((4 * count * 1000) / (performance.now() - start)),
    "500",
  );
  row("`serve`: memory after each 5,000 of them", memory.map(megabytes).join(", "), "flat");
}

console.log(`${machine()}\n\n| Measure | Result | Target |\n| --- | --- | --- |`);
await inFolder(async () => {
  const [twenty, hundred, large] = [20, 100, 100_000].map((count) => resolve(manyTests(".", count)));
  const shots = resolve(manyScreenshots(".", 200));
  for (const [host, name] of hosts.filter(([host]) => chosen(`${host} exports`))) {
    const server = await new Server(host).start();
    try {
      const [small, few] = [await server.post(readFileSync(twenty)), await server.post(readFileSync(hundred))];
      await (host === "serve" ? load : workerTime)(server, small);
      const ids = {};
      for (const [what, path] of Object.entries({
        "the shop run": shop("v1.1.0"),
        "100,000 tests": large,
        "200 screenshots": shots,
      })) {
        const start = performance.now();
        ids[what] = (await server.publish([path])).id;
        const published = figures({ seconds: (performance.now() - start) / 1000 });
        row(
          `${name}: publishing ${what}, and its PDF`,
          `${published}; ${figures(await timed(server, `/api/executions/${ids[what]}/report.pdf`))}`,
        );
      }
      const many = ids["100,000 tests"];
      const [of100, of100k] = [
        await timed(server, `/api/runs/${runId(few, 50)}/report.pdf`),
        await timed(server, `/api/runs/${runId(many, 50_000)}/report.pdf`),
      ];
      row(
        `${name}: one run's PDF from 100 tests, and from 100,000`,
        `${figures(of100)}; ${figures(of100k)}: ${(of100k.seconds / of100.seconds).toFixed(1)}x`,
        "2x",
      );
      if (host === "worker") {
        await server.post(readFileSync(large), "name=Posted");
        const files = ["report.pdf", "report.html", "report.junit.xml", "export.json"].map((file) => `${many}/${file}`);
        const paths = [...files, `${ids["200 screenshots"]}/report.pdf`, `${ids["200 screenshots"]}/report.html`];
        await workerMemory(
          server,
          paths.map((path) => `/api/executions/${path}`),
        );
        row(
          "Worker: most calls to D1 and R2 in one request",
          Math.max(...server.log.map((entry) => entry.calls)),
          "50",
        );
      }
    } finally {
      await server.remove();
    }
  }
  for (const [host, name] of hosts.filter(([host]) => chosen(`${host} history`))) {
    const server = await new Server(host).start();
    await history(server, name, row, timed).finally(() => server.remove());
  }
});
