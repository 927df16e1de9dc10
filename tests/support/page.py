"""The page's back ends, as tests reach them."""

import html
import json
import re
import subprocess
from base64 import b64decode
from contextlib import contextmanager

from helpers import COMMAND

from cardkit.web.answering import answer


class Screen:
    """Keeps a form's fields between requests, as the page's script does."""

    def __init__(self, lang="en", **fields):
        self.lang, self.fields, self.parts = lang, fields, {}

    def attempt(self, job, **fields):
        self.fields |= {name.replace("__", "."): str(it) for name, it in fields.items()}
        result = json.loads(
            answer(json.dumps({"job": job, "lang": self.lang, "fields": self.fields}))
        )
        self.parts |= result.get("parts", {})
        merged = self.fields | result.get("fields", {})
        self.fields = {name: it for name, it in merged.items() if it is not None}
        return result

    def press(self, job, **fields):
        result = self.attempt(job, **fields)
        assert "error" not in result, result["error"]
        return result

    def error(self, job, **fields):
        return self.attempt(job, **fields)["error"]

    def download(self, job, **fields):
        return b64decode(self.press(job, **fields)["file"]["base64"])

    @property
    def boards(self):
        return [it[0] for it in json.loads(self.fields["boards"])["boards"]]


def command_in(part):
    """The command that a result shows, and the files that it reads."""
    files = re.findall(r'download="([^"]+)" href="data:[^,]+,([^"]*)"', part)
    command = html.unescape(re.search(r"<code>(.*?)</code>", part, re.S)[1])
    return command, {name: b64decode(content) for name, content in files}


@contextmanager
def serving(*flags, **settings):
    """`cardkit web` in a process of its own. Gives its address and the process."""
    command = [*COMMAND, "web", "--no-open", *(flags or ("--port", "0"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **settings) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()
