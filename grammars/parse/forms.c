// Reads a bad statement as its machine does: from the left, by the dialect's forms, until the first fault.
//
// Each operand and argument that is read whole becomes a step, which stands for the steps inside it. So the
// steps that are left at the fault are what the machine has worked out by then, and any of them may fail
// first.
#include "grammars/dialect/forms.h"

#include "grammars/parse/builder.h"

// Not an error: the form is not the statement's.
#define OTHER_FORM ((BasicError)0x100)

enum {
    ARGUMENT_LIMIT = 8
};

typedef struct {
    Span span; // empty for a check of the machine's state
    FormCheck check;
} Step;

typedef struct {
    const Builder *builder;
    const char *text;
    guint32 at, end; // `at` is just after what has been read
    GArray *lexemes;
    guint next;
    GArray *steps;
    guint32 carried_out; // the end of what the machine acts on, or 0
    guint steps_carried_out;
} Reader;

static bool is_line_number(const Builder *builder, Span span);
static BasicError read_expression(Reader *reader, guint level);
static BasicError read_forms(Reader *reader, const Word *word, bool is_call, const char *usual);

static const Lexeme *peek(const Reader *reader) {
    static const Lexeme end = {LEXEME_REMARK};
    return lexeme_at(reader->lexemes, reader->next) ?: &end;
}

static bool is_at_end(const Reader *reader) {
    return peek(reader)->kind == LEXEME_REMARK;
}

static bool is_at_symbol(const Reader *reader, const char *symbols) {
    return peek(reader)->symbol && strchr(symbols, peek(reader)->symbol);
}

static const Word *word_of(const Reader *reader, const Lexeme *lexeme) {
    return lexeme->kind == LEXEME_KEYWORD ? reader->builder->lexicon->by_keyword[lexeme->keyword] : NULL;
}

static void advance(Reader *reader) {
    reader->at = peek(reader)->span.end;
    reader->next++;
}

// Also into the middle of a name, since the machine reads a word that has no token a letter at a time.
static void seek(Reader *reader, guint32 at) {
    g_clear_pointer(&reader->lexemes, g_array_unref);
    reader->lexemes = lexemes_of(reader->builder->program->dialect, reader->text, (Span){at, reader->end});
    reader->at = at;
    reader->next = 0;
}

static bool accept_symbol(Reader *reader, const char *symbols) {
    bool is_there = is_at_symbol(reader, symbols);
    if (is_there)
        advance(reader);
    return is_there;
}

// Replaces the steps from `first` on.
static void add_step(Reader *reader, guint first, Span span, FormCheck check) {
    g_array_set_size(reader->steps, first);
    g_array_append_val(reader->steps, ((Step){span, check}));
}

static void carry_out(Reader *reader) {
    reader->carried_out = reader->at;
    reader->steps_carried_out = reader->steps->len;
}

// Expressions

enum {
    LEVEL_NOT = 6,
    LEVEL_RELATION,
    LEVEL_SIGN = 12,
};

// 0 for what is no binary operator.
static guint level_of(const Lexeme *lexeme) {
    static const Keyword words[] = {KW_IMP, KW_EQV, KW_XOR, KW_OR, KW_AND, [8] = KW_MOD};
    static const char *const symbols[] = {[LEVEL_RELATION] = "<=>", "+-", [10] = "\\", "*/", [13] = "^"};
    for (guint i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (lexeme->keyword && i < G_N_ELEMENTS(words) && words[i] == lexeme->keyword)
            return i + 1;
        if (lexeme->symbol && symbols[i] && strchr(symbols[i], lexeme->symbol))
            return i;
    }
    return 0;
}

static BasicError read_list(Reader *reader, FormCheck check, const char *closers) {
    do {
        BasicError error = read_expression(reader, 1);
        if (error)
            return error;
        g_array_index(reader->steps, Step, reader->steps->len - 1).check = check;
    } while (accept_symbol(reader, ","));
    return accept_symbol(reader, closers) ? ERR_NONE : ERR_SYNTAX;
}

static BasicError read_name(Reader *reader) {
    if (peek(reader)->kind != LEXEME_NAME && peek(reader)->keyword != KW_AS)
        return ERR_SYNTAX;
    advance(reader);
    return ERR_NONE;
}

