# The tests are all that shows the format, and their sums stay far below the cap in wrong/capped.py.
# counterspell hunt . wrong/capped.py --cases 5000 --no-corpus
name: Sum
