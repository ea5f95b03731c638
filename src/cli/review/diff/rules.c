#include "cli/review/diff/rules.h"

#include "cli/review/summary/danger.h"
#include "formats/source/namespace.h"
#include "json/canonical.h"

static const diff_judgement no_opinion;

static const abp_json *root_of(const review_outcome *outcome)
{
    return outcome->verifier->sealed.document.root;
}

static bool same_text(const abp_json *a, const abp_json *b)
{
    return abp_span_equal(abp_json_text(a), abp_json_text(b));
}

/* ---- Judges ---- */

/* The grammar does not order the kinds, and only a mutation is plainly more than the others. */
static diff_judgement judge_kind(diff_report *diff, diff_pair pair)
{
    (void)diff;
    if (danger_is_mutation(pair.before) == danger_is_mutation(pair.after))
        return no_opinion;
    return danger_is_mutation(pair.after) ? pair.rule->more : pair.rule->less;
}

static diff_judgement judge_cost(diff_report *diff, diff_pair pair)
{
    (void)diff;
    if (!same_text(abp_json_get(pair.before, ABP_M_CURRENCY),
                   abp_json_get(pair.after, ABP_M_CURRENCY)))
        return pair.rule->changed;
    int64_t rise = abp_json_integer(abp_json_get(pair.after, ABP_M_AMOUNT)) -
                   abp_json_integer(abp_json_get(pair.before, ABP_M_AMOUNT));
    if (rise == 0)
        return no_opinion;
    return rise > 0 ? pair.rule->more : pair.rule->less;
}

static diff_judgement judge_port(diff_report *diff, diff_pair pair)
{
    if (pair.before ||
        danger_rank(pair.after, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION) <=
            danger_highest_classification(root_of(diff->before)))
        return no_opinion;
    return (diff_judgement){DIFF_WIDENING, "a new port, classified above all that came before"};
}

static diff_judgement judge_required(diff_report *diff, diff_pair pair)
{
    (void)diff;
    if (abp_json_is_true(pair.before) == abp_json_is_true(pair.after))
        return no_opinion;
    return abp_json_is_true(pair.after) ? pair.rule->more : pair.rule->less;
}

/* Only PixieCore reads that name as every tool, so both releases must be sealed from it. */
static const abp_json *any_tool_before(const diff_report *diff)
{
    return source_is_pixiecore_seal(root_of(diff->after))
               ? source_any_tool_of(root_of(diff->before))
               : NULL;
}

diff_judgement diff_judge_rollback(diff_report *diff, const char *reason)
{
    diff->replay = diff->allows_rollback ? diff->replay : DIFF_ROLLBACK;
    return (diff_judgement){diff->allows_rollback ? DIFF_REVIEW : DIFF_WIDENING, reason};
}

/* Two blueprints may share a number. A lower one is a rollback even so: the id may have changed. */
static diff_judgement judge_release(diff_report *diff, diff_pair pair)
{
    const abp_result *before = diff->before->result;
    const abp_result *after = diff->after->result;
    int64_t rise = abp_json_integer(pair.after) - abp_json_integer(pair.before);
    if (rise < 0)
        return diff_judge_rollback(diff, "the release number went back");
    if (rise > 0 || strcmp(abp_result_blueprint_id(before), abp_result_blueprint_id(after)) != 0 ||
        strcmp(abp_result_digest(before), abp_result_digest(after)) == 0)
        return no_opinion;
    diff->replay = DIFF_REUSED_NUMBER;
    return (diff_judgement){DIFF_WIDENING, "the release number is reused for other content"};
}

/* Nothing ties an effect to a capability but a shared name, or else shared labels. */
typedef enum effect_tie { UNTIED, BY_LABELS, BY_NAME } effect_tie;

static effect_tie closest_tie(const review_outcome *release, const abp_json *effect)
{
    effect_tie tie = UNTIED;
    ABP_JSON_EACH (c, abp_json_get(root_of(release), ABP_M_CAPABILITY_REQUIREMENTS)) {
        if (same_text(abp_json_get(c, ABP_M_OPERATION_FAMILY),
                      abp_json_get(effect, ABP_M_LOGICAL_OPERATION)))
            return BY_NAME;
        if (danger_is_mutation(c) == danger_is_mutation(effect) &&
            same_text(abp_json_get(c, ABP_M_IMPACT_CLASS),
                      abp_json_get(effect, ABP_M_IMPACT_CLASS)))
            tie = BY_LABELS;
    }
    return tie;
}

static bool loses_capability(const diff_report *diff)
{
    abp_index kept = abp_json_index_by(
        diff->findings.arena, abp_json_get(root_of(diff->after), ABP_M_CAPABILITY_REQUIREMENTS),
        ABP_M_OPERATION_FAMILY);
    ABP_JSON_EACH (old, abp_json_get(root_of(diff->before), ABP_M_CAPABILITY_REQUIREMENTS))
        if (!abp_json_lookup(&kept, abp_json_text(abp_json_get(old, ABP_M_OPERATION_FAMILY))))
            return true;
    return false;
}

