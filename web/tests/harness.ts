// Runs the real program for a real browser. A test fails if its page throws or asks any other host for anything.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
const program = process.env.TERRELLA_PROGRAM ?? join(checkout, "build/bin/terrella");

/** Runs the program to its end, and returns what it printed. */
export function terrella(args: string[], stdin = "", cwd?: string): string {
  return execFileSync(program, args, { input: stdin, cwd, encoding: "utf8", stdio: "pipe" });
}

export interface Server {
  /** Ends in a slash. */
  url: string;
  stop(): Promise<void>;
}

/** Starts a server that prints its address once it listens. */
export async function startServer(command: string, args: string[]): Promise<Server> {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let printed = "";
  const url = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      printed += chunk.toString();
      const port = /http:\/\/[\w.]+:(\d+)\D/.exec(printed)?.[1];
      if (port) resolve(`http://127.0.0.1:${port}/`);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    closed.then(() => reject(new Error(`${command} ended before it listened:\n${printed}`)), reject);
  });
  return {
    url,
    async stop() {
      child.kill("SIGTERM");
      await closed;
    },
  };
}

function startAtlas(path: string, flags: string[] = []): Promise<Server> {
  return startServer(program, [
    "serve",
    path,
    ...(flags.includes("--port") ? [] : ["--port", "0"]),
    ...flags,
  ]);
}

const makeFolder = () => mkdtempSync(join(tmpdir(), "terrella-atlas-"));

interface Fixtures {
  /** An empty folder. */
  scratch: string;
  /** Starts `terrella serve`, until the test ends. */
  serve: (path: string, ...flags: string[]) => Promise<Server>;
}

interface SharedFixtures {
  /** Serves a copy of examples/ran.md to every test, so that each planet is made once. Do not write to it. */
  ran: Server & { page: string };
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern. */
export const test = base.extend<Fixtures, SharedFixtures>({
  scratch: async ({}, use) => {
    const folder = makeFolder();
    await use(folder);
    rmSync(folder, { recursive: true });
  },

  serve: async ({}, use) => {
    const servers: Server[] = [];
    await use(async (path, ...flags) => {
      const server = await startAtlas(path, flags);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },

  ran: [
    async ({}, use) => {
      const folder = makeFolder();
      const page = join(folder, "ran.md");
      copyFileSync(join(checkout, "examples/ran.md"), page);
      const server = await startAtlas(page);
      await use({ ...server, page });
      await server.stop();
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (event) => faults.push(event.error().stack ?? event.error().message));
    context.on("request", (request) => {
      if (!/^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()))
        faults.push(`asked for ${request.url()}`);
    });
    // What the page's own policy stops never becomes a request.
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});
