"""A real browser, and the built site served to it from this machine."""

import functools
import http.server
import os
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import ROOT

# Only a failure ever waits this long.
expect.set_options(timeout=90_000)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site():
    handler = functools.partial(Quiet, directory=ROOT / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def chromium():
    offline = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ["CHROMIUM"], args=offline
        )


@pytest.fixture
def page(chromium, site):
    """A page that must raise no error, and ask for nothing from outside the site."""
    context = chromium.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, errors = context.new_page(), []
    page.requests = []
    page.on("pageerror", errors.append)
    context.on("request", lambda request: page.requests.append(request.url))
    yield page
    context.close()
    assert errors == []
    assert [
        url
        for url in page.requests
        if not url.startswith((site, "data:", "file:", "blob:"))
    ] == []
