// Checking and signing a PDF in the app, with the command and poppler as the measure.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { visit, zone } from "../support/app.js";
import { launch } from "../support/browser.js";
import { RSA } from "../support/keys.js";
import * as pdf from "../support/pdf.js";
import { editable, overwritten, stream } from "../support/revisions.js";
import { signingDesk } from "../support/signing.js";
import { oneFile, serve } from "../support/site.js";
import { long } from "../support/skips.js";
import { inspector, screens } from "../support/views.js";

const [browser, site] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), site.close()]));

const PASSWORD = "tr0ub4dör";
const desk = signingDesk({ reviewerKey: RSA(2048) });
desk.sign("report.pdf", "reviewer", "reviewed", "once.pdf");
desk.sign("once.pdf", "approver", "approved", "twice.pdf");
const once = editable(desk.path("once.pdf"), desk.bytes("once.pdf"));
desk.write("updated.pdf", once.append({ [once.content]: stream("") }));
desk.write("edited.pdf", overwritten(desk.bytes("once.pdf"), 7, "4"));
desk.write("cut.pdf", desk.bytes("report.pdf").subarray(0, 2000));
desk.export("junit.xml", "--embed", "--pdf", "data.pdf");
const unpacked = execFileSync("qpdf", ["--stream-data=uncompress", desk.path("data.pdf"), "-"]);
desk.write("data.pdf", overwritten(unpacked, unpacked.indexOf('"stops"'), '"spots"'));
desk.sign("data.pdf", "approver", "approved", "other-data.pdf");
const pkcs12 = ["-inkey", "reviewer.key", "-in", "reviewer.pem", "-passout", `pass:${PASSWORD}`];
desk.openssl("pkcs12", "-export", pkcs12, "-out", "reviewer.p12");

async function open(t, url = site.url, options = {}) {
  const app = await visit(t, browser, url, options);
  const { page } = app;
  const heading = (name) => page.getByRole("heading", { name, exact: true }).waitFor();
  return {
    ...app,
    drop: (...names) => app.drop(...names.map(desk.path)),
    async shows(file, verdict) {
      await heading(file);
      await heading(verdict);
    },
    /** Fills in the dialog, and leaves it open. */
    async prepare(meaning, key, { certificate, password = "" }) {
      await app.button("Sign").click();
      await page.getByRole("radio", { name: meaning }).check();
      await page.getByLabel("Private key").setInputFiles(desk.path(key));
      if (certificate) await page.getByLabel(/^Certificate/).setInputFiles(desk.path(certificate));
      await page.getByLabel("Password").fill(password);
    },
    async sign() {
      const { name, bytes } = await app.saved(() => app.button("Sign and save").click());
      desk.write(name, bytes);
      return name;
    },
  };
}

/** The view has each line that the command prints, and is green only if the command exits with 0. */
async function assertSameAsCommand(app, file, ...args) {
  const { status, stdout } = desk.run(["verify", file, ...args]);
  const [first, ...lines] = stdout.trim().split("\n");
  await app.shows(file, first.split("  ")[0]);
  const plain = (text) => text.toLowerCase().replace(/[\s:]/g, "");
  const shown = plain(await app.page.locator(".check").textContent());
  for (const line of [first, ...lines].filter((line) => !/Time:|--trust/.test(line))) {
    // The view puts a signer's name between the verdict and its reason.
    const parts = line.replace(/^(\d\.|!|Unsigned line:|Not checked:)/, "").split(/(?<=Not trusted):/);
    for (const part of parts) assert.ok(shown.includes(plain(part)), `${file}: ${line}`);
  }
  assert.equal((await app.page.locator(".check .g, [aria-current] .g").count()) > 0, status === 0, file);
}

