/* `verify`: installed skills against their signatures. */
#include "client/verify.h"
#include "cli/output/release_view.h"

static void print_paths(const struct output *out, const char *label, const struct strings *paths)
{
    LIST_EACH (path, paths)
        output_line(out, "  %-9s%s", label, *path);
}

static void print_text(const struct output *out, struct arena *arena, const char *folder, const struct verification *v)
{
    bool passed = verify_passed(v);
    output_text(out, STYLE_BOLD, "%s: ", folder);
    output_text(out, passed ? STYLE_GOOD : STYLE_BAD, passed ? "verified" : "FAILED");
    if (v->problem)
        output_line(out, ": %s", v->problem);
    else if (passed)
        output_line(out, " as %s, approved by %s%s", name_format(arena, &v->attestation.name),
                    release_reviewers(arena, &v->attestation),
                    v->log_was_read ? "" : " (with no registry at hand, a new revocation would not show)");
    else
        output_line(out, ": it differs from %s", name_format(arena, &v->attestation.name));
    print_paths(out, "changed", &v->changed);
    print_paths(out, "added", &v->added);
    print_paths(out, "missing", &v->missing);
}

bool command_verify(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    AUTO_VERIFIER *verifier = NULL;
    if (!invocation_open_registry(invocation, &registry, err) ||
        !verifier_open(invocation->arena, registry, &verifier, err))
        return false;
    LIST_EACH (folder, &invocation->operands) {
        AUTO_ARENA *arena = arena_open();
        struct verification verification;
        bool read = verify_folder(verifier, arena, *folder, &verification, err);
        if (!read) {
            invocation_complain(invocation, EXIT_TROUBLE, "%s", err->message);
            verification = (struct verification){.problem = err->message};
        }
        verify_excuse_bytecode(arena, *folder, &verification);
        if (read)
            verify_explain_unsigned(verifier, arena, *folder, &verification);
        if (invocation->format == FORMAT_JSON)
            output_json(&invocation->out, release_verification_to_json(arena, *folder, &verification));
        else if (read)
            print_text(&invocation->out, arena, *folder, &verification);
        invocation_raise(invocation, verify_passed(&verification) ? EXIT_DONE : EXIT_FINDINGS);
    }
    return true;
}
