// Runs the npm packages and the wheel in the folder PACKAGES as a user does: outside the checkout, and with no Rust on
// the path. `./task install-check` builds them and starts this.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { gunzipSync } from "node:zlib";

import { launch } from "../support/browser.js";
import { freePort, until } from "../support/hosts.js";
import * as pdf from "../support/pdf.js";
import { oneFile } from "../support/site.js";
import { binary, environment, now, root, scratch } from "../support/testprint.js";

const folder = resolve(process.env.PACKAGES);
const built = (pattern) =>
  readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
const project = scratch(
  { after },
  {
    "package.json": '{ "type": "module" }',
    "cart.test.js": 'import { test } from "node:test";\ntest("adds up", () => { throw new Error("2 is not 3"); });',
    "library.js": `import { read } from "testprint";
      const now = "${now}";
      process.stdout.write((await (await read("results", { now })).export("pdf", { now })).bytes);`,
  },
);
cpSync(join(root, "examples/shop/v1.1.0"), project.path("results"), { recursive: true });
mkdirSync(project.path("bin"));
for (const name of ["node", "npm", "npx", "pipx", "python3", "sh"]) {
  const find = name === "python3" ? "python3 -c 'import sys; print(sys.executable)'" : `command -v ${name}`;
  symlinkSync(execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim(), project.path(`bin/${name}`));
}
const env = { ...environment, PATH: project.path("bin"), HOME: project.folder, npm_config_offline: "true" };
const options = { cwd: project.folder, env, maxBuffer: 1 << 28 };
const run = (program, ...args) => spawnSync(program, args, options);
execFileSync("npm", ["install", "--no-audit", "--no-fund", ...built(/\.tgz$/)], options);
const expected = project.run(["export", "results", "--pdf", "-"], { encoding: "buffer" }).stdout;

/** Two programs need not gzip an asset alike. */
function unpacked(page) {
  const digest = (text) =>
    createHash("sha256")
      .update(gunzipSync(Buffer.from(text, "base64")))
      .digest("hex");
  return page.replace(/(data-asset="[^"]+">)(H4sI[^<]+)/g, (_, tag, text) => tag + digest(text));
}

const installs = { npx: ["testprint"], pipx: ["run", "--spec", ...built(/\.whl$/), "testprint"] };
for (const [program, words] of Object.entries(installs)) {
  describe(program, () => {
    test("exports the PDF of the binary that was packed", () => {
      const { status, stdout, stderr } = run(program, ...words, "export", "results", "--pdf", "-");
      assert.equal(status, 0, `${stderr}`);
      assert.ok(stdout.equals(expected));
    });

    test("runs tests, reports them, and fails with them", () => {
      const tests = ["node", "--test", "--test-reporter=junit", `--test-reporter-destination=${program}.xml`];
      const outputs = ["--results", `${program}.xml`, "--pdf", `${program}.pdf`];
      const { status, stderr } = run(program, ...words, "run", ...outputs, "--", ...tests);
      assert.equal(status, 1, `${stderr}`);
      assert.match(pdf.text(project.path(`${program}.pdf`)), /adds up.*2 is not 3/s);
    });

    test("serves the app, with its sign-in page and as one file", async (t) => {
      const [address, key] = [`127.0.0.1:${await freePort()}`, "the-administrators-token-of-the-tests"];
      const server = spawn(program, [...words, "serve", "--listen", address, "--data", `${program}-data`], {
        ...options,
        env: { ...env, TESTPRINT_ADMIN_TOKEN: key },
        detached: true,
      });
      // To the whole group, as a terminal does.
      t.after(() => process.kill(-server.pid, "SIGINT") && once(server, "close"));
      await until(() => fetch(`http://${address}/api/health`).catch(() => null), "the server");

      const browser = await launch();
      t.after(() => browser.close());
      const page = await browser.newPage();
      await page.goto(`http://${address}/`);
      await page.locator("input[type=password]").fill(key);
      await page.getByRole("button", { name: "Sign in" }).click();
      await page.getByRole("link", { name: "Executions" }).waitFor();

      const served = await (await fetch(`http://${address}/testprint.html`)).text();
      assert.equal(unpacked(served), unpacked(readFileSync(oneFile, "utf8")));
    });
  });
}

test("the library writes the same PDF", () => {
  assert.ok(run("node", "library.js").stdout.equals(expected));
});

test("the binary has at most 55 MB", { skip: process.env.PROFILE === "dev" && "it is not a release build" }, () => {
  assert.ok(statSync(binary).size <= 55e6, `${statSync(binary).size} bytes`);
});
