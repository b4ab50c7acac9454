import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { failing, passing, shop, shopSecrets } from "../support/artifacts.js";
import { eachHost, runId } from "../support/hosts.js";
import * as pdf from "../support/pdf.js";
import { builtSite } from "../support/site.js";
import { now, root, scratch } from "../support/testprint.js";

const FILES = { pdf: "report.pdf", html: "report.html", junit: "report.junit.xml", json: "export.json" };
const RELEASES = ["v1.0.0", "v1.1.0"];

eachHost((server) => {
  let id;
  before(async () => {
    for (const release of RELEASES) ({ id } = await server.publish([shop(release), "--release", release]));
  });

  /** The server's bytes are the command's, but for who asked. */
  async function compare(box, path, query, command, formats) {
    const outputs = formats.flatMap((format) => [`--${format}`, format]);
    const result = box.run([...command, ...outputs, "--base-url", server.url, "--attachment-paths", "none"]);
    assert.equal(result.status, 0, result.stderr);
    for (const format of formats) {
      const served = await server.bytes(`${path}/${FILES[format]}?${query}`);
      const local = (text) =>
        text.replace(/"generatedBy":\{.*?\}/, '"generatedBy":{"kind":"local","id":null,"name":null}');
      if (format === "pdf") assert.ok(served.equals(box.bytes(format)), `${path}: the PDFs differ`);
      else assert.ok(local(served.toString()) === box.text(format), `${path}: ${format} differs`);
    }
  }

  test("an execution and a run export as the command exports them", async (t) => {
    const [box, command] = [scratch(t), ["export", shop("v1.1.0"), "--release", "v1.1.0"]];
    const path = `/api/executions/${id}`;
    await compare(box, path, "", command, Object.keys(FILES));
    pdf.check(box.path("pdf"));
    assert.ok(pdf.images(box.path("pdf")).length > 10);
    const choices = ["--tz", "Asia/Tokyo", "--evidence", "failed"];
    await compare(box, path, "tz=Asia/Tokyo&evidence=failed", [...command, ...choices], ["pdf", "html"]);
    const { rows } = await server.json(`${path}/runs`);
    await compare(box, `/api/runs/${rows[0].run}`, "", [...command, "--test", rows[0].run], Object.keys(FILES));
  });

  test("a PDF carries its export when asked, and can be published", async (t) => {
    const box = scratch(t);
    box.write("r.pdf", await server.bytes(`/api/executions/${id}/report.pdf?embed=true`));
    const served = await server.json(`/api/executions/${id}/export.json`);
    assert.deepEqual(box.data("r.pdf", "--base-url", server.url), served.data);
    assert.equal(await server.post(box.bytes("r.pdf")), id);
    assert.ok(!(await server.bytes(`/api/executions/${id}/report.pdf`)).includes("/EmbeddedFile"));
  });

  test("the release and management reports do too", async (t) => {
    const box = scratch(t);
    for (const release of RELEASES) box.export(shop(release), "--release", release, "--bundle", `in/${release}.zip`);
    const release = ["release", "--release", "v1.1.0", "in"];
    await compare(box, "/api/releases/v1.1.0", "", release, ["pdf", "html", "json"]);
    assert.ok(pdf.images(box.path("pdf")).length > 0);
    await compare(
      box,
      "/api/releases/v1.1.0",
      "environment=Staging",
      [...release, "--environment", "Staging"],
      ["json"],
    );
    const day = JSON.parse(box.text("json")).data.executions[0].startedAt.slice(0, 10);
    const management = ["management", "in", "--from", day, "--to", day, "--appendix"];
    await compare(box, "/api/management", `from=${day}&to=${day}&appendix=true`, management, Object.keys(FILES));
  });

  test("each export is a named download that no cache keeps", async () => {
    const names = { [`executions/${id}`]: id, [`runs/${runId(id, 2)}`]: runId(id, 2), management: "management" };
    for (const [path, name] of Object.entries({ ...names, "releases/v1.1.0": "release_v1.1.0" })) {
      for (const file of Object.values(FILES).filter(
        (file) => !(path.startsWith("releases") && file.includes("junit")),
      )) {
        const response = await server.request(`/api/${path}/${file}`);
        const header = (name) => response.headers.get(name);
        assert.equal(header("content-disposition"), `attachment; filename="${name}.${file.replace(/^\w+\./, "")}"`);
        assert.equal(header("cache-control"), "private, no-store");
        assert.match(header("content-type"), new RegExp(`/${file.split(".").at(-1)}`));
        const body = Buffer.from(await response.arrayBuffer());
        for (const secret of shopSecrets) assert.ok(!body.includes(secret), `${path}/${file}`);
      }
    }
  });

  test("a release's name stays text in an address and a header", async () => {
    const release = 'rc/Größe "2"; x=%41';
    await server.post(passing("a"), `release=${encodeURIComponent(release)}&startedAt=2020-01-01T00:00:00Z`);
    const response = await server.request(`/api/releases/${encodeURIComponent(release)}/export.json`);
    assert.equal((await response.json()).data.release, release);
    const [, plain, exact] = response.headers
      .get("content-disposition")
      .match(/^attachment; filename="([\w.]+)"; filename\*=UTF-8''(.*)$/);
    assert.deepEqual(
      [plain, decodeURIComponent(exact)],
      ["release_rc_Gr__e__2___x__41.json", `release_${release.replace("/", "_")}.json`],
    );
  });

  test("the envelope names who asked and the server, and its data is the record", async () => {
    const user = await server.user("Quality lead", "viewer");
    const cookie = await server.signIn(user.key);
    const paths = [`executions/${id}`, `runs/${runId(id, 1)}`, "releases/v1.1.0"];
    for (const path of paths) {
      const envelope = await server.json(`/api/${path}/export.json`, { token: null, headers: { cookie } });
      assert.deepEqual(envelope.generatedBy, { kind: "user", id: user.id, name: "Quality lead" });
      assert.deepEqual([envelope.generatedAt, envelope.server.url], [now, server.url]);
      const { url, runs: _, ...record } = envelope.data;
      assert.deepEqual(await server.json(`/api/${path}${path.startsWith("releases") ? "/report" : ""}`), record);
      if (!path.startsWith("releases")) assert.equal(url, `${server.url}/#/${path.replace("executions", "suites")}`);
    }
    assert.equal((await server.json(`/api/executions/${id}/export.json`)).generatedBy.kind, "token");
  });

  test("what is not there, or not right, is an error with a next step", async () => {
    const absent = [
      "executions/exec_00000000000000000000",
      "executions/x/report.pdf",
      `runs/${runId(id, 999)}/report.pdf`,
    ];
    for (const path of [
      ...absent,
      "runs/1",
      "releases/v9/report.pdf",
      "releases/v1.1.0/report?environment=Moon",
      "nothing",
    ]) {
      await server.error(404, `/api/${path}`);
    }
    assert.match((await server.error(400, `/api/executions/${id}/report.pdf?tz=Mars/Olympus`)).message, /IANA/);
    await server.error(400, `/api/executions/${id}/report.pdf?engine=word`);
    await server.error(400, "/api/management/report.pdf?from=2026-10-02&to=2026-10-01");
    await server.error(400, "/api/executions?cursor=x");
    await server.error(405, `/api/executions/${id}/report.pdf`, { method: "POST" });
  });

  test("lists come in pages, with nothing twice and nothing left out", async () => {
    const ids = [];
    for (let day = 1; day <= 5; day++) {
      const query = `name=Paged&release=p${day}&startedAt=2021-03-0${Math.min(day, 3)}T00:00:00Z`;
      ids.push(await server.post((day % 2 ? passing : failing)(`test ${day}`), query));
    }
    async function all(path) {
      const page = await server.json(path);
      assert.ok(page.items.length <= 2);
      return [...page.items, ...(page.next ? await all(`${path.split("&cursor")[0]}&cursor=${page.next}`) : [])];
    }
    const listed = await all("/api/executions?limit=2&name=paged");
    assert.deepEqual(listed.map((item) => item.id).toSorted(), ids.toSorted());
    assert.deepEqual(
      listed.slice(3).map((item) => item.id),
      [ids[1], ids[0]],
    );
    assert.equal((await all("/api/executions?limit=2&name=paged&status=failed")).length, 2);
    const releases = (await all("/api/releases?limit=2")).map((item) => item.release);
    assert.deepEqual(releases.slice(0, 7), ["v1.1.0", "v1.0.0", "p5", "p4", "p3", "p2", "p1"]);
    const { total, rows } = await server.json(`/api/executions/${id}/runs?show=&start=14&count=5`);
    assert.deepEqual([total, rows.length], [16, 2]);
  });

  test("the app's modules are compressed for a client that accepts it, and are the same", async () => {
    const name = readdirSync(join(builtSite, "assets")).find((name) => /^reader.*wasm$/.test(name));
    for (const accepted of ["gzip, br", "identity"]) {
      const response = await server.request(`/assets/${name}`, {
        token: null,
        headers: { "accept-encoding": accepted },
      });
      assert.ok(Buffer.from(await response.arrayBuffer()).equals(readFileSync(join(builtSite, "assets", name))));
      assert.equal(response.headers.get("content-type"), "application/wasm");
      // Cloudflare serves the Worker's assets itself, and chooses their encoding.
      if (server.host === "serve")
        assert.equal(response.headers.get("content-encoding"), accepted === "identity" ? null : "br");
    }
  });

  test("the app as one file needs no sign-in", async () => {
    assert.ok(
      (await server.bytes("/testprint.html", { token: null })).equals(readFileSync(`${root}/web/dist/testprint.html`)),
    );
  });
});
