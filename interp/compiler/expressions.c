// Literals, variables and elements, and the assignments to them. A constant or a scalar costs no instruction:
// it is the slot that it lives in.
#include "interp/builtins/files/files.h"
#include "interp/compiler/compiler.h"

enum {
    ELEMENT_WORK = 3
};

Operand result_operand(Compiler *compiler, ValueType type, Operand wanted) {
    if (!(compiler->dialect->numbers & NUMBERS_DOUBLES) && type != TYPE_STRING)
        type = TYPE_SINGLE;
    return wanted.slot != NO_SLOT && wanted.type == type ? wanted : new_temporary(compiler, type);
}

Operand narrowable_operand(Compiler *compiler) {
    Operand operand = new_temporary(compiler, TYPE_DOUBLE);
    operand.may_be_narrow = true;
    return operand;
}

static Operand compile_number_literal(Compiler *compiler, const Expr *literal) {
    // A dialect that survives an overflow met this one when the line was typed in.
    if (literal->number.overflows && !compiler->dialect->runtime->survives_overflow)
        emit_failure(compiler, ERR_OVERFLOW, literal);
    return number_operand(compiler, literal_value(literal));
}

static Operand compile_string_literal(Compiler *compiler, const Expr *literal) {
    if (literal->string.length > STRING_LIMIT)
        emit_failure(compiler, ERR_STRING_TOO_LONG, literal);
    Text text = {literal->string.length ? literal->string.bytes : "",
                 MIN(literal->string.length, STRING_LIMIT)};
    return string_operand(compiler, text);
}

static Operand compile_variable(Compiler *compiler, const Name *name) {
    for (guint i = 0; i < compiler->parameters.count; i++) {
        Operand parameter = compiler->parameter_slots[i];
        const char *stem = compiler->parameters.items[i]->named.name->stem;
        if (parameter.type == type_of_name(compiler, name) && strcmp(stem, name->stem) == 0)
            return parameter;
    }
    return named_operand(compiler, SYMBOL_SCALAR, name);
}

Operand *compile_subscripts(Compiler *compiler, const Expr *element) {
    Operand *operands = g_new(Operand, element->operands.count + 2);
    operands[0] = named_operand(compiler, SYMBOL_ARRAY, element->named.name);
    for (guint i = 0; i < element->operands.count; i++)
        operands[i + 1] = compile_number(compiler, element->operands.items[i]);
    compiler->work += ELEMENT_WORK;
    return operands;
}

static Opcode element_opcode(const Operand *operands, guint rank, Opcode for_1d, Opcode for_2d,
                             Opcode for_strings) {
    if (rank == 0 || rank > 2)
        return NO_OPCODE;
    if (!is_narrow(operands[1]) || !is_narrow(operands[rank]))
        return NO_OPCODE;
    return operands[0].type == TYPE_STRING ? for_strings : rank == 1 ? for_1d : for_2d;
}

static Operand compile_element(Compiler *compiler, const Expr *element, Operand wanted) {
    g_autofree Operand *operands = compile_subscripts(compiler, element);
    guint rank = element->operands.count;
    Operand result = result_operand(compiler, operands[0].type, wanted);
    emit_into(compiler, result,
              element_opcode(operands, rank, OPCODE_LOAD_1D, OPCODE_LOAD_2D, OPCODE_LOAD_STRING),
              (CallSite){run_load_element, .expression = element, .arguments = operands, .count = rank + 1});
    return result;
}

static Operand compile_node(Compiler *compiler, const Expr *expression, Operand wanted) {
    switch (expression->kind) {
    case EXPR_NUMBER: return compile_number_literal(compiler, expression);
    case EXPR_STRING: return compile_string_literal(compiler, expression);
    case EXPR_VARIABLE: return compile_variable(compiler, expression->named.name);
    case EXPR_ARRAY:
    case EXPR_ELEMENT: return compile_element(compiler, expression, wanted);
    case EXPR_USER_FUNCTION: return compile_user_function(compiler, expression);
    case EXPR_FUNCTION: return compile_function(compiler, expression, wanted);
    case EXPR_NEGATE:
    case EXPR_NOT:
    case EXPR_BINARY: return compile_operator(compiler, expression, wanted);
    }
    g_assert_not_reached();
}