test("it finds what the command finds, and loads the module only then", async (t) => {
  const own = await serve();
  t.after(own.close);
  const app = await open(t, own.url);
  const loads = () => own.requests.filter(({ url }) => url.includes("/seal.")).length;
  desk.write("results/junit.xml", desk.text("junit.xml"));
  desk.write("results/attached.pdf", desk.bytes("once.pdf"));
  await app.drop("results");
  await app.export("PDF");
  assert.equal(loads(), 0);

  await app.drop("report.pdf");
  await assertSameAsCommand(app, "report.pdf");
  await app.pickFiles(desk.path("twice.pdf"));
  await assertSameAsCommand(app, "twice.pdf");
  await app.drop("root.pem");
  const trust = ["--trust", "root.pem"];
  await assertSameAsCommand(app, "twice.pdf", ...trust);
  assert.deepEqual(
    await app.page.locator(".signatures time").evaluateAll((times) => times.map(({ dateTime }) => dateTime)),
    desk.verify("twice.pdf").signatures.map(({ claimedTime }) => claimedTime),
  );
  for (const file of ["updated.pdf", "edited.pdf", "other-data.pdf", "once.pdf"]) {
    await app.drop(file);
    await assertSameAsCommand(app, file, ...trust);
  }
  assert.equal(desk.verify("other-data.pdf").embeddedExport, "changed");
  await app.page.getByRole("checkbox", { name: "Approved" }).check();
  await assertSameAsCommand(app, "once.pdf", ...trust, "--require", "approved");

  // Every open file is checked again.
  await app.button("Remove: root.pem").click();
  await app.shows("once.pdf", "NOT TRUSTED");
  await app.page.getByRole("link", { name: "NOT TRUSTED twice.pdf" }).click();
  await assertSameAsCommand(app, "twice.pdf", "--require", "approved");
  assert.equal(loads(), 1);
});

test("a file that cannot be used leaves no other file's verdict in view", async (t) => {
  const app = await open(t);
  await app.drop("once.pdf", "root.pem");
  await app.shows("once.pdf", "VALID");
  await app.drop("cut.pdf");
  await app.page.getByText("cut.pdf: the PDF is damaged").waitFor();
  assert.deepEqual([await app.page.locator(".check .g").count(), await app.button("Sign").count()], [0, 0]);
  await app.button("Close").click();
  await app.shows("once.pdf", "VALID");

  desk.write("bad.pem", "no certificate");
  await app.drop("edited.pdf", "bad.pem");
  await app.page.getByRole("alert").getByText("bad.pem: this file holds no certificate").waitFor();
  await app.shows("edited.pdf", "CHANGED");
  assert.equal(await app.button("Sign").count(), 0);

  // Beside results, a certificate may be a test's attachment, and is not trusted.
  await app.button("Remove: root.pem").click();
  await app.drop("junit.xml", "twice.pdf", "root.pem");
  await app.listed("1 test");
  await app.page.getByRole("link", { name: "NOT TRUSTED twice.pdf" }).waitFor();
});

test("a signed PDF with data shows its check first, and offers its results", async (t) => {
  desk.export("junit.xml", "--embed", "--pdf", "with-data.pdf");
  desk.sign("with-data.pdf", "approver", "approved", "signed-data.pdf");
  const app = await open(t);
  await app.drop("once.pdf", "root.pem");
  await app.shows("once.pdf", "VALID");
  assert.equal(await app.button("Open the results").count(), 0);
  await app.drop("signed-data.pdf");
  await app.shows("signed-data.pdf", "VALID");
  await app.button("Open the results").click();
  await app.listed("1 test");
});

test("a signer's name stays text", async (t) => {
  desk.issue("sly", "<img src=x onerror=alert(1)>{name}\u202Edetsurt");
  desk.sign("plain.pdf", "sly", "approved", "sly.pdf");
  const app = await open(t);
  await app.drop("sly.pdf", "sly.pem");
  await app.shows("sly.pdf", "Approved by <img src=x onerror=alert(1)>{name}\uFFFDdetsurt");
  assert.equal(await app.page.locator("img").count(), 0);
});

test("two people sign in turn, as with the command, and nothing is sent or stored", async (t) => {
  const app = await open(t);
  await app.drop("junit.xml");
  await app.export("PDF");
  await app.drop("report.pdf", "root.pem");
  await app.shows("report.pdf", "UNSIGNED");
  const requests = [];
  app.context.on("request", (request) => {
    // A browser with tabs asks for the page's icon again whenever the address changes.
    if (!/^blob:|\/assets\/icon\.\w+\.svg$/.test(request.url())) requests.push(`${request.method()} ${request.url()}`);
  });

  await app.prepare("Reviewed", "reviewer.p12", { password: "wrong" });
  await app.button("Sign and save").click();
  await app.page.getByRole("dialog").getByText("reviewer.p12: the password is wrong").waitFor();
  await app.page.getByLabel("Password").fill(PASSWORD);
  const name = await app.sign();
  await app.page.getByText(/saved as report-signed.pdf\s+On the line “Reviewed by \(Test lead\)”/).waitFor();
  await assertSameAsCommand(app, name, "--trust", "root.pem");
  assert.deepEqual(requests, []);

  await app.prepare("Approved", "approver.key", { certificate: "approver.pem" });
  assert.equal(await app.sign(), name);
  await app.shows(name, "Approved by 品質管理者");
  assert.equal(desk.verify(name, "--require", "reviewed,approved").exit, 0);
  pdf.check(desk.path(name));
  const popplers = execFileSync("pdfsig", ["-nocert", desk.path(name)], { encoding: "utf8" });
  assert.equal(popplers.match(/Signature is Valid/g).length, 2);
  assert.match(popplers, /Total document signed/);

  // That name needs one more of the app's own fonts.
  for (const request of requests) assert.match(request, /^GET .*\/assets\/Noto[\w.-]+$/);
  const stored = async () => [localStorage.length, sessionStorage.length, document.cookie, await indexedDB.databases()];
  assert.deepEqual(await app.page.evaluate(stored), [0, 0, "", []]);
  assert.equal(await app.page.locator("[type=password]").count(), 0);
});

