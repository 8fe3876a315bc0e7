// Every dialect starts to parse the listing, and the one with the fewest misfits so far always takes the next
// line. The first to finish has the fewest of all, and the others have seldom read more than a few lines.
//
// That is enough for dialects that each add words to the one before. The others take part only when their
// family finds signs of them, and those signs count as misfits against all the rest.
#include <string.h>

#include "grammars/ast/walk.h"
#include "grammars/families/families.h"
#include "grammars/listing/checksums.h"
#include "grammars/parse/builder.h"
#include "grammars/parse/lexemes.h"

typedef struct {
    Builder *builder;
    guint misfits;
    GArray *line_fits; // a bool for each line read
} Candidate;

static void count_misread_name(const Expr *expr, Use use, G_GNUC_UNUSED ParameterKind wanted, void *context) {
    Candidate *candidate = context;
    const Program *program = candidate->builder->program;
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_ELEMENT)
        candidate->misfits += (use == USE_READ && foreign_function_named(program, expr)) ||
                              foreign_word_in_name(program, expr, use == USE_WRITE);
}

static bool sets_missing_screen_mode(const Dialect *dialect, const Stmt *statement) {
    if (statement->kind != STMT_COMMAND || statement->command.id != COMMAND_SCREEN)
        return false;
    const Expr *mode = expr_list_at(statement->command.arguments, 0);
    if (!mode || mode->kind != EXPR_NUMBER)
        return false;
    double number = number_to_double(mode->number.value);
    return number < 0 || number > 31 || !(dialect->screen_modes >> (int)number & 1);
}

static void read_line(Candidate *candidate) {
    Builder *builder = candidate->builder;
    guint before = candidate->misfits;
    StatementId first = builder->statements->len;
    builder_add_line(builder);
    for (StatementId id = first; id < builder->statements->len; id++) {
        const Stmt *statement = &g_array_index(builder->statements, Stmt, id);
        candidate->misfits += statement->kind == STMT_INVALID || span_length(statement->skipped) ||
                              sets_missing_screen_mode(builder->program->dialect, statement);
        stmt_visit_all(statement, count_misread_name, candidate);
    }
    bool fits = candidate->misfits == before;
    g_array_append_val(candidate->line_fits, fits);
}

static guint best_candidate(const Candidate *candidates) {
    guint best = 0;
    for (guint i = 1; i < DIALECT_COUNT; i++) {
        if (candidates[i].misfits < candidates[best].misfits)
            best = i;
    }
    return best;
}

static bool is_older_keyword(Keyword keyword, guint dialect) {
    for (guint i = 0; i < dialect; i++) {
        if (dialect_has_keyword(dialect_at(i), keyword))
            return true;
    }
    return false;
}

static char *name_newer_keyword(const Program *program, const Line *line) {
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, line->span);
    for (guint i = 0; i < lexemes->len; i++) {
        Keyword keyword = g_array_index(lexemes, Lexeme, i).keyword;
        if (keyword && !is_older_keyword(keyword, dialect_index(program->dialect))) {
            g_autofree char *owners = dialects_with_keyword(keyword);
            return g_strdup_printf("%s on line %u is only in %s", keyword_spelling(keyword), line->number,
                                   owners);
        }
    }
    return NULL;
}

static char *explain_choice(const Candidate *candidates, guint winner) {
    const Program *program = candidates[winner].builder->program;
    const Format *format = program->listing->format;
    if (winner > 0 && !format_suits_dialect(format, dialect_at(winner - 1)))
        return g_strdup(format->evidence);
    if (winner == 0)
        return g_strdup("it needs nothing that a later BASIC added");
    const GArray *fits = candidates[winner].line_fits;
    for (guint i = 0; i < fits->len; i++) {
        char *reason = g_array_index(fits, bool, i) ? name_newer_keyword(program, &program->lines[i]) : NULL;
        if (reason)
            return reason;
    }
    const GArray *rival_fits = candidates[winner - 1].line_fits;
    const char *rival = dialect_at(winner - 1)->name;
    for (guint i = 0; i < rival_fits->len; i++) {
        if (g_array_index(fits, bool, i) && !g_array_index(rival_fits, bool, i))
            return g_strdup_printf("line %u does not work in %s", program->lines[i].number, rival);
    }
    return g_strdup_printf("more of its statements fail in %s", rival);
}

