// The rules for text that the machine drops, or takes for less than was meant, without an error.
#include <string.h>

#include "analyzer/rules/checks.h"
#include "grammars/parse/lexemes.h"

// syntax-error, where the statement parses but the machine silently takes text for less than it was meant to
// be.

enum {
    MOST_PARSES = 500
};

static bool starts_with(const Analysis *analysis, Span span, const char *word) {
    return span_length(span) >= strlen(word) &&
           g_ascii_strncasecmp(analysis->program->text + span.start, word, strlen(word)) == 0;
}

static void explain_skipped(Analysis *analysis, const Stmt *statement, Finding *finding) {
    const Target *last = &statement->targets.items[statement->targets.count - 1];
    Pasted pasted = pasted_at(analysis->program, statement->skipped);
    if (last->statement == NO_STATEMENT)
        finding_explain(finding, "%s reads the target as %u, and stops with %s.", analysis->dialect->machine,
                        last->number, phrase_error(analysis, ERR_UNDEFINED_LINE));
    else
        finding_explain(finding, "%s goes to line %u and never looks at the rest of the statement.",
                        analysis->dialect->machine, last->number);
    if (pasted.character) {
        finding_explain(finding, "It starts with %s.",
                        phrase_take(analysis, character_describe(pasted.character)));
        explain_pasted(finding, pasted);
    } else if (starts_with(analysis, statement->skipped, "ELSE") && analysis->dialect->whole_words) {
        finding_explain(finding, "ELSE needs a space after it.");
    }
}

static bool is_label(const Analysis *analysis, Span span) {
    for (guint32 at = span.start; at < span.end; at++) {
        char character = analysis->program->text[at];
        if (!g_ascii_isalpha(character) && character != ' ' && character != '-')
            return false;
    }
    return span_length(span) >= 3;
}

// Some authors name the subroutine after each call, as in GOSUB 900 DRAW BOX.
static bool labels_its_jumps(const Analysis *analysis) {
    enum {
        FEWEST_LABELS = 5
    };
    guint count = 0;
    for (StatementId id = 0; id < analysis->program->statement_count; id++)
        count += is_label(analysis, statement_at(analysis, id)->skipped);
    return count >= FEWEST_LABELS;
}

static void check_skipped(Analysis *analysis, StatementId id, bool has_labels) {
    const Stmt *statement = statement_at(analysis, id);
    bool lost = statement->targets.count &&
                statement->targets.items[statement->targets.count - 1].statement == NO_STATEMENT;
    bool is_remark = starts_with(analysis, statement->skipped, "REM") ||
                     (has_labels && is_label(analysis, statement->skipped));
    if (!statement->targets.count || (is_remark && !lost))
        return;
    if (starts_with(analysis, statement->skipped, "ELSE") &&
        !dialect_has_keyword(analysis->dialect, KW_ELSE) && !lost) {
        Finding *finding = report(analysis, RULE_FOREIGN_KEYWORD, SEVERITY_WARNING, id, statement->skipped,
                                  "%s has no ELSE", analysis->dialect->machine);
        finding_explain(finding,
                        "It passes over this text, so when the test fails it goes on at the next line.");
        return;
    }
    bool is_list = statement->kind == STMT_ON_GOTO || statement->kind == STMT_ON_GOSUB;
    Finding *finding =
        report(analysis, RULE_SYNTAX_ERROR, lost && !is_list ? SEVERITY_ERROR : SEVERITY_WARNING, id,
               statement->skipped, "`%s` is no part of the line number, and is skipped",
               phrase_quote(analysis, statement->skipped));
    explain_skipped(analysis, statement, finding);
    if (is_list)
        finding_explain(finding, "If the choice misses the list, it stops with %s.",
                        phrase_error(analysis, ERR_SYNTAX));
}

typedef struct {
    Analysis *analysis;
    StatementId id;
    guint parses;
} StringCheck;