static BasicError read_variable(Reader *reader) {
    BasicError error = read_name(reader);
    return error || !accept_symbol(reader, "([")
               ? error
               : read_list(reader, (FormCheck){CHECK_INTEGER, 0, G_MAXINT16}, ")]");
}

static BasicError read_user_call(Reader *reader) {
    Span name = peek(reader)->span;
    if (read_name(reader))
        return ERR_SYNTAX;
    add_step(reader, reader->steps->len, name, (FormCheck){CHECK_FUNCTION});
    return accept_symbol(reader, "(") ? read_list(reader, (FormCheck){CHECK_ANY}, ")") : ERR_NONE;
}

static BasicError read_call(Reader *reader, const Word *word) {
    Signature signature = function_signature(word->function);
    return read_forms(reader, word, true,
                      signature_allowed_count(signature) == 0    ? ""
                      : signature_required_count(signature) == 0 ? "[ ( any ) ]"
                                                                 : "( any )");
}

static BasicError read_operand(Reader *reader) {
    const Lexeme lexeme = *peek(reader);
    const Word *word = word_of(reader, &lexeme);
    if (is_at_end(reader))
        return ERR_MISSING_OPERAND;
    if (lexeme.kind == LEXEME_NAME)
        return read_variable(reader);
    advance(reader);
    if (lexeme.kind == LEXEME_NUMBER)
        return is_bad_line_number(reader->builder, lexeme.span) ? ERR_SYNTAX : ERR_NONE;
    if (lexeme.symbol == '(')
        return read_expression(reader, 1) ?: accept_symbol(reader, ")") ? ERR_NONE : ERR_SYNTAX;
    if (lexeme.symbol == '+' || lexeme.symbol == '-' || lexeme.keyword == KW_NOT)
        return read_expression(reader, lexeme.symbol ? LEVEL_SIGN : LEVEL_NOT);
    if (lexeme.keyword == KW_FN)
        return read_user_call(reader);
    if (word && word->function)
        return read_call(reader, word);
    return lexeme.kind == LEXEME_STRING ? ERR_NONE : ERR_SYNTAX;
}

// A relation is any of <, = and >, each at most once.
static void read_operator(Reader *reader) {
    char unseen[] = "<=>";
    if (!is_at_symbol(reader, unseen))
        advance(reader);
    else
        for (; is_at_symbol(reader, unseen); advance(reader))
            *strchr(unseen, peek(reader)->symbol) = ' ';
}

// With the operators of `level` and tighter. It leaves one step.
static BasicError read_expression(Reader *reader, guint level) {
    guint first = reader->steps->len;
    guint32 start = peek(reader)->span.start;
    for (BasicError error = read_operand(reader);;) {
        if (error)
            return error;
        add_step(reader, first, (Span){start, reader->at}, (FormCheck){CHECK_ANY});
        guint own = level_of(peek(reader));
        if (own < level)
            return ERR_NONE;
        read_operator(reader);
        error = read_expression(reader, own + 1);
    }
}

static bool is_at_string(const Reader *reader) {
    const Lexeme *lexeme = peek(reader);
    for (int ahead = reader->next + 1; lexeme && (lexeme->symbol == '(' || lexeme->keyword == KW_FN); ahead++)
        lexeme = lexeme_at(reader->lexemes, ahead);
    return lexeme && lexeme->kind != LEXEME_REMARK &&
           (lexeme->kind == LEXEME_STRING || reader->text[lexeme->span.end - 1] == '$');
}

// Terms

// Where `word` ends if it comes next, or else 0.
static guint32 end_of_word(const Reader *reader, Text word) {
    const Lexeme *lexeme = peek(reader);
    if (lexeme->kind == LEXEME_KEYWORD)
        return text_compare(word, text_of(keyword_spelling(lexeme->keyword))) == 0 ? lexeme->span.end : 0;
    guint32 at = lexeme->span.start;
    for (size_t i = 0; i < word.length; i++) {
        while (at < reader->end && reader->text[at] == ' ')
            at++;
        if (is_at_end(reader) || at == reader->end || g_ascii_toupper(reader->text[at++]) != word.bytes[i])
            return 0;
    }
    g_autofree char *spelling = g_strndup(word.bytes, word.length);
    const Word *token = g_ascii_isalpha(*spelling) ? lexicon_find(reader->builder->lexicon, spelling) : NULL;
    return token && token->code ? 0 : at;
}

