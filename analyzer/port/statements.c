// The statements that just go on to the next, as rows of Python.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"

enum {
    LONGEST_ROW = 100,
    FEWEST_BLANK_LINES = 3, // that are printed by one call
    DEFAULT_BOUND = 10
};

const char *failure_code(Porter *porter, BasicError error) {
    const Messages *messages = &porter->dialect->messages;
    const char *name = messages->error_name(error) ?: messages->error_name(ERR_ILLEGAL_FUNCTION_CALL);
    const char *message =
        formatted(porter, "%s%s%s%s%s%u", messages->before_error, name, messages->error_gap ?: "",
                  messages->after_error, messages->in_line, line_number(porter, porter->statement));
    return formatted(porter, "%s(%s)", want(porter, "fail"), python_string(porter, text_of(message)));
}

// Variables

const char *target_code(Porter *porter, const Expr *target) {
    porter->is_assigned[symbol_in(porter, target)] |= target->kind == EXPR_VARIABLE;
    return value_code(porter, target).text;
}

const char *initial_code(Porter *porter, SymbolId id, const Expr *dim) {
    const Variable *variable = symbol_variable(porter->usage, id);
    const char *text = variable->type == TYPE_STRING ? "\"\"" : "0";
    guint count = dim ? dim->operands.count : 0;
    for (guint i = 0; !count && i < variable->access_count; i++)
        count = variable->accesses[i]->expr->operands.count;
    for (guint i = count; i-- > 0;) {
        Code size =
            dim ? whole_code(porter, operand(dim, i), 1) : number_code(porter, DEFAULT_BOUND + 1, false);
        text = i == count - 1 ? formatted(porter, "[%s] * %s", text, bracketed(porter, size, BINDS_SIGN))
                              : formatted(porter, "[%s for _ in range(%s)]", text, size.text);
    }
    return text;
}

static void emit_reset(Porter *porter, SymbolId id, const Expr *dim) {
    porter->is_assigned[id] = true;
    emit_row(porter, "%s = %s", porter->symbols[id].name, initial_code(porter, id, dim));
}

static void emit_dim(Porter *porter, const Stmt *statement) {
    for (guint i = 0; i < statement->variables.count; i++) {
        SymbolId id = symbol_in(porter, statement->variables.items[i]);
        if (porter->symbols[id].has_late_dim)
            emit_reset(porter, id, statement->variables.items[i]);
    }
}

static bool has_data(const Porter *porter) {
    for (StatementId id = 0; id < porter->program->statement_count; id++) {
        if (stmt_at(porter, id)->kind == STMT_READ && porter->structure->is_placed[id])
            return true;
    }
    return false;
}

// RUN and CLEAR matter only to what is read later.
static void emit_clear(Porter *porter) {
    bool has_run = false;
    for (SymbolId id = 0; id < porter->usage->symbols->len; id++) {
        VariableKind kind = symbol_variable(porter->usage, id)->kind;
        bool is_set = fact_may_hold(porter->structure->dataflow, porter->statement,
                                    symbol_at(porter->usage, id)->variable, FACT_ASSIGNED);
        has_run |= is_set;
        if (bit_test(bit_row(porter->usage->read_after, porter->statement), id) &&
            (kind == VARIABLE_SCALAR || (kind == VARIABLE_ARRAY && is_set)))
            emit_reset(porter, id, porter->symbols[id].bounds);
    }
    if (has_run && has_data(porter))
        emit_row(porter, "%s()", want(porter, "restore"));
}

static bool can_update_in_place(Porter *porter, const Expr *target, const Expr *value) {
    if (value->kind != EXPR_BINARY || value->op > OP_MULTIPLY ||
        !same_expression(target, operand(value, 0)) || uses_chance(porter, target) ||
        symbol_in(porter, target) != symbol_in(porter, operand(value, 0)))
        return false;
    // Nothing is wrapped around the operation.
    return stored_code(porter, target, value).binding < BINDS_ATOM;
}

