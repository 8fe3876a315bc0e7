// The formats for a terminal, and the phrases that other formats share with them.
#include <stdlib.h>
#include <string.h>

#include "analyzer/core/ranking.h"
#include "analyzer/lint/settings.h"
#include "app/cli/common/command.h"
#include "app/cli/lint/formats.h"
#include "base/json.h"
#include "grammars/listing/source.h"

void append_count(GString *out, guint64 count, const char *noun) {
    g_string_append_printf(out, "%" G_GUINT64_FORMAT " %s%s", count, noun, count == 1 ? "" : "s");
}

// "1 error, 3 notes". Returns whether there were any.
static bool append_severities(GString *out, const guint counts[SEVERITY_ERROR + 1]) {
    gsize start = out->len;
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        if (counts[severity]) {
            g_string_append(out, out->len > start ? ", " : "");
            append_count(out, counts[severity], severity_name(severity));
        }
    }
    return out->len > start;
}

guint totals_count(const Totals *totals, Severity severity) {
    guint count = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        count += totals->counts[rule][severity];
    return count;
}

void append_totals(GString *out, const Totals *totals) {
    guint sums[SEVERITY_ERROR + 1];
    for (Severity severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++)
        sums[severity] = totals_count(totals, severity);
    if (!append_severities(out, sums))
        g_string_append(out, !totals->files           ? "No listing was checked"
                             : totals->partly_checked ? "The checks that ran found nothing"
                                                      : "No findings");
    if (totals->files) {
        g_string_append(out, " in ");
        append_count(out, totals->files, "listing");
        g_string_append(out, " of ");
        append_count(out, totals->lines, "line");
    }
    if (totals->partly_checked)
        g_string_append_printf(out, "; %u not fully checked", totals->partly_checked);
    if (totals->proven)
        g_string_append_printf(out, "; %u confirmed by a run", totals->proven);
    if (totals->unreadable)
        g_string_append_printf(out, "; %u %scould not be read", totals->unreadable,
                               totals->files ? "more " : "");
    if (totals->foreign || totals->damaged)
        g_string_append_printf(out, " (%u in another dialect, %u damaged)", totals->foreign, totals->damaged);
    if (totals->known) {
        g_string_append(out, "; the baseline hides ");
        append_count(out, totals->known, "known finding");
    }
    g_string_append(out, ".");
}

void append_passed_over(GString *out, const Totals *totals, const char *before, const char *after) {
    if (totals->passed_over)
        g_string_append_printf(out, "%sSkipped %u file%s with no listing%s", before, totals->passed_over,
                               plural(totals->passed_over), after);
}

char *describe_settings(const FileResult *result) {
    if (!result->settings_path || g_path_is_absolute(result->path))
        return g_strdup(result->settings_path);
    return path_from_folder(".", result->settings_path);
}

GPtrArray *distinct_rows(char *text) {
    GPtrArray *rows = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *row = NULL; (row = strsep(&text, "\n"));) {
        if (*row && g_hash_table_add(seen, row))
            g_ptr_array_add(rows, row);
    }
    return rows;
}

char *describe_replay(const FileResult *result, const Finding *finding) {
    const Witness *witness = proofs_witness(result->proofs, finding);
    if (!witness)
        return NULL;
    // The answers need standard input, so a listing that came that way must be saved first.
    g_autofree char *path = g_str_equal(result->path, "-")
                                ? g_strdup("FILE")
                                : g_strconcat(result->path[0] == '-' ? "./" : "", result->path, NULL);
    const char *encoding = result->load.encoding;
    const char *operands[] = {"--encoding", encoding, "--dialect", result->program->dialect->name,
                              path,         NULL};
    g_autofree char *command = witness_command(witness, "run", encoding ? operands : operands + 2);
    return utf8_printable(command);
}

void set_witness(JsonObject *object, const FileResult *result, const Finding *finding) {
    g_autofree char *replay = describe_replay(result, finding);
    if (replay) {
        json_object_set_member(object, "witness", witness_to_json(proofs_witness(result->proofs, finding)));
        json_object_set_string_member(object, "replay", replay);
    }
}

