// Cloudflare's limits, of which workerd enforces few: the bundle's size, memory, and calls to D1 and R2.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PNG } from "pngjs";

import { attaching, failing, passing, shop } from "../support/artifacts.js";
import { manyRequirements } from "../support/audit.js";
import { runId, serverFor, withWorker, wrangler, wranglerEnvironment } from "../support/hosts.js";
import { manyScreenshots, manyTests } from "../support/large.js";
import * as pdf from "../support/pdf.js";
import { long } from "../support/skips.js";
import { root, scratch } from "../support/testprint.js";

/** Of the 96 MB that an isolate is to stay within, the rest is JavaScript's. */
const MODULE_MEMORY = 88e6;
/** The free plan's. */
const [CALLS, QUERIES] = [1000, 50];
const FILES = ["report.pdf", "report.html", "report.junit.xml", "export.json"];

function checkLimits(server) {
  for (const entry of server.log)
    assert.ok(entry.memory <= MODULE_MEMORY && entry.calls <= CALLS && entry.queries <= QUERIES, JSON.stringify(entry));
}

describe("the Worker", withWorker, () => {
  test("bundles within the limits on a script and on its assets", (t) => {
    const box = scratch(t);
    const args = [wrangler, "deploy", "--dry-run", "--outdir", box.path("out")];
    const said = execFileSync(process.execPath, args, { cwd: root, env: { ...wranglerEnvironment, HOME: box.folder } });
    for (const binding of ["DATABASE", "BLOBS", "ASSETS"]) assert.match(`${said}`, new RegExp(`env\\.${binding}`));
    const sizes = (folder) => readdirSync(folder, { recursive: true }).map((path) => statSync(join(folder, path)).size);
    // Half of Cloudflare's limit. The tests' build has names and no link-time optimisation, so it is the larger one.
    assert.ok(sizes(box.path("out")).reduce((a, b) => a + b) < 32 << 20);
    assert.ok(Math.max(...sizes(join(root, "web/dist/site"))) < 25 << 20);
  });

  test("takes and exports 100,000 tests and 200 screenshots, several at once, within its memory", long, async (t) => {
    const [box, server] = [scratch(t), await serverFor(t, "worker")];
    const many = await server.post(readFileSync(manyTests(box.folder, 100_000)));
    const shots = (await server.publish([manyScreenshots(box.folder, 200)])).id;
    const published = (await server.publish([box.path("100000.xml"), "--name", "By the command"])).id;
    const paths = [
      ...FILES.map((file) => `${many}/${file}`),
      `${shots}/report.pdf`,
      `${shots}/report.html`,
      `${published}/runs?search=a`,
    ];
    const sizes = [];
    for (const path of paths) sizes.push((await server.bytes(`/api/executions/${path}`)).length);
    box.write("shots.pdf", await server.bytes(`/api/executions/${shots}/report.pdf`));
    assert.equal(pdf.images(box.path("shots.pdf")).length, 200);
    assert.equal((await server.json(`/api/executions/${many}/export.json`)).data.runs.length, 100_000);

    assert.equal(
      (await server.json(`/api/runs/${runId(shots, 1)}/page`)).html.match(/src="\/api\/executions/g).length,
      1,
    );

    /** A request that has waited its turn for too long is told to come back. */
    async function patiently(path) {
      const response = await server.request(`/api/executions/${path}`);
      const { byteLength } = await response.arrayBuffer();
      return response.status === 503 ? patiently(path) : byteLength;
    }
    assert.deepEqual(await Promise.all([...paths, ...paths].map(patiently)), [...sizes, ...sizes]);

    // A client that leaves gives its memory back.
    for (let round = 0; round < 3; round++) {
      const response = await server.request(`/api/executions/${shots}/report.pdf`);
      assert.equal(response.status, 200);
      await response.body.cancel();
      await server.request(`/api/executions/${many}/report.pdf`, { signal: AbortSignal.timeout(50) }).catch(() => {});
    }
    assert.equal(await patiently(`${shots}/report.pdf`), sizes[4]);
    await server.logged(() => server.bytes("/api/health"));
    checkLimits(server);
    t.diagnostic(`peak memory of the module: ${server.log.at(-1).memory}`);

    // One run of many costs what one run of few does.
    const few = await server.post(passing("a"));
    const calls = async (id) => (await server.logged(() => server.bytes(`/api/runs/${id}/report.pdf`))).calls;
    assert.deepEqual([await calls(runId(many, 99_999)), await calls(runId(few, 1))], [5, 5]);
  });

  test("reports on 10,000 requirements with 30,000 tests within its memory", long, async (t) => {
    const [server, { list, junit }] = [await serverFor(t, "worker"), manyRequirements(10_000, 3)];
    await server.json("/api/releases/v1/requirements", { method: "PUT", body: list });
    await server.post(junit, "release=v1");
    const appended = ["report.pdf", "report.html"].map((file) => `${file}?appendix=true`);
    for (const path of ["report", "page", "report.xlsx", "export.json", ...appended])
      await server.logged(() => server.bytes(`/api/releases/v1/${path}`));
    checkLimits(server);
  });

  test("spreads the work on many open executions over requests, within the free plan's calls", long, async (t) => {
    const server = await serverFor(t, "worker");
    for (let key = 0; key < 30; key++) {
      const json = { key: `${key}`, labels: { release: "open", name: `Suite ${key}` } };
      const { id } = await server.json("/api/executions/open", { json });
      await server.json(`/api/executions/${id}/shards/job`, { method: "PUT", body: failing(`test ${key}`) });
    }
    let tries = 1;
    while ((await server.status("/api/releases/open/report")) === 503) assert.ok(++tries < 10);
    const { blockers } = await server.json("/api/releases/open/report");
    assert.equal(blockers.filter(({ code }) => code === "execution").length, 30);
    for (const [path, method] of [
      ["executions", "GET"],
      ["cleanup", "POST"],
    ])
      await server.json(`/api/${path}`, { method });
    await server.logged(() => server.bytes("/api/health"));
    checkLimits(server);
  });

  test("serves the same from an export of its database and a copy of its bucket", long, async (t) => {
    const variables = { TESTPRINT_BASE_URL: "https://tests.example.com" };
    const [box, server] = [scratch(t), await serverFor(t, "worker", { variables })];
    const { id } = await server.publish([shop("v1.1.0")]);
    const cookie = await server.signIn((await server.user("Reader", "viewer")).key);
    const read = () => server.bytes(`/api/executions/${id}/report.pdf`, { token: null, headers: { cookie } });
    const before = await read();
    await server.stop();

    // These commands look for the local data beside the settings file.
    box.write(
      "wrangler.toml",
      'name = "testprint"\n[[d1_databases]]\nbinding = "DATABASE"\ndatabase_name = "testprint"',
    );
    mkdirSync(box.path(".wrangler"));
    symlinkSync(server.data, box.path(".wrangler/state"));
    const d1 = (...args) =>
      execFileSync(process.execPath, [wrangler, "d1", ...args, "--local"], {
        cwd: box.folder,
        env: { ...wranglerEnvironment, HOME: box.folder },
      });
    d1("export", "testprint", "--output", "saved.sql");
    rmSync(join(server.data, "v3/d1"), { recursive: true });
    d1("execute", "testprint", "--file", "saved.sql");
    await server.start();
    assert.ok((await read()).equals(before));
  });

  test("answers clearly past what fits, and goes on working", long, async (t) => {
    const [box, server] = [scratch(t), await serverFor(t, "worker")];
    const dense = `<testsuite>${'<testcase name="a"/>'.repeat(1_000_000)}</testsuite>`;
    for (const body of [dense, passing("a", `<system-out>${"word ".repeat(9e6)}</system-out>`)]) {
      assert.match((await server.error(413, "/api/executions", { method: "POST", body })).hint, /testprint publish/);
    }
    box.write("dense.xml", dense.replace(/(<testcase name="a"\/>){300000}/, ""));
    const { status, stderr } = await server.tryToPublish([box.path("dense.xml")]);
    assert.equal(status, 2);
    assert.match(stderr, /need more than .* of memory.*\n.*testprint serve/);

    // A small file, whose pixels have to be decoded for their alpha.
    box.write("huge/a.png", PNG.sync.write(new PNG({ width: 4000, height: 5000 }), { filterType: 0, deflateLevel: 1 }));
    box.write("huge/junit.xml", attaching("a", "a.png"));
    await server.error(413, `/api/executions/${(await server.publish([box.path("huge")])).id}/report.pdf`);

    const { id } = await server.publish([shop("v1.1.0"), "--release", "v1"]);
    for (const path of [`executions/${id}`, "releases/v1"]) await server.bytes(`/api/${path}/report.pdf`);
    await server.logged(() => server.bytes("/api/health"));
    checkLimits(server);
  });
});
