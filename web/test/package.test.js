// The npm package, packed and installed in a folder of its own. It needs `web/run --package` and `cargo build`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { SUDOKU, SUDOKU_SOLVED, example, visit } from "./browser.js";
import { startServer } from "./server.js";

const LINK =
  "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~6x6.~R2C3_5~R2C4_1~R3C1_6~R4C2_2.AntiKnight.Arrow~R5C4~R5C5~R5C6.BlackDot~R2C5~R1C5";

// The server serves `dist`, so that is the project that installs it.
const host = mkdtempSync(join(tmpdir(), "kenken-"));
const project = join(host, "dist");
after(() => rmSync(host, { recursive: true }));
const run = (command, words, options) =>
  execFileSync(command, words, { encoding: "utf8", stdio: "pipe", ...options });
const archive = run("npm", ["pack", "--silent", "--pack-destination", host], {
  cwd: "package",
}).trim();
run("npm", ["install", "--offline", "--no-audit", "--prefix", project, join(host, archive)]);

const write = (name, text) => writeFileSync(join(project, name), text);
write("user.mjs", 'export * from "kenken";');
const { KenKenError, Puzzle, generate, solveBatch } = await import(
  pathToFileURL(join(project, "user.mjs"))
);

const program = (words, input) =>
  run(process.env.KENKEN ?? "../target/debug/kenken", words, { input });
const printed = (words, input) =>
  program([...words, "--json"], input)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const refuses = (call, fields) => assert.throws(call, { name: KenKenError.name, ...fields });

test("the first example and a variant link are solved", () => {
  const text = (rows) => rows.map((row) => `${row.join(" ")}\n`).join("");
  assert.equal(text(Puzzle.parse(example("puzzle.dat")).solve()), example("puzzle.answer"));
  assert.equal(text(Puzzle.parse(LINK).solve()), program([LINK]));
});

for (const [kind, ...rules] of [
  ["kenken"],
  ["sudoku"],
  ["killer"],
  ["jigsaw"],
  ["futoshiki"],
  ["towers"],
  ["sudoku", "thermo", "kropki"],
])
  test(`a seeded sample agrees with the program: ${[kind, ...rules].join(" ")}`, () => {
    const options = { difficulty: "medium", count: 4, seed: 7, start: 2 };
    const flags = [...Object.entries(options), ...rules.map((rule) => ["rules", rule])].map(
      ([name, value]) => `--${name}=${value}`,
    );
    const sample = program(["generate", kind, ...flags, "--to=records"]);
    const records = sample
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      generate(kind, { ...options, rules }).map((puzzle) => [
        puzzle.id,
        puzzle.grade().score,
        puzzle.count(),
        puzzle.solve().flat().join(""),
      ]),
      records.map(({ id, score, solution }) => [id, score, 1, solution]),
    );

    const [puzzle, text] = [Puzzle.parseAll(sample)[0], records[0].puzzle];
    const sentences = (steps) => steps.map(({ sentence }) => sentence).filter(Boolean);
    assert.deepEqual(puzzle.candidates(), printed(["candidates", "-"], text)[0].candidates);
    assert.deepEqual(sentences(puzzle.explain()), sentences(printed(["explain", "-"], text)));
    assert.deepEqual(puzzle.hint().stages, printed(["hint", "-"], text)[0].stages);
    assert.equal(puzzle.toText(), program(["convert", "--to=dat", "-"], text));
  });

test("solutions are listed, and answers checked and drawn", () => {
  const loose = Puzzle.parse("3\n...\n...\n...\nthermo r1c1 r1c2");
  assert.equal(new Set([...loose.solutions()].map(String)).size, 6);
  assert.deepEqual([loose.count(), loose.count(2)], [6, 2]);
  assert.equal(Puzzle.parse(structuredClone(loose.toJSON())).toText(), loose.toText());

  const puzzle = Puzzle.parse(SUDOKU);
  const statuses = [puzzle.solve(), puzzle.givens, "11.............."].map(
    (answer) => puzzle.check(answer).status,
  );
  assert.deepEqual(statuses, ["solved", "correct", "wrong"]);
  assert.equal(puzzle.check(JSON.stringify(puzzle.solve())).status, "solved");
  assert.throws(() => puzzle.values.reverse(), TypeError);
  assert.equal(puzzle.toSvg(puzzle.solve()).split("fill-entry").length - 1, 12);
});

