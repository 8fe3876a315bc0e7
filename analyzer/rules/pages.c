// Graphics that lie in pages of memory, which PCLEAR sets aside, PMODE chooses and SCREEN shows, and which
// any PRINT hides again.
#include <math.h>

#include "analyzer/core/constants.h"
#include "analyzer/flow/addresses.h"
#include "analyzer/rules/checks.h"
#include "grammars/dialect/lexicon.h"
#include "grammars/number/convert.h"

enum {
    USUAL_PAGES = 4,
    MODE_COUNT = 5,
    NO_MODE = -1,
};

static bool has_pages(const Analysis *analysis) {
    return dialect_has_keyword(analysis->dialect, KW_PMODE);
}

static bool argument_of(const Analysis *analysis, const Stmt *statement, guint position, double *value) {
    const Expr *argument = expr_list_at(statement->command.arguments, position);
    return argument && constant_value(analysis->dialect, argument, value);
}

// Whether the listing may get at the pages or the screen by other means, or leave them to another program.
static bool has_other_means(Analysis *analysis) {
    FOR_EACH_MEMORY_ACCESS(access, analysis_variables(analysis)->memory) {
        const MemoryRegion *region =
            access->is_fixed ? dialect_region(analysis->dialect, access->value) : NULL;
        const NamedAddress *named = memory_access_name(analysis->dialect, access);
        bool is_harmless =
            (region && region->kind == REGION_SCREEN) || (named && named->kind == ADDRESS_OTHER);
        if (calls_own_code(analysis->dialect, access) || (access->use == MEMORY_WRITE && !is_harmless))
            return true;
    }
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if (statement->kind == STMT_INVALID || stmt_is_command(statement, COMMAND_RUN_FILE) ||
            stmt_is_command(statement, COMMAND_LOAD) || stmt_is_command(statement, COMMAND_SAVE_MEMORY) ||
            stmt_is_command(statement, COMMAND_DEF_USR))
            return true;
    }
    return false;
}

// illegal-argument, for a PMODE past the pages that there can be

// The most that any PCLEAR sets aside; infinite if that is not known.
static double most_pages(Analysis *analysis) {
    double most = USUAL_PAGES;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        double pages = 0;
        if (stmt_is_command(statement_at(analysis, id), COMMAND_PCLEAR))
            most = argument_of(analysis, statement_at(analysis, id), 0, &pages) ? MAX(most, floor(pages))
                                                                                : INFINITY;
    }
    return most;
}

void check_page_counts(Analysis *analysis) {
    static const int sizes[MODE_COUNT] = {1, 2, 2, 4, 4};
    double most = has_pages(analysis) && !has_other_means(analysis) ? most_pages(analysis) : INFINITY;
    for (StatementId id = 0; id < analysis->program->statement_count && isfinite(most); id++) {
        const Stmt *statement = statement_at(analysis, id);
        const Expr *page =
            stmt_is_command(statement, COMMAND_PMODE) ? expr_list_at(statement->command.arguments, 1) : NULL;
        double mode = 0;
        if (!page || !is_judged_by_ranges(analysis, id) || is_fault_reported(analysis, id))
            continue;
        int size = argument_of(analysis, statement, 0, &mode) && mode >= 0 && mode < MODE_COUNT
                       ? sizes[(int)mode]
                       : 1;
        RangeViolation violation = find_violation(ranges_evaluate_whole(analysis_ranges(analysis), id, page),
                                                  -INFINITY, most - size + 1);
        if (!is_new_cause(analysis, violation))
            continue;
        Finding *finding =
            report(analysis, RULE_ILLEGAL_ARGUMENT, violation_severity(analysis, violation), id, page->span,
                   "this page %s, so the screen runs past the %g pages that are set aside",
                   phrase_violation(analysis, violation), most);
        finding_explain(finding,
                        "The mode takes %d page%s. PCLEAR sets aside up to 8, and there are %d without it.",
                        size, plural(size), USUAL_PAGES);
        explain_violation(analysis, finding, violation, ERR_ILLEGAL_FUNCTION_CALL);
    }
}

// hidden-graphics

