// A team's tests as they are written without testprint in mind: only one of them attaches anything.

import { expect, test } from "@playwright/test";

const address = "https://seeds.example/";
// The shop is served from a file, so the browser makes no request.
test.beforeEach(({ page }) => page.route("**/*", (route) => route.fulfill({ path: "shop.html" })));

test.describe("orders", () => {
  test("places an order @smoke", async ({ page }) => {
    test.info().annotations.push({ type: "requirement", description: "SRS-12" });
    await page.goto(address);
    await test.step("Sign in", async () => {
      await page.getByLabel("Email").fill("buyer@seeds.example");
      await page.getByLabel("Second factor").fill("marigold");
      await page.getByRole("button", { name: "Continue" }).click();
    });
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Spring seeds");
    await page.getByRole("button", { name: "Add radish" }).click();
    await expect(page.locator("#count")).toHaveText("1");
    await page.getByRole("button", { name: "Place order" }).click();
    await expect(page.getByText("Thank you")).toBeVisible();
    console.log("signed in with marigold");
  });

  test("adds up the total", async ({ page }) => {
    await page.goto(`${address}#shelf`);
    await page.getByRole("button", { name: "Add radish" }).click();
    await expect(page.locator("#total")).toHaveText("€2.40", { timeout: 500 });
  });
});

test("keeps the basket", async ({ page }, info) => {
  await page.goto(`${address}#basket`);
  await info.attach("basket", { body: '{"radish":1}', contentType: "application/json" });
  await test.step("Look at the basket", async () => {
    await info.attach("the basket", { body: await page.screenshot(), contentType: "image/png" });
  });
  expect(info.retry).toBe(1);
});

test.skip("takes gift cards", () => {});

test("saves a key", async ({ page }) => {
  await page.addInitScript((value) => {
    window.door = value;
  }, "larkspur");
  await page.goto(`${address}#settings`);
  await page.getByLabel("API token").fill("foxglove");
  await page.getByLabel("API token").press("7");
  await expect(page.getByRole("button", { name: "Save" })).toBeVisible();
  await page.goto(`${address}?saved#thanks`);
  await expect(page.getByText("Thank you")).toBeVisible();
});

test("shows the password, and waits for the shelf", async ({ page }) => {
  await page.goto(address);
  await page.getByLabel("Second factor").fill("marigold");
  await page
    .getByLabel("Second factor")
    .evaluate((field, value) => Object.assign(field, { type: "text", title: value.length }), "snapdragon");
  await page.getByLabel("Email").click();
  await page.goto(`${address}?later#basket`);
  await page.evaluate(() => void setTimeout(() => window.show("shelf"), 700));
  await expect(page.getByText("Spring seeds")).toBeVisible();
});
