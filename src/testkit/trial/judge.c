#include "testkit/trial/judge.h"

#include "base/safe.h"
#include "base/utf8.h"

#include <sys/wait.h>

static const char *expected_word(const mutate_case *made)
{
    return made->code ? abp_code_name(made->code) : made->digest.text;
}

static abp_span heard(const trial_decoder *d, size_t stream)
{
    return abp_utf8_trim(abp_buffer_span(&d->heard[stream]), abp_is_white_space);
}

/* The last line, or better the last that names an error and is no frame of a traceback. */
static const char *last_words(trial_decoder *d)
{
    abp_span rest = heard(d, heard(d, FILE_ERRORS).size ? FILE_ERRORS : FILE_OUTPUT);
    abp_span line = rest;
    abp_span cause = ABP_NO_SPAN;
    while (rest.data) {
        line = abp_span_split(&rest, '\n');
        if ((abp_span_contains(line, "Error") || abp_span_contains(line, "Exception")) &&
            !abp_is_white_space((unsigned char)*line.data))
            cause = line;
    }
    line = cause.data ? cause : line;
    return line.size ? abp_format(&d->scratch, "; it said: %s", abp_excerpt(&d->scratch, line))
                     : "";
}

static trial_verdict failed(trial_kind kind, const char *message)
{
    return (trial_verdict){kind, .message = message};
}

static trial_verdict by_verdict(trial_decoder *d, bool says_valid, bool lacks_word)
{
    if (says_valid != !d->made.code)
        return says_valid ? failed(TRIAL_ACCEPTED, NULL)
                          : failed(TRIAL_REFUSED,
                                   abp_format(&d->scratch, "the input is valid%s", last_words(d)));
    if (!lacks_word)
        return (trial_verdict){.kind = TRIAL_RIGHT};
    return failed(TRIAL_WRONG_ANSWER, abp_format(&d->scratch, "it did not give %s%s",
                                                 expected_word(&d->made), last_words(d)));
}

static bool is_in_word(char c)
{
    return abp_is_alphanumeric(c) || c == '_';
}

/* As a whole word, so that one code does not pass for another that it ends with. */
static bool has_word(abp_span text, const char *word)
{
    size_t size = strlen(word);
    for (size_t i = 0; i + size <= text.size; i++)
        if (memcmp(text.data + i, word, size) == 0 && !(i && is_in_word(text.data[i - 1])) &&
            !(i + size < text.size && is_in_word(text.data[i + size])))
            return true;
    return false;
}

/* A traceback quotes source code, which may hold the word by chance. */
static bool gives_word(const trial_decoder *d, const char *word)
{
    abp_span errors = heard(d, FILE_ERRORS);
    bool is_traceback = abp_span_contains(errors, "Traceback (most recent call last)") ||
                        abp_span_contains(errors, "\n    at ") ||
                        abp_span_contains(errors, "\n\tat ");
    return has_word(heard(d, FILE_OUTPUT), word) || (!is_traceback && has_word(errors, word));
}

static bool has_crashed(const trial_decoder *d)
{
    return WIFSIGNALED(d->status) || WEXITSTATUS(d->status) > 1;
}

static trial_verdict crashed(trial_decoder *d, const char *when)
{
    if (WIFSIGNALED(d->status))
        return failed(TRIAL_CRASHED, abp_format(&d->scratch, "%sit was ended by signal %d (%s)%s",
                                                when, WTERMSIG(d->status),
                                                strsignal(WTERMSIG(d->status)), last_words(d)));
    return failed(TRIAL_CRASHED, abp_format(&d->scratch, "%sit exited with code %d%s", when,
                                            WEXITSTATUS(d->status), last_words(d)));
}

static trial_verdict by_exit(trial_decoder *d, bool is_strict)
{
    if (d->takes_lines || has_crashed(d))
        return crashed(d, "");
    return by_verdict(d, WEXITSTATUS(d->status) == 0,
                      is_strict && !gives_word(d, expected_word(&d->made)));
}

static trial_verdict by_line(trial_decoder *d, bool is_strict)
{
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, &d->scratch);
    abp_span line = heard(d, FILE_OUTPUT);
    const abp_json *answer =
        abp_json_parse(&pass, line, &abp_open_limits, &document) ? document.root : NULL;
    const abp_json *verdict = abp_json_get(answer, "verdict");
    const abp_json *id = abp_json_get(answer, "id");
    bool says_valid = abp_json_text_is(verdict, "valid");
    if ((!says_valid && !abp_json_text_is(verdict, "invalid")) ||
        (id && !abp_json_text_is(id, d->made.id)))
        return (trial_verdict){TRIAL_WRONG_ANSWER, true,
                               abp_format(&d->scratch, "this is not one line with its verdict: %s",
                                          abp_excerpt(&d->scratch, line))};
    const abp_json *word = abp_json_get(answer, says_valid ? ABP_M_CONTENT_DIGEST : "code");
    return by_verdict(d, says_valid, is_strict && !abp_json_text_is(word, expected_word(&d->made)));
}

/* A sanitizer tells of a leak only now, and an answer too many shows that earlier ones were
 * shifted. */
static trial_verdict by_leaving(trial_decoder *d, trial_end end)
{
    if (abp_span_contains(heard(d, FILE_OUTPUT), "\"verdict\""))
        return failed(TRIAL_WRONG_ANSWER,
                      abp_format(&d->scratch, "after its last answer it wrote more: %s",
                                 abp_excerpt(&d->scratch, heard(d, FILE_OUTPUT))));
    return end == TRIAL_EXITED && has_crashed(d) ? crashed(d, "after its last answer ")
                                                 : (trial_verdict){.kind = TRIAL_RIGHT};
}

trial_verdict trial_judge(trial_decoder *d, trial_end end, bool is_strict)
{
    if (end == TRIAL_FLOODED)
        return failed(TRIAL_CRASHED, "it was ended for printing over a megabyte");
    if (d->is_leaving)
        return by_leaving(d, end);
    if (end == TRIAL_TIMED_OUT)
        return failed(TRIAL_LATE, abp_format(&d->scratch, "it %s%s",
                                             d->unsent.size ? "did not read its input"
                                                            : "gave no verdict in time",
                                             last_words(d)));
    return (end == TRIAL_ANSWERED ? by_line : by_exit)(d, is_strict);
}