static diff_judgement judge_effect(diff_report *diff, diff_pair pair)
{
    if (pair.after || !loses_capability(diff) ||
        closest_tie(diff->after, pair.before) >= closest_tie(diff->before, pair.before))
        return no_opinion;
    return (diff_judgement){DIFF_NARROWING, "an effect is gone, and so is the capability for it"};
}

static const abp_signer *signer_of(const review_outcome *outcome, const abp_json *entry)
{
    const struct abp_findings *found = &outcome->result->found;
    for (size_t i = 0; entry && i < found->signer_count; i++)
        if (abp_span_equal(found->signers[i].id, abp_signature_attribute(entry, ABP_M_KEY_ID)))
            return &found->signers[i];
    return NULL;
}

/* Anyone can write an entry under any key id, so only a verified one is the signer's. */
static diff_judgement judge_signer(diff_report *diff, diff_pair pair)
{
    const abp_signer *was = signer_of(diff->before, pair.before);
    const abp_signer *now = signer_of(diff->after, pair.after);
    if (was && now && now->names_other_digest && !was->names_other_digest)
        return (diff_judgement){DIFF_WIDENING, "the signature was not made for the new content"};
    if (!now || !now->verified ||
        (was && abp_json_equal(diff->findings.arena, pair.before, pair.after)))
        return no_opinion;
    if (!was)
        return (diff_judgement){DIFF_NEUTRAL, "a new signer, verified"};
    if (was->verified && memcmp(was->key, now->key, ABP_KEY_SIZE) != 0)
        return (diff_judgement){DIFF_REVIEW, "another key has signed under this id"};
    return (diff_judgement){DIFF_NEUTRAL, "signed again, and verified"};
}

/* ---- The table ---- */

/* clang-format off */
#define OTHERS {.name = NULL}
#define WIDENS(reason) {DIFF_WIDENING, reason}
#define NARROWS(reason) {DIFF_NARROWING, reason}
#define REVIEW(reason) {DIFF_REVIEW, reason}
#define NEUTRAL(reason) {DIFF_NEUTRAL, reason}

/* The table of a list or an object whose children all follow one rule. */
#define EACH(...) ((const diff_rule[]){{NULL, __VA_ARGS__}})

#define LEVEL(member, rule, noun) \
    {member, DIFF_RANKED, rule, .more = WIDENS("higher " noun), .less = NARROWS("lower " noun)}
/* A label describes and limits nothing, so a milder one is no narrowing. */
#define LABEL(member, rule, noun) \
    {member, DIFF_RANKED, rule, .more = WIDENS("higher " noun), \
     .less = REVIEW("labelled with lower " noun ", though it may do the same")}
#define GUARD(member, rule, noun) \
    {member, DIFF_RANKED, rule, .more = NARROWS("stricter " noun), .less = WIDENS("weaker " noun)}
#define SCHEMA(member) {member, DIFF_OPAQUE, .changed = REVIEW("the schema changed")}
#define CLASSIFICATION \
    LEVEL(ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION, "classification")
#define OUTPUT_CLASSIFICATION \
    LABEL(ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION, "classification")
#define REQUIRED \
    {ABP_M_REQUIRED, DIFF_WHOLE, .judge = judge_required, \
     .more = REVIEW("the port is now required"), .less = REVIEW("the port may now be left out")}
#define PORTS(members) \
    EACH(DIFF_OBJECT, .children = (members), .judge = judge_port, \
         .more = REVIEW("a new port, through which data can pass"), \
         .less = REVIEW("a port is gone, and callers may rely on it"))
#define CEILING_MOVES .more = WIDENS("a higher ceiling"), .less = NARROWS("a lower ceiling")
/* clang-format on */

/* Of a capability, and of an effect, which has some of the same members. */
static const diff_rule operation[] = {
    {ABP_M_OPERATION_FAMILY, .shape = DIFF_IGNORED}, /* the key, which is in the place */
    LABEL(ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT, "impact"),
    CLASSIFICATION,
    GUARD(ABP_M_APPROVAL_TRAIT, ABP_RULE_APPROVAL, "approval"),
    GUARD(ABP_M_AUTHORITY_TRAIT, ABP_RULE_AUTHORITY, "authority"),
    {ABP_M_OPERATION_KIND, DIFF_WHOLE, .judge = judge_kind, .more = WIDENS("it now mutates"),
     .less = REVIEW("no longer labelled as a mutation, though it may do the same"),
     .changed = REVIEW("another kind of operation")},
    SCHEMA(ABP_M_ARGUMENT_SCHEMA),
    SCHEMA(ABP_M_RESULT_SCHEMA),
    OTHERS,
};

static const diff_rule ceilings[] = {
    {ABP_M_MAX_COST, DIFF_WHOLE, .judge = judge_cost, CEILING_MOVES,
     .changed = WIDENS("another currency, so the amounts cannot be compared")},
    {NULL, DIFF_NUMBER, CEILING_MOVES},
};

