#include "grammars/parse/lexemes.h"
#include "interp/compiler/compiler.h"

static const Console *console_of(const Compiler *compiler) {
    static const Console usual = {
        .select_file = run_select_file,
        .print_value = run_print_value,
        .print_tab = run_print_tab,
        .print_spaces = run_print_spaces,
        .print_comma = run_print_comma,
        .print_newline = run_print_newline,
        .input_prompt = run_input_prompt,
        .input_item = run_input_item,
        .file_item = run_file_item,
        .input_finish = run_input_finish,
    };
    return compiler->hardware->console ?: &usual;
}

static void emit_routine(Compiler *compiler, Routine *routine) {
    emit(compiler, NO_OPCODE, (CallSite){routine});
}

static void emit_on_number(Compiler *compiler, Routine *routine, const Expr *argument) {
    emit(compiler, NO_OPCODE, (CallSite){routine, ARGUMENTS(compile_number(compiler, argument))});
}

static void emit_selection(Compiler *compiler, const Expr *file, FileMode modes) {
    emit(compiler, NO_OPCODE,
         (CallSite){console_of(compiler)->select_file, .detail = modes,
                    ARGUMENTS(compile_number(compiler, file))});
}

static void emit_release(Compiler *compiler, const Expr *file) {
    if (file && console_of(compiler)->release_file)
        emit_routine(compiler, console_of(compiler)->release_file);
}

static void emit_jump(Compiler *compiler, Opcode opcode, Routine *routine, StatementId target) {
    emit(compiler, target == NO_STATEMENT ? NO_OPCODE : opcode, (CallSite){routine, .detail = target});
}

void compile_fault(Compiler *compiler, const Stmt *statement) {
    compile_checks(compiler, statement->invalid.operands, statement->invalid.operand_count);
    emit_failure(compiler, statement->invalid.error, NULL);
}

// Where THEN is optional, whatever follows a whole test is a statement, which a false test skips.
static bool has_whole_test(const Compiler *compiler, const Stmt *statement) {
    const Expr *test = statement->invalid.operand_count ? statement->invalid.operands->value : NULL;
    Span before_fault = {statement->span.start + strlen("IF"), statement->invalid.fault.at};
    return compiler->dialect->then_is_optional && statement->keyword == KW_IF && test &&
           statement->invalid.fault.kind == FAULT_UNEXPECTED &&
           span_length(span_trim(compiler->code->program->text, before_fault)) == span_length(test->span);
}

static void compile_invalid(Compiler *compiler, const Stmt *statement) {
    if (has_whole_test(compiler, statement)) {
        Operand test = compile_number(compiler, statement->invalid.operands->value);
        emit(compiler, NO_OPCODE,
             (CallSite){run_if, .detail = statement->invalid.otherwise, ARGUMENTS(test)});
        emit_failure(compiler, statement->invalid.error, NULL);
        return;
    }
    if (statement->keyword == KW_COMMON) // only CHAIN reads it
        return;
    if (statement->keyword == KW_DEF && compile_broken_definition(compiler, statement))
        return;
    if (statement->invalid.prefix) {
        compiler->statement = statement->invalid.prefix;
        compile_statement(compiler, statement->invalid.prefix);
        compiler->statement = statement;
    }
    compile_fault(compiler, statement);
}

// `format` is NO_OPERAND before any USING.
static void compile_print_value(Compiler *compiler, const Stmt *statement, guint position, Operand format) {
    const Expr *expression = statement->print.items[position].value;
    if (format.slot != NO_SLOT)
        emit(compiler, NO_OPCODE, (CallSite){run_seek_field, ARGUMENTS(format)});
    Operand value = compile_expression(compiler, expression);
    if (format.slot != NO_SLOT)
        emit(compiler, NO_OPCODE,
             (CallSite){run_print_formatted, .expression = expression, ARGUMENTS(format, value)});
    else if (statement->keyword == KW_WRITE)
        emit(compiler, NO_OPCODE, (CallSite){run_write_value, ARGUMENTS(value)});
    else
        emit(compiler, NO_OPCODE,
             (CallSite){console_of(compiler)->print_value, .detail = position, ARGUMENTS(value)});
}

static void compile_print(Compiler *compiler, const Stmt *statement) {
    if (statement->print.file)
        emit_selection(compiler, statement->print.file, MODES_WRITE);
    if (statement->print.at)
        emit_on_number(compiler, run_print_at, statement->print.at);
    Operand format = NO_OPERAND;
    for (guint i = 0; i < statement->print.item_count; i++) {
        const PrintItem *item = &statement->print.items[i];
        switch (item->kind) {
        case PRINT_VALUE: compile_print_value(compiler, statement, i, format); break;
        case PRINT_TAB: emit_on_number(compiler, console_of(compiler)->print_tab, item->value); break;
        case PRINT_SPC: emit_on_number(compiler, console_of(compiler)->print_spaces, item->value); break;
        case PRINT_USING:
            format = compile_string(compiler, item->value);
            emit_routine(compiler, run_start_format);
            break;
        case PRINT_COMMA:
        case PRINT_SEMICOLON:
            if (statement->keyword == KW_WRITE)
                emit_routine(compiler, run_write_comma);
            else if (format.slot == NO_SLOT && item->kind == PRINT_COMMA)
                emit_routine(compiler, console_of(compiler)->print_comma);
            break;
        }
    }
    if (format.slot != NO_SLOT)
        emit(compiler, NO_OPCODE, (CallSite){run_finish_format, ARGUMENTS(format)});
    if (statement->print.ends_line)
        emit_routine(compiler, console_of(compiler)->print_newline);
    emit_release(compiler, statement->print.file);
}

