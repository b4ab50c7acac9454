// What `testprint serve` has acknowledged is there after a crash, in a backup and in a later release.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { attaching, passing, shop } from "../support/artifacts.js";
import { hosts, run, runId, Server, serverFor, until } from "../support/hosts.js";
import { long } from "../support/skips.js";
import { fixture, scratch } from "../support/testprint.js";

const variables = { TESTPRINT_BASE_URL: "https://tests.example.com" };

function query(server, text) {
  const database = new DatabaseSync(join(server.data, "testprint.sqlite"));
  try {
    return database.prepare(text).all();
  } finally {
    database.close();
  }
}

/** The files of the store are those that an execution holds, and no others. */
function checkNoOrphans(server) {
  const blobs = join(server.data, "blobs");
  const files = readdirSync(blobs, { recursive: true }).filter((path) => statSync(join(blobs, path)).isFile());
  const listed = query(server, "SELECT key FROM blobs JOIN executions ON id = execution WHERE expires_at IS NULL");
  assert.deepEqual(files.map((path) => basename(path)).sort(), listed.map((blob) => blob.key).sort());
}

/** A server on data that is there already. */
async function serveCopy(t, folder) {
  const server = new Server("serve", { variables });
  server.data = scratch(t).path("data");
  t.after(() => server.remove());
  cpSync(folder, server.data, { recursive: true });
  return server.start();
}

test(
  "killed at any point of a publish or a clean-up, it keeps all that it acknowledged and collects the rest",
  long,
  async (t) => {
    const [box, server] = [
      scratch(t, { log: "said" }),
      await serverFor(t, "serve", { variables: { TESTPRINT_LOG_DAYS: "0" } }),
    ];
    const [kept, deleted] = [new Map(), new Set()];
    let count = 0;
    async function work(signal) {
      while (!signal.aborted) {
        const [name, video] = [`test ${count++}`, randomBytes(300_000)];
        box.write(`${name}/junit.xml`, attaching(name, "a.webm"));
        box.write(`${name}/a.webm`, video);
        const args = ["publish", box.path(name), "--log", box.path("log"), "--server", server.url];
        const { status, stdout } = await run(args, { TESTPRINT_TOKEN: server.admin }, { signal });
        if (status !== 0) return;
        kept.set(stdout.match(/exec_\w+/)[0], { name, video });
        const doomed = await server.post(passing(`${name} again`));
        await server.json(`/api/executions/${doomed}`, { method: "DELETE" });
        deleted.add(doomed);
        await server.json("/api/cleanup", { method: "POST" });
      }
    }
    for (let round = 0; round < 25; round++) {
      const stop = new AbortController();
      const workers = [1, 2, 3].map(() => work(stop.signal).catch(() => {}));
      // Each round is killed after another number of requests, and a moment more.
      const target = server.log.length + 3 + round;
      await until(() => server.log.length >= target, "the requests");
      await sleep(round % 4);
      await server.stop("SIGKILL");
      stop.abort();
      await Promise.all(workers);
      await server.start();
    }

    assert.ok(kept.size > 10);
    for (const [id, { name, video }] of kept) {
      const { data } = await server.json(`/api/executions/${id}/export.json`);
      assert.deepEqual([data.status, data.runs[0].name], ["passed", name]);
      assert.ok((await server.bytes(`/api/executions/${id}/files/a.webm`)).equals(video));
      assert.ok([200, 410].includes(await server.status(`/api/executions/${id}/log`)));
    }
    for (const id of deleted) await server.error(404, `/api/executions/${id}`);
    const { items } = await server.json("/api/executions?limit=200");
    for (const { id, finished, counts } of items) {
      assert.equal(await server.status(`/api/executions/${id}/report.pdf`), finished ? 200 : 409);
      assert.ok(!finished || counts.total === 1);
    }
    await server.stop();
    await (await server.start()).stop();
    checkNoOrphans(server);
    assert.equal(query(server, "PRAGMA integrity_check")[0].integrity_check, "ok");
  },
);

