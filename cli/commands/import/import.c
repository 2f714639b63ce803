/* `import`: `submit` for many skills, under their own owners. */
#include "cli/commands/import/batch.h"

static void print(struct batch *batch, const struct result *result)
{
    struct invocation *invocation = batch->invocation;
    bool is_news = batch->dry_run || result->outcome != IMPORT_UNCHANGED;
    if (invocation->format == FORMAT_JSON ||
        (invocation->format == FORMAT_TEXT && is_news && (batch->dry_run || !result->error)))
        result_print(invocation, result);
    if (result->error && (invocation->format != FORMAT_TEXT || !batch->dry_run))
        invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", result->report.source, result->error);
}

bool command_import(struct invocation *invocation, struct error *err)
{
    CLEANUP(batch_close) struct batch batch = {.invocation = invocation, .listen = print};
    bool ran = batch_run(&batch, &invocation->operands, err);
    if (batch.import_summary.all.total)
        import_summary_print(invocation, &batch.import_summary);
    return ran;
}
