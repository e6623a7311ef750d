# Installs from the packaged crate, removes that source, and uses the binary from an empty folder.
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cargo package -q --locked --no-verify --allow-dirty --target-dir "$work"
tar -xzf "$work"/package/counterspell-*.crate -C "$work"
cargo install -q --locked --force --path "$work"/counterspell-*/ --root "$TOOLS" --target-dir target
rm -r "$work"/counterspell-*/ "$work/package"

cd "$work" || exit
counterspell hunt --time 0.5
counterspell export firestorm data
counterspell judge blizzard "$root/examples/blizzard/right.cpp" | tail -n 1

# The shards of docs/corpus.md. Each finds the mistake, so parallel reports two failures.
status=0
parallel --will-cite counterspell hunt blizzard --mistake stale-tail --no-replay --seed 7 --shard {}/2 --corpus part-{} --json ::: 1 2 || status=$?
[ "$status" = 2 ]
mkdir corpus
cp -R part-*/. corpus/
counterspell corpus replay blizzard
