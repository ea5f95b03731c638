#include "report/loss.h"

#define LEFT_OUT ", so it is left out"

static const char *const reasons[] = {
    [ABP_LOST_UNSAYABLE] = "the bounded dialect cannot say this" LEFT_OUT,
    [ABP_LOST_ROOM] = "the schema has no room for all of this within its limits",
    [ABP_LOST_NAME] =
        "a blueprint may not have this name, so the member counts as an additional one",
    [ABP_LOST_REQUIREMENT] = "a blueprint may not have this name" LEFT_OUT,
    [ABP_LOST_VALUES] =
        "a blueprint cannot list these values, so only their types and sizes are kept",
    [ABP_LOST_RECURSION] =
        "the bounded dialect has no recursion, so the deepest level takes anything",
    [ABP_LOST_ELSEWHERE] = "nothing is fetched, so this reference takes anything",
    [ABP_LOST_LINKS] =
        "the schema's ids repeat, or are too many or too long, so this reference takes anything",
    [ABP_LOST_DRAFT] = "this keyword belongs to another draft than the schema does" LEFT_OUT,
    [ABP_LOST_OVERLAP] = "the branches may overlap, so a schema that covers them takes their place",
    [ABP_LOST_CONDITION] = "the bounded dialect cannot say this condition exactly" LEFT_OUT,
    [ABP_LOST_PATTERNS] =
        "the bounded dialect has no patterns, so these schemas are allowed for any other member",
    [ABP_LOST_POSITIONS] =
        "the bounded dialect has no tuples, so these schemas are allowed at any position",
    [ABP_LOST_EDGE] = "this bound is beyond 2^53 - 1, so it is taken as inclusive",
    [ABP_LOST_NULL] =
        "null is added to the type as in OpenAPI, although JSON Schema has no such keyword",
    [ABP_LOST_MORE] =
        "the schema is loosened here, and perhaps further on in places that are not listed",
    [ABP_LOST_MALFORMED] = "JSON Schema allows no such value here",
    [ABP_LOST_DANGLING] = "the reference does not lead to a schema",
};

const char *abp_loss_mistake(const abp_loss *loss)
{
    return reasons[loss->reason];
}

abp_finding abp_explain_loss(abp_arena *arena, const abp_text *source, const abp_loss *loss,
                             abp_reading *reading)
{
    bool is_unknown = loss->reason == ABP_LOST_UNKNOWN;
    bool is_mistake = abp_loss_is_mistake(loss);
    abp_finding finding = {is_unknown || is_mistake ? ABP_WARNING : ABP_NOTE, .rule = "loosened"};
    const char *path = abp_locate_next(arena, source, loss->at->offset, reading, &finding);
    finding.message =
        abp_format(arena, "%s: %s%s", path,
                   is_unknown ? "JSON Schema has no such keyword" : reasons[loss->reason],
                   is_unknown || is_mistake ? LEFT_OUT : "");
    if (is_unknown)
        finding.help = abp_format(arena, "did you mean %s?", abp_word_meant(loss->at));
    return finding;
}
