// The page in real headless Chromium. COUNTERSPELL names the binary, and CHROMIUM the browser.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const EAGER = "5 1\n0 0 0 0 0\n1 3 3 3 1\n1 1 0 2 2\n1 2 1 3 1\n2 2 2 1 1\n4 2\n";
const folder = mkdtempSync(join(tmpdir(), "page-"));
const flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: flags });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Writes a page, opens it, runs `use`, and checks that it logged no error and loaded nothing else. */
async function withPage(words, input, options, use) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  spawnSync(process.env.COUNTERSPELL, [...words, "--html", file], { input, cwd: folder });
  const page = await browser.newPage(options);
  const troubles = [];
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector(words.includes("--locate") ? "#finding" : "canvas");
  await use(page, statSync(file).size);
  assert.deepEqual(troubles, []);
  await page.close();
}

const texts = (page, selector) => page.locator(selector).allTextContents();

test("buttons, keys and the slider step, and play runs to the end", () =>
  withPage(["explain", "blizzard"], EAGER, {}, async (page) => {
    const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    const first = await picture();
    await page.click("#next");
    assert.deepEqual(await texts(page, ".stage, .strip .marked"), ["spell 1: wave 1", "3333", "1111"]);
    assert.notEqual(await picture(), first);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await picture(), first);
    await page.locator("#slider").fill("4");
    assert.deepEqual(await texts(page, ".stage"), ["spell 1: regroup"]);
    await page.click("#play");
    assert.deepEqual(await texts(page, "#play"), ["Pause"]);
    await page.waitForSelector("#play:text-is('Play')");
    assert.deepEqual(await texts(page, ".caption"), ["score 28"]);
  }));

test("it opens where a mistake parts from the reference, fits a phone, and copies the input", () => {
  const phone = { viewport: { width: 340, height: 700 }, colorScheme: "dark", permissions: ["clipboard-read", "clipboard-write"] };
  return withPage(["explain", "blizzard", "--mistake", "eager-stack"], EAGER, phone, async (page) => {
    assert.deepEqual(await texts(page, ".caption"), ["+16 points, score 16", "+12 points, score 12"]);
    assert.match((await texts(page, ".parted .name"))[0], /eager-stack.*part here/);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    await page.click("#copy");
    await page.waitForSelector("#copy:text-is('Copied')");
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), EAGER);
  });
});

test("file names and program output stay text", () => {
  const hostile = "</script><img src=x onerror=alert(1)><!--/*script*/";
  const name = "<img src=y onerror=alert(2)>";
  writeFileSync(join(folder, name), `#!/bin/sh\necho '${hostile}'\n`, { mode: 0o755 });
  return withPage(["shrink", "blizzard", name, "--no-corpus", "--shrink-runs", "0"], EAGER, {}, async (page) => {
    assert.equal(await page.locator("img").count(), 0);
    assert.ok((await texts(page, "dd")).includes(hostile));
    assert.ok((await page.title()).startsWith(name));
  });
});

test("a located fault of any problem shows its diff and its free values, as text, on a phone", () => {
  const source = (bound) => `k = int(input())\nprint(sum(a for a in map(int, input().split()) if a ${bound} k))  # <img src=x>\n`;
  writeFileSync(join(folder, "problem.toml"), "reference = 'right.py'\ninput = '''K in 0..99\n2 of A in 0..99'''");
  writeFileSync(join(folder, "right.py"), source(">="));
  writeFileSync(join(folder, "wrong.py"), source(">"));
  const words = ["shrink", ".", "wrong.py", "--no-corpus", "--shrink-runs", "0", "--locate"];
  return withPage(words, "7\n7 50\n", { viewport: { width: 340, height: 700 } }, async (page) => {
    assert.deepEqual(await texts(page, "#finding"), ["Likely fix"]);
    assert.deepEqual(await texts(page, "#diff ins"), [`+ ${source(">=").split("\n")[1]}`]);
    assert.deepEqual(await texts(page, "#input, #input .free"), ["7\n7 50\n", "50"]);
    assert.equal(await page.locator("img").count(), 0);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  });
});

for (const [problem, shape, mistake] of [["blizzard", "deepest", "eager-stack"], ["firestorm", "late-thaw", "transposed"]]) {
  test(`the largest ${problem} page is under 5 MB, and its last board is the reference's`, () => {
    const run = (words, input) => execFileSync(process.env.COUNTERSPELL, words, { input, encoding: "utf8", maxBuffer: 1e8 });
    const input = run(["gen", problem, "--scale", "largest", "--shape", shape, "--seed", "1"]);
    const board = run(["explain", problem, "--plain"], input).split("#").at(-1).split("\n").slice(1).join(" ");
    return withPage(["explain", problem, "--mistake", mistake], input, { viewport: { width: 2400, height: 1400 } }, async (page, bytes) => {
      assert.ok(bytes < 5e6, `${bytes} bytes`);
      await page.addStyleTag({ content: "body, canvas { max-width: none } #tracks { display: block }" });
      await page.evaluate("window.drawn = []; CanvasRenderingContext2D.prototype.fillText = (text) => drawn.push(text)");
      await page.keyboard.press("End");
      const expected = board.trim().split(" ").filter((amount) => amount !== "0");
      assert.deepEqual((await page.evaluate("drawn")).slice(0, expected.length), expected);
      assert.ok(expected.length > 0);
    });
  });
}
