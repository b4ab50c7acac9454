// Packs and unpacks zips with Python's library, which is not the one that testprint uses.

import { execFileSync } from "node:child_process";

const python = (script, input) =>
  execFileSync("python3", ["-c", `import base64, io, json, sys, zipfile\n${script}`], { input, maxBuffer: 2 ** 30 });
const mapValues = (entries, convert) =>
  Object.fromEntries(Object.entries(entries).map(([name, value]) => [name, convert(value)]));

/** Gives each entry's bytes by its name. */
export function unzip(bytes) {
  const script = `zip = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))
json.dump({name: base64.b64encode(zip.read(name)).decode() for name in zip.namelist()}, sys.stdout)`;
  return mapValues(JSON.parse(python(script, bytes)), (encoded) => Buffer.from(encoded, "base64"));
}

export function zipOf(entries) {
  const script = `out = io.BytesIO()
with zipfile.ZipFile(out, "w") as zip:
    for name, encoded in json.load(sys.stdin).items():
        zip.writestr(zipfile.ZipInfo(name), base64.b64decode(encoded), zipfile.ZIP_DEFLATED)
sys.stdout.buffer.write(out.getvalue())`;
  return python(script, JSON.stringify(mapValues(entries, (content) => Buffer.from(content).toString("base64"))));
}
