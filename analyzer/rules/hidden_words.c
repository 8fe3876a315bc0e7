// Words that the machine does not take as the listing means them: a keyword that has run into a name, a
// statement that READ takes for DATA, and the words of a later model.
//
// Other rules see only the symptoms of these. So these checks run last, and withdraw what the others said.
#include <string.h>

#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"
#include "grammars/ast/walk.h"
#include "grammars/parse/lexemes.h"

static void withdraw_findings(Analysis *analysis, Span span) {
    const RuleSet symptoms = RULE_BIT(SYNTAX_ERROR) | RULE_BIT(FOREIGN_KEYWORD) | RULE_BIT(NAME_CLASH) |
                             RULE_BIT(UNINITIALIZED) | RULE_BIT(SUBSCRIPT) | RULE_BIT(CONSTANT_CONDITION) |
                             RULE_BIT(TYPE_MISMATCH);
    for (guint i = analysis->findings->len; i-- > 0;) {
        Finding *finding = analysis->findings->pdata[i];
        if (symptoms & rule_bit(finding->rule) && finding->place.span.start <= span.end &&
            span.start < MAX(finding->place.span.end, finding->place.span.start + 1))
            finding_free(g_ptr_array_steal_index(analysis->findings, i));
    }
}

static GArray *lexemes_in(const Analysis *analysis, Span span) {
    return lexemes_of(analysis->dialect, analysis->program->text,
                      span_length(span) <= LINE_MAX_BYTES ? span : (Span){0});
}

static bool is_broken(const Stmt *statement) {
    return statement->kind == STMT_INVALID || span_length(statement->skipped) > 0;
}

// hidden-keyword

enum {
    MOST_TRIES = 200
};

typedef struct {
    guint32 at;
    const Word *word;
} Hidden;

static bool joins_operands(Keyword keyword) {
    return keyword == KW_THEN || keyword == KW_ELSE || keyword == KW_TO || keyword == KW_STEP ||
           keyword == KW_AND || keyword == KW_OR || keyword == KW_GOTO || keyword == KW_GOSUB;
}

// The first such keyword that a name hides, or that the letter of a radix does.
static Hidden find_hidden(const Lexicon *lexicon, const char *text, const GArray *lexemes, int index) {
    const Lexeme *lexeme = lexeme_at(lexemes, index), *before = lexeme_at(lexemes, index - 1);
    if (lexeme->kind == LEXEME_KEYWORD && before && text[before->span.start] == '&' &&
        before->span.end == lexeme->span.start && g_ascii_isalpha(text[before->span.start + 1]))
        return (Hidden){lexeme->span.start, lexicon->by_keyword[lexeme->keyword]};
    for (guint32 at = lexeme->span.start + 1; lexeme->kind == LEXEME_NAME && at < lexeme->span.end; at++) {
        const Word *word = word_at(lexicon, text, (Span){at, lexeme->span.end});
        if (word && joins_operands(word->keyword))
            return (Hidden){at, word};
    }
    return (Hidden){0};
}

// Puts a blank before the keyword at `first`, and before each later one that a name hides, until the text
// parses.
static bool separate_keywords(const Analysis *analysis, GString *text, guint32 first) {
    enum {
        MOST_BLANKS = 8
    };
    const Lexicon *lexicon = dialect_lexicon(analysis->dialect);
    for (guint count = 0; count < MOST_BLANKS; count++) {
        g_string_insert_c(text, first, ' ');
        if (text_parses(analysis->dialect, text->str, text->len))
            return true;
        g_autoptr(GArray) lexemes = lexemes_of(analysis->dialect, text->str, (Span){0, text->len});
        Hidden next = {0};
        for (guint i = 0; !next.word && i < lexemes->len; i++)
            next = lexeme_at(lexemes, (int)i)->span.start > first
                       ? find_hidden(lexicon, text->str, lexemes, (int)i)
                       : next;
        if (!next.word)
            break;
        first = next.at;
    }
    return false;
}

// The spellings of the variables that are given a value or a size.
static GHashTable *find_spellings(Analysis *analysis) {
    const Variables *variables = analysis_variables(analysis);
    GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < variables->first_access[analysis->program->statement_count]; i++) {
        const Access *access = &variables->accesses[i];
        if (!access->vague && access->use != USE_READ)
            g_hash_table_add(spellings, program_spelling(analysis->program, access->expr->named.span));
    }
    return spellings;
}

static bool is_set(const Analysis *analysis, GHashTable *spellings, Span name) {
    g_autofree char *spelling = program_spelling(analysis->program, name);
    return g_hash_table_contains(spellings, spelling);
}

static Span after_keyword(const Analysis *analysis, Span name, Hidden hidden) {
    return span_trim(analysis->program->text,
                     (Span){MIN(hidden.at + strlen(hidden.word->spelling), name.end), name.end});
}

