// What the machine makes of a bad statement. It reads from the left and acts as it goes, so it may do part of
// the statement, or meet another error, before it comes to the fault.
#include "grammars/ast/walk.h"
#include "grammars/parse/builder.h"

static int depth_change(const Lexeme *lexeme) {
    bool opens = lexeme->symbol == '(' || lexeme->symbol == '[' || lexeme->keyword == KW_TAB ||
                 lexeme->keyword == KW_SPC;
    return opens - (lexeme->symbol == ')' || lexeme->symbol == ']');
}

static const Word *word_of(const Builder *builder, const Lexeme *lexeme) {
    return lexeme->kind == LEXEME_KEYWORD ? builder->lexicon->by_keyword[lexeme->keyword] : NULL;
}

static Command command_of(const Builder *builder, Piece piece) {
    const Word *word = word_of(builder, piece.first);
    return word ? word->command : COMMAND_NONE;
}

// The commas and semicolons outside brackets.
typedef struct {
    const Lexeme *items[MAX_ITEMS];
    guint count;
} Separators;

static void find_separators(Piece piece, guint32 end, Separators *separators) {
    separators->count = 0;
    int depth = 0;
    for (const Lexeme *lexeme = piece.first; lexeme < piece.end && lexeme->span.end <= end; lexeme++) {
        depth += depth_change(lexeme);
        if (depth == 0 && (lexeme->symbol == ';' || lexeme->symbol == ','))
            separators->items[separators->count++] = lexeme;
    }
}

// A command's parameters start with its coordinates, which have no separator between them.
static guint parameter_after(Command command, guint separator_count) {
    return separator_count + MAX(command_coordinate_count(command), 1) - 1;
}

// The prefix

// A command with room for more looks for a comma first, and some look for the statement's end.
static bool command_runs_at_once(const Stmt *statement) {
    switch (statement->command.id) {
    case COMMAND_CLOSE:
    case COMMAND_ERASE: return statement->command.arguments.count > 0;
    case COMMAND_BEEP:
    case COMMAND_DRAW_SHAPE:
    case COMMAND_GR:
    case COMMAND_HGR:
    case COMMAND_HIMEM:
    case COMMAND_HLIN:
    case COMMAND_HOME:
    case COMMAND_HPLOT:
    case COMMAND_HPLOT_COLOR:
    case COMMAND_HTAB:
    case COMMAND_LOMEM:
    case COMMAND_PLOT:
    case COMMAND_PLOT_COLOR:
    case COMMAND_ROT:
    case COMMAND_SCALE:
    case COMMAND_SELECT_SLOT:
    case COMMAND_SPEED:
    case COMMAND_TEXT:
    case COMMAND_TEXT_STYLE:
    case COMMAND_VLIN:
    case COMMAND_VTAB:

    case COMMAND_CHDIR:
    case COMMAND_CLS_PLAIN:
    case COMMAND_DATE:
    case COMMAND_DEF_SEG:
    case COMMAND_DRAW:
    case COMMAND_ERROR:
    case COMMAND_KEY:
    case COMMAND_KILL:
    case COMMAND_LSET:
    case COMMAND_MID:
    case COMMAND_MKDIR:
    case COMMAND_OPTION_BASE:
    case COMMAND_OUT:
    case COMMAND_PLAY:
    case COMMAND_POKE:
    case COMMAND_RMDIR:
    case COMMAND_RSET:
    case COMMAND_SWAP:
    case COMMAND_TIME: return true;
    default: return false;
    }
}

// The machine carries out these statements, and only then sees that no colon follows.
static bool runs_before_its_end_is_checked(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_LET:
    case STMT_PRINT:
    case STMT_INPUT:
    case STMT_READ:
    case STMT_DIM: return true;
    default: return statement->kind == STMT_COMMAND && command_runs_at_once(statement);
    }
}

static Stmt *try_prefix(Builder *builder, Piece piece, guint32 end) {
    guint kept = builder->statements->len;
    if (!builder_try(builder, (Span){piece.span.start, end}) || builder->statements->len == kept)
        return NULL;
    Stmt prefix = g_array_index(builder->statements, Stmt, kept);
    g_array_set_size(builder->statements, kept);
    if (prefix.kind == STMT_PRINT)
        prefix.print.ends_line = false;
    return runs_before_its_end_is_checked(&prefix)
               ? arena_copy(&builder->program->arena, &prefix, sizeof prefix)
               : NULL;
}

