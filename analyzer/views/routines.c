#include "analyzer/views/routines.h"

#include <string.h>

enum {
    STEP_BUDGET = 10000000, // routines share statements, so a generated listing could take quadratic time
    LONGEST_TITLE = 48
};

// Marks hold the number of the routine that made them, so that they never need clearing.
typedef struct {
    const Graph *graph;
    const Program *program;
    guint *routine_at; // for each statement, the index of the subroutine that starts there, or 0
    guint *seen, *left, *called, *read, *changed;
    guint mark;
    GArray *queue; // StatementId
    guint steps;
} Walker;

const char *routine_kind_name(RoutineKind kind) {
    return kind == ROUTINE_MAIN ? "main" : kind == ROUTINE_SUBROUTINE ? "subroutine" : "handler";
}

// Titles

static char *words_of_remark(const Program *program, const Stmt *statement) {
    if (statement->kind != STMT_REMARK)
        return NULL;
    Span span = statement->span;
    span.start += g_ascii_isalpha(program->text[span.start]) ? strlen("REM") : 0;
    while (span.start < span.end && !g_ascii_isalnum(program->text[span.start]))
        span.start++;
    while (span.start < span.end && !g_ascii_isalnum(program->text[span.end - 1]) &&
           program->text[span.end - 1] != ')')
        span.end--;
    if (span_length(span) <= LONGEST_TITLE)
        return span.start < span.end ? program_quote(program, span) : NULL;
    g_autofree char *start = program_quote(program, (Span){span.start, span.start + LONGEST_TITLE - 2});
    return g_strconcat(g_strchomp(start), "...", NULL);
}

static bool is_remark_line(const Program *program, const Line *line) {
    return line >= program->lines && line < program->lines + program->line_count &&
           program->statements[line->first].kind == STMT_REMARK;
}

// A heading is often three remarks, with a rule above and below.
char *title_of_line(const Program *program, StatementId entry) {
    const Line *line = program_line_of(program, entry);
    char *title = words_of_remark(program, &program->statements[line->end - 1]);
    int step = is_remark_line(program, line) ? 1 : -1;
    for (int tries = 0; !title && tries < 3 && (step > 0 || line > program->lines); tries++) {
        line += step;
        if (!is_remark_line(program, line))
            break;
        title = words_of_remark(program, &program->statements[line->first]);
    }
    return title;
}

// Finding them

static GArray *numbers_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(guint));
}

static ProgramRoutine routine_new(const Program *program, RoutineKind kind, StatementId entry) {
    return (ProgramRoutine){kind,
                            entry,
                            title_of_line(program, entry),
                            numbers_new(),
                            .runs = g_array_new(FALSE, FALSE, sizeof(LineRun)),
                            .calls = numbers_new(),
                            .leaves = numbers_new(),
                            .own = {numbers_new(), numbers_new()},
                            .further = {numbers_new(), numbers_new()}};
}

static void routine_clear(gpointer data) {
    ProgramRoutine *routine = data;
    GArray *arrays[] = {routine->callers,       routine->runs,           routine->calls,
                        routine->leaves,        routine->own.reads,      routine->own.changes,
                        routine->further.reads, routine->further.changes};
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(routine->title);
}

static void find_routine_at(Walker *walker, GArray *routines, StatementId id) {
    FOR_EACH_EDGE_TO(edge, walker->graph, id) {
        if (!(edge->kind & (EDGE_CALL | EDGE_TRAP)))
            continue;
        if (!walker->routine_at[id]) {
            ProgramRoutine routine = routine_new(walker->program, ROUTINE_HANDLER, id);
            walker->routine_at[id] = routines->len;
            g_array_append_val(routines, routine);
        }
        ProgramRoutine *routine = &g_array_index(routines, ProgramRoutine, walker->routine_at[id]);
        if (edge->kind == EDGE_CALL)
            routine->kind = ROUTINE_SUBROUTINE;
        GArray *callers = routine->callers;
        if (!callers->len || g_array_index(callers, StatementId, callers->len - 1) != edge->from)
            g_array_append_val(callers, edge->from);
    }
}

// Following them

// Appends `item` unless this routine has marked it already.
static bool add_once(const Walker *walker, guint *marks, GArray *items, guint item) {
    if (marks[item] == walker->mark)
        return false;
    marks[item] = walker->mark;
    g_array_append_val(items, item);
    return true;
}

static void note_accesses(Walker *walker, Effects effects, StatementId id, bool in_function);

static void note_function(Walker *walker, Effects effects, const Variable *function) {
    walker->steps += function->access_count;
    for (guint i = 0; i < function->access_count; i++) {
        if (function->accesses[i]->use == USE_WRITE)
            note_accesses(walker, effects, function->accesses[i]->statement, true);
    }
}

static void note_accesses(Walker *walker, Effects effects, StatementId id, bool in_function) {
    const Variables *variables = walker->graph->variables;
    FOR_EACH_ACCESS(access, variables, id) {
        walker->steps++;
        if (access->deferred != in_function || access->vague)
            continue;
        if (access_reads(access))
            add_once(walker, walker->read, effects.reads, access->variable);
        if (access_writes(access))
            add_once(walker, walker->changed, effects.changes, access->variable);
    }
}

