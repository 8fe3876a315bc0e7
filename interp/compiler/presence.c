// On a PC a scalar exists only once it has been assigned, and VARPTR and the second operand of SWAP insist on
// one that does. Only the stems that stand in those places get a flag, so no other assignment pays for it.
#include "grammars/ast/walk.h"
#include "interp/compiler/compiler.h"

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
    if (compiler->is_guest || !compiler->dialect->habits->needs_existing_variables)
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

void emit_creation(Compiler *compiler, const Expr *variable) {
    if (compiler->tracks_presence && variable && variable->kind == EXPR_VARIABLE)
        emit_presence(compiler, named_operand(compiler, SYMBOL_SCALAR, variable->named.name).slot);
}
