/* A registry's folder as a marketplace: its own API, ClawHub's, a catalogue, and the vetting of what is submitted. */
#pragma once

#include "lib/process/launcher.h"
#include "pipeline/pipeline.h"
#include "registry/registry.h"

struct server_options {
    const char *listen;
    const char *url; /* this and the next three may be NULL */
    const char *certificate, *certificate_key;
    const char *queue;
    bool is_proxied;
    uint64_t lease_seconds;
    size_t jobs;
    bool asks_model;
    bool is_private;
    const char *identity_header; /* in which a proxy names the user; may be NULL */
    const char *proxy_address;   /* from which that is believed; NULL for this machine's loopback */
};

/* Until SIGTERM or SIGINT. `launcher` is for the children that read Markdown. */
MUST_CHECK bool server_run(struct registry *registry, struct pipeline *pipeline, const struct launcher *launcher,
                           const struct server_options *options, struct error *err);
