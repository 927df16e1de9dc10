"""The last step of .ci/site: pack.py WORK SOLVER fills WORK/site from what was built in WORK."""

import gzip
import hashlib
import json
import py_compile
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from cardkit.web.site_files import site_files

HERE = Path(__file__).parent
PYODIDE = HERE / "node_modules" / "pyodide"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
UNUSED = ("_pyrepl", "asyncio", "multiprocessing", "unittest", "wsgiref", "xmlrpc")
#: Tools for programmers, and clients of mail and file servers.
UNUSED_FILES = """bdb cProfile doctest ftplib imaplib mailbox modulefinder optparse pdb pickletools
    poplib profile pstats pydoc smtplib tarfile trace"""
#: Each saves time at the start. The page needs no event loop, and names things in ASCII.
REPLACED = {
    "asyncio.py": "",
    "pyodide/webloop.py": "def _initialize_event_loop(): pass",
    "site-packages/jinja2/_identifier.py": "import re; pattern = re.compile(r'\\w+')",
    "sitecustomize.py": "import gc; gc.set_threshold(100_000)",
}
#: Pyodide always fetches its library as a zip file.
EMPTY_ZIP = b"PK\5\6" + bytes(18)
#: What is built into the runtime and the manual, whose licence files the build does not have.
NOTICES = (HERE / "notices.txt").read_text("utf-8")


def packed(library, is_compiled):
    """As python.js reads it. Byte code starts faster but is larger, so only some is compiled."""
    files = {}
    for file in sorted(it for it in library.rglob("*") if it.is_file()):
        name = file.relative_to(library).as_posix()
        if file.suffix == ".py" and is_compiled(name):
            # Other packages can do without their docstrings.
            level = 0 if name.startswith("site-packages/cardkit/") else 2
            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            file, name = py_compile.compile(file, f"{file}c", name, True, level, mode), name + "c"
        files[name] = Path(file).read_bytes()
    index = json.dumps({name: len(it) for name, it in files.items()}).encode() + b"\n"
    return gzip.compress(index + b"".join(files.values()), mtime=0)


def licences(work, solver):
    files = {
        it.relative_to(work / "packages").parts[0].removesuffix(".dist-info"): it
        for it in sorted(work.glob("packages/*.dist-info/**/LICENSE*"))
    }
    files["cffi"] = work / "LICENSE.cffi"
    files["Python"] = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    files["DDS, by Bo Haglund and Soren Hein, with its test of free memory changed"] = (
        solver / "LICENSE"
    )
    for package in ("sphinx", "furo"):
        own = (file for file in metadata.files(package) if file.name.startswith("LICENSE"))
        files[f"{package.title()}, in the manual"] = next(own).locate()
    texts = {name: path.read_text("utf-8") for name, path in files.items()}
    texts["The runtime"] = NOTICES
    return "\n\n".join(f"==== {name}\n\n{text}" for name, text in texts.items()).encode()


def python_library(work):
    packages, library = work / "packages", work / "library"
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", library)
    native = shutil.ignore_patterns(
        "*.so", "__pycache__", "bin", "direct_url.json", "RECORD", "static"
    )
    shutil.copytree(packages, library / "site-packages", ignore=native, dirs_exist_ok=True)
    shutil.copytree(work / "wasm", library / "site-packages", dirs_exist_ok=True)
    for name in UNUSED:
        shutil.rmtree(library / name)
    for name in UNUSED_FILES.split():
        (library / f"{name}.py").unlink()
    for name, text in REPLACED.items():
        (library / name).write_text(text)
    (library / "site-packages/cardkit/formats/compiled").mkdir()
    (work / "empty.zip").write_bytes(EMPTY_ZIP)
    listing = ["node", HERE / "imported.mjs", library, work / "empty.zip"]
    imported = set(subprocess.check_output(listing, text=True).split())
    return packed(library, lambda it: it in imported or it.startswith("site-packages/cardkit/"))


def main(work, solver):
    files = site_files("browser") | {"licences.txt": licences(work, solver)}
    files |= {"library.bin": python_library(work), "python_stdlib.zip": EMPTY_ZIP}
    # Stock nginx has no type for .mjs, and a browser will not run a module without one.
    for path in (*(PYODIDE / name for name in RUNTIME), solver / "dds.mjs", solver / "dds.wasm"):
        content = path.read_bytes()
        if path.suffix == ".mjs":
            content = content.replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        files[path.name.replace(".mjs", ".js")] = content
    manual = {
        path.relative_to(work / "site").as_posix(): path.read_bytes()
        for path in sorted((work / "site").glob("docs/**/*"))
        if path.suffix in (".html", ".css", ".js", ".png", ".svg")
    }
    kept = ["./", "docs/", *(name for name in files | manual if name != "offline.js")]
    version = hashlib.sha256(b"".join((files | manual).values())).hexdigest()[:16]
    heading = f"const FILES = {json.dumps(kept)};\nconst VERSION = {json.dumps(version)};\n\n"
    files["offline.js"] = heading.encode() + files["offline.js"]
    for name, content in files.items():
        (work / "site" / name).write_bytes(content)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
