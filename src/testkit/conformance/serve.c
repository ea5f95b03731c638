#include "testkit/conformance/serve.h"

#include "files/read.h"
#include "files/write.h"
#include "testkit/conformance/dispatch.h"
#include "json/canonical.h"
#include "json/write.h"

#include <stdio.h>
#include <unistd.h>

/* With its line feed. */
enum { LONGEST_LINE = 5000000 };

typedef struct session {
    const corpus *loaded;
    abp_arena work; /* for one line */
    char piece[BUFSIZ];
    abp_span unread; /* of the piece */
} session;

/* Each function here returns NULL, or why the session must end. */

/* Unlike getline(), it stops at the limit. At the end of the input the line is empty. */
static const char *read_line(session *s, char *buffer, abp_span *line)
{
    *line = (abp_span){buffer, 0};
    while (!abp_span_ends_with(*line, "\n")) {
        if (line->size == LONGEST_LINE)
            return "longer than 5,000,000 bytes";
        if (!s->unread.size) {
            s->unread.data = s->piece;
            int error = file_read_some(STDIN_FILENO, s->piece, sizeof s->piece, &s->unread.size);
            if (error)
                return strerror(error);
            if (!s->unread.size)
                return line->size ? "the input ends without a line feed" : NULL;
        }
        buffer[line->size++] = *s->unread.data;
        s->unread = abp_span_after(s->unread, 1);
    }
    return NULL;
}

static const char *send(session *s, abp_buffer *line)
{
    abp_buffer_add_char(line, '\n');
    if (s->work.exhausted)
        return abp_status_text(ABP_NO_MEMORY);
    if (line->size > LONGEST_LINE)
        return "the response would be longer than 5,000,000 bytes";
    int error = file_write(STDOUT_FILENO, abp_buffer_span(line));
    return error ? abp_format(s->loaded->arena, "cannot write the output: %s", strerror(error))
                 : NULL;
}

/* Our own view is sent even on a mismatch, so that the harness can say what differs. */
static const char *shake_hands(session *s, const abp_json *theirs)
{
    abp_buffer ours = {.arena = &s->work};
    abp_put_open(&ours, '{');
    abp_put_text(abp_put_name(&ours, "corpus_digest"), s->loaded->digest.text);
    abp_put_text(abp_put_name(&ours, "protocol"), "agent-blueprint-protocol-conformance-execution");
    abp_put_text(abp_put_name(&ours, "registry_digest"), s->loaded->registry_digest.text);
    abp_put_integer(abp_put_name(&ours, "version"), 1);
    abp_put_close(&ours, '}');
    bool same = abp_span_equal(abp_buffer_span(&ours), abp_json_canonical(&s->work, theirs));
    const char *fault = send(s, &ours);
    return fault || same ? fault : "the handshake names another protocol, corpus or registry";
}

static const char *answer(session *s, const abp_json *request)
{
    const abp_json *id = abp_json_get(request, "id");
    const abp_json *input = abp_json_get(request, "input");
    abp_span surface = abp_json_text(abp_json_get(request, "surface"));
    if (abp_json_count(request) != 3 || !abp_json_is(id, ABP_JSON_STRING) || !surface.data ||
        !abp_json_is(input, ABP_JSON_OBJECT))
        return "a request has exactly the strings id and surface, and the object input";
    const abp_json *result;
    abp_status status = dispatch_case(&s->work, &s->loaded->files, surface, input, &result);
    if (status != ABP_OK)
        return abp_status_text(status);
    abp_buffer response = {.arena = &s->work};
    abp_put_open(&response, '{');
    abp_put_value(abp_put_name(&response, "id"), id);
    abp_put_value(abp_put_name(&response, "result"), result);
    abp_put_close(&response, '}');
    return send(s, &response);
}

static const char *handle_line(session *s, abp_span line, bool first)
{
    abp_pass pass;
    abp_document document;
    abp_arena_reset(&s->work);
    abp_pass_init(&pass, &s->work);
    if (!abp_json_parse(&pass, line, &abp_open_limits, &document))
        return s->work.exhausted ? abp_status_text(ABP_NO_MEMORY) : pass.denial.reason;
    return first ? shake_hands(s, document.root) : answer(s, document.root);
}

const char *serve_requests(const corpus *loaded)
{
    char *buffer = abp_arena_alloc(loaded->arena, LONGEST_LINE);
    if (!buffer)
        return abp_status_text(ABP_NO_MEMORY);
    session s = {.loaded = loaded};
    abp_arena_init(&s.work, NULL);
    const char *fault;
    size_t number = 0;
    abp_span line;
    do {
        number++;
        fault = read_line(&s, buffer, &line);
        if (!fault && line.size)
            fault = handle_line(&s, line, number == 1);
    } while (!fault && line.size);
    abp_arena_free(&s.work);
    return fault ? abp_format(loaded->arena, "line %zu: %s", number, fault) : NULL;
}
