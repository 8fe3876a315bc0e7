#include "analyzer/flow/addresses.h"

#include <math.h>

#include "analyzer/core/constants.h"
#include "grammars/dialect/lexicon.h"

enum {
    LONGEST_CHAIN = 3, // of variables that are set from each other
    LEAST_BASE = 1000, // a smaller literal in a sum is an offset
    LONGEST_LINK = 32, // characters in each assignment, which bounds the work
};

typedef struct {
    const Variables *variables;
    GArray *accesses;
    StatementId statement;
} AddressCollector;

static const Stmt *only_assignment(const Variables *variables, const Expr *expr) {
    const Variable *variable = &variables->items[variable_of(variables, expr)];
    const Stmt *statement =
        variable->write_count == 1 ? &variables->program->statements[variable->last_write] : NULL;
    return statement && statement->kind == STMT_LET ? statement : NULL;
}

// NAN unless it is fixed. Notes the base in `access`, unless that is NULL.
static double resolve(const Variables *variables, StatementId id, const Expr *expr, guint depth,
                      MemoryAccess *access) {
    double value = NAN;
    if (constant_value(variables->program->dialect, expr, &value) && expr->kind == EXPR_NUMBER) {
        if (access && value >= LEAST_BASE &&
            (!access->base || value > number_to_double(access->base->number.value))) {
            access->base = expr;
            access->base_statement = id;
        }
        return value;
    }
    if (expr->kind == EXPR_VARIABLE) {
        const Stmt *assignment = depth < LONGEST_CHAIN ? only_assignment(variables, expr) : NULL;
        return assignment && span_length(assignment->span) <= LONGEST_LINK
                   ? resolve(variables, assignment - variables->program->statements, assignment->let.value,
                             depth + 1, access)
                   : NAN;
    }
    if (expr->kind != EXPR_BINARY || expr->op > OP_MULTIPLY)
        return value;
    double left =
        resolve(variables, id, expr->operands.items[0], depth, expr->op == OP_MULTIPLY ? NULL : access);
    double right = resolve(variables, id, expr->operands.items[1], depth, expr->op == OP_ADD ? access : NULL);
    return expr->op == OP_ADD ? left + right : expr->op == OP_SUBTRACT ? left - right : left * right;
}

static void add_access(AddressCollector *collector, MemoryAccessKind use, const Expr *address) {
    if (!address)
        return;
    MemoryAccess access = {collector->statement, use, address};
    access.value = dialect_unsigned_address(
        collector->variables->program->dialect,
        floor(resolve(collector->variables, collector->statement, address, 0, &access)));
    access.is_fixed = isfinite(access.value);
    g_array_append_val(collector->accesses, access);
}

static void note_peek(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                      void *collector) {
    if (expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_PEEK)
        add_access(collector, MEMORY_READ, expr->operands.items[0]);
}

GArray *memory_accesses_of(const Variables *variables) {
    const Program *program = variables->program;
    AddressCollector collector = {variables, g_array_sized_new(FALSE, FALSE, sizeof(MemoryAccess), 1)};
    bool has_ports = dialect_has_keyword(program->dialect, KW_OUT); // which WAIT then reads
    bool is_in_other_segment = false;
    for (; collector.statement < program->statement_count; collector.statement++) {
        const Stmt *statement = &program->statements[collector.statement];
        const Expr *first =
            statement->kind == STMT_COMMAND ? expr_list_at(statement->command.arguments, 0) : NULL;
        if (stmt_is_command(statement, COMMAND_DEF_SEG))
            is_in_other_segment = first != NULL;
        if (is_in_other_segment)
            continue;
        if (stmt_is_command(statement, COMMAND_POKE))
            add_access(&collector, MEMORY_WRITE, first);
        else if (stmt_is_command(statement, COMMAND_EXEC))
            add_access(&collector, MEMORY_CALL, first);
        else if (stmt_is_command(statement, COMMAND_WAIT) && !has_ports)
            add_access(&collector, MEMORY_READ, first);
        stmt_visit_all(statement, note_peek, &collector);
    }
    return collector.accesses;
}

const NamedAddress *memory_access_name(const Dialect *dialect, const MemoryAccess *access) {
    if (access->is_fixed)
        return dialect_address(dialect, access->value);
    return access->base ? dialect_address(dialect, number_to_double(access->base->number.value)) : NULL;
}

bool calls_own_code(const Dialect *dialect, const MemoryAccess *access) {
    const MemoryRegion *region = access->is_fixed ? dialect_region(dialect, access->value) : NULL;
    return access->use == MEMORY_CALL && !(region && region->kind == REGION_ROM);
}
