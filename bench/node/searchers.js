// JoyRide and its peers behind one interface. Each search gives the rows as JavaScript values.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

import * as joyride from "joyride";

/**
 * @typedef {{ kind: "grep" | "glob" | "find", pattern: string, ignoreCase?: boolean }} Query
 * @typedef {Partial<Record<Query["kind"], (query: Query) => unknown[] | Promise<unknown[]>>>} Searcher
 * @typedef {(pattern: string, options: object) => { value: { items: unknown[] } }} FffSearch
 * @typedef {{ grep: FffSearch, glob: FffSearch, fileSearch: FffSearch }} FffSearches
 * @typedef {FffSearches & { getScanProgress(): { value: { isWarmupComplete: boolean } } }} Fff
 */

const bestMatches = 20;
const everything = 10_000_000;

/** @returns {Promise<Searcher>} */
async function ours() {
  const cache = "live";
  await joyride.beginTask("bench");
  do {
    await joyride.grep({ pattern: "start_the_index", cache });
    await setTimeout(500);
  } while (!(await joyride.getFsScanStatus()).indexReady);
  return {
    // Without a task, no result is reused.
    grep: async ({ pattern, ignoreCase }) => (await joyride.grep({ pattern, ignoreCase, cache })).matches,
    glob: async ({ pattern }) => (await joyride.glob({ pattern, cache })).entries,
    find: async ({ pattern }) => (await joyride.fuzzyFind({ query: pattern, limit: bestMatches, cache })).entries,
  };
}

/**
 * @param {NodeJS.Require} load
 * @returns {Promise<Searcher>}
 */
async function fff(load) {
  /** @type {{ FileFinder: { create(options: object): { value: Fff } } }} */
  const { FileFinder } = load(process.versions.bun ? "@ff-labs/fff-bun" : "@ff-labs/fff-node");
  const finder = FileFinder.create({ basePath: process.cwd() }).value;
  while (!finder.getScanProgress().value.isWarmupComplete) {
    await setTimeout(100);
  }
  const uncapped = { pageSize: everything, maxMatchesPerFile: everything, maxFileSize: 2 ** 30 };
  return {
    grep: ({ pattern, ignoreCase = false }) => {
      const mode = /^\w+$/.test(pattern) ? "plain" : "regex";
      return finder.grep(pattern, { ...uncapped, mode, smartCase: ignoreCase }).value.items;
    },
    glob: ({ pattern }) => finder.glob(pattern, uncapped).value.items,
    find: ({ pattern }) => finder.fileSearch(pattern, { pageSize: bestMatches }).value.items,
  };
}

/**
 * @param {NodeJS.Require} load
 * @returns {Searcher}
 */
function pi(load) {
  // The package's own loader needs bun, but its addon does not.
  /** @type {Record<"grep" | "glob" | "fuzzyFind", (options: object) => Promise<{ matches: unknown[] }>>} */
  const natives = load("@oh-my-pi/pi-natives-linux-x64/pi_natives.linux-x64-modern.node");
  const path = process.cwd();
  return {
    grep: async ({ pattern, ignoreCase }) => (await natives.grep({ pattern, ignoreCase, path })).matches,
    glob: async ({ pattern }) => (await natives.glob({ pattern, path, cache: true })).matches,
    find: async ({ pattern }) =>
      (await natives.fuzzyFind({ query: pattern, path, cache: true, maxResults: bestMatches })).matches,
  };
}

/**
 * @param {string} program
 * @param {string[]} words
 */
async function linesFrom(program, words) {
  const output = await text(spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] }).stdout);
  return output.split("\n").slice(0, -1);
}

/**
 * @param {string} program
 * @param {string[]} flags
 * @returns {Searcher}
 */
function grepProgram(program, ...flags) {
  return {
    grep: async ({ pattern, ignoreCase }) => {
      const lines = await linesFrom(program, [...flags, "-n", ...(ignoreCase ? ["-i"] : []), pattern]);
      return lines.map((line) => /^(?<path>[^:]*):(?<line>\d+):(?<text>.*)/s.exec(line)?.groups);
    },
  };
}

/**
 * Each is ready to search the current directory.
 * @param {string} peersFolder holds the peers' node_modules
 * @returns {Promise<Record<string, Searcher>>}
 */
export async function startSearchers(peersFolder) {
  const load = createRequire(`${peersFolder}/`);
  return {
    joyride: await ours(),
    fff: await fff(load),
    pi: pi(load),
    ripgrep: {
      ...grepProgram("rg", "--hidden", "--glob=!.git"),
      glob: ({ pattern }) => linesFrom("rg", ["--files", "--glob", pattern]),
    },
    codesearch: grepProgram("csearch"),
  };
}