// Up to the first argument that is one too many.
static const Stmt *try_whole_command(Builder *builder, Piece piece, Command command) {
    if (command_parameter(command, 0) == PARAMETER_NONE)
        return try_prefix(builder, piece, piece.first->span.end);
    Separators separators;
    find_separators(piece, piece.span.end, &separators);
    for (guint i = 0; i < separators.count; i++) {
        if (command_parameter(command, parameter_after(command, i + 1)) == PARAMETER_NONE)
            return try_prefix(builder, piece, separators.items[i]->span.start);
    }
    return NULL;
}

static const Stmt *with_last_comma(Builder *builder, Stmt *write) {
    if (!write || write->print.item_count == 0)
        return write;
    PrintItem *items = arena_new(&builder->program->arena, PrintItem, write->print.item_count + 1);
    memcpy(items, write->print.items, write->print.item_count * sizeof *items);
    items[write->print.item_count++] = (PrintItem){PRINT_COMMA};
    write->print.items = items;
    return write;
}

// Up to the last whole item of a list. PRINT and WRITE act on the separator too.
static const Stmt *try_whole_items(Builder *builder, Piece piece, guint32 fault) {
    Separators separators;
    find_separators(piece, fault, &separators);
    if (separators.count == 0)
        return NULL;
    Span last = separators.items[separators.count - 1]->span;
    switch (piece.first->keyword) {
    case KW_LPRINT:
    case KW_PRINT_FILE:
    case KW_PRINT: return try_prefix(builder, piece, last.end);
    case KW_CLOSE:
    case KW_DIM:
    case KW_ERASE:
    case KW_READ: return try_prefix(builder, piece, last.start);
    case KW_WRITE: return with_last_comma(builder, try_prefix(builder, piece, last.start));
    default: return NULL;
    }
}

// A bracket ends what is before it, after an array's name in ERASE and after a function without arguments.
static const Stmt *try_before_bracket(Builder *builder, Piece piece, guint32 fault) {
    for (const Lexeme *lexeme = piece.first + 1; lexeme < piece.end; lexeme++) {
        const Word *word = word_of(builder, lexeme - 1);
        bool is_bare =
            word && word->function && signature_allowed_count(function_signature(word->function)) == 0;
        if (depth_change(lexeme) > 0 &&
            (piece.first->keyword == KW_ERASE || (is_bare && lexeme[-1].span.start <= fault)))
            return try_prefix(builder, piece, lexeme->span.start);
    }
    return NULL;
}

static const Stmt *find_prefix(Builder *builder, Piece piece, Fault fault) {
    Command command = command_of(builder, piece);
    const Stmt *prefix = fault.kind == FAULT_UNEXPECTED ? try_prefix(builder, piece, fault.at) : NULL;
    if (!prefix && command)
        prefix = try_whole_command(builder, piece, command);
    return prefix ?: try_before_bracket(builder, piece, fault.at) ?: try_whole_items(builder, piece, fault.at);
}

// The last operand

static bool is_operator(const Builder *builder, const Lexeme *lexeme) {
    const Word *word = word_of(builder, lexeme);
    if (!word)
        return lexeme->symbol && strchr("+-*/\\^<>", lexeme->symbol);
    return word->token == TOKEN_AND || word->token == TOKEN_OR || word->token == TOKEN_XOR ||
           word->token == TOKEN_EQV || word->token == TOKEN_IMP || word->token == TOKEN_MOD ||
           word->token == TOKEN_NOT;
}

static bool continues_operand(const Builder *builder, const Lexeme *lexeme) {
    const Word *word = word_of(builder, lexeme);
    return is_operator(builder, lexeme) ||
           (word ? word->function || word->keyword == KW_FN : !lexeme->symbol);
}

// Where the expression that stops at `end` starts.
static const Lexeme *start_of_operand(const Builder *builder, Piece piece, const Lexeme *end) {
    const Lexeme *first = end;
    for (int depth = 0; first > piece.first; first--) {
        int change = depth_change(first - 1);
        depth -= change;
        if (depth < 0 || (depth == 0 && change == 0 && !continues_operand(builder, first - 1)))
            break;
        if (first - 1 == piece.first && piece.first->kind == LEXEME_KEYWORD)
            break;
    }
    return first;
}

// Most functions look for their closing bracket before they look at their argument. These check each as it
// comes, once they have this many.
static guint arguments_to_check(Function function) {
    switch (function) {
    case FUNCTION_INSTR:
    case FUNCTION_PMAP:
    case FUNCTION_POINT:
    case FUNCTION_SCREEN:
    case FUNCTION_STRING: return 1;
    case FUNCTION_LEFT:
    case FUNCTION_MID:
    case FUNCTION_RIGHT: return 2;
    default: return G_MAXUINT;
    }
}