static void emit_assignment(Porter *porter, const Expr *target, const Expr *value) {
    static const char symbols[] = {[OP_ADD] = '+', [OP_SUBTRACT] = '-', [OP_MULTIPLY] = '*'};
    if (can_update_in_place(porter, target, value)) {
        emit_row(porter, "%s %c= %s", target_code(porter, target), symbols[value->op],
                 value_code(porter, operand(value, 1)).text);
        return;
    }
    const char *place = NULL;
    // The machine works out the subscripts first, and Python the value.
    if (uses_chance(porter, target) && uses_chance(porter, value)) {
        place = porter->symbols[symbol_in(porter, target)].name;
        for (guint i = 0; i < target->operands.count; i++) {
            const char *index = unique_name(porter, "index");
            emit_row(porter, "%s = %s", index, whole_code(porter, operand(target, i), 0).text);
            place = formatted(porter, "%s[%s]", place, index);
        }
    }
    emit_row(porter, "%s = %s", place ?: target_code(porter, target),
             stored_code(porter, target, value).text);
}

// PRINT

static void emit_show(Porter *porter, GPtrArray *items, bool ends_line) {
    if (!ends_line)
        g_ptr_array_add(items, "end=\"\"");
    const char *row = formatted(porter, "%s(", want(porter, "show"));
    for (guint i = 0; i < items->len; i++) {
        const char *item = items->pdata[i];
        if (i && 4 * porter->depth + g_utf8_strlen(row, -1) + g_utf8_strlen(item, -1) + 3 > LONGEST_ROW) {
            emit_row(porter, "%s,", row);
            row = formatted(porter, "     %s", item);
        } else {
            row = formatted(porter, "%s%s%s", row, i ? ", " : "", item);
        }
    }
    emit_row(porter, "%s)", row);
    g_ptr_array_set_size(items, 0);
}

static const char *printed_code(Porter *porter, PrintItem item) {
    switch (item.kind) {
    case PRINT_COMMA: return want(porter, "next_zone");
    case PRINT_TAB:
        return formatted(porter, "%s(%s)", want(porter, "tab"), whole_code(porter, item.value, 0).text);
    case PRINT_SPC:
        return formatted(porter, "\" \" * %s",
                         bracketed(porter, whole_code(porter, item.value, 0), BINDS_SIGN));
    default: break;
    }
    if (is_double(porter, item.value))
        return formatted(porter, "%s + \" \"", number_text_code(porter, item.value).text);
    if (type_of(porter, item.value) != PY_TEXT)
        want(porter, "numbers");
    return value_code(porter, item.value).text;
}

static const char *formatted_code(Porter *porter, const PrintItem *items, guint count) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        if (items[i].value)
            g_ptr_array_add(values, (char *)value_code(porter, items[i].value).text);
    }
    return formatted(porter, "%s(%s)", want(porter, "using"), joined(porter, values));
}

static bool is_position(Function function) {
    return function == FUNCTION_POS;
}

static void emit_print(Porter *porter, const Stmt *statement) {
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < statement->print.item_count; i++) {
        PrintItem item = statement->print.items[i];
        if (items->len && expr_calls(item.value, is_position))
            emit_show(porter, items, false);
        if (item.kind == PRINT_USING) {
            g_ptr_array_add(items, (char *)formatted_code(porter, &statement->print.items[i],
                                                          statement->print.item_count - i));
            break;
        }
        if (item.kind != PRINT_SEMICOLON)
            g_ptr_array_add(items, (char *)printed_code(porter, item));
    }
    emit_show(porter, items, statement->print.ends_line);
}

static bool prints_blank_line(const Porter *porter, const Item *item, guint line) {
    const Stmt *statement = item && item->kind == ITEM_STATEMENT ? stmt_at(porter, item->statement) : NULL;
    return statement && statement->kind == STMT_PRINT && statement->print.item_count == 0 &&
           statement->line == line;
}

// INPUT and READ

static bool is_integer_variable(const Porter *porter, const Expr *target) {
    return porter->variables->items[variable_of(porter->variables, target)].type == TYPE_INTEGER;
}

// What an empty answer leaves in the variable, or NULL if that is its first value or is never read.
static const char *default_code(Porter *porter, const Stmt *statement, const Expr *target) {
    bool matters =
        input_has_default(porter->dialect, statement) && !uses_chance(porter, target) &&
        bit_test(bit_row(porter->usage->read_after, porter->statement), symbol_in(porter, target)) &&
        fact_may_hold(porter->structure->dataflow, porter->statement, variable_of(porter->variables, target),
                      FACT_ASSIGNED);
    for (guint i = 0; matters && statement->input.targets.items[i] != target; i++)
        matters = !expr_mentions(porter->variables, target,
                                 variable_of(porter->variables, statement->input.targets.items[i])) ||
                  statement->input.targets.items[i]->kind != EXPR_VARIABLE;
    return matters ? value_code(porter, target).text : NULL;
}

