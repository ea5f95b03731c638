/* `show` on a source. It has no traits, ceilings or signers, so none are made up for it. */
#include "cli/source/call.h"
#include "report/page/phrase.h"
#include "report/summary/summary.h"
#include "json/write.h"

static const char *const *notes_on(abp_arena *arena, const source *from)
{
    const char **notes = abp_arena_array(arena, 3, sizeof *notes);
    if (!notes)
        return NULL;
    notes[0] = abp_format(arena,
                          "This source is not sealed or signed. %s does not enforce ceilings or "
                          "approvals, so a source declares none.",
                          from->format->title);
    if (from->allows_any_tool)
        notes[1] = "It lists no tools, which permits every tool that the host has.";
    return notes;
}

/* ---- For people ---- */

static abp_section *add_ports(abp_page *report, const char *heading)
{
    return abp_add_section(
        report, (abp_section){.heading = heading, .columns = {"Name", "Required", "Shape"}});
}

static void add_port(abp_section *section, const source_port *port)
{
    abp_arena *arena = section->rows.arena;
    if (port->lost)
        section->columns[3] = "Left out";
    ABP_ADD_ROW(section, abp_literal(abp_phrase_name(arena, port->name)),
                abp_plain(port->required ? "yes" : "no"),
                abp_literal(abp_summary_outline(arena, port->schema)), abp_plain(port->lost));
}

static void add_names(abp_page *report, const char *heading, const abp_index *names)
{
    abp_section *section =
        abp_add_section(report, (abp_section){.heading = heading, .columns = {"Name"}});
    for (size_t i = 0; i < names->count; i++)
        ABP_ADD_ROW(section, abp_literal(abp_phrase_name(report->arena, names->entries[i].key)));
}

static void render_page(abp_buffer *out, const source *from, unsigned options)
{
    abp_arena *arena = out->arena;
    abp_page report = {.arena = arena,
                       .title = abp_literal(abp_phrase_name(arena, from->name)),
                       .subtitle = abp_format(arena, "a %s blueprint", from->format->title),
                       .notes = notes_on(arena, from)};
    add_names(&report, "Capabilities", &from->capabilities);
    abp_section *section = add_ports(&report, "Input ports");
    ABP_EACH (source_port, port, &from->inputs)
        add_port(section, port);
    add_port(add_ports(&report, "Output ports"), &from->output);
    add_names(&report, "Files", &from->files.files);
    if (from->modules.files.count)
        add_names(&report, "Files of base modules", &from->modules.files);
    if (from->version.data)
        ABP_ADD_ROW(abp_add_section(&report, (abp_section){.heading = "Identity"}),
                    abp_plain("Version"), abp_literal(abp_phrase_name(arena, from->version)));
    abp_page_render(out, &report, options);
}

/* ---- For programs ---- */

static void put_port(abp_buffer *out, const source_port *port)
{
    abp_put_open(out, '{');
    abp_put_string(abp_put_name(out, ABP_M_NAME), port->name);
    abp_put_bool(abp_put_name(out, ABP_M_REQUIRED), port->required);
    abp_put_value(abp_put_name(out, ABP_M_SCHEMA), port->schema);
    abp_put_close(out, '}');
}

static void put_lists(abp_buffer *out, const source *from)
{
    abp_put_open(abp_put_name(out, ABP_M_CAPABILITY_REQUIREMENTS), '[');
    for (size_t i = 0; i < from->capabilities.count; i++) {
        abp_put_open(out, '{');
        abp_put_string(abp_put_name(out, ABP_M_OPERATION_FAMILY),
                       from->capabilities.entries[i].key);
        abp_put_close(out, '}');
    }
    abp_put_close(out, ']');
    abp_put_open(abp_put_name(out, ABP_M_INPUT_PORTS), '[');
    ABP_EACH (source_port, port, &from->inputs)
        put_port(out, port);
    abp_put_close(out, ']');
    abp_put_open(abp_put_name(out, ABP_M_OUTPUT_PORTS), '[');
    put_port(out, &from->output);
    abp_put_close(out, ']');
}

static void render_json(abp_buffer *out, const source *from)
{
    abp_buffer json = {.arena = out->arena};
    abp_put_open(&json, '{');
    abp_put_text(abp_put_name(&json, "input"), cli_safe(out->arena, from->path));
    abp_put_text(abp_put_name(&json, "kind"), "source");
    abp_put_string(abp_put_name(&json, "name"), from->name);
    if (from->version.data)
        abp_put_string(abp_put_name(&json, "version"), from->version);
    abp_page_put_notes(&json, notes_on(out->arena, from), NULL);
    put_lists(&json, from);
    abp_put_value(abp_put_name(&json, "source"), from->seal);
    abp_put_close(&json, '}');
    abp_add_safe_json(out, abp_buffer_span(&json));
}

int cli_source_show(const cli_call *call, unsigned options, abp_span *page)
{
    source from;
    abp_buffer out = {.arena = call->arena};
    int code = cli_source_load_operand(call, call->operands[0], &from);
    if (code == CLI_YES && abp_format_of(options) == ABP_AS_JSON)
        render_json(&out, &from);
    else if (code == CLI_YES)
        render_page(&out, &from, options);
    *page = abp_buffer_span(&out);
    return code;
}