static bool accept_literal(Reader *reader, const FormTerm *term, bool takes) {
    const char *end = term->text.bytes + term->text.length;
    for (Text word = {term->text.bytes}; word.bytes < end; word.bytes += word.length + 1) {
        word.length = MIN(strcspn(word.bytes, "|"), (size_t)(end - word.bytes));
        if (*word.bytes == '.' ? is_at_end(reader) : *word.bytes == '$' && is_at_string(reader))
            return true;
        if (*word.bytes == '%' && peek(reader)->kind == LEXEME_NUMBER)
            return true;
        guint32 after = strchr(".$%", *word.bytes) ? 0 : end_of_word(reader, word);
        if (after && takes && after == peek(reader)->span.end)
            advance(reader);
        else if (after && takes)
            seek(reader, after);
        if (after)
            return true;
    }
    return false;
}

// A dot stands for the line in hand.
static bool is_at_line(const Reader *reader) {
    Span span = peek(reader)->span;
    return peek(reader)->kind == LEXEME_NUMBER &&
           (is_line_number(reader->builder, span) ||
            (span_length(span) == 1 && reader->text[span.start] == '.'));
}

static bool could_start(Reader *reader, const FormTerm *term) {
    switch (term->check.kind) {
    case CHECK_NONE: return accept_literal(reader, term, false);
    case CHECK_LINE: return is_at_line(reader);
    case CHECK_LITERAL: return peek(reader)->kind == LEXEME_STRING;
    default: return !is_at_end(reader) && !is_at_symbol(reader, ",;)") && peek(reader)->keyword != KW_TO;
    }
}

static BasicError read_argument(Reader *reader, const FormTerm *term) {
    switch (term->check.kind) {
    case CHECK_VARIABLE:
    case CHECK_STRING_VARIABLE:
    case CHECK_DECLARATION: return read_variable(reader);
    case CHECK_NAME: return read_name(reader);
    case CHECK_LETTER:
        if (peek(reader)->kind != LEXEME_NAME)
            return ERR_SYNTAX;
        seek(reader, peek(reader)->span.start + 1);
        return ERR_NONE;
    case CHECK_LINE:
    case CHECK_LITERAL:
        if (!could_start(reader, term))
            return term->error;
        advance(reader);
        return ERR_NONE;
    default: return read_expression(reader, 1);
    }
}

// Returns what follows the bracket that closes the group, in which `terms` is.
static const char *skip_group(const char *terms) {
    FormTerm term;
    for (int depth = 1; depth > 0 && form_next_term(&terms, &term);)
        depth += term_is(&term, "[") - (term_is(&term, "]") || term_is(&term, "]*"));
    return terms;
}

// What has been read of one form.
typedef struct {
    Span arguments[ARGUMENT_LIMIT];
    guint count;
    bool is_tentative; // before its `^`
} Progress;

static BasicError read_term(Reader *reader, const FormTerm *term, Progress *progress) {
    if (term->check.kind == CHECK_NONE) {
        if (accept_literal(reader, term, !term->is_peek))
            return ERR_NONE;
        return progress->is_tentative ? OTHER_FORM : term->error;
    }
    guint first = reader->steps->len;
    Span span = term->subject >= 0 ? progress->arguments[term->subject] : (Span){0};
    if (term_reads_argument(term)) {
        if (term->is_skipped && is_at_symbol(reader, ","))
            return ERR_NONE;
        span.start = peek(reader)->span.start;
        BasicError error = read_argument(reader, term);
        if (error)
            return error;
        span.end = reader->at;
        if (progress->count < ARGUMENT_LIMIT)
            progress->arguments[progress->count++] = span;
    }
    if (term->check.kind < CHECK_NAME)
        add_step(reader, first, span, term->check);
    return ERR_NONE;
}

