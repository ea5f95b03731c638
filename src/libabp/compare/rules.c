#include "compare/rules.h"

#include "artifact/source.h"
#include "report/summary/danger.h"
#include "result/releases.h"
#include "json/canonical.h"

static const abp_judgement no_opinion;

static const abp_json *root_of(const abp_artifact *release)
{
    return release->document.root;
}

static bool same_text(const abp_json *a, const abp_json *b)
{
    return abp_span_equal(abp_json_text(a), abp_json_text(b));
}

/* ---- Judges ---- */

/* The grammar does not order the kinds, and only a mutation is plainly more than the others. */
static abp_judgement judge_kind(abp_diff *diff, abp_diff_pair pair)
{
    (void)diff;
    if (abp_danger_is_mutation(pair.before) == abp_danger_is_mutation(pair.after))
        return no_opinion;
    return abp_danger_is_mutation(pair.after) ? pair.rule->more : pair.rule->less;
}

static abp_judgement judge_cost(abp_diff *diff, abp_diff_pair pair)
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

static abp_judgement judge_port(abp_diff *diff, abp_diff_pair pair)
{
    if (pair.before ||
        abp_danger_rank(pair.after, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION) <=
            abp_danger_highest_classification(root_of(diff->before)))
        return no_opinion;
    return (abp_judgement){ABP_DIFF_WIDENING, "a new port, classified above all that came before"};
}

static abp_judgement judge_required(abp_diff *diff, abp_diff_pair pair)
{
    (void)diff;
    if (abp_json_is_true(pair.before) == abp_json_is_true(pair.after))
        return no_opinion;
    return abp_json_is_true(pair.after) ? pair.rule->more : pair.rule->less;
}

/* Only PixieCore reads that name as every tool, so both releases must be sealed from it. */
static const abp_json *any_tool_before(const abp_diff *diff)
{
    return abp_is_pixiecore_seal(root_of(diff->after)) ? abp_any_tool_of(root_of(diff->before))
                                                       : NULL;
}

static abp_judgement judge_source_seal(abp_diff *diff, abp_diff_pair pair)
{
    if (!pair.before || !pair.after || pair.after != abp_source_seal(root_of(diff->after)) ||
        abp_json_integer(abp_json_get(pair.after, "mapping")) >=
            abp_json_integer(abp_json_get(pair.before, "mapping")))
        return no_opinion;
    return (abp_judgement){
        ABP_DIFF_WIDENING,
        "sealed by an older mapping, which lists fewer of the commands that run"};
}

abp_judgement abp_diff_judge_rollback(abp_diff *diff, const char *reason)
{
    diff->replay = (diff->options & ABP_ALLOW_ROLLBACK) ? diff->replay : ABP_DIFF_ROLLBACK;
    return (abp_judgement){
        (diff->options & ABP_ALLOW_ROLLBACK) ? ABP_DIFF_REVIEW : ABP_DIFF_WIDENING, reason};
}

/* Two blueprints may share a number. A lower one is a rollback even so: the id may have changed. */
static abp_judgement judge_release(abp_diff *diff, abp_diff_pair pair)
{
    const abp_evidence *before = &diff->before->evidence;
    const abp_evidence *after = &diff->after->evidence;
    int64_t rise = abp_json_integer(pair.after) - abp_json_integer(pair.before);
    if (rise < 0)
        return abp_diff_judge_rollback(diff, "the release number went back");
    if (rise > 0 || strcmp(before->blueprint_id, after->blueprint_id) != 0 ||
        abp_is_same_content(diff->before, diff->after))
        return no_opinion;
    diff->replay = ABP_DIFF_REUSED_NUMBER;
    return (abp_judgement){ABP_DIFF_WIDENING, "the release number is reused for other content"};
}

/* Nothing ties an effect to a capability but a shared name, or else shared labels. */
typedef enum effect_tie { UNTIED, BY_LABELS, BY_NAME } effect_tie;

static effect_tie closest_tie(const abp_artifact *release, const abp_json *effect)
{
    effect_tie tie = UNTIED;
    ABP_JSON_EACH (c, abp_json_get(root_of(release), ABP_M_CAPABILITY_REQUIREMENTS)) {
        if (same_text(abp_json_get(c, ABP_M_OPERATION_FAMILY),
                      abp_json_get(effect, ABP_M_LOGICAL_OPERATION)))
            return BY_NAME;
        if (abp_danger_is_mutation(c) == abp_danger_is_mutation(effect) &&
            same_text(abp_json_get(c, ABP_M_IMPACT_CLASS),
                      abp_json_get(effect, ABP_M_IMPACT_CLASS)))
            tie = BY_LABELS;
    }
    return tie;
}

