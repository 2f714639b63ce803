/* Runs the stages over every skill of some sources, on many cores, and gives the reports in the sources' order. */
#pragma once

#include "importer/candidate.h"
#include "lib/skill/report.h"
#include "model/model_stage.h"
#include "pipeline/baseline.h"
#include "pipeline/policy.h"
#include "sandbox-tester/tester.h"
#include "scanner/scanner.h"

struct pipeline_options {
    size_t jobs;
    struct scanner_options scanner;
    const struct policy *policy; /* may be NULL */
    struct baseline baseline;
    bool sandbox;
    bool packages;                         /* resolve each skill's dependencies, and test it with them */
    const struct template *template;       /* may be NULL */
    const struct model_stage *model_stage; /* may be NULL */
    bool asks_model;                       /* about every skill; else only about those that were granted tokens */
    struct import_options import;
    bool wants_bundles;
    bool recalls; /* see pipeline_use_memory() */
};

struct vetted {
    struct report report;
    const struct bundle *bundle; /* NULL unless `wants_bundles`, and when none could be made */
    size_t done, known;          /* skills so far, this one included, and skills found so far */
    struct placement placement;
    struct strings own_files; /* as the candidate's */
    const char *key;          /* to remember the report under, or NULL */
    bool is_recalled;         /* the report is an earlier one */
    const char *marks;        /* as the candidate's */
    const char *known_as;     /* the same */
    size_t sandbox_ms;
    void *tag; /* from pipeline_start() */
};

/* `vetted` lasts until this returns. Returning false ends the run. */
typedef bool pipeline_receiver(const struct vetted *vetted, void *context, struct error *err);

struct pipeline;

/* Forks the process that all helpers descend from. Call it before opening any key or database. */
MUST_CHECK bool pipeline_open(const struct pipeline_options *options, struct pipeline **out, struct error *err);
void pipeline_close(struct pipeline *pipeline);
DEFINE_CLEANUP(pipeline_cleanup, struct pipeline *, pipeline_close)

/* The keys of the model stage's models, in their order. They must last as long as the pipeline. */
void pipeline_use_keys(struct pipeline *pipeline, const struct strings *keys);

/* What was remembered under a report's key or a mark, or NULL. */
typedef const char *pipeline_memory(struct arena *arena, const char *key, void *context);
/* With `recalls`, nothing that this knows is fetched or vetted again, and nothing twice in one run. */
void pipeline_use_memory(struct pipeline *pipeline, pipeline_memory *recall, void *context);

/* A source or skill that cannot be vetted arrives as a report with an error, and the run goes on. */
MUST_CHECK bool pipeline_run(struct pipeline *pipeline, const struct strings *sources, pipeline_receiver *receive,
                             void *context, struct error *err);

/* Gives the next bundle and what to call it, in `arena`. A NULL `*bundle` ends the run. */
typedef bool pipeline_feeder(struct arena *arena, const struct bundle **bundle, const char **name, void *context,
                             struct error *err);

/* The same for bundles that are at hand already. Each report's source is its name. */
MUST_CHECK bool pipeline_run_bundles(struct pipeline *pipeline, pipeline_feeder *feed, pipeline_receiver *receive,
                                     void *context, struct error *err);

/* For a caller with a loop of its own, who starts at most `jobs` at a time. `sandbox_ms` is as for the tester. */
void pipeline_start(struct pipeline *pipeline, const struct bundle *bundle, const char *name, size_t sandbox_ms,
                    size_t model_tokens, void *tag);
/* Waits that long at most, or until `wake` is readable, and delivers what has finished, in any order. */
MUST_CHECK bool pipeline_step(struct pipeline *pipeline, int wake, int milliseconds, pipeline_receiver *receive,
                              void *context, struct error *err);
/* The digest that its reports name as their rules. */
const struct digest *pipeline_rules(const struct pipeline *pipeline);
