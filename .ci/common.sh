# Shared by the scripts in this folder.

# Tools are kept here between runs.
tools=${CARDKIT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/cardkit-tools}

# The checks start Python hundreds of times, and without byte code each start compiles cardkit.
unset PYTHONDONTWRITEBYTECODE
export PIP_DISABLE_PIP_VERSION_CHECK=1

step() { printf '\n== %s (at %d s)\n' "$*" $SECONDS; }

# .ci/run runs scripts side by side. A subshell that calls this waits for its turn.
lock() { # NAME
    mkdir -p "$tools"
    exec 9>"$tools/$1.lock"
    flock 9
}

# Installs those of some Debian packages that are missing.
debian() (
    lock debian
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] && return
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq 9>&-
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null 9>&-
)

conda() ( # NAME PLATFORM PACKAGE...
    lock conda
    [ -e "$tools/$1/.complete" ] && return
    command -v micromamba >/dev/null || { echo "install micromamba first" >&2; exit 1; }
    rm -rf "${tools:?}/$1"
    micromamba create -q -y -p "$tools/$1" --platform "$2" -c conda-forge "${@:3}" >/dev/null
    touch "$tools/$1/.complete"
)

# Lists the files in some folders, less those that building and running leave there.
files_in() { find "$@" -name __pycache__ -prune -o -type f ! -name '*.so' ! -name '*.pyc' -print; }

copy_to() { # FOLDER PATH...
    mkdir -p "$1"
    files_in "${@:2}" | xargs -d '\n' cp --parents -t "$1"
}

#: What the sdist must hold.
project=(cardkit plugins rules csrc docs tests pyproject.toml setup.py MANIFEST.in README*.md LICENSE)

# Leaves in a folder the sdist, and this machine's wheel built from it, unless they are there.
package() { # FOLDER PYTHON
    compgen -G "$1/*.whl" >/dev/null && return
    # In a copy, so that nothing left by an earlier build gets in.
    copy_to "$1/source" "${project[@]}"
    "$2" -m build --outdir "$1" "$1/source" >"$1/log" 2>&1 || { cat "$1/log"; exit 1; }
}

# Puts Emscripten, Node and Pyodide's version of Python on the PATH, and installs the npm packages.
browser_tools() {
    conda emscripten linux-64 emscripten=4.0.9 python=3.14 pip
    export PATH=$tools/emscripten/bin:$PWD/.ci/browser/node_modules/.bin:$PATH
    npm install --silent --no-package-lock --no-audit --prefix .ci/browser
}

# Runs scripts, one for each core at a time, and prints the output of each when it ends.
# It fails if any of them does, but only after all have run.
side_by_side() { # SCRIPT...
    printf '%s\n' "$@" | xargs -P "$(nproc)" -n 1 bash -c '
        echo "Started $0"
        log=$(mktemp) verdict=passed
        "$0" >"$log" 2>&1 </dev/null || verdict=FAILED
        printf "\n== %s %s in %d s\n" "$0" $verdict $SECONDS >>"$log"
        cat "$log" && rm "$log" && [ $verdict = passed ]'
}
