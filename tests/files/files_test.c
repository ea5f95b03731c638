#include "files/lines.h"
#include "files/path.h"
#include "files/read.h"
#include "files/replace.h"
#include "files/walk.h"
#include "files/write.h"
#include "support/table.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch[] = "/tmp/abp-files-XXXXXX";

static void enter_scratch(void)
{
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
    umask(022);
}

static file_step remove_entry(void *context, const file_entry *entry)
{
    if (entry->type == FILE_DIRECTORY)
        file_walk(entry->path, remove_entry, context);
    remove(entry->path);
    return FILE_SKIP;
}

static void remove_scratch(void)
{
    file_walk(scratch, remove_entry, NULL);
    rmdir(scratch);
}

TestSuite(files, .init = enter_scratch, .fini = remove_scratch);

static int put(const char *path, const char *text)
{
    return file_replace(test_arena(), path, abp_span_of(text));
}

static const char *get(const char *path, size_t limit)
{
    abp_span bytes;
    cr_assert_eq(file_read(test_arena(), path, limit, &bytes), 0, "%s", path);
    return bytes.data;
}

/* Standard input becomes a pipe that holds `text`. Returns the end to write to. */
static int feed(const char *text)
{
    int ends[2];
    cr_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    cr_assert_eq(write(ends[1], text, strlen(text)), (ssize_t)strlen(text));
    return ends[1];
}

Test(files, are_read_to_one_byte_past_the_limit)
{
    cr_assert(put("a", "12345") == 0 && put("empty", "") == 0);
    cr_expect_str_eq(get("a", 5), "12345");
    cr_expect_str_eq(get("a", 2), "123");
    cr_expect_str_eq(get("empty", 0), "");
    close(feed(test_repeat("a", 40000)));
    cr_expect_eq(strlen(get("-", 50000)), 40000);
    feed("never ends");
    cr_expect_str_eq(get("-", 4), "never");
}

Test(files, that_cannot_be_read_give_their_cause)
{
    abp_span bytes;
    cr_assert(put("a", "1") == 0 && mkfifo("pipe", 0600) == 0);
    cr_expect_eq(file_read(test_arena(), "none", 9, &bytes), ENOENT);
    cr_expect_eq(file_read(test_arena(), ".", 9, &bytes), EISDIR);
    cr_expect_eq(file_read_regular(test_arena(), "pipe", 9, &bytes), ENOTSUP);
    cr_expect_eq(file_read_regular(test_arena(), "-", 9, &bytes), ENOENT);
    test_arena()->budget = 0;
    cr_expect_eq(file_read_regular(test_arena(), "a", 9, &bytes), ENOMEM);
}

static bool take_line(void *context, abp_span line, size_t number)
{
    abp_buffer_printf(context, "%zu:%s ", number, test_text(line));
    return !abp_span_is(line, "stop");
}

static bool stop_once_fed(void *context)
{
    return ((abp_buffer *)context)->size == 0;
}

static const char *lines_in(const char *path)
{
    abp_buffer seen = {.arena = test_arena()};
    file_line_reader reader = {take_line, stop_once_fed, &seen, 4};
    return file_read_lines(path, false, &reader) ? "error" : abp_buffer_text(&seen);
}

static const char *lines_of(const char *text)
{
    cr_assert_eq(put("lines", text), 0);
    return lines_in("lines");
}

Test(files, are_split_into_numbered_lines_of_bounded_size)
{
    const test_row rows[] = {
        {"", ""},
        {"a\r\n\nb", "1:a 2: 3:b "},
        {"abcd\r\nabcdefg\n", "1:abcd 2:abcde "},
        {"a\nstop\nb\n", "1:a 2:stop "},
        {test_format("%s\nb\n", test_repeat("a", 400000)), "1:aaaaa 2:b "},
    };
    test_rows(lines_of, rows, ABP_COUNT(rows));
    for (size_t size = (1 << 17) - 8; size < 1 << 17; size++) /* a line across two reads */
        cr_expect_str_eq(lines_of(test_format("%s\nabcd\r\n", test_repeat("a", size))),
                         "1:aaaaa 2:abcd ");
    cr_expect_str_eq(lines_in("none"), "error");
    feed("a\nunfinished");
    cr_expect_str_eq(lines_in("-"), "1:a 2:unfin ");
}

