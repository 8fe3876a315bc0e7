// Prints a structure's items as rows. Statements and tests keep the listing's own words, spaced as in the
// expanded view. What no routine holds comes last, as it stands.
#include "analyzer/structure/rows.h"

#include "analyzer/structure/usage.h"
#include "grammars/parse/expand.h"

enum {
    INDENT = 2,
    DEEPEST = 40
};

#define NO_ROW G_MAXUINT

typedef struct {
    StructuredView *view;
    const Structure *structure;
    const Program *program;
    const Usage *usage;
    guint routine, depth;
    bool *is_commented; // for each line
    const Line *line;   // the last that a row showed

    // The row in hand
    StructuredRow row;
    GString *text;
    guint column;
} Printer;

static const Stmt *stmt(const Printer *printer, StatementId id) {
    return &printer->program->statements[id];
}

// Pieces

static void put_plain(Printer *printer, const char *text) {
    g_string_append(printer->text, text);
    printer->column += g_utf8_strlen(text, -1);
}

static RowPiece *put(Printer *printer, PieceKind kind, const char *text) {
    RowPiece piece = {kind, printer->column, .statement = NO_STATEMENT, .variable = NO_VARIABLE};
    put_plain(printer, text);
    piece.end = printer->column;
    g_array_append_val(printer->row.pieces, piece);
    return &g_array_index(printer->row.pieces, RowPiece, printer->row.pieces->len - 1);
}

// With a space before it, unless it starts the row.
static RowPiece *put_word(Printer *printer, PieceKind kind, const char *text) {
    if (printer->row.pieces->len)
        put_plain(printer, " ");
    return put(printer, kind, text);
}

static void put_note(Printer *printer, const char *text) {
    g_autofree char *comment = g_strconcat("// ", text, NULL);
    put_plain(printer, printer->row.pieces->len ? "  " : "");
    put(printer, PIECE_NOTE, comment);
}

static RowPiece *put_symbol(Printer *printer, SymbolId id, Span spelt) {
    const Symbol *symbol = symbol_at(printer->usage, id);
    g_autofree char *name = g_strdup(symbol->name) ?: program_spelling(printer->program, spelt);
    RowPiece *piece = put(printer, PIECE_VARIABLE, name);
    piece->variable = symbol->variable;
    return piece;
}

static const Access *access_at(const Printer *printer, StatementId id, Span span) {
    FOR_EACH_ACCESS(access, printer->structure->variables, id) {
        if (access->expr->named.span.start <= span.start && span.end <= access->expr->named.span.end)
            return access;
    }
    return NULL;
}

static void put_lexeme(Printer *printer, StatementId id, const Lexeme *lexeme) {
    static const PieceKind kinds[] = {
        [LEXEME_KEYWORD] = PIECE_KEYWORD, [LEXEME_NAME] = PIECE_SYMBOL,   [LEXEME_NUMBER] = PIECE_NUMBER,
        [LEXEME_STRING] = PIECE_STRING,   [LEXEME_SYMBOL] = PIECE_SYMBOL, [LEXEME_REMARK] = PIECE_REMARK,
        [LEXEME_DATA] = PIECE_STRING};
    const Access *access = lexeme->kind == LEXEME_NAME ? access_at(printer, id, lexeme->span) : NULL;
    RowPiece *piece = NULL;
    if (access) {
        piece = put_symbol(printer, usage_symbol(printer->usage, id, access->expr), lexeme->span);
    } else {
        g_autoptr(GString) bytes = g_string_new(NULL);
        g_autoptr(GString) glyphs = g_string_new(NULL);
        expand_lexeme(bytes, printer->program, lexeme);
        charset_append_glyphs(printer->program->dialect->charset, glyphs, bytes->str, bytes->len);
        piece = put(printer, kinds[lexeme->kind], glyphs->str);
    }
    piece->source = lexeme->span;
    piece->statement = id;
}

static void put_source(Printer *printer, StatementId id, Span span) {
    const Program *program = printer->program;
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, span);
    for (guint i = 0; i < lexemes->len; i++) {
        if (expand_wants_space(dialect_lexicon(program->dialect), lexemes, (int)i))
            put_plain(printer, " ");
        put_lexeme(printer, id, lexeme_at(lexemes, (int)i));
    }
}