test("a backup of a server at work serves the same exports, users and links", async (t) => {
  const [box, server] = [scratch(t), await serverFor(t, "serve", { variables })];
  const { id } = await server.publish([shop("v1.1.0")]);
  const [{ key }, link] = [
    await server.user("Reader", "viewer"),
    await server.json("/api/shares", { json: { execution: id } }),
  ];
  let done = false;
  const busy = (async () => {
    for (let count = 0; !done && count < 1000; count++) {
      await server.json(`/api/executions/${await server.post(passing(`test ${count}`))}`, { method: "DELETE" });
    }
  })();
  const { status, stderr } = await run(["backup", box.path("backup"), "--data", server.data]);
  done = true;
  await busy;
  assert.equal(status, 0, stderr);

  const restored = await serveCopy(t, box.path("backup"));
  for (const path of [`/api/executions/${id}/report.pdf`, new URL(link.url).pathname]) {
    assert.ok((await restored.bytes(path, { token: key })).equals(await server.bytes(path, { token: key })), path);
  }
  for (const args of [
    [box.path("backup"), "--data", server.data],
    [box.path("other"), "--data", box.path("none")],
  ]) {
    assert.equal((await run(["backup", ...args])).status, 2);
  }
  assert.deepEqual(readdirSync(box.folder), ["backup"]);
});

test("the data of the first schema and stored form opens whole", async (t) => {
  const server = await serveCopy(t, fixture("server-1"));
  const [{ id, pinned }] = (await server.json("/api/executions")).items;
  const { data } = await server.json(`/api/executions/${id}/export.json`);
  assert.partialDeepStrictEqual([data, pinned], [JSON.parse(readFileSync(fixture("server-1/export.json"))).data, true]);
  assert.equal((await server.json(`/api/runs/${runId(id, 1)}`)).name, data.runs[0].name);
  const query = new URLSearchParams({ name: data.name.toUpperCase(), ...(data.release && { release: data.release }) });
  assert.equal((await server.json(`/api/executions?${query}`)).items[0].id, id);
  for (const file of (await server.json(`/api/executions/${id}/files`)).items) {
    assert.equal((await server.bytes(file.url)).length, file.size);
  }
  await server.json("/api/cleanup", { method: "POST" });
  const later = await server.post(
    JSON.stringify({ ...data, startedAt: "2030-01-01T00:00:00Z", build: "later", digest: undefined }),
  );
  const { runs } = await server.json(`/api/runs/${runId(later, 1)}/history`);
  assert.deepEqual(
    runs.map((run) => run.runId),
    [runId(id, 1), runId(later, 1)],
  );
});

test("a database of a later release, and a folder in use, are left alone", async (t) => {
  const server = await serverFor(t, "serve");
  const start = () => run(["serve", "--listen", "127.0.0.1:0", "--data", server.data]);
  assert.match((await start()).stderr, /another server is using this folder/);
  await server.stop();
  query(server, "INSERT INTO migrations VALUES (9999, 0)");
  assert.match((await start()).stderr, /of a later release/);
});

test("the first start without a token prints a key, once, and nothing else opens the server", async (t) => {
  const server = await serverFor(t, "serve", { variables: { TESTPRINT_ADMIN_TOKEN: "" } });
  const key = await until(() => server.lines.join().match(/tpk_\w+/)?.[0], "the key");
  assert.equal(
    (await server.json("/api/session", { token: null, headers: { cookie: await server.signIn(key) } })).role,
    "administrator",
  );
  for (const token of [" ", server.admin]) await server.error(401, "/api/executions", { token });
  assert.equal(statSync(server.data).mode & 0o077, 0);
  await server.stop();
  server.lines = [];
  await server.start();
  assert.doesNotMatch(server.lines.join(), /tpk_/);
  assert.ok(existsSync(join(server.data, "testprint.sqlite")));
});

for (const host of hosts) {
  test(
    `${host}: a new administrator's token ends the old one and its sessions, and none opens nothing`,
    host === "worker" ? long : {},
    async (t) => {
      const server = await serverFor(t, host);
      const [cookie, id] = [await server.signIn(server.admin), await server.post(passing("a"))];
      for (const token of ["a-new-token", ""]) {
        await server.stop();
        server.variables = { TESTPRINT_ADMIN_TOKEN: token };
        await server.start();
        for (const options of [{}, { token: null, headers: { cookie } }])
          await server.error(401, "/api/executions", options);
        assert.equal(await server.status(`/api/executions/${id}`, { token: "a-new-token" }), token ? 200 : 401);
      }
    },
  );
}