static bool loses_capability(const abp_diff *diff)
{
    abp_index kept = abp_json_index_by(
        diff->changes.arena, abp_json_get(root_of(diff->after), ABP_M_CAPABILITY_REQUIREMENTS),
        ABP_M_OPERATION_FAMILY);
    ABP_JSON_EACH (old, abp_json_get(root_of(diff->before), ABP_M_CAPABILITY_REQUIREMENTS))
        if (!abp_json_lookup(&kept, abp_json_text(abp_json_get(old, ABP_M_OPERATION_FAMILY))))
            return true;
    return false;
}

static abp_judgement judge_effect(abp_diff *diff, abp_diff_pair pair)
{
    if (pair.after || !loses_capability(diff) ||
        closest_tie(diff->after, pair.before) >= closest_tie(diff->before, pair.before))
        return no_opinion;
    return (abp_judgement){ABP_DIFF_NARROWING,
                           "an effect is gone, and so is the capability for it"};
}

static const abp_signer *signer_of(const abp_artifact *release, const abp_json *entry)
{
    const abp_evidence *found = &release->evidence;
    for (size_t i = 0; entry && i < found->signer_count; i++)
        if (abp_span_equal(found->signers[i].id, abp_signature_attribute(entry, ABP_M_KEY_ID)))
            return &found->signers[i];
    return NULL;
}

static size_t count_producers_signatures(const abp_artifact *release)
{
    size_t count = 0;
    for (size_t i = 0; i < release->evidence.signer_count; i++)
        count += release->evidence.signers[i].verified && release->evidence.signers[i].is_producer;
    return count;
}

/* Whether the trust table vouches for both, and another of the producer's keys has stepped in. */
static bool is_rotated(const abp_diff *diff, const abp_signer *was)
{
    return was->is_producer && !diff->before->distrust.rule &&
           strcmp(diff->before->evidence.blueprint_id, diff->after->evidence.blueprint_id) == 0 &&
           count_producers_signatures(diff->after) >= count_producers_signatures(diff->before);
}

/* Anyone can write an entry under any key id, so only a verified one is the signer's. */
static abp_judgement judge_signer(abp_diff *diff, abp_diff_pair pair)
{
    const abp_signer *was = signer_of(diff->before, pair.before);
    const abp_signer *now = signer_of(diff->after, pair.after);
    if (was && now && now->names_other_digest && !was->names_other_digest)
        return (abp_judgement){ABP_DIFF_WIDENING, "the signature was not made for the new content"};
    if (was && now && abp_json_equal(diff->changes.arena, pair.before, pair.after))
        return no_opinion;
    if (now && now->lapse)
        return (abp_judgement){ABP_DIFF_REVIEW,
                               "signed by a key that is revoked or outside its time"};
    if (was && !now && was->lapse)
        return (abp_judgement){ABP_DIFF_NEUTRAL, "a signature that counted for nothing is gone"};
    if (was && is_rotated(diff, was) &&
        (!now || (now->is_producer && memcmp(was->key, now->key, ABP_KEY_SIZE) != 0)))
        return (abp_judgement){ABP_DIFF_NEUTRAL, "replaced by another trusted key of the producer"};
    if (!now || !now->verified)
        return no_opinion;
    if (!was)
        return (abp_judgement){ABP_DIFF_NEUTRAL, "a new signer, verified"};
    if (was->verified && memcmp(was->key, now->key, ABP_KEY_SIZE) != 0)
        return (abp_judgement){ABP_DIFF_REVIEW, "another key has signed under this id"};
    return (abp_judgement){ABP_DIFF_NEUTRAL, "signed again, and verified"};
}

/* ---- The table ---- */

/* clang-format off */
#define OTHERS {.name = NULL}
#define WIDENS(reason) {ABP_DIFF_WIDENING, reason}
#define NARROWS(reason) {ABP_DIFF_NARROWING, reason}
#define REVIEW(reason) {ABP_DIFF_REVIEW, reason}
#define NEUTRAL(reason) {ABP_DIFF_NEUTRAL, reason}

