#include "formats/seihou/schema.h"

#include "base/buffer.h"

const char *const seihou_schema_pins[SCHEMA_UNKNOWN] = {
    "4946704e8c2dd295179003832428b82273fb0a0cff8eae9282b64ae7e18b89f4",
    "21716b4aee783d8eb8b12c754050880fa710e881ecda85925f855ef34cc34a55",
    "1d46697ed3e7ca1b0d9922020e2da034ae6e33f7b482ee454c68d94b536e8c2a",
    "36250d32d50cec0ea8c74926684ffb8b20f6d0b4f2152930dfa04a1ff108ef3f",
    "01b6f873520459f3958baa34d3f97a49a4263b9a7225a758cddca5ab3a911f61",
    "356829d4e2b333ce157615dd7eccd0cd4765f3ef0d94ef637fa8c97398d3b92c",
    "e8a80b6ae00f8733d2bcff8052ad5bde11a900f9295f8a60fbcc6750d9419a8f",
    "cadacb688dd31ec39feb7f2fe599973a1ad58ef8fcc8ed1100bf3da22a1222cb",
    "ef20d62c240dfe0e1126e05534d58c467188af4198307ad3c2a4a713bcd93505",
    "5a24b98eada6628e3e7da267f4e6c31c1e169179d2bacd5fed7254fc4cc55183",
    "49297b712cb7fd4b38f3d7c7eb41f34685638e306058913e5129a79157e298aa",
    "065c27b4d26059a7641e8ee7ee9d23ed32a698052c6aa8966426e6a678ee0e82",
    "00f822087302b53f7ffe74e6505a633c59a0c2f206d12bfadb58a2fe211c0e40",
    "73b9f140f48669ebe50299a8aaee24a9d265d81caed548106bc95258d3bb74b0",
    "0f66857b347b93b73c32ce3f71adc29f6850881a4db673d103219f2d8cfe4393",
};

