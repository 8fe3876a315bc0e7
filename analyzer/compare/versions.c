#include "analyzer/compare/versions.h"

#include "analyzer/compare/comparison.h"

static const double SAME_PROGRAM_SHARE = 0.7;

Program *program_load_version(const char *path, LoadOptions options, GError **error) {
    if (g_str_equal(path, "/dev/null"))
        return program_parse_text("", options.dialect);
    g_autoptr(Program) program = program_load(path, options, error);
    if (!program || program->line_count > 0)
        return g_steal_pointer(&program);
    g_set_error_literal(error, LISTING_ERROR, LISTING_ERROR_NOT_A_PROGRAM, "it has no numbered lines");
    return NULL;
}

static guint count_invalid(const Program *program) {
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++)
        count += program->statements[id].kind == STMT_INVALID;
    return count;
}

void programs_agree_on_dialect(Program *programs[2]) {
    Side older =
        dialect_index(programs[LEFT]->dialect) < dialect_index(programs[RIGHT]->dialect) ? LEFT : RIGHT;
    if (programs[LEFT]->dialect == programs[RIGHT]->dialect || !programs[older]->dialect_reason)
        return;
    g_autoptr(Program) reread = program_parse(programs[older]->listing, programs[!older]->dialect);
    if (count_invalid(reread) > count_invalid(programs[older]))
        return;
    g_autoptr(Comparison) comparison = comparison_new(reread, programs[!older], (CompareOptions){0});
    if (comparison->share < SAME_PROGRAM_SHARE && reread->line_count > 0)
        return;
    program_unref(programs[older]);
    programs[older] = g_steal_pointer(&reread);
}