static bool draws(const Stmt *statement) {
    switch (statement->kind == STMT_COMMAND ? statement->command.id : COMMAND_NONE) {
    case COMMAND_CIRCLE_TURNS:
    case COMMAND_DRAW:
    case COMMAND_LINE_PEN:
    case COMMAND_PAINT_PLAIN:
    case COMMAND_PSET_POINT:
    case COMMAND_PUT_RECTANGLE: return true;
    default: return false;
    }
}

static bool may_show_graphics(const Analysis *analysis, const Stmt *statement) {
    double type = 1;
    return stmt_is_command(statement, COMMAND_SCREEN_SET) && expr_list_at(statement->command.arguments, 0) &&
           !(argument_of(analysis, statement, 0, &type) && type < 1);
}

static void note_reading(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                         void *reads) {
    *(bool *)reads |= expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_PPOINT;
}

// A page may serve as a map, which only PPOINT looks at.
static void check_shown_at_all(Analysis *analysis) {
    StatementId first = NO_STATEMENT;
    bool is_seen = false;
    for (StatementId id = analysis->program->statement_count; id-- > 0;) {
        const Stmt *statement = statement_at(analysis, id);
        is_seen |= may_show_graphics(analysis, statement);
        stmt_visit_all(statement, note_reading, &is_seen);
        first = draws(statement) && graph_reaches(analysis_graph(analysis), id) ? id : first;
    }
    if (is_seen || first == NO_STATEMENT)
        return;
    Finding *finding = report_statement(analysis, RULE_HIDDEN_GRAPHICS, SEVERITY_WARNING, first,
                                        "nothing that is drawn is ever shown");
    finding_explain(finding,
                    "The text screen stays until a SCREEN 1,0 or SCREEN 1,1, and the listing has neither.");
}

static bool prints_on_screen(const Stmt *statement) {
    return (statement->kind == STMT_PRINT && !statement->print.file &&
            (statement->print.item_count > 0 || statement->print.ends_line)) ||
           (statement->kind == STMT_INPUT && !statement->input.file);
}

static bool only_prepares(const Stmt *statement) {
    return statement->kind == STMT_REMARK || statement->kind == STMT_DATA || statement->kind == STMT_DIM ||
           statement->kind == STMT_READ || statement->kind == STMT_LET || draws(statement) ||
           stmt_is_command(statement, COMMAND_PCLS) || stmt_is_command(statement, COMMAND_COLOR_PEN) ||
           stmt_is_command(statement, COMMAND_GET_RECTANGLE) || stmt_is_command(statement, COMMAND_CLS);
}

// Nothing between the SCREEN and the PRINT waits or repeats, so the picture is gone as soon as it is there.
static void check_hidden_at_once(Analysis *analysis, StatementId screen) {
    StatementId id = screen + 1;
    bool has_drawn = false; // otherwise the SCREEN may be there only for its colour set
    for (; id < analysis->program->statement_count && only_prepares(statement_at(analysis, id)); id++)
        has_drawn |= draws(statement_at(analysis, id));
    if (!has_drawn || id == analysis->program->statement_count ||
        !prints_on_screen(statement_at(analysis, id)))
        return;
    Finding *finding = report_statement(analysis, RULE_HIDDEN_GRAPHICS, SEVERITY_WARNING, id,
                                        "this hides the graphics as soon as they are shown");
    relate_line(analysis, finding, screen,
                "Line %u shows them, and anything that is printed brings back the text screen.");
}

// After the PRINT, nothing can show the graphics again, and yet the drawing goes on.
static void check_hidden_for_good(Analysis *analysis) {
    const Graph *graph = analysis_graph(analysis);
    guint count = analysis->program->statement_count;
    g_autofree bool *follows_screen = g_new0(bool, graph->node_count);
    g_autofree bool *leads_to_screen = g_new0(bool, graph->node_count);
    g_autofree bool *leads_to_drawing = g_new0(bool, graph->node_count);
    for (StatementId id = 0; id < count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        follows_screen[id] = may_show_graphics(analysis, statement) && graph_reaches(graph, id);
        leads_to_screen[id] = may_show_graphics(analysis, statement);
        leads_to_drawing[id] = draws(statement);
    }
    graph_spread(graph, follows_screen, EDGES_PLAIN, false);
    graph_spread(graph, leads_to_screen, EDGES_ALL, true);
    graph_spread(graph, leads_to_drawing, EDGES_PLAIN | EDGE_CALL, true);
    for (StatementId id = 0; id < count; id++) {
        if (!prints_on_screen(statement_at(analysis, id)) || !follows_screen[id] || leads_to_screen[id] ||
            !leads_to_drawing[id] || graph->nodes[id].reach != REACHED_AT_TOP)
            continue;
        Finding *finding =
            report_statement(analysis, RULE_HIDDEN_GRAPHICS, SEVERITY_WARNING, id,
                             "this hides the graphics, and what is drawn afterwards is never shown");
        finding_explain(finding,
                        "Anything that is printed brings back the text screen, until the next SCREEN 1.");
        return;
    }
}

