"""Prints what other people's readers find in a sheet, as JSON.

usage: read_sheets.py csv FILE | workbook FILE | count FILE SHEET
"""

import csv
import datetime
import json
import os
import sys

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "packages"))
import openpyxl


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


def typed(value):
    if isinstance(value, datetime.datetime):
        return {"time": value.isoformat(timespec="seconds")}
    if isinstance(value, datetime.timedelta):
        return {"seconds": value.total_seconds()}
    return value


def read_cell(cell):
    return {
        "value": typed(cell.value),
        "isFormula": cell.data_type == "f",
        "isQuoted": bool(cell.quotePrefix),
        "fill": cell.fill.fgColor.rgb[2:] if cell.fill.patternType else None,
        "link": cell.hyperlink and cell.hyperlink.target,
    }


def read_workbook(path):
    return {
        sheet.title: {
            "cells": [[read_cell(cell) for cell in row] for row in sheet.iter_rows()],
            "frozenAt": sheet.freeze_panes,
            "filter": sheet.auto_filter.ref,
            "columns": {name: {"width": it.width, "isHidden": it.hidden} for name, it in sheet.column_dimensions.items()},
        }
        for sheet in openpyxl.load_workbook(open(path, "rb"))
    }


def count_rows(path, name):
    sheet = openpyxl.load_workbook(open(path, "rb"), read_only=True)[name]
    return sum(1 for row in sheet.iter_rows(min_row=2, values_only=True) if row[0])


command, *arguments = sys.argv[1:]
json.dump({"csv": read_csv, "workbook": read_workbook, "count": count_rows}[command](*arguments), sys.stdout)