static file_step note_entry(void *context, const file_entry *entry)
{
    abp_buffer_printf(context, "%s%c%s ", entry->relative, "./@|"[entry->type],
                      entry -> error ? "!" : "");
    if (strcmp(entry->name, "gone") == 0 && rmdir(entry->path) == 0)
        unlink("gone too");
    if (strcmp(entry->name, "stop") == 0)
        return FILE_STOP;
    return strcmp(entry->name, "skip") == 0 ? FILE_SKIP : FILE_CONTINUE;
}

static const char *listing(const char *root)
{
    abp_buffer seen = {.arena = test_arena()};
    return file_walk(root, note_entry, &seen) ? "error" : abp_buffer_text(&seen);
}

Test(files, are_walked_in_byte_order_without_following_links)
{
    cr_assert(!mkdir("a", 0700) && !mkdir("skip", 0700) && !mkdir("t", 0700) &&
              !mkdir("gone", 0700));
    cr_assert(!put("a/b", "") && !put("Z", "") && !put("skip/c", "") && !put("t/stop", "") &&
              !put("u", "") && !put("gone too", "") && !symlink(".", "link") &&
              !mkfifo("pipe", 0600));
    const test_row rows[] = {
        {".", "Z. a/ a/b. gone/ gone/! gone too|! link@ pipe| skip/ t/ t/stop. "},
        {"a/", "b. "},
        {"Z", "error"},
    };
    test_rows(listing, rows, ABP_COUNT(rows));
    cr_expect(file_is_directory("link") && !file_is_directory("Z") && !file_is_directory("-"));
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mode & 0777 : 0;
}

Test(files, are_replaced_through_a_link_and_keep_their_permissions)
{
    const char *failed = NULL;
    cr_assert(!put("a", "old") && !chmod("a", 0640) && !symlink("a", "link"));
    cr_expect_eq(file_create_all(test_arena(), &(file_plan){"a", "new", true}, 1, &failed), EEXIST);
    cr_assert(!put("link", "new") && !put("b", ""));
    cr_expect_str_eq(get("a", 9), "new");
    cr_expect(mode_of("a") == 0640 && mode_of("b") == 0644);
    cr_expect_str_eq(listing("."), "a. b. link@ ");
}

Test(files, are_left_as_they_were_when_writing_fails)
{
    struct rlimit size;
    cr_assert(!put("a", "old") && !getrlimit(RLIMIT_FSIZE, &size));
    cr_expect(put("none/a", "") == ENOENT && put("a/b", "") == ENOTDIR && put(".", "") == EISDIR);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, size.rlim_max});
    int error = put("a", "too large");
    setrlimit(RLIMIT_FSIZE, &size);
    cr_expect_eq(error, EFBIG);
    cr_expect_str_eq(get("a", 9), "old");
    cr_expect_str_eq(listing("."), "a. ");
}

Test(files, that_are_pipes_are_written_in_place)
{
    char got[8] = "";
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    cr_assert(!put("pipe", "text") && read(reader, got, sizeof got) == 4);
    cr_expect_str_eq(got, "text");
}

Test(files, a_file_beyond_4_gib_is_read_up_to_the_limit)
{
    int fd = open("large", O_WRONLY | O_CREAT, 0600);
    cr_assert(fd >= 0 && ftruncate(fd, (off_t)(INT64_C(1) << 32) + 1) == 0 && close(fd) == 0);
    file_stream stream;
    abp_span bytes;
    cr_assert_eq(file_open("large", true, &stream), 0);
    cr_assert_eq(file_read_rest(test_arena(), &stream, 100, &bytes), 0);
    cr_expect_eq(bytes.size, 101);
    close(stream.fd);
}