/* The table of a list or an object whose children all follow one rule. */
#define EACH(...) ((const abp_diff_rule[]){{NULL, __VA_ARGS__}})

#define LEVEL(member, rule, noun) \
    {member, ABP_DIFF_RANKED, rule, .more = WIDENS("higher " noun), .less = NARROWS("lower " noun)}
/* A label describes and limits nothing, so a milder one is no narrowing. */
#define LABEL(member, rule, noun) \
    {member, ABP_DIFF_RANKED, rule, .more = WIDENS("higher " noun), \
     .less = REVIEW("labelled with lower " noun ", though it may do the same")}
#define GUARD(member, rule, noun) \
    {member, ABP_DIFF_RANKED, rule, .more = NARROWS("stricter " noun), .less = WIDENS("weaker " noun)}
#define SCHEMA_THAT(member, ...) \
    {member, ABP_DIFF_SCHEMA, .more = WIDENS("the schema accepts more"), __VA_ARGS__}
#define SCHEMA(member) SCHEMA_THAT(member, .less = NARROWS("the schema accepts less"))
#define CLASSIFICATION \
    LEVEL(ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION, "classification")
#define OUTPUT_CLASSIFICATION \
    LABEL(ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION, "classification")
#define REQUIRED \
    {ABP_M_REQUIRED, ABP_DIFF_WHOLE, .judge = judge_required, \
     .more = REVIEW("the port is now required"), .less = REVIEW("the port may now be left out")}
#define PORTS(members) \
    EACH(ABP_DIFF_OBJECT, .children = (members), .judge = judge_port, \
         .more = REVIEW("a new port, through which data can pass"), \
         .less = REVIEW("a port is gone, and callers may rely on it"))
#define CEILING_MOVES .more = WIDENS("a higher ceiling"), .less = NARROWS("a lower ceiling")
/* clang-format on */

/* Of a capability, and of an effect, which has some of the same members. */
static const abp_diff_rule operation[] = {
    {ABP_M_OPERATION_FAMILY, .shape = ABP_DIFF_IGNORED}, /* the key, which is in the place */
    LABEL(ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT, "impact"),
    CLASSIFICATION,
    GUARD(ABP_M_APPROVAL_TRAIT, ABP_RULE_APPROVAL, "approval"),
    GUARD(ABP_M_AUTHORITY_TRAIT, ABP_RULE_AUTHORITY, "authority"),
    {ABP_M_OPERATION_KIND, ABP_DIFF_WHOLE, .judge = judge_kind, .more = WIDENS("it now mutates"),
     .less = REVIEW("no longer labelled as a mutation, though it may do the same"),
     .changed = REVIEW("another kind of operation")},
    SCHEMA(ABP_M_ARGUMENT_SCHEMA),
    SCHEMA(ABP_M_RESULT_SCHEMA),
    OTHERS,
};

static const abp_diff_rule ceilings[] = {
    {ABP_M_MAX_COST, ABP_DIFF_WHOLE, .judge = judge_cost, CEILING_MOVES,
     .changed = WIDENS("another currency, so the amounts cannot be compared")},
    {NULL, ABP_DIFF_NUMBER, CEILING_MOVES},
};

static const abp_diff_rule input_port[] = {
    CLASSIFICATION,
    SCHEMA_THAT(ABP_M_SCHEMA,
                .less = REVIEW("the schema accepts less, and callers may rely on the rest")),
    REQUIRED,
    OTHERS,
};
static const abp_diff_rule output_port[] = {OUTPUT_CLASSIFICATION, SCHEMA(ABP_M_SCHEMA), REQUIRED,
                                            OTHERS};

static const abp_diff_rule assertion[] = {SCHEMA(ABP_M_SCHEMA), OTHERS};

static const abp_diff_rule contract[] = {
    OUTPUT_CLASSIFICATION,
    {ABP_M_PORT, ABP_DIFF_WHOLE, .changed = REVIEW("another port is the result")},
    OTHERS,
};

static const abp_diff_rule producer[] = {
    {ABP_M_IDENTITY, ABP_DIFF_WHOLE, .changed = REVIEW("another producer")},
    {ABP_M_CREATED_AT, ABP_DIFF_WHOLE, .changed = NEUTRAL("another date")},
    {ABP_M_TOOLCHAIN, ABP_DIFF_WHOLE, .changed = NEUTRAL("another toolchain")},
    OTHERS,
};