static const diff_rule input_port[] = {CLASSIFICATION, SCHEMA(ABP_M_SCHEMA), REQUIRED, OTHERS};
static const diff_rule output_port[] = {OUTPUT_CLASSIFICATION, SCHEMA(ABP_M_SCHEMA), REQUIRED,
                                        OTHERS};

static const diff_rule contract[] = {
    OUTPUT_CLASSIFICATION,
    {ABP_M_PORT, DIFF_WHOLE, .changed = REVIEW("another port is the result")},
    OTHERS,
};

static const diff_rule producer[] = {
    {ABP_M_IDENTITY, DIFF_WHOLE, .changed = REVIEW("another producer")},
    {ABP_M_CREATED_AT, DIFF_WHOLE, .changed = NEUTRAL("another date")},
    {ABP_M_TOOLCHAIN, DIFF_WHOLE, .changed = NEUTRAL("another toolchain")},
    OTHERS,
};

#define PAYLOAD DIFF_OPAQUE, .changed = REVIEW("the extension's payload changed")

static const diff_rule regions[] = {
    {ABP_M_CRITICAL, DIFF_OBJECT,
     .children = EACH(PAYLOAD, .more = WIDENS("a new critical extension"),
                      .less = REVIEW("a critical extension is gone; it may have been a limit"))},
    {ABP_M_OPTIONAL, DIFF_OBJECT,
     .children = EACH(PAYLOAD, .more = REVIEW("a new optional extension, not validated"),
                      .less = REVIEW("an optional extension is gone; it may have been a limit"))},
    OTHERS,
};

static const diff_rule blueprint[] = {
    {ABP_M_BLUEPRINT_ID, DIFF_WHOLE, .changed = REVIEW("another blueprint, not a new release")},
    {ABP_M_RELEASE_NUMBER, DIFF_NUMBER, .judge = judge_release, .more = NEUTRAL("a later release")},
    {ABP_M_PROTOCOL_REVISION, DIFF_WHOLE, .changed = REVIEW("another revision of the protocol")},
    {ABP_M_PRODUCER, DIFF_OBJECT, .children = producer},
    {ABP_M_CAPABILITY_REQUIREMENTS, DIFF_LIST, .key = "/" ABP_M_OPERATION_FAMILY,
     .children = EACH(DIFF_OBJECT, .children = operation, .cover = any_tool_before,
                      .more = WIDENS("a new capability"), .less = NARROWS("a capability is gone"))},
    {ABP_M_EFFECT_INTENTS, DIFF_LIST, .key = "/" ABP_M_LOGICAL_OPERATION,
     .children = EACH(
         DIFF_OBJECT, .children = operation, .judge = judge_effect, .more = WIDENS("a new effect"),
         .less = REVIEW("an effect is no longer declared, but the capabilities for it stay"))},
    {ABP_M_TRIGGERS, DIFF_LIST,
     .children =
         EACH(DIFF_WHOLE, .more = WIDENS("a new trigger"), .less = NARROWS("a trigger is gone"))},
    {ABP_M_CEILINGS, DIFF_OBJECT, .children = ceilings},
    CLASSIFICATION,
    {ABP_M_INPUT_PORTS, DIFF_LIST, .key = "/" ABP_M_NAME, .children = PORTS(input_port)},
    {ABP_M_OUTPUT_PORTS, DIFF_LIST, .key = "/" ABP_M_NAME, .children = PORTS(output_port)},
    {ABP_M_OUTPUT_CONTRACT, DIFF_OBJECT, .children = contract},
    {ABP_M_EVALUATION_ASSERTIONS, DIFF_LIST,
     .children = EACH(DIFF_WHOLE, .more = NARROWS("a new assertion"),
                      .less = WIDENS("an assertion is dropped"))},
    {ABP_M_REQUIRED_CORE_FIELDS, DIFF_LIST,
     .children = EACH(DIFF_WHOLE, .more = REVIEW("hosts must now honour this member"),
                      .less = REVIEW("hosts need no longer honour this member"))},
    {ABP_M_EXTENSIONS, DIFF_OBJECT, .children = regions},
    {ABP_M_SIGNATURES, DIFF_LIST, .key = "/" ABP_M_SIGNED_ATTRIBUTES "/" ABP_M_KEY_ID,
     .children = EACH(DIFF_WHOLE, .judge = judge_signer, .less = WIDENS("a signer is dropped"),
                      .more = REVIEW("a new claimed signer, not checked: give --key or --trust"),
                      .changed = REVIEW("a new signature, not checked: give --key or --trust"))},
    {ABP_M_ATTESTATIONS, DIFF_LIST, .children = EACH(.shape = DIFF_WHOLE)},
    {ABP_M_CONTENT_DIGEST, .shape = DIFF_IGNORED},
    OTHERS,
};

const diff_rule diff_blueprint_rule = {NULL, DIFF_OBJECT, .children = blueprint};
