// A server's routes and its app in the reader's language.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { shop } from "../support/artifacts.js";
import { launch } from "../support/browser.js";
import { publishAs, visitServer } from "../support/hosted.js";
import { eachHost } from "../support/hosts.js";
import { inspector } from "../support/views.js";

const browser = await launch();
after(() => browser.close());

eachHost((server) => {
  test("each request gets the language that it asks for", async () => {
    const base = `/api/executions/${await publishAs(server, "Shop", [shop("v1.1.0")])}`;
    const titles = { de: "Testlaufbericht", ja: "テスト実行報告書", en: "Execution report" };
    const check = async ([tag, title]) =>
      assert.ok((await server.text(`${base}/report.html?language=${tag}`)).includes(`<title>${title}`), tag);
    await Promise.all(Object.entries(titles).map(check));
    assert.equal((await server.json(`${base}/runs?language=fr`)).rows[0].badge.label, "ÉCHEC");
    assert.equal((await server.json(`${base}/runs`)).rows[0].badge.label, "FAILED");
    const [card] = (await server.json("/api/executions?language=ja")).items;
    assert.deepEqual([card.badge.label, card.duration.at(-1)], ["失敗", "秒"]);
    assert.equal((await server.request(`${base}/report.html?language=a/b`)).status, 400);
  });

  test("the hosted app follows the browser", async (t) => {
    const { key } = await server.user("Prüferin", "administrator");
    const app = await visitServer(t, browser, server, { locale: "de" });
    const { check, faults } = await inspector(app.page, "hosted-german");
    await app.page.getByLabel("Schlüssel").fill(key);
    await app.button("Anmelden").click();
    await app.records("Testläufe").getByText("FEHLGESCHLAGEN", { exact: true }).waitFor();
    await check("executions");
    await app.link("Shop").click();
    await app.rows.first().click();
    await app.report.getByRole("heading", { name: "Grund des Fehlschlags" }).waitFor();
    await check("run");
    assert.deepEqual(faults, []);
  });
});
