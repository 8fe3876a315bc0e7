// The Apple II's own traps: a command that DOS misses, a program that lies in a picture, a GET of a number,
// and an RND that starts the same each time.
#include "analyzer/core/constants.h"
#include "analyzer/core/memory_use.h"
#include "analyzer/flow/addresses.h"
#include "analyzer/flow/printed_commands.h"
#include "analyzer/rules/checks.h"
#include "grammars/families/families.h"
#include "grammars/listing/format.h"

enum {
    MOST_STEPS_BACK = 12,
    PROGRAM_POINTER = 103,
    VARIABLES_POINTER = 105,
    RANDOM_SEED = 201,
    FLOAT_BYTES = 5,
    FIRST_PAGE = 8192,
    PAGE_BYTES = 8192,
    USUAL_EXTENT = 11,
};

// dos-command

static bool leaves_line_open(Analysis *analysis, const Stmt *statement) {
    if (statement->kind != STMT_PRINT)
        return statement_polls(statement);
    guint count = statement->print.item_count;
    const Expr *last = count > 1 ? statement->print.items[count - 2].value : NULL;
    return last && statement->print.items[count - 1].kind == PRINT_SEMICOLON && last->kind == EXPR_STRING &&
           last->string.length > 0 && last->string.bytes[last->string.length - 1] != '\r' &&
           !printed_command(analysis_variables(analysis), statement).lead;
}

static bool may_end_line(const Stmt *statement) {
    return statement->kind == STMT_PRINT || statement->kind == STMT_INPUT ||
           statement->kind == STMT_INVALID || stmt_is_command(statement, COMMAND_EXEC);
}

// A statement that leaves the line open, and from which `id` is reached with nothing printed; or
// NO_STATEMENT.
static StatementId find_open_line(Analysis *analysis, StatementId id, guint *steps) {
    FOR_EACH_EDGE_TO(edge, analysis_graph(analysis), id) {
        const Stmt *before = statement_at(analysis, edge->from);
        if (!(edge->kind & EDGES_PLAIN & ~EDGE_AFTER_CALL) || (*steps)++ >= MOST_STEPS_BACK)
            continue;
        StatementId found = leaves_line_open(analysis, before) ? edge->from
                            : may_end_line(before)             ? NO_STATEMENT
                                                               : find_open_line(analysis, edge->from, steps);
        if (found != NO_STATEMENT)
            return found;
    }
    return NO_STATEMENT;
}

static bool is_for_prodos(Analysis *analysis) {
    const Format *format = analysis->program->listing->format;
    return (format && format->is_for_later_dos) ||
           find_printed_command(analysis_variables(analysis), PRINTED_SETS_PREFIX) != NO_STATEMENT ||
           find_printed_command(analysis_variables(analysis), PRINTED_RUNS_ANY) != NO_STATEMENT;
}

static void check_line_start(Analysis *analysis, StatementId id) {
    StatementId open = find_open_line(analysis, id, &(guint){0});
    if (open == NO_STATEMENT)
        return;
    Finding *finding =
        report_statement(analysis, RULE_DOS_COMMAND, SEVERITY_WARNING, id, "DOS 3.3 can miss this command");
    relate_line(analysis, finding, open, "Line %u leaves a line unfinished: `%s`.",
                phrase_quote(analysis, statement_at(analysis, open)->span));
    finding_explain(finding, "Ctrl-D counts only at the start of a line, so the command is printed and not "
                             "obeyed. Put a PRINT before it.");
    guint start = statement_at(analysis, id)->span.start;
    finding_offer(finding, (Fix){{start, start}, g_strdup("PRINT:")});
}

void check_dos_commands(Analysis *analysis) {
    if (!analysis->dialect->command_code)
        return;
    const Variables *variables = analysis_variables(analysis);
    bool needs_line_start = !is_for_prodos(analysis), may_be_lost = !variables->is_partial;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        PrintedCommand command = printed_command(variables, statement_at(analysis, id));
        if (command.lead == LEAD_CODE && needs_line_start)
            check_line_start(analysis, id);
        if (command.lead != LEAD_EMPTY || !may_be_lost ||
            variables->items[variable_of(variables, command.code)].write_count == 0)
            continue;
        may_be_lost = false;
        Finding *finding = report(analysis, RULE_DOS_COMMAND, SEVERITY_WARNING, id, command.code->span,
                                  "`%s` is empty, so DOS does not see this command",
                                  phrase_quote(analysis, command.code->span));
        finding_explain(
            finding, "Its quotes held a Ctrl-D, which a printed listing does not show. Set it to CHR$(4).");
    }
}

// page-overlap

static bool pokes(Analysis *analysis, guint first, guint size) {
    FOR_EACH_MEMORY_ACCESS(access, analysis_variables(analysis)->memory) {
        if (access->use == MEMORY_WRITE && access->is_fixed && access->value >= first &&
            access->value < first + size)
            return true;
    }
    return false;
}