const Dialect *dialect_with_proofreader(const char *name) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        if (proofreader_named(dialect_at(i), name))
            return dialect_at(i);
    }
    return NULL;
}

// Printed checksums that fit are worth more than any other sign. Of the machines that share a proofreader,
// one that has signs of its own comes first. Returns the greatest weight.
static guint weigh_checksums(const Listing *listing, DialectGuess guesses[DIALECT_COUNT], guint weight) {
    for (guint turn = 0; turn < 2 * DIALECT_COUNT && listing->sums->len > 0; turn++) {
        const Dialect *dialect =
            turn < DIALECT_COUNT ? guesses[turn].dialect : dialect_at(turn - DIALECT_COUNT);
        if (!dialect || !dialect_proofreaders(dialect))
            continue;
        g_auto(Proofreading) proofreading = proofread(listing, dialect, NULL, NULL);
        if (proofreading_fits(&proofreading)) {
            DialectGuess *guess = &guesses[turn % DIALECT_COUNT];
            g_free(guess->reason);
            *guess = (DialectGuess){
                dialect, weight + listing->lines->len,
                g_strconcat("its checksums are those of ", proofreading.proofreader->title, NULL)};
            return guess->weight;
        }
    }
    return weight;
}

// Returns the winning builder, with every line added and the program's `dialect_reason` set.
static Builder *detect_dialect(Listing *listing, SyntaxParser *parser) {
    Candidate candidates[DIALECT_COUNT];
    DialectGuess guesses[DIALECT_COUNT] = {0};
    guint weight = weigh_checksums(listing, guesses, dialect_guesses(listing, guesses));
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        const Dialect *dialect = dialect_at(i);
        bool takes_part = format_suits_dialect(listing->format, dialect) &&
                          (guesses[i].dialect || !dialect_needs_guess(dialect));
        candidates[i] = (Candidate){NULL, G_MAXUINT, g_array_new(FALSE, FALSE, sizeof(bool))};
        if (takes_part) {
            candidates[i].builder = builder_new(listing, dialect, parser);
            candidates[i].misfits = weight - guesses[i].weight + guesses[i].handicap;
        }
    }
    guint best = best_candidate(candidates);
    while (builder_has_more_lines(candidates[best].builder)) {
        read_line(&candidates[best]);
        best = best_candidate(candidates);
    }
    candidates[best].builder->program->dialect_reason =
        g_steal_pointer(&guesses[best].reason) ?: explain_choice(candidates, best);
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        g_free(guesses[i].reason);
        g_array_unref(candidates[i].line_fits);
        if (i != best && candidates[i].builder)
            builder_free(candidates[i].builder);
    }
    return candidates[best].builder;
}

static guint32 end_of_spelling(const char *text, Span span, const char *spelling) {
    for (; *spelling; spelling++) {
        if (*spelling != ' ')
            span.start = span_trim(text, span).start + 1;
    }
    return span.start;
}

// The words of a dialect that must be guessed, such as GO and COPY, are too often names to count as foreign.
Keyword foreign_keyword_at(const Program *program, Span span, guint32 *end) {
    for (guint i = DIALECT_COUNT; i-- > 0;) {
        if (dialect_needs_guess(dialect_at(i)))
            continue;
        const Word *word = word_at(dialect_lexicon(dialect_at(i)), program->text, span);
        if (word && !dialect_has_keyword(program->dialect, word->keyword)) {
            *end = end_of_spelling(program->text, span, word->spelling);
            return word->keyword;
        }
    }
    return KW_NONE;
}

