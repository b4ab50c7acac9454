"""The benchmark's peer: writes the rows of testprint's CSV with XlsxWriter.

It has the same types, frozen header and filter. It writes no further sheet, fits no column and skips empty cells.

usage: write_workbook.py CSV XLSX
"""

import csv
import os
import sys
from datetime import datetime

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "packages"))
import xlsxwriter

source, target = sys.argv[1:]
with open(source, encoding="utf-8-sig", newline="") as file, xlsxwriter.Workbook(target, {"constant_memory": True}) as book:
    sheet = book.add_worksheet("Results")
    bold = book.add_format({"bold": True})
    seconds = book.add_format({"num_format": "#,##0.000"})
    time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})

    def writer_for(header):
        if header == "Duration (s)":
            return lambda row, column, text: sheet.write_number(row, column, float(text), seconds)
        if "started" in header.lower():
            return lambda row, column, text: sheet.write_datetime(row, column, datetime.fromisoformat(text), time)
        return sheet.write_string

    rows = csv.reader(file)
    headers = next(rows)
    sheet.write_row(0, 0, headers, bold)
    writers = [writer_for(header) for header in headers]
    for row, cells in enumerate(rows, 1):
        for column, text in enumerate(cells):
            if text:
                writers[column](row, column, text)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, row, len(headers) - 1)