static void put_statement(Printer *printer, StatementId id) {
    const Stmt *statement = stmt(printer, id);
    if (statement->kind == STMT_INVALID) {
        g_autofree char *text = program_quote(printer->program, statement->span);
        RowPiece *piece = put(printer, PIECE_SYMBOL, text);
        piece->source = statement->span;
        piece->statement = id;
        return;
    }
    if (!statement->keyword && (statement->kind == STMT_NEXT || statement->kind == STMT_GOTO)) {
        put(printer, PIECE_KEYWORD, statement->kind == STMT_NEXT ? "NEXT" : "GOTO");
        put_plain(printer, " ");
    }
    put_source(printer, id, statement->span);
}

// Rows

static void hold(Printer *printer, StatementId id) {
    if (id == NO_STATEMENT || row_holds(&printer->row, id))
        return;
    printer->row.line = printer->row.line ?: program_line_of(printer->program, id);
    g_array_append_val(printer->row.statements, id);
    printer->view->first_row[id] = MIN(printer->view->first_row[id], printer->view->rows->len);
}

static void start_bare_row(Printer *printer) {
    printer->row = (StructuredRow){.depth = printer->depth,
                                   .statements = g_array_new(FALSE, FALSE, sizeof(StatementId)),
                                   .pieces = g_array_new(FALSE, FALSE, sizeof(RowPiece))};
    printer->column = INDENT * MIN(printer->depth, DEEPEST);
    g_string_printf(printer->text, "%*s", printer->column, "");
}

static void end_row(Printer *printer) {
    printer->line = printer->row.line ?: printer->line;
    printer->row.text = g_strdup(printer->text->str);
    g_array_append_val(printer->view->rows, printer->row);
}

static void print_comment(Printer *printer, StatementId id) {
    const Line *line = program_line_of(printer->program, id);
    const char *comment = notes_line(printer->usage->notes, line->number);
    if (comment && !printer->is_commented[stmt(printer, id)->line]) {
        printer->is_commented[stmt(printer, id)->line] = true;
        start_bare_row(printer);
        put_note(printer, comment);
        end_row(printer);
    }
}

static void print_statement(Printer *printer, StatementId id) {
    print_comment(printer, id);
    start_bare_row(printer);
    hold(printer, id);
    put_statement(printer, id);
    end_row(printer);
}

// The remarks above a statement that nothing runs, and the user's comment on its line.
static void introduce(Printer *printer, StatementId id) {
    if (id == NO_STATEMENT)
        return;
    for (StatementId remark = structure_remarks_above(printer->structure, id); remark < id; remark++) {
        if (printer->view->first_row[remark] == NO_ROW)
            print_statement(printer, remark);
    }
    print_comment(printer, id);
}

static void start_row(Printer *printer, StatementId id, const char *words) {
    introduce(printer, id);
    start_bare_row(printer);
    hold(printer, id);
    if (words)
        put(printer, PIECE_STRUCTURE, words);
}

static void print_words(Printer *printer, StatementId id, const char *words) {
    start_row(printer, id, words);
    end_row(printer);
}

// Conditions

static bool is_logical(const Expr *expr) {
    return expr->kind == EXPR_BINARY && expr->op >= OP_AND;
}

// The opposite of an expression that is true or false, without NOT.
static void put_opposite(Printer *printer, StatementId id, const Expr *expr, bool needs_brackets) {
    static const char *const spellings[] = {
        [OP_EQUAL] = "=",   [OP_NOT_EQUAL] = "<>",     [OP_LESS] = "<",  [OP_LESS_EQUAL] = "<=",
        [OP_GREATER] = ">", [OP_GREATER_EQUAL] = ">=", [OP_AND] = "AND", [OP_OR] = "OR"};
    const Expr *left = expr->operands.items[0];
    needs_brackets &= expr->kind == EXPR_NOT ? is_logical(left) : expr->op == OP_AND;
    put_plain(printer, needs_brackets ? "(" : "");
    if (expr->kind == EXPR_NOT) {
        put_source(printer, id, left->span);
    } else {
        const Expr *right = expr->operands.items[1];
        Operator op = !is_logical(expr) ? operator_opposite(expr->op) : expr->op == OP_AND ? OP_OR : OP_AND;
        is_logical(expr) ? put_opposite(printer, id, left, op == OP_AND)
                         : put_source(printer, id, left->span);
        put_word(printer, is_logical(expr) ? PIECE_KEYWORD : PIECE_SYMBOL, spellings[op])->statement = id;
        put_plain(printer, " ");
        is_logical(expr) ? put_opposite(printer, id, right, op == OP_AND)
                         : put_source(printer, id, right->span);
    }
    put_plain(printer, needs_brackets ? ")" : "");
}

