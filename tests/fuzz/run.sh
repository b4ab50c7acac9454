#!/usr/bin/env bash
# Builds the fuzzer, and runs each target for a time. `./task fuzz` calls this.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$1 seconds=$2
shift 2
known=(junit playwright playwright-blob playwright-html playwright-trace robot allure ctrf cucumber cucumber-messages
  mochawesome mocha jest go tap rspec newman trx nunit nunit-2 xunit testng manual xlsx testprint folder archive image pdf
  large stored baseline embedded settings requirements signed-pdf signature key)
[ $# -gt 0 ] || set -- "${known[@]}"
for name in "$@"; do
  [[ " ${known[*]} " == *" $name "* ]] || { echo "error: the targets are: ${known[*]}" >&2 && exit 2; }
done

# The core is safe Rust, so it needs no sanitizer, and coverage alone works on the stable toolchain. Naming the host as
# the target keeps these flags away from build scripts. The lock file gives the versions that ship.
host=$(rustc --print host-tuple)
cp Cargo.lock tests/fuzz/Cargo.lock
RUSTFLAGS="--cfg=fuzzing -Cpasses=sancov-module $(printf -- '-Cllvm-args=-sanitizer-coverage-%s ' \
  level=3 inline-8bit-counters pc-table trace-compares)" \
  cargo build --release --manifest-path tests/fuzz/Cargo.toml --target "$host" --target-dir "$work"

formats=tests/fixtures/formats
mkdir -p "$work"/seeds/{archive,embedded,folder,settings,requirements,playwright-html,playwright-trace,xlsx,signature,key}
python3 - "$work/seeds" <<'END'
import base64, io, re, sys, tarfile, zipfile, zlib
from pathlib import Path

seeds, formats = Path(sys.argv[1]), sorted(Path("tests/fixtures/formats").iterdir())
few = [Path("tests/fixtures/cases/nested-suites.xml"), Path("tests/fixtures/images/rgb.png")]
for name, mode, dialect in [("pax.tar", "w", tarfile.PAX_FORMAT), ("gnu.tar", "w", tarfile.GNU_FORMAT), ("a.tgz", "w:gz", None)]:
    with tarfile.open(seeds / "archive" / name, mode, format=dialect) as tar:
        for file in few:
            tar.add(file, f"{'long' * 30}/{file.name}")
for name, method, files in [("a.zip", 0, few), ("b.zip", 8, few), ("nested.zip", 0, [seeds / "archive/b.zip", seeds / "archive/a.tgz"])]:
    with zipfile.ZipFile(seeds / "archive" / name, "w", method) as packed:
        for file in files:
            packed.write(file, file.name)
for first, second in zip(formats, formats[1:] + formats[:1]):
    files = {first.name: first.read_text(), f"b/{second.name}": second.read_text(), f"c/{first.name}": first.read_text() + "\n"}
    files |= {"shots/a.png": "", "run.log": "token=0123456789abcdef", "environment.properties": "release=1\\u00e9"}
    (seeds / "folder" / first.stem).write_text("".join(f"\n@@ {path}\n{text}" for path, text in files.items()))
# These formats are zips. Their seeds are the entries, which the target packs again.
page = Path("tests/fixtures/playwright-report/index.html").read_text()
zips = {"playwright-html": io.BytesIO(base64.b64decode(re.findall(r"base64,([\w+/=]+)", page)[-1]))}
zips |= {"playwright-trace": next(Path("tests/fixtures/playwright-report/data").glob("51f*.zip")), "xlsx": next(Path("examples/manual").glob("*.xlsx"))}
for name, source in zips.items():
    with zipfile.ZipFile(source) as packed:
        entries = {entry: "" if entry.endswith(".jpeg") else packed.read(entry).decode() for entry in packed.namelist()}
    (seeds / name / "seed").write_text("".join(f"\n@@ {path}\n{text}" for path, text in entries.items()))
for file in Path("tests/fixtures/requirements").iterdir():
    if file.suffix != ".xlsx":
        (seeds / "requirements" / file.name).write_text(f"\n@@ {file.name}\n{file.read_text()}")
with zipfile.ZipFile("tests/fixtures/requirements/xlsxwriter.xlsx") as packed:
    parts = [part for part in packed.namelist() if "theme" not in part]
    (seeds / "requirements/workbook").write_text("".join(f"\n@@ {part}\n{packed.read(part).decode()}" for part in parts))
export = b'{"schema":"testprint.execution/1","data":{"runs":[{"name":"a\\n","status":"failed","durationMs":1.50}],"digest":"sha256:0"}}\n'
for name, data in [("plain", export), ("deflated", zlib.compress(export))]:
    (seeds / "embedded" / name).write_bytes(b"%PDF-1.7\n1 0 obj\n<</Type/EmbeddedFile>>stream\n" + data + b"\nendstream\n")
for page in Path("docs").glob("*.md"):
    for number, block in enumerate(re.findall(r"```toml\n(.*?)```", page.read_text(), re.S)):
        (seeds / "settings" / f"{page.stem}-{number}").write_text(block)
for pdf in Path("tests/fixtures/signed-1").glob("*.pdf"):
    for number, digits in enumerate(re.findall(rb"/Contents ?<(\w+?)(?:00)*>", pdf.read_bytes())):
        (seeds / "signature" / f"{pdf.stem}-{number}").write_bytes(bytes.fromhex(digits.decode()))
END

keys=$work/seeds/key
export FUZZ_KEY=$keys/ec.pem
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=Fuzzer -days 99999 -keyout - >"$FUZZ_KEY" 2>/dev/null
openssl genpkey -algorithm RSA 2>/dev/null | openssl pkey -traditional -out "$keys/rsa.key"
openssl pkcs8 -topk8 -in "$FUZZ_KEY" -iter 1 -passout pass:password -out "$keys/encrypted.key"
openssl pkcs12 -export -in "$FUZZ_KEY" -iter 1 -passout pass:password -out "$keys/encrypted.p12"
openssl pkcs12 -export -in "$FUZZ_KEY" -keypbe NONE -certpbe NONE -nomac -passout pass: -out "$keys/plain.p12"

status=0
for name in "$@"; do
  length=24000
  case $name in
  archive | embedded | folder | settings | requirements | playwright-html | playwright-trace | xlsx | signature | key) seeds=("$work/seeds/$name") ;;
  signed-pdf) seeds=(tests/fixtures/signed-1) length=48000 ;;
  baseline) seeds=("$work/seeds/folder") ;;
  image) seeds=(tests/fixtures/images) ;;
  *) seeds=("$formats" tests/fixtures/cases examples/evidence ${FUZZ_SEEDS:+"$FUZZ_SEEDS"}) ;;
  esac
  mkdir -p "$work/corpus/$name" "$work/findings"
  log=$work/$name.log
  if FUZZ_TARGET=$name "$work/$host/release/testprint-fuzz" "$work/corpus/$name" "${seeds[@]}" -max_len=$length \
    -max_total_time="$seconds" -timeout=25 -rss_limit_mb=2048 -artifact_prefix="$work/findings/$name-" >"$log" 2>&1; then
    echo "$name: $(tail -n 1 "$log")"
  else
    status=1
    echo "$name: FAILED, see $log"
    grep -E -A 3 'panicked at|ERROR|Test unit written' "$log" | cut -c 1-300
  fi
done
exit $status
