/* A view of the host's files that the supervisor serves through FUSE, asking about each path as it is used. Mounts
 * alone could neither stop a name from being created nor hide one without first searching the whole tree.
 *
 * The server follows no link: the kernel resolves them inside the sandbox. It has one thread, so a run cannot change a
 * path between the question and the act. */
#pragma once

#include "lib/base/error.h"

#define VIEW_DEVICE "/dev/fuse"

enum view_use {
    VIEW_FIND,   /* look up or read */
    VIEW_LIST,   /* show in its folder's listing */
    VIEW_PROBE,  /* the run only asks whether it could write */
    VIEW_CHANGE, /* write, create or remove */
    VIEW_MOVE,   /* the same for a link, or for a folder with all that it holds */
};

struct view_plan {
    const char *root; /* the host's folder that stands for "/" */
    /* Called in the server's thread. */
    bool (*allows)(const char *path, enum view_use use, void *context);
    void *context;
};

/* Whether this user can serve one. */
MUST_CHECK bool view_probe(struct error *err);
/* In the sandbox's namespaces, where `device` was opened too. */
MUST_CHECK bool view_mount(int device, const char *target, struct error *err);

struct view_server;
/* Takes over the mounted `device`. */
MUST_CHECK bool view_start(const struct view_plan *plan, int device, struct view_server **out, struct error *err);
void view_stop(struct view_server *view);
