// The interfaces that the wide benchmark goes through. A door's `enter(job, output, check)` gives a contestant of
// measure.js, or nothing if the door does not offer that job. It may be asynchronous, and its own time is not counted.
// An optional `close()` is called at the end.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Server } from "../support/hosts.js";
import { binary } from "../support/testprint.js";
import { program } from "./measure.js";

/** Some formats take more than the default limit for 100,000 tests. */
const SETTINGS = "[limits]\nresult-file-mib = 200\n";

export const doors = [
  {
    name: "CLI",
    enter({ report, format, executions }, output, check) {
      writeFileSync("testprint.toml", SETTINGS);
      const exported = ({ path, release }) => {
        execFileSync(binary, ["export", path, "--release", release, "--json", `${path}.json`], { stdio: "ignore" });
        return `${path}.json`;
      };
      const given = report === "export" ? [executions[0].path] : executions.map(exported);
      if (report === "release") given.push("--release", executions.at(-1).release);
      return program("CLI", [binary, report, ...given, `--${format}`, output], output, check);
    },
  },
  {
    name: "npm",
    enter(job, output, check) {
      const script = join(import.meta.dirname, "through-npm.js");
      return program("npm", [process.execPath, script, JSON.stringify(job), SETTINGS, output], output, check);
    },
  },
  hosted("serve", "serve"),
  hosted("Worker", "worker"),
];

/** An export's time is that of `testprint publish` and the download. A report on several is timed once they are there. */
function hosted(name, host) {
  const files = {
    pdf: "report.pdf",
    html: "report.html",
    junit: "report.junit.xml",
    json: "export.json",
    xlsx: "report.xlsx",
    csv: "report.csv",
  };
  let started;
  return {
    name,
    async enter({ report, format, executions }, output, check) {
      if (!files[format]) return;
      started ??= new Server(host, { settings: SETTINGS }).start();
      const server = await started;
      writeFileSync("testprint.toml", SETTINGS);
      async function publish() {
        for (const { id } of (await server.json("/api/executions")).items) {
          await server.json(`/api/executions/${id}`, { method: "DELETE" });
        }
        const start = performance.now();
        let said;
        for (const { path, release = "" } of executions) {
          said = await server.tryToPublish([
            resolve(path),
            "--release",
            release,
            "--config",
            resolve("testprint.toml"),
          ]);
        }
        return [start, said.stdout.match(/exec_\w+/)?.[0]];
      }
      const several = { release: `releases/${executions.at(-1).release}`, management: "management" }[report];
      if (several) await publish();
      let refused = false;
      return {
        check: () => refused || check(output),
        async run() {
          const [start, id] = several ? [performance.now()] : await publish();
          const response = await server.request(`/api/${several ?? `executions/${id}`}/${files[format]}`);
          writeFileSync(output, Buffer.from(await response.arrayBuffer()));
          refused = !response.ok;
          return { seconds: (performance.now() - start) / 1000, refused };
        },
      };
    },
    close: async () => (await started)?.remove(),
  };
}
