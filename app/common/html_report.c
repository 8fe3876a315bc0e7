// All text goes through append_text().
#include "app/common/html_report.h"

#include "analyzer/edit/edits.h"
#include "analyzer/rules/analysis.h"
#include "analyzer/views/user_names.h"
#include "grammars/parse/lexemes.h"

// How one byte of the listing styles.
typedef struct {
    guint8 lexeme;    // an index into `lexeme_tags`
    guint8 mark;      // 0, or a Severity plus 1
    const char *name; // what the notes call the variable that it is part of
} ByteStyle;

static bool styles_match(ByteStyle one, ByteStyle other) {
    return one.lexeme == other.lexeme && one.mark == other.mark && one.name == other.name;
}

static const char *const lexeme_tags[] = {NULL, "b", "samp", "i"};

static void append_text(GString *out, const char *text) {
    g_autofree char *printable = utf8_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(out, escaped);
}

void html_append_element(GString *out, const char *opening, const char *text, const char *closing) {
    g_string_append(out, opening);
    append_text(out, text);
    g_string_append(out, closing);
}

// Messages quote code between backquotes.
static void append_message(GString *out, const char *message) {
    g_auto(GStrv) parts = g_strsplit(message, "`", 0);
    if (g_strv_length(parts) % 2 == 0) {
        append_text(out, message);
        return;
    }
    for (guint i = 0; parts[i]; i++)
        html_append_element(out, i % 2 ? "<code>" : "", parts[i], i % 2 ? "</code>" : "");
}

// The listing

static guint8 tag_of(const Lexeme *lexeme) {
    switch (lexeme->kind) {
    case LEXEME_KEYWORD: return 1;
    case LEXEME_STRING: return 2;
    case LEXEME_REMARK: return 3;
    default: return 0;
    }
}

static void colour_line(const Program *program, Span line, ByteStyle *styles) {
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, line);
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, (int)i);
        for (guint32 at = lexeme->span.start; at < lexeme->span.end; at++)
            styles[at].lexeme = tag_of(lexeme);
    }
}

static ByteStyle *choose_styles(const HtmlListing *report) {
    const Program *program = report->program;
    ByteStyle *styles = g_new0(ByteStyle, program->listing->text->len + 1);
    for (guint i = 0; i < program->line_count; i++) {
        if (span_length(program->lines[i].span) <= LINE_MAX_BYTES)
            colour_line(program, program->lines[i].span, styles);
    }
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        for (guint32 at = finding->place.span.start; at < finding->place.span.end; at++)
            styles[at].mark = MAX(styles[at].mark, finding->severity + 1);
    }
    return styles;
}

static void append_run(GString *out, const Program *program, Span run, ByteStyle style_of_byte) {
    const char *tag = lexeme_tags[style_of_byte.lexeme];
    if (style_of_byte.mark)
        g_string_append_printf(out, "<mark class=\"%s\">", severity_name(style_of_byte.mark - 1));
    if (style_of_byte.name)
        html_append_element(out, "<abbr title=\"", style_of_byte.name, "\">");
    if (tag)
        g_string_append_printf(out, "<%s>", tag);
    g_autofree char *text = program_quote(program, run);
    append_text(out, text);
    if (tag)
        g_string_append_printf(out, "</%s>", tag);
    if (style_of_byte.name)
        g_string_append(out, "</abbr>");
    if (style_of_byte.mark)
        g_string_append(out, "</mark>");
}

static void append_row(GString *out, const Program *program, Span row, const ByteStyle *styles) {
    if (row.start == 0 && g_str_has_prefix(program->text, "\xef\xbb\xbf"))
        row.start = 3;
    for (Span run = {row.start, row.start}; run.start < row.end; run.start = run.end) {
        while (run.end < row.end && styles_match(styles[run.end], styles[run.start]))
            run.end++;
        append_run(out, program, run, styles[run.start]);
    }
}

// Notes

// Lists the variables that have names, and gives their bytes those names.
static void append_names(GString *out, const Program *program, const UserNames *names, ByteStyle *styles) {
    g_auto(Analysis) analysis = analysis_start(program);
    const Variables *variables = analysis_variables(&analysis);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (VariableId id = 0; id < variables->count; id++) {
        g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < variables->items[id].access_count; i++) {
            const Access *access = variables->items[id].accesses[i];
            const char *name = user_name_in(names, access->statement, access->expr);
            for (guint32 at = access->expr->named.span.start; at < access->expr->named.span.end; at++)
                styles[at].name = name;
            if (!name || !g_hash_table_add(listed, (char *)name))
                continue;
            html_append_element(rows, "<dt><code>", phrase_variable(&analysis, id), "</code></dt>");
            html_append_element(rows, "<dd>", name, "</dd>\n");
        }
    }
    if (rows->len > 0)
        g_string_append_printf(out, "<dl>\n%s</dl>\n", rows->str);
}