// AORB is A OR B if the listing sets A, and never AORB. What follows the keyword must make sense alone too.
static bool is_likelier_apart(const Analysis *analysis, GHashTable *spellings, Span name, Hidden hidden) {
    const char *text = analysis->program->text;
    Span rest = after_keyword(analysis, name, hidden);
    return !is_set(analysis, spellings, name) && is_set(analysis, spellings, (Span){name.start, hidden.at}) &&
           (span_length(rest) == 0 || g_ascii_isdigit(text[rest.start]) ||
            is_set(analysis, spellings, rest) || word_at(dialect_lexicon(analysis->dialect), text, rest));
}

// A variable that is read only here seemed never to be.
static void withdraw_unused(Analysis *analysis, Span name) {
    g_autofree char *wanted = program_spelling(analysis->program, name);
    for (guint i = analysis->findings->len; i-- > 0;) {
        const Finding *finding = analysis->findings->pdata[i];
        g_autofree char *spelling =
            rule_bit(finding->rule) & (RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE))
                ? program_spelling(analysis->program, finding->place.span)
                : NULL;
        if (g_strcmp0(spelling, wanted) == 0)
            finding_free(g_ptr_array_steal_index(analysis->findings, i));
    }
}

static void report_hidden(Analysis *analysis, StatementId id, Span name, Hidden hidden, Fix fix) {
    const Stmt *statement = statement_at(analysis, id);
    bool fails = statement->kind == STMT_INVALID;
    withdraw_findings(analysis, is_broken(statement) ? statement->span : name);
    withdraw_unused(analysis, (Span){name.start, hidden.at});
    withdraw_unused(analysis, after_keyword(analysis, name, hidden));
    Finding *finding = report(analysis, RULE_HIDDEN_KEYWORD, fails ? SEVERITY_ERROR : SEVERITY_WARNING, id,
                              name, "%s needs a space before it, or `%s` is read as one word",
                              hidden.word->spelling, phrase_quote(analysis, name));
    finding_explain(finding,
                    "%s looks for no keyword from a letter to the end of the letters and digits after it.",
                    analysis->dialect->machine);
    if (fails)
        explain_stop(analysis, finding, statement->invalid.error);
    finding_offer(finding, fix);
}

static void check_hidden_in(Analysis *analysis, StatementId id, GHashTable *spellings, guint *tries) {
    const Stmt *statement = statement_at(analysis, id);
    const char *text = analysis->program->text;
    g_autoptr(GArray) lexemes = lexemes_in(analysis, statement->span);
    for (int i = 0; i < (int)lexemes->len; i++) {
        Hidden hidden = find_hidden(dialect_lexicon(analysis->dialect), text, lexemes, i);
        Span name = lexeme_at(lexemes, i)->span;
        name.start = hidden.at == name.start ? lexeme_at(lexemes, i - 1)->span.start : name.start;
        if (!hidden.word ||
            (!is_broken(statement) && !is_likelier_apart(analysis, spellings, name, hidden)) ||
            !analysis_may_try(analysis, SKIP_SYNTAX_CAUSES, tries, MOST_TRIES))
            continue;
        g_autoptr(GString) spaced =
            g_string_new_len(text + statement->span.start, span_length(statement->span));
        if (!separate_keywords(analysis, spaced, hidden.at - statement->span.start))
            continue;
        report_hidden(analysis, id, name, hidden, (Fix){statement->span, g_strdup(spaced->str)});
        if (is_broken(statement))
            return;
    }
}

void check_hidden_keywords(Analysis *analysis) {
    if (!analysis->dialect->names_hide_keywords)
        return;
    g_autoptr(GHashTable) spellings = find_spellings(analysis);
    guint tries = 0;
    g_autofree bool *is_later = g_new0(bool, analysis->program->statement_count + 1);
    for (guint i = 0; i < analysis->findings->len; i++) {
        const Finding *finding = analysis->findings->pdata[i];
        if (finding->rule == RULE_LATER_MODEL)
            is_later[finding->statement] = true;
    }
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (!is_later[id])
            check_hidden_in(analysis, id, spellings, &tries);
    }
}

// syntax-error, for PRINT@n, with nothing after it

void check_bare_prints(Analysis *analysis) {
    for (guint i = 0; analysis->dialect->print_needs_item && i < analysis->findings->len; i++) {
        Finding *finding = analysis->findings->pdata[i];
        const Stmt *statement = finding->rule == RULE_SYNTAX_ERROR && finding->statement != NO_STATEMENT
                                    ? statement_at(analysis, finding->statement)
                                    : NULL;
        if (!statement || statement->kind != STMT_INVALID || statement->keyword != KW_PRINT ||
            statement->invalid.fault.kind != FAULT_INCOMPLETE ||
            analysis->program->text[statement->span.end - 1] != ',')
            continue;
        g_free(finding->message);
        finding->message = g_strdup("an item or a semicolon must follow this comma");
        finding_explain(finding,
                        "With a semicolon it prints nothing, and without the comma it ends the row.");
        finding_offer(finding, (Fix){{statement->span.end, statement->span.end}, g_strdup(";")});
    }
}