test("a signer chooses among the free lines of their meaning", async (t) => {
  const app = await open(t);
  await app.drop("report.pdf");
  await app.prepare("Reviewed", "approver.key", { certificate: "approver.pem" });
  await app.page.getByLabel("Your line").selectOption({ label: "Reviewed by (Safety officer)" });
  assert.equal(desk.verify(await app.sign()).signatures[0].field, "reviewed-2");
});

test("the line is drawn as the command draws it, in the report's language", async (t) => {
  desk.export("junit.xml", "--config", "block.toml", "--language", "de", "--pdf", "german.pdf");
  const key = ["--key", "approver.key", "--cert", "approver.pem"];
  desk.run(["sign", "german.pdf", ...key, "--meaning", "approved", "--tz", zone, "--out", "command.pdf"]);
  const app = await open(t);
  await app.drop("german.pdf");
  await app.prepare("Approved", "approver.key", { certificate: "approver.pem" });
  const [own, commands] = [await app.sign(), "command.pdf"].map((file) =>
    pdf
      .text(desk.path(file))
      .replace(/\d+\. \S+ \d{4},/g, "DAY")
      .replace(/\d\d:\d\d:\d\d/g, "TIME")
      .replace(/\s+/g, " "),
  );
  assert.match(own, /DAY Genehmigt von 品質管理者 TIME JST Digital signiert: genehmigt/);
  assert.equal(own, commands);
});

test("the findings are translated", async (t) => {
  const app = await open(t, site.url, { locale: "de-DE" });
  await app.button("Dateien auswählen").waitFor();
  await app.drop("updated.pdf");
  await app.shows("updated.pdf", "VERÄNDERT");
  await app.shows("Geprüft von Test lead", "Nicht geprüft");
  await app.page.getByText(/wurde ersetzt \(Revision 3, Objekt \d+\)/).waitFor();
});

async function assertSignsOffline(app) {
  await app.drop("once.pdf", "root.pem");
  await app.shows("once.pdf", "VALID");
  await app.prepare("Approved", "approver.key", { certificate: "approver.pem" });
  const name = await app.sign();
  await app.shows(name, "VALID");
  assert.equal(desk.verify(name, "--require", "approved").exit, 0);
}

test("testprint.html checks and signs from file://", async (t) =>
  assertSignsOffline(await open(t, pathToFileURL(oneFile).href, { offline: true })));

test("the installed app checks and signs with the server gone", { timeout: 180_000 }, async (t) => {
  const own = await serve();
  t.after(own.close);
  const app = await open(t, own.url, { serviceWorkers: "allow" });
  await app.page.getByText("Ready to work offline", { exact: true }).waitFor();
  own.close();
  await app.context.setOffline(true);
  await app.page.reload();
  await app.button("choose a PDF").waitFor();
  await assertSignsOffline(app);
});

for (const [screen, options] of Object.entries(screens)) {
  test(`each verdict passes axe and fits the window: ${screen}`, screen === "light" ? {} : long, async (t) => {
    const app = await open(t, site.url, options);
    const { check, faults } = await inspector(app.page, screen);
    for (const [view, verdict, ...files] of [
      ["untrusted", "NOT TRUSTED", "once.pdf"],
      ["changed", "CHANGED", "updated.pdf", "root.pem"],
      ["unsigned", "UNSIGNED", "report.pdf"],
      ["valid", "VALID", "twice.pdf"],
    ]) {
      await app.drop(...files);
      await app.shows(files[0], verdict);
      await check(`check-${view}`);
    }
    await app.prepare("Reviewed", "reviewer.p12", { password: PASSWORD });
    await check("check-signing");
    await app.button("Cancel").click();
    await app.drop("cut.pdf");
    await app.button("Try again").waitFor();
    await check("check-unreadable");
    assert.deepEqual(faults, []);
  });
}