bool is_temporary_string(const Expr *expression, Operand value) {
    return value.type == TYPE_STRING && expression->kind != EXPR_VARIABLE && expression->kind != EXPR_ELEMENT;
}

// A new string takes its room while its operands, and those of the operators that wait, still have theirs.
static Operand compile_counted_node(Compiler *compiler, const Expr *expression, Operand wanted) {
    guint held = compiler->made_count;
    compiler->depth++;
    Operand value = compile_node(compiler, expression, wanted);
    compiler->depth--;
    bool is_made = is_temporary_string(expression, value) && expression->kind != EXPR_STRING;
    if (is_made) {
        compiler->made[compiler->made_count] = value;
        emit(compiler, NO_OPCODE,
             (CallSite){run_reserve_string, .expression = expression, .arguments = compiler->made,
                        .count = compiler->made_count + 1});
    }
    compiler->made_count = held;
    if (is_made && compiler->depth > 0 && held < MADE_STRING_LIMIT)
        compiler->made[compiler->made_count++] = value;
    return value;
}

Operand compile_towards(Compiler *compiler, const Expr *expression, Operand wanted) {
    compiler->work++;
    Operand value = (compiler->dialect->runtime->limits_strings ? compile_counted_node
                                                                : compile_node)(compiler, expression, wanted);
    guint limit = compiler->dialect->runtime->string_temporaries;
    if (limit && compiler->strings_held >= limit && is_temporary_string(expression, value))
        emit_failure(compiler, ERR_STRING_TOO_COMPLEX, expression);
    return value;
}

Operand compile_expression(Compiler *compiler, const Expr *expression) {
    return compile_towards(compiler, expression, NO_OPERAND);
}

// Stands in for `value` if it is a string where `type` is a number, or the reverse.
static Operand check_type(Compiler *compiler, Operand value, ValueType type, const Expr *expression) {
    if ((value.type == TYPE_STRING) == (type == TYPE_STRING))
        return value;
    emit(compiler, NO_OPCODE, (CallSite){run_type_mismatch, .expression = expression, ARGUMENTS(value)});
    return new_temporary(compiler, type);
}

Operand compile_number(Compiler *compiler, const Expr *expression) {
    return check_type(compiler, compile_expression(compiler, expression), TYPE_SINGLE, expression);
}

Operand compile_string(Compiler *compiler, const Expr *expression) {
    return check_type(compiler, compile_expression(compiler, expression), TYPE_STRING, expression);
}

Operand compile_as(Compiler *compiler, const Expr *expression, ValueType type) {
    Operand value = check_type(compiler, compile_expression(compiler, expression), type, expression);
    value = emit_rounding(compiler, expression, value, NO_OPERAND);
    if ((value.type == type && !value.may_be_narrow) || (value.type == TYPE_INTEGER && type == TYPE_SINGLE))
        return (Operand){value.slot, type};
    Operand converted = new_temporary(compiler, type);
    emit_move(compiler, converted, value);
    return converted;
}

void compile_into(Compiler *compiler, const Expr *expression, Operand destination) {
    bool rounds = destination.type != TYPE_STRING && may_have_guard(compiler, expression);
    Operand value = compile_towards(compiler, expression, rounds ? NO_OPERAND : destination);
    if (rounds)
        value = emit_rounding(compiler, expression, value, destination);
    if (value.slot != destination.slot || expression->kind == EXPR_VARIABLE)
        emit_move(compiler, destination, check_type(compiler, value, destination.type, expression));
}

Operand compile_place(Compiler *compiler, const Expr *variable) {
    Operand place = new_temporary(compiler, TYPE_SINGLE);
    place.type = type_of_name(compiler, variable->named.name);
    place.is_place = true;
    if (variable->kind == EXPR_ELEMENT) {
        g_autofree Operand *operands = compile_subscripts(compiler, variable);
        Opcode opcode = OPCODE_PLACE_ELEMENT;
        emit_into(compiler, place, element_opcode(operands, variable->operands.count, opcode, opcode, opcode),
                  (CallSite){run_place_element, .expression = variable, .arguments = operands,
                             .count = variable->operands.count + 1});
    } else {
        SymbolKind kind = variable->kind == EXPR_ARRAY ? SYMBOL_ARRAY : SYMBOL_SCALAR;
        SlotId slot = named_operand(compiler, kind, variable->named.name).slot;
        emit_into(compiler, place, OPCODE_PLACE_WHOLE,
                  (CallSite){run_place_whole, .expression = variable, .detail = slot});
    }
    return place;
}

