// A line that doesn't parse is cut at its colons, THEN and ELSE, and each piece is parsed alone.
// Tree-sitter's own recovery would cross those marks and make up statements that the machine never runs.
#include "grammars/ast/walk.h"
#include "grammars/parse/builder.h"

enum {
    AMPERSAND_VECTOR = 1013
};

static bool starts_piece(const Lexeme *lexeme) {
    return lexeme->keyword == KW_ELSE || (lexeme->kind == LEXEME_REMARK && !lexeme->keyword);
}

static bool ends_piece(const Lexeme *lexeme) {
    return lexeme->keyword == KW_ELSE || lexeme->keyword == KW_THEN;
}

static ExprList names_in(Builder *builder, Piece piece) {
    const Expr *names[MAX_ITEMS];
    guint count = 0;
    for (const Lexeme *lexeme = piece.first; lexeme < piece.end; lexeme++) {
        // The A of `IF A THEN`, which is read as AT.
        const char *blank =
            lexeme->kind == LEXEME_KEYWORD && builder->program->dialect->drops_blanks
                ? memchr(builder->program->text + lexeme->span.start, ' ', span_length(lexeme->span))
                : NULL;
        if (blank && lexeme > piece.first && lexeme[-1].kind != LEXEME_NAME && g_ascii_isalpha(blank[-1]))
            names[count++] = build_named(builder, EXPR_VARIABLE,
                                         (Span){lexeme->span.start, blank - builder->program->text});
        if (lexeme->kind != LEXEME_NAME)
            continue;
        bool function = lexeme > piece.first && lexeme[-1].keyword == KW_FN;
        bool array = lexeme + 1 < piece.end && lexeme[1].symbol == '(';
        names[count++] = build_named(builder,
                                     function ? EXPR_USER_FUNCTION
                                     : array  ? EXPR_ARRAY
                                              : EXPR_VARIABLE,
                                     lexeme->span);
    }
    return builder_list(builder, names, count);
}

// The digits that end a lexeme: 2770 in GOT2770.
static Target trailing_number(const char *text, Span span) {
    Target target = {.span = {span.end, span.end}};
    for (LineNumber scale = 1; scale <= 10000 && target.span.start > span.start; scale *= 10) {
        if (!g_ascii_isdigit(text[target.span.start - 1]))
            break;
        target.number += scale * g_ascii_digit_value(text[--target.span.start]);
    }
    return target;
}

// Numbers that may have been meant as lines. Linking drops those that are not.
static TargetList possible_targets(Builder *builder, Piece piece) {
    Target targets[MAX_ITEMS];
    guint count = 0;
    for (const Lexeme *lexeme = piece.first; lexeme < piece.end; lexeme++) {
        bool after_operator = lexeme > piece.first && lexeme[-1].symbol && lexeme[-1].symbol != ',';
        if (lexeme->kind == LEXEME_NAME || (lexeme->kind == LEXEME_NUMBER && !after_operator)) {
            targets[count] = trailing_number(builder->program->text, lexeme->span);
            count += span_length(targets[count].span) > (lexeme->kind == LEXEME_NAME);
        }
    }
    return (TargetList){arena_copy(&builder->program->arena, targets, count * sizeof *targets), count};
}

// A NEXT or a WHILE with text after it still makes its loop, so it stays a statement and only the rest is
// bad.
static Piece build_loop_part(Builder *builder, Piece piece) {
    Fault fault = builder->fault;
    bool is_loop = piece.first->keyword == KW_NEXT || piece.first->keyword == KW_WHILE;
    const Lexeme *rest = piece.first;
    while (rest < piece.end && rest->span.start < fault.at)
        rest++;
    if (is_loop && fault.kind == FAULT_UNEXPECTED && rest > piece.first + 1 && rest < piece.end &&
        builder_try(builder, (Span){piece.span.start, fault.at}))
        piece = (Piece){rest, piece.end, {rest->span.start, piece.span.end}};
    builder->fault = fault;
    return piece;
}

// The longest expression that starts at `*next`, which then moves past it.
static const Expr *take_expression(Builder *builder, const Lexeme **next, const Lexeme *end) {
    const Lexeme *last = *next;
    for (int depth = 0; last < end && (depth > 0 || (last->symbol != ',' && last->symbol != ';')); last++)
        depth += (last->symbol == '(') - (last->symbol == ')');
    for (; last > *next; last--) {
        const Expr *expression =
            builder_try_expression(builder, (Span){(*next)->span.start, last[-1].span.end});
        if (expression) {
            *next = last;
            return expression;
        }
    }
    return NULL;
}

