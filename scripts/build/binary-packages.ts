// Turns each archive of scripts/pack-binary.sh that is named as an argument into an npm package and a wheel beside it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

/** The systems as npm names them, and the wheel's platform tags. */
type Platform = { os: string; cpu: string; libc?: string; tags: string[] };

/** A static binary runs with any C library. */
const staticLinux = (machine: string) => [`manylinux_2_17_${machine}`, `musllinux_1_1_${machine}`];
const PLATFORMS: Record<string, Platform> = {
  "x86_64-unknown-linux-musl": { os: "linux", cpu: "x64", tags: staticLinux("x86_64") },
  "aarch64-unknown-linux-musl": { os: "linux", cpu: "arm64", tags: staticLinux("aarch64") },
  "x86_64-apple-darwin": { os: "darwin", cpu: "x64", tags: ["macosx_10_12_x86_64"] },
  "aarch64-apple-darwin": { os: "darwin", cpu: "arm64", tags: ["macosx_11_0_arm64"] },
  "x86_64-pc-windows-msvc": { os: "win32", cpu: "x64", tags: ["win_amd64"] },
  // What `./task packages` builds on Linux. It needs that machine's glibc, so PyPI does not take these tags.
  "x86_64-unknown-linux-gnu": { os: "linux", cpu: "x64", libc: "glibc", tags: ["linux_x86_64"] },
  "aarch64-unknown-linux-gnu": { os: "linux", cpu: "arm64", libc: "glibc", tags: ["linux_aarch64"] },
};

const { version, license } = JSON.parse(readFileSync("wasm/package.json", "utf8"));
const summary = "Turns test results into an evidence PDF, JUnit XML, JSON and an offline page";
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });

for (const archive of process.argv.slice(2).map((path) => resolve(path))) {
  const platform = PLATFORMS[basename(archive, ".tar.gz").replace("testprint-", "")];
  if (!platform) throw new Error(`${archive} is for a platform that has no packages`);
  const stage = mkdtempSync(join(tmpdir(), "testprint-"));
  try {
    const files = join(stage, "files");
    mkdirSync(files);
    run("tar", "-xzf", archive, "-C", files);
    cpSync(files, join(stage, "npm"), { recursive: true });
    packForNpm(join(stage, "npm"), platform, dirname(archive));
    packWheel(files, join(stage, "wheel"), platform, dirname(archive));
  } finally {
    rmSync(stage, { recursive: true });
  }
}

function packForNpm(folder: string, { os, cpu, libc }: Platform, out: string) {
  const manifest = {
    name: `@testprint/cli-${os}-${cpu}`,
    version,
    description: `The testprint command for ${os} on ${cpu}. Install the package testprint, which chooses this one`,
    license,
    os: [os],
    cpu: [cpu],
    libc: libc && [libc],
    // Yarn would otherwise leave the binary in a zip.
    preferUnplugged: true,
  };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  run("npm", "pack", "--silent", "--pack-destination", out, folder);
}

/** An installer puts what is in `.data/scripts` on the path, so no Python runs when the command does. */
function packWheel(files: string, folder: string, { os, tags }: Platform, out: string) {
  const name = `testprint-${wheelVersion()}`;
  const [information, scripts] = [join(folder, `${name}.dist-info`), join(folder, `${name}.data/scripts`)];
  const binary = os === "win32" ? "testprint.exe" : "testprint";
  cpSync(join(files, binary), join(scripts, binary));
  cpSync(files, join(information, "licenses"), { recursive: true, filter: (path) => basename(path) !== binary });
  const write = (file: string, lines: string[]) => writeFileSync(join(information, file), `${lines.join("\n")}\n`);
  write("WHEEL", [
    "Wheel-Version: 1.0",
    "Generator: testprint",
    "Root-Is-Purelib: false",
    ...tags.map((tag) => `Tag: py3-none-${tag}`),
  ]);
  write("METADATA", [
    "Metadata-Version: 2.4",
    "Name: testprint",
    `Version: ${wheelVersion()}`,
    `Summary: ${summary}`,
    `License-Expression: ${license}`,
  ]);
  run("pipx", "run", "--spec", "wheel==0.45.1", "wheel", "pack", "--dest-dir", out, folder);
}

/** Python writes 1.2.0-rc.1 as 1.2.0rc1. */
function wheelVersion(): string {
  return version.replace(/-(a|b|rc)[a-z]*\.?/, "$1");
}
