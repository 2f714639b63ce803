#include "server/thread_pool.h"

#include <pthread.h>

struct runner {
    struct lane *lane;
    struct registry *seat;
    pthread_t thread;
    bool has_started;
};

struct lane {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    STAILQ_HEAD(, errand) errands;
    bool is_closing;
    struct runner *runners;
    size_t count;
};

static struct errand *take(struct lane *lane)
{
    pthread_mutex_lock(&lane->lock);
    while (STAILQ_EMPTY(&lane->errands) && !lane->is_closing)
        pthread_cond_wait(&lane->changed, &lane->lock);
    struct errand *errand = STAILQ_FIRST(&lane->errands);
    if (errand)
        STAILQ_REMOVE_HEAD(&lane->errands, link);
    pthread_mutex_unlock(&lane->lock);
    return errand;
}

static void *work(void *context)
{
    const struct runner *runner = context;
    for (struct errand *errand; (errand = take(runner->lane));)
        errand->run(errand, runner->seat);
    return NULL;
}

bool lane_open(struct arena *arena, const struct server *server, size_t threads, struct lane **out, struct error *err)
{
    struct lane *lane = *out = ARENA_NEW(arena, struct lane);
    *lane = (struct lane){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                          .runners = arena_alloc(arena, threads, sizeof(struct runner)), .count = threads};
    STAILQ_INIT(&lane->errands);
    for (struct runner *runner = lane->runners; runner < lane->runners + threads; runner++) {
        runner->lane = lane;
        if (!server_open_seat(server, RIGHTS_STRANGER, &runner->seat, err))
            return false;
        runner->has_started = pthread_create(&runner->thread, NULL, work, runner) == 0;
        if (!runner->has_started)
            return fail(err, ERROR_SYSTEM, "no further thread could be started");
    }
    return true;
}

void lane_close(struct lane *lane)
{
    if (!lane)
        return;
    pthread_mutex_lock(&lane->lock);
    lane->is_closing = true;
    pthread_cond_broadcast(&lane->changed);
    pthread_mutex_unlock(&lane->lock);
    for (struct runner *runner = lane->runners; runner < lane->runners + lane->count; runner++) {
        if (runner->has_started)
            pthread_join(runner->thread, NULL);
        registry_cleanup(&runner->seat);
    }
}

bool lane_add(struct lane *lane, struct errand *errand)
{
    pthread_mutex_lock(&lane->lock);
    bool is_open = !lane->is_closing;
    if (is_open) {
        errand->accept(errand);
        STAILQ_INSERT_TAIL(&lane->errands, errand, link);
        pthread_cond_signal(&lane->changed);
    }
    pthread_mutex_unlock(&lane->lock);
    return is_open;
}
