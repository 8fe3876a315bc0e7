// A line that doesn't parse is cut at its colons, THEN and ELSE, and each piece is parsed alone.
// Tree-sitter's own recovery would cross those marks and make up statements that the machine never runs.
#include "grammars/parse/builder.h"
#include "grammars/parse/lexemes.h"

// A run of lexemes that should be one statement.
typedef struct {
    const Lexeme *first, *end;
    Span span;
} Piece;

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

// The machine carries out these statements, and only then sees that no colon follows.
static bool runs_before_its_end_is_checked(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_LET:
    case STMT_PRINT:
    case STMT_INPUT:
    case STMT_READ:
    case STMT_DIM: return true;
    default: return statement->kind == STMT_COMMAND && statement->command.id == COMMAND_POKE;
    }
}

static const Stmt *try_prefix(Builder *builder, Span span) {
    guint kept = builder->statements->len;
    if (!builder_try(builder, span) || builder->statements->len == kept)
        return NULL;
    Stmt prefix = g_array_index(builder->statements, Stmt, kept);
    g_array_set_size(builder->statements, kept);
    if (prefix.kind == STMT_PRINT)
        prefix.print.ends_line = false;
    return runs_before_its_end_is_checked(&prefix)
               ? arena_copy(&builder->program->arena, &prefix, sizeof prefix)
               : NULL;
}

// Where the last whole item of a PRINT ends, before the fault.
static guint32 end_of_printed_items(Piece piece, guint32 fault) {
    guint32 end = piece.span.start;
    int depth = 0;
    for (const Lexeme *lexeme = piece.first; lexeme < piece.end && lexeme->span.end <= fault; lexeme++) {
        depth += (lexeme->symbol == '(' || lexeme->keyword == KW_TAB || lexeme->keyword == KW_SPC) -
                 (lexeme->symbol == ')');
        if (depth == 0 && (lexeme->symbol == ';' || lexeme->symbol == ','))
            end = lexeme->span.end;
    }
    return end;
}

static const Stmt *find_prefix(Builder *builder, Piece piece, Fault fault) {
    const Stmt *prefix = NULL;
    if (fault.kind == FAULT_UNEXPECTED)
        prefix = try_prefix(builder, (Span){piece.span.start, fault.at});
    if (!prefix && (piece.first->keyword == KW_PRINT || piece.first->keyword == KW_LPRINT))
        prefix = try_prefix(builder, (Span){piece.span.start, end_of_printed_items(piece, fault.at)});
    return prefix;
}

static bool wants_operand(const Builder *builder, const Lexeme *last) {
    if (last->kind == LEXEME_SYMBOL)
        return last->symbol != ')' && last->symbol != ']';
    return last->kind == LEXEME_KEYWORD && !builder->lexicon->by_keyword[last->keyword]->function;
}

static BasicError error_of(const Builder *builder, Piece piece, Fault fault) {
    bool ran_out = fault.kind == FAULT_INCOMPLETE ||
                   (fault.kind == FAULT_ARGUMENT_COUNT && fault.at == piece.span.start);
    bool missing = ran_out && builder->program->dialect->has_missing_operand_error &&
                   wants_operand(builder, piece.end - 1);
    return missing ? ERR_MISSING_OPERAND : ERR_SYNTAX;
}

static void build_piece(Builder *builder, Piece piece) {
    if (builder_try(builder, piece.span))
        return;
    Fault fault = builder->fault;
    Stmt statement = {
        .kind = STMT_INVALID,
        .keyword = piece.first->keyword,
        .line = builder->program->line_count,
        .span = piece.span,
        .targets = possible_targets(builder, piece),
        .invalid = {error_of(builder, piece, fault), fault, find_prefix(builder, piece, fault),
                    names_in(builder, piece)},
    };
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