static void emit_store(Compiler *compiler, const Expr *element, Operand *operands, Operand value) {
    guint rank = element->operands.count;
    operands[rank + 1] = value;
    emit(compiler, element_opcode(operands, rank, OPCODE_STORE_1D, OPCODE_STORE_2D, OPCODE_STORE_STRING),
         (CallSite){run_store_element, .expression = element, .arguments = operands, .count = rank + 2});
    if (!may_be_field(compiler, element))
        return;
    Operand place = new_temporary(compiler, TYPE_SINGLE);
    place.is_place = true;
    emit_into(compiler, place, NO_OPCODE,
              (CallSite){run_place_element, .expression = element, .arguments = operands, .count = rank + 1});
    emit(compiler, NO_OPCODE, (CallSite){run_leave_field, ARGUMENTS(place)});
}

static void emit_field_exit(Compiler *compiler, const Expr *variable) {
    if (may_be_field(compiler, variable))
        emit(compiler, NO_OPCODE, (CallSite){run_leave_field, ARGUMENTS(compile_place(compiler, variable))});
}

static bool takes_string_space(const Compiler *compiler, const Expr *variable) {
    return compiler->dialect->runtime->limits_strings &&
           type_of_name(compiler, variable->named.name) == TYPE_STRING;
}

static void compile_string_assignment(Compiler *compiler, const Expr *target, const Expr *value) {
    Operand place = compile_place(compiler, target);
    bool is_variable =
        (value->kind == EXPR_VARIABLE || value->kind == EXPR_ELEMENT) && takes_string_space(compiler, value);
    Operand source = is_variable ? compile_place(compiler, value) : compile_string(compiler, value);
    StringSource kind = is_variable                  ? STRING_VARIABLE
                        : value->kind == EXPR_STRING ? STRING_LITERAL
                                                     : STRING_TEMPORARY;
    emit(compiler, NO_OPCODE,
         (CallSite){run_assign_string, .expression = value, .detail = kind, ARGUMENTS(place, source)});
}

void compile_assignment(Compiler *compiler, const Expr *target, const Expr *value) {
    compiler->work++;
    emit_allocation(compiler, target);
    if (takes_string_space(compiler, target)) {
        compile_string_assignment(compiler, target, value);
        return;
    }
    if (target->kind == EXPR_VARIABLE) {
        compile_into(compiler, value, named_operand(compiler, SYMBOL_SCALAR, target->named.name));
        emit_field_exit(compiler, target);
        return;
    }
    if (compiler->dialect->forms && gives_string(compiler, target) != gives_string(compiler, value))
        compile_expression(compiler, target); // a bad subscript comes before the mismatch
    g_autofree Operand *operands = compile_subscripts(compiler, target);
    emit_store(compiler, target, operands, compile_as(compiler, value, operands[0].type));
}

void compile_fetch(Compiler *compiler, const Expr *target, Routine *source, guint32 detail) {
    CallSite fetch = {source, .expression = target, .detail = detail};
    compiler->work += ELEMENT_WORK;
    emit_allocation(compiler, target);
    if (target->kind == EXPR_VARIABLE && !takes_string_space(compiler, target)) {
        emit_into(compiler, named_operand(compiler, SYMBOL_SCALAR, target->named.name), NO_OPCODE, fetch);
        emit_field_exit(compiler, target);
        return;
    }
    // The subscripts come after the value, so that they are never stale when INPUT has had to wait.
    Operand value = new_temporary(compiler, type_of_name(compiler, target->named.name));
    emit_into(compiler, value, NO_OPCODE, fetch);
    if (takes_string_space(compiler, target)) {
        Operand place = compile_place(compiler, target);
        emit(compiler, NO_OPCODE,
             (CallSite){run_assign_string, .expression = target, .detail = STRING_FETCHED,
                        ARGUMENTS(place, value)});
        return;
    }
    g_autofree Operand *operands = compile_subscripts(compiler, target);
    emit_store(compiler, target, operands, value);
}