// INPUT#, LINE INPUT# and GET.
static void compile_file_input(Compiler *compiler, const Stmt *statement) {
    if (statement->input.file)
        emit_selection(compiler, statement->input.file, MODES_READ);
    Routine *source = statement->keyword == KW_LINE_INPUT ? run_file_line
                      : statement->keyword == KW_GET      ? console_of(compiler)->get_item
                                                          : console_of(compiler)->file_item;
    for (guint i = 0; i < statement->input.targets.count; i++)
        compile_fetch(compiler, statement->input.targets.items[i], source, i);
    emit_release(compiler, statement->input.file);
}

static void compile_input(Compiler *compiler, const Stmt *statement) {
    if (statement->input.file || statement->keyword == KW_GET) {
        compile_file_input(compiler, statement);
        return;
    }
    Operand prompt = statement->input.prompt ? compile_string(compiler, statement->input.prompt) : NO_OPERAND;
    emit(compiler, NO_OPCODE, (CallSite){console_of(compiler)->input_prompt, ARGUMENTS(prompt)});
    Routine *source = statement->keyword == KW_LINE_INPUT ? run_input_line : console_of(compiler)->input_item;
    for (guint i = 0; i < statement->input.targets.count; i++)
        compile_fetch(compiler, statement->input.targets.items[i], source, i);
    emit_routine(compiler, console_of(compiler)->input_finish);
}

static void compile_read(Compiler *compiler, const Stmt *statement) {
    for (guint i = 0; i < statement->variables.count; i++)
        compile_fetch(compiler, statement->variables.items[i], run_read, 0);
}

static void compile_dim(Compiler *compiler, const Stmt *statement) {
    for (guint i = 0; i < statement->variables.count; i++) {
        const Expr *variable = statement->variables.items[i];
        emit_creation(compiler, variable);
        if (variable->kind != EXPR_ELEMENT)
            continue;
        g_autofree Operand *operands = compile_subscripts(compiler, variable);
        emit(compiler, NO_OPCODE,
             (CallSite){run_dim, .expression = variable, .arguments = operands,
                        .count = variable->operands.count + 1});
    }
}

static Operand loop_variable(Compiler *compiler, const Stmt *statement) {
    return named_operand(compiler, SYMBOL_SCALAR, statement->loop.variable->named.name);
}

// An opcode that opens a frame does not measure the stack, and as it jumps it must end its statement.
static bool may_open_frame(const Compiler *compiler) {
    return !compiler->dialect->runtime->stack.room &&
           compiler->statement == &compiler->code->program->statements[compiler->id];
}

static bool has_plain_partner(const Compiler *compiler, const Stmt *opener) {
    if (opener->loop.partner == NO_STATEMENT)
        return false;
    const Stmt *closer = &compiler->code->program->statements[opener->loop.partner];
    return closer->kind == STMT_NEXT &&
           (!closer->loop.variable || closer->loop.variable->named.name == opener->loop.variable->named.name);
}

static void compile_for(Compiler *compiler, const Stmt *statement) {
    Operand variable = loop_variable(compiler, statement);
    if (!is_narrow(variable)) {
        emit_failure(compiler, ERR_TYPE_MISMATCH, statement->loop.variable);
        return;
    }
    emit_allocation(compiler, statement->loop.variable);
    Operand start = variable;
    if (compiler->dialect->for_assigns_first)
        compile_into(compiler, statement->loop.start, variable);
    else
        start = compile_as(compiler, statement->loop.start, variable.type);
    Operand limit = compile_as(compiler, statement->loop.limit, variable.type);
    Operand step = statement->loop.step ? compile_as(compiler, statement->loop.step, variable.type)
                                        : number_operand(compiler, number_of_single(1));
    bool is_paired = compiler->dialect->next_matched_by_text;
    bool is_quick = may_open_frame(compiler) && (!is_paired || has_plain_partner(compiler, statement));
    emit_into(compiler, variable, is_quick ? OPCODE_FOR : NO_OPCODE,
              (CallSite){run_for, .detail = is_paired ? statement->loop.partner : variable.slot,
                         ARGUMENTS(start, limit, step)});
}

static void compile_while(Compiler *compiler, const Stmt *statement) {
    Operand test = compile_number(compiler, statement->branch.condition);
    StatementId closer = statement->branch.otherwise;
    bool is_quick = may_open_frame(compiler) && is_narrow(test) && closer != NO_STATEMENT;
    emit(compiler, is_quick ? OPCODE_WHILE : NO_OPCODE,
         (CallSite){run_while, .detail = closer + 1, ARGUMENTS(test)})
        ->b = closer;
}

