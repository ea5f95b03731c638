/* The catalogue: an index of many releases, and then the card of each. */
#include "report/card/card.h"
#include "report/page/groups.h"
#include "report/page/phrase.h"
#include "report/summary/parts.h"
#include "report/summary/signing.h"
#include "result/releases.h"

typedef struct item {
    const abp_artifact *release;
    const char *anchor;
    int64_t newest; /* the highest number that its id has here */
    int impact;
    bool is_first; /* of its id */
    bool is_copy;  /* of the one before, with other signatures */
    bool is_unattended;
    bool has_rival; /* other content under the same id and number */
} item;

typedef struct catalogue {
    abp_arena *work; /* what one part needs is given back before the next */
    abp_buffer out;
    unsigned options;
    item *items; /* by id, and then the newest first */
    size_t count;
} catalogue;

static const abp_evidence *evidence_of(const item *it)
{
    return &it->release->evidence;
}

static abp_span producer_of(const item *it)
{
    return abp_producer_of(abp_span_of(evidence_of(it)->blueprint_id));
}

/* ---- The order ---- */

/* Sorted first by their bytes and signatures, so that the order of the inputs leaves no trace. */
static abp_index distinct_releases(abp_arena *arena, const abp_artifact *const *releases,
                                   size_t count)
{
    abp_index order = abp_index_new(arena, count);
    for (abp_signing signing = 0; signing <= ABP_NOT_SIGNED; signing++)
        for (size_t i = 0; i < count; i++)
            if (abp_gravest_signing(&releases[i]->evidence) == signing)
                abp_index_add(&order, releases[i]->document.text, releases[i]);
    const abp_artifact **kept = abp_arena_array(arena, count, sizeof(const abp_artifact *));
    size_t kept_count = 0;
    if (abp_index_sort(&order) && kept)
        ABP_ENTRIES (entry, order)
            if (!kept_count || !abp_span_equal(entry->key, entry[-1].key))
                kept[kept_count++] = entry->value;
    return abp_release_order(arena, kept, kept_count);
}

/* Adds the releases that share the last one's number, and returns how many are left. */
static size_t add_namesakes(catalogue *c, const abp_index *releases, size_t end)
{
    size_t start =
        (size_t)(abp_index_find(releases, releases->entries[end - 1].key) - releases->entries);
    for (size_t i = start; i < end; i++) {
        const abp_artifact *release = abp_release_at(releases, i);
        const abp_json *root = release->document.root;
        c->items[c->count++] = (item){
            release,
            abp_format(c->work, "%s@%lld%s", release->evidence.blueprint_id,
                       (long long)release->evidence.release_number,
                       i == start ? "" : abp_format(c->work, "-%zu", i - start + 1)),
            abp_release_at(releases, releases->count - 1)->evidence.release_number,
            abp_danger_highest_impact(root),
            .is_first = end == releases->count && i == start,
            .is_copy = i > start && abp_is_same_content(release, abp_release_at(releases, i - 1)),
            .is_unattended = abp_danger_has_unattended(root),
            .has_rival = !abp_is_same_content(abp_release_at(releases, start),
                                              abp_release_at(releases, end - 1))};
    }
    return start;
}

static void arrange(catalogue *c, abp_index rest)
{
    c->items = abp_arena_array(c->work, rest.count, sizeof *c->items);
    while (rest.count && !c->work->exhausted) {
        abp_index releases =
            abp_take_releases(&rest, abp_release_at(&rest, 0)->evidence.blueprint_id);
        for (size_t end = releases.count; end;)
            end = add_namesakes(c, &releases, end);
    }
}

/* The position after the last item that has the producer of the one at `start`. */
static size_t end_of_producer(const catalogue *c, size_t start)
{
    size_t end = start;
    while (end < c->count &&
           abp_span_equal(producer_of(&c->items[end]), producer_of(&c->items[start])))
        end++;
    return end;
}

static const char *census(const catalogue *c, size_t start, size_t end)
{
    size_t agents = 0;
    size_t releases = 0;
    for (size_t i = start; i < end; i++) {
        agents += c->items[i].is_first;
        releases += !c->items[i].is_copy;
    }
    return abp_format(c->work, "%s of %s", abp_phrase_counted(c->work, releases, "release"),
                      abp_phrase_counted(c->work, agents, "agent"));
}

/* ---- What to look at first ---- */

static void add_name(const catalogue *c, abp_group *group, const item *it)
{
    const abp_evidence *found = evidence_of(it);
    abp_group_add(group, (abp_cell){found->blueprint_id, it->anchor, .literal = true},
                  found->release_number == it->newest
                      ? NULL
                      : abp_format(c->work, " (release %lld)", (long long)found->release_number));
}

enum {
    UNATTENDED,
    DOUBTFUL,
    HIGHEST_IMPACT,
    CONCERN_COUNT = HIGHEST_IMPACT + ABP_IMPACT_COUNT - 1
};

/* For an impact above the lowest. */
static size_t concern_of(int impact)
{
    return (size_t)(CONCERN_COUNT - impact);
}