void append_json(GString *out, JsonObject *object) {
    g_autoptr(JsonNode) node = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(node, object);
    g_autofree char *text = json_write(node, JSON_ONE_ROW);
    g_string_append(out, text);
}

// Findings for people: in a compiler's layout, with the line and a mark under the place.

enum {
    EXCERPT_WIDTH = 110,
    CONTEXT_BEFORE = 60
};

static const char *const severity_styles[] = {"1;36", "1;33", "1;31"};

static void append_styled(GString *out, bool colour, const char *style, const char *text) {
    if (colour)
        g_string_append_printf(out, "\033[%sm%s\033[0m", style, text);
    else
        g_string_append(out, text);
}

// A glyph is one column wide, so bytes and columns agree.
static void append_excerpt(GString *out, const Program *program, const Finding *finding, bool colour) {
    Span span = finding->place.span;
    Span row = listing_row_span(program->listing, span.start);
    Span shown = row;

    if (span_length(row) > EXCERPT_WIDTH && span.start > row.start + CONTEXT_BEFORE)
        shown.start = MIN(span.start - CONTEXT_BEFORE, row.end - EXCERPT_WIDTH);
    shown.end = MIN(row.end, shown.start + EXCERPT_WIDTH);

    const char *lead = shown.start > row.start ? "  ..." : "  ";
    g_autofree char *text = program_quote(program, shown);
    g_string_append_printf(out, "%s%s%s\n", lead, text, shown.end < row.end ? "..." : "");
    g_string_append_printf(out, "%*s", (int)(strlen(lead) + span.start - shown.start), "");
    guint32 end = MIN(span.end, shown.end);
    g_autofree char *mark = g_strnfill(end > span.start ? end - span.start : 1, '~');
    mark[0] = '^';
    append_styled(out, colour, severity_styles[finding->severity], mark);
    g_string_append_c(out, '\n');
}

static void append_finding(GString *out, const char *path, const FileResult *result, const Finding *finding,
                           bool colour) {
    const Program *program = result->program;
    Position position = listing_position(program->listing, finding->place.span.start);
    g_autofree char *place = g_strdup_printf("%s:%u:%u: ", path, position.row, position.column);
    append_styled(out, colour, "1", place);
    append_styled(out, colour, severity_styles[finding->severity], severity_name(finding->severity));
    g_string_append(out, ": ");
    if (finding->place.line != NO_LINE)
        g_string_append_printf(out, "line %u: ", finding->place.line);
    g_string_append_printf(out, "%s [%s]\n", finding->message, rule_info(finding->rule)->name);
    append_excerpt(out, program, finding, colour);
    for (guint i = 0; i < finding->details->len; i++)
        g_string_append_printf(out, "  %s\n", g_array_index(finding->details, Detail, i).text);
    g_autofree char *replay = describe_replay(result, finding);
    if (replay)
        g_string_append_printf(out, "  Replay: %s\n", replay);
    if (finding->fix.text) {
        g_autofree char *offer = fix_describe_offer(program, &finding->fix);
        g_string_append_printf(out, "  %s.\n", offer);
    }
    for (guint i = 0; i < finding->alternatives->len; i++) {
        g_autofree char *offer =
            fix_describe_alternative(program, &g_array_index(finding->alternatives, Fix, i));
        g_string_append_printf(out, "  %s.\n", offer);
    }
    g_string_append_c(out, '\n');
}

