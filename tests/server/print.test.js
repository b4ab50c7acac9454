// The Chromium engine in `testprint serve`, and as a Worker's print server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { passing, shop } from "../support/artifacts.js";
import { chromiumPath } from "../support/browser.js";
import { freePort, runId, serverFor, until, withWorker } from "../support/hosts.js";
import { manyScreenshots } from "../support/large.js";
import * as pdf from "../support/pdf.js";
import { allOf, long } from "../support/skips.js";
import { fixture, scratch } from "../support/testprint.js";

const SECRET = "the-secret-of-the-print-server";
const longWithWorker = allOf(long, withWorker);
const screenshots = (t) => manyScreenshots(scratch(t).folder, 200);

async function fetched(box, server, path) {
  box.write("fetched.pdf", await server.bytes(`/api/${path}`));
  const file = box.path("fetched.pdf");
  return { text: pdf.text(file), images: pdf.images(file).length, byChromium: /Producer: Skia/.test(pdf.info(file)) };
}

/** A server whose browser notes its process id, and that counts what it is printing. */
async function watchedServer(t, options = {}) {
  const box = scratch(t, { "tmp/.keep": "" });
  box.write("browser", `#!/bin/sh\necho $$ > '${box.path("pid")}'; exec '${chromiumPath()}' "$@"\n`);
  chmodSync(box.path("browser"), 0o755);
  const variables = { TMPDIR: box.path("tmp"), TESTPRINT_CHROMIUM: box.path("browser") };
  const server = await serverFor(t, "serve", { ...options, variables });
  function printing() {
    try {
      return readdirSync(box.path("tmp"), { recursive: true }).filter((path) => path.endsWith("/report.html")).length;
    } catch (error) {
      if (!existsSync(box.folder)) return 0;
      assert.equal(error.code, "ENOENT");
      // A folder went while it was being listed.
      return printing();
    }
  }
  return { box, server, printing };
}

test("serve prints every kind of report", async (t) => {
  const [box, server] = [
    scratch(t),
    await serverFor(t, "serve", { settings: "chromium.css = \"h1::after, h2::after { content: '§' }\"" }),
  ];
  assert.deepEqual((await server.json("/api/session")).engines, ["native", "chromium"]);
  const { id } = await server.publish([shop("v1.1.0"), "--release", "v1"]);
  for (const path of [`executions/${id}`, `runs/${runId(id, 1)}`, "releases/v1", "management"]) {
    const [native, printed] = [
      await fetched(box, server, `${path}/report.pdf`),
      await fetched(box, server, `${path}/report.pdf?engine=chromium`),
    ];
    assert.deepEqual([native.byChromium, printed.byChromium], [false, true], path);
    // Chromium cuts the shop's one full-page capture into its two columns.
    assert.ok([0, 1].includes(printed.images - native.images), path);
    assert.match(printed.text, /§/);
  }
});

test("serve prints each of 200 screenshots", long, async (t) => {
  const [box, server] = [scratch(t), await serverFor(t, "serve")];
  const many = await server.publish([screenshots(t)]);
  assert.equal((await fetched(box, server, `executions/${many.id}/report.pdf?engine=chromium`)).images, 200);
});

test("ten requests print two at a time, and a full queue says when to come back", long, async (t) => {
  const { server, printing } = await watchedServer(t);
  const path = `/api/executions/${await server.post(passing("a"))}/report.pdf?engine=chromium`;
  let most = 0;
  const watch = setInterval(() => (most = Math.max(most, printing())), 5);
  t.after(() => clearInterval(watch));
  const all = (count) => Promise.all(Array.from({ length: count }, () => server.request(path)));
  for (const response of await all(10)) assert.equal((await response.text()).slice(0, 5), "%PDF-");
  const refused = (await all(30)).filter((response) => response.status !== 200);
  assert.ok(refused.length > 0 && refused.length <= 12);
  for (const response of refused) assert.deepEqual([response.status, response.headers.get("retry-after")], [503, "5"]);
  assert.equal(most, 2);
});

test(
  "a print stops when its client leaves, its browser dies or the server ends, and the next one works",
  long,
  async (t) => {
    const { box, server, printing } = await watchedServer(t);
    const [slow, quick] = [(await server.publish([screenshots(t)])).id, await server.post(passing("a"))];
    const path = (id) => `executions/${id}/report.pdf?engine=chromium`;
    async function begin(options) {
      const answer = server.request(`/api/${path(slow)}`, options).catch((error) => error);
      await until(printing, "the print");
      return { answer };
    }
    const leaving = new AbortController();
    await begin({ signal: leaving.signal });
    leaving.abort();
    await until(() => server.log.some((entry) => entry.error === "cancelled") && !printing(), "the end of the print");

    const { answer } = await begin();
    process.kill(Number(box.text("pid")), "SIGKILL");
    const response = await answer;
    assert.deepEqual([response.status, (await response.json()).error.code], [502, "browser"]);
    assert.ok((await fetched(box, server, path(quick))).byChromium);

    await begin();
    await server.stop();
    assert.deepEqual(readdirSync(box.path("tmp")), [".keep"]);
    assert.throws(() => process.kill(Number(box.text("pid")), 0), /ESRCH/);
  },
);

