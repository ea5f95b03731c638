// node pages.js ABP [DIRECTORY]: opens cards, a catalogue and a summary in Chromium, and exits 1 if one
// makes a request, overflows or fails axe-core. It leaves a picture of each view in DIRECTORY.
/* global document, window */
"use strict";
const { execFileSync } = require("node:child_process");
const { mkdtempSync, rmSync } = require("node:fs");
const { createServer } = require("node:http");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const axe = require("axe-core");
const { chromium } = require("playwright-core");
const samples = require("./samples.js");

const [command, pictures] = process.argv.slice(2);
const abp = (words, input) => execFileSync(command, words, { input, maxBuffer: 2 ** 28 });

const views = [
  { name: "phone-light", width: 360, colorScheme: "light" },
  { name: "phone-dark", width: 360, colorScheme: "dark" },
  { name: "wide-light", width: 1280, colorScheme: "light" },
  { name: "wide-dark", width: 1280, colorScheme: "dark" },
  { name: "print", width: 718, colorScheme: "dark", media: "print" },
];

function makePages(work) {
  const key = join(work, "publisher");
  const file = (name) => join(work, `${name}.json`);
  execFileSync(command, ["keygen", "-o", key], { stdio: "ignore" });
  for (const [name, draft] of Object.entries(samples)) abp(["seal", "-", "-o", file(name)], JSON.stringify(draft));
  for (const name of ["example", "full"]) abp(["sign", file(name), "--key", `${key}.key`, "-o", file(name)]);
  const html = (...words) => abp([...words, "--format", "html"]);
  const keyed = ["--key", `${key}.jwk`, "--allow-unsigned"];
  return {
    catalogue: html("card", work, ...keyed),
    example: html("card", file("example"), ...keyed),
    full: html("card", file("full")),
    long: html("card", file("long")),
    summary: html("show", file("foreign")),
  };
}

function unfold() {
  for (const details of document.querySelectorAll("details")) details.open = true;
}

function layoutFaults() {
  const wide = [document.documentElement, ...document.querySelectorAll("article")].filter(
    (element) => element.scrollWidth > element.clientWidth,
  );
  const lost = [...document.links].filter((link) => !document.getElementById(link.hash.slice(1)));
  return [
    ...wide.map((element) => `${element.tagName} ${element.id} overflows`),
    ...lost.map((link) => `${link.hash} leads nowhere`),
  ];
}

async function axeFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.map((violation) => `${violation.id}: ${violation.nodes[0].html}`);
}

// The catalogue holds every kind of card, so axe-core reads only that and the summary.
async function inspect(browser, url, name, view) {
  const page = await browser.newPage({ viewport: { width: view.width, height: 800 } });
  const faults = [];
  page.on("request", (request) => request.url() === url || faults.push(`requests ${request.url()}`));
  page.on("console", (message) => faults.push(message.text()));
  await page.emulateMedia(view);
  await page.goto(url);
  faults.push(...(await page.evaluate(layoutFaults)));
  if (pictures) await page.screenshot({ path: join(pictures, `${name}-${view.name}.png`), fullPage: true });
  await page.evaluate(unfold);
  faults.push(...(await page.evaluate(layoutFaults)));
  page.removeAllListeners("console");
  if (name === "catalogue" || name === "summary") faults.push(...(await axeFaults(page)));
  await page.close();
  return faults.map((fault) => `${name}, ${view.name}: ${fault}`);
}

async function main(work) {
  const pages = makePages(work);
  const faults = [];
  const server = createServer((request, response) => {
    const page = pages[request.url.slice(1)];
    if (!page) faults.push(`a page asked for ${request.url}`);
    response.writeHead(page ? 200 : 404, { "Content-Type": "text/html" }).end(page);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready).unref());
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const origin = `http://127.0.0.1:${server.address().port}`;
  for (const name of Object.keys(pages))
    for (const view of views) faults.push(...(await inspect(browser, `${origin}/${name}`, name, view)));
  await browser.close();
  console.log([...faults, `${Object.keys(pages).length * views.length} views, ${faults.length} faults`].join("\n"));
  process.exitCode = faults.length ? 1 : 0;
}

const work = mkdtempSync(join(tmpdir(), "abp-"));
main(work).finally(() => rmSync(work, { recursive: true }));