// Machine code reads the rest of its SYS or EXEC as it likes: straight after the address, or with
// semicolons. An `=` is more likely an assignment that has lost its colon.
static bool build_free_arguments(Builder *builder, Piece piece) {
    const Word *word =
        piece.first->kind == LEXEME_KEYWORD ? builder->lexicon->by_keyword[piece.first->keyword] : NULL;
    if (!word || word->command != COMMAND_EXEC)
        return false;
    for (const Lexeme *lexeme = piece.first; lexeme < piece.end; lexeme++) {
        if (lexeme->symbol == '=')
            return false;
    }
    const Expr *arguments[MAX_ITEMS];
    guint count = 0;
    for (const Lexeme *next = piece.first + 1; next < piece.end;) {
        if (count > 0 && (next->symbol == ';' || (next->symbol == ',' && next + 1 < piece.end)) &&
            ++next == piece.end)
            break;
        bool is_joined = count > 1 && next[-1].symbol != ',' && next[-1].symbol != ';';
        const Expr *argument = take_expression(builder, &next, piece.end);
        // Further on, only a string needs no separator.
        if (!argument || (is_joined && !expr_is_string(argument) && !expr_is_string(arguments[count - 1])))
            return false;
        arguments[count++] = argument;
    }
    if (count == 0 || !builder_try(builder, (Span){piece.span.start, arguments[0]->span.end}))
        return false;
    Stmt *statement = &g_array_index(builder->statements, Stmt, builder->statements->len - 1);
    statement->span = piece.span;
    statement->command.arguments = builder_list(builder, arguments, count);
    return true;
}

// `&` calls a fixed address, and the code there reads what follows in any way at all. Whatever could be an
// expression is kept as an argument.
static void build_ampersand(Builder *builder, Piece piece) {
    Expr *vector = arena_new(&builder->program->arena, Expr, 1);
    *vector = (Expr){EXPR_NUMBER, piece.first->span, .number.value = number_of_single(AMPERSAND_VECTOR)};
    const Expr *arguments[MAX_ITEMS] = {vector};
    guint count = 1;
    for (const Lexeme *next = piece.first + 1; next < piece.end;) {
        arguments[count] = take_expression(builder, &next, piece.end);
        if (arguments[count])
            count++;
        else
            next++;
    }
    Stmt statement = {STMT_COMMAND, KW_AMPERSAND, builder->program->line_count, piece.span,
                      .command = {COMMAND_EXEC, builder_list(builder, arguments, count)}};
    g_array_append_val(builder->statements, statement);
}

// IF expression ','? with no THEN: the test ends where it can't go on. Returns what follows it, or NULL.
static const Lexeme *build_bare_if(Builder *builder, Piece piece) {
    if (!builder->program->dialect->then_is_optional && !builder->lexicon->by_keyword[KW_SUB])
        return NULL;
    Fault fault = builder->fault;
    const Lexeme *rest = piece.first + 1;
    const Expr *test = rest < piece.end ? take_expression(builder, &rest, piece.end) : NULL;
    builder->fault = fault;
    // Where GOTO and GOSUB start with one token, IF takes either in place of THEN.
    bool calls = rest < piece.end && rest->keyword == KW_GOSUB && builder->lexicon->by_keyword[KW_SUB];
    if (!builder->program->dialect->then_is_optional && !calls)
        return NULL;
    rest += test && rest < piece.end && rest->symbol == ',';
    if (!test || (rest < piece.end && (rest->symbol || rest->keyword == KW_THEN || rest->keyword == KW_AND ||
                                       rest->keyword == KW_OR)))
        return NULL;
    Stmt statement = {STMT_IF,
                      KW_IF,
                      builder->program->line_count,
                      {piece.span.start, rest[-1].span.end},
                      .branch.condition = test};
    g_array_append_val(builder->statements, statement);
    return rest;
}

static void build_piece(Builder *builder, Piece whole) {
    if (whole.first->keyword == KW_AMPERSAND) {
        build_ampersand(builder, whole);
        return;
    }
    if (build_free_arguments(builder, whole) || builder_try(builder, whole.span))
        return;
    Fault fault = builder->fault;
    if (build_spaced_box(builder, whole))
        return;
    builder->fault = fault;
    const Lexeme *rest = whole.first->keyword == KW_IF ? build_bare_if(builder, whole) : NULL;
    if (rest && rest < whole.end)
        build_piece(builder, (Piece){rest, whole.end, {rest->span.start, whole.span.end}});
    if (rest)
        return;
    Piece piece = build_loop_part(builder, whole);
    Stmt statement = {
        .kind = STMT_INVALID,
        .keyword = piece.first == whole.first ? piece.first->keyword : KW_NONE,
        .line = builder->program->line_count,
        .span = piece.span,
        .targets = possible_targets(builder, piece),
        .invalid = {.error = ERR_SYNTAX, .fault = builder->fault, .names = names_in(builder, piece)},
    };
    if (piece.first == whole.first)
        (builder->program->dialect->forms ? attempt_by_form : attempt_piece)(builder, piece, &statement);
    g_array_append_val(builder->statements, statement);
}

void build_pieces(Builder *builder, Span body) {
    g_autoptr(GArray) lexemes = lexemes_of(builder->program->dialect, builder->program->text, body);
    const Lexeme *end = lexeme_at(lexemes, 0) + lexemes->len;
    for (const Lexeme *first = lexeme_at(lexemes, 0); first < end; first++) {
        if (first->symbol == ':')
            continue;
        const Lexeme *last = first;
        while (!ends_piece(last) && last + 1 < end && last[1].symbol != ':' && !starts_piece(last + 1))
            last++;
        build_piece(builder, (Piece){first, last + 1, {first->span.start, last->span.end}});
        first = last;
    }
}
