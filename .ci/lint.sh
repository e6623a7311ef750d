# Formats, lints and type-checks every language in the tree. Wrong programs and the files that a release wrote are left out.
own() { git ls-files --cached --others --exclude-standard "$@" | grep -vE '^examples/.*wrong|^benches/(unseen|regression|problems/.*/wrong)/|^tests/released/|^fuzz/corpus/'; }

cargo fmt --all --check
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --bench tool --bench yardstick --bench stress --bench lanes -- -D warnings
cargo clippy --locked -p counterspell --no-default-features -- -D warnings
cargo clippy --locked -p counterspell-check -- -D warnings
cargo clippy --locked -p counterspell-check -- -D warnings --cfg counterspell_guided
# What a Rust user builds for the short API, with the crate itself.
[ "$(cargo tree --locked -p counterspell-check -e normal,build --prefix none | cut -d' ' -f1,2 | sort -u | wc -l)" -le 28 ]
RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps
cargo fmt --check --manifest-path fuzz/Cargo.toml
cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target --all-targets -- -D warnings
cargo fmt --check --manifest-path benches/peers/Cargo.toml
cargo clippy --locked --manifest-path benches/peers/Cargo.toml --target-dir target -- -D warnings
own 'examples/*/*.rs' | xargs rustfmt --check --edition 2021
own 'examples/*/*.rs' | xargs -n1 clippy-driver --edition 2021 --emit metadata --out-dir target -D warnings

own '*.py' | xargs ruff check --no-cache
own '*.py' | xargs ruff format --no-cache --check
own '*.py' | xargs -n1 mypy --strict --cache-dir "$TOOLS/mypy" --no-error-summary

own '*.sh' .ci/run | xargs shellcheck --shell=bash

actionlint .github/workflows/*.yml
# The workflows that the manual shows.
for page in docs/reference/corpus.md docs/setters.md; do
    awk '/^```/ { inside = ($0 == "```yaml"); next } inside' "$page" | actionlint -
done

own '*.c' '*.cpp' '*.h' | xargs cppcheck --quiet --language=c++ --enable=warning,portability --error-exitcode=1
own '*.c' | xargs gcc -fsyntax-only -Wall -Wextra -Werror
own '*.cpp' '*.c' | xargs g++ -std=c++17 -fsyntax-only -Wall -Wextra -Werror -x c++

own '*.java' | xargs checkstyle -c .ci/checkstyle.xml
own '*.java' | xargs javac -Xlint:all -Werror -d "$TOOLS/classes"

# Beside the packages that it imports.
cp .ci/eslint.config.mjs "$TOOLS/"
own '*.js' '*.cjs' '*.mjs' | xargs eslint --config "$TOOLS/eslint.config.mjs" --max-warnings 0
tsc --noEmit --allowJs --checkJs --strict --target es2022 --moduleDetection force src/report/page/page.js
tsc --noEmit --allowJs --checkJs --strict --target es2022 --lib es2022 --module commonjs \
    --typeRoots "$TOOLS/node_modules/@types" --types node src/program/hosts/node.cjs
