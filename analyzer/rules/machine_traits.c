// The rules for faults that come of one machine's traits: a string space that runs out, a CLEAR that forgets
// DEFINT, addresses that are signed, a new line that blanks a row, and a THEN that may be left out.
#include <math.h>
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/addresses.h"
#include "analyzer/rules/checks.h"
#include "grammars/ast/walk.h"
#include "grammars/parse/lexemes.h"
#include "interp/run/run.h"

enum {
    SPARE_STRING_SPACE = 500, // that a guess sets aside
    MOST_STATEMENTS_BACK = 40,
    ADDRESS_COUNT = 0x10000,
};

typedef struct {
    Analysis *analysis;
    StatementId id;
} StatementCheck;

// Whether the statement can be reached only from the one before it.
static bool only_follows(Analysis *analysis, StatementId id) {
    const Graph *graph = analysis_graph(analysis);
    if (id == 0 || statement_at(analysis, id - 1)->kind == STMT_IF)
        return false;
    FOR_EACH_EDGE_TO(edge, graph, id) {
        if (edge->from != id - 1 || edge->kind != EDGE_ONWARD)
            return false;
    }
    return graph_reaches(graph, id);
}

// string-space

// The largest that any CLEAR sets aside; infinite if one is not constant.
static double most_string_space(const Analysis *analysis, StatementId *clear) {
    double most = analysis->dialect->string_space;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        const Expr *size =
            stmt_is_command(statement, COMMAND_CLEAR) ? expr_list_at(statement->command.arguments, 0) : NULL;
        double value = INFINITY;
        if (statement->kind == STMT_INVALID && statement->keyword == KW_CLEAR)
            return INFINITY;
        if (size &&
            (!constant_value(analysis->dialect, size, &value) || value >= most || *clear == NO_STATEMENT)) {
            most = MAX(most, value);
            *clear = id;
        }
    }
    return most;
}

typedef struct {
    Analysis *analysis;
    StatementId id;
    double space;
    const Expr *culprit;
    double length;
} LongStringSearch;

static void find_long_string(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                             void *context) {
    LongStringSearch *search = context;
    double length = 0;
    if (!search->culprit && expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_STRING &&
        constant_value(search->analysis->dialect, expr->operands.items[0], &length) &&
        length > search->space && length <= STRING_LIMIT) {
        search->culprit = expr;
        search->length = floor(length);
    }
}

// The fix goes before the first statement, where a CLEAR has nothing to forget.
static void suggest_clear(Analysis *analysis, Finding *finding, double needed) {
    StatementId clear = NO_STATEMENT;
    most_string_space(analysis, &clear);
    int size = (int)needed / 100 * 100 + SPARE_STRING_SPACE;
    if (clear == NO_STATEMENT) {
        guint32 start = statement_at(analysis, 0)->span.start;
        finding_explain(finding, "The listing has no CLEAR with a number. Was its first line lost?");
        finding_offer(finding, (Fix){{start, start}, g_strdup_printf("CLEAR %d:", size)});
    } else {
        relate_line(analysis, finding, clear, "Line %u sets the size.");
        const Expr *given = statement_at(analysis, clear)->command.arguments.items[0];
        if (given->kind == EXPR_NUMBER)
            finding_offer(finding, (Fix){given->span, g_strdup_printf("%d", size)});
    }
}

void explain_string_space(Analysis *analysis, Finding *finding) {
    double space = most_string_space(analysis, &(StatementId){NO_STATEMENT});
    if (isfinite(space))
        suggest_clear(analysis, finding, space);
}

