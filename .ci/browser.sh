# Tests the page in headless Chromium. The test runs beside the package that it imports.
cp tests/browser/page.test.mjs "$TOOLS/"
COUNTERSPELL=$(command -v counterspell) CHROMIUM=$(command -v chromium) node --test "$TOOLS/page.test.mjs"
