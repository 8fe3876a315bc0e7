// Built-in functions and commands, whose arguments follow their signatures, and the program's own functions.
#include "grammars/ast/walk.h"
#include "grammars/families/families.h"
#include "grammars/number/early.h"
#include "interp/builtins/checks.h"
#include "interp/builtins/files/files.h"
#include "interp/compiler/compiler.h"

enum {
    CALL_WORK = 2
};

static bool is_place_for(const Expr *expression, ParameterKind kind) {
    if (expression->kind == EXPR_ARRAY)
        return kind != PARAMETER_VARIABLE && kind != PARAMETER_STRING_TARGET;
    return expression->kind == EXPR_VARIABLE || expression->kind == EXPR_ELEMENT;
}

static Operand compile_argument(Compiler *compiler, const Expr *argument, ParameterKind kind) {
    if (!argument)
        return NO_OPERAND;
    switch (kind) {
    case PARAMETER_NUMBER:
    case PARAMETER_FILE: return compile_number(compiler, argument);
    case PARAMETER_STRING: return compile_string(compiler, argument);
    case PARAMETER_NONE:
    case PARAMETER_WORD:
    case PARAMETER_ANY: return compile_expression(compiler, argument);
    default: break;
    }
    if (!is_place_for(argument, kind)) {
        emit_failure(compiler, ERR_SYNTAX, argument);
        return NO_OPERAND;
    }
    if (kind == PARAMETER_STRING_TARGET && type_of_name(compiler, argument->named.name) != TYPE_STRING)
        compile_string(compiler, argument);
    return compile_place(compiler, argument);
}

static Operand *compile_arguments(Compiler *compiler, ExprList arguments, Signature signature) {
    Operand *operands = g_new0(Operand, arguments.count + 1);
    for (guint i = 0; i < arguments.count; i++)
        operands[i] = compile_argument(compiler, arguments.items[i], signature_parameter(signature, i));
    return operands;
}

static void find_ranges(const Compiler *compiler, const Builtin *builtin, Operand *operands, guint count) {
    for (guint i = 0; i < count; i++)
        operands[i].range = dialect_argument_range(compiler->dialect, builtin->function, builtin->command, i);
}

static Operand function_result_operand(Compiler *compiler, Function function, Operand first, Operand wanted) {
    bool keeps_type = function == FUNCTION_ABS && !first.may_be_narrow;
    if (numbers_are_early(compiler->dialect->numbers) &&
        (function == FUNCTION_VAL ||
         (function_result(function) == RESULT_AS_ARGUMENT && first.type == TYPE_DOUBLE && !keeps_type)))
        return narrowable_operand(compiler);
    switch (function_result(function)) {
    case RESULT_INTEGER: return result_operand(compiler, TYPE_INTEGER, wanted);
    case RESULT_SINGLE: return result_operand(compiler, TYPE_SINGLE, wanted);
    case RESULT_DOUBLE: return result_operand(compiler, TYPE_DOUBLE, wanted);
    case RESULT_STRING: return result_operand(compiler, TYPE_STRING, wanted);
    case RESULT_AS_ARGUMENT: break;
    }
    Operand result = result_operand(compiler, MAX(first.type, TYPE_SINGLE), wanted);
    result.may_be_integer = first.type == TYPE_INTEGER || first.may_be_integer;
    return result;
}

// A function's opcode needs every argument that is required, and none of them wide. INSTR's first is
// optional.
static bool suits_opcode(Function function, const Operand *operands, guint count) {
    for (guint i = 0; i < count; i++) {
        bool is_missing = operands[i].slot == NO_SLOT && (function != FUNCTION_INSTR || i > 0);
        if (is_missing || operands[i].type == TYPE_DOUBLE)
            return false;
    }
    Signature signature = function_signature(function);
    return count >= signature_required_count(signature) && count <= signature_allowed_count(signature);
}

