// Statements and calls that are bound to fail. Their arguments are worked out and checked one by one, in the
// order of the dialect's form, so that the error is the first that the machine would meet.
#include "interp/builtins/checks.h"
#include "grammars/ast/walk.h"
#include "interp/compiler/compiler.h"

bool gives_string(const Compiler *compiler, const Expr *expression) {
    switch (expression->kind) {
    case EXPR_VARIABLE:
    case EXPR_ELEMENT:
    case EXPR_ARRAY:
    case EXPR_USER_FUNCTION: return type_of_name(compiler, expression->named.name) == TYPE_STRING;
    case EXPR_FUNCTION: return function_result(expression->call.function) == RESULT_STRING;
    case EXPR_BINARY:
        return expression->op == OP_ADD && gives_string(compiler, expression->operands.items[0]);
    default: return expression->kind == EXPR_STRING;
    }
}

static ParameterKind type_wanted(CheckKind kind) {
    switch (kind) {
    case CHECK_STRING:
    case CHECK_STRING_VARIABLE:
    case CHECK_MODE:
    case CHECK_EXISTING_NAME: return PARAMETER_STRING;
    case CHECK_ANY:
    case CHECK_TILE:
    case CHECK_ONLY_NUMBER:
    case CHECK_ONLY_STRING:
    case CHECK_VARIABLE:
    case CHECK_FUNCTION: return PARAMETER_ANY;
    default: return PARAMETER_NUMBER;
    }
}

static void emit_check(Compiler *compiler, CheckedOperand operand, Operand value) {
    FormCheck check = operand.check;
    ParameterKind wanted = type_wanted(check.kind);
    if (operand.value && wanted != PARAMETER_ANY &&
        (wanted == PARAMETER_STRING) != (value.type == TYPE_STRING)) {
        emit(compiler, NO_OPCODE,
             (CallSite){run_type_mismatch, .expression = operand.value, ARGUMENTS(value)});
        return;
    }
    emit(compiler, NO_OPCODE,
         (CallSite){run_check, .expression = operand.value, .detail = check.kind,
                    ARGUMENTS(value, number_operand(compiler, number_of_integer(check.low)),
                              number_operand(compiler, number_of_integer(check.high)))});
}

static Operand compile_operand(Compiler *compiler, CheckedOperand operand) {
    if (operand.check.kind == CHECK_FUNCTION)
        return named_operand(compiler, SYMBOL_FUNCTION, operand.value->named.name);
    return operand.value ? compile_expression(compiler, operand.value) : NO_OPERAND;
}

void compile_checks(Compiler *compiler, const CheckedOperand *operands, guint count) {
    g_autofree Operand *values = g_new(Operand, count);
    for (guint i = 0; i < count; i++) {
        guint first = 0;
        while (operands[first].value != operands[i].value)
            first++;
        values[i] = first < i ? values[first] : compile_operand(compiler, operands[i]);
        if (operands[i].value || operands[i].check.kind < CHECK_ANY)
            emit_check(compiler, operands[i], values[i]);
    }
}

// The terms of a group that repeats serve for all the arguments that are left.
static GArray *list_checks(const SyntaxForm *form, ExprList arguments) {
    GArray *checks = g_array_new(FALSE, FALSE, sizeof(CheckedOperand));
    const char *terms = form->terms;
    const char *group = NULL;
    guint position = 0;
    guint depth = 0;
    for (FormTerm term; form_next_term(&terms, &term);) {
        depth += term_is(&term, "[") - (*term.text.bytes == ']');
        if (term_is(&term, "[") && depth == 1)
            group = terms;
        if (term_is(&term, "]*") && depth == 0 && position < arguments.count) {
            terms = group;
            depth++;
        }
        int subject = term_reads_argument(&term) || term_is(&term, "_") ? (int)position++ : term.subject;
        CheckedOperand check = {subject >= 0 ? expr_list_at(arguments, subject) : NULL, term.check};
        if (term.check.kind != CHECK_NONE && term.check.kind < CHECK_NAME)
            g_array_append_val(checks, check);
    }
    return checks;
}

static bool has_mismatch(const Compiler *compiler, Function function, Command command, ExprList arguments) {
    for (guint i = 0; i < arguments.count; i++) {
        ParameterKind kind =
            command ? command_parameter(command, i) : signature_parameter(function_signature(function), i);
        bool wants_string = kind == PARAMETER_STRING || kind == PARAMETER_STRING_TARGET;
        bool is_typed = wants_string || kind == PARAMETER_NUMBER || kind == PARAMETER_FILE;
        if (is_typed && arguments.items[i] && gives_string(compiler, arguments.items[i]) != wants_string)
            return true;
    }
    return false;
}

bool compile_mismatch(Compiler *compiler, Function function, Command command, ExprList arguments) {
    if (!compiler->dialect->forms || !has_mismatch(compiler, function, command, arguments))
        return false;
    const SyntaxForm *form = dialect_form(compiler->dialect, function, command);
    if (!form)
        return false;
    g_autoptr(GArray) checks = list_checks(form, arguments);
    compile_checks(compiler, (const CheckedOperand *)checks->data, checks->len);
    emit_failure(compiler, ERR_TYPE_MISMATCH, NULL);
    return true;
}