static void put_test(Printer *printer, const Condition *condition, bool is_operand) {
    StatementId id = condition->statement;
    const Expr *test = stmt(printer, id)->kind == STMT_INVALID ? NULL : stmt(printer, id)->branch.condition;
    bool has_opposite = test && expr_is_truth_value(test);
    bool says_not = condition->negated && !has_opposite;
    if (says_not) {
        put(printer, PIECE_STRUCTURE, "not");
        put_plain(printer, " ");
    }
    bool has_brackets = !test || (is_operand && (is_logical(test) || test->kind == EXPR_NOT)) ||
                        (says_not && test->kind >= EXPR_NEGATE);
    put_plain(printer, has_brackets ? "(" : "");
    if (!test)
        put_statement(printer, id);
    else if (condition->negated && has_opposite)
        put_opposite(printer, id, test, false);
    else
        put_source(printer, id, test->span);
    put_plain(printer, has_brackets ? ")" : "");
}

static void put_loop_variable(Printer *printer, StatementId loop) {
    put_plain(printer, " ");
    put_source(printer, loop, stmt(printer, loop)->loop.variable->span);
}

// `outer` is CONDITION_TEST at the top.
static void put_condition(Printer *printer, const Condition *condition, ConditionKind outer) {
    if (condition->left) {
        bool has_brackets = outer != CONDITION_TEST && outer != condition->kind;
        put_plain(printer, has_brackets ? "(" : "");
        put_condition(printer, condition->left, condition->kind);
        put_word(printer, PIECE_STRUCTURE, condition->kind == CONDITION_AND ? "and" : "or");
        put_plain(printer, " ");
        put_condition(printer, condition->right, condition->kind);
        put_plain(printer, has_brackets ? ")" : "");
        return;
    }
    hold(printer, condition->statement);
    if (condition->kind == CONDITION_TEST) {
        put_test(printer, condition, outer != CONDITION_TEST);
    } else {
        put(printer, PIECE_STRUCTURE, condition->negated ? "not the last pass of" : "the last pass of");
        put_loop_variable(printer, condition->loop);
    }
}

static void introduce_tests(Printer *printer, const Condition *condition) {
    if (condition->left) {
        introduce_tests(printer, condition->left);
        introduce_tests(printer, condition->right);
    } else {
        introduce(printer, condition->statement);
    }
}

static void start_test(Printer *printer, const char *words, const Condition *condition) {
    introduce_tests(printer, condition);
    start_row(printer, NO_STATEMENT, words);
    put_plain(printer, " ");
    put_condition(printer, condition, CONDITION_TEST);
}

// Items

static void print_items(Printer *printer, const Item *items);

static void print_nested(Printer *printer, const Item *items) {
    printer->depth++;
    print_items(printer, items);
    printer->depth--;
}

static void put_label(Printer *printer, const Label *label) {
    if (label)
        put_word(printer, PIECE_JUMP, label->name)->statement = label->statement;
}

static void put_line(Printer *printer, StatementId id) {
    char number[16];
    g_snprintf(number, sizeof number, "%u",
               program_line_of(printer->program, MIN(id, printer->program->statement_count - 1))->number);
    put_label(printer, &(Label){MIN(id, printer->program->statement_count - 1), number});
}

static void put_jump(Printer *printer, const Item *item) {
    static const char *const words[] = {[ITEM_BREAK] = "break",
                                        [ITEM_CONTINUE] = "continue",
                                        [ITEM_GOTO] = "goto",
                                        [ITEM_RETURN] = "return",
                                        [ITEM_LEAVE] = "leave for"};
    hold(printer, item->statement);
    put_word(printer, item->label || item->kind == ITEM_LEAVE ? PIECE_JUMP : PIECE_STRUCTURE,
             words[item->kind]);
    put_label(printer, item->label);
    if (item->kind == ITEM_LEAVE)
        put_line(printer, item->partner);
    if (item->kind == ITEM_RETURN && printer->routine == 0)
        put_note(printer, "fails: no GOSUB is waiting");
}

