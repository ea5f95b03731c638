#include "cli/batch/pool.h"

#include "cli/batch/tally.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

enum { SLOTS_PER_JOB = 4, MOST_LINES = 512, MOST_FILES = 32, MOST_BYTES = 1 << 19 };

typedef struct slot {
    batch batch;
    bool is_checked;
} slot;

typedef struct worker {
    batch_pool *pool;
    cli_client client;
    abp_arena scratch;
    pthread_t thread;
} worker;

struct batch_pool {
    const cli_client *client;
    batch_job job;
    batch_style style;
    worker *workers;
    size_t limit;
    size_t jobs;
    size_t ready;   /* workers that have a client */
    size_t running; /* and a thread */
    slot *slots;
    size_t slot_count;
    batch_tally tally; /* belongs to whoever is printing */

    /* Batches are numbered as they are filled: printed <= taken <= filled. */
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pthread_cond_t has_room;
    size_t filled;
    size_t taken;
    size_t printed;
    bool is_printing;
    bool is_closed;
    int error;
};

static slot *slot_of(const batch_pool *pool, size_t number)
{
    return &pool->slots[number % pool->slot_count];
}

/* The lock is held on entry and on return, but not while writing. */
static void print_in_order(batch_pool *pool)
{
    if (pool->is_printing)
        return;
    pool->is_printing = true;
    for (slot *next; (next = slot_of(pool, pool->printed))->is_checked;) {
        int error = pool->error;
        pthread_mutex_unlock(&pool->lock);
        error = error ? error : batch_tally_print(&pool->tally, &next->batch);
        batch_clear(&next->batch);
        pthread_mutex_lock(&pool->lock);
        pool->error = error;
        next->is_checked = false;
        pool->printed++;
        pthread_cond_signal(&pool->has_room);
    }
    pool->is_printing = false;
}

/* The lock is held on entry and on return, but not while checking. */
static void check_next(batch_pool *pool, worker *w)
{
    slot *mine = slot_of(pool, pool->taken++);
    pthread_mutex_unlock(&pool->lock);
    batch_check(&mine->batch, &w->client, &w->scratch, pool->job, &pool->style);
    pthread_mutex_lock(&pool->lock);
    mine->is_checked = true;
    print_in_order(pool);
}

static void *work(void *context)
{
    worker *w = context;
    batch_pool *pool = w->pool;
    pthread_mutex_lock(&pool->lock);
    while (pool->taken < pool->filled || !pool->is_closed) {
        if (pool->taken < pool->filled)
            check_next(pool, w);
        else
            pthread_cond_wait(&pool->has_work, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool prepare_worker(batch_pool *pool)
{
    worker *w = &pool->workers[pool->ready];
    w->pool = pool;
    abp_arena_init(&w->scratch, NULL);
    w->client = (cli_client){pool->client->call, pool->client->kind,
                             abp_verifier_copy(pool->client->verifier), abp_result_new(NULL)};
    if (!w->client.verifier || !w->client.result) {
        cli_client_free(&w->client);
        return false;
    }
    pool->ready++;
    return true;
}

/* Deep inputs need the stack of a main thread. macOS and musl give other threads far less. */
static bool start_thread(worker *w)
{
    enum { STACK_SIZE = 8 << 20 };
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool is_started = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                      pthread_create(&w->thread, &attributes, work, w) == 0;
    pthread_attr_destroy(&attributes);
    return is_started;
}

/* If the system gives no more threads, those that there are do the work; if none, the caller. */
static void add_thread(batch_pool *pool)
{
    worker *w = &pool->workers[pool->running];
    if ((pool->ready > pool->running || prepare_worker(pool)) && start_thread(w))
        pool->running++;
    else
        pool->jobs = pool->running;
}

bool batch_pool_flush(batch_pool *pool)
{
    bool is_empty = slot_of(pool, pool->filled)->batch.count == 0;
    if (!is_empty && pool->filled > 0 && pool->jobs > 1 && pool->running < pool->jobs)
        add_thread(pool);
    pthread_mutex_lock(&pool->lock);
    if (!is_empty) {
        pool->filled++;
        if (pool->running)
            pthread_cond_signal(&pool->has_work);
        else
            check_next(pool, pool->workers);
    }
    while (pool->filled - pool->printed == pool->slot_count)
        pthread_cond_wait(&pool->has_room, &pool->lock);
    bool goes_on = !pool->error;
    pthread_mutex_unlock(&pool->lock);
    return goes_on;
}

/* Batches of files start small, so that a few large ones are shared out too. */
bool batch_pool_add(batch_pool *pool, cli_input input)
{
    batch *b = &slot_of(pool, pool->filled)->batch;
    batch_add(b, input);
    bool is_full = input.line
                       ? b->count >= MOST_LINES || b->bytes >= MOST_BYTES
                       : b->count >= MOST_FILES || b->count > pool->filled / pool->slot_count;
    return !is_full || batch_pool_flush(pool);
}

size_t batch_pool_limit(const batch_pool *pool)
{
    return pool->limit;
}

batch_pool *batch_pool_new(const cli_client *client, batch_job job, batch_style style)
{
    size_t jobs = style.threads;
    abp_arena *arena = client->call->arena;
    batch_pool *pool = abp_arena_alloc(arena, sizeof *pool);
    if (!pool)
        return NULL;
    *pool = (batch_pool){.client = client,
                         .job = job,
                         .style = style,
                         .limit = abp_verifier_limit(client->verifier, "bytes"),
                         .jobs = jobs,
                         .slot_count = jobs > 1 ? jobs * SLOTS_PER_JOB : 1,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .has_work = PTHREAD_COND_INITIALIZER,
                         .has_room = PTHREAD_COND_INITIALIZER};
    pool->tally.progress.is_watched = style.is_many && isatty(STDERR_FILENO);
    pool->workers = abp_arena_array(arena, jobs, sizeof *pool->workers);
    pool->slots = abp_arena_array(arena, pool->slot_count, sizeof *pool->slots);
    if (!pool->workers || !pool->slots || !prepare_worker(pool)) {
        arena->exhausted = true;
        return NULL;
    }
    for (size_t i = 0; i < pool->slot_count; i++) {
        abp_arena_init(&pool->slots[i].batch.arena, NULL);
        batch_clear(&pool->slots[i].batch);
    }
    return pool;
}

int batch_pool_finish(batch_pool *pool)
{
    batch_pool_flush(pool);
    pthread_mutex_lock(&pool->lock);
    pool->is_closed = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->running; i++)
        pthread_join(pool->workers[i].thread, NULL);
    for (size_t i = 0; i < pool->ready; i++) {
        cli_client_free(&pool->workers[i].client);
        abp_arena_free(&pool->workers[i].scratch);
    }
    for (size_t i = 0; i < pool->slot_count; i++)
        abp_arena_free(&pool->slots[i].batch.arena);
    int code = batch_tally_close(&pool->tally);
    const cli_call *call = pool->client->call;
    call->arena->exhausted |= pool->error == ENOMEM;
    return pool->error ? cli_written(call, pool->error) : code;
}
