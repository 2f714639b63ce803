/* Whether a registry's database and files agree. */
#include "registry/store.h"

bool registry_check(struct registry *registry, struct arena *arena, struct strings *problems, struct error *err)
{
    struct strings digests;
    if (!store_check_local(registry, "a check of the files", err) ||
        !db_select_texts(registry->db, arena, SQL_INTEGRITY, NO_VALUES, problems, err) ||
        !db_select_texts(registry->db, arena, SQL_DIGESTS_ALL, NO_VALUES, &digests, err))
        return false;
    LIST_EACH (text, &digests) {
        AUTO_ARENA *scratch = arena_open();
        struct digest digest = {0};
        const struct bundle *bundle;
        if (!digest_parse(slice_of(*text), &digest) || !registry_bundle(registry, scratch, &digest, &bundle, err))
            LIST_PUSH(arena, problems, arena_printf(arena, "the files of %s are missing or damaged", *text));
    }
    return true;
}
