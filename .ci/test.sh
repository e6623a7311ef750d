# The README's test command, the slower tests, and a type check with the oldest supported Rust, for macOS and Windows too.
cargo test
cargo test --test cli -- --ignored
cargo test --lib -- --ignored every_mistake_is_found_early
# Miri needs a nightly Rust, so its code paths run without it.
RUSTFLAGS='--cfg miri' cargo test --locked -p counterspell-check --lib --test miri --target-dir target/miri

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
mac=x86_64-apple-darwin
windows=x86_64-pc-windows-msvc
if command -v micromamba >/dev/null; then
    [ -d "$TOOLS/rust-$oldest/lib/rustlib/$windows" ] ||
        micromamba create -qy -p "$TOOLS/rust-$oldest" -c conda-forge "rust=$oldest" "rust-std-$mac=$oldest" "rust-std-$windows=$oldest"
    export PATH="$TOOLS/rust-$oldest/bin:$PATH"
else
    rustup toolchain install --profile minimal --target "$mac" --target "$windows" "$oldest"
    export RUSTUP_TOOLCHAIN="$oldest"
fi
cargo check --locked --target-dir target/oldest
# Nothing is linked, so the parsers' C may be built for this machine.
CRATE_CC_NO_DEFAULTS=1 CC=gcc AR=ar cargo check --locked --target-dir target/oldest --target "$mac"
# The library, with its tests of Rust checks. The command line is for Unix alone.
RUSTFLAGS='-D warnings' cargo check --locked --target-dir target/oldest --target "$windows" -p counterspell-check
cargo check --locked --target-dir target/oldest --target "$windows" -p counterspell --no-default-features --test checks --test released_checks