// A jump on the line of its test shares its row.
static bool is_short_jump(const Printer *printer, const Item *item) {
    const Item *jump = item->body;
    return jump && !item->otherwise && jump->kind >= ITEM_BREAK && jump->kind <= ITEM_LEAVE &&
           jump->kind != ITEM_LABEL &&
           (jump->statement == NO_STATEMENT ||
            printer->row.line == program_line_of(printer->program, jump->statement));
}

static void print_if(Printer *printer, const Item *item) {
    start_test(printer, "if", item->condition);
    if (is_short_jump(printer, item)) {
        put_word(printer, PIECE_STRUCTURE, "then");
        put_jump(printer, item->body);
        end_row(printer);
        return;
    }
    for (;;) {
        end_row(printer);
        print_nested(printer, item->body);
        if (!item->otherwise || item->otherwise->kind != ITEM_IF || item->otherwise->next)
            break;
        item = item->otherwise;
        start_test(printer, "else if", item->condition);
    }
    if (item->otherwise) {
        print_words(printer, NO_STATEMENT, "else");
        print_nested(printer, item->otherwise);
    }
}

static void print_arms(Printer *printer, const Item *item) {
    bool is_case = item->kind == ITEM_CASE;
    printer->depth++;
    for (const Arm *arm = item->arms; arm; arm = arm->next) {
        start_row(printer, NO_STATEMENT, is_case ? "when" : "when it leaves for");
        for (guint i = 0; i < arm->value_count; i++) {
            char number[16];
            g_snprintf(number, sizeof number, "%u", arm->values[i]);
            put_plain(printer, i ? "," : "");
            is_case ? (void)put_word(printer, PIECE_NUMBER, number) : put_line(printer, arm->values[i]);
        }
        end_row(printer);
        print_nested(printer, arm->body);
    }
    if (item->otherwise) {
        print_words(printer, NO_STATEMENT, is_case ? "otherwise" : "when it returns");
        print_nested(printer, item->otherwise);
    }
    printer->depth--;
}

static void put_routine(Printer *printer, guint routine) {
    put_word(printer, PIECE_ROUTINE, printer->usage->routine_names[routine])->statement =
        structure_routine(printer->structure, routine)->entry;
}

static void print_loop(Printer *printer, const Item *item) {
    if (item->label) {
        start_row(printer, NO_STATEMENT, NULL);
        put_label(printer, item->label);
        put_plain(printer, ":");
        end_row(printer);
    }
    if (item->kind == ITEM_WHILE) {
        start_test(printer, "while", item->condition);
    } else if (item->kind == ITEM_FOR) {
        start_row(printer, item->statement, NULL);
        put_statement(printer, item->statement);
    } else {
        start_row(printer, NO_STATEMENT, item->kind == ITEM_LOOP ? "loop" : "repeat");
    }
    end_row(printer);
    print_nested(printer, item->body);
    if (item->kind == ITEM_REPEAT) {
        start_test(printer, "until", item->condition);
    } else if (item->kind == ITEM_FOR) {
        start_row(printer, item->partner, NULL);
        put(printer, PIECE_KEYWORD, "NEXT");
        put_loop_variable(printer, item->statement);
    } else {
        start_row(printer, item->partner, item->kind == ITEM_LOOP ? "end loop" : "end while");
    }
    end_row(printer);
    if (item->otherwise) {
        print_words(printer, NO_STATEMENT, "if no break");
        print_nested(printer, item->otherwise);
    }
}

static void print_stop(Printer *printer, StatementId id) {
    start_row(printer, id, id == NO_STATEMENT ? "end" : NULL);
    if (id != NO_STATEMENT) {
        const Stmt *statement = stmt(printer, id);
        put_statement(printer, id);
        if (statement->kind == STMT_NEXT || statement->kind == STMT_WEND)
            put_note(printer, "fails: its loop is not open");
        else if (statement->kind >= STMT_GOTO && statement->kind <= STMT_ON_GOSUB)
            put_note(printer, "fails: there is no such line");
    }
    end_row(printer);
}

