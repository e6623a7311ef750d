# Has the judges' own tools check what `export` writes. The statement is left out, as it needs TeX.
examples=$PWD/examples
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

counterspell export blizzard blizzard --format kattis
counterspell export firestorm firestorm --format kattis
counterspell export "$examples/pair-sum" pairsum --format kattis --count 12 --against "$examples/pair-sum/wrong.py"
counterspell export "$examples/best-gain" bestgain --format kattis --count 15 --against "$examples/best-gain/ends.py" --time 1
for package in blizzard firestorm pairsum bestgain; do
    verifyproblem "$package" -p config data validators submissions
done

for problem in blizzard firestorm; do
    counterspell export "$problem" "plain-$problem"
    g++ -O2 -o right "$examples/$problem/right.cpp"
    oj test --directory "plain-$problem" --command ./right | tail -n 1
done