test("a batch keeps its order through parts, kinds and failures", () => {
  const lines = generate("sudoku", { count: 5, seed: 1 }).map((puzzle) => puzzle.toText("line"));
  const texts = [...lines, SUDOKU, "nonsense", "11".padEnd(81, "."), ".".repeat(81)];
  const answers = solveBatch(Array(500).fill(texts).flat(), { unique: true, timeout: null });
  assert.deepEqual(answers.slice(-texts.length), answers.slice(0, texts.length));
  assert.deepEqual(
    answers.slice(0, 6).map(({ solution }) => solution),
    [...program(["-"], lines.join("")).trim().split("\n"), SUDOKU_SOLVED],
  );
  assert.deepEqual(
    answers.slice(5, 9).map(({ status }) => status),
    ["solved", "error", "no-solution", "not-unique"],
  );
});

test("each refusal has a code, and leaves the engine working", () => {
  const [empty, puzzle] = [Puzzle.parse(".".repeat(81)), Puzzle.parse(SUDOKU)];
  refuses(() => Puzzle.parse("2\nAA\n..\nA & 3"), { code: "parse", line: 4, column: 3 });
  refuses(() => empty.count(Infinity, { timeout: 10 }), { code: "timeout" });
  refuses(() => [...empty.solutions({ timeout: 10 })], { code: "timeout" });
  refuses(() => generate("sudoku", { size: 25, count: 1e6, timeout: 10 }), { code: "timeout" });
  refuses(() => empty.grade(), { code: "not-unique" });
  refuses(() => Puzzle.parse("11..............").hint(), { code: "no-solution" });
  refuses(() => Puzzle.parse(LINK).toText("line"), { code: "format" });
  refuses(() => generate("sudoku", { size: 7 }), { code: "generate" });
  for (const call of [
    () => generate("chess"),
    () => generate("sudoku", { level: "hard" }),
    () => generate("sudoku", { seed: 2 ** 60 }),
    () => puzzle.count(NaN),
    () => puzzle.check(),
    () => solveBatch([puzzle]),
    () => generate("sudoku", { seed: -1 }),
    () => puzzle.count(-1),
    () => puzzle.check([[1]]),
    () => puzzle.check(puzzle.givens.with(0, [9, 0, 0, 0])),
  ])
    refuses(call, { code: "argument" });
  assert.equal(puzzle.count(), 1);
});

test("its types take right calls and refuse wrong ones", () => {
  write(
    "typed.mts",
    `import { Puzzle, generate, solveBatch, type Rows } from "kenken";
    export const rows: Rows | null = Puzzle.parse("").solve({ timeout: 5 });
    export const score: number = generate("killer", { seed: 1n })[0].grade().score;
    export const solution: string | null = solveBatch([""])[0].solution;
    // @ts-expect-error
    generate("chess");
    // @ts-expect-error
    export const count: string = Puzzle.parse("").count();`,
  );
  const words = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "typed.mts"];
  assert.equal(run(resolve("node_modules/.bin/tsc"), words, { cwd: project }), "");
});

test("it runs in a browser and in a worker", async (context) => {
  const solving = `import { Puzzle, init } from "./node_modules/kenken/kenken.js";
    await init();
    const answer = Puzzle.parse("${SUDOKU}").solve().flat().join("");`;
  write("worker.js", `${solving} postMessage(answer);`);
  write(
    "index.html",
    `<link rel="icon" href="data:,"><body><script type="module">${solving}
    new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (document.body.dataset.ready = answer + " " + data);</script>Solving`,
  );
  const server = await startServer(host);
  context.after(server.stop);
  await visit(server.address, async ({ page }) => {
    assert.equal(
      await page.locator("body").getAttribute("data-ready"),
      `${SUDOKU_SOLVED} ${SUDOKU_SOLVED}`,
    );
  });
});
