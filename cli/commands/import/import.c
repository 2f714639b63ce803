/* `import`: `submit` for many skills, under their own owners. */
#include "cli/commands/import/batch.h"

static void print(struct batch *batch, const struct result *result)
{
    struct invocation *call = batch->call;
    bool is_news = batch->dry_run || result->outcome != IMPORT_UNCHANGED;
    if (call->format == FORMAT_JSON || (call->format == FORMAT_TEXT && is_news && (batch->dry_run || !result->error)))
        result_print(call, result);
    if (result->error && (call->format != FORMAT_TEXT || !batch->dry_run))
        call_complain(call, EXIT_TROUBLE, "%s: %s", result->report.source, result->error);
}

bool command_import(struct invocation *call, struct error *err)
{
    CLEANUP(batch_close) struct batch batch = {.call = call, .listen = print};
    bool ran = batch_run(&batch, &call->operands, err);
    if (batch.tally.all.total)
        tally_print(call, &batch.tally);
    return ran;
}