static void print_item(Printer *printer, const Item *item) {
    switch (item->kind) {
    case ITEM_STATEMENT:
        start_row(printer, item->statement, NULL);
        put_statement(printer, item->statement);
        if (stmt(printer, item->statement)->kind == STMT_FOR)
            put_note(printer, "no NEXT repeats it");
        break;
    case ITEM_STEP:
        start_row(printer, item->statement, "step");
        put_loop_variable(printer, item->partner);
        break;
    case ITEM_CASE:
        start_row(printer, item->statement, "case");
        put_plain(printer, " ");
        put_source(printer, item->statement, stmt(printer, item->statement)->selector->span);
        break;
    case ITEM_CALL:
        start_row(printer, item->statement, "call");
        put_routine(printer, item->routine);
        break;
    case ITEM_LABEL:
        start_row(printer, NO_STATEMENT, NULL);
        put_label(printer, item->label);
        put_plain(printer, ":");
        break;
    case ITEM_IF: print_if(printer, item); return;
    case ITEM_STOP: print_stop(printer, item->statement); return;
    default:
        if (item_is_loop(item)) {
            print_loop(printer, item);
            return;
        }
        start_row(printer, item->statement, NULL);
        put_jump(printer, item);
    }
    if (!printer->row.line && item->kind != ITEM_LABEL)
        printer->row.line = printer->line;
    end_row(printer);
    print_arms(printer, item);
}

static void print_items(Printer *printer, const Item *items) {
    for (const Item *item = items; item; item = item->next)
        print_item(printer, item);
}

// Routines

static void print_variables(Printer *printer, const char *heading, UsageKind kind) {
    const Usage *usage = printer->usage;
    guint count = 0;
    for (SymbolId id = 0; id < usage->symbols->len; id++) {
        const Variable *variable = symbol_variable(usage, id);
        bool is_shared = usage_has(usage, printer->routine, USAGE_INPUTS, id) ||
                         usage_has(usage, printer->routine, USAGE_OUTPUTS, id);
        if (!usage_has(usage, printer->routine, kind, id) || variable->kind == VARIABLE_FUNCTION ||
            (kind == USAGE_WRITTEN && is_shared))
            continue;
        if (count++ == 0)
            start_row(printer, NO_STATEMENT, heading);
        put_plain(printer, count == 1 ? " " : ", ");
        put_symbol(printer, id, variable->accesses[0]->expr->named.span);
        put_plain(printer, variable->kind == VARIABLE_ARRAY ? "()" : "");
    }
    if (count)
        end_row(printer);
}

static void print_gap(Printer *printer) {
    if (printer->view->rows->len)
        print_words(printer, NO_STATEMENT, NULL);
}

static void print_routine(Printer *printer) {
    static const char *const kinds[] = {[BODY_MAIN] = "program",
                                        [BODY_SUBROUTINE] = "subroutine",
                                        [BODY_HANDLER] = "handler",
                                        [BODY_SHARED] = "shared lines",
                                        [BODY_SECTION] = "section"};
    const Body *body = structure_routine(printer->structure, printer->routine);
    print_gap(printer);

    introduce(printer, body->entry);
    start_row(printer, NO_STATEMENT, kinds[body->kind]);
    printer->row.line = program_line_of(printer->program, body->entry);
    printer->row.is_heading = true;
    if (body->kind != BODY_MAIN)
        put_routine(printer, printer->routine);
    end_row(printer);
    printer->depth++;
    if (body->kind != BODY_MAIN) {
        print_variables(printer, "inputs:", USAGE_INPUTS);
        print_variables(printer, "outputs:", USAGE_OUTPUTS);
        print_variables(printer, "scratch:", USAGE_WRITTEN);
    }
    print_items(printer, body->items);
    printer->depth--;
}

