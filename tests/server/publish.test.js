import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { attaching, failing, pack, passing, paths, png, shop } from "../support/artifacts.js";
import { eachHost, run, runId } from "../support/hosts.js";
import { long } from "../support/skips.js";
import { scratch } from "../support/testprint.js";

const settings = '[mask]\npatterns = ["ORDER-[0-9]+"]\n[limits]\nresult-file-mib = 1\nattachments-mib = 20';

eachHost(
  (server) => {
    const record = (id) => server.json(`/api/executions/${id}`);
    const count = async (name) => (await server.json(`/api/executions?name=${name}`)).items.length;
    const open = (json) => server.json("/api/executions/open", { json });
    const shard = (id, name, body) => server.json(`/api/executions/${id}/shards/${name}`, { method: "PUT", body });

    test("one file is published with curl alone, under the id that the command gives it, and only once", async (t) => {
      const query = "name=Once&release=v1&environment=Staging&app-version=7&commit=&exitCode=1";
      const response = await server.request(`/api/executions?${query}`, { method: "POST", body: failing("a") });
      const { id, url } = await response.json();
      assert.deepEqual([response.status, url], [201, `${server.url}/#/suites/${id}`]);
      const box = scratch(t, { "junit.xml": failing("a") });
      const labels = [
        "--name",
        "Once",
        "--release",
        "v1",
        "--environment",
        "Staging",
        "--app-version",
        "7",
        "--exit-code",
        "1",
      ];
      assert.equal(box.data("junit.xml", ...labels).id, id);
      assert.equal(await server.post(failing("a"), query), id);
      assert.equal((await server.publish([box.path("junit.xml"), ...labels])).id, id);
      assert.equal(await count("Once"), 1);
      const { status, appVersion, commit, exitCode } = await record(id);
      assert.deepEqual([status, appVersion, commit, exitCode], ["failed", "7", null, 1]);
    });

    test("the same file sent by many at once is stored once", async () => {
      const ids = await Promise.all(Array.from({ length: 6 }, () => server.post(passing("a"), "name=Raced")));
      assert.deepEqual([new Set(ids).size, await count("Raced")], [1, 1]);
      assert.equal((await server.json(`/api/executions/${ids[0]}/export.json`)).data.runs.length, 1);
    });

    test("bad input is refused with its cause, and leaves nothing", async (t) => {
      const post = (status, body, more) =>
        server.error(status, "/api/executions?name=Refused", { method: "POST", body, ...more });
      assert.equal((await post(400, passing("a").slice(0, -20))).code, "malformed");
      assert.equal((await post(400, `<!DOCTYPE x>${passing("a")}`)).code, "doctype");
      await post(400, "");
      await post(400, "hello");
      const box = scratch(t, { "in/a.xml": passing("a") });
      assert.match((await post(400, readFileSync(pack(box, "in", "zip")))).hint, /testprint publish/);
      const large = passing("a", `<system-out>${"x".repeat(1 << 20)}</system-out>`);
      assert.match((await post(413, large)).message, /1 MiB/);
      assert.equal((await post(413, new Blob([large]).stream(), { duplex: "half" })).code, "too-large");
      assert.equal(await count("Refused"), 0);
    });

    test("the server's masks reach results, labels, logs and attachments", async (t) => {
      const box = scratch(t, {
        "out/junit.xml": attaching("pays ORDER-12345678", "note.txt"),
        "out/note.txt": "sent ORDER-777 with password=hunter2-not-real",
        "run.log": "ORDER-888 token=abcdef0123456789",
      });
      const { id } = await server.publish([box.path("out"), "--log", box.path("run.log"), "--name", "ORDER-1"]);
      for (const path of ["export.json", "log", "files/note.txt", "files/junit.xml", "summary"]) {
        const text = await server.text(`/api/executions/${id}/${path}`);
        assert.match(text, /\[masked\]/, path);
        assert.doesNotMatch(text, /ORDER-|hunter2|abcdef0123/, path);
      }
      const opened = await open({ key: "masks", labels: { name: "ORDER-2" } });
      assert.equal((await record(opened.id)).name, "[masked]");
    });

    test("an attachment inside the file is kept", async () => {
      const attachments = [{ name: "shot", path: `data:image/png;base64,${png.toString("base64")}` }];
      const body = JSON.stringify({ name: "Inline", runs: [{ name: "a", status: "passed", attachments }] });
      const opened = await open({ key: "inline", jobs: 1 });
      for (const id of [await server.post(body), (await shard(opened.id, "one", body)).id]) {
        const { items } = await server.json(`/api/executions/${id}/files`);
        assert.deepEqual(await server.bytes(items[0].url), png);
      }
    });

    test("parallel jobs add to one execution, which exports only when the last has published", async (t) => {
      const files = (job) => ({ [`${job}/junit.xml`]: attaching(`test ${job}`, "shot.png"), [`${job}/shot.png`]: job });
      const box = scratch(t, { ...files("a"), ...files("b"), ...files("c"), ...files("late") });
      const args = (job) => [box.path(job), "--name", "Jobs", "--key", "41", "--job", job, "--jobs", "3"];
      const [{ id, stdout }, second] = await Promise.all(["a", "b"].map((job) => server.publish(args(job))));
      assert.equal(second.id, id);
      assert.match(stdout, /waiting for its other jobs/);
      await server.publish(args("a"));
      for (const path of [
        `executions/${id}/report.pdf`,
        `executions/${id}/export.json`,
        `runs/${runId(id, 1)}/report.junit.xml`,
      ]) {
        assert.equal((await server.error(409, `/api/${path}`)).code, "not-finished");
      }
      const running = await record(id);
      assert.deepEqual([running.status, running.counts.total], ["running", 2]);

      assert.match((await server.publish(args("c"))).stdout, /: passed\n {2}Page/);
      const { data } = await server.json(`/api/executions/${id}/export.json`);
      const order = data.runs[0].name === "test a" ? ["a", "b", "c"] : ["b", "a", "c"];
      assert.deepEqual(
        data.runs.map((one) => [one.id, one.name]),
        order.map((job, at) => [runId(id, at + 1), `test ${job}`]),
      );
      assert.deepEqual(
        paths(data.sources),
        order.map((job) => `${job}/junit.xml`),
      );
      for (const job of ["a", "b", "c"])
        assert.equal(await server.text(`/api/executions/${id}/files/${job}/shot.png`), job);

      await server.publish(args("b"));
      const late = await server.tryToPublish(args("late"));
      assert.equal(late.status, 2);
      assert.match(late.stderr, /has finished, and takes no more results/);
      assert.equal((await record(id)).counts.total, 3);
    });

    test("an execution that is finished with a job missing is inconclusive", async (t) => {
      const box = scratch(t, { "junit.xml": passing("a") });
      const shared = ["--name", "Short", "--key", "42", "--jobs", "2"];
      const { id } = await server.publish([box.path("junit.xml"), "--job", "one", ...shared.slice(0, -2)]);
      assert.equal((await server.publish([...shared, "--finish"])).id, id);
      const { status, inconclusive, warnings } = await record(id);
      assert.deepEqual(
        [status, inconclusive, warnings[0].message],
        ["error", true, "Only 1 of 2 jobs published results."],
      );
      assert.match(
        (await server.tryToPublish(["--key", "42", "--finish"])).stderr,
        /no such execution.*\n.*the labels/,
      );
      assert.match((await server.tryToPublish([box.path("junit.xml"), "--key", "42"])).stderr, /--key needs --job/);
    });

    test("a job's second try is no second job, and takes no failure away", async () => {
      const { id } = await open({ key: "46", jobs: 2, minTests: 3 });
      await shard(id, "one", failing("a"));
      assert.equal((await shard(id, "one", passing("a"))).finished, false);
      await shard(id, "two", passing("b"));
      const { status, inconclusive, counts } = await record(id);
      assert.deepEqual([status, inconclusive, counts.total], ["failed", false, 3]);
    });

    test("a shard that was refused leaves the execution inconclusive, unless its job sends another", async () => {
      for (const mended of [false, true]) {
        const { id } = await open({ key: `47 ${mended}` });
        await shard(id, "good", passing("a"));
        await server.error(400, `/api/executions/${id}/shards/cut`, { method: "PUT", body: passing("b").slice(0, -9) });
        if (mended) await shard(id, "cut", passing("b"));
        const { status } = await server.json(`/api/executions/${id}/finish`, { method: "POST" });
        assert.equal(status, mended ? "passed" : "error");
      }
    });

    test("a failure in an open execution blocks its release", async () => {
      await server.post(passing("a"), "release=open-1");
      const { id } = await open({ key: "43", labels: { release: "open-1", name: "Slow" } });
      assert.equal((await server.json("/api/releases/open-1/report")).recommendation, "go-with-risks");
      await shard(id, "first", failing("b"));
      assert.equal((await server.json("/api/releases/open-1/report")).recommendation, "no-go");
    });

    test("an interrupted publish ends as a timeout with what had come, and can be made again", long, async (t) => {
      const box = scratch(t, { "junit.xml": passing("again") });
      const content = box.data("junit.xml").id;
      const [keyed, whole] = [await open({ key: "44", timeoutSeconds: 2 }), await open({ content, timeoutSeconds: 2 })];
      await shard(keyed.id, "first", passing("came"));
      const socket = connect(server.port, "127.0.0.1");
      const head = `PUT /api/executions/${content}/packs/p/0 HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${server.admin}`;
      socket.write(`${head}\r\nContent-Length: 1000\r\n\r\nonly this`);
      await sleep(2100);
      socket.destroy();
      const { data } = await server.json(`/api/executions/${keyed.id}/export.json`);
      assert.deepEqual([data.status, data.runs.length, (await record(whole.id)).status], ["timeout", 1, "timeout"]);
      await server.error(409, `/api/executions/${keyed.id}/shards/second`, { method: "PUT", body: passing("late") });
      assert.equal((await server.publish([box.path("junit.xml")])).id, content);
      assert.equal((await record(content)).status, "passed");
    });

    test("the command repeats each request whose answer is lost or is a 503", async (t) => {
      const seen = new Map();
      const proxy = createServer((incoming, outgoing) => {
        const tries = seen.set(incoming.url, (seen.get(incoming.url) ?? 0) + 1).get(incoming.url);
        if (tries === 1) return incoming.resume().on("end", () => outgoing.writeHead(503).end());
        const { method, headers } = incoming;
        const pass = (answer) =>
          tries === 2
            ? answer.resume().on("end", () => outgoing.destroy())
            : answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
        incoming.pipe(request(server.url + incoming.url, { method, headers }, pass));
      }).listen(0, "127.0.0.1");
      t.after(() => proxy.close());
      await once(proxy, "listening");
      const args = [
        "publish",
        shop("v1.0.0"),
        "--name",
        "Retried",
        "--server",
        `http://127.0.0.1:${proxy.address().port}`,
      ];
      const { status, stdout, stderr } = await run(args, { TESTPRINT_TOKEN: server.admin });
      assert.equal(status, 0, stderr);
      assert.deepEqual([...seen.values()], [3, 3, 3, 3, 3]);
      const [id] = stdout.match(/exec_\w+/);
      const { items } = await server.json(`/api/executions/${id}/files`);
      assert.equal((await server.bytes(items.at(-1).url)).length, items.at(-1).size);
      assert.equal(await count("Retried"), 1);
    });

    test("past the limit on attachments the results are kept, for one job and for all together", async (t) => {
      const job = (name, mib) => ({
        [`${name}/junit.xml`]: attaching(name, "a.webm"),
        [`${name}/a.webm`]: Buffer.alloc(mib << 20, name),
      });
      const box = scratch(t, { ...job("over", 21), ...job("one", 12), ...job("two", 12) });
      const { id, stderr } = await server.publish([box.path("over")]);
      assert.match(stderr, /larger than the limit of 20 MiB/);
      assert.deepEqual(paths((await server.json(`/api/executions/${id}/files`)).items), ["junit.xml"]);
      const add = (name) => server.publish([box.path(name), "--key", "45", "--job", name, "--jobs", "2"]);
      await add("one");
      const both = await add("two");
      assert.match(both.stderr, /Only the results were kept/);
      assert.equal((await record(both.id)).counts.passed, 2);
      assert.ok((await server.bytes(`/api/executions/${both.id}/files/one/a.webm`)).equals(box.bytes("one/a.webm")));
    });

    test("the command says what is wrong with its token", async () => {
      const args = [shop("v1.0.0")];
      const tokens = {
        "": /TESTPRINT_TOKEN holds no token/,
        wrong: /does not know the token/,
        [await server.token("viewer")]: /only a publisher/,
      };
      for (const [token, message] of Object.entries(tokens)) {
        const { status, stdout, stderr } = await server.tryToPublish(args, token);
        assert.deepEqual([status, stdout], [2, ""]);
        assert.match(stderr, message);
      }
    });
  },
  { settings },
);
