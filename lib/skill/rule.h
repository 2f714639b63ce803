/* The catalogue of rules. The build generates the table from rules/; see docs/rules.md. */
#pragma once

#include "lib/skill/severity.h"

/* An example skill: `text` is the body of SKILL.md or, with a `file`, that file's content. */
struct rule_sample {
    const char *file;
    struct slice text; /* a NULL `ptr` ends a list of samples */
};

/* Evidence that gives a finding another severity than its rule's usual one. */
struct rule_case {
    const char *name; /* empty for a pattern clause's; NULL ends a list of cases */
    enum severity severity;
    const char *when;
};

struct rule {
    const char *id;
    enum severity severity; /* the usual one */
    const struct rule_case *cases;
    enum stage stage;
    const char *threat; /* findings of one threat in one place have one cause */
    const char *owasp;  /* NULL when no category fits */
    const char *tag;    /* what its findings tell a reviewer of the skill as a whole, or NULL */
    const char *message, *why, *fix;
    const struct rule_sample *fires, *quiet;
};

/* Sorted by id. */
extern const struct rule rule_table[];
extern const size_t rule_count;
/* The SHA-256, in hex, of everything in rules/. */
extern const char rule_set_hash[];

const struct rule *rule_find(struct slice id);
/* For ids written in the source. One that the catalogue lacks is a bug, and aborts. */
const struct rule *rule_get(const char *id) __attribute__((returns_nonnull));
/* The severity of the named case, or with NULL the usual one. A case that the rule lacks aborts too. */
enum severity rule_severity(const struct rule *rule, const char *case_name);