static StatementId find_keyword(const Program *program, Keyword keyword) {
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].keyword == keyword)
            return id;
    }
    return NO_STATEMENT;
}

// A bound that is not constant counts as 0.
static gsize array_size(const Program *program, const Variable *array) {
    const Expr *shape = array->accesses[0]->expr;
    bool has_dim = false;
    for (guint i = 0; i < array->access_count && !has_dim; i++) {
        has_dim = program->statements[array->accesses[i]->statement].keyword == KW_DIM;
        shape = has_dim ? array->accesses[i]->expr : shape;
    }
    double cells = 1;
    for (guint i = 0; i < shape->operands.count; i++) {
        double bound = 0;
        bool is_known = has_dim && constant_value(program->dialect, shape->operands.items[i], &bound);
        cells = MIN(cells * (!has_dim ? USUAL_EXTENT : is_known ? MAX(bound, 0) + 1 : 1), G_MAXUINT16);
    }
    return whole_array_stored_size(program->dialect, 2, array->type, shape->operands.count, (gsize)cells);
}

static gsize variables_size(const Variables *variables) {
    gsize size = 0;
    for (const Variable *variable = variables->items; variable < variables->items + variables->count;
         variable++) {
        if (variable->kind == VARIABLE_ARRAY)
            size += array_size(variables->program, variable);
        else if (variable->write_count > 0)
            size += scalar_stored_size(variables->program->dialect, 2, variable->type);
    }
    return size;
}

void check_page_overlap(Analysis *analysis) {
    const Program *program = analysis->program;
    StatementId id = find_keyword(program, KW_HGR);
    guint page = id == NO_STATEMENT ? FIRST_PAGE + PAGE_BYTES : FIRST_PAGE;
    id = id == NO_STATEMENT ? find_keyword(program, KW_HGR2) : id;
    if (id == NO_STATEMENT || pokes(analysis, PROGRAM_POINTER, 2))
        return;
    gsize end = analysis->dialect->program_start + program_stored_size(program);
    bool is_program = end > page;
    if (!is_program && find_keyword(program, KW_LOMEM) == NO_STATEMENT &&
        !pokes(analysis, VARIABLES_POINTER, 2))
        end += variables_size(analysis_variables(analysis));
    if (end <= page)
        return;
    Finding *finding = report_statement(analysis, RULE_PAGE_OVERLAP, SEVERITY_WARNING, id,
                                        "this clears memory from %u on, and the %s up to %zu", page,
                                        is_program ? "program lies" : "variables reach", end - 1);
    if (is_program)
        finding_explain(finding,
                        "It wipes out the last lines, unless another program has loaded this one higher up.");
    else
        finding_explain(finding,
                        "Values vanish or change as the picture is drawn. Start the program with LOMEM: %u.",
                        page + PAGE_BYTES);
}

// type-mismatch, for a key

void check_numeric_keys(Analysis *analysis) {
    if (!analysis->dialect->get_waits || analysis_graph(analysis)->traps_errors)
        return;
    const Variables *variables = analysis_variables(analysis);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        const Expr *target = statement_polls(statement) ? expr_list_at(statement->input.targets, 0) : NULL;
        if (!target || expression_kind(variables, id, target) != PARAMETER_NUMBER ||
            input_comes_from_file(variables, id))
            continue;
        Finding *finding = report(analysis, RULE_TYPE_MISMATCH, SEVERITY_NOTE, id, target->span,
                                  "a letter typed here stops the program");
        finding_explain(finding, "GET does not ask again, as INPUT does. GET a string, and take its VAL.");
    }
}

// fixed-random, for a sequence

typedef struct {
    const Dialect *dialect;
    StatementId id, first;
    const Expr *call;
    bool may_seed;
} SeedSearch;

static void note_call(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                      void *context) {
    SeedSearch *search = context;
    double argument = 0;
    if (expr->kind != EXPR_FUNCTION || expr->call.keyword != KW_RND)
        return;
    search->may_seed |= !constant_value(search->dialect, expr->operands.items[0], &argument) || argument < 0;
    if (!search->call && argument > 0) {
        search->call = expr;
        search->first = search->id;
    }
}

void check_seeding(Analysis *analysis) {
    if (analysis->dialect->random != RANDOM_ENDS_SWAPPED || analysis_variables(analysis)->is_partial ||
        pokes(analysis, RANDOM_SEED, FLOAT_BYTES))
        return;
    SeedSearch search = {analysis->dialect};
    for (; search.id < analysis->program->statement_count; search.id++)
        stmt_visit_all(statement_at(analysis, search.id), note_call, &search);
    if (!search.call || search.may_seed)
        return;
    Finding *finding = report(analysis, RULE_FIXED_RANDOM, SEVERITY_NOTE, search.first, search.call->span,
                              "RND gives the same numbers each time the machine is switched on");
    finding_explain(
        finding,
        "After a key has been read, X=RND(-PEEK(78)-256*PEEK(79)) seeds it from the time that took.");
}
