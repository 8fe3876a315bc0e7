// Which numbers Python is sure to hold as ints, so that they can be subscripts and counts as they are.
//
// Scalars are followed forwards through the routines' blocks. An array has one type for all its cells, and an
// FN function one for its arguments and one for its result.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"
#include "analyzer/structure/blocks.h"

enum {
    MOST_WORK = 400000000 // in bytes of state that are joined
};

// A PyType for each symbol.
typedef guint8 *State;

typedef struct {
    Porter *porter;
    gsize size;             // of a state
    guint8 *entries, *ends; // a state for each routine
    State state;            // in hand
    GPtrArray *deferred;    // the accesses in the bodies of FN functions
    bool grew;
    gsize work;
} Inference;

// Looking types up

Range range_of(Porter *porter, const Expr *expr) {
    double value = 0;
    if (constant_value(porter->dialect, expr, &value))
        return range_single(value);
    Ranges *ranges = structure_ranges(porter->structure);
    bool is_known =
        stmt_at(porter, porter->statement)->kind != STMT_DEF_FN && ranges_reach(ranges, porter->statement);
    return is_known ? ranges_evaluate(ranges, porter->statement, expr) : range_unknown(TYPE_SINGLE);
}

static guint8 *type_at(const Porter *porter, const Access *access) {
    return &porter->access_types[access - porter->variables->accesses];
}

static PyType type_of_name(Porter *porter, const Expr *name) {
    const Access *access = porter->variables->accesses + porter->variables->first_access[porter->statement];
    while (access->expr != name)
        access++;
    ValueType type = porter->variables->items[access->variable].type;
    if (type == TYPE_STRING || type == TYPE_INTEGER)
        return type == TYPE_STRING ? PY_TEXT : PY_INT;
    if (!porter->access_types)
        return PY_NUMBER;
    if (name->kind != EXPR_VARIABLE)
        return porter->symbols[symbol_in(porter, name)].type;
    if (access->deferred && access->use == USE_MENTION)
        return porter->symbols[symbol_in(porter, stmt_at(porter, porter->statement)->def_fn.head)]
            .argument_type;
    return *type_at(porter, access);
}

static PyType type_of_call(Porter *porter, const Expr *call) {
    switch (call->call.function) {
    case FUNCTION_ABS:
    case FUNCTION_CDBL:
    case FUNCTION_CSNG: return type_of(porter, operand(call, 0));
    case FUNCTION_FIX:
    case FUNCTION_INT:
    case FUNCTION_TICKS: return PY_INT;
    case FUNCTION_VAL: return PY_INT_IF_WHOLE;
    case FUNCTION_RND_WHOLE: return range_low(range_of(porter, operand(call, 0))) >= 1 ? PY_INT : PY_NUMBER;
    default: break;
    }
    ResultKind result = function_result(call->call.function);
    return result == RESULT_STRING ? PY_TEXT : result == RESULT_INTEGER ? PY_INT : PY_NUMBER;
}

static PyType type_of_operation(Porter *porter, const Expr *expr) {
    if (expr->op > OP_POWER || expr->op == OP_DIVIDE)
        return expr->op == OP_DIVIDE ? PY_NUMBER : PY_INT;
    PyType left = type_of(porter, operand(expr, 0));
    PyType right = type_of(porter, operand(expr, 1));
    if (expr->op == OP_POWER && range_low(range_of(porter, operand(expr, 1))) < 0)
        return PY_NUMBER;
    bool keeps_fraction = expr->op <= OP_SUBTRACT && MIN(left, right) == PY_INT;
    return MAX(left, right) == PY_INT_IF_WHOLE && !keeps_fraction ? PY_NUMBER : MAX(left, right);
}

static PyType type_of_number(double value) {
    return value == floor(value) && fabs(value) < 1e15 ? PY_INT
           : value == floor(value)                     ? PY_NUMBER
                                                       : PY_INT_IF_WHOLE;
}

PyType type_of(Porter *porter, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_NUMBER: return type_of_number(number_to_double(expr->number.value));
    case EXPR_STRING: return PY_TEXT;
    case EXPR_FUNCTION: return type_of_call(porter, expr);
    case EXPR_NEGATE: return type_of(porter, operand(expr, 0));
    case EXPR_NOT: return PY_INT;
    case EXPR_BINARY: return type_of_operation(porter, expr);
    default: return type_of_name(porter, expr);
    }
}

