// The rules for statements that don't parse. The parser has only said where it stopped; this file looks for
// a cause that is no typing slip, and each statement gets one finding. The slips are left to guess/.
#include <string.h>

#include "analyzer/rules/checks.h"
#include "grammars/families/families.h"
#include "grammars/parse/lexemes.h"

// Characters that a word processor or a web page put into a listing.

Pasted pasted_at(const Program *program, Span rest) {
    const char *text = program->text + rest.start;
    if ((guint8)*text < 128)
        return (Pasted){0};
    gunichar character = g_utf8_get_char_validated(text, span_length(rest));
    if (g_unichar_validate(character))
        return (Pasted){character, {rest.start, g_utf8_next_char(text) - program->text}};
    Span byte = {rest.start, rest.start + 1};
    switch ((guint8)*text) {
    case 0x93: return (Pasted){0x201C, byte};
    case 0x94: return (Pasted){0x201D, byte};
    case 0xA0: return (Pasted){0x00A0, byte};
    default: return (Pasted){0};
    }
}

void explain_pasted(Finding *finding, Pasted pasted) {
    char plain = character_plain_form(pasted.character);
    if (plain)
        finding_offer(finding, (Fix){pasted.span, g_strndup(&plain, 1)});
    if (plain == ' ')
        finding_explain(finding,
                        "It comes from a web page or a word processor. Type an ordinary space instead.");
    else if (plain)
        finding_explain(finding, "It comes from a web page or a word processor. Type `%c` instead.", plain);
}

bool text_parses(const Dialect *dialect, const char *text, size_t length) {
    g_autoptr(GString) line = g_string_append_len(g_string_new("1:"), text, (gssize)length);
    g_autoptr(Listing) listing = listing_from_text(line->str, line->len);
    g_autoptr(Program) program = program_parse(listing, dialect);
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].kind == STMT_INVALID || span_length(program->statements[id].skipped))
            return false;
    }
    return true;
}

// A keyword where a name was meant, which shows when the statement parses with a plain name in its place.

typedef struct {
    const Program *program;
    const Stmt *statement;
    const GArray *lexemes;
} BrokenStatement;

static bool parses_with(const BrokenStatement *broken, Span span, const char *text) {
    Span whole = broken->statement->span;
    g_autoptr(GString) edited = g_string_new_len(broken->program->text + whole.start, span_length(whole));
    g_string_erase(edited, span.start - whole.start, span_length(span));
    g_string_insert(edited, span.start - whole.start, text);
    return text_parses(broken->program->dialect, edited->str, edited->len);
}

static bool has_blanks(const GArray *lexemes) {
    for (int i = 1; lexeme_at(lexemes, i); i++) {
        if (lexeme_at(lexemes, i)->span.start > lexeme_at(lexemes, i - 1)->span.end)
            return true;
    }
    return false;
}

// In a spaced-out line, a keyword that touches a name is part of it. In a crunched one, that is how it is
// written, and it may just as well start a statement that has lost its colon.
static bool is_keyword_as_name(const BrokenStatement *broken, int index) {
    const char *text = broken->program->text;
    const Lexeme *lexeme = lexeme_at(broken->lexemes, index);
    const Lexeme *before = lexeme_at(broken->lexemes, index - 1);
    const Lexeme *after = lexeme_at(broken->lexemes, index + 1);
    if (!lexeme || lexeme->kind != LEXEME_KEYWORD || !g_ascii_isalpha(text[lexeme->span.start]))
        return false;
    bool touches = (before && before->kind == LEXEME_NAME && before->span.end == lexeme->span.start) ||
                   (after && after->kind == LEXEME_NAME && after->span.start == lexeme->span.end);
    bool has_argument = after && after->symbol == '(' &&
                        dialect_lexicon(broken->program->dialect)->by_keyword[lexeme->keyword]->function;
    if (has_argument || text[lexeme->span.end - 1] == '(' ||
        (broken->statement->invalid.fault.kind == FAULT_ARGUMENT_COUNT && !touches) ||
        !parses_with(broken, lexeme->span, text[lexeme->span.end - 1] == '$' ? "Q$" : "Q"))
        return false;
    return (touches && has_blanks(broken->lexemes)) || !before ||
           !parses_with(broken, (Span){lexeme->span.start, lexeme->span.start},
                        broken->statement->keyword == KW_IF ? " THEN " : ":");
}

