#include "author/fitting.h"

#include "author/faults.h"
#include "author/schemas.h"
#include "report/loss.h"
#include "rules/portability.h"
#include "json/edit.h"

enum {
    SCHEMA_DEPTH = 3, /* within a blueprint */
    MOST_SCHEMAS =
        384, /* of its ports, capabilities and assertions; sealing denies a draft with more */
};

typedef struct fitting {
    abp_pass *pass;
    abp_draft *draft;
    abp_result *result;
    abp_reading reading;
    abp_buffer notes; /* of abp_finding; they are told only if the draft opens */
    bool has_mistake;
    abp_fitter fitter;
} fitting;

static bool passes_as_it_is(abp_arena *arena, const abp_json *root, const abp_json *schema)
{
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_DEPTH] -= SCHEMA_DEPTH;
    abp_arena before = *arena;
    abp_pass pass;
    abp_document alone;
    abp_pass_init(&pass, arena);
    bool passes = abp_schema_check(&pass, schema) &&
                  abp_portability_check(&pass, schema, ABP_LENIENT) &&
                  abp_json_parse(&pass, abp_json_source(root, schema), &limits, &alone);
    abp_arena_rewind(arena, &before);
    return passes;
}

static void deny(fitting *f, const abp_denial *denial)
{
    abp_finding finding = abp_explain_next(f->pass->arena, &f->draft->source, denial, &f->reading);
    abp_result_add(f->result, &finding);
    if (!f->has_mistake)
        f->pass->denial = *denial;
    f->has_mistake = true;
}

/* The author can mend a mistake, and would not want the keyword dropped. */
static void tell(fitting *f, const abp_loss *loss)
{
    if (!abp_loss_is_mistake(loss)) {
        abp_finding note = abp_explain_loss(f->pass->arena, &f->draft->source, loss, &f->reading);
        abp_buffer_add(&f->notes, &note, sizeof note);
    } else if (f->result->found.findings.size < ABP_MAX_FAULTS * sizeof(abp_finding)) {
        bool dangles = loss->reason == ABP_LOST_DANGLING;
        deny(f,
             &(abp_denial){dangles ? ABP_SCHEMA_REF_UNRESOLVABLE : ABP_SCHEMA_KEYWORD_VALUE_INVALID,
                           ABP_STAGE_STRUCTURE, loss->at->offset, abp_loss_mistake(loss),
                           .choices = !dangles && abp_span_is(abp_json_name(loss->at), "type")
                                          ? abp_type_names
                                          : NULL});
    }
}

/* The draft was read with any integer allowed, which only its schemas may have. */
static void check_numbers(fitting *f, abp_nodes schemas)
{
    const abp_json *root = f->draft->typed;
    for (const abp_json *node = root; node < abp_json_next(root) && !f->has_mistake; node++) {
        abp_document alone;
        if (schemas.count && node == *schemas.at) {
            node = abp_json_next(*schemas.at++) - 1;
            schemas.count--;
        } else if (node->type == ABP_JSON_NUMBER && !node->integer &&
                   !abp_json_parse(f->pass, (abp_span){node->data, node->length}, &abp_open_limits,
                                   &alone)) {
            f->pass->denial.offset = node->offset;
            deny(f, &f->pass->denial);
        }
    }
}

static abp_span fit_schema(fitting *f, const abp_json *schema)
{
    const abp_json *root = f->draft->typed;
    if (passes_as_it_is(f->pass->arena, root, schema))
        return abp_json_source(root, schema);
    abp_fitted fitted = abp_fit(&f->fitter, schema);
    for (size_t i = 0; i < fitted.loss_count; i++)
        tell(f, &fitted.losses[i]);
    f->draft->has_lost = true;
    return fitted.json;
}

abp_status abp_fit_draft(abp_pass *pass, abp_draft *draft, abp_result *result)
{
    fitting f = {pass, draft, result, {.root = draft->typed}, .notes.arena = pass->arena};
    abp_nodes schemas = abp_schemas_find(pass->arena, &abp_blueprint, draft->typed);
    abp_span *texts = abp_arena_array(pass->arena, schemas.count + 1, sizeof *texts);
    check_numbers(&f, schemas);
    abp_fitter_init(&f.fitter, pass->arena);
    for (size_t i = 0; texts && i < schemas.count && !pass->arena->exhausted; i++)
        texts[i] = i < MOST_SCHEMAS ? fit_schema(&f, schemas.at[i]) : abp_span_of("true");
    abp_fitter_free(&f.fitter);
    if (f.has_mistake || pass->arena->exhausted)
        return abp_pass_status(pass, false);
    ABP_EACH (abp_finding, note, &f.notes)
        abp_result_add(result, note);
    draft->root = abp_json_replace_all(pass->arena, draft->typed, schemas.at, texts, schemas.count);
    return draft->root ? ABP_OK : ABP_NO_MEMORY;
}
