#include "scanner/code/apis.h"

#include "lib/base/map.h"
#include "scanner/code/api_names.h"

struct index {
    struct arena *arena; /* lives as long as the process */
    struct map names;
};

static enum role look_up(struct index *index, const struct api *table, size_t count, struct slice name)
{
    for (size_t i = index->arena ? count : 0; i < count; i++) {
        index->arena = index->arena ? index->arena : arena_open();
        struct slices names = api_names_expand(index->arena, slice_of(table[i].names));
        LIST_EACH (one, &names)
            map_put(index->arena, &index->names, *one, &table[i]);
    }
    const struct api *api = map_get(&index->names, name);
    return api ? api->role : ROLE_NONE;
}

enum role apis_function(enum library library, struct slice name)
{
    static struct index indexes[LIBRARY_COUNT];
    static const struct {
        const struct api *rows;
        const size_t *count;
    } tables[LIBRARY_COUNT] = {
        [LIBRARY_COMMON] = {table_functions, &table_functions_count},
        [LIBRARY_POWERSHELL] = {table_powershell_functions, &table_powershell_functions_count},
        [LIBRARY_RUBY] = {table_ruby_functions, &table_ruby_functions_count},
        [LIBRARY_PHP] = {table_php_functions, &table_php_functions_count},
    };
    return look_up(&indexes[library], tables[library].rows, *tables[library].count, name);
}

enum role apis_program(struct slice name)
{
    static struct index index;
    return look_up(&index, table_programs, table_programs_count, name);
}
