"""The last step of .ci/site: pack.py WORK SOLVER fills WORK/site from what was built in WORK."""

import hashlib
import json
import py_compile
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cardkit.web.site_files import site_files

HERE = Path(__file__).parent
PYODIDE = HERE / "node_modules" / "pyodide"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
PYODIDE_NOTICE = (
    "Pyodide is under the Mozilla Public License 2.0, at https://mozilla.org/MPL/2.0/.\n"
    "Its source is at https://github.com/pyodide/pyodide.\n"
)


def archive(folder, is_compiled):
    """Compiling is most of the time to start, but byte code is larger, so only some is compiled."""
    with ZipFile(path := folder.with_suffix(".zip"), "w") as packed:
        for file in sorted(it for it in folder.rglob("*") if it.is_file()):
            name = file.relative_to(folder).as_posix()
            if file.suffix == ".py" and is_compiled(name):
                mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
                file = py_compile.compile(file, f"{file}c", name, True, invalidation_mode=mode)
                name += "c"
            packed.writestr(ZipInfo(name), Path(file).read_bytes(), ZIP_DEFLATED, 9)
    return path.read_bytes()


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
    texts = {name: it.read_text("utf-8") for name, it in files.items()} | {
        "Pyodide": PYODIDE_NOTICE
    }
    return "\n\n".join(f"==== {name}\n\n{text}" for name, text in texts.items()).encode()


def python_archives(work):
    packages, library = work / "packages", work / "library"
    for unwanted in (*packages.rglob("*.so"), *packages.glob("*.dist-info/direct_url.json")):
        unwanted.unlink()
    for unwanted in ("bin", "cardkit/web/static"):
        shutil.rmtree(packages / unwanted)
    shutil.copytree(work / "wasm", packages, dirs_exist_ok=True)
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", library)
    listed = subprocess.check_output(["node", HERE / "imported.mjs", packages], text=True)
    imported = {it.partition(".zip/")[2] or it.removeprefix("/packages/") for it in listed.split()}
    return {
        "python_stdlib.zip": archive(library, imported.__contains__),
        "packages.zip": archive(packages, lambda it: it in imported or it.startswith("cardkit/")),
    }


def main(work, solver):
    files = site_files("browser") | {"licences.txt": licences(work, solver)}
    files |= python_archives(work) | {it: (PYODIDE / it).read_bytes() for it in RUNTIME}
    kept = ["./", *(it for it in files if it != "offline.js")]
    files |= {it: (solver / it).read_bytes() for it in ("dds.mjs", "dds.wasm")}
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    heading = f"const FILES = {json.dumps(kept)};\nconst VERSION = {json.dumps(version)};\n\n"
    files["offline.js"] = heading.encode() + files["offline.js"]
    for name, content in files.items():
        (work / "site" / name).write_bytes(content)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