// A function's body is read where the function is used, and may use further functions.
static void note_statements(Walker *walker, Effects effects, guint from) {
    for (guint i = from; i < walker->queue->len; i++)
        note_accesses(walker, effects, g_array_index(walker->queue, StatementId, i), false);
    for (guint i = 0; i < effects.reads->len; i++) {
        const Variable *variable =
            &walker->graph->variables->items[g_array_index(effects.reads, VariableId, i)];
        if (variable->kind == VARIABLE_FUNCTION)
            note_function(walker, effects, variable);
    }
}

static bool is_main_program(const Graph *graph, StatementId id) {
    return graph->nodes[id].reach & REACHED_AT_TOP && !graph->nodes[id].can_return;
}

static void follow_edge(Walker *walker, ProgramRoutine *routine, const Edge *edge, bool is_own) {
    if (edge->kind & (EDGE_CALL | EDGE_TRAP)) {
        if (is_own)
            add_once(walker, walker->called, routine->calls, walker->routine_at[edge->to]);
        else if (edge->kind == EDGE_CALL)
            add_once(walker, walker->seen, walker->queue, edge->to);
    } else if (routine->kind == ROUTINE_MAIN ||
               (edge->kind != EDGE_RESTART && !is_main_program(walker->graph, edge->to))) {
        add_once(walker, walker->seen, walker->queue, edge->to);
    } else if (is_own && edge->kind != EDGE_GUESS && walker->seen[edge->to] != walker->mark) {
        add_once(walker, walker->left, routine->leaves, edge->to);
    }
}

static void spread(Walker *walker, ProgramRoutine *routine, bool is_own) {
    for (guint i = 0; i < walker->queue->len; i++) {
        FOR_EACH_EDGE_FROM(edge, walker->graph, g_array_index(walker->queue, StatementId, i)) {
            walker->steps++;
            if (edge->to < walker->program->statement_count)
                follow_edge(walker, routine, edge, is_own);
        }
    }
}

static int compare_numbers(gconstpointer left, gconstpointer right) {
    return (int)*(const guint *)left - (int)*(const guint *)right;
}

// Remarks and DATA that nothing runs don't break a run.
static bool is_only_padding(const Program *program, guint after, guint before) {
    enum {
        MOST_STATEMENTS = 64
    };
    StatementId start = program->lines[after].end;
    for (StatementId id = start; id < program->lines[before].first; id++) {
        StmtKind kind = program->statements[id].kind;
        if ((kind != STMT_REMARK && kind != STMT_DATA) || id - start > MOST_STATEMENTS)
            return false;
    }
    return true;
}

static void list_runs(Walker *walker, GArray *runs) {
    g_array_sort(walker->queue, compare_numbers);
    for (guint i = 0; i < walker->queue->len; i++) {
        guint line = walker->program->statements[g_array_index(walker->queue, StatementId, i)].line;
        LineRun *last = runs->len ? &g_array_index(runs, LineRun, runs->len - 1) : NULL;
        if (last && is_only_padding(walker->program, last->last, line))
            last->last = line;
        else
            g_array_append_vals(runs, &(LineRun){line, line}, 1);
    }
}

static void follow(Walker *walker, ProgramRoutine *routine) {
    walker->mark++;
    g_array_set_size(walker->queue, 0);
    add_once(walker, walker->seen, walker->queue, routine->entry);
    spread(walker, routine, true);
    list_runs(walker, routine->runs);
    note_statements(walker, routine->own, 0);
    guint own_count = walker->queue->len;
    spread(walker, routine, false);
    note_statements(walker, routine->further, own_count);
    GArray *arrays[] = {routine->calls,       routine->leaves,        routine->own.reads,
                        routine->own.changes, routine->further.reads, routine->further.changes};
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_sort(arrays[i], compare_numbers);
    routine->is_followed = true;
}

GArray *routines_of(const Graph *graph) {
    const Program *program = graph->program;
    GArray *routines = g_array_new(FALSE, FALSE, sizeof(ProgramRoutine));
    g_array_set_clear_func(routines, routine_clear);
    if (program->statement_count == 0)
        return routines;
    gsize room = MAX(graph->node_count, graph->variables->count);
    g_autofree guint *marks = g_new0(guint, 6 * room);
    g_autoptr(GArray) queue = numbers_new();
    Walker walker = {graph,
                     program,
                     marks,
                     marks + room,
                     marks + 2 * room,
                     marks + 3 * room,
                     marks + 4 * room,
                     marks + 5 * room,
                     .queue = queue};
    ProgramRoutine main_program = routine_new(program, ROUTINE_MAIN, 0);
    g_array_append_val(routines, main_program);
    for (StatementId id = 0; id < program->statement_count; id++)
        find_routine_at(&walker, routines, id);
    for (guint i = 0; i < routines->len && walker.steps < STEP_BUDGET; i++)
        follow(&walker, &g_array_index(routines, ProgramRoutine, i));
    return routines;
}
