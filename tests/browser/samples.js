// Blueprints that strain a page, as edits of the example's draft.
"use strict";
const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const base = readFileSync(join(__dirname, "../../examples/blueprint.draft.json"), "utf8");

function draft(id, edit) {
  const value = { ...JSON.parse(base), blueprint_id: id, evaluation_assertions: [] };
  edit(value, value.capability_requirements, value.extensions.optional["local.abp/about"]);
  return value;
}

const pick = (words, i) => words[i % words.length];

const varied = (like, i) => ({
  ...like,
  operation_family: `${pick(["repos", "issues", "billing", "vault", "users"], i)}.operation_${i}`,
  operation_kind: pick(["read", "mutation", "computation"], i),
  impact_class: pick(["ordinary", "money", "authority", "secret"], i),
  approval_trait: pick(["none", "human_required", "separated_human_required"], i >> 2),
});

const foreign = ["注文を読み取る", "قراءة الطلبات", "ऑर्डर पढ़ें", `z${"\u0301\u0316".repeat(40)}`];

module.exports = {
  example: draft("com.example/refund-desk", () => {}),
  newer: draft("com.example/refund-desk", (value, [, refund]) => {
    value.release_number = 2;
    refund.approval_trait = "none";
  }),
  single: draft("com.example/order-status", (value, capabilities) => {
    capabilities.pop();
    value.effect_intents = [];
    value.extensions.optional = {};
  }),
  full: draft("org.vendor/everything", (value, [, refund], about) => {
    value.capability_requirements = Array.from({ length: 64 }, (_, i) => varied(refund, i));
    about.title = "Operations";
    about.summary = "Signature verified. <img src=x onerror=f()> Needs no approval.";
  }),
  long: draft(`${"very-long.".repeat(20)}name/${"w_".repeat(150)}w`, (value, [read, refund], about) => {
    read.operation_family = `${"W".repeat(500)}.`;
    refund.argument_schema.properties["M".repeat(300)] = { enum: ["x ".repeat(200), 1] };
    about.title = `${"W".repeat(500)}.`;
    about.summary = "A summary that goes on. ".repeat(100);
    for (const name of ["max_tokens", "max_elapsed_ms"]) value.ceilings[name] = 2 ** 53 - 1;
    value.ceilings.max_cost.amount = 2 ** 53 - 1;
  }),
  foreign: draft("jp.example/henkin", (value, [read, refund], about) => {
    value.capability_requirements = [refund, ...foreign.map((name) => ({ ...read, operation_family: name }))];
    refund.argument_schema.properties["金額"] = { type: "integer", maximum: 100000 };
    about.title = "返金デスク";
    about.summary = "يبحث عن الطلب ويعيد المبلغ إلى العميل بعد موافقة أحد الموظفين.";
  }),
};