bool is_int(Porter *porter, const Expr *expr) {
    PyType type = type_of(porter, expr);
    return type == PY_INT || (type == PY_INT_IF_WHOLE && range_of(porter, expr).whole);
}

// Statements

static void widen(Inference *inference, guint8 *type, PyType more) {
    more = MIN(more, PY_NUMBER);
    inference->grew |= more > *type;
    *type = MAX(*type, more);
}

static PyType exact_type_of(Porter *porter, const Expr *expr) {
    return is_int(porter, expr) ? PY_INT : type_of(porter, expr);
}

static void assign(Inference *inference, const Expr *target, PyType type) {
    SymbolId id = symbol_in(inference->porter, target);
    if (target->kind == EXPR_VARIABLE)
        inference->state[id] = MIN(type, PY_NUMBER);
    else
        widen(inference, &inference->porter->symbols[id].type, type);
}

static void note_call(Inference *inference, const Expr *call) {
    Porter *porter = inference->porter;
    for (guint i = 0; i < call->operands.count; i++)
        widen(inference, &porter->symbols[symbol_in(porter, call)].argument_type,
              exact_type_of(porter, operand(call, i)));
    for (guint i = 0; i < inference->deferred->len; i++) {
        const Access *access = inference->deferred->pdata[i];
        SymbolId id = usage_symbol(porter->usage, access->statement, access->expr);
        if (bit_test(bit_row(porter->usage->reads, porter->statement), id))
            widen(inference, type_at(porter, access), inference->state[id]);
    }
    inference->work += inference->deferred->len;
}

static void pass_access(Inference *inference, const Stmt *statement, const Access *access) {
    Porter *porter = inference->porter;
    PyType before = inference->state[symbol_in(porter, access->expr)];
    if (access->expr->kind == EXPR_USER_FUNCTION && !access->vague) {
        note_call(inference, access->expr);
    } else if (access->use != USE_WRITE) {
        widen(inference, type_at(porter, access), before);
    } else if (statement->kind == STMT_READ) {
        assign(inference, access->expr, porter->data_type);
        porter->reads_text |= type_of(porter, access->expr) == PY_TEXT;
    } else if (statement->kind == STMT_INPUT) {
        bool may_keep = input_has_default(porter->dialect, statement);
        assign(inference, access->expr, may_keep ? MAX(before, PY_INT_IF_WHOLE) : PY_INT_IF_WHOLE);
    }
}

// The limit and the step may read the variable's new value.
static void pass_for(Inference *inference, const Stmt *statement) {
    Porter *porter = inference->porter;
    PyType type = exact_type_of(porter, statement->loop.start);
    FOR_EACH_ACCESS(access, porter->variables, porter->statement) {
        if (access->use == USE_MENTION)
            widen(inference, type_at(porter, access), type);
    }
    bool has_whole_step = !statement->loop.step || is_int(porter, statement->loop.step);
    assign(inference, statement->loop.variable, has_whole_step ? type : PY_NUMBER);
}

static void pass_statement(Inference *inference, StatementId id) {
    Porter *porter = inference->porter;
    if (id == NO_STATEMENT || stmt_at(porter, id)->kind == STMT_DEF_FN)
        return;
    const Stmt *statement = stmt_at(porter, porter->statement = id);
    FOR_EACH_ACCESS(access, porter->variables, id) {
        pass_access(inference, statement, access);
    }
    if (statement->kind == STMT_LET) {
        assign(inference, statement->let.target, exact_type_of(porter, statement->let.value));
    } else if (statement->kind == STMT_FOR) {
        pass_for(inference, statement);
    } else if (stmt_is_command(statement, COMMAND_SWAP)) {
        const Expr *const *pair = statement->command.arguments.items;
        PyType type = MAX(type_of(porter, pair[0]), type_of(porter, pair[1]));
        assign(inference, pair[0], type);
        assign(inference, pair[1], type);
    }
}

static void pass_definition(Inference *inference, StatementId id) {
    Porter *porter = inference->porter;
    const Stmt *statement = stmt_at(porter, porter->statement = id);
    FOR_EACH_ACCESS(access, porter->variables, id) {
        if (access->expr->kind == EXPR_USER_FUNCTION && access->use == USE_READ)
            note_call(inference, access->expr);
    }
    widen(inference, &porter->symbols[symbol_in(porter, statement->def_fn.head)].type,
          type_of(porter, statement->def_fn.body));
}

