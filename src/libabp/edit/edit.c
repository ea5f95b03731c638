#include "edit/edit.h"

#include "base/typed.h"

bool abp_edit_begin(abp_edit *e, const char *input, abp_span text, const char *blank,
                    abp_result *result)
{
    if (!result || (!text.data && text.size)) {
        abp_result_refuse(result, "the text is NULL");
        return false;
    }
    bool is_blank =
        !text.size || (text.size <= ABP_MAX_SIZE &&
                       !abp_utf8_skip(abp_typed_text(text).text, abp_is_white_space).size);
    *e = (abp_edit){
        .result = result,
        .source = {is_blank ? abp_span_of(blank) : text, ABP_SETTING_TEXT, .input = input}};
    abp_result_begin(result, &e->work, &e->pass);
    return true;
}

void abp_edit_note(abp_edit *e, const char *format, ...)
{
    abp_buffer text = {.arena = &e->work};
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    abp_result_add(e->result, &(abp_finding){ABP_NOTE, .message = abp_buffer_text(&text)});
    e->has_changed = true;
}

abp_status abp_edit_refuse(abp_edit *e)
{
    return abp_result_end(
        e->result, abp_refuse_setting(e->result, &e->pass, &e->source, e->source.input), &e->pass);
}

/* A file that no verifier could load would lock everything out. */
abp_status abp_edit_end(abp_edit *e, abp_edit_reader *reads_back, abp_span made)
{
    if (e->has_changed && !e->work.exhausted && !reads_back(&e->pass, made)) {
        const char *reason = e->pass.denial.reason;
        abp_result_clear(e->result);
        e->pass.denial.reason =
            abp_format(&e->result->arena, "the edited file could not be read again: %s", reason);
        return abp_result_end(e->result, ABP_BAD_ARGUMENT, &e->pass);
    }
    abp_result_set_output(e->result, &e->work, e->has_changed ? made : e->source.text);
    return abp_result_end(e->result, ABP_OK, &e->pass);
}
