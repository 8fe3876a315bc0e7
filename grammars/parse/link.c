// Once every line is built: resolves line numbers, and pairs IF with ELSE, FOR with NEXT and WHILE with WEND.
#include "grammars/parse/builder.h"

static void resolve_targets(const Program *program, Stmt *statement) {
    Target *targets = (Target *)statement->targets.items;
    guint kept = 0;
    for (guint i = 0; i < statement->targets.count; i++) {
        const Line *line = program_find_line(program, targets[i].number);
        targets[i].statement = line ? line->first : NO_STATEMENT;
        if (line || statement->kind != STMT_INVALID)
            targets[kept++] = targets[i];
    }
    statement->targets.count = kept;
}

static StatementId *otherwise_of(Stmt *statement) {
    return statement->kind == STMT_INVALID ? &statement->invalid.otherwise : &statement->branch.otherwise;
}

// An ELSE belongs to the nearest IF on its line that has none yet.
static void pair_branches(Program *program, const Line *line) {
    StatementId open[MAX_ITEMS];
    guint depth = 0;
    for (StatementId id = line->first; id < line->end; id++) {
        Stmt *statement = &program->statements[id];
        if (statement->keyword == KW_IF) {
            *otherwise_of(statement) = line->end;
            open[depth++] = id;
        } else if (statement->kind == STMT_INVALID) {
            statement->invalid.otherwise = NO_STATEMENT;
        } else if (statement->kind == STMT_ELSE && depth) {
            *otherwise_of(&program->statements[open[--depth]]) = id + 1;
        }
    }
}

static void set_partner(Stmt *statement, StatementId partner) {
    if (statement->kind == STMT_FOR || statement->kind == STMT_NEXT)
        statement->loop.partner = partner;
    else if (statement->kind != STMT_INVALID)
        statement->branch.otherwise = partner;
}

// By counting, as GW-BASIC does. It counts the keywords of broken statements too.
static void pair_loops(Program *program, Keyword opener, Keyword closer, StmtKind closer_kind) {
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (StatementId id = 0; id < program->statement_count; id++) {
        Stmt *statement = &program->statements[id];
        if (statement->keyword == opener) {
            set_partner(statement, NO_STATEMENT);
            g_array_append_val(open, id);
        } else if (statement->keyword == closer || statement->kind == closer_kind) {
            StatementId partner = open->len ? g_array_index(open, StatementId, open->len - 1) : NO_STATEMENT;
            set_partner(statement, partner);
            if (partner != NO_STATEMENT) {
                set_partner(&program->statements[partner], id);
                g_array_set_size(open, open->len - 1);
            }
        }
    }
}

void link_statements(Program *program) {
    for (StatementId id = 0; id < program->statement_count; id++)
        resolve_targets(program, &program->statements[id]);
    for (guint i = 0; i < program->line_count; i++)
        pair_branches(program, &program->lines[i]);
    pair_loops(program, KW_FOR, KW_NEXT, STMT_NEXT);
    pair_loops(program, KW_WHILE, KW_WEND, STMT_WEND);
}
