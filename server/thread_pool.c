#include "server/thread_pool.h"

#include <pthread.h>

struct member {
    struct thread_pool *thread_pool;
    struct registry *db_connection;
    pthread_t thread;
    bool has_started;
};

struct thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    STAILQ_HEAD(, task) tasks;
    bool is_closing;
    struct member *members;
    size_t count;
};

static struct task *take(struct thread_pool *thread_pool)
{
    pthread_mutex_lock(&thread_pool->lock);
    while (STAILQ_EMPTY(&thread_pool->tasks) && !thread_pool->is_closing)
        pthread_cond_wait(&thread_pool->changed, &thread_pool->lock);
    struct task *task = STAILQ_FIRST(&thread_pool->tasks);
    if (task)
        STAILQ_REMOVE_HEAD(&thread_pool->tasks, link);
    pthread_mutex_unlock(&thread_pool->lock);
    return task;
}

static void *work(void *context)
{
    const struct member *member = context;
    for (struct task *task; (task = take(member->thread_pool));)
        task->run(task, member->db_connection);
    return NULL;
}

bool thread_pool_open(struct arena *arena, const struct server *server, size_t threads, struct thread_pool **out,
                      struct error *err)
{
    struct thread_pool *thread_pool = *out = ARENA_NEW(arena, struct thread_pool);
    *thread_pool =
        (struct thread_pool){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                             .members = arena_alloc(arena, threads, sizeof(struct member)), .count = threads};
    STAILQ_INIT(&thread_pool->tasks);
    for (struct member *member = thread_pool->members; member < thread_pool->members + threads; member++) {
        member->thread_pool = thread_pool;
        if (!server_open_db_connection(server, RIGHTS_STRANGER, &member->db_connection, err))
            return false;
        member->has_started = pthread_create(&member->thread, NULL, work, member) == 0;
        if (!member->has_started)
            return fail(err, ERROR_SYSTEM, "no further thread could be started");
    }
    return true;
}

void thread_pool_close(struct thread_pool *thread_pool)
{
    if (!thread_pool)
        return;
    pthread_mutex_lock(&thread_pool->lock);
    thread_pool->is_closing = true;
    pthread_cond_broadcast(&thread_pool->changed);
    pthread_mutex_unlock(&thread_pool->lock);
    for (struct member *member = thread_pool->members; member < thread_pool->members + thread_pool->count; member++) {
        if (member->has_started)
            pthread_join(member->thread, NULL);
        registry_cleanup(&member->db_connection);
    }
}

bool thread_pool_add(struct thread_pool *thread_pool, struct task *task)
{
    pthread_mutex_lock(&thread_pool->lock);
    bool is_open = !thread_pool->is_closing;
    if (is_open) {
        task->accept(task);
        STAILQ_INSERT_TAIL(&thread_pool->tasks, task, link);
        pthread_cond_signal(&thread_pool->changed);
    }
    pthread_mutex_unlock(&thread_pool->lock);
    return is_open;
}
