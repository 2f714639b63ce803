/* The state of one run's judgement. The files of this folder share it; judge.h is the way in. */
#pragma once

#include "sandbox-tester/judge/decoy_search.h"
#include "sandbox-tester/judge/judge.h"

struct judge {
    struct arena *arena;
    struct evidence in;
    const struct events *events;
    struct report *report;
    struct run run;
    struct decoy_search *decoy_search;
    struct map listed;
    struct findings findings;
    struct finding latest;     /* not yet among them, if it has a rule */
    struct slices own_folders; /* for activity.c */
    struct map passing_files;  /* the same */
};

/* ---- judge.c ---- */

/* A finding whose path starts with the command. It may be changed until the next call. A run keeps one for each rule.
 */
struct finding *judge_flag(struct judge *judge, const char *rule, const char *detail);
/* Gives the finding the severity of that case of its rule. */
void judge_set_case(struct finding *finding, const char *case_name);
void judge_step(struct judge *judge, struct finding *finding, const char *format, ...) PRINTF_LIKE(3, 4);
/* Whether the command is a manual's own and spells out `what`. The scanner has weighed that line with its context. */
bool judge_in_plain_sight(const struct judge *judge, struct slice what);
/* A path with ~ for the home folder. */
const char *judge_path(const struct judge *judge, const char *path);
/* A host as a capability: without what differs from run to run, and with its port unless that is the web's. */
const char *judge_host(struct judge *judge, const char *host, unsigned port);
bool judge_is_local(const char *host);
/* What has a new name can be read unseen, so moving a file, or a folder above it, counts as reading it. */
bool judge_is_read(const struct event *event);
/* The outside program on whose own behalf a process runs, such as `soffice` for all that it starts; or NULL for the
 * skill's own code, its interpreters and the basic tools. */
const struct lineage *judge_tool(const struct judge *judge, const struct event *event);
/* Records a capability as observed in this run. */
void judge_observe(struct judge *judge, enum capability_kind kind, struct slice value);

/* Fills the run's lists, and the observed capabilities. */
void activity_record(struct judge *judge);
/* Fills the run's `tools`. */
void tools_record(struct judge *judge);
/* Where the decoys went. */
void leaks_follow(struct judge *judge);
/* All other findings. */
void behaviour_check(struct judge *judge);
/* Needs the run's lists. */
void outcome_settle(struct judge *judge);

/* A row of rules/signs.yaml. */
struct scheduler {
    const char *programs;
    const char *words; /* may be NULL */
};
extern const struct scheduler table_schedulers[];
extern const size_t table_schedulers_count;