static void add_to_concerns(const catalogue *c, abp_group *groups, const item *it)
{
    if (it->has_rival || abp_signings[abp_gravest_signing(evidence_of(it))].tone == ABP_BAD)
        add_name(c, &groups[DOUBTFUL], it);
    if (it->is_unattended && !it->is_copy)
        add_name(c, &groups[UNATTENDED], it);
    if (it->impact && !it->is_copy)
        add_name(c, &groups[concern_of(it->impact)], it);
}

/* There is room for few names, so older releases come last. */
static void add_concerns(const catalogue *c, abp_section *section)
{
    abp_group groups[CONCERN_COUNT] = {
        [UNATTENDED].head = abp_toned("Can act without approval", ABP_BAD),
        [DOUBTFUL].head = abp_toned("Has a reused number or a bad signature", ABP_BAD)};
    for (int impact = 1; impact < ABP_IMPACT_COUNT; impact++)
        groups[concern_of(impact)].head =
            abp_toned(abp_format(c->work, "Involves %s", abp_card_stakes[impact]),
                      abp_summary_impact(c->work, impact).tone);
    for (int older = 0; older < 2; older++)
        for (const item *it = c->items; it != c->items + c->count; it++)
            if ((evidence_of(it)->release_number != it->newest) == older)
                add_to_concerns(c, groups, it);
    abp_add_groups(section, groups, ABP_COUNT(groups));
    if (!section->rows.size)
        section->remark = abp_plain("None declares a raised impact, or a change without approval.");
}

/* ---- The parts ---- */

typedef void page_step(abp_buffer *out, const abp_page *page, unsigned options);

static void emit(catalogue *c, page_step *step, const abp_page *page)
{
    abp_buffer text = {.arena = c->work};
    step(&text, page, c->options);
    abp_buffer_add_span(&c->out, abp_buffer_span(&text));
}

/* An unchecked signature is not stressed, or in most catalogues it would drown out the rest. */
static void add_index_row(abp_arena *arena, abp_section *section, const item *it)
{
    const abp_evidence *found = evidence_of(it);
    const abp_signing_words *signing = &abp_signings[abp_gravest_signing(found)];
    ABP_ADD_ROW(section, {strchr(found->blueprint_id, '/') + 1, it->anchor, .literal = true},
                abp_plain(abp_format(arena, "release %lld%s%s", (long long)found->release_number,
                                     found->release_number == it->newest ? "" : " (older)",
                                     it->is_copy ? " (a copy)" : "")),
                abp_toned(it->is_unattended ? "acts without approval" : NULL, ABP_BAD),
                abp_toned(it->has_rival ? "number reused" : NULL, ABP_BAD),
                abp_toned(abp_card_stakes[it->impact], abp_summary_impact(arena, it->impact).tone),
                abp_toned(signing->tag, signing->tone == ABP_CAUTION ? ABP_PLAIN : signing->tone));
}

static void add_index(catalogue *c, size_t start, size_t end)
{
    abp_page page = {c->work, ABP_INDEX,
                     .title = abp_literal(abp_safe(c->work, producer_of(&c->items[start]))),
                     .subtitle = census(c, start, end)};
    abp_section *section = abp_add_section(&page, (abp_section){.layout = ABP_TAGS});
    for (size_t i = start; i < end; i++)
        add_index_row(c->work, section, &c->items[i]);
    emit(c, abp_page_add_part, &page);
}

static void add_card(catalogue *c, const item *it)
{
    abp_page *page = abp_card_page(c->work, it->release, c->options);
    if (!page)
        return;
    page->anchor = it->anchor;
    if (evidence_of(it)->release_number != it->newest)
        page->subtitle = abp_format(c->work, "%s; the newest here is %lld", page->subtitle,
                                    (long long)it->newest);
    if (it->has_rival)
        page->subtitle =
            abp_format(c->work, "%s; other content here has this number too", page->subtitle);
    emit(c, abp_page_add_part, page);
}

static void add_all(catalogue *c)
{
    abp_page page = {c->work, ABP_INDEX, .title = abp_plain("Catalogue"),
                     .subtitle = census(c, 0, c->count), .closing = abp_plain(ABP_CARD_CLOSING)};
    add_concerns(
        c, abp_add_section(&page, (abp_section){"Look at these first", .layout = ABP_GROUPS}));
    emit(c, abp_page_begin, &page);
    abp_arena mark = *c->work;
    for (size_t start = 0, end; start < c->count; start = end) {
        end = end_of_producer(c, start);
        add_index(c, start, end);
        abp_arena_rewind(c->work, &mark);
    }
    for (size_t i = 0; i < c->count && !c->out.arena->exhausted; i++) {
        add_card(c, &c->items[i]);
        abp_arena_rewind(c->work, &mark);
    }
    emit(c, abp_page_end, &page);
}

abp_status abp_show_catalogue(const abp_artifact *const *releases, size_t count, unsigned options,
                              abp_result *result)
{
    const char *fault = count && abp_are_open_blueprints(releases, count, false)
                            ? abp_card_fault(options)
                            : "a catalogue is made of one or more open blueprints";
    if (!result || fault)
        return abp_result_refuse(result, fault);
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    catalogue c = {&work, .out.arena = &result->arena, .options = options};
    arrange(&c, distinct_releases(&work, releases, count));
    if (!work.exhausted)
        add_all(&c);
    abp_result_keep_output(result, &c.out);
    return abp_result_end(result, ABP_OK, &pass);
}
