# Runs each fuzz target briefly, from its seeds.
for target in $(cargo fuzz list); do
    mkdir -p "fuzz/corpus/$target"
    cargo fuzz run "$target" -s none "fuzz/corpus/$target" "fuzz/seeds/$target" -- -seed=1 -max_total_time=10 -verbosity=0
done
