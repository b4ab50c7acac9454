// Keys and certificates from openssl, and a timestamp server on loopback. No key outlives the tests.

import { execFile, execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";

const SETTINGS = `
[ca]
default_ca = issuer
[issuer]
database = index.txt
new_certs_dir = .
rand_serial = yes
default_md = sha256
unique_subject = no
policy = any
[any]
commonName = supplied
[req]
distinguished_name = any
[tsa]
default_tsa = stamps
[stamps]
serial = stamps.serial
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256, sha384, sha512
clock_precision_digits = 3
`;

export const SIGNER = "basicConstraints=CA:FALSE\nkeyUsage=critical,digitalSignature,nonRepudiation";
export const AUTHORITY = "basicConstraints=critical,CA:TRUE\nkeyUsage=critical,keyCertSign";
export const TIMESTAMPER = `${SIGNER}\nextendedKeyUsage=critical,timeStamping`;

export const RSA = (bits) => ["-algorithm", "RSA", "-pkeyopt", `rsa_keygen_bits:${bits}`];
export const EC = (curve) => ["-algorithm", "EC", "-pkeyopt", `ec_paramgen_curve:${curve}`];

/** Makes keys in the scratch folder `box`. Unless told otherwise, a certificate is valid from 2000 to 2999. */
export function keyring(box) {
  box.write("openssl.cnf", SETTINGS);
  box.write("index.txt", "");
  const options = { cwd: box.folder, env: { PATH: process.env.PATH, OPENSSL_CONF: "openssl.cnf" }, stdio: "pipe" };
  const openssl = (...args) => execFileSync("openssl", args.flat(), options);

  /** Writes `id.key`, and `id.pem` with the certificate and those of its issuers. It issues itself without `issuer`. */
  function issue(id, name, { issuer, key = EC("P-256"), extensions = SIGNER, from = 2000, until = 2999 } = {}) {
    box.write("extensions.cnf", extensions);
    if (typeof key === "string") box.write(`${id}.key`, box.text(`${key}.key`));
    else openssl("genpkey", key, "-out", `${id}.key`);
    openssl("req", "-new", "-utf8", "-key", `${id}.key`, "-subj", `/CN=${name}`, "-out", "request.csr");
    const by = issuer
      ? ["-cert", `${issuer}.pem`, "-keyfile", `${issuer}.key`]
      : ["-selfsign", "-keyfile", `${id}.key`];
    const dates = ["-startdate", `${from}0101000000Z`, "-enddate", `${until}0101000000Z`];
    const own = openssl("ca", "-batch", "-notext", "-in", "request.csr", "-extfile", "extensions.cnf", by, dates);
    box.write(`${id}.pem`, own + (issuer ? box.text(`${issuer}.pem`) : ""));
  }

  /** Starts `openssl ts` behind HTTP with the key `id`, and gives its URL. `edit` may replace each answer. */
  async function timestampServer(t, id, edit = (answer) => answer) {
    const server = createServer(async (request, response) => {
      box.write("query.tsq", await buffer(request));
      const args = ["ts", "-reply", "-queryfile", "query.tsq", "-signer", `${id}.pem`, "-inkey", `${id}.key`];
      const { stdout } = await promisify(execFile)("openssl", args, { ...options, encoding: "buffer" });
      response.setHeader("content-type", "application/timestamp-reply");
      response.end(edit(stdout, response));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    t.after(() => server.close());
    return `http://127.0.0.1:${server.address().port}/`;
  }

  return { openssl, issue, timestampServer };
}
