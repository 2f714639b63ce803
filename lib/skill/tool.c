#include "lib/skill/tool.h"

#include "generated/rule_lists.h"
#include "lib/base/path.h"

static const struct tool *find(const struct tool *table, size_t count, struct slice name)
{
    static const struct tool unknown = {"", "", NULL};
    for (size_t i = 0; i < count; i++)
        if (slice_among(name, table[i].names))
            return &table[i];
    return &unknown;
}

bool tool_is_basic(struct slice program)
{
    return slice_among(program, list_basic_tools);
}

const char *tool_needs(struct slice program)
{
    return find(table_tools, table_tools_count, program)->needs;
}

const char *tool_client_needs(struct slice module)
{
    return find(table_clients, table_clients_count, module)->needs;
}

bool tool_logs_in_with(struct slice program, struct slice path)
{
    const char *login = find(table_tools, table_tools_count, program)->login;
    struct slice inner;
    return login && path_within(path, slice_of(login), &inner);
}