// For each row, the comment on the line that starts in it, or NULL.
static const char **comments_by_row(const Program *program, const Notes *notes) {
    const char **comments = g_new0(const char *, program->listing->row_starts->len + 1);
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++)
        comments[listing_row_index(program->listing, line->span.start)] = notes_line(notes, line->number);
    return comments;
}

// Findings

static void append_link(GString *out, const HtmlListing *report, Place place) {
    guint row = listing_row_index(report->program->listing, place.span.start) + 1;
    g_string_append_printf(out, "<a href=\"#f%u-%u\">%s %u</a>", report->index, row,
                           place.line == NO_LINE ? "row" : "line", place.line == NO_LINE ? row : place.line);
}

static void append_headline(GString *out, const Finding *finding) {
    g_string_append_printf(out, "<strong>%s</strong> ", severity_name(finding->severity));
    append_message(out, finding->message);
    g_string_append_printf(out, " <small>%s</small>", rule_info(finding->rule)->name);
}

static void append_finding(GString *out, const HtmlListing *report, const Finding *finding) {
    g_string_append_printf(out, "<aside class=\"%s\"><p>", severity_name(finding->severity));
    append_headline(out, finding);
    g_string_append(out, "</p>");
    for (guint i = 0; i < finding->details->len; i++) {
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        g_string_append(out, "<p>");
        append_message(out, detail->text);
        g_string_append_c(out, ' ');
        if (detail->has_place)
            append_link(out, report, detail->place);
        g_string_append(out, "</p>");
    }
    if (finding->fix.text) {
        g_autofree char *offer = fix_describe_offer(report->program, &finding->fix);
        g_string_append(out, "<p>");
        append_message(out, offer);
        g_string_append(out, ".</p>");
    }
    g_autofree char *replay =
        report->describe_replay ? report->describe_replay(finding, report->context) : NULL;
    if (replay)
        html_append_element(out, "<p>Replay: <code>", replay, "</code></p>");
    g_string_append(out, "</aside>\n");
}

static void append_contents(GString *out, const HtmlListing *report) {
    g_string_append(out, "<ul>\n");
    for (guint i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        g_string_append_printf(out, "<li class=\"%s\">", severity_name(finding->severity));
        append_link(out, report, finding->place);
        g_string_append(out, ": ");
        append_headline(out, finding);
        g_string_append(out, "</li>\n");
    }
    g_string_append(out, "</ul>\n");
}

static void append_listing(GString *out, const HtmlListing *report) {
    const Listing *listing = report->program->listing;
    const guint32 *starts = (const guint32 *)listing->row_starts->data;
    Finding *const *findings = (Finding *const *)report->findings->pdata;
    g_autofree ByteStyle *styles = choose_styles(report);
    const Notes *notes = report->notes;
    g_autofree const char **comments = comments_by_row(report->program, notes);
    if (report->notes_error)
        html_append_element(out, "<p class=\"warning\"><strong>The notes are not shown.</strong> ",
                            report->notes_error->message, "</p>\n");
    g_autoptr(UserNames) names = user_names_new(report->program, notes);
    if (names)
        append_names(out, report->program, names, styles);
    for (guint row = 0, next = 0; row < listing->row_starts->len; row++) {
        if (comments[row])
            html_append_element(out, "<p class=\"comment\">", comments[row], "</p>\n");
        g_string_append_printf(out, "<pre id=\"f%u-%u\">", report->index, row + 1);
        append_row(out, report->program, listing_row_span(listing, starts[row]), styles);
        g_string_append(out, "</pre>\n");
        guint32 end = row + 1 < listing->row_starts->len ? starts[row + 1] : G_MAXUINT32;
        for (; next < report->findings->len && findings[next]->place.span.start < end; next++)
            append_finding(out, report, findings[next]);
    }
}

static void append_about(GString *out, const HtmlListing *report) {
    const Program *program = report->program;

    html_append_element(out, "<p class=\"about\">", program->dialect->title, ", ");
    g_string_append_printf(out, "%u line%s", program->line_count, plural(program->line_count));
    if (program->dialect_reason)
        html_append_element(out, ". The dialect is detected: ", program->dialect_reason, "");
    if (report->settings)
        html_append_element(out, ". Settings from <code>", report->settings, "</code> apply");
    g_string_append(out, ".</p>\n");
    FOR_EACH_SKIP(kind, &report->skipped) {
        g_autofree char *sentence = skipped_describe(&report->skipped, kind);
        html_append_element(out, "<p class=\"warning\"><strong>", sentence, "</strong></p>\n");
    }
}

void html_append_listing(GString *out, const HtmlListing *report) {
    g_string_append_printf(out, "<section id=\"f%u\">", report->index);
    html_append_element(out, "<h2>", report->name, "</h2>\n");
    if (report->error)
        html_append_element(out, "<p class=\"error\"><strong>", report->error, "</strong></p>\n");
    if (report->program) {
        append_about(out, report);
        append_contents(out, report);
        append_listing(out, report);
    }
    g_string_append(out, "</section>\n");
}
