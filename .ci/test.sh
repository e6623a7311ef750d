# The README's test command, the slower tests, and a type check with the oldest supported Rust, for macOS too.
cargo test
cargo test --test cli -- --ignored
cargo test --lib -- --ignored every_mistake_is_found_early

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
mac=x86_64-apple-darwin
if command -v micromamba >/dev/null; then
    [ -d "$TOOLS/rust-$oldest" ] || micromamba create -qy -p "$TOOLS/rust-$oldest" -c conda-forge "rust=$oldest" "rust-std-$mac=$oldest"
    export PATH="$TOOLS/rust-$oldest/bin:$PATH"
else
    rustup toolchain install --profile minimal --target "$mac" "$oldest"
    export RUSTUP_TOOLCHAIN="$oldest"
fi
cargo check --locked --target-dir target/oldest
# Nothing is linked, so the parsers' C may be built for this machine.
CRATE_CC_NO_DEFAULTS=1 CC=gcc AR=ar cargo check --locked --target-dir target/oldest --target "$mac"