Keyword foreign_function_named(const Program *program, const Expr *variable) {
    Span name = variable->named.span;
    if (span_length(name) < 3)
        return KW_NONE;
    guint32 end = 0;
    Keyword keyword = foreign_keyword_at(program, (Span){name.start, variable->span.end}, &end);
    bool subscripted = variable->kind == EXPR_ELEMENT;
    if (keyword == KW_SPC || keyword == KW_FN)
        return subscripted ? keyword : KW_NONE;
    for (guint i = 0; i < DIALECT_COUNT && keyword && end == name.end; i++) {
        const Word *word = dialect_lexicon(dialect_at(i))->by_keyword[keyword];
        if (word && word->function &&
            (signature_required_count(function_signature(word->function)) > 0) == subscripted)
            return keyword;
    }
    return KW_NONE;
}

static bool is_infix(Keyword keyword) {
    return keyword == KW_ELSE || keyword == KW_MOD || keyword == KW_XOR || keyword == KW_EQV ||
           keyword == KW_IMP;
}

// These can stand before `NAME=`, which then looks like an assignment to a longer name.
static bool precedes_equals(Keyword keyword) {
    return keyword == KW_WHILE || keyword == KW_LSET || keyword == KW_RSET || keyword == KW_DEF_SEG ||
           keyword == KW_DEF_USR;
}

// The last byte before `at` that is not a blank. A name never starts its line.
static char byte_before(const char *text, guint32 at) {
    while (at > 1 && text[at - 1] == ' ')
        at--;
    return text[at - 1];
}

// Whether the word at `at` stands where it would as a keyword, and so is not simply a variable's name.
static bool is_placed_as_keyword(const Program *program, Keyword keyword, Span name, guint32 at,
                                 bool is_written) {
    if (at > name.start)
        return is_infix(keyword);
    if (is_written)
        return precedes_equals(keyword);
    char before = byte_before(program->text, at);
    return keyword == KW_ELSE || keyword == KW_USING ||
           (is_infix(keyword) && (before == ')' || g_ascii_isdigit(before)));
}

Keyword foreign_word_in_name(const Program *program, const Expr *variable, bool is_written) {
    Span name = variable->named.span;
    const char *text = program->text;
    for (guint32 at = name.start; at < name.end && span_length(name) >= 3 && !program->dialect->whole_words;
         at++) {
        if (text[at] == ' ' || (at > name.start && text[at - 1] != ' '))
            continue;
        // The word may run past the name, as XOR does when it is read as X OR.
        guint32 end = 0;
        Keyword keyword = foreign_keyword_at(program, (Span){at, program->listing->text->len}, &end);
        bool is_whole = keyword && (!g_ascii_isalnum(text[end]) || keyword == KW_DEF_USR) && text[end] != '$';
        bool is_alone = at == name.start && end == name.end && is_written && keyword != KW_DEF_SEG &&
                        keyword != KW_DEF_USR;
        if (is_whole && !is_alone && is_placed_as_keyword(program, keyword, name, at, is_written))
            return keyword;
    }
    return KW_NONE;
}

char *dialects_with_keyword(Keyword keyword) {
    const Dialect *owners[DIALECT_COUNT];
    guint count = 0;
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        const Dialect *dialect = dialect_at(i);
        if (dialect_has_keyword(dialect, keyword) &&
            (count == 0 || dialect_needs_guess(dialect) == dialect_needs_guess(owners[0])))
            owners[count++] = dialect;
    }
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(names, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " and ", owners[i]->name);
    return g_string_free(names, FALSE);
}

Program *program_parse(Listing *listing, const Dialect *dialect) {
    g_autoptr(SyntaxParser) parser = syntax_parser_new();
    return program_parse_with(parser, listing, dialect);
}

Program *program_parse_with(SyntaxParser *parser, Listing *listing, const Dialect *dialect) {
    Builder *builder = dialect ? builder_new(listing, dialect, parser) : detect_dialect(listing, parser);
    while (builder_has_more_lines(builder))
        builder_add_line(builder);
    return builder_finish(builder);
}

Program *program_parse_text(const char *text, const Dialect *dialect) {
    g_autoptr(Listing) listing = listing_from_text(text, strlen(text));
    return program_parse(listing, dialect);
}
