#include "interp/compiler/compiler.h"

#include "grammars/ast/walk.h"
#include "grammars/number/early.h"
#include "interp/code/pairs.h"

enum {
    STATEMENT_WORK = 5, // before any of its expressions
    REMARK_WORK = 2,
};

#define DIRECT_OWNER G_MAXUINT32

ValueType type_of_name(const Compiler *compiler, const Name *name) {
    return type_table_resolve(&compiler->code->types, name);
}

static Operand intern(Compiler *compiler, SymbolKind kind, ValueType type, Text key) {
    return (Operand){symbols_intern(compiler->symbols, kind, type, key), type};
}

Operand named_operand(Compiler *compiler, SymbolKind kind, const Name *name) {
    return intern(compiler, kind, type_of_name(compiler, name), text_of(name->stem));
}

Operand number_operand(Compiler *compiler, Number number) {
    Slot value = slot_of_number(number);
    return intern(compiler, SYMBOL_CONSTANT, number.type, (Text){(const char *)&value, sizeof value});
}

Operand string_operand(Compiler *compiler, Text text) {
    return intern(compiler, SYMBOL_CONSTANT, TYPE_STRING, text);
}

Operand new_temporary(Compiler *compiler, ValueType type) {
    compiler->temporaries.used++;
    Text key = {(const char *)&compiler->temporaries, sizeof compiler->temporaries};
    return intern(compiler, SYMBOL_TEMPORARY, type, key);
}

static const CallSite *keep_site(Compiler *compiler, CallSite site) {
    Arena *arena = &compiler->code->arena;
    site.statement = compiler->statement;
    site.position = compiler->instructions->len - compiler->first_instruction;
    if (site.count > 0)
        site.arguments = arena_copy(arena, site.arguments, site.count * sizeof(Operand));
    return arena_copy(arena, &site, sizeof site);
}

// The opcodes know only GW-BASIC's arithmetic for doubles, and its way to an integer.
static bool has_early_double(const Compiler *compiler, const CallSite *site) {
    bool has_double = site->result.type == TYPE_DOUBLE;
    for (guint i = 0; i < site->count; i++)
        has_double |= site->arguments[i].type == TYPE_DOUBLE;
    return has_double && numbers_are_early(compiler->dialect->numbers) && site->routine != run_load_element &&
           site->routine != run_store_element;
}

Instruction *emit_into(Compiler *compiler, Operand result, Opcode opcode, CallSite site) {
    emit_presence(compiler, result.slot);
    site.result = result;
    SlotId slots[4] = {result.slot, NO_SLOT, NO_SLOT, NO_SLOT};
    guint filled = result.slot != NO_SLOT;
    for (guint i = 0; i < site.count && filled < G_N_ELEMENTS(slots); i++)
        slots[filled++] = site.arguments[i].slot;
    Instruction instruction = {
        .opcode = has_early_double(compiler, &site) ? NO_OPCODE : opcode,
        .a = slots[0],
        .b = slots[1],
        .c = slots[2],
        .d = slots[3],
        .site = keep_site(compiler, site),
    };
    g_array_append_val(compiler->instructions, instruction);
    return &g_array_index(compiler->instructions, Instruction, compiler->instructions->len - 1);
}

Instruction *emit(Compiler *compiler, Opcode opcode, CallSite site) {
    return emit_into(compiler, NO_OPERAND, opcode, site);
}

void emit_failure(Compiler *compiler, BasicError error, const Expr *culprit) {
    emit(compiler, NO_OPCODE, (CallSite){run_failure, .expression = culprit, .detail = error});
}

static Opcode move_opcode(Operand to, Operand from) {
    if (to.type == TYPE_STRING)
        return OPCODE_MOVE_STRING;
    if (to.type == from.type || (to.type == TYPE_SINGLE && from.type == TYPE_INTEGER))
        return OPCODE_MOVE;
    if (to.type == TYPE_DOUBLE || from.type == TYPE_DOUBLE)
        return OPCODE_CONVERT;
    return from.may_be_integer ? OPCODE_WHOLE_ROUND : OPCODE_ROUND;
}

void emit_move(Compiler *compiler, Operand to, Operand from) {
    emit_into(compiler, to, move_opcode(to, from), (CallSite){run_move, ARGUMENTS(from)});
}

static Compiler compiler_start(Program *program, const HardwareClass *hardware, TypeTable types,
                               Symbols **symbols, bool is_direct) {
    Code *code = g_atomic_rc_box_new0(Code);
    code->program = program_ref(program);
    code->types = types;
    return (Compiler){
        .code = code,
        .dialect = program->dialect,
        .hardware = hardware,
        .symbols = symbols,
        .instructions = g_array_new(FALSE, FALSE, sizeof(Instruction)),
        .is_direct = is_direct,
        .temporaries = {is_direct ? DIRECT_OWNER : 0},
    };
}

// Marks the statement's instructions, and returns the next statement's mark.
static Mark close_statement(Compiler *compiler, Mark mark) {
    if (compiler->instructions->len == compiler->first_instruction)
        emit(compiler, OPCODE_NOTHING, (CallSite){run_nothing});
    guint work = MIN(compiler->work, STATEMENT_WORK_LIMIT);
    for (guint i = compiler->first_instruction; i < compiler->instructions->len; i++) {
        Instruction *instruction = &g_array_index(compiler->instructions, Instruction, i);
        instruction->mark = mark;
        instruction->work = work;
    }
    compiler->first_instruction = compiler->instructions->len;
    return mark + ((Mark)1 << MARK_STEP_SHIFT) + work;
}

