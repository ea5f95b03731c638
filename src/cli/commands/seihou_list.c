/* `abp seihou list`. */
#include "cli/commands/seihou_report.h"
#include "cli/source/source.h"
#include "formats/seihou/lookup.h"
#include "json/write.h"

enum { KIND_WIDTH = 9 };

static void add_json(abp_buffer *lines, const seihou_listing *listing)
{
    abp_arena *arena = lines->arena;
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, "name"), cli_safe(arena, listing->name));
    abp_put_text(abp_put_name(&out, "kind"), listing->kind->word);
    abp_put_text(abp_put_name(&out, "file"), cli_safe(arena, listing->file));
    if (listing->shadowed_by)
        abp_put_text(abp_put_name(&out, "shadowed_by"), cli_safe(arena, listing->shadowed_by));
    abp_put_close(&out, '}');
    abp_buffer_add_span(lines, cli_safe_json(arena, abp_buffer_span(&out)));
}

static void add_row(abp_buffer *out, const seihou_listing *listing, size_t widest)
{
    const char *name = cli_safe(out->arena, listing->name);
    abp_buffer_printf(out, "%s%*s  %-*s  %s", name,
                      (int)(widest - abp_screen_width(abp_span_of(name))), "", KIND_WIDTH,
                      listing->kind->word, cli_safe(out->arena, listing->file));
    if (listing->shadowed_by)
        abp_buffer_printf(out, " (shadowed by %s)", cli_safe(out->arena, listing->shadowed_by));
    abp_buffer_add_char(out, '\n');
}

static void add_table(abp_buffer *out, const abp_buffer *listings)
{
    size_t widest = 0;
    ABP_EACH (seihou_listing, listing, listings) {
        size_t width = abp_screen_width(abp_span_of(cli_safe(out->arena, listing->name)));
        widest = width > widest ? width : widest;
    }
    ABP_EACH (seihou_listing, listing, listings)
        if (!out->arena->exhausted)
            add_row(out, listing, widest);
}

static int run(cli_call *call)
{
    abp_arena *arena = call->arena;
    const seihou_options options = {.modules = cli_value(call, &cli_flag_modules)};
    seihou_report report = {.arena = arena};
    abp_buffer listings = {.arena = arena};
    abp_buffer out = {.arena = arena};
    bool is_whole = seihou_list(&report, &options, &listings);
    seihou_roots roots = seihou_choose_roots(arena, &options);
    if (cli_has(call, &cli_flag_json)) {
        ABP_EACH (seihou_listing, listing, &listings)
            add_json(&out, listing);
    } else if (is_whole && !listings.size) {
        abp_buffer_printf(&out, "Nothing was found%s.\n",
                          cli_safe(arena, seihou_name_roots(arena, &roots)));
    } else {
        add_table(&out, &listings);
    }
    int code = cli_print(call, abp_buffer_span(&out));
    return cli_worse(code, cli_seihou_say(call, &report));
}

const cli_command cli_seihou_list = {
    .name = "list",
    .summary = "List what a search by name finds, and what that shadows",
    .details = "It looks in --modules, in .seihou/modules, and in the modules and installed "
               "directories of Seihou's settings. No Dhall is evaluated.",
    .flags = CLI_FLAGS(&cli_flag_modules, &cli_flag_json),
    .example = "abp seihou list",
    .run = run,
};
