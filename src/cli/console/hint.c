#include "cli/console/hint.h"

/*
 * In a text, @f is the file, @o the remedy's operand, @c the command `abp VERB` on that input, @i
 * the flag that replaces the file, and @l the flag for lines if it has them.
 */
typedef struct hint {
    const char *remedy;
    const char *text;
    const char *verb;
    const char *operand; /* it is only for this operand */
    const char *command; /* it is only for this command */
    bool is_for_operand; /* it is only for the first operand */
    bool is_for_lines;   /* it is only for a file of JSON Lines */
} hint;

#define ICONV "`iconv -f @o -t UTF-8 @f "
#define OF_HOST "list it under \"keys\" in the --host file"
#define AS_KIND "`abp verify @f@l --kind @o` checks it"

/* The first that applies is given. */
static const hint hints[] = {
    {ABP_TO_ACCEPT, .text = "once you have, pass --accept @o"},
    {ABP_TO_ADD_KEY, OF_HOST, .command = "sign"},
    {ABP_TO_ADD_KEY, OF_HOST, .command = "seal"},
    {ABP_TO_ADD_KEY, "give it with --key ID=FILE, or in the --context file", .command = "receipt"},
    {ABP_TO_ADD_KEY,
     .text = "--key takes ID=FILE, and otherwise uses the JWK's kid or the file's stem"},
    {ABP_TO_ALLOW_ROLLBACK, .text = "pass --allow-rollback --accept @o"},
    {ABP_TO_ALLOW_UNSIGNED, "to convert it unsigned, leave out --key", .command = "receipt"},
    {ABP_TO_ALLOW_UNSIGNED, .text = "pass --allow-unsigned"},
    {ABP_TO_CALL_PUBLIC, .text = "if you know that they are the public key, pass --public"},
    {ABP_TO_CANONICALIZE, "`@c@i` writes the canonical bytes", .verb = "canon"},
    {ABP_TO_CHECK_CARD, .text = "`abp card BLUEPRINT --check CARD` binds it to its blueprint"},
    {ABP_TO_CHOOSE_KEY, .text = "--key-id ID chooses one"},
    {ABP_TO_COMPUTE_DIGEST, .text = "`abp digest FILE` prints an artifact's digest"},
    {ABP_TO_EDIT_HOST, .text = "the host file goes after --host"},
    {ABP_TO_EXPORT_KEY, .text = "`abp key @f` prints its public key"},
    {ABP_TO_FIT,
     .text = "`abp seal --fit` rewrites the schemas of a draft, and notes each loosening"},
    {ABP_TO_FOLLOW, .text = "`abp seal --previous OLD` numbers it"},
    {ABP_TO_GIVE_AS, "a public key goes after --key", .operand = "keys"},
    {ABP_TO_GIVE_AS, "a tool list goes after --tools, in `abp init` and `abp reconcile`",
     .operand = "tools"},
    {ABP_TO_GIVE_AS, .text = "in `abp verify` it goes after --@o"},
    {ABP_TO_GIVE_SOURCE, .text = "to keep the source, give --source PATH"},
    {ABP_TO_LOCK, .text = "`abp lock @f@l --lock FILE` does that"},
    {ABP_TO_LOCK_BACK, "pass --allow-rollback", .command = "lock"},
    {ABP_TO_LOCK_BACK, .text = "`abp lock @f@l --lock FILE --allow-rollback` does that"},
    {ABP_TO_MAKE_CARD, .text = "`abp card BLUEPRINT` prints the true card"},
    {ABP_TO_PASSPHRASE, .text = "pass --passphrase-file FILE, or set " CLI_PASSPHRASE_VARIABLE},
    {ABP_TO_PREFIX_TOOLS, .text = "--tools PREFIX=FILE names each tool of a list PREFIX.NAME"},
    {ABP_TO_RAISE_LIMIT, .text = "raise --limit @o, or leave it out"},
    {ABP_TO_READ_AS, "name it *.cbor, or give --from cbor", .operand = "cbor"},
    {ABP_TO_READ_AS,
     .text = "`abp convert FILE --to cbor` writes that form; for JSON, give --from json"},
    {ABP_TO_READ_AS_KIND, AS_KIND, .operand = "envelope"},
    {ABP_TO_READ_AS_KIND, "give --kind @o", .command = "seal", .is_for_operand = true},
    {ABP_TO_READ_AS_KIND, .text = AS_KIND},
    {ABP_TO_READ_AS_LINES, .text = "`abp verify --lines` takes one artifact on each line"},
    {ABP_TO_READ_AS_SOURCE,
     .text = "to check a source, see `abp @o --help`; `abp init --source` starts a draft from one"},
    {ABP_TO_READ_AS_TASK, .text = "`abp receipt` reads a Task with --carrier a2a or --carrier mcp"},
    {ABP_TO_READ_TYPED, "`@c` shows where", .verb = "canon"},
    {ABP_TO_RECODE, ICONV "> converted.jsonl` does that", .is_for_lines = true},
    {ABP_TO_RECODE, .text = ICONV "| abp canon - -o converted.json` does that"},
    {ABP_TO_RENAME_KEY, .text = "--key-id gives the signer another id"},
    {ABP_TO_SEAL, "`@c --kind @o -o sealed.json` seals it", "seal", .operand = "deployment"},
    {ABP_TO_SEAL, "`@c -o sealed.json` seals it", .verb = "seal"},
    {ABP_TO_SELECT_TOOLS,
     .text = "--only PATTERN chooses tools by name; it repeats, and * matches any text"},
    {ABP_TO_SHOW, .text = "`abp show BLUEPRINT` lists them"},
    {ABP_TO_SIGN, .text = "`abp sign` does that"},
    {ABP_TO_STRIP_ANNOTATIONS, .text = "`abp seal --strip-annotations` removes annotations from a "
                                       "draft, and `--fit` rewrites the rest too"},
    {ABP_TO_UNSIGN, .text = "--remove ID drops one"},
};