const schema_field seihou_schema_fields[] = {
    {"Pair", "name", .type = "Text"},
    {"Pair", "value", .type = "Text"},

    {"VarDecl", "name", .type = "Text"},
    {"VarDecl", "type", .type = "Text"},
    {"VarDecl", "default", .type = "Text", .flags = FIELD_OPTIONAL},
    {"VarDecl", "description", .type = "Text", .flags = FIELD_OPTIONAL},
    {"VarDecl", "required", .type = "Bool", .fallback = "False"},
    {"VarDecl", "validation", .type = "Text", .flags = FIELD_OPTIONAL},

    {"Prompt", "var", .type = "Text"},
    {"Prompt", "text", .type = "Text"},
    {"Prompt", "when", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Prompt", "choices", .type = "Text", .flags = FIELD_OPTIONAL | FIELD_LIST},

    {"Dependency", "module", .type = "Text"},
    {"Dependency", "vars", .type = "Pair", .flags = FIELD_LIST},
    {"Dependency", "source", .type = "Text", .flags = FIELD_OPTIONAL | FIELD_MAY_LACK,
     .since = SCHEMA_D3C78CD},

    {"VarExport", "var", .type = "Text"},
    {"VarExport", "alias", .type = "Text", .flags = FIELD_OPTIONAL},

    {"Step", "strategy", .type = "Text"},
    {"Step", "src", .type = "Text"},
    {"Step", "dest", .type = "Text"},
    {"Step", "when", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Step", "patch", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Step", "lifecycle", .type = "Text", .flags = FIELD_OPTIONAL | FIELD_MAY_LACK,
     .since = SCHEMA_367B0A1},

    {"Command", "run", .type = "Text", .flags = FIELD_MAY_LACK, .dropped = SCHEMA_7D02695},
    {"Command", "action", .type = "Action", .flags = FIELD_MAY_LACK, .since = SCHEMA_7D02695},
    {"Command", "workDir", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Command", "when", .type = "Text", .flags = FIELD_OPTIONAL},

    {"RemovalStep", "action", .type = "Text"},
    {"RemovalStep", "dest", .type = "Text"},
    {"RemovalStep", "src", .type = "Text", .flags = FIELD_OPTIONAL},
    {"RemovalStep", "when", .type = "Text", .flags = FIELD_OPTIONAL | FIELD_MAY_LACK | FIELD_LATER,
     .since = SCHEMA_E9F9143},

    {"Removal", "steps", .type = "RemovalStep", .flags = FIELD_LIST},
    {"Removal", "commands", .type = "Command", .flags = FIELD_LIST},

    {"Migration", "from", .type = "Text"},
    {"Migration", "to", .type = "Text"},
    {"Migration", "ops", .type = "MigrationOp", .flags = FIELD_LIST},

    {"JudgementRef", "name", .type = "Text"},
    {"JudgementRef", "source", .type = "Text", .flags = FIELD_OPTIONAL},
    {"JudgementRef", "when", .type = "Text", .flags = FIELD_OPTIONAL},

    {"Module", "name", .type = "Text"},
    {"Module", "version", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Module", "description", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Module", "vars", .type = "VarDecl", .flags = FIELD_LIST},
    {"Module", "exports", .type = "VarExport", .flags = FIELD_LIST},
    {"Module", "prompts", .type = "Prompt", .flags = FIELD_LIST},
    {"Module", "steps", .type = "Step", .flags = FIELD_LIST},
    {"Module", "commands", .type = "Command", .flags = FIELD_LIST},
    {"Module", "dependencies", .type = "Dependency", .flags = FIELD_LIST},
    {"Module", "removal", .type = "Removal", .flags = FIELD_OPTIONAL | FIELD_MAY_LACK,
     .since = SCHEMA_2B4035B},
    {"Module", "migrations", .type = "Migration", .flags = FIELD_LIST | FIELD_MAY_LACK,
     .since = SCHEMA_B83079D},
    {"Module", "judgements", .type = "JudgementRef",
     .flags = FIELD_LIST | FIELD_MAY_LACK | FIELD_LATER, .since = SCHEMA_82B073B},

    {"VersionRange", "minimum", .type = "Text"},
    {"VersionRange", "before", .type = "Text"},

    {"RecipeReference", "recipe", .type = "Text"},
    {"RecipeReference", "source", .type = "Text", .flags = FIELD_OPTIONAL},
    {"RecipeReference", "versionRange", .type = "VersionRange", .flags = FIELD_OPTIONAL},

    {"RecipeModuleOverride", "module", .type = "Text"},
    {"RecipeModuleOverride", "vars", .type = "Pair", .flags = FIELD_LIST},

    {"Recipe", "name", .type = "Text"},
    {"Recipe", "version", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Recipe", "description", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Recipe", "modules", .type = "Dependency", .flags = FIELD_LIST | FIELD_NO_DEFAULT},
    {"Recipe", "vars", .type = "VarDecl", .flags = FIELD_LIST},
    {"Recipe", "prompts", .type = "Prompt", .flags = FIELD_LIST},
    {"Recipe", "extends", .type = "RecipeReference",
     .flags = FIELD_OPTIONAL | FIELD_MAY_LACK | FIELD_LATER, .since = SCHEMA_DBEFF0D},
    {"Recipe", "moduleOverrides", .type = "RecipeModuleOverride",
     .flags = FIELD_LIST | FIELD_MAY_LACK | FIELD_LATER, .since = SCHEMA_DBEFF0D},
    {"Recipe", "promptOverrides", .type = "Prompt",
     .flags = FIELD_LIST | FIELD_MAY_LACK | FIELD_LATER, .since = SCHEMA_DBEFF0D},
    {"Recipe", "judgements", .type = "JudgementRef",
     .flags = FIELD_LIST | FIELD_MAY_LACK | FIELD_LATER, .since = SCHEMA_82B073B},

    {"BlueprintFile", "src", .type = "Text"},
    {"BlueprintFile", "description", .type = "Text", .flags = FIELD_OPTIONAL},

    {"EntailedEdge", "blueprint", .type = "Text"},
    {"EntailedEdge", "from", .type = "Text"},
    {"EntailedEdge", "to", .type = "Text"},

    {"BlueprintMigration", "from", .type = "Text"},
    {"BlueprintMigration", "to", .type = "Text"},
    {"BlueprintMigration", "prompt", .type = "Text"},
    {"BlueprintMigration", "entails", .type = "EntailedEdge", .flags = FIELD_LIST | FIELD_MAY_LACK,
     .since = SCHEMA_014BB79},

    {"Launch", "provider", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Launch", "mode", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Launch", "model", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Launch", "effort", .type = "Text", .flags = FIELD_OPTIONAL, .since = SCHEMA_0E1B875},

    {"Blueprint", "name", .type = "Text"},
    {"Blueprint", "version", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Blueprint", "description", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Blueprint", "prompt", .type = "Text"},
    {"Blueprint", "vars", .type = "VarDecl", .flags = FIELD_LIST},
    {"Blueprint", "prompts", .type = "Prompt", .flags = FIELD_LIST},
    {"Blueprint", "baseModules", .type = "Dependency", .flags = FIELD_LIST},
    {"Blueprint", "files", .type = "BlueprintFile", .flags = FIELD_LIST},
    {"Blueprint", "allowedTools", .type = "Text", .flags = FIELD_OPTIONAL | FIELD_LIST},
    {"Blueprint", "tags", .type = "Text", .flags = FIELD_LIST},
    {"Blueprint", "migrations", .type = "BlueprintMigration", .flags = FIELD_LIST | FIELD_MAY_LACK,
     .since = SCHEMA_2DFFA05},
    {"Blueprint", "launch", .type = "Launch", .flags = FIELD_OPTIONAL | FIELD_MAY_LACK,
     .since = SCHEMA_0E1B875},
    {"Blueprint", "versionProbe", .type = "Text", .flags = FIELD_OPTIONAL | FIELD_MAY_LACK,
     .since = SCHEMA_49FF1E5},

    {"CommandVar", "name", .type = "Text"},
    {"CommandVar", "run", .type = "Text"},
    {"CommandVar", "workDir", .type = "Text", .flags = FIELD_OPTIONAL},
    {"CommandVar", "when", .type = "Text", .flags = FIELD_OPTIONAL},
    {"CommandVar", "trim", .type = "Bool", .fallback = "True"},
    {"CommandVar", "maxBytes", .type = "Natural", .flags = FIELD_OPTIONAL, .fallback = "Some 4096"},

    {"PromptGuidance", "title", .type = "Text"},
    {"PromptGuidance", "body", .type = "Text"},
    {"PromptGuidance", "when", .type = "Text", .flags = FIELD_OPTIONAL},

    {"AgentPrompt", "name", .type = "Text"},
    {"AgentPrompt", "version", .type = "Text", .flags = FIELD_OPTIONAL},
    {"AgentPrompt", "description", .type = "Text", .flags = FIELD_OPTIONAL},
    {"AgentPrompt", "prompt", .type = "Text"},
    {"AgentPrompt", "vars", .type = "VarDecl", .flags = FIELD_LIST},
    {"AgentPrompt", "prompts", .type = "Prompt", .flags = FIELD_LIST},
    {"AgentPrompt", "commandVars", .type = "CommandVar", .flags = FIELD_LIST},
    {"AgentPrompt", "guidance", .type = "PromptGuidance", .flags = FIELD_LIST},
    {"AgentPrompt", "files", .type = "BlueprintFile", .flags = FIELD_LIST},
    {"AgentPrompt", "allowedTools", .type = "Text", .flags = FIELD_OPTIONAL | FIELD_LIST},
    {"AgentPrompt", "tags", .type = "Text", .flags = FIELD_LIST},
    {"AgentPrompt", "launch", .type = "Launch", .flags = FIELD_OPTIONAL},

    {"FindingCategory", "name", .type = "Text"},
    {"FindingCategory", "severity", .type = "Severity", .fallback = "Severity.Medium"},
    {"FindingCategory", "description", .type = "Text", .flags = FIELD_OPTIONAL},

    {"Check", "name", .type = "Text"},
    {"Check", "question", .type = "Text"},
    {"Check", "concernWhen", .type = "Answer", .fallback = "Answer.Yes"},
    {"Check", "yesMeans", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Check", "noMeans", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Check", "categories", .type = "FindingCategory", .flags = FIELD_LIST},
    {"Check", "enforcement", .type = "Enforcement", .fallback = "Enforcement.Enforced"},
    {"Check", "blockingSeverity", .type = "Severity", .fallback = "Severity.High"},
    {"Check", "blockAt", .type = "Double", .fallback = "0.7"},
    {"Check", "passAt", .type = "Double", .fallback = "0.3"},
    {"Check", "gateBlockAt", .type = "Double", .fallback = "0.9"},
    {"Check", "gatePassAt", .type = "Double", .fallback = "0.05"},
    {"Check", "useGate", .type = "Bool", .fallback = "True"},

    {"JudgementEvidence", "scopes", .type = "EvidenceScope", .flags = FIELD_LIST,
     .fallback = "[EvidenceScope.StagedChanges, EvidenceScope.CommitRange]"},
    {"JudgementEvidence", "include", .type = "Text", .flags = FIELD_LIST},
    {"JudgementEvidence", "exclude", .type = "Text", .flags = FIELD_LIST},

    {"JudgementLimits", "maxFileBytes", .type = "Natural", .fallback = "262144"},
    {"JudgementLimits", "maxChunkBytes", .type = "Natural", .fallback = "49152"},
    {"JudgementLimits", "maxChunks", .type = "Natural", .fallback = "16"},
    {"JudgementLimits", "maxAttempts", .type = "Natural", .fallback = "3"},
    {"JudgementLimits", "timeoutSeconds", .type = "Natural", .fallback = "120"},
    {"JudgementLimits", "maxFindings", .type = "Natural", .fallback = "20"},

    {"Judgement", "name", .type = "Text"},
    {"Judgement", "version", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Judgement", "description", .type = "Text", .flags = FIELD_OPTIONAL},
    {"Judgement", "instructions", .type = "Text", .fallback = "\"\""},
    {"Judgement", "evidence", .type = "JudgementEvidence", .fallback = "JudgementEvidence.default"},
    {"Judgement", "limits", .type = "JudgementLimits", .fallback = "JudgementLimits.default"},
    {"Judgement", "deterministicChecks", .type = "DeterministicCheck", .flags = FIELD_LIST},
    {"Judgement", "checks", .type = "Check", .flags = FIELD_LIST | FIELD_NO_DEFAULT},

    {.record = NULL},
};

/* Each comes after those that it uses. `exported` is when it joined the package. */
static const struct {
    const char *name;
    schema_version exported;
    const char *alternatives; /* of a union */
} members[] = {
    {"Pair", SCHEMA_UNKNOWN, NULL},
    {"VarDecl", SCHEMA_6DF1496, NULL},
    {"Prompt", SCHEMA_6DF1496, NULL},
    {"Dependency", SCHEMA_6DF1496, NULL},
    {"VarExport", SCHEMA_6DF1496, NULL},
    {"Step", SCHEMA_6DF1496, NULL},
    {"Action", SCHEMA_UNKNOWN, "Apply : Text | Checkout : Text"},
    {"Command", SCHEMA_6DF1496, NULL},
    {"RemovalStep", SCHEMA_2B4035B, NULL},
    {"Removal", SCHEMA_2B4035B, NULL},
    {"MigrationOp", SCHEMA_B83079D,
     "MoveFile : { src : Text, dest : Text } | MoveDir : { src : Text, dest : Text } | "
     "DeleteFile : { path : Text } | DeleteDir : { path : Text } | "
     "RunCommand : { run : Text, workDir : Optional Text }"},
    {"Migration", SCHEMA_B83079D, NULL},
    {"JudgementRef", SCHEMA_82B073B, NULL},
    {"Module", SCHEMA_6DF1496, NULL},
    {"VersionRange", SCHEMA_UNKNOWN, NULL},
    {"RecipeReference", SCHEMA_DBEFF0D, NULL},
    {"RecipeModuleOverride", SCHEMA_DBEFF0D, NULL},
    {"Recipe", SCHEMA_B83079D, NULL},
    {"BlueprintFile", SCHEMA_UNKNOWN, NULL},
    {"EntailedEdge", SCHEMA_014BB79, NULL},
    {"BlueprintMigration", SCHEMA_2DFFA05, NULL},
    {"Launch", SCHEMA_0E1B875, NULL},
    {"Blueprint", SCHEMA_A0FBA0D, NULL},
    {"CommandVar", SCHEMA_2DFFA05, NULL},
    {"PromptGuidance", SCHEMA_2DFFA05, NULL},
    {"AgentPrompt", SCHEMA_2DFFA05, NULL},
    {"Answer", SCHEMA_50FA7BB, "Yes | No"},
    {"Enforcement", SCHEMA_50FA7BB, "Enforced | Advisory"},
    {"Severity", SCHEMA_50FA7BB, "Info | Low | Medium | High | Critical"},
    {"EvidenceScope", SCHEMA_50FA7BB, "StagedChanges | CommitRange"},
    {"DeterministicCheck", SCHEMA_50FA7BB, "SecretScan"},
    {"FindingCategory", SCHEMA_50FA7BB, NULL},
    {"Check", SCHEMA_50FA7BB, NULL},
    {"JudgementEvidence", SCHEMA_50FA7BB, NULL},
    {"JudgementLimits", SCHEMA_50FA7BB, NULL},
    {"Judgement", SCHEMA_50FA7BB, NULL},
};

/* What a member holds beside `Type` and `default`, or a union beside its first alternatives. */
static const struct {
    const char *owner;
    const char *entry;
    schema_version since;
} extras[] = {
    {"Blueprint", "BlueprintFile", SCHEMA_A0FBA0D},
    {"Blueprint", "Launch", SCHEMA_0E1B875},
    {"AgentPrompt", "PromptGuidance", SCHEMA_2DFFA05},
    {"AgentPrompt", "PromptFile = BlueprintFile", SCHEMA_2DFFA05},
    {"AgentPrompt", "Launch", SCHEMA_2DFFA05},
    {"Command", "Action", SCHEMA_7D02695},
    {"MigrationOp", "RemoveLine : { path : Text, line : Text }", SCHEMA_82B073B},
    {"Judgement",
     "Check, FindingCategory, Evidence = JudgementEvidence, Limits = JudgementLimits, Answer, "
     "Enforcement, Severity, EvidenceScope, DeterministicCheck",
     SCHEMA_50FA7BB},
};

static int find_member(const char *name)
{
    for (int i = 0; i < (int)ABP_COUNT(members); i++)
        if (strcmp(members[i].name, name) == 0)
            return i;
    return -1;
}

bool seihou_schema_is_union(const char *type)
{
    int member = find_member(type);
    return member >= 0 && members[member].alternatives;
}

static bool belongs(const schema_field *field, const char *record, schema_version version)
{
    return strcmp(field->record, record) == 0 && field->since <= version &&
           (!field->dropped || version < field->dropped);
}

/* The field's type inside any Optional. */
static void add_type(abp_buffer *out, const schema_field *field)
{
    bool record = find_member(field->type) >= 0 && !seihou_schema_is_union(field->type);
    abp_buffer_printf(out, "(%s%s%s)", field->flags & FIELD_LIST ? "List " : "", field->type,
                      record ? ".Type" : "");
}

static void add_defaults(abp_buffer *out, const char *record, schema_version version)
{
    size_t start = out->size;
    for (const schema_field *field = seihou_schema_fields; field->record; field++) {
        if (!belongs(field, record, version) || field->flags & FIELD_NO_DEFAULT)
            continue;
        if (field->fallback) {
            abp_buffer_printf(out, ", %s = %s", field->name, field->fallback);
        } else if (field->flags & (FIELD_OPTIONAL | FIELD_LIST)) {
            abp_buffer_printf(out, ", %s = %s ", field->name,
                              field->flags & FIELD_OPTIONAL ? "None" : "[] :");
            add_type(out, field);
        }
    }
    abp_buffer_add_text(out, out->size == start ? "=" : "");
}

static void add_extras(abp_buffer *out, const char *owner, const char *separator,
                       schema_version version)
{
    for (size_t i = 0; i < ABP_COUNT(extras); i++)
        if (strcmp(extras[i].owner, owner) == 0 && extras[i].since <= version)
            abp_buffer_printf(out, "%s %s", separator, extras[i].entry);
}

static void add_union(abp_buffer *out, size_t member, schema_version version)
{
    abp_buffer_printf(out, "let %s = < %s", members[member].name, members[member].alternatives);
    add_extras(out, members[member].name, " |", version);
    abp_buffer_add_text(out, " >\n");
}

static void add_record(abp_buffer *out, const char *record, schema_version version)
{
    abp_buffer_printf(out, "let %s = { Type = {", record);
    for (const schema_field *field = seihou_schema_fields; field->record; field++) {
        if (belongs(field, record, version)) {
            abp_buffer_printf(out, ", %s : %s", field->name,
                              field->flags & FIELD_OPTIONAL ? "Optional " : "");
            add_type(out, field);
        }
    }
    abp_buffer_add_text(out, "}, default = {");
    add_defaults(out, record, version);
    abp_buffer_add_text(out, "}");
    add_extras(out, record, ",", version);
    abp_buffer_add_text(out, "}\n");
}

/* A member can serve as a field's type before the package has it. */
static bool may_be_used(size_t member, schema_version version)
{
    bool is_used =
        members[member].exported <= version || members[member].exported == SCHEMA_UNKNOWN;
    for (size_t i = 0; i < ABP_COUNT(extras); i++)
        is_used |= extras[i].since <= version && strcmp(extras[i].entry, members[member].name) == 0;
    return is_used;
}

abp_span seihou_schema_source(abp_arena *arena, const char *pin)
{
    schema_version version = SCHEMA_6DF1496;
    while (version < SCHEMA_UNKNOWN && strcmp(seihou_schema_pins[version], pin) != 0)
        version++;
    if (version == SCHEMA_UNKNOWN)
        return ABP_NO_SPAN;
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; i < ABP_COUNT(members); i++) {
        if (!may_be_used(i, version))
            continue;
        if (members[i].alternatives)
            add_union(&out, i, version);
        else
            add_record(&out, members[i].name, version);
    }
    abp_buffer_add_text(&out, "in {");
    for (size_t i = 0; i < ABP_COUNT(members); i++)
        if (members[i].exported <= version)
            abp_buffer_printf(&out, ", %s", members[i].name);
    abp_buffer_add_text(&out, "}");
    return abp_buffer_span(&out);
}
