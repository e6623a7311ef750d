# Installs the compilers that the tests drive, the linters, a browser, problemtools and cargo-fuzz.
packages=(g++ clang golang-go kotlin perl default-jdk-headless python3 python3-venv pypy3 chromium parallel shellcheck cppcheck checkstyle)
command -v npm >/dev/null || packages+=(nodejs npm)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${packages[@]}"
fi

mkdir -p "$TOOLS/bin"
/usr/bin/python3 -m venv "$TOOLS/venv"
"$TOOLS/venv/bin/pip" install -q 'problemtools==1.20260907' 'online-judge-tools==11.5.1' 'setuptools<80' 'ruff==0.17.8' 'mypy==2.5.0'
ln -sf "$TOOLS"/venv/bin/{verifyproblem,oj,ruff,mypy} "$TOOLS/bin/"
npm install --silent --no-audit --no-fund --prefix "$TOOLS" playwright-core@1.64.1 eslint@9 @eslint/js@9 globals@16 typescript@5 @types/node@20
command -v cargo-fuzz >/dev/null || cargo install -q --locked --root "$TOOLS" cargo-fuzz
if [ ! -x "$TOOLS/bin/actionlint" ] && command -v micromamba >/dev/null; then
    micromamba create -qy -p "$TOOLS/actionlint" -c conda-forge actionlint
    ln -sf "$TOOLS/actionlint/bin/actionlint" "$TOOLS/bin/"
fi
command -v actionlint >/dev/null || GOBIN="$TOOLS/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.6.27
