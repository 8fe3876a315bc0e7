// Operators, and the tests of IF, where a comparison and its jump are one instruction.
#include "grammars/ast/walk.h"
#include "interp/compiler/compiler.h"

// The `work` is beyond that of any node.
static const struct {
    Routine *routine;
    Opcode opcode;
    guint work;
    Relation relation;
} operators[] = {
    [OP_ADD] = {run_arithmetic, OPCODE_ADD, 1},
    [OP_SUBTRACT] = {run_arithmetic, OPCODE_SUBTRACT, 1},
    [OP_MULTIPLY] = {run_arithmetic, OPCODE_MULTIPLY, 3},
    [OP_DIVIDE] = {run_arithmetic, OPCODE_DIVIDE, 6},
    [OP_POWER] = {run_power, OPCODE_POWER, 60},
    [OP_INTEGER_DIVIDE] = {run_integer_division, OPCODE_INTEGER_DIVIDE, 3},
    [OP_MOD] = {run_integer_division, OPCODE_MOD, 3},
    [OP_EQUAL] = {run_compare, OPCODE_COMPARE, 1, RELATION_EQUAL},
    [OP_NOT_EQUAL] = {run_compare, OPCODE_COMPARE, 1, RELATION_LESS | RELATION_GREATER},
    [OP_LESS] = {run_compare, OPCODE_COMPARE, 1, RELATION_LESS},
    [OP_LESS_EQUAL] = {run_compare, OPCODE_COMPARE, 1, RELATION_LESS | RELATION_EQUAL},
    [OP_GREATER] = {run_compare, OPCODE_COMPARE, 1, RELATION_GREATER},
    [OP_GREATER_EQUAL] = {run_compare, OPCODE_COMPARE, 1, RELATION_GREATER | RELATION_EQUAL},
    [OP_ANY_ORDER] = {run_compare, OPCODE_COMPARE, 1, RELATION_LESS | RELATION_EQUAL | RELATION_GREATER},
    [OP_AND] = {run_logic, OPCODE_AND, 1},
    [OP_OR] = {run_logic, OPCODE_OR, 1},
    [OP_XOR] = {run_logic, OPCODE_XOR, 1},
    [OP_EQV] = {run_logic, NO_OPCODE, 1},
    [OP_IMP] = {run_logic, NO_OPCODE, 1},
};

static const Opcode guarded_opcodes[] = {
    [OP_ADD] = OPCODE_GUARDED_ADD,
    [OP_SUBTRACT] = OPCODE_GUARDED_SUBTRACT,
    [OP_MULTIPLY] = OPCODE_GUARDED_MULTIPLY,
    [OP_DIVIDE] = OPCODE_GUARDED_DIVIDE,
};

static const Opcode whole_opcodes[] = {
    [OP_ADD] = OPCODE_WHOLE_ADD,
    [OP_SUBTRACT] = OPCODE_WHOLE_SUBTRACT,
    [OP_MULTIPLY] = OPCODE_WHOLE_MULTIPLY,
};

static const Opcode integer_opcodes[OP_IMP + 1] = {
    [OP_MOD] = OPCODE_INTEGER_MOD,
    [OP_AND] = OPCODE_INTEGER_AND,
    [OP_OR] = OPCODE_INTEGER_OR,
};

typedef struct {
    Operand left, right;
} Pair;

static bool is_whole(Operand operand) {
    return operand.type == TYPE_INTEGER || operand.may_be_integer;
}

static bool is_narrow_pair(Pair pair) {
    return is_narrow(pair.left) && is_narrow(pair.right);
}

// Two numbers, or two strings where the operator takes them.
static Pair compile_pair(Compiler *compiler, const Expr *binary) {
    const Expr *const *operands = binary->operands.items;
    bool takes_strings = binary->op == OP_ADD || operator_compares(binary->op);
    compiler->work += operators[binary->op].work;
    Operand left = (takes_strings ? compile_expression : compile_number)(compiler, operands[0]);
    if (binary->op > OP_DIVIDE) // the four others round it themselves
        left = emit_rounding(compiler, operands[0], left, NO_OPERAND);
    bool is_held = is_temporary_string(operands[0], left);
    compiler->strings_held += is_held;
    Operand right = (left.type == TYPE_STRING ? compile_string : compile_number)(compiler, operands[1]);
    compiler->strings_held -= is_held;
    if (left.type == TYPE_STRING && compiler->dialect->runtime->misreads_compared_join &&
        expr_compares_with_sum(binary))
        emit_failure(compiler, ERR_TYPE_MISMATCH, operands[1]);
    return (Pair){left, operator_compares(binary->op) ? emit_compared(compiler, operands[1], right) : right};
}

