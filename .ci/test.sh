# The README's test command, the slower tests, and a build with the oldest supported Rust.
cargo test
cargo test --test cli -- --ignored
cargo test --lib -- --ignored every_mistake_is_found_early

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if command -v micromamba >/dev/null; then
    [ -d "$TOOLS/rust-$oldest" ] || micromamba create -qy -p "$TOOLS/rust-$oldest" -c conda-forge "rust=$oldest"
    PATH="$TOOLS/rust-$oldest/bin:$PATH" cargo check --locked --target-dir target/oldest
else
    rustup toolchain install --profile minimal "$oldest"
    cargo "+$oldest" check --locked --target-dir target/oldest
fi
