// Installs a real test runner into the user's cache, once.

import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "testprint/runners");

/** `needs` is `{ npm, pip, debian }`. Gives the folder of the installation, and an environment that finds its programs. */
export function install(name, needs) {
  const home = join(cache, name);
  fs.mkdirSync(home, { recursive: true });
  whileLocked(join(home, "lock"), () => installPackages(needs, home));
  const PATH = `${home}/node_modules/.bin:${home}/venv/bin:${process.env.PATH}`;
  return { home, env: { PATH, HOME: home, LANG: "C.UTF-8", TZ: "UTC" } };
}

/** Test files run in parallel, and two may need the same runner. The lock is a link to its owner's process id. */
function whileLocked(lock, work) {
  for (;;) {
    try {
      fs.symlinkSync(String(process.pid), lock);
      break;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
    }
    try {
      process.kill(Number(fs.readlinkSync(lock)), 0);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    } catch (error) {
      if (error.code === "ESRCH") fs.rmSync(lock, { force: true });
    }
  }
  try {
    work();
  } finally {
    fs.rmSync(lock);
  }
}

function installPackages({ npm, pip, debian = [] }, home) {
  const run = (program, ...args) => execFileSync(program, args, { cwd: home, stdio: ["ignore", 2, 2] });
  const missing = debian.filter((name) => spawnSync("dpkg", ["--status", name]).status !== 0);
  if (missing.length > 0) {
    const apt = [
      ...(process.getuid() === 0 ? [] : ["sudo"]),
      "env",
      "DEBIAN_FRONTEND=noninteractive",
      "apt-get",
      "-qq",
      // Another test may be installing too.
      "-oDPkg::Lock::Timeout=600",
    ];
    run(...apt, "update");
    run(...apt, "install", "-y", "--no-install-recommends", ...missing);
  }
  const stamp = join(home, "installed.json");
  const packages = JSON.stringify({ npm, pip });
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === packages) return;
  if (npm)
    run("npm", "install", "--prefix", home, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund", ...npm);
  if (pip) {
    run("python3", "-m", "venv", "venv");
    run("venv/bin/pip", "install", "--quiet", ...pip);
  }
  fs.writeFileSync(stamp, packages);
}