Operand compile_function(Compiler *compiler, const Expr *call, Operand wanted) {
    const Builtin *builtin = builtin_find(compiler->hardware, call->call.function, COMMAND_NONE);
    Signature signature = function_signature(call->call.function);
    guint count = call->operands.count;
    if (compile_mismatch(compiler, call->call.function, COMMAND_NONE, call->operands))
        return function_result_operand(compiler, call->call.function, NO_OPERAND, NO_OPERAND);
    g_autofree Operand *operands = compile_arguments(compiler, call->operands, signature);
    find_ranges(compiler, builtin, operands, count);
    Operand result = function_result_operand(compiler, call->call.function, operands[0], wanted);
    compiler->work += CALL_WORK + builtin->work;
    emit_into(compiler, result,
              suits_opcode(call->call.function, operands, count) ? builtin->opcode : NO_OPCODE,
              (CallSite){builtin->routine, .expression = call, .detail = builtin->detail,
                         .arguments = operands, .count = count});
    return result;
}

// A command creates the scalars that it may change, but for the second of a SWAP.
static void emit_creations(Compiler *compiler, Command command, ExprList arguments) {
    for (guint i = 0; i < arguments.count && (command != COMMAND_SWAP || i == 0); i++) {
        ParameterKind kind = command_parameter(command, i);
        if (kind == PARAMETER_VARIABLE || kind == PARAMETER_STRING_TARGET)
            emit_creation(compiler, arguments.items[i]);
    }
}

// PALETTE USING does not make the array that it names.
static void require_array(Compiler *compiler, const Expr *element) {
    if (element && element->kind == EXPR_ELEMENT)
        emit(compiler, NO_OPCODE,
             (CallSite){run_require_array, .expression = element,
                        .detail = named_operand(compiler, SYMBOL_ARRAY, element->named.name).slot});
}

void compile_command(Compiler *compiler, const Stmt *statement) {
    const Builtin *builtin = builtin_find(compiler->hardware, FUNCTION_NONE, statement->command.id);
    if (compile_mismatch(compiler, FUNCTION_NONE, statement->command.id, statement->command.arguments))
        return;
    if (statement->command.id == COMMAND_PALETTE_USING)
        require_array(compiler, expr_list_at(statement->command.arguments, 0));
    ExprList arguments = builtin->routine == run_unsupported ? (ExprList){0} : statement->command.arguments;
    arguments.count = builtin->reads_own_arguments ? 1 : arguments.count;
    g_autofree Operand *operands = g_new0(Operand, arguments.count + 1);
    for (guint i = 0; i < arguments.count; i++)
        operands[i] =
            compile_argument(compiler, arguments.items[i], command_parameter(statement->command.id, i));
    find_ranges(compiler, builtin, operands, arguments.count);
    compiler->work += builtin->work;
    emit_creations(compiler, statement->command.id, arguments);
    bool is_complete = arguments.count == 2 && operands[0].slot != NO_SLOT && operands[1].slot != NO_SLOT;
    emit(compiler, is_complete ? builtin->opcode : NO_OPCODE,
         (CallSite){builtin->routine, .detail = builtin->detail, .arguments = operands,
                    .count = arguments.count});
    if (statement->command.id == COMMAND_SWAP &&
        (may_be_field(compiler, arguments.items[0]) || may_be_field(compiler, arguments.items[1])))
        emit(compiler, NO_OPCODE, (CallSite){run_swap_fields, ARGUMENTS(operands[0], operands[1])});
}

void find_field_variables(Compiler *compiler) {
    const Program *program = compiler->code->program;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        for (guint i = 2; stmt_is_command(statement, COMMAND_FIELD) && i < statement->command.arguments.count;
             i += 2) {
            const Expr *variable = statement->command.arguments.items[i];
            compiler->may_be_field = compiler->may_be_field ?: g_new0(bool, program->name_count);
            if (variable)
                compiler->may_be_field[variable->named.name->index] = true;
        }
    }
}

// The result is always a temporary, so that the statement has an instruction left for the body to return to.
Operand compile_user_function(Compiler *compiler, const Expr *call) {
    g_autofree Operand *operands = compile_arguments(compiler, call->operands, "x*");
    Operand function = named_operand(compiler, SYMBOL_FUNCTION, call->named.name);
    Operand result = new_temporary(compiler, function.type);
    compiler->work += 8 * CALL_WORK;
    // The opcode looks for the parameters in the DEF's first instruction, where an allocation would come.
    emit_into(compiler, result, compiler->dialect->runtime->limits_memory ? NO_OPCODE : OPCODE_CALL_FN,
              (CallSite){run_call_function, .expression = call, .detail = function.slot,
                         .arguments = operands, .count = call->operands.count});
    return result;
}