// To the end of the form, or of the group that `terms` is in.
static BasicError read_terms(Reader *reader, const char *terms, Progress *progress) {
    BasicError error = ERR_NONE;
    for (FormTerm term; !error && form_next_term(&terms, &term) && *term.text.bytes != ']';) {
        if (term_is(&term, "[")) {
            const char *group = terms;
            form_next_term(&terms, &term);
            terms = skip_group(group);
            for (bool may_enter = true; !error && may_enter && could_start(reader, &term);
                 may_enter = terms[-1] == '*')
                error = read_terms(reader, group, progress);
        } else if (term_is(&term, "!")) {
            carry_out(reader);
        } else if (term_is(&term, "^")) {
            progress->is_tentative = false;
        } else if (!term_is(&term, "_")) {
            error = read_term(reader, &term, progress);
        }
    }
    return error;
}

// A keyword may have forms for commands that only other dialects give it.
static bool suits(const SyntaxForm *form, const Word *word, bool is_call) {
    if (form->keyword != (word ? word->keyword : KW_NONE) || form->is_call != is_call)
        return false;
    bool is_variant = form->command == COMMAND_SOUND || form->command == COMMAND_PLAY;
    return !is_variant || form->command == word->command;
}

// What follows the keyword. `usual` is the form if it has none.
static BasicError read_forms(Reader *reader, const Word *word, bool is_call, const char *usual) {
    guint32 start = reader->at;
    guint first = reader->steps->len;
    for (const SyntaxForm *form = reader->builder->program->dialect->forms; form->terms; form++) {
        if (!suits(form, word, is_call))
            continue;
        BasicError error =
            read_terms(reader, form->terms, &(Progress){.is_tentative = strchr(form->terms, '^')});
        if (error != OTHER_FORM)
            return error;
        seek(reader, start);
        g_array_set_size(reader->steps, first);
    }
    return read_terms(reader, usual, &(Progress){0});
}

// Statements

static BasicError read_plain(Reader *reader, const char *terms) {
    return read_terms(reader, terms, &(Progress){0});
}

static BasicError read_print(Reader *reader, Keyword keyword) {
    BasicError error = keyword == KW_PRINT ? read_plain(reader, "[ # output-file , ]") : ERR_NONE;
    while (!error && !is_at_end(reader)) {
        Keyword item = peek(reader)->keyword;
        if (item == KW_USING)
            return read_plain(reader, "USING string ; any ! [ ,|; [ ?,|; /2 ] [ any ! ] ]* .");
        if (item == KW_TAB || item == KW_SPC) {
            advance(reader);
            error = read_plain(reader, "address ) !");
        } else {
            error = read_plain(reader, is_at_symbol(reader, ",;") ? ",|; !" : "any !");
        }
    }
    return error;
}

static Reader reader_start(const Builder *builder, Span span) {
    Reader reader = {builder, builder->program->text, .end = span.end,
                     .steps = g_array_new(FALSE, FALSE, sizeof(Step))};
    seek(&reader, span.start);
    return reader;
}