// A NEXT finds its frame by the key that FOR gave it. Its `b` is the variable that it names, or NO_SLOT.
static void compile_next(Compiler *compiler, const Stmt *statement) {
    SlotId named = statement->loop.variable ? loop_variable(compiler, statement).slot : NO_SLOT;
    FrameKey key = named == NO_SLOT ? ANY_LOOP : named;
    if (compiler->dialect->next_matched_by_text)
        key = compiler->id;
    Opcode opcode = key == ANY_LOOP ? OPCODE_NEXT_INNERMOST : OPCODE_NEXT;
    Instruction *instruction = emit(compiler, opcode, (CallSite){run_next, .detail = key});
    instruction->a = key;
    instruction->b = named;
}

static void compile_on(Compiler *compiler, const Stmt *statement) {
    Operand selector = compile_number(compiler, statement->selector);
    Opcode opcode = statement->kind == STMT_ON_GOTO ? OPCODE_ON_GOTO
                    : may_open_frame(compiler)      ? OPCODE_ON_GOSUB
                                                    : NO_OPCODE;
    bool is_quick = is_narrow(selector) && span_length(statement->skipped) == 0;
    emit(compiler, is_quick ? opcode : NO_OPCODE, (CallSite){run_on, ARGUMENTS(selector)});
}

static void compile_on_event(Compiler *compiler, const Stmt *statement) {
    if (statement->event.argument)
        emit_on_number(compiler, run_on_event, statement->event.argument);
    else
        emit_routine(compiler, run_on_event);
}

static bool suits_direct_mode(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_INPUT:
    case STMT_DEF_FN:
    case STMT_DEFTYPE:
    case STMT_GOTO:
    case STMT_GOSUB:
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB:
    case STMT_ON_ERROR:
    case STMT_ON_EVENT:
    case STMT_RETURN:
    case STMT_RESUME:
    case STMT_RUN:
    case STMT_END:
    case STMT_STOP: return false;
    default: return true;
    }
}

void compile_statement(Compiler *compiler, const Stmt *statement) {
    if (compiler->is_direct && !suits_direct_mode(statement)) {
        emit_failure(compiler, ERR_ILLEGAL_DIRECT, NULL);
        return;
    }
    const Target *targets = statement->targets.items;
    const ErrorHandling *errors = compiler->hardware->errors;
    switch (statement->kind) {
    case STMT_REMARK:
    case STMT_COMMON:
    case STMT_DATA: break;
    case STMT_INVALID: compile_invalid(compiler, statement); break;
    case STMT_LET: compile_assignment(compiler, statement->let.target, statement->let.value); break;
    case STMT_PRINT: compile_print(compiler, statement); break;
    case STMT_INPUT: compile_input(compiler, statement); break;
    case STMT_READ: compile_read(compiler, statement); break;
    case STMT_DIM: compile_dim(compiler, statement); break;
    case STMT_DEF_FN: compile_definition(compiler, statement); break;
    case STMT_DEFTYPE: emit_routine(compiler, run_deftype); break;
    case STMT_IF: compile_test(compiler, statement->branch.condition, statement->branch.otherwise); break;
    case STMT_ELSE:
        emit_jump(compiler, OPCODE_GOTO, run_goto, compiler->code->program->lines[statement->line].end);
        break;
    case STMT_FOR: compile_for(compiler, statement); break;
    case STMT_NEXT: compile_next(compiler, statement); break;
    case STMT_WHILE: compile_while(compiler, statement); break;
    case STMT_WEND: emit(compiler, OPCODE_WEND, (CallSite){run_wend})->a = compiler->id; break;
    case STMT_GOTO: emit_jump(compiler, OPCODE_GOTO, run_goto, targets[0].statement); break;
    case STMT_GOSUB: // the opcode does not measure the stack
        emit_jump(compiler, compiler->dialect->runtime->stack.room ? NO_OPCODE : OPCODE_GOSUB, run_gosub,
                  targets[0].statement);
        break;
    case STMT_ON_GOTO:
    case STMT_ON_GOSUB: compile_on(compiler, statement); break;
    case STMT_ON_ERROR: emit_routine(compiler, errors ? errors->on_error : run_on_error); break;
    case STMT_ON_EVENT: compile_on_event(compiler, statement); break;
    case STMT_RETURN:
        emit(compiler, statement->targets.count ? NO_OPCODE : OPCODE_RETURN, (CallSite){run_return});
        break;
    case STMT_RESUME: emit_routine(compiler, errors ? errors->resume : run_resume); break;
    case STMT_RESTORE: emit_routine(compiler, run_restore); break;
    case STMT_RUN: emit_routine(compiler, run_restart); break;
    case STMT_END: emit_routine(compiler, run_end); break;
    case STMT_STOP: emit_routine(compiler, run_stop); break;
    case STMT_COMMAND: compile_command(compiler, statement); break;
    }
}