/* What only a file's name tells of a denial, since the library sees none. */
static const struct {
    const char *const *suffixes;
    const char *const *rules;
    const char *remedy;
    const char *operand;
} names[] = {
    {ABP_WORDS(".jsonl", ".ndjson"), ABP_WORDS("non_canonical_bytes", "ceiling:bytes"),
     ABP_TO_READ_AS_LINES, NULL},
    {ABP_WORDS(".yaml", ".yml"), ABP_WORDS("invalid_syntax", "trailing_bytes"),
     ABP_TO_READ_AS_SOURCE, "pixiecore"},
    {ABP_WORDS(".dhall"), ABP_WORDS("invalid_syntax", "trailing_bytes"), ABP_TO_READ_AS_SOURCE,
     "seihou"},
};

static bool has_any_suffix(const char *name, const char *const *suffixes)
{
    while (name && *suffixes && !abp_span_ends_with(abp_span_of(name), *suffixes))
        suffixes++;
    return name && *suffixes;
}

static abp_finding with_name_heeded(abp_finding finding)
{
    bool is_misread = finding.remedy && strcmp(finding.remedy, ABP_TO_READ_AS) == 0;
    if (finding.severity != ABP_DENIAL || !finding.rule || is_misread)
        return finding;
    for (size_t i = 0; i < ABP_COUNT(names); i++) {
        if (has_any_suffix(finding.input, names[i].suffixes) &&
            abp_span_find(abp_span_of(finding.rule), names[i].rules) >= 0) {
            finding.remedy = names[i].remedy;
            finding.operand = names[i].operand;
        }
    }
    return finding;
}

static bool applies(const hint *h, const cli_call *call, const abp_finding *finding, size_t line)
{
    return strcmp(h->remedy, finding->remedy) == 0 &&
           (!h->operand || (finding->operand && strcmp(h->operand, finding->operand) == 0)) &&
           (!h->command || strcmp(h->command, call->command->name) == 0) &&
           (!h->is_for_operand || finding->input == call->operands[0]) &&
           (!h->is_for_lines || line || has_any_suffix(finding->input, names[0].suffixes));
}

/* Whether `name` has only ASCII letters, digits and `marks`. */
static bool is_made_of(const char *name, const char *marks)
{
    for (; *name; name++)
        if (!abp_is_letter(*name) && !abp_is_digit(*name) && !strchr(marks, *name))
            return false;
    return true;
}

/* Single quotes cover the names that browsers and file managers give, such as "a (1).json". */
static const char *pasteable(abp_arena *arena, const char *name)
{
    if (!name || (name[0] == '-' && name[1]) || !is_made_of(name, "._/+- (),"))
        return "FILE";
    return is_made_of(name, "._/+-") ? name : abp_format(arena, "'%s'", name);
}

static void add_hint(abp_buffer *out, const hint *h, const abp_finding *finding, size_t line)
{
    const char *file = pasteable(out->arena, finding->input);
    abp_buffer_add_text(out, "  hint: ");
    for (const char *at = h->text; *at; at++) {
        if (*at != '@')
            abp_buffer_add_char(out, *at);
        else if (*++at == 'c' && line)
            abp_buffer_printf(out, "sed -n %zup %s | abp %s -", line, file, h->verb);
        else if (*at == 'c')
            abp_buffer_printf(out, "abp %s %s", h->verb, file);
        else if (*at == 'f' || *at == 'o')
            abp_buffer_add_text(out, *at == 'f' ? file : finding->operand);
        else if (*at == 'l' && line)
            abp_buffer_add_text(out, " --lines");
        else if (*at == 'i' && !line && has_any_suffix(finding->input, ABP_WORDS(".json")))
            abp_buffer_printf(out, " -o %s", file);
    }
    abp_buffer_add_char(out, '\n');
}

void cli_add_hint(abp_buffer *out, const cli_call *call, const abp_finding *finding, size_t line)
{
    abp_finding heeded = line ? *finding : with_name_heeded(*finding);
    const hint *h = hints;
    while (heeded.remedy && h < hints + ABP_COUNT(hints) && !applies(h, call, &heeded, line))
        h++;
    if (heeded.remedy && h < hints + ABP_COUNT(hints))
        add_hint(out, h, &heeded, line);
}

void cli_add_finding(abp_buffer *out, bool colour, const cli_call *call, const abp_finding *finding,
                     size_t line)
{
    abp_add_finding(out, colour, finding);
    cli_add_hint(out, call, finding, line);
}