void check_hidden_graphics(Analysis *analysis) {
    if (!has_pages(analysis) || has_other_means(analysis))
        return;
    guint before = analysis->findings->len;
    check_shown_at_all(analysis);
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        double type = 0;
        if (may_show_graphics(analysis, statement_at(analysis, id)) &&
            argument_of(analysis, statement_at(analysis, id), 0, &type) &&
            graph_reaches(analysis_graph(analysis), id))
            check_hidden_at_once(analysis, id);
    }
    if (analysis->findings->len == before)
        check_hidden_for_good(analysis);
}

// sprite-size, for GET

// NO_MODE unless every PMODE that gives one gives the same.
static int only_mode(const Analysis *analysis) {
    int found = NO_MODE;
    for (StatementId id = 0; id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        double mode = 0;
        if (!stmt_is_command(statement, COMMAND_PMODE) || !expr_list_at(statement->command.arguments, 0))
            continue;
        if (!argument_of(analysis, statement, 0, &mode) || mode < 0 || mode >= MODE_COUNT ||
            (found != NO_MODE && (int)mode != found))
            return NO_MODE;
        found = (int)mode;
    }
    return found;
}

// At least; 0 if the corners are not constant.
static double rectangle_bytes(const Analysis *analysis, const Stmt *statement, int mode) {
    double corners[4];
    for (guint i = 0; i < G_N_ELEMENTS(corners); i++) {
        if (!argument_of(analysis, statement, i, &corners[i]))
            return 0;
        corners[i] = floor(CLAMP(corners[i], 0, i % 2 ? 191 : 255));
    }
    double bits = floor(fabs(corners[2] - corners[0]) / (mode == 0 || mode == 2 ? 2 : 1)) + 1;
    double rows = floor(fabs(corners[3] - corners[1]) / (mode < 2 ? 2 : 1)) + 1;
    return statement->command.word ? ceil(bits * rows / 8) : MAX(floor((bits - 4) / 8), 0) * rows + rows;
}

void check_rectangle_sizes(Analysis *analysis) {
    int mode = has_pages(analysis) ? only_mode(analysis) : NO_MODE, lowest = 0;
    g_autofree ArrayBounds *shapes = mode == NO_MODE ? NULL : find_shapes(analysis, &lowest);
    for (StatementId id = 0; shapes && id < analysis->program->statement_count; id++) {
        const Stmt *statement = statement_at(analysis, id);
        if (!stmt_is_command(statement, COMMAND_GET_RECTANGLE) || !is_judged_by_ranges(analysis, id))
            continue;
        const Expr *argument = statement->command.arguments.items[4];
        VariableId array = variable_of(analysis_variables(analysis), argument);
        const ArrayBounds *shape = &shapes[array];
        double bytes = rectangle_bytes(analysis, statement, mode);
        double needed = ceil(bytes / (double)number_stored_size(analysis->dialect->numbers, TYPE_SINGLE)) - 1;
        if (!shape->known || !shape->dim || shape->dim->expr->operands.count != 1 ||
            shape->bounds[0] >= needed)
            continue;
        Finding *finding = report(analysis, RULE_SPRITE_SIZE, SEVERITY_ERROR, id, argument->span,
                                  "%s is too small for this picture", phrase_variable(analysis, array));
        relate_shape(analysis, finding, array, shape);
        finding_explain(finding, "In PMODE %d the picture takes at least %g bytes, which is a bound of %g.",
                        mode, bytes, needed);
        explain_stop(analysis, finding, ERR_ILLEGAL_FUNCTION_CALL);
    }
}
