// node ajv.js SCHEMA FILE: prints each fault, and exits 1 if there is any.
"use strict";
const Ajv = require("ajv");
const { readFileSync } = require("node:fs");

const [schema, value] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
const validate = new Ajv({ strict: true, allErrors: true }).compile(schema);
if (!validate(value)) {
  for (const fault of validate.errors) console.log(fault.keyword, fault.instancePath);
  process.exitCode = 1;
}