static void emit_input(Porter *porter, const Stmt *statement) {
    ExprList targets = statement->input.targets;
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    if (statement->input.prompt || targets.count > 1)
        g_ptr_array_add(arguments, statement->input.prompt
                                       ? (char *)value_code(porter, statement->input.prompt).text
                                       : "\"\"");
    const char *fallback = "";
    const char *helper = statement->keyword == KW_LINE_INPUT            ? "ask_line"
                         : targets.count > 1                            ? "ask"
                         : type_of(porter, targets.items[0]) == PY_TEXT ? "ask_text"
                                                                        : "ask_number";
    for (guint i = 0; i < targets.count; i++) {
        const char *kept = default_code(porter, statement, targets.items[i]);
        g_ptr_array_add(places, (char *)target_code(porter, targets.items[i]));
        if (targets.count > 1)
            g_ptr_array_add(arguments, (char *)(kept
                                                    ?: type_of(porter, targets.items[i]) == PY_TEXT ? "\"\""
                                                                                                    : "0"));
        else if (kept && targets.items[i]->kind == EXPR_ELEMENT &&
                 type_of(porter, targets.items[i]) == PY_TEXT)
            fallback = formatted(porter, " or %s", kept); // a bad subscript fails only after the question
        else if (kept)
            g_ptr_array_add(arguments, (char *)formatted(porter, "default=%s", kept));
    }
    bool has_prompt = statement->input.prompt && statement->input.prompt->kind == EXPR_STRING &&
                      statement->input.prompt->string.length;
    if (statement->keyword != KW_LINE_INPUT &&
        (porter->console.prompt_replaces_mark ? statement->input.prompt && !has_prompt
                                              : !statement->input.question_mark))
        g_ptr_array_add(arguments, "mark=\"\"");
    emit_row(porter, "%s = %s(%s)%s", joined(porter, places), want(porter, helper), joined(porter, arguments),
             fallback);
    for (guint i = 0; i < targets.count; i++) {
        if (is_integer_variable(porter, targets.items[i]))
            emit_row(porter, "%s = %s", (char *)places->pdata[i],
                     to_whole(porter, (Code){places->pdata[i]}, true).text);
    }
}

static void emit_read(Porter *porter, const Expr *target) {
    const char *helper = !porter->reads_text                  ? "read"
                         : type_of(porter, target) == PY_TEXT ? "read_text"
                                                              : "read_number";
    Code item = {formatted(porter, "%s()", want(porter, helper))};
    if (is_integer_variable(porter, target) && porter->data_type != PY_INT)
        item = to_whole(porter, item, true);
    emit_row(porter, "%s = %s", target_code(porter, target), item.text);
}

static void emit_restore(Porter *porter, const Stmt *statement) {
    StatementId target = statement->targets.count ? statement->targets.items[0].statement : 0;
    guint position = 0;
    for (StatementId id = 0; target != NO_STATEMENT && id < target; id++)
        position += stmt_at(porter, id)->kind == STMT_DATA ? stmt_at(porter, id)->data.count : 0;
    if (target == NO_STATEMENT) {
        emit_row(porter, "%s", failure_code(porter, ERR_UNDEFINED_LINE));
        return;
    }
    porter->quirk = position ? formatted(porter, "the DATA of line %u", line_number(porter, target)) : NULL;
    emit_row(porter, "%s(%s)", want(porter, "restore"), position ? formatted(porter, "%u", position) : "");
}

// Commands

static bool reads_clock(Function function) {
    return function == FUNCTION_TIMER || function == FUNCTION_TIME;
}

static void emit_randomize(Porter *porter, const Expr *seed) {
    const char *text =
        !seed ? formatted(porter, "%s(\"Random number seed (-32768 to 32767)? \")", want(porter, "ask_line"))
        : expr_calls(seed, reads_clock) ? ""
                                        : value_code(porter, seed).text;
    emit_row(porter, "%s.seed(%s)", want(porter, "random"), text);
}