// NULL if there is none. `lexemes` are those of the statement.
static const Lexeme *find_keyword_as_name(const Program *program, const Stmt *statement,
                                          const GArray *lexemes) {
    BrokenStatement broken = {program, statement, lexemes};
    int fault = 0;
    while (lexeme_at(lexemes, fault) && lexeme_at(lexemes, fault)->span.end <= statement->invalid.fault.at)
        fault++;
    for (int i = fault; i >= fault - 2; i--) {
        if (is_keyword_as_name(&broken, i))
            return lexeme_at(lexemes, i);
    }
    return NULL;
}

// syntax-error, and foreign-keyword and name-clash where they are why a statement doesn't parse.

// Each cause costs some parses, and a file with more faults than this is not a listing in this dialect.
enum {
    MOST_CAUSES = 200
};

typedef struct {
    Analysis *analysis;
    StatementId id;
    const Stmt *statement;
    const GArray *lexemes;
} Invalid;

static Finding *explain_invalid(const Invalid *invalid, Finding *finding) {
    Analysis *analysis = invalid->analysis;
    // The machine reads a function's body only when it is called.
    bool is_definition = invalid->statement->keyword == KW_DEF && finding->rule != RULE_FOREIGN_KEYWORD;
    finding->severity = is_definition ? SEVERITY_WARNING : SEVERITY_ERROR;
    finding_explain(finding,
                    is_definition ? "%s stops with %s, here or when the function is called."
                                  : "%s stops here with %s.",
                    analysis->dialect->machine, phrase_error(analysis, invalid->statement->invalid.error));
    return finding;
}

#define REPORT(invalid, rule, span, ...)                                                                     \
    explain_invalid(invalid,                                                                                 \
                    report((invalid)->analysis, rule, SEVERITY_ERROR, (invalid)->id, span, __VA_ARGS__))

// Returns the pasted character that it reported, or 0.
static gunichar report_pasted(const Invalid *invalid) {
    for (guint i = 0; i < invalid->lexemes->len; i++) {
        const Lexeme *lexeme = &g_array_index(invalid->lexemes, Lexeme, i);
        Pasted pasted =
            pasted_at(invalid->analysis->program, (Span){lexeme->span.start, invalid->statement->span.end});
        if (lexeme->kind == LEXEME_SYMBOL && pasted.character) {
            g_autofree char *name = character_describe(pasted.character);
            explain_pasted(REPORT(invalid, RULE_SYNTAX_ERROR, pasted.span, "%s is not BASIC", name), pasted);
            return pasted.character;
        }
    }
    return 0;
}

// The first other dialect in which the statement is valid, or NULL.
static const Dialect *dialect_that_parses(const Invalid *invalid) {
    const Program *program = invalid->analysis->program;
    Span span = invalid->statement->span;
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        if (dialect_at(i) != program->dialect &&
            text_parses(dialect_at(i), program->text + span.start, span_length(span)))
            return dialect_at(i);
    }
    return NULL;
}

// ELSE may be anywhere in a name, since the machine reads on through it.
static Keyword foreign_keyword_in(const Invalid *invalid, const Lexeme *lexeme, Span *span) {
    const Program *program = invalid->analysis->program;
    Span rest = {lexeme->span.start, invalid->statement->span.end};
    *span = rest;
    Keyword keyword = foreign_keyword_at(program, rest, &span->end);
    for (; !keyword && lexeme->kind == LEXEME_NAME && rest.start + 4 <= lexeme->span.end; rest.start++) {
        if (g_ascii_strncasecmp(program->text + rest.start, "ELSE", 4) == 0 &&
            !dialect_has_keyword(program->dialect, KW_ELSE)) {
            *span = (Span){rest.start, rest.start + 4};
            keyword = KW_ELSE;
        }
    }
    return keyword;
}

static bool report_lack(const Invalid *invalid, Keyword keyword, Span span) {
    g_autofree char *owners = dialects_with_keyword(keyword);
    Finding *finding = REPORT(invalid, RULE_FOREIGN_KEYWORD, span, "%s has no %s",
                              invalid->analysis->dialect->machine, keyword_spelling(keyword));
    finding_explain(finding, "It is a keyword of %s.", owners);
    return true;
}

static bool report_foreign_keyword(const Invalid *invalid, const Dialect *home) {
    for (guint i = 0; i < invalid->lexemes->len; i++) {
        const Lexeme *lexeme = &g_array_index(invalid->lexemes, Lexeme, i);
        Span span;
        Keyword keyword = lexeme->kind <= LEXEME_NAME ? foreign_keyword_in(invalid, lexeme, &span) : KW_NONE;
        bool starts_statement = i == 0 && keyword && strlen(keyword_spelling(keyword)) > 3 &&
                                invalid->analysis->program->text[span.end] != '=';
        if (keyword == KW_ELSE || starts_statement ||
            (keyword && home && dialect_has_keyword(home, keyword) &&
             !(home->whole_words && g_ascii_isalpha(invalid->analysis->program->text[span.end - 1]) &&
               g_ascii_isalpha(invalid->analysis->program->text[span.end])))) {
            return report_lack(invalid, keyword, span);
        }
    }
    return false;
}