// The call that starts at `name`, with the arguments that it has. NULL unless it would check them.
static const Expr *build_partial_call(Builder *builder, Piece piece, const Lexeme *name) {
    const Word *word = word_of(builder, name);
    if (!word || arguments_to_check(word->function) == G_MAXUINT || name + 2 >= piece.end ||
        name[1].symbol != '(')
        return NULL;
    guint allowed = signature_allowed_count(function_signature(word->function));
    const Expr *arguments[MAX_ITEMS];
    guint count = 0;
    const Lexeme *end = name + 1;
    while (count < allowed && end < piece.end && (count == 0 || end->symbol == ',')) {
        const Lexeme *first = ++end;
        for (int depth = 0; end < piece.end && (depth > 0 || (end->symbol != ',' && end->symbol != ')'));
             end++)
            depth += depth_change(end);
        const Expr *argument =
            end > first ? builder_try_expression(builder, (Span){first->span.start, end[-1].span.end}) : NULL;
        if (!argument)
            return NULL;
        if (count == 0 && word->function == FUNCTION_INSTR && expr_is_string(argument))
            arguments[count++] = NULL;
        arguments[count++] = argument;
    }
    if (count < arguments_to_check(word->function))
        return NULL;
    return build_call(builder, word->function, word->keyword, builder_list(builder, arguments, count),
                      (Span){name->span.start, end[-1].span.end});
}

// The function whose brackets are open at `end`, or whose arguments are the fault.
static const Lexeme *faulty_function(Piece piece, Fault fault, const Lexeme *end) {
    if (fault.kind == FAULT_ARGUMENT_COUNT)
        return end < piece.end && end > piece.first ? end : NULL;
    for (int depth = 0; end > piece.first + 1; end--) {
        depth += depth_change(end - 1);
        if (depth > 0)
            return end - 2;
    }
    return NULL;
}

// What the statement does with an argument as soon as it has it, as a call that fails in the same way.
static const Expr *with_check(Builder *builder, Piece piece, const Lexeme *first, const Expr *operand) {
    Command command = command_of(builder, piece);
    bool is_first = first == piece.first + 1;
    bool is_coordinate =
        command && command_coordinate_count(command) && first == piece.first + 2 && first[-1].symbol == '(';
    ExprList arguments = builder_list(builder, &operand, 1);
    if (first == piece.first + 2 && first[-1].symbol == '#' && !command &&
        dialect_has_keyword(builder->program->dialect, KW_LOF))
        return build_call(builder, FUNCTION_LOF, KW_LOF, arguments, operand->span);
    if (is_first && (piece.first->keyword == KW_ON || command == COMMAND_KEY))
        return build_call(builder, FUNCTION_CHR, KW_CHR, arguments, operand->span);
    if (is_coordinate)
        return build_call(builder, FUNCTION_SGN, KW_SGN, arguments, operand->span);
    return operand;
}

static bool starts_with_plain_coordinate(const Builder *builder, Piece piece) {
    return command_coordinate_count(command_of(builder, piece)) > 0 && piece.first + 3 < piece.end &&
           piece.first[1].symbol == '(' && piece.first[3].symbol == ',';
}

// What the machine has just worked out when it meets the fault, or NULL. It has done all before `start`.
static const Expr *find_operand(Builder *builder, Piece piece, guint32 start, Fault fault) {
    const Lexeme *end = piece.end;
    bool lacks_arguments = fault.kind == FAULT_ARGUMENT_COUNT && fault.at == piece.span.start;
    while (end > piece.first && !lacks_arguments && end[-1].span.end > fault.at)
        end--;
    const Lexeme *function = lacks_arguments ? NULL : faulty_function(piece, fault, end);
    const Expr *call = function && function > piece.first && builder->program->dialect->extended_statements
                           ? build_partial_call(builder, piece, function)
                           : NULL;
    if (call)
        return call;
    while (end > piece.first && is_operator(builder, end - 1))
        end--;
    const Lexeme *first = start_of_operand(builder, piece, end);
    if (starts_with_plain_coordinate(builder, piece)) {
        first = piece.first + 2;
        end = first + 1;
    }
    if (first == end || first == piece.first || first->span.start < start)
        return NULL;
    const Expr *operand = builder_try_expression(builder, (Span){first->span.start, end[-1].span.end});
    return operand ? with_check(builder, piece, first, operand) : NULL;
}

// The error

static bool takes_expression(ParameterKind kind) {
    return kind == PARAMETER_NUMBER || kind == PARAMETER_STRING || kind == PARAMETER_ANY ||
           kind == PARAMETER_FILE;
}

// These read as many arguments as there are, and then count them.
static bool reads_whole_list(Command command) {
    return command == COMMAND_COLOR || command == COMMAND_SCREEN;
}