// Integers overflow into singles, which hold every integer. So their sum has the type single, and keeps a
// note.
static Operand binary_result(Compiler *compiler, Operator op, Pair pair, Operand wanted) {
    if (op >= OP_EQUAL)
        return result_operand(compiler, TYPE_INTEGER, wanted);
    ValueType widest = op <= OP_DIVIDE ? MAX(pair.left.type, pair.right.type) : TYPE_SINGLE;
    if (widest == TYPE_DOUBLE && (is_narrow(pair.left) || pair.left.may_be_narrow) &&
        (is_narrow(pair.right) || pair.right.may_be_narrow))
        return narrowable_operand(compiler);
    Operand result = result_operand(compiler, MAX(widest, TYPE_SINGLE), wanted);
    result.may_be_integer =
        op >= OP_INTEGER_DIVIDE || (op <= OP_MULTIPLY && is_whole(pair.left) && is_whole(pair.right));
    return result;
}

// A truth value is one even in a dialect that has no such type.
static bool is_integer(const Expr *expression, Operand value) {
    return value.type == TYPE_INTEGER || expression->kind == EXPR_NOT ||
           (expression->kind == EXPR_BINARY && expression->op >= OP_EQUAL);
}

static Opcode binary_opcode(const Compiler *compiler, const Expr *binary, Pair pair) {
    const Expr *const *operands = binary->operands.items;
    Operator op = binary->op;
    if (pair.left.type == TYPE_STRING)
        return op == OP_ADD ? OPCODE_JOIN : OPCODE_COMPARE_STRINGS;
    if (!is_narrow_pair(pair))
        return op <= OP_DIVIDE ? OPCODE_WIDE_ARITHMETIC : NO_OPCODE;
    if (compiler->dialect->numbers & NUMBERS_GUARD_BYTE && op <= OP_DIVIDE)
        return guarded_opcodes[op];
    if (op <= OP_MULTIPLY && seems_whole(compiler, binary))
        return whole_opcodes[op];
    if (integer_opcodes[op] && is_integer(operands[0], pair.left) && is_integer(operands[1], pair.right))
        return integer_opcodes[op];
    return operators[op].opcode;
}

static Operand compile_binary(Compiler *compiler, const Expr *binary, Operand wanted) {
    Pair pair = compile_pair(compiler, binary);
    Operand result = binary_result(compiler, binary->op, pair, wanted);

    CallSite site = {operators[binary->op].routine, .expression = binary, ARGUMENTS(pair.left, pair.right)};
    if (result.type == TYPE_STRING)
        site.routine = run_join;
    emit_into(compiler, result, binary_opcode(compiler, binary, pair), site)->relation =
        operators[binary->op].relation;
    return result;
}

static Operand compile_negation(Compiler *compiler, const Expr *negation, Operand wanted) {
    const Expr *inner = negation->operands.items[0];
    if (inner->kind == EXPR_NUMBER && !inner->number.overflows)
        return number_operand(compiler, number_negate(literal_value(inner)));
    Operand value = compile_number(compiler, inner);
    Operand result = value.may_be_narrow ? narrowable_operand(compiler)
                                         : result_operand(compiler, MAX(value.type, TYPE_SINGLE), wanted);
    result.may_be_integer = is_whole(value);
    emit_into(compiler, result, is_narrow(value) ? OPCODE_NEGATE : NO_OPCODE,
              (CallSite){run_negate, .expression = negation, ARGUMENTS(value)});
    return result;
}

static bool is_boolean(const Compiler *compiler, const Expr *expression) {
    return compiler->dialect->has_boolean_logic &&
           (expression->kind == EXPR_NOT || (expression->kind == EXPR_BINARY && expression->op >= OP_EQUAL));
}

static Operand compile_zero_test(Compiler *compiler, const Expr *expression, Relation relation) {
    Operand value = compile_number(compiler, expression);
    Operand result = new_temporary(compiler, TYPE_SINGLE);
    CallSite site = {run_compare, ARGUMENTS(value, number_operand(compiler, number_of_single(0)))};
    emit_into(compiler, result, OPCODE_COMPARE, site)->relation = relation;
    return result;
}

