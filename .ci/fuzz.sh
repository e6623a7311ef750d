# Runs each fuzz target briefly, from its seeds.
for target in $(cargo fuzz list); do
    cargo fuzz run "$target" -s none -- -seed=1 -max_total_time=10 -verbosity=0
done
