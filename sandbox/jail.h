/* Starts one command in a new sandbox: user, PID, mount and network namespaces of our own, and bubblewrap inside them.
 * All that the command can write is one bounded tmpfs in those namespaces, so the host has nothing to clean up. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/limits.h"
#include "sandbox/view/view.h"

#include <sys/types.h>

#define JAIL_HOME "/home/user"
#define JAIL_PATH "/usr/local/bin:/usr/bin:/bin"
#define JAIL_PROGRAM_FOLDERS "/usr/bin /usr/sbin /usr/local/bin /usr/local/sbin /usr/games /bin /sbin"
#define JAIL_TEMPLATE "/opt/template"
#define JAIL_CERTIFICATES "/etc/ssl/certs/ca-certificates.crt"

struct allowance {
    int seconds;
    size_t memory, disk, files;
    size_t processes; /* 0 for LIMIT_RUN_PROCESSES */
};
#define ALLOWANCE_OF_A_RUN ((struct allowance){LIMIT_RUN_SECONDS, LIMIT_RUN_MEMORY, LIMIT_RUN_DISK, LIMIT_RUN_FILES, 0})

/* A file or folder of the host's that the command sees at `inner`. */
struct share {
    const char *host, *inner;
    bool is_writable;
    bool is_viewed; /* it is shown through the plan's view, which decides what can be seen and written */
};
struct shares LIST_OF(struct share);

/* Paths are absolute, as the command sees them. Only what lies below JAIL_HOME or /tmp can be changed, apart from
 * writable shares and `writable_folder`. */
struct jail_plan {
    const struct bundle *bundle; /* may be NULL */
    const char *bundle_folder;
    const char *working_folder;
    struct files files;         /* a final slash makes a folder, and `#!` a program */
    struct files extras;        /* the same at paths that a skill chose; one that cannot be made is left out */
    struct files links;         /* `bytes` is the target */
    const char *template;       /* a folder of the host to show at JAIL_TEMPLATE, or NULL */
    struct strings environment; /* NAME=VALUE, over the usual ones */
    struct strings command;
    struct allowance allowance;

    /* For a run that is real. */
    struct shares shares;        /* outer ones first */
    struct strings hidden;       /* paths inside shares that are to be empty */
    struct shares programs;      /* if there are any, the only ones; `inner` is a bare name */
    const char *writable_folder; /* may be NULL */
    bool seals_bundle;           /* its folder is read-only, even inside a share */
    bool inherits_streams;
    const char *home;             /* in place of JAIL_HOME; may be NULL */
    const struct view_plan *view; /* NULL if no share is viewed */
};

const char *jail_home(const struct jail_plan *plan);

/* Whether the sandbox has room for an extra at `path`. */
bool jail_takes_extra(struct slice path);
/* Whether a sandboxed command can use this program of the host's. */
bool jail_has_program(const char *name);

enum { JAIL_USER = 1000 };    /* the one user and group that a sandbox has */
enum { JAIL_NOBODY = 65534 }; /* whom root's sandboxes run as */

/* How many ports the supervisor can listen on, for TCP and again for UDP. */
enum { JAIL_PORTS = 24 };

struct jail {
    pid_t init; /* the first process of the PID namespace; its death ends all the others */
    int output; /* standard output and error, and the cause of a failed start */
    int control;
    int disk;                                       /* the root of its files; they last until this is closed */
    int streams[JAIL_PORTS], datagrams[JAIL_PORTS]; /* unbound sockets of its network namespace */
    const struct view_plan *view_plan;
    struct view_server *view;
};

/* The process waits for jail_release(), so that a tracer can attach first. */
MUST_CHECK bool jail_open(const struct jail_plan *plan, struct jail *jail, struct error *err);
/* Lets it set itself up. If that fails, `disk` stays -1 and `output` says why. */
MUST_CHECK bool jail_release(struct jail *jail, struct error *err);
/* Adds a link to the files of a running sandbox. */
void jail_add_link(const struct jail *jail, const char *path, const char *target);
void jail_close(struct jail *jail);