static void append_file(GString *out, const FileResult *result, Style style) {
    const Program *program = result->program;
    g_autofree char *path = utf8_printable(result->path);
    if (result->edits) {
        g_string_append_printf(out, "%s: made ", path);
        append_count(out, result->edits->len, "change");
        g_string_append(out, ".\n\n");
    }
    if (result->proofs) {
        g_autofree char *search = proofs_describe_search(result->proofs);
        g_autofree char *heading = g_strdup_printf("%s: the search made %s.", path, search);
        append_styled(out, style.colour, "2", heading);
        g_string_append(out, "\n\n");
    }
    FOR_EACH_SKIP(kind, &result->skipped) {
        g_autofree char *sentence = skipped_describe(&result->skipped, kind);
        g_string_append_printf(out, "%s: %s\n\n", path, sentence);
    }
    if (!program || result->findings->len == 0)
        return;
    const TextSource *source = program->listing->source;
    if (source && !result->load.encoding && source->encoding && !g_str_equal(source->encoding, "UTF-8")) {
        g_autofree char *heading = g_strdup_printf("%s is saved as %s.", path, source->encoding);
        append_styled(out, style.colour, "2", heading);
        g_string_append(out, "\n\n");
    }
    if (program->dialect_reason) {
        g_autofree char *heading =
            g_strdup_printf("%s is read as %s: %s.", path, program->dialect->name, program->dialect_reason);
        append_styled(out, style.colour, "2", heading);
        g_string_append(out, "\n\n");
    }
    for (guint i = 0; i < result->findings->len; i++)
        append_finding(out, path, result, result->findings->pdata[i], style.colour);
}

// The summary. Its aside has a row for each settings file, and for each file's likeliest bugs a row that
// starts with a tab and the rank. No path or message has a control character.

enum {
    MOST_LEADING = 3
};

static int rank_in(const FileResult *result, const Finding *finding) {
    enum {
        CONFIRMED = 100
    };
    return finding_rank(finding) + (proofs_witness(result->proofs, finding) ? CONFIRMED : 0);
}

static int compare_in_file(gconstpointer left, gconstpointer right, gpointer result) {
    return rank_in(result, *(const Finding *const *)right) - rank_in(result, *(const Finding *const *)left);
}

static void append_likeliest(GString *aside, const FileResult *result) {
    g_autoptr(GPtrArray) loud = g_ptr_array_new();
    for (guint i = 0; result->findings && i < result->findings->len; i++) {
        if (((const Finding *)result->findings->pdata[i])->severity > SEVERITY_NOTE)
            g_ptr_array_add(loud, result->findings->pdata[i]);
    }
    g_ptr_array_sort_with_data(loud, compare_in_file, (gpointer)result);
    g_autofree char *path = utf8_printable(result->path);
    for (guint i = 0; i < MIN(loud->len, MOST_LEADING); i++) {
        const Finding *finding = loud->pdata[i];
        g_string_append_printf(aside, "\t%d\t%s", rank_in(result, finding), path);
        if (finding->place.line != NO_LINE)
            g_string_append_printf(aside, ", line %u", finding->place.line);
        g_string_append_printf(aside, ": %s\n", finding->message);
    }
}

static void gather_summary(GString *aside, const FileResult *result) {
    g_autofree char *path = result->reason ? NULL : describe_settings(result);
    g_autofree char *printable = path ? utf8_printable(path) : NULL;
    if (printable)
        g_string_append_printf(aside, "Settings from %s apply.\n", printable);
    append_likeliest(aside, result);
}

// The rows about settings go first.
static int compare_rows(gconstpointer left, gconstpointer right) {
    const char *rows[] = {*(const char *const *)left, *(const char *const *)right};
    gint64 ranks[2];
    for (guint i = 0; i < 2; i++)
        ranks[i] = rows[i][0] == '\t' ? g_ascii_strtoll(rows[i] + 1, NULL, 10) : G_MAXINT;
    return (ranks[0] < ranks[1]) - (ranks[0] > ranks[1]);
}

// A few findings are still in sight, and need no list.
static void append_aside(GString *out, const Totals *totals, const char *aside, Style style) {
    g_autofree char *text = g_strdup(aside);
    g_autoptr(GPtrArray) rows = distinct_rows(text);
    g_ptr_array_sort(rows, compare_rows);
    guint findings = totals_count(totals, SEVERITY_ERROR) + totals_count(totals, SEVERITY_WARNING) +
                     totals_count(totals, SEVERITY_NOTE);
    guint listed = 0;
    for (guint i = 0; i < rows->len && listed < MOST_LEADING; i++) {
        const char *row = rows->pdata[i];
        if (row[0] != '\t') {
            append_styled(out, style.colour, "2", row);
            g_string_append_c(out, '\n');
        } else if (findings > MOST_LEADING) {
            if (listed++ == 0)
                append_styled(out, style.colour, "1", "Look first at:");
            g_string_append_printf(out, "\n  %s", strrchr(row, '\t') + 1);
        }
    }
    g_string_append(out, listed ? "\n\n" : "");
}