test("a print that passes its deadline is an error", async (t) => {
  const server = await serverFor(t, "serve", { args: ["--print-timeout", "1ms"] });
  const id = await server.post(passing("a"));
  assert.equal((await server.error(504, `/api/executions/${id}/report.pdf?engine=chromium`)).code, "print-timeout");
});

test("a Worker hands over what it cannot print, after its own access check", longWithWorker, async (t) => {
  const [box, printer] = [scratch(t), await serverFor(t, "serve", { variables: { TESTPRINT_PRINT_SECRET: SECRET } })];
  const variables = { TESTPRINT_PRINT_URL: printer.url, TESTPRINT_PRINT_SECRET: SECRET, TESTPRINT_MEMORY_MIB: "30" };
  const worker = await serverFor(t, "worker", { variables, settings: 'brand.name = "Brand of the Worker"' });
  const { id } = await worker.publish([screenshots(t), "--release", "v1"]);
  const path = `executions/${id}/report.pdf`;
  const handedOver = () => printer.log.filter((entry) => entry.route === "/api/print").length;

  await worker.error(401, `/api/${path}?engine=chromium`, { token: null });
  assert.equal((await fetched(box, worker, `${path}?evidence=none`)).images, 0);
  assert.equal(handedOver(), 0);
  for (const engine of ["native", "chromium"]) {
    const { text, images, byChromium } = await fetched(box, worker, `${path}?engine=${engine}`);
    assert.deepEqual([images, byChromium], [200, engine === "chromium"]);
    assert.match(text, /Brand of the Worker/);
  }
  for (const other of [`runs/${runId(id, 200)}`, "releases/v1", "management"]) {
    const { images, byChromium } = await fetched(box, worker, `${other}/report.pdf?engine=chromium`);
    assert.deepEqual([images, byChromium], [other.startsWith("runs") ? 1 : 0, true]);
  }
  const secret = await worker.post(passing("zebra"), "private=true", await worker.token("publisher"));
  assert.doesNotMatch((await fetched(box, worker, `executions/${secret}/report.pdf?engine=chromium`)).text, /zebra/);
  await worker.error(404, `/api/runs/${runId(secret, 1)}/report.pdf?engine=chromium`);

  const blobs = join(printer.data, "blobs");
  assert.deepEqual(
    readdirSync(blobs, { recursive: true }).filter((path) => path.length > 2),
    [],
  );
  assert.ok(existsSync(blobs) && (await printer.json("/api/executions")).items.length === 0);
  await worker.error(401, "/api/print", { method: "POST", token: SECRET });
  await printer.stop();
  printer.variables = { TESTPRINT_PRINT_SECRET: "another" };
  await printer.start();
  assert.match(
    (await worker.error(502, `/api/runs/${runId(id, 1)}/report.pdf?engine=chromium`)).hint,
    /TESTPRINT_PRINT_SECRET/,
  );
  await worker.stop();
  worker.variables = { ...variables, TESTPRINT_PRINT_URL: `http://127.0.0.1:${await freePort()}` };
  await (await worker.start()).error(502, `/api/runs/${runId(id, 1)}/report.pdf?engine=chromium`);
});

test("a Worker ends the work of a client that has left, before Cloudflare would", longWithWorker, async (t) => {
  const silent = createServer((request) => request.resume()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  t.after(() => silent.close().closeAllConnections());
  const variables = {
    TESTPRINT_PRINT_URL: `http://127.0.0.1:${silent.address().port}`,
    TESTPRINT_PRINT_SECRET: SECRET,
  };
  const worker = await serverFor(t, "worker", { variables, args: [fixture("leaving-worker.js")] });
  const path = `/api/executions/${await worker.post(passing("a"))}/report.pdf?engine=chromium`;
  worker.request(path).catch(() => {});
  await once(silent, "request");
  await until(() => worker.log.some((entry) => entry.error === "abandoned"), "the end of the request");
  assert.equal((await worker.json("/api/health")).status, "ok");
});

test("a Worker with no print server names the ways out", longWithWorker, async (t) => {
  const worker = await serverFor(t, "worker", { variables: { TESTPRINT_MEMORY_MIB: "30" } });
  const path = `/api/executions/${(await worker.publish([screenshots(t)])).id}/report.pdf`;
  assert.match((await worker.error(413, path)).hint, /evidence=failed.*TESTPRINT_PRINT_URL.*testprint export/);
  assert.match((await worker.error(501, `${path}?engine=chromium`)).hint, /TESTPRINT_PRINT_URL/);
  assert.equal(await worker.status(`${path}?evidence=failed`), 200);
});
