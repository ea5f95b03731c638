// What a Node program would do for the same job: parse, compare with the canonical form, validate
// the members with Ajv, and hash. It leaves out the schema, reference and portability rules.
//
//   node peer.js FILE...
"use strict";

const { createHash } = require("crypto");
const { readFileSync } = require("fs");
const { basename } = require("path");
const Ajv = require("ajv");
const canonicalize = require("canonicalize");

const text = { type: "string" };
const positive = { type: "integer", minimum: 1 };
const schema = { type: ["object", "boolean"] };
const list = (items) => ({ type: "array", items });
const all = (names, rule) => Object.fromEntries(names.split(" ").map((name) => [name, rule]));
const closed = (properties, optional = {}) => ({
  type: "object",
  properties: { ...properties, ...optional },
  required: Object.keys(properties),
  additionalProperties: false,
});

const classification_ceiling = { enum: ["public", "internal", "confidential", "restricted"] };
const operation = {
  operation_kind: { enum: ["read", "computation", "mutation"] },
  impact_class: { enum: ["ordinary", "money", "authority", "secret"] },
};
const ports = list(closed({ name: text, schema, classification_ceiling, required: { type: "boolean" } }));
const capability = closed({
  ...operation,
  ...all("operation_family approval_trait authority_trait", text),
  ...all("argument_schema result_schema", schema),
  classification_ceiling,
});
const ceilings = closed({
  ...all("max_attempts max_concurrency max_depth max_descendants", positive),
  ...all("max_elapsed_ms max_fan_out max_tokens", positive),
  max_cost: closed({ amount: positive, currency: text }),
});
const blueprint = closed(
  {
    ...all("blueprint_id content_digest", text),
    ...all("protocol_revision release_number", positive),
    ...all("required_core_fields triggers", list(text)),
    ...all("input_ports output_ports", ports),
    capability_requirements: list(capability),
    ceilings,
    classification_ceiling,
    effect_intents: list(closed({ ...operation, logical_operation: text })),
    evaluation_assertions: list({ type: "object", required: ["kind"] }),
    extensions: closed(all("critical optional", { type: "object" })),
    output_contract: closed({ port: text, classification_ceiling }),
    producer: closed(all("identity created_at toolchain", text)),
  },
  all("signatures attestations", list({})),
);
const validate = new Ajv({ strict: false }).compile(blueprint);

function verify(bytes) {
  const source = bytes.toString();
  const value = JSON.parse(source);
  if (canonicalize(value) !== source || !validate(value)) return false;
  const covered = { ...value, ...all("content_digest signatures attestations", undefined) };
  const hash = createHash("sha256").update("agent-blueprint-protocol/blueprint-content\0");
  return value.content_digest === `sha-256:${hash.update(canonicalize(covered)).digest("base64url")}`;
}

function microseconds(documents, atLeastMs) {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < atLeastMs; count += documents.length) {
    if (!documents.every(verify)) throw new Error("a document is not valid");
  }
  return ((performance.now() - start) * 1000) / count;
}

console.log(`${"microseconds".padEnd(16)} ${"Node".padStart(9)}`);
for (const path of process.argv.slice(2)) {
  const lines = readFileSync(path, "utf8").split("\n").filter(Boolean);
  const documents = lines.map((line) => Buffer.from(line));
  const rounds = Array.from({ length: 7 }, () => microseconds(documents, 150)).sort((a, b) => a - b);
  console.log(`${basename(path).padEnd(16)} ${rounds[3].toFixed(1).padStart(9)}`);
}
