// What CHAIN hands over to the next program.
//
// COMMON does nothing when it runs. CHAIN reads every COMMON in the text, whether it has run or not, with the
// default types as they are by then.
#include "interp/builtins/files/files.h"

// The original looks only at the start of a line and after a colon.
static bool is_seen_common(const Program *program, StatementId id) {
    const Stmt *statement = &program->statements[id];
    bool follows_else = id > 0 && statement[-1].kind == STMT_ELSE && statement[-1].line == statement->line;
    return statement->keyword == KW_COMMON && !program_follows_then(program, id) && !follows_else;
}

BasicError check_commons(Call *call) {
    const Program *program = machine_program(call->machine);
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].kind != STMT_INVALID || !is_seen_common(program, id))
            continue;
        call->machine->failure.line = program_line_of(program, id)->number;
        call->machine->failure.span = program->statements[id].span;
        return call_fail(call, ERR_SYNTAX, "it can't read this COMMON");
    }
    return ERR_NONE;
}

// The old workspace gives up an array.
static void inherit(Workspace *heir, Workspace *old, SlotId slot) {
    SymbolKind kind = workspace_symbol(old, slot)->kind;
    ValuePlace place = {slot, NO_CELL};
    if (kind == SYMBOL_SCALAR) {
        workspace_set(heir, place, workspace_get(old, place));
    } else if (kind == SYMBOL_ARRAY && old->slots[slot].array) {
        heir->slots[slot].array = g_steal_pointer(&old->slots[slot].array);
        heir->array_bytes += array_stored_size(heir->slots[slot].array);
    }
}

// Returns whether there are any.
static bool inherit_commons(Workspace *heir, Workspace *old, const Program *program, const TypeTable *types) {
    bool has_any = false;
    for (StatementId id = 0; id < program->statement_count; id++) {
        ExprList variables = is_seen_common(program, id) ? program->statements[id].variables : (ExprList){0};
        for (guint i = 0; i < variables.count; i++) {
            const Expr *variable = variables.items[i];
            SlotId slot = symbols_find(
                old->symbols, variable->kind == EXPR_ARRAY ? SYMBOL_ARRAY : SYMBOL_SCALAR,
                type_table_resolve(types, variable->named.name), text_of(variable->named.name->stem));
            if (slot != NO_SLOT)
                inherit(heir, old, slot);
            has_any = true;
        }
    }
    return has_any;
}

// A function lasts only if the line of its DEF does.
static void inherit_functions(Workspace *heir, const Workspace *old, const Program *from, const Program *to) {
    for (SlotId slot = 0; slot < old->count; slot++) {
        if (workspace_symbol(old, slot)->kind != SYMBOL_FUNCTION || old->slots[slot].definition == 0)
            continue;
        StatementId definition = program_counterpart(from, old->slots[slot].definition - 1, to);
        heir->slots[slot].definition = definition == NO_STATEMENT ? 0 : definition + 1;
    }
}

// Files stay open, and so do the fields of the variables that are kept.
static void clear_but_for_files(Machine *machine) {
    Channels channels = machine->channels;
    machine->channels = (Channels){0};
    machine_clear(machine);
    machine->channels = channels;
}

// Nothing records which of the inherited scalars had been assigned, so all count as existing.
static void assume_presence(Workspace *workspace) {
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        if (workspace_symbol(workspace, slot)->kind == SYMBOL_PRESENCE)
            workspace->slots[slot].number = 1;
    }
}

void hand_over(Machine *machine, Program *next, Bequest bequest) {
    const Program *program = machine_program(machine);
    Workspace *heir = &machine->workspace;
    Workspace old = workspace_copy(heir);
    TypeTable types = machine->types;
    clear_but_for_files(machine);
    for (SlotId slot = 0; bequest.is_all && slot < old.count; slot++)
        inherit(heir, &old, slot);
    if (bequest.is_all || inherit_commons(heir, &old, program, &types) || bequest.is_merge) {
        heir->base = old.base;
        heir->base_is_fixed = old.base_is_fixed;
    }
    if (bequest.is_all || bequest.is_merge)
        inherit_functions(heir, &old, program, next);
    if (bequest.is_merge)
        machine->types = types;
    workspace_free(&old);
    machine_swap_program(machine, next);
    assume_presence(heir);
}