#define PAYLOAD ABP_DIFF_OPAQUE, .changed = REVIEW("the extension's payload changed")

static const abp_diff_rule regions[] = {
    {ABP_M_CRITICAL, ABP_DIFF_OBJECT,
     .children = EACH(PAYLOAD, .more = WIDENS("a new critical extension"),
                      .less = REVIEW("a critical extension is gone; it may have been a limit"))},
    {ABP_M_OPTIONAL, ABP_DIFF_OBJECT,
     .children = EACH(PAYLOAD, .judge = judge_source_seal,
                      .more = REVIEW("a new optional extension, not validated"),
                      .less = REVIEW("an optional extension is gone; it may have been a limit"))},
    OTHERS,
};

static const abp_diff_rule blueprint[] = {
    {ABP_M_BLUEPRINT_ID, ABP_DIFF_WHOLE, .changed = REVIEW("another blueprint, not a new release")},
    {ABP_M_RELEASE_NUMBER, ABP_DIFF_NUMBER, .judge = judge_release,
     .more = NEUTRAL("a later release")},
    {ABP_M_PROTOCOL_REVISION, ABP_DIFF_WHOLE,
     .changed = REVIEW("another revision of the protocol")},
    {ABP_M_PRODUCER, ABP_DIFF_OBJECT, .children = producer},
    {ABP_M_CAPABILITY_REQUIREMENTS, ABP_DIFF_LIST, .key = "/" ABP_M_OPERATION_FAMILY,
     .children = EACH(ABP_DIFF_OBJECT, .children = operation, .cover = any_tool_before,
                      .more = WIDENS("a new capability"), .less = NARROWS("a capability is gone"))},
    {ABP_M_EFFECT_INTENTS, ABP_DIFF_LIST, .key = "/" ABP_M_LOGICAL_OPERATION,
     .children =
         EACH(ABP_DIFF_OBJECT, .children = operation, .judge = judge_effect,
              .more = WIDENS("a new effect"),
              .less = REVIEW("an effect is no longer declared, but the capabilities for it stay"))},
    {ABP_M_TRIGGERS, ABP_DIFF_LIST,
     .children = EACH(ABP_DIFF_WHOLE, .more = WIDENS("a new trigger"),
                      .less = NARROWS("a trigger is gone"))},
    {ABP_M_CEILINGS, ABP_DIFF_OBJECT, .children = ceilings},
    CLASSIFICATION,
    {ABP_M_INPUT_PORTS, ABP_DIFF_LIST, .key = "/" ABP_M_NAME, .children = PORTS(input_port)},
    {ABP_M_OUTPUT_PORTS, ABP_DIFF_LIST, .key = "/" ABP_M_NAME, .children = PORTS(output_port)},
    {ABP_M_OUTPUT_CONTRACT, ABP_DIFF_OBJECT, .children = contract},
    {ABP_M_EVALUATION_ASSERTIONS, ABP_DIFF_LIST, .kin = abp_asserted_port,
     .children = EACH(ABP_DIFF_OBJECT, .children = assertion, .more = NARROWS("a new assertion"),
                      .less = WIDENS("an assertion is dropped"))},
    {ABP_M_REQUIRED_CORE_FIELDS, ABP_DIFF_LIST,
     .children = EACH(ABP_DIFF_WHOLE, .more = REVIEW("hosts must now honour this member"),
                      .less = REVIEW("hosts need no longer honour this member"))},
    {ABP_M_EXTENSIONS, ABP_DIFF_OBJECT, .children = regions},
    {ABP_M_SIGNATURES, ABP_DIFF_LIST, .key = "/" ABP_M_SIGNED_ATTRIBUTES "/" ABP_M_KEY_ID,
     .children = EACH(ABP_DIFF_WHOLE, .judge = judge_signer, .less = WIDENS("a signer is dropped"),
                      .more = REVIEW("a new claimed signer, not checked: no key was given for it"),
                      .changed = REVIEW("a new signature, not checked: no key was given for it"))},
    {ABP_M_ATTESTATIONS, ABP_DIFF_LIST, .children = EACH(.shape = ABP_DIFF_WHOLE)},
    {ABP_M_CONTENT_DIGEST, .shape = ABP_DIFF_IGNORED},
    OTHERS,
};

const abp_diff_rule abp_diff_blueprint_rule = {NULL, ABP_DIFF_OBJECT, .children = blueprint};
