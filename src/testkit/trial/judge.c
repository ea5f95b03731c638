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

/* A traceback ends with its cause. */
static const char *last_words(trial_decoder *d)
{
    abp_span rest = heard(d, heard(d, FILE_ERRORS).size ? FILE_ERRORS : FILE_OUTPUT);
    abp_span line = rest;
    while (rest.data)
        line = abp_span_split(&rest, '\n');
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

static trial_verdict by_exit(trial_decoder *d, bool is_strict)
{
    const char *word = expected_word(&d->made);
    if (WIFSIGNALED(d->status))
        return failed(TRIAL_CRASHED, abp_format(&d->scratch, "it was ended by signal %d (%s)%s",
                                                WTERMSIG(d->status), strsignal(WTERMSIG(d->status)),
                                                last_words(d)));
    if (d->takes_lines || WEXITSTATUS(d->status) > 1)
        return failed(TRIAL_CRASHED, abp_format(&d->scratch, "it exited with code %d%s",
                                                WEXITSTATUS(d->status), last_words(d)));
    return by_verdict(d, WEXITSTATUS(d->status) == 0,
                      is_strict && !has_word(heard(d, FILE_OUTPUT), word) &&
                          !has_word(heard(d, FILE_ERRORS), word));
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

trial_verdict trial_judge(trial_decoder *d, trial_end end, bool is_strict)
{
    if (end == TRIAL_FLOODED)
        return failed(TRIAL_CRASHED, "it was ended for printing over a megabyte");
    if (end == TRIAL_TIMED_OUT)
        return failed(TRIAL_LATE, d->unsent.size ? "it did not read its input" : NULL);
    return (end == TRIAL_ANSWERED ? by_line : by_exit)(d, is_strict);
}
