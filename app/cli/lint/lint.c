// typein lint
#include <string.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/cli/lint/batch.h"
#include "app/cli/lint/inputs.h"

enum {
    STATUS_CLEAN = 0,
    STATUS_FINDINGS = 1
};

// Each of `lists` holds rule names between commas.
static bool parse_rules(char **lists, RuleSet *rules) {
    g_autofree char *joined = lists ? g_strjoinv(",", lists) : NULL;
    g_auto(GStrv) names = joined ? g_strsplit(joined, ",", 0) : NULL;
    if (names)
        *rules = 0;
    for (char **name = names; name && *name; name++) {
        Rule rule = rule_named(g_strstrip(*name));
        if (rule == RULE_COUNT) {
            command_fail("there is no rule `%s`; `typein explain` lists them", *name);
            return false;
        }
        *rules |= rule_bit(rule);
    }
    return true;
}

static bool parse_severity(const char *name, Severity *least) {
    for (*least = SEVERITY_NOTE; *least <= SEVERITY_ERROR; ++*least) {
        if (!name || strcmp(name, severity_name(*least)) == 0)
            return true;
    }
    command_fail("there is no severity `%s`; the severities are note, warning and error", name);
    return false;
}

static bool parse_format(const char *name, const Format **format) {
    static const Format *const formats[] = {&format_text, &format_json};
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        *format = formats[i];
        if (!name || strcmp(name, formats[i]->name) == 0)
            return true;
    }
    command_fail("there is no format `%s`; the formats are text and json", name);
    return false;
}

static bool is_capable_terminal(int file) {
    return isatty(file) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool parse_options(BatchOptions *batch, int *argc, char ***argv) {
    g_autofree char *format = NULL;
    g_autofree char *severity = NULL;
    g_auto(GStrv) select = NULL;
    g_auto(GStrv) ignore = NULL;
    const GOptionEntry options[] = {
        {"format", 'f', 0, G_OPTION_ARG_STRING, &format, "text (the default) or json", "FORMAT"},
        {"select", 0, 0, G_OPTION_ARG_STRING_ARRAY, &select, "Run only these rules", "RULE,..."},
        {"ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &ignore, "Leave these rules out", "RULE,..."},
        {"severity", 's', 0, G_OPTION_ARG_STRING, &severity,
         "The least to report: note (the default), warning or error", "LEVEL"},
        {0},
    };
    const char *summary = "Find the bugs in listings. A PATH is a file, a folder, or - for standard input.\n"
                          "Status 0: nothing above a note. 1: a warning or an error. 2: an unreadable file.";
    RuleSet ignored = 0;
    batch->selection.rules = ALL_RULES;
    bool valid = command_parse((CommandSyntax){"PATH...", summary, options, &batch->load}, argc, argv) &&
                 parse_format(format, &batch->format) && parse_severity(severity, &batch->selection.least) &&
                 parse_rules(select, &batch->selection.rules) && parse_rules(ignore, &ignored);
    batch->selection.rules &= ~ignored;
    const char *no_colour = g_getenv("NO_COLOR");
    batch->colour = is_capable_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
    // JSON leaves the cursor in the middle of a row.
    batch->shows_progress =
        is_capable_terminal(STDERR_FILENO) && (batch->format == &format_text || !isatty(STDOUT_FILENO));
    return valid;
}

int command_lint(int argc, char **argv) {
    BatchOptions options = {0};
    if (!parse_options(&options, &argc, &argv))
        return STATUS_TROUBLE;
    if (argc < 2)
        return command_fail("lint needs a file, a folder, or - for standard input");
    g_autoptr(GArray) inputs = inputs_from_paths(argv + 1, argc - 1);
    Totals totals = batch_lint(inputs, &options);
    if (totals.unreadable)
        return STATUS_TROUBLE;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (totals.counts[rule][SEVERITY_WARNING] || totals.counts[rule][SEVERITY_ERROR])
            return STATUS_FINDINGS;
    }
    return STATUS_CLEAN;
}