// Prose has colons too, so what follows one must be a statement that prose is unlikely to end in.
static bool is_swallowed_code(StringCheck *check, Span rest) {
    const Program *program = check->analysis->program;
    rest = span_trim(program->text, rest);
    const Word *word =
        span_length(rest) ? word_at(dialect_lexicon(program->dialect), program->text, rest) : NULL;
    if (!word || word->keyword == KW_REM || word->keyword == KW_DATA)
        return false;
    static const Keyword telling[] = {KW_GOTO,  KW_GOSUB, KW_RETURN, KW_NEXT, KW_IF,     KW_FOR,
                                      KW_PRINT, KW_POKE,  KW_SOUND,  KW_WEND, KW_LOCATE, KW_END};
    bool is_telling = false;
    for (guint i = 0; i < G_N_ELEMENTS(telling); i++)
        is_telling |= word->keyword == telling[i];
    bool is_capitals = !g_ascii_islower(program->text[rest.start + 1]) ||
                       g_ascii_islower(program->text[statement_at(check->analysis, check->id)->span.start]);
    return is_telling && is_capitals &&
           analysis_may_try(check->analysis, SKIP_UNCLOSED_STRINGS, &check->parses, MOST_PARSES) &&
           text_parses(program->dialect, program->text + rest.start, span_length(rest));
}

static void check_string(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *context) {
    if (expr->kind != EXPR_STRING || !expr->string.unclosed)
        return;
    StringCheck *check = context;
    Analysis *analysis = check->analysis;
    for (Span rest = expr->span; rest.start < rest.end; rest.start++) {
        Pasted pasted = pasted_at(analysis->program, rest);
        if (character_plain_form(pasted.character) == '"' && span_length(pasted.span) > 1) {
            g_autofree char *name = character_describe(pasted.character);
            explain_pasted(report(analysis, RULE_SYNTAX_ERROR, SEVERITY_WARNING, check->id, pasted.span,
                                  "%s does not close the string", name),
                           pasted);
            return;
        }
        if (analysis->program->text[rest.start] == ':' &&
            is_swallowed_code(check, (Span){rest.start + 1, rest.end})) {
            Finding *finding = report(analysis, RULE_SYNTAX_ERROR, SEVERITY_WARNING, check->id, rest,
                                      "an unclosed string swallows `%s`", phrase_quote(analysis, rest));
            finding_explain(finding,
                            "That is taken as text, and never runs. A quote is probably missing before it.");
            return;
        }
    }
}

static void check_data(Analysis *analysis, StatementId id) {
    const Stmt *statement = statement_at(analysis, id);
    for (guint i = 0; i < statement->data.count; i++) {
        if (statement->data.items[i].malformed) {
            Finding *finding =
                report(analysis, RULE_SYNTAX_ERROR, SEVERITY_WARNING, id, statement->data.items[i].span,
                       "text follows the closing quote of a DATA item");
            finding_explain(
                finding, "When READ comes to it, %s stops with %s. A comma or a quote is probably missing.",
                analysis->dialect->machine, phrase_error(analysis, ERR_SYNTAX));
            return;
        }
    }
}

void check_swallowed_text(Analysis *analysis) {
    bool has_labels = labels_its_jumps(analysis);
    for (StringCheck check = {analysis}; check.id < analysis->program->statement_count; check.id++) {
        const Stmt *statement = statement_at(analysis, check.id);
        if (span_length(statement->skipped))
            check_skipped(analysis, check.id, has_labels);
        else if (statement->kind == STMT_DATA)
            check_data(analysis, check.id);
        else
            stmt_visit_all(statement, check_string, &check);
    }
}

// line-order and stray-text: what typing the listing in would silently have done.

static Place number_place(SourceLine line) {
    return (Place){line.number, {line.span.start, line.body}};
}

static guint row_of(const Analysis *analysis, SourceLine line) {
    return listing_position(analysis->program->listing, line.span.start).row;
}

static bool have_same_body(const Analysis *analysis, SourceLine one, SourceLine other) {
    const char *text = analysis->program->text;
    Span left = span_trim(text, (Span){one.body, one.span.end});
    Span right = span_trim(text, (Span){other.body, other.span.end});
    return span_length(left) == span_length(right) &&
           memcmp(text + left.start, text + right.start, span_length(left)) == 0;
}

static bool is_remark(const Analysis *analysis, SourceLine line) {
    const char *text = analysis->program->text;
    const char *body = text + span_trim(text, (Span){line.body, line.span.end}).start;
    return *body == '\'' || g_ascii_strncasecmp(body, "REM", strlen("REM")) == 0;
}

// Nothing is lost but a remark, and no statement is out of its place.
static bool loses_only_remark(const Analysis *analysis, const LoadEvent *event) {
    return is_remark(analysis, event->other) &&
           (is_remark(analysis, event->line) ||
            row_of(analysis, event->other) + 1 == row_of(analysis, event->line));
}