// Too many of those, or text straight after the argument of CLS.
static bool is_illegal_surplus(const Builder *builder, Piece piece, Fault fault) {
    Command command = command_of(builder, piece);
    if (command != COMMAND_CLS)
        return reads_whole_list(command) && fault.kind == FAULT_ARGUMENT_COUNT &&
               fault.at == piece.span.start;
    Separators separators;
    find_separators(piece, fault.at, &separators);
    return fault.kind == FAULT_UNEXPECTED && separators.count == 0 && fault.at > piece.first[1].span.start;
}

// Whether an expression is due at the end of the piece, and not a variable, a word or punctuation.
static bool wants_operand(const Builder *builder, Piece piece) {
    const Lexeme *last = piece.end - 1;
    const Word *word = word_of(builder, last);
    if (last->kind == LEXEME_SYMBOL ? depth_change(last) < 0
                                    : !word || (word->function && last > piece.first))
        return false;
    Separators separators;
    find_separators(piece, piece.span.end, &separators);
    bool starts_argument =
        last == piece.first || (separators.count && separators.items[separators.count - 1] == last);
    Command command = command_of(builder, piece);
    if (command == COMMAND_OPTION_BASE || keyword_takes_line(last->keyword) ||
        (word && word->token == TOKEN_SETTING) || (command == COMMAND_CLEAR_EXTENDED && starts_argument))
        return false;
    if (reads_whole_list(command) && starts_argument)
        return true;
    if (command && starts_argument)
        return takes_expression(command_parameter(command, parameter_after(command, separators.count))) &&
               (separators.count > 0 || command_coordinate_count(command) == 0 ||
                command == COMMAND_GET_IMAGE || command == COMMAND_PUT_IMAGE);
    return builder_would_take_operand(builder, piece.span);
}

static BasicError error_of(const Builder *builder, Piece piece, Fault fault) {
    const Dialect *dialect = builder->program->dialect;
    if (fault.kind == FAULT_NEEDS_ADD_ON)
        return ERR_ADVANCED_FEATURE;
    if (piece.first->keyword == KW_RESTORE && dialect->extended_statements && piece.first + 1 < piece.end &&
        piece.first[1].kind != LEXEME_NUMBER)
        return ERR_UNDEFINED_LINE; // it reads what is no number as 0
    if (dialect->extended_statements && is_illegal_surplus(builder, piece, fault))
        return ERR_ILLEGAL_FUNCTION_CALL;
    bool ran_out = fault.kind == FAULT_INCOMPLETE ||
                   (fault.kind == FAULT_ARGUMENT_COUNT && fault.at == piece.span.start);
    return ran_out && dialect->has_missing_operand_error && wants_operand(builder, piece)
               ? ERR_MISSING_OPERAND
               : ERR_SYNTAX;
}

// A stub fails before the machine looks at what follows it. Some are stubs only as functions.
static void find_stub(const Builder *builder, Piece piece, Fault *fault) {
    for (const Lexeme *lexeme = piece.first; lexeme < piece.end && lexeme->span.start <= fault->at;
         lexeme++) {
        const Word *word = word_of(builder, lexeme);
        if (!word || !dialect_has_stub(builder->program->dialect, word->keyword))
            continue;
        if ((word->function || word->keyword == KW_FN) != (lexeme == piece.first))
            *fault = (Fault){FAULT_NEEDS_ADD_ON, lexeme->span.start, word->keyword};
        return;
    }
}

void attempt_piece(Builder *builder, Piece piece, Stmt *statement) {
    find_stub(builder, piece, &statement->invalid.fault);
    Fault fault = statement->invalid.fault;
    const Stmt *prefix = find_prefix(builder, piece, fault);
    bool has_too_many = prefix && prefix->kind == STMT_COMMAND && fault.kind == FAULT_ARGUMENT_COUNT;
    statement->invalid.error = has_too_many ? ERR_SYNTAX : error_of(builder, piece, fault);
    statement->invalid.prefix = prefix;
    bool may_have_test = builder->program->dialect->then_is_optional && piece.first->keyword == KW_IF &&
                         fault.kind == FAULT_UNEXPECTED;
    const Expr *test =
        may_have_test ? builder_try_expression(builder, (Span){piece.first->span.end, fault.at}) : NULL;
    CheckedOperand operand = {test ?: find_operand(builder, piece, prefix ? prefix->span.end : 0, fault),
                              {CHECK_ANY}};
    statement->invalid.operands = arena_copy(&builder->program->arena, &operand, sizeof operand);
    statement->invalid.operand_count = operand.value != NULL;
}
