// The same protocol as probe.cpp, for the peers that are libraries. Run it as: bun peers.js fff|pi PEERS_FOLDER
/* eslint-disable @typescript-eslint/no-unsafe-call, @typescript-eslint/no-unsafe-member-access --
   The peers are installed outside the project, so their types are not at hand. */
import console from "node:console";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { createInterface } from "node:readline";

const [peer = "", folder = ""] = process.argv.slice(2);
const path = process.cwd();
const all = 10_000_000;

/** @returns {Promise<Record<string, (text: string) => number | Promise<number>>>} */
async function fff() {
  const { FileFinder } = await import(`${folder}/node_modules/@ff-labs/fff-bun/dist/index.js`);
  const finder = FileFinder.create({ basePath: path, cacheBudgetMaxFileSize: 2 ** 30 }).value;
  const options = { pageSize: all, maxFileSize: 2 ** 30, maxMatchesPerFile: all, smartCase: false };
  return {
    ready: async () => Number((await finder.waitForIndexReady(60_000)).value),
    glob: (text) => finder.glob(text, { pageSize: all }).value.items.length,
    find: (text) => finder.fileSearch(text, { pageSize: 20 }).value.items.length,
    // Each pattern goes to the fastest of fff's three ways that can take it.
    grep: (text) => {
      const word = text.replace("(?i)", "");
      if (/^\w+$/.test(word)) {
        return finder.grep(word, { ...options, smartCase: word !== text }).value.items.length;
      }
      return /^[\w|]+$/.test(text)
        ? finder.multiGrep({ ...options, patterns: text.split("|") }).value.items.length
        : finder.grep(text, { ...options, mode: "regex" }).value.items.length;
    },
  };
}

/** @returns {Promise<Record<string, (text: string) => number | Promise<number>>>} */
async function pi() {
  const natives = await import(`${folder}/node_modules/@oh-my-pi/pi-natives/native/index.js`);
  const scan = { path, hidden: false, cache: true, includeNodeModules: true };
  return {
    ready: () => 1,
    glob: async (pattern) => (await natives.glob({ ...scan, pattern, fileType: natives.FileType.File })).matches.length,
    find: async (query) => (await natives.fuzzyFind({ ...scan, query, maxResults: 20 })).matches.length,
    grep: async (pattern) => (await natives.grep({ ...scan, pattern })).matches.length,
  };
}

const kinds = await (peer === "fff" ? fff() : pi());
for await (const line of createInterface({ input: process.stdin })) {
  const space = line.indexOf(" ");
  const start = performance.now();
  const count = await kinds[line.slice(0, space)]?.(line.slice(space + 1));
  console.log(`${performance.now() - start} ${count}`);
}
process.exit(0);
