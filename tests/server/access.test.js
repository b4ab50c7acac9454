import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";

import { attaching, passing } from "../support/artifacts.js";
import { eachHost, runId } from "../support/hosts.js";
import { fixture, scratch } from "../support/testprint.js";

const logo = readFileSync(fixture("images/rgb.png"));
const as = (cookie, headers) => ({ token: null, headers: { cookie, ...headers } });

eachHost((server) => {
  const share = (json, token) => server.json("/api/shares", { json, token });

  test("every route answers as the OpenAPI document says, and refuses a stranger", async (t) => {
    const document = await server.json("/api/openapi.json", { token: null });
    const ajv = new Ajv({ strict: false, validateFormats: false });
    const box = scratch(t, {
      "out/junit.xml": attaching("a", "a.txt"),
      "out/a.txt": "text",
      "out/index.html": "<p>",
      log: "said",
    });
    const { id } = await server.publish([box.path("out"), "--release", "table", "--log", box.path("log")]);
    const link = (await share({ execution: id })).url.split("/").at(-1);
    const view = (await server.request(`/api/executions/${id}/files/index.html`)).headers.get("location").split("/")[2];
    const { key } = await server.user("Caller", "administrator");
    // One of the routes ends the session.
    const signedIn = async () => as(await server.signIn(key));

    /** The address and the body of a request that succeeds. What it uses up is made for it. */
    async function example(method, path) {
      const unique = `${Math.random()}`;
      const newToken = { name: "New", role: "viewer" };
      const makers = {
        "/api/users/": async () => (await server.user("Other", "viewer")).id,
        "/api/tokens/": async () => (await server.json("/api/tokens", { json: newToken })).id,
        "/api/shares/": async () => (await share({ execution: id })).id,
        "/api/runs/": () => runId(id, 1),
        "/api/executions/": async () =>
          method === "get" || path.endsWith("/gate")
            ? id
            : (await server.json("/api/executions/open", { json: { key: unique } })).id,
      };
      const maker = Object.entries(makers).find(([start]) => path.startsWith(start) && path.includes("{id}"));
      const isView = path.startsWith("/view");
      const values = {
        id: await maker?.[1](),
        release: "table",
        secret: isView ? view : link,
        path: "a.txt",
        pack: "p",
        part: 0,
        name: "job",
      };
      const json = {
        "post /api/session": { key: server.admin },
        "post /api/users": { name: "New", role: "viewer" },
        "patch /api/users/{id}": { role: "publisher" },
        "post /api/tokens": newToken,
        "post /api/shares": { release: "table" },
        "post /api/executions/open": { key: unique },
        "post /api/executions/{id}/gate": {},
      }[`${method} ${path}`];
      const list = "ID,Title\nSRS-1,Stops";
      const listPath = "/api/releases/{release}/requirements";
      if (path === listPath) await server.json("/api/releases/table/requirements", { method: "PUT", body: list });
      const file = { "/api/settings": "", "/api/settings/logo": logo, [listPath]: list }[path] ?? passing(unique);
      const body = json ? JSON.stringify(json) : method === "get" ? undefined : file;
      return [path.replace(/{(\w+)}/g, (_, name) => values[name]), { method: method.toUpperCase(), body }];
    }

    for (const [path, methods] of Object.entries(document.paths)) {
      for (const [method, { "x-role": role, responses }] of Object.entries(methods)) {
        for (const isStranger of role ? [true, false] : [true]) {
          const [address, init] = await example(method, path);
          const response = await server.request(address, {
            ...init,
            ...(isStranger ? { token: null } : await signedIn()),
          });
          const [text, where] = [await response.text(), `${method} ${path}`];
          const success = Number(Object.keys(responses).findLast((code) => /^20[014]/.test(code)));
          const want = path === "/api/print" || (role && isStranger) ? 401 : success;
          assert.equal(response.status, want, `${where}: ${text.slice(0, 300)}`);
          assert.equal(response.headers.get("cache-control"), "private, no-store", where);
          const schema = (responses[want] ?? document.components.responses.Error).content?.["application/json"]?.schema;
          if (schema)
            assert.ok(
              ajv.validate({ ...schema, components: document.components }, JSON.parse(text)),
              `${where}: ${ajv.errorsText()}`,
            );
        }
      }
    }
  });

  test("a session's cookie is out of reach of scripts and of other sites", async () => {
    const { key } = await server.user("Tester", "publisher");
    const response = await server.request("/api/session", { token: null, json: { key } });
    assert.match(
      response.headers.get("set-cookie"),
      /^testprint_session=\w+; HttpOnly; SameSite=Lax; Path=\/; Max-Age=\d+$/,
    );
    const cookie = `other=1; ${await server.signIn(key)}`;
    const post = (headers) =>
      server.status("/api/executions", { method: "POST", body: passing("a"), ...as(cookie, headers) });
    const foreign = [
      { "sec-fetch-site": "cross-site" },
      { "sec-fetch-site": "same-site" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
    ];
    for (const headers of foreign) {
      assert.equal(await post(headers), 403, JSON.stringify(headers));
      await server.error(403, "/api/session", { token: null, json: { key }, headers });
    }
    assert.deepEqual([await post({ "sec-fetch-site": "same-origin" }), await post({ origin: server.url })], [201, 201]);
    await server.json("/api/session", { method: "DELETE", ...as(cookie) });
    await server.error(401, "/api/session", as(cookie));
  });

  test("what a user holds follows their role, their key and their account", async () => {
    const user = await server.user("Leaver", "publisher");
    const [cookie, path] = [await server.signIn(user.key), `/api/users/${user.id}`];
    await server.error(403, "/api/tokens", {
      json: { name: "Up", role: "administrator", personal: true },
      ...as(cookie),
    });
    const { token } = await server.json("/api/tokens", {
      json: { name: "Mine", role: "publisher", personal: true },
      ...as(cookie),
    });
    await server.error(403, "/api/tokens", { json: { name: "Child", role: "viewer", personal: true }, token });
    const { url } = await share({ execution: await server.post(passing("mine"), "", token) }, token);

    await server.json(path, { method: "PATCH", json: { role: "viewer" } });
    assert.equal((await server.json("/api/session", { token })).role, "viewer");
    const { key } = await server.json(`${path}/key`, { method: "POST" });
    await server.error(401, "/api/session", as(cookie));
    await server.error(401, "/api/session", { token: null, json: { key: user.key } });
    await server.error(401, "/api/session", { token });
    await server.error(404, url);
    const renewed = await server.signIn(key);
    await server.json(path, { method: "DELETE" });
    await server.error(401, "/api/session", as(renewed));

    const chief = await server.user("Chief", "administrator");
    await server.error(409, `/api/users/${chief.id}`, { method: "DELETE", token: chief.key });
  });

  test("only an administrator deletes what another published", async () => {
    const [owner, other] = [await server.token("publisher"), await server.token("publisher")];
    const id = await server.post(passing("to delete"), "", owner);
    const { url } = await share({ run: runId(id, 1) });
    await server.error(403, `/api/executions/${id}`, { method: "DELETE", token: other });
    await server.json(`/api/executions/${id}`, { method: "DELETE" });
    await server.error(404, `/api/executions/${id}`);
    assert.equal(await server.post(passing("to delete"), "", owner), id);
    await server.error(404, url);
  });

  test("no secret is in the log or in the store", async () => {
    const [token, { key }] = [await server.token("publisher"), await server.user("Logged", "viewer")];
    const id = await server.post(passing("logged"), "", token);
    const { url } = await share({ execution: id });
    const secrets = [server.admin, token, key, (await server.signIn(key)).split("=")[1], url.split("/").at(-1)];
    const entry = await server.logged(() => server.bytes(url));
    assert.deepEqual([entry.method, entry.route, entry.status], ["GET", "/share/{secret}", 200]);
    const files = readdirSync(server.data, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
    // wrangler keeps a trace of each request of its own, with the address.
    const stored = files
      .map((file) => join(file.parentPath, file.name))
      .filter((path) => !path.includes("observability"));
    for (const text of [JSON.stringify(server.log), ...stored.map((path) => readFileSync(path))]) {
      for (const secret of secrets) assert.ok(!text.includes(secret), secret);
    }
  });
});
