import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { read } from "../support/manual.js";
import * as pdf from "../support/pdf.js";
import { root, scratch } from "../support/testprint.js";

test("the README's commands do what it says", (t) => {
  const work = scratch(t);
  symlinkSync(join(root, "examples"), work.path("examples"));
  const commands = read("README.md").match(/^testprint (export|release) .*/gm);
  assert.deepEqual(
    commands.map((command) => work.run(command.split(" ").slice(1)).status),
    [0, 0, 1],
  );
  assert.match(pdf.text(work.path("out/shop.pdf")), /places an order/);
  assert.match(pdf.text(work.path("out/verification.pdf")), /Verification report/);
  assert.match(work.text("out/comment.md"), /2 new failures/);
});
