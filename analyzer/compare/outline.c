#include "analyzer/compare/outline.h"

#include "grammars/parse/lexemes.h"

typedef struct {
    Outline *outline;
    GArray *units, *atoms;
    UnitId guard;
} Drafter;

guint64 atom_shape(const Outline *outline, const Atom *atom) {
    guint64 value = atom->kind == ATOM_TARGET ? 0 : atom->value;
    if (atom->kind == ATOM_NAME) {
        const Variable *variable = &outline->variables->items[atom->value];
        value = variable->kind * 2 + (variable->type == TYPE_STRING);
    }
    return hash_mix(hash_mix(0, atom->kind), value);
}

// Its atoms are those from `first_atom` on.
static void add_unit(Drafter *drafter, StatementId id, Span span, guint first_atom) {
    const Program *program = drafter->outline->program;
    Unit unit = {id,         program->statements[id].line,     span_trim(program->text, span),
                 first_atom, drafter->atoms->len - first_atom, drafter->guard};
    for (guint i = first_atom; i < drafter->atoms->len; i++)
        unit.shape =
            hash_mix(unit.shape, atom_shape(drafter->outline, &g_array_index(drafter->atoms, Atom, i)));
    g_array_append_val(drafter->units, unit);
}

static void add_statement(Drafter *drafter, StatementId id) {
    const Program *program = drafter->outline->program;
    const Stmt *statement = &program->statements[id];
    for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
        guint first_atom = drafter->atoms->len;
        atoms_of_data_item(program, statement->data.items[i], drafter->atoms);
        add_unit(drafter, id, statement->data.items[i].span, first_atom);
    }
    if (statement->kind == STMT_DATA)
        return;
    guint first_atom = drafter->atoms->len;
    atoms_of_statement(drafter->outline->variables, statement, drafter->atoms);
    add_unit(drafter, id, statement->span, first_atom);
    if (statement->kind == STMT_IF || statement->kind == STMT_ELSE)
        drafter->guard = drafter->units->len - 1;
}

static void mark_targets(Outline *outline) {
    for (StatementId id = 0; id < outline->program->statement_count; id++) {
        TargetList targets = outline->program->statements[id].targets;
        for (guint i = 0; i < targets.count; i++) {
            StatementId target = targets.items[i].statement;
            if (target != NO_STATEMENT && outline->landings[target] < outline->count)
                outline->units[outline->landings[target]].is_target = true;
        }
    }
}

Outline *outline_new(Program *program, bool keeps_remarks) {
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){program_ref(program), variables_new(program),
                         .landings = g_new(UnitId, program->statement_count + 1)};
    Drafter drafter = {outline, g_array_new(FALSE, FALSE, sizeof(Unit)),
                       g_array_new(FALSE, FALSE, sizeof(Atom))};
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program_line_of(program, id)->first == id)
            drafter.guard = NO_UNIT;
        outline->landings[id] = drafter.units->len;
        if (keeps_remarks || program->statements[id].kind != STMT_REMARK)
            add_statement(&drafter, id);
    }
    outline->count = outline->landings[program->statement_count] = drafter.units->len;
    outline->units = (Unit *)g_array_free(drafter.units, FALSE);
    outline->atoms = (Atom *)g_array_free(drafter.atoms, FALSE);
    mark_targets(outline);
    return outline;
}

void outline_free(Outline *outline) {
    variables_free(outline->variables);
    program_unref(outline->program);
    g_free(outline->units);
    g_free(outline->atoms);
    g_free(outline->landings);
    g_free(outline);
}

UnitId outline_unit_of(const Outline *outline, StatementId statement) {
    bool has_unit = statement < outline->program->statement_count &&
                    outline->landings[statement] < outline->landings[statement + 1];
    return has_unit ? outline->landings[statement] : NO_UNIT;
}

bool unit_starts_line(const Outline *outline, UnitId unit) {
    return unit == 0 || outline->units[unit - 1].line != outline->units[unit].line;
}

bool unit_ends_block(const Outline *outline, UnitId unit) {
    StmtKind kind = unit_statement(outline, unit)->kind;
    return outline->units[unit].guard == NO_UNIT &&
           (kind == STMT_GOTO || kind == STMT_RETURN || kind == STMT_RESUME || kind == STMT_RUN ||
            kind == STMT_END || kind == STMT_STOP);
}