static Severity worst_of(const guint counts[SEVERITY_ERROR + 1]) {
    return counts[SEVERITY_ERROR]     ? SEVERITY_ERROR
           : counts[SEVERITY_WARNING] ? SEVERITY_WARNING
                                      : SEVERITY_NOTE;
}

static void append_rule_counts(GString *out, const Totals *totals) {
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        for (Rule rule = 0; rule < RULE_COUNT; rule++) {
            g_autoptr(GString) counts = g_string_new(NULL);
            if ((int)worst_of(totals->counts[rule]) == severity &&
                append_severities(counts, totals->counts[rule]))
                g_string_append_printf(out, "  %-22s%s\n", rule_info(rule)->name, counts->str);
        }
    }
}

static void append_summary(GString *out, const Totals *totals, const char *aside, Style style) {
    if (!totals->files && !totals->passed_over)
        return;
    append_aside(out, totals, aside, style);
    append_rule_counts(out, totals);
    g_autoptr(GString) total = g_string_new(NULL);
    append_totals(total, totals);
    append_styled(out, style.colour, "1", total->str);
    g_string_append_c(out, '\n');
    append_passed_over(out, totals, "", "; --format table accounts for every file.\n");
    if (totals->fixable)
        g_string_append_printf(out,
                               "--fix corrects %u of them without changing behaviour; --diff shows how.\n",
                               totals->fixable);
}

const OutputFormat output_text = {"text", "", "", append_file, gather_summary, append_summary};

// --diff: the fixes as a patch that `patch -p0` applies. On a terminal it shows glyphs instead of bytes.

// `patch` refuses a symbolic link, an absolute path and a `..`, so these give way to the real path from the
// current folder, if the file lies within that.
static char *plain_path(const char *path) {
    bool is_refused =
        g_path_is_absolute(path) || strstr(path, "../") || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_autofree char *real = is_refused ? realpath(path, NULL) : NULL;
    g_autofree char *here = real ? realpath(".", NULL) : NULL;
    g_autofree char *relative = here ? path_from_folder(here, real) : NULL;
    return g_strdup(relative && !g_str_has_prefix(relative, "../") ? relative : path);
}

// `patch` reads an awkward name from C's quotes.
static char *name_in_patch(const char *path) {
    g_autofree char *plain = plain_path(path);
    g_autofree char *escaped = g_strescape(plain, NULL);
    return g_str_equal(escaped, plain) && !strchr(plain, ' ') ? g_strdup(plain)
                                                              : g_strdup_printf("\"%s\"", escaped);
}

static void append_coloured(GString *out, const char *hunks) {
    g_auto(GStrv) rows = g_strsplit(hunks, "\n", 0);
    for (char **row = rows; *row && **row; row++) {
        const char *colour = **row == '-' ? "31" : **row == '+' ? "32" : **row == '@' ? "36" : "0";
        g_string_append_printf(out, "\033[%sm%s\033[0m\n", colour, *row);
    }
}

static void append_patch(GString *out, const FileResult *result, Style style) {
    if (!result->hunks)
        return;
    g_autofree char *name = name_in_patch(result->path);
    g_string_append_printf(out, "--- %s\n+++ %s\n", name, name);
    if (style.colour)
        append_coloured(out, result->hunks->str);
    else
        g_string_append_len(out, result->hunks->str, (gssize)result->hunks->len);
}

static void append_patch_closing(GString *out, const Totals *totals, G_GNUC_UNUSED const char *aside,
                                 Style style) {
    if (style.is_terminal && totals->files && !totals->edits)
        g_string_append(out, totals->partly_checked ? "The checks that ran found nothing to fix.\n"
                                                    : "Nothing to fix.\n");
}

const OutputFormat output_diff = {"diff", "", "", append_patch, NULL, append_patch_closing};