// statement-after-data

void check_after_data(Analysis *analysis) {
    const Program *program = analysis->program;
    bool has_later_data = false;
    for (StatementId id = program->statement_count; analysis->dialect->data_runs_past_colon && id-- > 0;) {
        const Stmt *statement = statement_at(analysis, id);
        const Line *line = program_line_of(program, id);
        Span rest = span_trim(program->text, (Span){statement->span.end, line->span.end});
        if (statement->kind != STMT_DATA)
            continue;
        for (StatementId later = id + 1; later < line->end; later++)
            has_later_data |= statement_at(analysis, later)->keyword == KW_DATA;
        if (span_length(rest) > 0) {
            Finding *finding =
                report(analysis, RULE_STATEMENT_AFTER_DATA, has_later_data ? SEVERITY_WARNING : SEVERITY_NOTE,
                       id, rest, "READ takes `%s` for more items", phrase_quote(analysis, rest));
            finding_explain(finding, "On %s, a colon after an item acts as a comma. %s",
                            analysis->dialect->machine,
                            has_later_data ? "Every later item comes late, and a READ of a number fails "
                                             "here. Give it a line of its own."
                                           : "No DATA follows, so only a READ too many would reach it.");
        }
        has_later_data = true;
    }
}

// later-model

typedef struct {
    Analysis *analysis;
    GHashTable *spellings;
    bool tests_model; // by a PEEK at the ROM
    bool has_warned;
} ModelUse;

static void note_peek_of_rom(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                             void *context) {
    ModelUse *uses = context;
    double address = 0;
    if (expr->kind != EXPR_FUNCTION || expr->call.function != FUNCTION_PEEK ||
        !constant_value(uses->analysis->dialect, expr->operands.items[0], &address))
        return;
    const MemoryRegion *region = dialect_region(uses->analysis->dialect, address);
    uses->tests_model |= region && region->kind == REGION_ROM;
}

// Its functions read as variables, unless the listing does use them so.
static const WordEntry *later_word_in(const ModelUse *uses, const GArray *lexemes, int index,
                                      Span statement) {
    const Analysis *analysis = uses->analysis;
    const Lexeme *lexeme = lexeme_at(lexemes, index), *before = lexeme_at(lexemes, index - 1);
    Text rest = {analysis->program->text + lexeme->span.start, statement.end - lexeme->span.start};
    const WordEntry *word = lexeme->kind == LEXEME_NAME ? later_word_at(analysis->dialect, rest) : NULL;
    if (!word || is_set(analysis, uses->spellings, lexeme->span))
        return NULL;
    if (word->token == TOKEN_FUNCTION)
        return before && strlen(word->spelling) == span_length(lexeme->span) ? word : NULL;
    return later_word_needed(analysis->dialect, before ? before->keyword : KW_THEN, rest);
}

// The first statement that can't be passed over has the warning.
static void report_later_word(ModelUse *uses, StatementId id, Span name, const WordEntry *word) {
    Analysis *analysis = uses->analysis;
    const Stmt *statement = statement_at(analysis, id);
    bool fails = statement->kind == STMT_INVALID;
    bool is_needed = fails && !uses->tests_model && !uses->has_warned;
    withdraw_findings(analysis, fails ? statement->span : name);
    Finding *finding =
        report(analysis, RULE_LATER_MODEL, is_needed ? SEVERITY_WARNING : SEVERITY_NOTE, id,
               fails ? statement->span : name, is_needed ? "the listing needs %s, for %s" : "only %s has %s",
               analysis->dialect->later_model->name, word->spelling);
    if (fails)
        explain_stop(analysis, finding, statement->invalid.error);
    else
        finding_explain(finding, "%s reads it as a variable.", analysis->dialect->machine);
    if (is_needed)
        finding_explain(finding,
                        "typein does not run that model's BASIC, and does not check its statements.");
    uses->has_warned |= is_needed;
}

void check_later_model(Analysis *analysis) {
    if (!analysis->dialect->later_model)
        return;
    g_autoptr(GHashTable) spellings = find_spellings(analysis);
    ModelUse uses = {analysis, spellings};
    for (StatementId id = 0; id < analysis->program->statement_count; id++)
        stmt_visit_all(statement_at(analysis, id), note_peek_of_rom, &uses);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        Span span = statement_at(analysis, id)->span;
        g_autoptr(GArray) lexemes = lexemes_in(analysis, span);
        for (int i = 0; i < (int)lexemes->len; i++) {
            const WordEntry *word = later_word_in(&uses, lexemes, i, span);
            if (word)
                report_later_word(&uses, id, lexeme_at(lexemes, i)->span, word);
            if (word && statement_at(analysis, id)->kind == STMT_INVALID)
                break;
        }
    }
}
