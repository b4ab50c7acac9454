// A verification report through every door: the command, npm and both hosts write the same bytes.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { read, releaseReport } from "../../wasm/dist/node.js";
import { audit, auditSettings } from "../support/audit.js";
import { launch } from "../support/browser.js";
import { visitServer } from "../support/hosted.js";
import { eachHost } from "../support/hosts.js";
import * as pdf from "../support/pdf.js";
import { long } from "../support/skips.js";
import { now, scratch } from "../support/testprint.js";
import { inspector } from "../support/views.js";

const browser = await launch();
after(() => browser.close());

const release = "2.4.0";
const path = `/api/releases/${release}`;
const list = readFileSync(audit("requirements.csv"));
const screenshots = ["battery", "infusing", "occlusion"].map((name) => `screenshots/${name}.png`);
const inputs = { "Unit tests": ["junit.xml"], "Bench tests": ["manual.csv", ...screenshots] };

/** The JSON export without who asked for it, and without the files that only the command reads. */
function comparable(bytes) {
  const { generatedBy: _, ...envelope } = JSON.parse(Buffer.from(bytes));
  return JSON.stringify({ ...envelope, data: { ...envelope.data, inputs: undefined, digest: undefined } });
}

eachHost(
  (server) => {
    const publish = (label) =>
      Promise.all(
        Object.entries(inputs).map(([name, [file]]) =>
          server.publish([audit(file), "--name", name, "--release", label]),
        ),
      );

    test("the command, npm and the server write the same PDF and JSON", async (t) => {
      const body = new FormData();
      body.append("file", new Blob([list]), "requirements.csv");
      await server.json(`${path}/requirements`, { method: "PUT", body });
      await publish(release);

      const [box, executions] = [scratch(t), []];
      for (const [name, files] of Object.entries(inputs)) {
        box.export(audit(files[0]), "--name", name, "--release", release, "--bundle", `in/${name}.zip`);
        const given = files.map((file) => ({ path: file, data: readFileSync(audit(file)) }));
        executions.push(await read(given, { labels: { name, release }, settings: auditSettings, now }));
      }
      for (const appendix of [false, true]) {
        const options = [
          "--config",
          audit("testprint.toml"),
          "--base-url",
          server.url,
          "--pdf",
          "pdf",
          "--json",
          "json",
        ];
        const result = box.run([
          "release",
          "--release",
          release,
          "in",
          ...options,
          ...(appendix ? ["--appendix"] : []),
        ]);
        assert.equal(result.status, 0, result.stderr);
        const report = releaseReport(executions, { release, appendix, requirements: audit("requirements.csv") });
        const fromNpm = async (format) => (await report.export(format, { now, tz: "UTC", baseUrl: server.url })).bytes;
        const served = (file) => server.bytes(`${path}/${file}?appendix=${appendix}`);

        const [json, document] = [await served("export.json"), await served("report.pdf")];
        assert.equal(JSON.parse(json).data.recommendation, "go-with-risks");
        assert.equal(comparable(json), comparable(box.bytes("json")));
        assert.equal(comparable(json), comparable(await fromNpm("json")));
        assert.ok(document.equals(await fromNpm("pdf")), "npm's PDF differs");
        // With the appendix, the command also lists the bundles that it read.
        if (!appendix) assert.ok(document.equals(box.bytes("pdf")), "the command's PDF differs");
        box.write("served.pdf", document);
        assert.equal(pdf.images(box.path("served.pdf")).length, appendix ? 3 : 0);
      }

      await server.json(`${path}/requirements`, { method: "DELETE" });
      await server.error(404, `${path}/requirements`);
    });

    test(
      "the release's page uploads, shows, uses and removes a list",
      server.host === "worker" ? long : {},
      async (t) => {
        await publish("2.3.0");
        const box = scratch(t, { "twice.csv": "ID,Title\nSRS-1,a\nSRS-1,b", "more.md": "## SRS-8 Locks the keys" });
        const address = "#/release?release=2.3.0";
        const app = await visitServer(t, browser, server, { key: server.admin, address });
        const { page, report, dialog } = app;
        const { check, faults } = await inspector(page, "light");
        async function upload(label, ...files) {
          const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button(label).click()]);
          await chooser.setFiles(files);
        }

        await upload("Add requirements", box.path("twice.csv"));
        await page
          .getByRole("alert")
          .getByText(/twice\.csv.*SRS-1/)
          .waitFor();
        await upload("Add requirements", audit("requirements.csv"));
        await app.button(/: 10 requirements$/).click();
        await dialog.getByText(createHash("sha256").update(list).digest("hex")).waitFor();
        await check("hosted-list");
        await upload("Replace", audit("requirements.csv"), box.path("more.md"));
        await report.getByRole("heading", { name: "Requirements and their tests (11)" }).waitFor();

        await app.button("Verified 8").click();
        await report.getByRole("link", { name: "Low battery is announced" }).last().click();
        await app.button("Export test").waitFor();
        await page.goBack();
        await report.getByText("8 shown").waitFor();
        assert.equal(await page.evaluate(() => document.activeElement.textContent), "Low battery is announced");

        await page.getByLabel("Add every result as an appendix").check();
        await report.getByRole("heading", { name: /^Appendix 2/ }).waitFor();
        assert.equal(pdf.images((await app.export("PDF")).path).length, 3);

        await app.button(/: 11 requirements$/).click();
        await app.button("Remove").click();
        await page
          .getByRole("dialog", { name: "Remove the list of requirements?" })
          .getByText("Remove", { exact: true })
          .click();
        await report.getByRole("heading", { name: /^Requirements that the tests name/ }).waitFor();
        assert.deepEqual(faults, []);
      },
    );
  },
  { settings: auditSettings },
);