static void print_rest(Printer *printer) {
    for (StatementId id = 0; id < printer->program->statement_count; id++) {
        if (printer->structure->is_placed[id] || printer->view->first_row[id] != NO_ROW)
            continue;
        if (printer->depth == 0) {
            print_gap(printer);
            start_row(printer, NO_STATEMENT, printer->view->is_flat ? "program" : "other lines");
            put_note(printer, printer->view->is_flat ? "too large or too tangled to structure"
                                                     : "nothing above leads to these");
            printer->row.is_heading = true;
            end_row(printer);
            printer->depth++;
        }
        print_comment(printer, id);
        start_bare_row(printer);
        hold(printer, id);
        put_statement(printer, id);
        for (; id + 1 < printer->row.line->end && !printer->structure->is_placed[id + 1]; id++) {
            bool is_branch = stmt(printer, id)->kind == STMT_IF || stmt(printer, id)->kind == STMT_ELSE ||
                             stmt(printer, id + 1)->kind == STMT_ELSE;
            put_plain(printer, is_branch ? " " : ": ");
            hold(printer, id + 1);
            put_statement(printer, id + 1);
        }
        end_row(printer);
    }
}

static void print_count(Printer *printer) {
    g_autofree char *jumps = count_of(printer->view->jump_count, "jump");
    g_autofree char *labelled = count_of(printer->view->labelled_count, "labelled jump");
    g_autofree char *text = g_strdup_printf("%s in the listing, %s here", jumps, labelled);
    printer->depth = 0;
    print_gap(printer);
    start_row(printer, NO_STATEMENT, NULL);
    put_note(printer, text);
    end_row(printer);
}

static guint row_for_jump(const Printer *printer, StatementId id) {
    const guint *first_row = printer->view->first_row;
    const Edge *edge = graph_edge_from(printer->structure->graph, id, EDGE_JUMP | EDGE_REPEAT);
    bool starts_line = program_line_of(printer->program, id)->first == id;
    if (starts_line && edge && first_row[edge->to] != NO_ROW)
        return first_row[edge->to];
    return id > 0 ? first_row[id - 1] : 0;
}

static void place_needless_jumps(Printer *printer) {
    StructuredView *view = printer->view;
    for (StatementId id = 0; id < printer->program->statement_count; id++) {
        if (view->first_row[id] != NO_ROW)
            continue;
        view->first_row[id] = row_for_jump(printer, id);
        StructuredRow *row = &g_array_index(view->rows, StructuredRow, view->first_row[id]);
        g_array_append_val(row->statements, id);
    }
}

static void row_clear(gpointer data) {
    StructuredRow *row = data;
    g_free(row->text);
    g_array_unref(row->statements);
    g_array_unref(row->pieces);
}

StructuredView *structured_view_new(const Program *program, const Notes *notes) {
    g_autoptr(Structure) structure = structure_new(program);
    g_autoptr(Usage) usage = usage_new(structure, notes, false);
    StructuredView *view = g_new(StructuredView, 1);
    *view = (StructuredView){g_array_new(FALSE, FALSE, sizeof(StructuredRow)),
                             g_new(guint, program->statement_count + 1), structure->jump_count,
                             structure->labelled_count,
                             structure->routines->len == 0 && program->statement_count};
    memset(view->first_row, 0xFF, (program->statement_count + 1) * sizeof(guint));
    g_array_set_clear_func(view->rows, row_clear);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree bool *is_commented = g_new0(bool, program->line_count + 1);
    Printer printer = {view, structure, program, usage, .is_commented = is_commented, .text = text};
    for (; printer.routine < structure->routines->len; printer.routine++)
        print_routine(&printer);
    print_rest(&printer);
    print_count(&printer);
    place_needless_jumps(&printer);
    return view;
}

void structured_view_free(StructuredView *view) {
    g_array_unref(view->rows);
    g_free(view->first_row);
    g_free(view);
}

bool row_holds(const StructuredRow *row, StatementId statement) {
    for (guint i = 0; i < row->statements->len; i++) {
        if (g_array_index(row->statements, StatementId, i) == statement)
            return true;
    }
    return false;
}

const RowPiece *row_piece_at(const StructuredRow *row, guint column) {
    for (guint i = 0; i < row->pieces->len; i++) {
        const RowPiece *piece = &g_array_index(row->pieces, RowPiece, i);
        if (piece->start <= column && column < piece->end)
            return piece;
    }
    return NULL;
}