// Blocks

static void join_state(Inference *inference, State state) {
    for (gsize id = 0; id < inference->size; id++)
        widen(inference, &state[id], inference->state[id]);
    inference->work += inference->size;
}

static void pass_condition(Inference *inference, const Condition *condition) {
    if (condition->left) {
        pass_condition(inference, condition->left);
        pass_condition(inference, condition->right);
    } else {
        pass_statement(inference, condition->statement);
    }
}

static void pass_block(Inference *inference, guint routine, const Block *block) {
    Porter *porter = inference->porter;
    for (StatementId id = block->first; id < block->end; id++)
        pass_statement(inference, id);
    if (block->ending == ENDS_BRANCH) {
        pass_condition(inference, block->condition);
    } else if (block->ending == ENDS_CALL) {
        join_state(inference, inference->entries + block->routine * inference->size);
        for (SymbolId id = 0; id < inference->size; id++) {
            if (usage_has(porter->usage, block->routine, USAGE_WRITTEN, id))
                inference->state[id] = inference->ends[block->routine * inference->size + id];
        }
    } else if (block->ending == ENDS_RETURN || block->ending == ENDS_LEAVE) {
        join_state(inference, inference->ends + routine * inference->size);
    } else if (block->ending == ENDS_FOR || block->ending == ENDS_STEP) {
        // The body may have set the variable to an int, and the step is then added to that.
        const Stmt *loop = stmt_at(porter, porter->statement =
                                               block->ending == ENDS_FOR ? block->statement : block->partner);
        if (loop->loop.step && !is_int(porter, loop->loop.step))
            assign(inference, loop->loop.variable, PY_NUMBER);
    } else {
        pass_statement(inference, block->statement);
    }
}

static void pass_routine(Inference *inference, guint routine, guint8 *states) {
    const Blocks *blocks = structure_routine(inference->porter->structure, routine)->blocks;
    g_auto(Order) order = order_of(blocks);
    memcpy(states, inference->entries + routine * inference->size, inference->size);
    for (guint i = 0; i < order.count; i++) {
        memcpy(inference->state, states + order.blocks[i] * inference->size, inference->size);
        pass_block(inference, routine, block_at(blocks, order.blocks[i]));
        FOR_EACH_LINK(link, blocks, order.blocks[i]) {
            join_state(inference, states + link->to * inference->size);
        }
    }
}

static void survey(Inference *inference) {
    Porter *porter = inference->porter;
    for (StatementId id = 0; id < porter->program->statement_count; id++) {
        const Stmt *statement = stmt_at(porter, id);
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++)
            widen(inference, &porter->data_type,
                  type_of_number(data_item_number(porter->dialect, &statement->data.items[i])));
        FOR_EACH_ACCESS(access, porter->variables, id) {
            if (access->deferred && access_reads(access))
                g_ptr_array_add(inference->deferred, (Access *)access);
        }
    }
}

void infer_types(Porter *porter) {
    guint count = porter->structure->routines->len;
    gsize size = porter->usage->symbols->len + 1;
    gsize block_total = 0;
    for (guint i = 0; i < count; i++)
        block_total += block_count(structure_routine(porter->structure, i)->blocks);
    g_autofree guint8 *states = g_new0(guint8, (2 * count + 1 + block_total) * size);
    g_autoptr(GPtrArray) deferred = g_ptr_array_new();
    Inference inference = {porter, size, states, states + count * size, states + 2 * size * count, deferred};
    porter->access_types =
        g_new0(guint8, porter->variables->first_access[porter->program->statement_count] + 1);
    survey(&inference);
    for (inference.grew = true; inference.grew && inference.work < MOST_WORK;) {
        inference.grew = false;
        guint8 *own = inference.state + size;
        for (guint i = 0; i < count; i++) {
            pass_routine(&inference, i, own);
            own += block_count(structure_routine(porter->structure, i)->blocks) * size;
        }
        memset(inference.state, 0, size);
        for (StatementId id = 0; id < porter->program->statement_count; id++) {
            if (stmt_at(porter, id)->kind == STMT_DEF_FN)
                pass_definition(&inference, id);
        }
    }
    if (inference.grew)
        g_clear_pointer(&porter->access_types, g_free);
}