// The words of a dialect that must be guessed count only in a statement that is valid there.
static bool report_word_of(const Invalid *invalid, const Dialect *other) {
    const Program *program = invalid->analysis->program;
    Span span = invalid->statement->span;
    g_autoptr(GArray) lexemes = lexemes_of(other, program->text, span);
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *word = &g_array_index(lexemes, Lexeme, i);
        if (!word->keyword || span_length(word->span) <= 3 ||
            dialect_has_keyword(program->dialect, word->keyword))
            continue;
        if (!text_parses(other, program->text + span.start, span_length(span)))
            return false;
        return report_lack(invalid, word->keyword, word->span);
    }
    return false;
}

static bool report_guessed_word(const Invalid *invalid) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        if (dialect_needs_guess(dialect_at(i)) && report_word_of(invalid, dialect_at(i)))
            return true;
    }
    return false;
}

static Span span_at_fault(const Invalid *invalid) {
    guint32 at = invalid->statement->invalid.fault.at;
    for (guint i = 0; i < invalid->lexemes->len; i++) {
        Span span = g_array_index(invalid->lexemes, Lexeme, i).span;
        if (span.end > at)
            return (Span){MAX(span.start, at), span.end};
    }
    return (Span){at, at};
}

// A form of statement, or a symbol, that another dialect has.
static bool report_foreign_form(const Invalid *invalid, const Dialect *home) {
    Analysis *analysis = invalid->analysis;
    Fault fault = invalid->statement->invalid.fault;
    char symbol = analysis->program->text[fault.at];
    Finding *finding = NULL;
    if (fault.kind == FAULT_NEEDS_ADD_ON && home)
        finding = REPORT(invalid, RULE_FOREIGN_KEYWORD, span_at_fault(invalid), "%s needs Disk BASIC",
                         fault.subject ? keyword_spelling(fault.subject) : "`&`");
    else if (fault.kind == FAULT_NOT_IN_DIALECT)
        finding = REPORT(invalid, RULE_FOREIGN_KEYWORD, span_at_fault(invalid), "%s lacks this form of %s",
                         analysis->dialect->machine, keyword_spelling(fault.subject));
    else if (home && dialect_has_symbol(home, symbol) && !dialect_has_symbol(analysis->dialect, symbol))
        finding = REPORT(invalid, RULE_FOREIGN_KEYWORD, span_at_fault(invalid), "%s has no use for `%c`",
                         analysis->dialect->machine, symbol);
    if (finding && home)
        finding_explain(finding, "The statement is valid in %s.", home->name);
    return finding != NULL;
}

// The whole word around a span.
static Span word_around(const Invalid *invalid, Span span) {
    const char *text = invalid->analysis->program->text;
    Span whole = invalid->statement->span;
    while (span.start > whole.start && g_ascii_isalnum(text[span.start - 1]))
        span.start--;
    while (span.end < whole.end && (g_ascii_isalnum(text[span.end]) || text[span.end] == '$'))
        span.end++;
    return span;
}

static bool is_free_name(const Program *program, const char *stem) {
    for (guint i = 0; i < program->name_count; i++) {
        if (g_str_equal(program->names[i]->stem, stem))
            return false;
    }
    g_autofree char *assignment = g_strconcat(stem, "=1", NULL);
    return text_parses(program->dialect, assignment, strlen(assignment));
}

// The word's first letter and one of its others, as SR for SCORE; or NULL.
static char *suggest_free_name(const Analysis *analysis, Span word) {
    g_autofree char *spelling = program_spelling(analysis->program, word);
    for (const char *at = spelling + 1; g_ascii_isalpha(*spelling) && g_ascii_isalnum(*at); at++) {
        char stem[] = {*spelling, *at, '\0'};
        if (is_free_name(analysis->program, stem))
            return g_strconcat(stem, g_str_has_suffix(spelling, "$") ? "$" : "", NULL);
    }
    return NULL;
}

