// What the wide benchmark times. A work has sizes, and makes the job for one of them in the working folder:
//
//   { report: "export" | "release" | "management", format, tests, executions: [{ path, release }] }
//
// Each execution is a result file or a folder. `tests` is how many the output counts.

import { mkdirSync } from "node:fs";
import { formats } from "./formats.js";
import * as inputs from "./inputs.js";

const SIZES = [20, 5000, 100_000];
const { JUnit: junit, "testprint's JSON": json } = formats;

const single = (path, tests, format) => ({ report: "export", format, tests, executions: [{ path }] });
const changed = (count, change) => inputs.tests(count).map((test, index) => ({ ...test, ...change(test, index) }));

/** Names of about `length` characters. */
const named = (words, space, length) => (count) => {
  const { below } = inputs.generator(3);
  const name = (_, index) => {
    let text = "";
    while (text.length < length) text += words[below(words.length)] + space;
    return { name: `${text}${index}` };
  };
  return [junit(changed(count, name)), count];
};

const failed = (test, frames) => ({
  status: "failed",
  trace:
    test.message +
    Array.from({ length: frames }, (_, line) => `\n    at ${test.suite}.check(Store.java:${line})`).join(""),
});

/** Inputs that are unlike the usual one: the largest size, and what makes the input and tells its number of tests. */
const untuned = {
  "failing tests": [50_000, (count) => [junit(changed(count, (test) => failed(test, 4))), count]],
  "traces of 400 lines": [2000, (count) => [junit(changed(count, (test) => failed(test, 400))), count]],
  "Japanese names": [5000, named("買い物かご 注文を 確認する 配送先の 住所が 表示される クーポン".split(" "), "", 80)],
  "Arabic names": [5000, named("سلة التسوق تأكيد الطلب عنوان الشحن قسيمة الحساب".split(" "), " ", 120)],
  "Hindi names": [5000, named("टोकरी आदेश पुष्टि वितरण पता खाता रसीद मुद्रा".split(" "), " ", 120)],
  "Thai names": [5000, named("ตะกร้า สินค้า ยืนยัน คำสั่งซื้อ ที่อยู่ จัดส่ง บัญชี ใบเสร็จ".split(" "), "", 200)],
  "tests of one name": [50_000, (count) => [junit(changed(count, () => ({ name: "works", suite: "store" }))), count]],
  "tests with a password each": [
    50_000,
    (count) => [
      junit(changed(count, (_, index) => ({ output: `password=k${(index * 7919).toString(36)}-Zq81x` }))),
      count,
    ],
  ],
  "small files": [
    5000,
    (count) => {
      mkdirSync("results");
      for (const [index, test] of inputs.tests(count).entries()) inputs.junit(`results/${index}.xml`, [test]);
      return ["results", count];
    },
  ],
  "steps of one test": [
    5000,
    (count) => {
      const steps = inputs
        .tests(count)
        .map(({ name, millis }) => ({ title: name, status: "PASS", durationMs: millis }));
      return [json(changed(1, () => ({ more: { steps } }))), 1];
    },
  ],
  "data rows of one test": [
    50_000,
    (count) => {
      const rows = inputs.tests(count).map(({ name, status }) => ({ status, values: [{ name: "item", value: name }] }));
      return [json(changed(1, () => ({ more: { rows } }))), count];
    },
  ],
  "PNGs with alpha": [
    50,
    (count) => {
      mkdirSync("results");
      const names = inputs.screenshots("results/shots", count, { alpha: true });
      inputs.junit(
        "results/junit.xml",
        changed(count, (_, index) => ({ output: `[[ATTACHMENT|shots/${names[index]}]]` })),
      );
      return ["results", count];
    },
  ],
};

/** Two releases of three executions each. */
function history(report, format, count) {
  const executions = [0, 1, 2, 3, 4, 5].map((number) => {
    inputs.junit(`${number}.xml`, inputs.tests(count, number + 1));
    return { path: `${number}.xml`, release: number < 3 ? "v1" : "v2" };
  });
  return { report, format, tests: report === "release" ? count : count * executions.length, executions };
}

const WRITERS = {
  pdf: "PDF",
  html: "HTML",
  markdown: "Markdown",
  junit: "JUnit",
  json: "JSON",
  ctrf: "CTRF",
  xlsx: "XLSX",
  csv: "CSV",
  bundle: "a bundle",
};

export const works = [
  ...Object.entries(formats)
    .filter(([, write]) => write !== junit)
    .map(([name, write]) => ({
      title: `Tests, ${name} to JUnit`,
      sizes: SIZES,
      make: (count) => single(write(inputs.tests(count)), count, "junit"),
    })),
  ...Object.entries(WRITERS).map(([format, name]) => ({
    title: `Tests, JUnit to ${name}`,
    sizes: SIZES,
    make: (count) => single(junit(inputs.tests(count)), count, format),
  })),
  ...["release", "management"].flatMap((report) =>
    ["pdf", "json"].map((format) => ({
      title: `Tests in six executions to a ${report} ${WRITERS[format]}`,
      sizes: SIZES,
      make: (count) => history(report, format, count),
    })),
  ),
  ...Object.entries(untuned).flatMap(([name, [size, make]]) =>
    ["pdf", "html", "junit"].map((format) => ({
      title: `${name[0].toUpperCase()}${name.slice(1)} to ${WRITERS[format]}`,
      sizes: [size / 10, size],
      make: (count) => single(...make(count), format),
    })),
  ),
];
