# Shared by the scripts in this folder.

# Installs those of some Debian packages that are missing.
debian() {
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] && return
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

step() { printf '\n== %s\n' "$*"; }

# Tools are kept here between runs.
tools=${CARDKIT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/cardkit-tools}

conda() { # NAME PLATFORM PACKAGE...
    [ -e "$tools/$1/.complete" ] && return
    command -v micromamba >/dev/null || { echo "install micromamba first" >&2; exit 1; }
    rm -rf "${tools:?}/$1"
    micromamba create -q -y -p "$tools/$1" --platform "$2" -c conda-forge "${@:3}" >/dev/null
    touch "$tools/$1/.complete"
}

# Puts Emscripten, Node and Pyodide's version of Python on the PATH, and installs the npm packages.
browser_tools() {
    conda emscripten linux-64 emscripten=4.0.9 python=3.14 pip
    export PATH=$tools/emscripten/bin:$PWD/.ci/browser/node_modules/.bin:$PATH
    npm install --silent --no-package-lock --no-audit --prefix .ci/browser
}
