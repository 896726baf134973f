// Prints a table of median times in one tree. Start it through bench/node/run.
import { startSearchers } from "./searchers.js";

/** @type {import("./searchers.js").Query[]} */
const queries = [
  { kind: "grep", pattern: "vfs_fallocate" },
  { kind: "grep", pattern: "kmalloc_array" },
  { kind: "grep", pattern: "no_such_name_anywhere" },
  { kind: "grep", pattern: "copy_from_iter|folio_unlock|dma_fence_put" },
  { kind: "grep", pattern: "deadlock", ignoreCase: true },
  { kind: "grep", pattern: "\\w+_resume_noirq\\(" },
  { kind: "grep", pattern: "mutex_unlock" },
  { kind: "glob", pattern: "**/*.c" },
  { kind: "glob", pattern: "**/*bpf*.h" },
  { kind: "find", pattern: "ext4inode" },
];

/**
 * The median of as many runs as fit in 250 ms, and at least one.
 * @param {() => unknown[] | Promise<unknown[]>} search
 */
async function measure(search) {
  const times = [];
  let rows = 0;
  for (const end = performance.now() + 250; performance.now() < end; ) {
    const start = performance.now();
    rows = (await search()).length;
    times.push(performance.now() - start);
  }
  return { rows, ms: times.sort((a, b) => a - b)[(times.length - 1) >> 1] ?? NaN };
}

const [tree = ".", peersFolder = "."] = process.argv.slice(2);
process.chdir(tree);
const searchers = await startSearchers(peersFolder);
const names = Object.keys(searchers);
console.log(`| ${["Query", "Rows", ...names.map((name) => `${name}, ms`), "Lead"].join(" | ")} |`);
console.log(`|${"---|".repeat(names.length + 3)}`);
for (const query of queries) {
  const results = [];
  for (const { [query.kind]: search } of Object.values(searchers)) {
    results.push(search && (await measure(() => search(query))));
  }
  const [{ rows, ms } = { rows: 0, ms: NaN }, ...peers] = results;
  const lead = Math.min(...peers.map((peer) => peer?.ms ?? Infinity)) / ms;
  // A peer that found a different number of rows has that in brackets.
  const cells = results.map((one) => (one ? one.ms.toFixed(2) + (one.rows === rows ? "" : ` (${one.rows})`) : ""));
  const label = `${query.kind} ${query.ignoreCase ? "-i " : ""}\`${query.pattern.replaceAll("|", "\\|")}\``;
  console.log(`| ${[label, rows, ...cells, lead.toFixed(1)].join(" | ")} |`);
}
// fff's watcher would keep the process alive.
process.exit();