// One finding is enough, since one CLEAR mends them all. A listing that another runs inherits its space.
void check_string_space(Analysis *analysis) {
    if (!analysis->dialect->runtime->limits_strings || analysis_variables(analysis)->is_fragment)
        return;
    LongStringSearch search = {analysis, .space = most_string_space(analysis, &(StatementId){NO_STATEMENT})};
    for (; search.id < analysis->program->statement_count; search.id++) {
        if (graph_reaches(analysis_graph(analysis), search.id))
            stmt_visit_all(statement_at(analysis, search.id), find_long_string, &search);
        if (search.culprit)
            break;
    }
    if (!search.culprit)
        return;
    Finding *finding =
        report(analysis, RULE_STRING_SPACE, SEVERITY_ERROR, search.id, search.culprit->span,
               "this string takes %.0f bytes, and only %.0f are set aside", search.length, search.space);
    suggest_clear(analysis, explain_stop(analysis, finding, ERR_OUT_OF_STRING_SPACE), search.length);
}

// dead-store: a CLEAR that comes straight after DEFINT or its kin

static guint32 letters_declared_after(const Analysis *analysis, StatementId clear) {
    guint32 letters = 0;
    for (StatementId id = clear + 1; id < analysis->program->statement_count; id++)
        letters |= statement_at(analysis, id)->kind == STMT_DEFTYPE
                       ? statement_at(analysis, id)->deftype.letters
                       : 0;
    return letters;
}

static void check_types_before(Analysis *analysis, StatementId clear) {
    for (StatementId id = clear; clear - id < MOST_STATEMENTS_BACK && only_follows(analysis, id); id--) {
        const Stmt *earlier = statement_at(analysis, id - 1);
        if (stmt_is_command(earlier, COMMAND_CLEAR))
            return;
        if (earlier->kind != STMT_DEFTYPE || earlier->deftype.type == TYPE_SINGLE ||
            earlier->deftype.letters & letters_declared_after(analysis, clear))
            continue;
        Finding *finding = report_statement(analysis, RULE_DEAD_STORE, SEVERITY_WARNING, id - 1,
                                            "the CLEAR on line %u undoes this %s", line_of(analysis, clear),
                                            keyword_spelling(earlier->keyword));
        relate_line(analysis, finding, clear,
                    "After line %u these names are singles again. Put the CLEAR first.");
    }
}

void check_cleared_types(Analysis *analysis) {
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (stmt_is_command(statement_at(analysis, id), COMMAND_CLEAR))
            check_types_before(analysis, id);
    }
}

// type-mismatch: a comparison with a join

static void check_compared_join(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                                void *context) {
    const StatementCheck *check = context;
    Analysis *analysis = check->analysis;
    if (!expr_compares_with_sum(expr) ||
        expression_kind(analysis_variables(analysis), check->id, expr->operands.items[0]) != PARAMETER_STRING)
        return;
    Span join = expr->operands.items[1]->span;
    Finding *finding =
        report(analysis, RULE_TYPE_MISMATCH, SEVERITY_ERROR, check->id, join,
               "%s can compare with a join only if that is in brackets", analysis->dialect->machine);
    explain_stop(analysis, finding, ERR_TYPE_MISMATCH);
    finding_offer(finding, (Fix){join, g_strdup_printf("(%.*s)", (int)span_length(join),
                                                       analysis->program->text + join.start)});
}

void check_compared_joins(Analysis *analysis) {
    for (StatementId id = 0;
         id < analysis->program->statement_count && analysis->dialect->runtime->misreads_compared_join;
         id++) {
        if (statement_at(analysis, id)->kind != STMT_DEF_FN)
            stmt_visit_all(statement_at(analysis, id), check_compared_join, &(StatementCheck){analysis, id});
    }
}

// illegal-argument: an address that should be negative

