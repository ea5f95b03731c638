#include "formats/source/excuse.h"

#include "crypto/digest.h"
#include "files/read.h"

enum { LARGEST_TEXT = 16 << 20 };

/* Whether `start` and then `text`, with each line ended by `ending` if given, has the digest. */
static bool hashes_to(abp_span digest, const char *start, abp_span text, const char *ending)
{
    abp_hash hash;
    abp_hash_start(&hash, ABP_NO_DOMAIN);
    abp_hash_add(&hash, abp_span_of(start));
    while (ending && memchr(text.data, '\n', text.size)) {
        abp_span line = abp_span_split(&text, '\n');
        line.size -= abp_span_ends_with(line, "\r");
        abp_hash_add(&hash, line);
        abp_hash_add(&hash, abp_span_of(ending));
    }
    abp_hash_add(&hash, text);
    return abp_span_is(digest, abp_hash_finish(&hash).text);
}

static const char *excuse_text(abp_span text, abp_span digest)
{
    if (hashes_to(digest, "", text, "\n") || hashes_to(digest, "", text, "\r\n"))
        return "only its line endings differ";
    abp_span bare = abp_utf8_skip_bom(text);
    const char *mark = bare.size == text.size ? "\xEF\xBB\xBF" : "";
    if (hashes_to(digest, mark, bare, NULL))
        return "only a byte order mark differs";
    if (hashes_to(digest, mark, bare, "\n") || hashes_to(digest, mark, bare, "\r\n"))
        return "only its line endings and a byte order mark differ";
    return NULL;
}

const char *source_excuse(const source_file *file, abp_span digest)
{
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    abp_span text;
    bool is_text = file->type == FILE_REGULAR &&
                   file_read_regular(&scratch, file->path, LARGEST_TEXT, &text) == 0 &&
                   text.size <= LARGEST_TEXT;
    const char *excuse = is_text ? excuse_text(text, digest) : NULL;
    abp_arena_free(&scratch);
    return excuse;
}