// Where logic is boolean, a truth is -1 or 0 as elsewhere, until it is used as a number.
static Operand compile_truth(Compiler *compiler, const Expr *expression) {
    if (!is_boolean(compiler, expression))
        return compile_zero_test(compiler, expression, RELATION_LESS | RELATION_GREATER);
    const Expr *const *operands = expression->operands.items;
    compiler->work++;
    if (expression->kind == EXPR_NOT)
        return compile_zero_test(compiler, operands[0], RELATION_EQUAL);
    if (operator_compares(expression->op))
        return compile_binary(compiler, expression, NO_OPERAND);
    Operand left = compile_truth(compiler, operands[0]);
    Operand right = compile_truth(compiler, operands[1]);
    Operand result = new_temporary(compiler, TYPE_SINGLE);
    emit_into(compiler, result, integer_opcodes[expression->op],
              (CallSite){run_logic, .expression = expression, ARGUMENTS(left, right)});
    return result;
}

static Operand compile_boolean(Compiler *compiler, const Expr *expression, Operand wanted) {
    const Builtin *size = builtin_find(compiler->hardware, FUNCTION_ABS, COMMAND_NONE);
    Operand truth = compile_truth(compiler, expression);
    Operand result = result_operand(compiler, TYPE_SINGLE, wanted);
    emit_into(compiler, result, size->opcode, (CallSite){size->routine, ARGUMENTS(truth)});
    return result;
}

Operand compile_operator(Compiler *compiler, const Expr *expression, Operand wanted) {
    if (is_boolean(compiler, expression))
        return compile_boolean(compiler, expression, wanted);
    if (expression->kind == EXPR_BINARY)
        return compile_binary(compiler, expression, wanted);
    if (expression->kind == EXPR_NEGATE)
        return compile_negation(compiler, expression, wanted);
    Operand value = compile_number(compiler, expression->operands.items[0]);
    Operand result = result_operand(compiler, TYPE_INTEGER, wanted);
    emit_into(compiler, result, is_narrow(value) ? OPCODE_NOT : NO_OPCODE,
              (CallSite){run_not, .expression = expression, ARGUMENTS(value)});
    return result;
}

static Opcode test_opcode(Operator op, Pair pair) {
    if (pair.left.type == TYPE_STRING)
        return op == OP_EQUAL       ? OPCODE_IF_STRINGS_EQUAL
               : op == OP_NOT_EQUAL ? OPCODE_IF_STRINGS_DIFFER
                                    : OPCODE_IF_STRINGS;
    if (!is_narrow_pair(pair))
        return OPCODE_IF_WIDE;
    switch (op) {
    case OP_EQUAL: return OPCODE_IF_EQUAL;
    case OP_NOT_EQUAL: return OPCODE_IF_NOT_EQUAL;
    case OP_LESS: return OPCODE_IF_LESS;
    case OP_LESS_EQUAL: return OPCODE_IF_LESS_EQUAL;
    default: return NO_OPCODE;
    }
}

static void compile_comparing_test(Compiler *compiler, const Expr *comparison, StatementId otherwise) {
    Pair pair = compile_pair(compiler, comparison);
    Operator op = comparison->op;
    if (op == OP_GREATER || op == OP_GREATER_EQUAL) {
        pair = (Pair){pair.right, pair.left};
        op = op == OP_GREATER ? OP_LESS : OP_LESS_EQUAL;
    }
    CallSite site = {run_if_related, .detail = otherwise, ARGUMENTS(pair.left, pair.right)};
    emit(compiler, test_opcode(op, pair), site)->relation = operators[op].relation;
}

void compile_test(Compiler *compiler, const Expr *condition, StatementId otherwise) {
    if (condition->kind == EXPR_BINARY && operator_compares(condition->op)) {
        compile_comparing_test(compiler, condition, otherwise);
        return;
    }
    Operand value = (is_boolean(compiler, condition) ? compile_truth : compile_number)(compiler, condition);
    emit(compiler, is_narrow(value) ? OPCODE_IF_TRUE : NO_OPCODE,
         (CallSite){run_if, .detail = otherwise, ARGUMENTS(value)});
}