void check_signed_addresses(Analysis *analysis) {
    NumberSystem system = analysis->dialect->numbers;
    if (!(system & NUMBERS_NEGATIVE_ADDRESSES) || system & NUMBERS_LARGE_ADDRESSES ||
        !analysis->dialect->regions)
        return;
    FOR_EACH_MEMORY_ACCESS(access, analysis_variables(analysis)->memory) {
        if (!is_judged_by_ranges(analysis, access->statement))
            continue;
        Range range = ranges_evaluate_whole(analysis_ranges(analysis), access->statement, access->address);
        RangeViolation violation = find_violation(range, -INFINITY, G_MAXINT16);
        if (!is_new_cause(analysis, violation))
            continue;
        Finding *finding =
            report(analysis, RULE_ILLEGAL_ARGUMENT, violation_severity(analysis, violation),
                   access->statement, access->address->span, "this address %s, and %s takes none over %d",
                   phrase_violation(analysis, violation), analysis->dialect->machine, G_MAXINT16);
        explain_violation(analysis, finding, violation, ERR_OVERFLOW);
        finding_explain(finding, "A higher one is written less %d.", ADDRESS_COUNT);
        if (access->address->kind == EXPR_NUMBER && range_low(range) < ADDRESS_COUNT)
            finding_offer(finding, (Fix){access->address->span,
                                         g_strdup_printf("%.0f", range_low(range) - ADDRESS_COUNT)});
    }
}

// erased-row

// -1 unless it prints some text at a constant place.
static int row_printed(const Analysis *analysis, const Stmt *statement, int columns) {
    double position = 0;
    bool prints = statement->kind == STMT_PRINT && statement->print.at && statement->print.item_count > 0 &&
                  statement->print.items[0].kind == PRINT_VALUE;
    return prints && constant_value(analysis->dialect, statement->print.at, &position) && position >= 0
               ? (int)position / columns
               : -1;
}

static bool shows_text(const Stmt *print) {
    const Expr *first = print->print.items[0].value;
    if (first->kind == EXPR_STRING)
        return strspn(first->string.bytes, " ") < first->string.length;
    return first->kind != EXPR_FUNCTION;
}

// The statement just before `id` that has printed on a row, with nothing but printing and assignments
// between.
static StatementId find_print_on_row(Analysis *analysis, StatementId id, int row, int columns) {
    for (guint count = 0; count < MOST_STATEMENTS_BACK && only_follows(analysis, id); count++) {
        const Stmt *earlier = statement_at(analysis, --id);
        if (earlier->kind != STMT_PRINT && earlier->kind != STMT_LET && earlier->kind != STMT_REMARK)
            break;
        if (row_printed(analysis, earlier, columns) == row)
            return shows_text(earlier) ? id : NO_STATEMENT;
    }
    return NO_STATEMENT;
}

void check_erased_rows(Analysis *analysis) {
    if (!analysis->dialect->runtime->newline_blanks_row)
        return;
    g_autoptr(Hardware) hardware = hardware_new(hardware_class_of(analysis->dialect), analysis->dialect);
    int columns = hardware_screen(hardware).columns;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        int row = row_printed(analysis, statement, columns);
        StatementId victim = row >= 0 && statement->print.ends_line
                                 ? find_print_on_row(analysis, id, row + 1, columns)
                                 : NO_STATEMENT;
        if (victim == NO_STATEMENT)
            continue;
        Finding *finding = report_statement(analysis, RULE_ERASED_ROW, SEVERITY_WARNING, id,
                                            "with no final `;`, this PRINT blanks the row under it");
        relate_line(analysis, finding, victim, "Line %u has just printed there.");
        const Expr *last = statement->print.items[statement->print.item_count - 1].value;
        bool is_unclosed = last && last->kind == EXPR_STRING && last->string.unclosed;
        finding_offer(finding,
                      (Fix){{statement->span.end, statement->span.end}, g_strdup(is_unclosed ? "\";" : ";")});
    }
}

// syntax-error: where THEN is optional, a test that runs on into what should follow it

// The blank inside a name or a number, as in `C B` and `1 100`; or 0.
static guint32 find_inner_blank(const char *text, const Lexeme *lexeme) {
    const char *blank = memchr(text + lexeme->span.start, ' ', span_length(lexeme->span));
    return blank && (lexeme->kind == LEXEME_NAME || lexeme->kind == LEXEME_NUMBER) ? blank - text : 0;
}