// TIME=0 and STARS=5, where the machine keeps TI and ST for itself.
static bool report_reserved_name(const Invalid *invalid) {
    Analysis *analysis = invalid->analysis;
    int index = invalid->statement->keyword == KW_NONE ? 0 : 1;
    const Lexeme *name = lexeme_at(invalid->lexemes, index);
    const Lexeme *next = lexeme_at(invalid->lexemes, index + 1);
    Keyword keyword = invalid->statement->keyword;
    bool is_set =
        keyword == KW_INPUT || keyword == KW_READ ||
        ((keyword == KW_NONE || keyword == KW_LET || keyword == KW_FOR) && next && next->symbol == '=');
    if (!is_set || !name || name->kind != LEXEME_NAME ||
        !g_ascii_isalnum(analysis->program->text[name->span.end - 1]))
        return false;
    g_autofree char *spelling = program_spelling(analysis->program, name->span);
    for (const ReservedName *reserved = analysis->dialect->reserved_names; reserved && reserved->keyword;
         reserved++) {
        if (!g_str_has_prefix(spelling, keyword_spelling(reserved->keyword)))
            continue;
        Finding *finding =
            REPORT(invalid, RULE_NAME_CLASH, name->span, "`%s` is the machine's own %s, which can't be set",
                   phrase_quote(analysis, name->span), keyword_spelling(reserved->keyword));
        g_autofree char *other = suggest_free_name(analysis, name->span);
        if (other)
            finding_explain(finding, "Only the first letters of a name count. `%s` is free.", other);
        return true;
    }
    return false;
}

static void report_keyword_in_name(const Invalid *invalid, Span keyword) {
    Analysis *analysis = invalid->analysis;
    Span word = word_around(invalid, keyword);
    const char *spelling = phrase_take(analysis, program_spelling(analysis->program, keyword));
    Finding *finding =
        span_length(word) > span_length(keyword) + 1 && !analysis->dialect->whole_words
            ? REPORT(invalid, RULE_NAME_CLASH, keyword, "`%s` holds the keyword %s",
                     phrase_quote(analysis, word), spelling)
            : REPORT(invalid, RULE_NAME_CLASH, keyword, "the keyword %s is used as a name", spelling);
    finding_explain(finding, analysis->dialect->whole_words
                                 ? "Choose another name."
                                 : "Keywords are found anywhere, even inside a name. Choose another name.");
    g_autofree char *name = analysis->dialect->whole_words || span_length(word) == span_length(keyword)
                                ? NULL
                                : suggest_free_name(analysis, word);
    if (name)
        finding_explain(finding, "`%s` is free, and holds no keyword.", name);
}

static void report_argument_count(const Invalid *invalid) {
    Fault fault = invalid->statement->invalid.fault;
    guint fewest = signature_required_count(fault.signature);
    guint most = signature_allowed_count(fault.signature);
    g_autofree char *count =
        most == 0           ? g_strdup("no")
        : most == fewest    ? g_strdup_printf("%u", most)
        : most == G_MAXUINT ? g_strdup_printf("at least %u", fewest)
        : fewest == 0       ? g_strdup_printf("at most %u", most)
                            : g_strdup_printf("%u %s %u", fewest, most == fewest + 1 ? "or" : "to", most);
    REPORT(invalid, RULE_SYNTAX_ERROR, span_at_fault(invalid), "%s takes %s argument%s",
           keyword_spelling(fault.subject), count, plural(most == G_MAXUINT ? fewest : most));
}

static bool has_odd_quote(const Analysis *analysis, StatementId id) {
    Span span = program_line_of(analysis->program, id)->span;
    bool odd = false;
    for (guint32 at = span.start; at < span.end; at++)
        odd ^= analysis->program->text[at] == '"';
    return odd;
}

static void explain_imbalance(const Invalid *invalid, Finding *finding) {
    int depth = 0;
    for (guint i = 0; i < invalid->lexemes->len; i++) {
        const Lexeme *lexeme = &g_array_index(invalid->lexemes, Lexeme, i);
        depth += (lexeme->symbol == '(' || lexeme->keyword == KW_TAB || lexeme->keyword == KW_SPC) -
                 (lexeme->symbol == ')');
    }
    if (has_odd_quote(invalid->analysis, invalid->id))
        finding_explain(finding, "The line has an odd number of quotes, so one may be missing.");
    else if (depth)
        finding_explain(finding, "The statement has more `%c` than `%c`.", depth > 0 ? '(' : ')',
                        depth > 0 ? ')' : '(');
}