static void reader_clear(Reader *reader) {
    g_array_unref(reader->lexemes);
    g_array_unref(reader->steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static BasicError read_statement(Reader *reader) {
    const Word *word = word_of(reader, peek(reader));
    if (word)
        advance(reader);
    bool prints = word && (word->keyword == KW_PRINT || word->keyword == KW_LPRINT);
    BasicError error = prints ? read_print(reader, word->keyword) : read_forms(reader, word, false, ".");
    if (error || is_at_end(reader))
        return error;
    carry_out(reader);
    return ERR_SYNTAX;
}

// WRITE has written the comma before the value that fails.
static void finish_output(Builder *builder, Stmt *prefix) {
    prefix->print.ends_line = false;
    if (prefix->keyword != KW_WRITE)
        return;
    PrintItem *items = arena_new(&builder->program->arena, PrintItem, prefix->print.item_count + 1);
    memcpy(items, prefix->print.items, prefix->print.item_count * sizeof *items);
    items[prefix->print.item_count++] = (PrintItem){PRINT_COMMA};
    prefix->print.items = items;
}

static const Stmt *build_prefix(Builder *builder, Piece piece, guint32 end) {
    guint kept = builder->statements->len;

    if (end == 0 || !builder_try(builder, (Span){piece.span.start, end}) || builder->statements->len == kept)
        return NULL;
    Stmt prefix = g_array_index(builder->statements, Stmt, kept);
    g_array_set_size(builder->statements, kept);
    if (prefix.kind == STMT_IF)
        return NULL;
    if (prefix.kind == STMT_PRINT)
        finish_output(builder, &prefix);
    return arena_copy(&builder->program->arena, &prefix, sizeof prefix);
}

// A step that checks an argument again gets the same expression.
static const Expr *build_step(Builder *builder, const Step *step, const CheckedOperand *earlier,
                              guint count) {
    if (step->check.kind == CHECK_FUNCTION)
        return build_named(builder, EXPR_USER_FUNCTION, step->span);
    for (guint i = 1; i <= count; i++) {
        if ((step - i)->span.start == step->span.start && (step - i)->span.end == step->span.end)
            return earlier[count - i].value;
    }
    return span_length(step->span) ? builder_try_expression(builder, step->span) : NULL;
}

// LINE's BF is two letters to the machine, which passes over blanks between them.
bool build_spaced_box(Builder *builder, Piece piece) {
    const Lexeme *last = piece.end - 1;
    if (!builder->program->dialect->forms || piece.first->keyword != KW_LINE || last->kind != LEXEME_NAME)
        return false;
    g_auto(Reader) reader = reader_start(builder, piece.span);
    if (read_statement(&reader) || !builder_try(builder, (Span){piece.span.start, last[-1].span.end}))
        return false;
    Stmt *statement = &g_array_index(builder->statements, Stmt, builder->statements->len - 1);
    statement->span = piece.span;
    statement->command.word = KW_BF;
    return true;
}

void attempt_by_form(Builder *builder, Piece piece, Stmt *statement) {
    g_auto(Reader) reader = reader_start(builder, piece.span);
    statement->invalid.error = read_statement(&reader) ?: ERR_SYNTAX;
    statement->invalid.prefix = build_prefix(builder, piece, reader.carried_out);
    guint first = statement->invalid.prefix ? reader.steps_carried_out : 0;
    guint count = reader.steps->len - first;
    CheckedOperand *operands = arena_new(&builder->program->arena, CheckedOperand, count);
    for (guint i = 0; i < count; i++) {
        const Step *step = &g_array_index(reader.steps, Step, first + i);
        operands[i] = (CheckedOperand){build_step(builder, step, operands, i), step->check};
    }
    statement->invalid.operands = operands;
    statement->invalid.operand_count = count;
}

void check_strict_form(Builder *builder, const Stmt *statement) {
    const SyntaxForm *form = builder->program->dialect->forms;
    while (form && form->terms && !(form->is_strict && form->keyword == statement->keyword))
        form++;
    if (!form || !form->terms || builder->faulted)
        return;
    g_auto(Reader) reader = reader_start(builder, statement->span);
    if (read_statement(&reader))
        builder_fault(builder, is_at_end(&reader) ? (Fault){FAULT_INCOMPLETE, statement->span.end}
                                                  : (Fault){FAULT_UNEXPECTED, peek(&reader)->span.start});
}

// The machine's own tokeniser leaves no small letter in a word, so it does not look for one.
bool has_small_word(const Builder *builder, Span span) {
    const Program *program = builder->program;
    for (guint32 at = span.start; program->dialect->forms && program->listing->file && at < span.end; at++) {
        if (g_ascii_islower(program->text[at]))
            return true;
    }
    return false;
}

// Line numbers

static bool is_line_number(const Builder *builder, Span span) {
    g_autofree char *digits = program_spelling(builder->program, span);
    return g_ascii_string_to_unsigned(digits, 10, 0, builder->program->dialect->last_line_number, NULL, NULL);
}

bool is_bad_line_number(const Builder *builder, Span span) {
    const Program *program = builder->program;
    const char *before = program->text + span.start;
    if (!program->dialect->forms || *before == '&' || listing_constant_at(program->listing, span.start))
        return false;
    while (before > program->text && before[-1] && strchr(" +-*/\\^<=>(),;#0123456789", before[-1]))
        before--;
    ptrdiff_t room = before - program->text - strlen("ERL");
    return room > 0 && g_ascii_strncasecmp(program->text + room, "ERL", strlen("ERL")) == 0 &&
           !g_ascii_isalnum(program->text[room - 1]) && program->text[room - 1] != '.' &&
           !g_ascii_isalnum(*before) && !is_line_number(builder, span);
}
