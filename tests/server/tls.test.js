// A server as it is deployed: behind a reverse proxy that speaks TLS. Everything here is on the loopback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { after, test } from "node:test";

import { launch } from "../support/browser.js";
import { visitServer, withFiles } from "../support/hosted.js";
import { freePort, run, serverFor } from "../support/hosts.js";
import { scratch } from "../support/testprint.js";

const keys = scratch({ after });
const made = keys.shell(`set -e
  new="openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
  $new -subj /CN=authority -keyout authority.key -out authority.pem
  $new -subj /CN=proxy -keyout proxy.key -out proxy.pem -CA authority.pem -CAkey authority.key \\
    -addext basicConstraints=CA:false -addext subjectAltName=IP:127.0.0.1`);
assert.equal(made.status, 0, made.stderr);

/** Like nginx with no further settings, the proxy puts the server's own address into `Host`. */
async function behindProxy(t) {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const server = await serverFor(t, "serve", { variables: { TESTPRINT_BASE_URL: url } });
  const received = [];
  const proxy = createServer({ key: keys.bytes("proxy.key"), cert: keys.bytes("proxy.pem") }, (incoming, outgoing) => {
    received.push(incoming.url);
    const options = { method: incoming.method, headers: { ...incoming.headers, host: new URL(server.url).host } };
    const forwarded = request(`${server.url}${incoming.url}`, options, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  const publish = (address, env) =>
    run(["publish", ...withFiles(t), "--name", "Smoke", "--server", address], {
      TESTPRINT_TOKEN: server.admin,
      ...env,
    });
  return { url, server, received, publish };
}

const trusted = { SSL_CERT_FILE: keys.path("authority.pem") };
const onLinux = { skip: process.platform !== "linux" && "other systems do not read SSL_CERT_FILE" };

test("publish sends nothing unless it trusts the certificate for that name", onLinux, async (t) => {
  const { url, received, publish } = await behindProxy(t);
  for (const [address, env] of [
    [url, {}],
    [url.replace("127.0.0.1", "localhost"), trusted],
  ]) {
    const { status, stderr } = await publish(address, env);
    assert.equal(status, 2);
    assert.match(stderr, /certificate.*\n next: .*SSL_CERT_FILE/);
  }
  assert.deepEqual(received, []);
});

test("results are published over HTTPS, and a user signs in, reads them and shares them", onLinux, async (t) => {
  const { url, server, publish } = await behindProxy(t);
  const { status, stdout, stderr } = await publish(url, trusted);
  assert.equal(status, 0, stderr);
  assert.deepEqual([...new Set(stdout.match(/https?:\/\/[^/\s]+/g))], [url]);

  const browser = await launch();
  const app = await visitServer(t, browser, { url }, { key: server.admin, ignoreHTTPSErrors: true });
  t.after(() => browser.close());
  await app.showing("Smoke");
  const [{ secure, httpOnly }] = await app.context.cookies();
  assert.deepEqual({ secure, httpOnly }, { secure: true, httpOnly: true });

  await app.page.goto(`${url}/#/suites/${stdout.match(/exec_\w+/)[0]}`);
  await app.button("Share").click();
  await app.button("Make link").click();
  const link = await app.revealed("Page");
  assert.ok(link.startsWith(`${url}/`), link);
  await app.context.clearCookies();
  await app.page.goto(link);
  await app.page.getByText("records").first().waitFor();
});
