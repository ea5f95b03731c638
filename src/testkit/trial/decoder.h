/* A decoder under test, which is another program. It has one case at a time, and never blocks us.
 */
#ifndef ABP_TESTKIT_TRIAL_DECODER_H
#define ABP_TESTKIT_TRIAL_DECODER_H

#include "files/program.h"
#include "testkit/mutate/case.h"

#include <poll.h>

typedef enum trial_end {
    TRIAL_PENDING,
    TRIAL_ANSWERED, /* with a line */
    TRIAL_EXITED,
    TRIAL_TIMED_OUT,
    TRIAL_FLOODED,
} trial_end;

/* The caller sets the first three, and makes each case in `scratch`. */
typedef struct trial_decoder {
    const char *const *command;
    const char *path; /* the file that the command names, or NULL for standard input */
    bool takes_lines;

    bool is_leaving;
    bool left_children;   /* in this case; they have been ended */
    bool read_some_input; /* in any case so far */
    int status;           /* as of waitpid(), after TRIAL_EXITED */
    abp_arena scratch;
    mutate_case made;
    file_child child; /* its pid is 0 while none runs */
    abp_span unsent;
    abp_buffer heard[FILE_STREAMS];
    int64_t deadline;
} trial_decoder;

/* Gives it `made`, after starting it if need be. Returns 0 or an errno value. */
int trial_ask(trial_decoder *decoder, int64_t deadline);

/* Ends the input of one that takes lines. Its last case stays in `made`. */
void trial_dismiss(trial_decoder *decoder, int64_t deadline);

/* What to poll for, and then what has come of that. It has been stopped unless it answered. */
void trial_watch(const trial_decoder *decoder, struct pollfd waits[FILE_STREAMS]);
trial_end trial_attend(trial_decoder *decoder, const struct pollfd waits[FILE_STREAMS],
                       bool may_have_exited, int64_t now);

/* Ends it, if it runs, and all that it has started. */
void trial_stop(trial_decoder *decoder);

#endif
