/* libmicrohttpd, loaded when a server starts, and what turns its requests and responses into ours. */
#pragma once

#include "lib/base/library.h"
#include "server/exchange.h"

#include <microhttpd.h>

#define MHD_FUNCTIONS(each) \
    each(MHD_start_daemon) each(MHD_quiesce_daemon) each(MHD_stop_daemon) each(MHD_get_connection_info) \
        each(MHD_lookup_connection_value) each(MHD_get_connection_values_n) each(MHD_suspend_connection) \
            each(MHD_resume_connection) each(MHD_create_response_from_buffer) each(MHD_add_response_header) \
                each(MHD_queue_response) each(MHD_destroy_response) each(MHD_create_post_processor) \
                    each(MHD_post_process) each(MHD_destroy_post_processor)

extern struct mhd {
    MHD_FUNCTIONS(LIBRARY_SLOT)
} mhd;

MUST_CHECK bool mhd_load(struct error *err);
/* NULL if there is none. */
const char *mhd_header(struct MHD_Connection *connection, const char *name);
const char *mhd_last_header(struct MHD_Connection *connection, const char *name);
/* Sets `x->given`, which the caller releases, and `x->parts` if the body is a form. */
MUST_CHECK bool mhd_read_values(struct MHD_Connection *connection, struct exchange *x, bool may_be_parts,
                                struct error *err);
/* With a copy of the body. */
struct MHD_Response *mhd_respond(struct arena *arena, const struct reply *reply);
