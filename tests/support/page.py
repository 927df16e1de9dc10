"""The page's back ends, as tests reach them."""

import html
import json
import re
import subprocess
from base64 import b64decode
from contextlib import contextmanager

from helpers import COMMAND

from cardkit.web.answering import answer
from cardkit.web.forms import holds
from cardkit.web.screens import screen_named


class Screen:
    """Keeps a form's fields between requests, as the page's script does."""

    def __init__(self, screen, lang="en", **fields):
        self.screen, self.lang, self.fields, self.parts = screen, lang, fields, {}

    def attempt(self, job, **fields):
        self.fields |= {name.replace("__", "."): str(it) for name, it in fields.items()}
        request = {"screen": self.screen, "job": job, "lang": self.lang, "fields": self.fields}
        result = json.loads(answer(json.dumps(request)))
        self.fields.pop("at", None)
        started = () if result["screen"] else result["new_documents"]
        for kind in map(screen_named(self.screen).value.documents.get, started):
            self.fields = {name: it for name, it in self.fields.items() if not holds(kind, name)}
        self.parts |= result["parts"]
        if not result["screen"]:
            changed = (self.fields | result["fields"]).items()
            self.fields = {name: text for name, text in changed if text is not None}
        return result

    def press(self, job, **fields):
        result = self.attempt(job, **fields)
        assert not result["error"], result["error"]
        return result

    def settle(self, job="draw", **fields):
        """Run a job and then those that it calls for, and return the last one's answer."""
        result = self.attempt(job, **fields)
        following = result["next_job"] or result["background_job"]
        return self.settle(following) if following else result

    def error(self, job, **fields):
        return self.attempt(job, **fields)["error"]

    def download(self, job, **fields):
        return b64decode(self.press(job, **fields)["file"]["base64"])

    @property
    def boards(self):
        return [it[0] for it in json.loads(self.fields["boards"])["boards"]]


def text_of(part):
    """What a person reads in some HTML."""
    return html.unescape(re.sub(r"(?s)(?:\s*(?:<style.*?</style>|<[^>]*>))+\s*", " ", part)).strip()


def files_in(part):
    """The files that a result offers."""
    files = re.findall(r'download="([^"]+)" href="data:[^,]+,([^"]*)"', part)
    return {name: b64decode(content) for name, content in files}


def command_in(part):
    """The command that a result shows, and the files that it reads."""
    return html.unescape(re.search(r"<code>(.*?)</code>", part, re.S)[1]), files_in(part)


@contextmanager
def serving(*flags, program=COMMAND, **settings):
    """`cardkit web` in a process of its own. Gives its address and the process."""
    command = [*program, "web", "--no-open", *(flags or ("--port", "0"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **settings) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()