static Operand compile_local_body(Compiler *compiler, const Stmt *definition, const Operand *parameters) {
    compiler->parameters = definition->def_fn.head->operands;
    compiler->parameter_slots = parameters;
    Operand result = compile_expression(compiler, definition->def_fn.body);
    compiler->parameters = (ExprList){0};
    return result;
}

// The one parameter is the variable of its name, which gets its old value back afterwards.
static Operand compile_borrowing_body(Compiler *compiler, const Stmt *definition, Operand argument,
                                      ValueType type) {
    const Name *name = definition->def_fn.head->operands.items[0]->named.name;
    Operand variable = named_operand(compiler, SYMBOL_SCALAR, name);
    Operand saved = new_temporary(compiler, variable.type);
    Operand result = new_temporary(compiler, type);
    emit_move(compiler, saved, variable);
    if (compiler->dialect->numbers & NUMBERS_GUARD_BYTE) { // the argument is stored, and the result is not
        emit_into(compiler, variable, OPCODE_DROP_GUARD, (CallSite){run_drop_guard, ARGUMENTS(argument)});
        emit_move(compiler, result, compile_number(compiler, definition->def_fn.body));
    } else {
        emit_move(compiler, variable, argument);
        compile_into(compiler, definition->def_fn.body, result);
    }
    emit_move(compiler, variable, saved);
    return result;
}

// The body follows this instruction, whose arguments are the slots that a call fills.
static Operand *emit_definition(Compiler *compiler, const Expr *head) {
    ExprList names = head->operands;
    SlotId function = named_operand(compiler, SYMBOL_FUNCTION, head->named.name).slot;
    compiler->temporaries.owner = compiler->id + 1;
    Operand *parameters = g_new0(Operand, names.count + 1);
    for (guint i = 0; i < names.count; i++)
        parameters[i] = new_temporary(compiler, type_of_name(compiler, names.items[i]->named.name));
    emit(compiler, NO_OPCODE,
         (CallSite){run_define_function, .detail = function, .arguments = parameters, .count = names.count});
    return parameters;
}

void compile_definition(Compiler *compiler, const Stmt *statement) {
    const Expr *head = statement->def_fn.head;
    emit_allocation(compiler, head);
    emit_allocation(compiler, expr_list_at(head->operands, 0));
    g_autofree Operand *parameters = emit_definition(compiler, head);
    ValueType type = type_of_name(compiler, head->named.name);
    guint work = compiler->work;
    Operand result = compiler->dialect->runtime->parameters_are_local || head->operands.count == 0
                         ? compile_local_body(compiler, statement, parameters)
                         : compile_borrowing_body(compiler, statement, parameters[0], type);
    emit(compiler, OPCODE_RETURN_FN, (CallSite){run_return_from_function, ARGUMENTS(result)});
    compiler->work = work;
}

// The originals read a body only when it is called. The head is found by parsing it again with a sound body.
bool compile_broken_definition(Compiler *compiler, const Stmt *statement) {
    const char *text = compiler->code->program->text + statement->span.start;
    const char *equals = memchr(text, '=', span_length(statement->span));
    if (compiler->is_direct || (!equals && !compiler->dialect->forms))
        return false;
    int head_length = equals ? equals - text : span_length(statement->span);
    g_autofree char *mended = g_strdup_printf("0 %.*s=0", head_length, text);
    g_autoptr(Program) program = program_parse_text(mended, compiler->dialect);
    if (program->statement_count != 1 || program->statements->kind != STMT_DEF_FN)
        return false;
    const Expr *head = program->statements->def_fn.head;
    g_autofree Operand *parameters = emit_definition(compiler, head);
    compiler->parameters = head->operands;
    compiler->parameter_slots = parameters;
    compile_fault(compiler, statement);
    compiler->parameters = (ExprList){0};
    return true;
}
