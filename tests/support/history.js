// Twelve days of one suite on the main branch, and a pull request on the thirteenth.

const wrong = (message) => `<failure type="AssertionError" message="${message}"/>`;
const retried = '<flakyFailure message="Timed out waiting for #stock"/>';

export const commitOf = (day) => `c0ffee${`${day}`.padStart(2, "0")}${"ab".repeat(16)}`;
export const days = Array.from({ length: 12 }, (_, index) => index + 1);

/** `tests` gives each test's name its elements, or those and its seconds. */
export function junit(day, tests) {
  const cases = Object.entries(tests).map(([name, given]) => {
    const [inside, seconds = 0.4] = [given].flat();
    return `<testcase classname="Checkout" name="${name}" time="${seconds}">${inside}</testcase>`;
  });
  const start = new Date(Date.UTC(2026, 9, day, 2)).toJSON();
  return `<testsuite name="shop" timestamp="${start}">${cases.join("\n")}</testsuite>`;
}

const onMain = (day) => ({
  "adds to the cart": "",
  "applies a voucher": day >= 8 ? wrong(`expected a total of ${day}.00`) : "",
  "shows the stock": [day % 3 === 0 ? retried : "", 0.8 + (day % 4) / 5],
  "sends the invoice": day >= 11 ? wrong("no mail was sent") : "",
  "searches the catalogue": ["", day >= 10 ? 6.2 : 1.5],
  "pays by card": ["", 1.1],
  "pays by fax": "",
  "logs out": "",
});

export const mainOn = (day) => junit(day, onMain(day));

const { "pays by fax": _, ...kept } = onMain(12);
export const pullRequest = junit(13, {
  ...kept,
  "adds to the cart": wrong("expected 1 item but found 0"),
  "sends the invoice": "",
  "pays by card": ["", 4.8],
  "pays by voucher": "",
});

export const labelsOf = (day, branch = "main") => ["--name", "Checkout", "--branch", branch, "--commit", commitOf(day)];

/** Writes `main/DAY.json` for each day, and `pr.xml`. */
export function writeHistory(box) {
  for (const day of days) {
    box.write(`raw/${day}.xml`, mainOn(day));
    box.export(`raw/${day}.xml`, ...labelsOf(day), "--json", `main/${day}.json`);
  }
  box.write("pr.xml", pullRequest);
}

export const namesOf = (tests) => tests.map(({ name }) => name);
