# Installs from the packaged crate, removes that source, and uses the binary from an empty folder.
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cargo package -q --locked --workspace --no-verify --allow-dirty --target-dir "$work"
for crate in "$work"/package/*.crate; do tar -xzf "$crate" -C "$work"; done
# The light crate comes from its own package, in place of a registry's.
check=$(echo "$work"/counterspell-check-*/)
cargo install -q --force --path "$work"/counterspell-[0-9]*/ --root "$TOOLS" --target-dir target \
    --config "patch.crates-io.counterspell-check.path='$check'"
rm -r "$work"/counterspell-*/ "$work/package"

cd "$work" || exit
counterspell hunt --time 0.5
counterspell export firestorm data
counterspell judge blizzard "$root/examples/blizzard/right.cpp" | tail -n 1

# The shards of docs/reference/corpus.md. Each finds the mistake, so parallel reports two failures.
status=0
parallel --will-cite counterspell hunt blizzard --mistake stale-tail --no-replay --seed 7 --shard {}/2 --corpus part-{} --json ::: 1 2 || status=$?
[ "$status" = 2 ]
mkdir corpus
cp -R part-*/. corpus/
counterspell corpus replay blizzard
