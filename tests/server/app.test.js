// The app on a server: people sign in, read what was published, take it away and look after it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { manyTests, zone } from "../support/app.js";
import { failing, passing, shop } from "../support/artifacts.js";
import { launch, launchFirefox } from "../support/browser.js";
import { publishAs, visitServer, withFiles } from "../support/hosted.js";
import { eachHost, longOnWorker } from "../support/hosts.js";
import { long } from "../support/skips.js";
import { scratch } from "../support/testprint.js";

const browser = await launch();
after(() => browser.close());

const endings = { pdf: "report.pdf", junit: "report.junit.xml", json: "export.json", html: "report.html" };

eachHost((server) => {
  const open = (t, options) => visitServer(t, browser, server, { key: server.admin, ...options });
  const publishText = (t, name, xml, args = [], token = undefined) =>
    publishAs(server, name, [scratch(t, { "junit.xml": xml }).path("junit.xml"), ...args], token);

  /** Asserts that each of `formats`, from `menu`, has the name and the bytes that its route gives. */
  async function assertDownloads(app, base, choices, formats, menu) {
    for (const format of formats) {
      const query = new URLSearchParams({ ...choices, tz: zone });
      const response = await server.request(`/api/${base}/${endings[format]}?${query}`);
      const { name, bytes } = await app.export(format, menu);
      assert.ok(response.headers.get("content-disposition").includes(`filename="${name}"`), name);
      assert.ok(bytes.equals(Buffer.from(await response.arrayBuffer())), `${name} differs`);
    }
  }

  test("the shop is read and exported: execution, run, release and period, with no WebAssembly", async (t) => {
    await server.publish([shop("v1.0.0"), "--name", "Shop", "--release", "v1.0.0"]);
    const { id } = await server.publish([shop("v1.1.0"), "--name", "Shop", "--release", "v1.1.0"]);
    const app = await open(t, { address: "#/?release=v1.1.0", serviceWorkers: "allow" });
    assert.match(
      await app.records("Executions").innerText(),
      /FAILED\s+Shop.*3 failed · 2 with warnings · 10 passed · 1 skipped\s+80%/s,
    );
    await app.link("Shop").click();
    assert.equal((await app.listed("3 of 16 tests")).length, 3);
    assert.equal(app.page.url(), `${server.url}/#/suites/${id}`);
    await assertDownloads(app, `executions/${id}`, {}, Object.keys(endings));

    await app.button("Show all").click();
    await app.listed("16 tests");
    await app.openRun("pays with a gift card");
    await app
      .button(/^Enlarge/)
      .first()
      .waitFor();
    const [run] = /run_\w+/.exec(app.page.url());
    await assertDownloads(app, `runs/${run}`, {}, Object.keys(endings), "Export test");

    await app.link("Releases").click();
    await app.link("v1.1.0").click();
    await app.report.getByText("NO-GO").first().waitFor();
    await app.page.getByLabel("Environment").selectOption("staging");
    await assertDownloads(app, "releases/v1.1.0", { environment: "staging" }, ["pdf", "json", "html"]);

    await app.link("Management report").click();
    await app.page.getByLabel("From").fill("2020-01-01");
    await app.page.getByLabel("List every test").check();
    await assertDownloads(app, "management", { from: "2020-01-01", appendix: true }, Object.keys(endings));

    const loaded = await app.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(
      [loaded.filter((name) => name.endsWith(".wasm")), app.page.workers(), app.context.serviceWorkers()],
      [[], [], []],
    );
  });

  test("a link leads through sign-in to its run, and again when the session has ended", async (t) => {
    const [id, user] = [await publishText(t, "Linked", failing("sums")), await server.user("Reader", "viewer")];
    const [{ run }] = (await server.json(`/api/executions/${id}/runs`)).rows;
    const app = await open(t, { key: null, address: `#/runs/${run}` });
    await app.page.getByLabel("Key").fill("wrong");
    await app.button("Sign in").click();
    await app.page.getByRole("alert").getByText("check the key").waitFor();
    await app.signIn(` ${user.key} `);
    await app.report.getByText("wrong").first().waitFor();
    assert.equal(await app.button(/^(Share|Pin|Delete)/).count(), 0);

    const { key } = await server.json(`/api/users/${user.id}/key`, { method: "POST" });
    await app.button("Download PDF").click();
    await app.page.getByText("Your session has ended").waitFor();
    assert.doesNotMatch(await app.page.locator("body").innerText(), /sums|Linked|export failed/);
    await app.signIn(key);
    await app.report.getByText("wrong").first().waitFor();

    await app.choose(/^Account/, "Sign out");
    await app.button("Sign in").waitFor();
    await app.page.reload();
    await app.button("Sign in").waitFor();
  });

  test("executions are filtered and paged, each choice with an address", async (t) => {
    const names = Array.from({ length: 52 }, (_, at) => `Paged ${52 - at}`);
    for (const [at, name] of names.entries()) {
      const labels = { name, environment: at === 7 ? "QA" : "Live", startedAt: new Date(1.7e12 - at * 6e4).toJSON() };
      await server.post(at === 51 ? failing("a") : passing("a"), new URLSearchParams(labels));
    }
    const app = await open(t);
    const narrow = async (name, text) => {
      await app.page.getByLabel(name, { exact: true }).fill(text);
      await app.page.keyboard.press("Enter");
    };
    await narrow("Search any label", "paged");
    await app.showing(...names.slice(0, 50));
    await app.link("Older").click();
    await app.showing("Paged 2", "Paged 1");
    await app.link("Paged 1").click();
    await app.listed("1 test");
    await app.page.goBack();
    await app.showing("Paged 2", "Paged 1");
    await narrow("Environment", "QA");
    await app.showing("Paged 45");
    await app.page.getByLabel("Status").selectOption("failed");
    await app.page.getByText("No execution matches.").waitFor();
    await app.page.getByLabel("Environment", { exact: true }).fill("");
    await app.showing("Paged 1");
    await app.page.reload();
    await app.showing("Paged 1");
  });

  test("a long list comes in pages, and a search waits for its last letter", async (t) => {
    const app = await open(t, { address: `#/suites/${await publishText(t, "Long", manyTests(1200))}?show=all` });
    await app.listed("1,200 tests");
    for (const key of ["/", "ArrowDown", "End"]) await app.page.keyboard.press(key);
    await app.page.locator(":focus", { hasText: "order 1198 " }).waitFor();
    const searches = [];
    app.page.on("request", (request) => searches.push(...new URL(request.url()).searchParams.getAll("search")));
    // The letters come within one task, so that no pause lies between them on any machine.
    await app.page.getByRole("searchbox").evaluate((input) => {
      for (const letter of "order 1111") {
        input.value += letter;
        input.dispatchEvent(new Event("input"));
      }
    });
    assert.deepEqual([await app.listed("1 test"), searches], [["handles order 1111 as agreed"], ["order 1111"]]);
  });

  test("files keep their folders: media show, a report runs in a sandbox, and the rest downloads", async (t) => {
    const app = await open(t, { address: `#/suites/${await publishAs(server, "Files", withFiles(t))}` });
    const opened = async (link) => (await Promise.all([app.context.waitForEvent("page"), link.click()]))[0];
    const plays = (video) => video.play().then(() => video.videoWidth > 0);
    await app.openRun("records");
    assert.ok(await app.report.locator("video").evaluate(plays));
    const saved = await app.saved(() => app.report.getByRole("link", { name: "größe #1.txt" }).click());
    assert.deepEqual([saved.name, `${saved.bytes}`], ["größe #1.txt", "forty-two"]);

    await app.link("Log and files").click();
    await (await opened(app.link("Whole log"))).getByText("the last line").waitFor();
    await (await opened(app.link("Open report").first())).getByText("ran in null").waitFor();
    const folders = app.report.locator(".folders");
    await folders.getByText("media", { exact: true }).click();
    await folders.getByRole("link", { name: "shot.png" }).click();
    assert.ok(await app.dialog.getByRole("img").evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
    await app.button("Previous").click();
    assert.ok(await app.dialog.locator("video").evaluate(plays));
  });

  test("a publisher pins, shares, revokes and deletes, and text stays text", async (t) => {
    const [user, name] = [await server.user("Publisher", "publisher"), "<img src=x> & co"];
    const id = await publishText(t, name, failing("sums"), ["--release", "<b>/1 #?"], user.key);
    const others = await publishText(t, "Another's", passing("a"));
    const app = await open(t, {
      key: user.key,
      address: `#/suites/${others}`,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await app.button("Pin").waitFor();
    assert.equal(await app.button("Delete").count(), 0);
    await app.link("Releases").click();
    await app.link("<b>/1 #?").click();
    await app.report.getByText("NO-GO").first().waitFor();

    await app.page.goto(`${server.url}/#/suites/${id}`);
    await app.button("Pin").click();
    await app.button("Unpin").waitFor();
    assert.equal((await server.json(`/api/executions/${id}/summary`)).card.pinned, true);
    await app.button("Share").click();
    await app.page.getByLabel("Expires after").selectOption("30 days");
    await app.button("Make link").click();
    await app.button("Copy Page").click();
    await app.button("Copied Page").waitFor();
    const url = await app.revealed("Page");
    assert.equal(await app.page.evaluate(() => navigator.clipboard.readText()), url);
    assert.match(await (await fetch(url)).text(), /sums/);
    const [share] = (await server.json("/api/shares", { token: user.key })).items;
    assert.equal(Math.round((Date.parse(share.expiresAt) - Date.parse(share.createdAt)) / 864e5), 30);

    await app.link("Share links").click();
    await app.choose(/^Actions for/, "Revoke");
    await app.button("Revoke").click();
    await app.page.getByText("No link is in use.").waitFor();
    assert.equal((await fetch(url)).status, 404);

    await app.link("Executions").click();
    await app.records("Executions").filter({ hasText: name }).getByRole("img", { name: "Pinned" }).waitFor();
    await app.link(name).click();
    await app.button("Delete").click();
    assert.equal(await app.page.locator("img").count(), 0);
    await app.dialog.getByRole("button", { name: "Delete" }).click();
    await app.link("Another's").waitFor();
    assert.equal(await app.link(name).count(), 0);
    await app.page.goto(`${server.url}/#/suites/${id}`);
    await app.page.getByText("This could not be opened").first().waitFor();
  });

  test("an administrator looks after users and tokens, and a user after their own tokens", async (t) => {
    const who = (token) =>
      server.request("/api/session", { token }).then((response) => (response.ok ? response.json() : response.status));
    const add = async (app, opener, name, role, action, label) => {
      await app.button(opener).click();
      await app.dialog.getByLabel("Name").fill(name);
      await app.dialog.getByRole("radio", { name: role }).check();
      await app.dialog.getByRole("button", { name: action }).click();
      return app.revealed(label);
    };
    const admin = await open(t, { address: "#/access" });
    const key = await add(admin, "Add user", "Tester", "Viewer", "Add", "Key");
    await admin.choose("Actions for Tester", "Change role");
    await admin.dialog.getByRole("radio", { name: "Publisher" }).check();
    await admin.button("Save").click();
    await admin
      .records("Users")
      .filter({ hasText: /Tester\s*Publisher/ })
      .waitFor();
    const pipeline = await add(admin, "Make token", "Nightly", "Publisher", "Make token", "Token");
    assert.equal((await who(pipeline)).role, "publisher");

    const tester = await open(t, { key, address: "#/access" });
    const personal = await add(tester, "Make token", "Laptop", "Viewer", "Make token", "Token");
    assert.match(await tester.records("Tokens").innerText(), /^Laptop\s+Acts as Tester\s+Viewer/);
    assert.equal(await tester.records("Users").count(), 0);
    assert.equal((await who(personal)).role, "viewer");

    await admin.choose("Actions for Nightly", "Revoke");
    await admin.button("Revoke").click();
    await admin.button("Actions for Nightly").waitFor({ state: "detached" });
    await admin.choose("Actions for Tester", "Remove");
    await admin.button("Remove").click();
    await admin.button("Actions for Tester").waitFor({ state: "detached" });
    assert.deepEqual(await Promise.all([pipeline, personal, key].map(who)), [401, 401, 401]);
  });

  test("whoever replaces their own key sees the new one, and stays signed in", async (t) => {
    const user = await server.user("Keeper", "administrator");
    const app = await open(t, { key: user.key, address: "#/access" });
    await app.choose("Actions for Keeper", "Replace key");
    await app.button("Replace").click();
    assert.equal((await server.json("/api/session", { token: await app.revealed("Key") })).name, "Keeper");
    await app.page.reload();
    await app.button("Account: Keeper").waitFor();
  });

  test("private tests are marked for their owner, and for others they count and are said to be hidden", async (t) => {
    const owner = await server.user("Owner", "publisher");
    const id = await publishText(t, "Private", failing("confidential"), ["--private"], owner.key);
    const app = await open(t, { address: `#/suites/${id}` });
    await app.page.getByText(/1 private test/).waitFor();
    await app.listed("0 tests");
    assert.doesNotMatch(await app.page.locator("body").innerText(), /confidential/);
    await app.page.getByText("0 of 1 passing").waitFor();
    assert.equal(await app.page.locator("span.private").count(), 0);

    const own = await open(t, { key: owner.key, address: "#/?search=private" });
    await own.records("Executions").locator("span.private").waitFor();
    await own.link("Private").click();
    await own.rows.filter({ hasText: /confidential.*Private/s }).waitFor();
  });

  test("an execution that waits for a job says so, shows no green, and follows the jobs by itself", async (t) => {
    const job = (name) => publishText(t, "Waiting", passing(name), ["--key", "w", "--job", name, "--jobs", "3"]);
    const [id] = [await job("first"), await job("second")];
    const [list, app] = [await open(t), await open(t, { address: `#/suites/${id}` })];
    await list.page.getByText("2 of 3 jobs · 2 passed").waitFor();
    await app.page.getByText(/the results of 2 of 3 jobs/).waitFor();
    await app.listed("2 tests");
    assert.equal(await app.page.locator(".ratio .g").count(), 0);
    await job("third");
    await app.listed("3 tests");
    assert.equal(await app.page.locator(".ratio .g").count(), 1);
    await list.page.getByText("3 passed", { exact: true }).waitFor();
  });

  test("a failure is said and can be tried again, and a failed export downloads nothing", async (t) => {
    const id = await publishText(t, "Offline", `<testsuites>${failing("sums")}${passing("adds")}</testsuites>`);
    const app = await open(t, { address: `#/suites/${id}` });
    const downloads = [];
    app.page.on("download", (download) => downloads.push(download));
    await app.listed("1 of 2 tests");

    await app.context.setOffline(true);
    await app.button("Download PDF").click();
    await app.page.getByRole("alert").getByText("the server could not be reached").waitFor();
    await app.button("Show all").click();
    await app.button("Try again").waitFor();
    await app.context.setOffline(false);
    await app.button("Try again").click();
    assert.deepEqual([await app.listed("2 tests"), downloads], [["sums", "adds"], []]);
  });

  test("Firefox signs in and shares over plain HTTP, where only the origin vouches for a request", long, async (t) => {
    const id = await publishText(t, "Plain", failing("sums"));
    // This name leads to the loopback, but is no secure context.
    const firefox = await launchFirefox({ "network.dns.localDomains": "reports.test", "network.proxy.type": 0 });
    t.after(() => firefox.close());
    const page = await firefox.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(`http://reports.test:${server.port}/#/suites/${id}`);
    await (await page.waitForSelector("[type=password]")).type(`${server.admin}\n`);
    await page.waitForSelector("a[data-run]");
    await page.click("[aria-label=Share]");
    await page.click("dialog .primary");
    const link = await page.waitForSelector(".secret input");
    assert.match(
      await link.evaluate((input) => input.value.slice(input.selectionStart, input.selectionEnd)),
      /^http:.*\/share\/\w+$/,
    );
  });

  test("local files are read without an account, an upload or a service worker", async (t) => {
    const app = await open(t, { key: null, serviceWorkers: "allow" });
    await app.link("Read local files").waitFor();
    const requests = [];
    app.context.on("request", (request) => requests.push(request.url()));
    await app.link("Read local files").click();
    await app.button("Choose files").waitFor();
    await app.pickFiles(scratch(t, { "a.xml": failing("sums") }).path("a.xml"));
    await app.openRun("sums");
    assert.equal(`${(await app.export("pdf")).bytes.subarray(0, 5)}`, "%PDF-");
    assert.deepEqual([requests.filter((url) => url.includes("/api/")), app.context.serviceWorkers()], [[], []]);
    await app.link("Published results").click();
    await app.button("Sign in").waitFor();
  });
}, longOnWorker);
