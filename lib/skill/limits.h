/* The limits that users can meet. docs/commands.md and docs/sandbox.md state them; change both together. */
#pragma once

#include <stddef.h>

#define MEGABYTE ((size_t)1024 * 1024)

/* One skill. */
#define LIMIT_SKILL_BYTES (100 * MEGABYTE)
#define LIMIT_SKILL_FILES ((size_t)10000)
#define LIMIT_FOLDER_DEPTH ((size_t)64)
#define LIMIT_PATH_BYTES ((size_t)1024)
#define LIMIT_NAME_BYTES ((size_t)255) /* one component; no Linux file system takes more */
#define LIMIT_FRONTMATTER_BYTES ((size_t)256 * 1024)
#define LIMIT_YAML_DEPTH 64
#define LIMIT_ARCHIVE_NESTING 3

/* The scanner. Past one of these a file is reported as not understood. */
#define LIMIT_ENCODINGS 8 /* encodings and containers around one text */
#define LIMIT_INNER_TEXTS ((size_t)30000)
#define LIMIT_CODE_BYTES (2 * MEGABYTE)
#define LIMIT_SKILL_CODE_BYTES (12 * MEGABYTE)
#define LIMIT_SYNTAX_BYTES (320 * MEGABYTE) /* a skill's syntax trees, summed; their analysis keeps about as much */
#define LIMIT_CODE_DEPTH 600
#define LIMIT_PARSE_SECONDS 5
#define LIMIT_UNASKED ((size_t)1000)         /* hooks, servers, load-time commands and approvals */
#define LIMIT_DEPENDENCIES ((size_t)100)     /* that a skill names itself */
#define LIMIT_JUDGED_WINDOWS ((size_t)10000) /* that the classifier's gate passes */

/* One source, which may hold many skills. */
#define LIMIT_DOWNLOAD_BYTES (1024 * MEGABYTE)
#define LIMIT_HUB_JSON_BYTES (8 * MEGABYTE)
#define LIMIT_SOURCE_ENTRIES ((size_t)1000000)

/* A confined child: address space, and seconds without a result. */
#define LIMIT_CHILD_MEMORY (1536 * MEGABYTE)
#define LIMIT_SCAN_SECONDS 60
#define LIMIT_UNPACK_SECONDS 120
#define LIMIT_FETCH_SECONDS 900

/* What crosses between processes or is read back from storage. */
#define LIMIT_LISTING_BYTES (LIMIT_SKILL_FILES * (LIMIT_PATH_BYTES + 80))
#define LIMIT_REPORT_BYTES (32 * MEGABYTE)
#define LIMIT_MESSAGE_BYTES (LIMIT_SKILL_BYTES + LIMIT_LISTING_BYTES + LIMIT_REPORT_BYTES)
#define LIMIT_ENVELOPE_BYTES (4 * MEGABYTE)
#define LIMIT_LOCK_BYTES MEGABYTE
#define LIMIT_CAPABILITIES ((size_t)1000)

/* A server. */
#define LIMIT_REQUEST_BYTES ((size_t)64 * 1024) /* a body that holds no skill or report */
#define LIMIT_MANIFEST_BYTES (4 * MEGABYTE)     /* the JSON that lists a skill's files */
#define LIMIT_REQUEST_VALUES ((size_t)200000)
#define LIMIT_BUFFERED_BYTES (512 * MEGABYTE) /* larger bodies and replies, all together */
#define LIMIT_UPLOADED_BYTES (512 * MEGABYTE) /* one user's files that await their skill */
#define LIMIT_CONNECTIONS 1000
#define LIMIT_HEADER_SECONDS 10
#define LIMIT_SLOWEST_BYTES_A_SECOND 16384
#define LIMIT_JOB_DEATHS 3

/* One sandboxed command. */
#define LIMIT_RUN_MEMORY (512 * MEGABYTE)
#define LIMIT_RUN_PROCESSES 128
#define LIMIT_RUN_DISK (256 * MEGABYTE)
#define LIMIT_RUN_FILES ((size_t)20000)
#define LIMIT_RUN_OUTPUT MEGABYTE
#define LIMIT_RUN_SECONDS 10
#define LIMIT_RUN_EVENTS ((size_t)50000) /* distinct traced actions */
#define LIMIT_RUN_REQUESTS ((size_t)300)
#define LIMIT_RUN_TRAFFIC (32 * MEGABYTE) /* sent, and on command lines */
#define LIMIT_RUN_SLEEPS ((size_t)100)    /* that are skipped; then its time is up */

/* An enforced run with a browser, an office suite or the like. */
#define LIMIT_LARGE_RUN_MEMORY (2048 * MEGABYTE)
#define LIMIT_LARGE_RUN_PROCESSES 1024
/* A server that an enforced run leaves in the background, unless it has a timeout. */
#define LIMIT_SERVER_HOURS 8
/* The copy of a project for `try`. */
#define LIMIT_TRIAL_BYTES (1024 * MEGABYTE)

/* The model stage, for one skill. */
#define LIMIT_MODEL_PARTS ((size_t)100)
#define LIMIT_MODEL_SECONDS 300       /* for one answer */
#define LIMIT_MODEL_JOB_TOKENS 500000 /* at a server */

/* One workspace, which a run holds in memory. */
#define LIMIT_WORKSPACE_BYTES (1024 * MEGABYTE)
#define LIMIT_WORKSPACE_FILES ((size_t)100000)

/* One skill's sandbox stage. Commands that have not started by then are reported as not run. */
#define LIMIT_SKILL_COMMANDS ((size_t)64)
#define LIMIT_SKILL_SANDBOX_SECONDS 120

/* Building one template. */
#define LIMIT_TEMPLATE_SECONDS 900
#define LIMIT_TEMPLATE_MEMORY (2048 * MEGABYTE)
#define LIMIT_TEMPLATE_DISK (4096 * MEGABYTE)
#define LIMIT_TEMPLATE_FILES ((size_t)500000)