static void report_replaced(Analysis *analysis, const LoadEvent *event) {
    bool same = have_same_body(analysis, event->line, event->other);
    Finding *finding =
        report_place(analysis, RULE_LINE_ORDER,
                     same || loses_only_remark(analysis, event) ? SEVERITY_NOTE : SEVERITY_WARNING,
                     number_place(event->line),
                     same ? "this line is in the listing twice" : "a second line has this number");
    if (!same)
        finding_relate(finding, number_place(event->other), "It replaces the one on row %u, so `%s` is lost.",
                       row_of(analysis, event->other),
                       phrase_quote(analysis, span_trim(analysis->program->text,
                                                        (Span){event->other.body, event->other.span.end})));
}

static void report_bare_number(Analysis *analysis, const LoadEvent *event) {
    if (span_length(event->other.span) == 0) {
        report_place(analysis, RULE_STRAY_TEXT, SEVERITY_NOTE, number_place(event->line),
                     "a number alone stores no line");
        return;
    }
    Finding *finding = report_place(analysis, RULE_LINE_ORDER, SEVERITY_WARNING, number_place(event->line),
                                    "a number alone deletes its line");
    finding_relate(finding, number_place(event->other), "The line on row %u is lost.",
                   row_of(analysis, event->other));
}

static void report_stray_text(Analysis *analysis, Span span) {
    Pasted pasted = pasted_at(analysis->program, span);
    if (character_plain_form(pasted.character) == ' ') {
        g_autofree char *name = character_describe(pasted.character);
        Finding *finding = report_place(analysis, RULE_STRAY_TEXT, SEVERITY_WARNING, (Place){NO_LINE, span},
                                        "this row starts with %s, so it is set aside", name);
        explain_pasted(finding, pasted);
        return;
    }
    guint rows = listing_position(analysis->program->listing, span.end - 1).row -
                 listing_position(analysis->program->listing, span.start).row + 1;
    if (rows > 1)
        report_place(analysis, RULE_STRAY_TEXT, SEVERITY_NOTE, (Place){NO_LINE, span},
                     "%u rows have no line number, and are set aside", rows);
    else
        report_place(analysis, RULE_STRAY_TEXT, SEVERITY_NOTE, (Place){NO_LINE, span},
                     "this row has no line number, and is set aside");
}

static void report_huge_number(Analysis *analysis, Place place) {
    Finding *finding =
        report_place(analysis, RULE_LINE_ORDER, SEVERITY_WARNING, place, "this line number is too large");
    finding_explain(finding, "%s refuses a line above %u when it is typed.", analysis->dialect->machine,
                    analysis->dialect->last_line_number);
}

static void report_event(Analysis *analysis, const LoadEvent *event) {
    switch (event->kind) {
    case LOAD_STRAY_TEXT: report_stray_text(analysis, event->line.span); break;
    case LOAD_REPLACED: report_replaced(analysis, event); break;
    case LOAD_BARE_NUMBER: report_bare_number(analysis, event); break;
    case LOAD_HUGE_NUMBER:
        report_huge_number(analysis, (Place){NO_LINE, number_place(event->line).span});
        break;
    case LOAD_OUT_OF_ORDER:
        finding_relate(report_place(analysis, RULE_LINE_ORDER,
                                    is_remark(analysis, event->line) && is_remark(analysis, event->other)
                                        ? SEVERITY_NOTE
                                        : SEVERITY_WARNING,
                                    number_place(event->line), "this line comes after line %u",
                                    event->other.number),
                       number_place(event->other),
                       "The machine sorts lines by number, so one of the two may be mistyped.");
        break;
    }
}

static void report_unknown_escape(Analysis *analysis, Span span) {
    g_autofree char *quoted = program_quote(analysis->program, span);
    finding_explain(report_place(analysis, RULE_STRAY_TEXT, SEVERITY_WARNING, (Place){NO_LINE, span},
                                 "`%s` is not a known escape", quoted),
                    "It stands for nothing. A code can be given by its number, as in {147}.");
}

void check_loading(Analysis *analysis) {
    for (guint i = 0; i < analysis->program->unknown_escape_count; i++)
        report_unknown_escape(analysis, analysis->program->unknown_escapes[i]);
    const Listing *listing = analysis->program->listing;
    for (guint i = 0; i < listing->events->len; i++)
        report_event(analysis, &g_array_index(listing->events, LoadEvent, i));
    for (guint i = 0; i < listing->lines->len && listing->format == &format_text; i++) {
        SourceLine line = g_array_index(listing->lines, SourceLine, i);
        if (line.number > analysis->dialect->last_line_number)
            report_huge_number(analysis, number_place(line));
    }
}