static void emit_left_out(Porter *porter, const Stmt *statement) {
    g_autofree char *text = program_quote(porter->program, statement->span);
    emit_comment(porter, formatted(porter, "Left out: %s", text));
    for (guint i = 0; i < statement->command.arguments.count; i++) {
        if (uses_chance(porter, statement->command.arguments.items[i])) {
            porter->quirk = "it takes a random number";
            emit_row(porter, "%s", value_code(porter, statement->command.arguments.items[i]).text);
        }
    }
}

static void emit_command(Porter *porter, const Stmt *statement) {
    const Expr *first = expr_list_at(statement->command.arguments, 0);
    const Expr *const *arguments = statement->command.arguments.items;
    if (command_support(porter, statement) == COMMAND_LEFT_OUT) {
        emit_left_out(porter, statement);
        return;
    }
    switch (statement->command.id) {
    case COMMAND_CLS:
    case COMMAND_HOME:
        if (uses_chance(porter, first))
            emit_left_out(porter, statement);
        emit_row(porter, "%s()", want(porter, "clear_screen"));
        break;
    case COMMAND_ERASE:
        for (guint i = 0; i < statement->command.arguments.count; i++)
            emit_reset(porter, symbol_in(porter, arguments[i]),
                       porter->symbols[symbol_in(porter, arguments[i])].bounds);
        break;
    case COMMAND_MID:
        emit_row(porter, "%s = %s(%s, %s, %s, %s)", target_code(porter, first), want(porter, "overwrite"),
                 target_code(porter, first), whole_code(porter, arguments[1], 0).text,
                 arguments[2] ? whole_code(porter, arguments[2], 0).text : "255",
                 value_code(porter, arguments[3]).text);
        break;
    case COMMAND_RANDOMIZE: emit_randomize(porter, first); break;
    case COMMAND_SWAP: {
        // A subscript may be the other variable, so the element is assigned first.
        const char *one = target_code(porter, arguments[first->kind == EXPR_VARIABLE]);
        const char *other = target_code(porter, arguments[first->kind != EXPR_VARIABLE]);
        emit_row(porter, "%s, %s = %s, %s", one, other, other, one);
        break;
    }
    case COMMAND_TICKS:
        emit_row(porter, "%s(%s)", want(porter, "set_ticks"), value_code(porter, first).text);
        break;
    case COMMAND_WIDTH:
        emit_row(porter, "%s(%s)", want(porter, "set_width"), whole_code(porter, first, 0).text);
        break;
    default: emit_clear(porter);
    }
}

void emit_remark(Porter *porter, const Stmt *statement) {
    g_autofree char *text = program_quote(porter->program, statement->span);
    const char *words =
        text + (g_ascii_strncasecmp(text, "REM", strlen("REM")) == 0 ? strlen("REM") : *text != '\0');
    if (words[strspn(words, " :")])
        emit_comment(porter, words + (*words == ' '));
}

const Item *emit_statement(Porter *porter, const Item *item) {
    const Stmt *statement = stmt_at(porter, item->statement);
    guint blank_count = 0;
    const Item *last = item;
    for (const Item *blank = item; prints_blank_line(porter, blank, statement->line);
         blank = blank->next, blank_count++)
        last = blank;
    if (blank_count >= FEWEST_BLANK_LINES) {
        emit_row(porter, "%s(%u)", want(porter, "blank_lines"), blank_count);
        return last;
    }
    switch (statement->kind) {
    case STMT_REMARK: emit_remark(porter, statement); break;
    case STMT_INVALID: emit_row(porter, "%s", failure_code(porter, statement->invalid.error)); break;
    case STMT_LET: emit_assignment(porter, statement->let.target, statement->let.value); break;
    case STMT_FOR: emit_assignment(porter, statement->loop.variable, statement->loop.start); break;
    case STMT_PRINT: emit_print(porter, statement); break;
    case STMT_INPUT: emit_input(porter, statement); break;
    case STMT_READ:
        for (guint i = 0; i < statement->variables.count; i++)
            emit_read(porter, statement->variables.items[i]);
        break;
    case STMT_DIM: emit_dim(porter, statement); break;
    case STMT_RESTORE: emit_restore(porter, statement); break;
    case STMT_RUN: emit_clear(porter); break;
    case STMT_COMMAND: emit_command(porter, statement); break;
    default: break;
    }
    return item;
}