// Nothing follows such an IF, since its test has taken the statement in.
void check_merged_tests(Analysis *analysis) {
    const Program *program = analysis->program;
    for (StatementId id = 0; id < program->statement_count && analysis->dialect->then_is_optional; id++) {
        const Stmt *test = statement_at(analysis, id);
        if (test->kind != STMT_IF || test->span.end != test->branch.condition->span.end)
            continue;
        const Stmt *next = program_follows_then(program, id + 1) ? test + 1 : NULL;
        if (next && next->kind != STMT_ELSE &&
            !memchr(program->text + test->span.end, ':', next->span.start - test->span.end))
            continue;
        g_autoptr(GArray) lexemes = lexemes_of(analysis->dialect, program->text, test->span);
        for (guint i = lexemes->len; i-- > 1;) {
            const Lexeme *lexeme = lexeme_at(lexemes, (int)i);
            guint32 blank = find_inner_blank(program->text, lexeme);
            if (!blank)
                continue;
            g_autofree char *read = program_spelling(program, lexeme->span);
            Finding *finding =
                report(analysis, RULE_SYNTAX_ERROR, SEVERITY_WARNING, id, lexeme->span,
                       "without THEN, `%s` is read as %s", phrase_quote(analysis, lexeme->span), read);
            finding_explain(finding,
                            "Blanks count for nothing, so the test takes in what was meant to follow it.");
            finding_offer(finding, (Fix){{blank, blank}, g_strdup(" THEN")});
            break;
        }
    }
}

// syntax-error: `TAB 10)`

// The bracket is part of TAB's token, and some programs that list a tokenised file write a blank for it.
static bool lacks_tab_bracket(const Program *program, const Stmt *statement, GArray *blanks) {
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, statement->span);
    guint found = blanks->len, closed = 0;
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, (int)i);
        closed += (lexeme->symbol == ')') - (lexeme->symbol == '(' || lexeme->keyword == KW_TAB);
        if (lexeme->kind == LEXEME_NAME && g_str_has_prefix(program->text + lexeme->span.start, "TAB "))
            g_array_append_vals(blanks, &(guint32){lexeme->span.start + strlen("TAB")}, 1);
    }
    if (closed != blanks->len - found)
        g_array_set_size(blanks, found);
    return blanks->len > found;
}

bool *report_lost_tab_brackets(Analysis *analysis) {
    const Program *program = analysis->program;
    g_autofree bool *lacks = g_new0(bool, program->statement_count);
    g_autoptr(GArray) blanks = g_array_new(FALSE, FALSE, sizeof(guint32));
    StatementId first = NO_STATEMENT;
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++) {
        lacks[id] = program->statements[id].kind == STMT_INVALID &&
                    lacks_tab_bracket(program, &program->statements[id], blanks);
        first = lacks[id] ? MIN(first, id) : first;
        count += lacks[id];
    }
    if (count < 2)
        return NULL;
    guint32 start = g_array_index(blanks, guint32, 0),
            end = g_array_index(blanks, guint32, blanks->len - 1) + 1;
    Finding *finding =
        report(analysis, RULE_SYNTAX_ERROR, SEVERITY_ERROR, first, (Span){start - strlen("TAB"), start + 1},
               "TAB has a blank for its `(`, here and in %u more statement%s", count - 1, plural(count - 1));
    finding_explain(explain_stop(analysis, finding, ERR_SYNTAX),
                    "Some programs that list a tokenised file write it so.");
    char *mended = g_strndup(program->text + start, end - start);
    for (guint i = 0; i < blanks->len; i++)
        mended[g_array_index(blanks, guint32, i) - start] = '(';
    finding_offer(finding, (Fix){{start, end}, mended, .title = "give each TAB its bracket"});
    if (strlen(mended) < end - start) // a zero byte
        finding_offer(finding, (Fix){0});
    return g_steal_pointer(&lacks);
}
