"""Stands in for SeleniumLibrary, and logs what that logs."""

import base64
import pathlib

from robot.api import logger

PICTURE = pathlib.Path(__file__).with_name("rgb.png").read_bytes()


def input_text(locator, text):
    logger.info(f"Typing text '{text}' into text field '{locator}'.")


def input_password(locator, password):
    logger.info(f"Typing password into text field '{locator}'.")


def capture_page_screenshot(name):
    if name == "EMBED":
        source = f"data:image/png;base64,{base64.b64encode(PICTURE).decode()}"
    else:
        pathlib.Path(name).write_bytes(PICTURE)
        source = name.replace(" ", "%20")
    logger.info(f'</td></tr><tr><td colspan="3"><a href="{source}"><img src="{source}" width="800px"></a>', html=True)
