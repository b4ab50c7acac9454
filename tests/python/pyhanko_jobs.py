"""Signs and checks PDFs with pyHanko. It starts slowly, so one call does several jobs.

usage: pyhanko_jobs.py JSON

JSON is a list of jobs. Each reads the PDF `from`, and all but `validate` write the PDF `to`:

  sign      with the key and certificates `key`, in `field`. Optional: `box` for a new visible field, `reason`,
            `year` for the claimed time, `timestamp` URL, `pss`, `digest`, `pades`, and `certify` with permissions
  stamp     adds a document timestamp from `timestamp`, in `field` if one is given
  store     adds the certificates `key` as validation data
  validate  runs `pyhanko sign validate`, trusting root.pem
"""

import datetime
import json
import os
import sys

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "packages"))

from pyhanko.keys import load_certs_from_pemder, load_private_key_from_pemder
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import fields, signers, timestamps
from pyhanko.sign.validation.dss import DocumentSecurityStore
from pyhanko_certvalidator.registry import SimpleCertificateStore


def sign(job, writer, output):
    own, *issuers = load_certs_from_pemder([job["key"] + ".pem"])
    key = load_private_key_from_pemder(job["key"] + ".key", None)
    signer = signers.SimpleSigner(own, key, SimpleCertificateStore.from_certs(issuers), prefer_pss=job.get("pss", False))
    details = signers.PdfSignatureMetadata(
        field_name=job["field"],
        reason=job.get("reason"),
        md_algorithm=job.get("digest"),
        subfilter=fields.SigSeedSubFilter.PADES if job.get("pades") else None,
        certify="certify" in job,
        docmdp_permissions=fields.MDPPerm(job.get("certify", 2)),
    )
    stamper = timestamps.HTTPTimeStamper(job["timestamp"]) if "timestamp" in job else None
    new_field = fields.SigFieldSpec(job["field"], box=job["box"]) if "box" in job else None
    pdf_signer = signers.PdfSigner(details, signer, timestamper=stamper, new_field_spec=new_field)
    if "year" in job:
        start_session = pdf_signer.init_signing_session

        def backdated(*args, **options):
            session = start_session(*args, **options)
            session.system_time = datetime.datetime(job["year"], 6, 1, tzinfo=datetime.timezone.utc)
            return session

        pdf_signer.init_signing_session = backdated
    pdf_signer.sign_pdf(writer, output=output)


def stamp(job, writer, output):
    stamper = signers.PdfTimeStamper(timestamps.HTTPTimeStamper(job["timestamp"]), field_name=job.get("field"))
    stamper.timestamp_pdf(writer, "sha256", output=output)


def store(job, writer, output):
    DocumentSecurityStore.supply_dss_in_writer(writer, None, certs=list(load_certs_from_pemder([job["key"] + ".pem"])))
    writer.write(output)


for job in json.loads(sys.argv[1]):
    if job["do"] == "validate":
        from pyhanko.cli import cli_root

        trust = ["--trust", "root.pem", "--trust-replace", "--no-revocation-check"]
        cli_root(["sign", "validate", *trust, job["from"]], standalone_mode=False)
    else:
        with open(job["from"], "rb") as source, open(job["to"], "w+b") as output:
            {"sign": sign, "stamp": stamp, "store": store}[job["do"]](job, IncrementalPdfFileWriter(source), output)