static void report_plainly(const Invalid *invalid) {
    Analysis *analysis = invalid->analysis;
    const Stmt *statement = invalid->statement;
    const Lexeme *first = lexeme_at(invalid->lexemes, 0);
    const Lexeme *second = lexeme_at(invalid->lexemes, 1);
    Span span = span_at_fault(invalid);
    Finding *finding = NULL;
    if (statement->invalid.fault.kind == FAULT_ARGUMENT_COUNT)
        report_argument_count(invalid);
    else if (first->kind == LEXEME_NAME && (!second || second->span.start >= statement->invalid.fault.at))
        finding = REPORT(invalid, RULE_SYNTAX_ERROR, first->span,
                         "`%s` is not a keyword, and no `=` follows it", phrase_quote(analysis, first->span));
    else if (span_length(span) == 0)
        finding = REPORT(invalid, RULE_SYNTAX_ERROR, span, "the statement ends too soon");
    else
        finding = REPORT(invalid, RULE_SYNTAX_ERROR, span,
                         span.start == statement->span.start ? "a statement can't start with `%s`"
                                                             : "`%s` can't come here",
                         phrase_quote(analysis, span));
    if (finding)
        explain_imbalance(invalid, finding);
}

// IF A THEN and FOR I=S TO P: the end of a name and the start of the next keyword make another.
static bool report_keyword_across_blank(const Invalid *invalid) {
    Analysis *analysis = invalid->analysis;
    const char *text = analysis->program->text;
    for (guint i = 0; analysis->dialect->blanks_inside_keywords && i < invalid->lexemes->len; i++) {
        const Lexeme *made = lexeme_at(invalid->lexemes, (int)i);
        const char *blank = made->kind == LEXEME_KEYWORD
                                ? memchr(text + made->span.start, ' ', span_length(made->span))
                                : NULL;
        if (!blank || i == 0)
            continue;
        Span name = word_around(invalid, (Span){made->span.start, blank - text});
        name.start = MAX(name.start, made[-1].kind == LEXEME_NAME ? made[-1].span.start : made[-1].span.end);
        Span rest = span_trim(text, (Span){name.end, invalid->statement->span.end});
        const Word *meant = word_at(dialect_lexicon(analysis->dialect), text, rest);
        if (!meant)
            continue;
        const char *spelt = phrase_quote(analysis, name);
        Finding *finding = REPORT(invalid, RULE_NAME_CLASH, made->span, "`%s %s` holds the keyword %s", spelt,
                                  meant->spelling, keyword_spelling(made->keyword));
        finding_explain(finding,
                        "%s finds keywords even across blanks. Write `(%s)`, or choose another name.",
                        analysis->dialect->machine, spelt);
        finding_offer(finding, (Fix){name, g_strdup_printf("(%s)", spelt)});
        return true;
    }
    return false;
}

static void report_with_cause(const Invalid *invalid) {
    if (report_keyword_across_blank(invalid))
        return;
    const Dialect *home = dialect_that_parses(invalid);
    if (report_reserved_name(invalid) || report_foreign_keyword(invalid, home) ||
        report_foreign_form(invalid, home) || (home && report_guessed_word(invalid)))
        return;
    const Lexeme *keyword =
        find_keyword_as_name(invalid->analysis->program, invalid->statement, invalid->lexemes);
    if (keyword)
        report_keyword_in_name(invalid, keyword->span);
    else
        report_plainly(invalid);
}

// Returns whether the fault explains the rest of its line too: after a lost quote, strings and code change
// places.
static bool report_invalid(Analysis *analysis, StatementId id, bool may_seek_cause) {
    const Stmt *statement = statement_at(analysis, id);
    if (statement->invalid.fault.kind == FAULT_LINE_TOO_LONG) {
        Finding *finding = report(analysis, RULE_SYNTAX_ERROR, SEVERITY_ERROR, id, statement->span,
                                  "the line is %u bytes long, over the limit of %d",
                                  span_length(statement->span), LINE_MAX_BYTES);
        finding_explain(finding, "No machine takes a line of even half that. Line ends may have been lost.");
        return true;
    }
    g_autoptr(GArray) lexemes = lexemes_of(analysis->dialect, analysis->program->text, statement->span);
    Invalid invalid = {analysis, id, statement, lexemes};
    gunichar pasted = report_pasted(&invalid);
    if (pasted)
        return character_plain_form(pasted) == '"';
    if (may_seek_cause)
        report_with_cause(&invalid);
    else if (!report_foreign_form(&invalid, NULL))
        report_plainly(&invalid);
    return has_odd_quote(analysis, id);
}

void check_invalid_statements(Analysis *analysis) {
    guint count = 0;
    g_autofree bool *is_reported = report_lost_tab_brackets(analysis);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        if (statement_at(analysis, id)->kind == STMT_INVALID && !(is_reported && is_reported[id]) &&
            report_invalid(analysis, id, analysis_may_try(analysis, SKIP_SYNTAX_CAUSES, &count, MOST_CAUSES)))
            id = program_line_of(analysis->program, id)->end - 1;
    }
}
