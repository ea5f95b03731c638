#include "fit/survey.h"

enum { MOST_NAMES = 256 }; /* that $id and $anchor give */

/* By position under the root. */
struct abp_fit_note {
    const abp_json *target; /* these three are of a $ref */
    bool is_resolved;
    bool dangles;
    uint8_t draft;
};

static uint8_t draft_named(abp_span uri)
{
    static const char stem[] = "json-schema.org/draft-0";
    abp_span rest = abp_span_from(uri, stem);
    bool is_numbered =
        abp_span_take(&rest, abp_span_of(stem)) && rest.size && abp_is_digit(rest.data[0]);
    return is_numbered ? (uint8_t)(rest.data[0] - '0') : ABP_NEWEST_DRAFT;
}

/* Only the top of a resource may name its dialect. */
static uint8_t settle_draft(abp_fit_source *source, const abp_json *schema)
{
    struct abp_fit_note *notes = &source->notes[schema - source->root];
    abp_span dialect = abp_json_text(abp_json_get(schema, "$schema"));
    if (schema == source->root || (dialect.data && abp_json_get(schema, "$id"))) {
        uint8_t draft = draft_named(dialect.data ? dialect : abp_span_of(""));
        for (size_t i = 0; i < schema->extent; i++)
            notes[i].draft = draft;
    }
    return notes->draft;
}

/* Up to draft-07, all beside a $ref is ignored. */
static void name_schema(abp_fit_source *source, const abp_json *schema)
{
    uint8_t draft = settle_draft(source, schema);
    abp_span id = abp_json_text(abp_json_get(schema, draft <= 4 ? "id" : "$id"));
    if (source->is_unlinked || (draft < ABP_NEWEST_DRAFT && abp_json_get(schema, "$ref")))
        return;
    if (id.data)
        source->is_unlinked |=
            ++source->names > MOST_NAMES || !abp_links_identify(&source->links, schema, id);
    for (const char *const *word = ABP_WORDS("$anchor", "$dynamicAnchor"); *word; word++) {
        abp_span name = abp_json_text(abp_json_get(schema, *word));
        if (name.data && !(source->is_unlinked |= ++source->names > MOST_NAMES))
            abp_links_anchor(&source->links, schema, name);
    }
}

static bool holds_named_schemas(abp_span name)
{
    return abp_span_find(name, ABP_WORDS("properties", "patternProperties", "$defs", "definitions",
                                         "dependencies", "dependentSchemas")) >= 0;
}

/* A reference may lead under any member, so each object is taken for a schema unless it is data. */
static void survey(abp_fit_source *source, const abp_json *value, bool is_schema)
{
    is_schema &= value->type == ABP_JSON_OBJECT;
    if (is_schema)
        name_schema(source, value);
    ABP_JSON_EACH (child, value) {
        abp_span name = abp_json_name(child);
        if (abp_json_count(child) &&
            (!is_schema ||
             abp_span_find(name, ABP_WORDS("const", "enum", "default", "examples")) < 0))
            survey(source, child, !is_schema || !holds_named_schemas(name));
    }
}

/* NULL when out of memory. */
static struct abp_fit_note *note_of(abp_fit_source *source, const abp_json *value)
{
    if (!source->notes && abp_links_begin(&source->links, source->arena, source->root)) {
        source->notes = abp_arena_array(source->arena, source->root->extent, sizeof *source->notes);
        if (source->notes)
            survey(source, source->root, true);
        abp_index_sort(&source->links.resources);
        source->is_unlinked |= abp_index_repeat(&source->links.resources) != NULL;
    }
    return source->notes ? &source->notes[value - source->root] : NULL;
}

const abp_json *abp_survey_target(abp_piece *p)
{
    abp_fit_source *source = p->attempt->context;
    struct abp_fit_note *note = note_of(source, p->words[ABP_WORD_REF]);
    if (!note)
        return NULL;
    if (!note->is_resolved && !source->is_unlinked) {
        abp_link link = abp_links_resolve(&source->links, p->words[ABP_WORD_REF]);
        note->target = abp_is_schema(link.target) ? link.target : NULL;
        note->dangles = link.resource && !note->target;
        note->is_resolved = true;
    }
    abp_loss_reason outside = source->is_unlinked ? ABP_LOST_LINKS : ABP_LOST_ELSEWHERE;
    if (!note->target)
        abp_lose(p, ABP_WORD_REF, NULL, note->dangles ? ABP_LOST_DANGLING : outside);
    return note->target;
}

uint8_t abp_survey_draft(abp_piece *p)
{
    const struct abp_fit_note *note = note_of(p->attempt->context, p->from);
    return note ? note->draft : ABP_NEWEST_DRAFT;
}