static bool always_jumps(Opcode opcode) {
    return opcode == OPCODE_GOTO || opcode == OPCODE_GOSUB || opcode == OPCODE_RETURN;
}

static void link_code(Code *code, guint count) {
    code->end = &code->instructions[count - 1];
    code->entries = g_new(const Instruction *, instruction_statement(code->end) + 1);
    for (guint i = count; i-- > 0;)
        code->entries[instruction_statement(&code->instructions[i])] = &code->instructions[i];

    StatementId run_start = 0;
    for (guint i = 0; i < count; i++) {
        Instruction *instruction = &code->instructions[i];
        StatementId after = instruction_statement(instruction) + 1;
        if (opcode_has_target(instruction->opcode))
            instruction->target = code->entries[instruction->site->detail];
        code->longest_run = MAX(code->longest_run, after - run_start);
        if (always_jumps(instruction->opcode))
            run_start = after;
    }
    code_choose_handlers(code);
}

static Code *compiler_finish(Compiler *compiler, Mark end) {
    compiler->statement = NULL;
    emit(compiler, NO_OPCODE, (CallSite){run_past_end})->mark = end;
    guint count = compiler->instructions->len;
    compiler->code->instructions = (Instruction *)g_array_free(compiler->instructions, FALSE);
    link_code(compiler->code, count);
    return compiler->code;
}

static Code *compile_program(Program *program, const HardwareClass *hardware, TypeTable types,
                             Symbols **symbols, bool is_direct) {
    Compiler compiler = compiler_start(program, hardware, types, symbols, is_direct);
    Temporaries unused = compiler.temporaries;
    Mark mark = 0;
    track_presence(&compiler);
    find_fractions(&compiler);
    find_field_variables(&compiler);
    for (compiler.id = 0; compiler.id < program->statement_count; compiler.id++) {
        compiler.statement = &program->statements[compiler.id];
        compiler.work = compiler.statement->kind == STMT_REMARK ? REMARK_WORK : STATEMENT_WORK;
        compiler.temporaries = unused;
        compile_statement(&compiler, compiler.statement);
        mark = close_statement(&compiler, mark);
    }
    g_free(compiler.has_fraction);
    g_free(compiler.may_be_field);
    return compiler_finish(&compiler, mark);
}

Code *code_compile(Program *program, const HardwareClass *hardware, TypeTable types, Symbols **symbols) {
    return compile_program(program, hardware, types, symbols, false);
}

Code *code_compile_direct(Program *direct, const HardwareClass *hardware, TypeTable types,
                          Symbols **symbols) {
    return compile_program(direct, hardware, types, symbols, true);
}

Code *code_compile_expression(Program *direct, const HardwareClass *hardware, const Expr *expression,
                              TypeTable types, Symbols **symbols, Operand *result) {
    Compiler compiler = compiler_start(direct, hardware, types, symbols, true);
    *result = compile_expression(&compiler, expression);
    emit(&compiler, OPCODE_NOTHING, (CallSite){run_nothing});
    return compiler_finish(&compiler, close_statement(&compiler, 0));
}

// On a PC a scalar exists only once it has been assigned, and VARPTR and the second operand of SWAP insist on
// one that does. Only the stems that stand in those places get a flag, so no other assignment pays for it.

static void track(Compiler *compiler, const Expr *operand) {
    if (operand->kind != EXPR_VARIABLE)
        return;
    symbols_intern(compiler->symbols, SYMBOL_PRESENCE, TYPE_SINGLE, text_of(operand->named.name->stem));
    compiler->tracks_presence = true;
}

static void track_address(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                          void *compiler) {
    if (expr->kind == EXPR_FUNCTION &&
        (expr->call.function == FUNCTION_VARPTR || expr->call.function == FUNCTION_VARPTR_STRING))
        track(compiler, expr->operands.items[0]);
}

void track_presence(Compiler *compiler) {
    const Program *program = compiler->code->program;
    if (compiler->is_direct || !compiler->dialect->runtime->needs_existing_variables)
        return;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if (stmt_is_command(statement, COMMAND_SWAP))
            track(compiler, statement->command.arguments.items[1]);
        stmt_visit_all(statement, track_address, compiler);
    }
}

void emit_presence(Compiler *compiler, SlotId slot) {
    SlotId flag =
        compiler->tracks_presence && slot != NO_SLOT ? symbols_presence(*compiler->symbols, slot) : NO_SLOT;
    if (flag != NO_SLOT)
        emit_move(compiler, (Operand){flag, TYPE_SINGLE}, number_operand(compiler, number_of_single(1)));
}

void emit_allocation(Compiler *compiler, const Expr *variable) {
    if (!compiler->dialect->runtime->limits_memory || !variable ||
        (variable->kind != EXPR_VARIABLE && variable->kind != EXPR_USER_FUNCTION))
        return;
    const Name *name = variable->named.name;
    g_autofree char *key = g_strconcat(variable->kind == EXPR_VARIABLE ? "" : "FN ", name->stem, NULL);
    SlotId presence = intern(compiler, SYMBOL_PRESENCE, type_of_name(compiler, name), text_of(key)).slot;
    emit(compiler, OPCODE_ALLOCATE, (CallSite){run_allocate, .detail = presence})->a = presence;
}

void emit_creation(Compiler *compiler, const Expr *variable) {
    emit_allocation(compiler, variable);
    if (compiler->tracks_presence && variable && variable->kind == EXPR_VARIABLE)
        emit_presence(compiler, named_operand(compiler, SYMBOL_SCALAR, variable->named.name).slot);
}
