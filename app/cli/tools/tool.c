#include "app/cli/tools/tool.h"

#include <stdio.h>
#include <unistd.h>

enum {
    MOST_SENTENCES = 20
};

bool parse_range(const char *text, LineRange *range) {
    return line_range_parse(text ?: "", range) || !command_fail("`%s` " LINE_RANGE_ADVICE, text);
}

void warn_of_syntax_errors(const char *path, const Program *program) {
    if (command_warn_of_breaks(path, program))
        return;
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].kind == STMT_INVALID) {
            command_fail(
                "%s: warning: line %u has a syntax error, so this may be incomplete; see `typein lint`", path,
                program_line_of(program, id)->number);
            return;
        }
    }
}

bool print_problems(const char *path, const Problems *problems) {
    bool is_refused = problems_stand(problems);
    const GPtrArray *sentences = is_refused ? problems->refusals : problems->cautions;
    for (guint i = 0; i < MIN(sentences->len, (guint)MOST_SENTENCES); i++)
        command_fail("%s: %s%s", path, is_refused ? "" : "warning: ", (char *)sentences->pdata[i]);
    if (sentences->len > MOST_SENTENCES)
        command_fail("%s: and %u more", path, sentences->len - MOST_SENTENCES);
    return !is_refused;
}

int write_output(ListingSave save, bool overwrites) {
    if (!save.to || g_str_equal(save.to, "-")) {
        if (save.after->listing->format != &format_text && isatty(STDOUT_FILENO))
            return command_fail("the result is not text, so name a file for it");
        fwrite(g_bytes_get_data(save.file, NULL), 1, g_bytes_get_size(save.file), stdout);
        return 0;
    }
    if (!overwrites && g_file_test(save.to, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return command_fail("%s is there already; --force replaces it", save.to);
    if (g_str_equal(save.from, "-"))
        save.from = NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    if (!listing_save(&save, warnings, &error))
        return command_fail("%s; nothing was changed", error->message);
    for (guint i = 0; i < warnings->len; i++)
        command_fail("warning: %s", (char *)warnings->pdata[i]);
    return 0;
}
