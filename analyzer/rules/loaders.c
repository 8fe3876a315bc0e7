// data-loader: a listing that POKEs its DATA into memory, and has the wrong items or the wrong number of
// them. The count comes from the text. The listing's own checksum is tried by running it.
#include "analyzer/core/constants.h"
#include "analyzer/rules/checks.h"
#include "analyzer/rules/data.h"
#include "interp/state/inspect.h"

enum {
    LONGEST_BODY = 12,     // statements
    LONGEST_COMPLAINT = 6, // steps from a failed test to the end of the run
    RUN_SCALE = 6,         // times the usual start-up run
    MOST_BYTE = 255,
};

// The count

// The items after the first `wanted`. Zeros pad a shape, and a value that is no byte marks the end.
typedef struct {
    guint total;
    StatementId first_spare;
    bool is_padding;
} Supply;

static Supply count_supply(const Program *program, double wanted) {
    Supply supply = {0, NO_STATEMENT, true};
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
            if (supply.total++ < wanted)
                continue;
            double value = data_item_number(program->dialect, &statement->data.items[i]);
            supply.first_spare = MIN(supply.first_spare, id);
            supply.is_padding &= value <= 0 || value > MOST_BYTE;
        }
    }
    return supply;
}

static void explain_data_count(Analysis *analysis, Finding *finding) {
    double wanted = count_reads(analysis).wanted;
    guint total = count_supply(analysis->program, 0).total;
    if (!isnan(wanted) && wanted != total)
        finding_explain(finding, "The listing READs %.0f item%s, and its DATA has %u.", wanted,
                        wanted == 1 ? "" : "s", total);
}

static void check_count(Analysis *analysis) {
    ReadCount count = count_reads(analysis);
    Supply supply = count_supply(analysis->program, count.wanted);
    if (isnan(count.wanted) || count.pokes == NO_STATEMENT || supply.is_padding)
        return;
    // A slip is an item or a row too many. Far more is DATA that is kept for another purpose.
    bool is_slip = supply.total - count.wanted <= MAX(count.wanted / 4, 2);
    Finding *finding =
        report_statement(analysis, RULE_DATA_LOADER, is_slip ? SEVERITY_WARNING : SEVERITY_NOTE, count.pokes,
                         "the listing READs %.0f items, and its DATA has %u", count.wanted, supply.total);
    relate_line(analysis, finding, supply.first_spare,
                "The spare items start on line %u. Either a loop stops short, or something was typed twice.");
}

// The checksum

typedef struct {
    Analysis *analysis;
    const Expr **sums; // for each statement that tests a sum, that side of its comparison
    StatementId test;  // the last that found a difference, or NO_STATEMENT
    double sum, expected;
    guint64 step;
    bool has_complained;
    StatementId last_data, first_data; // that were read since the test before
    StatementId blamed[2];
} ChecksumRun;

static bool adds_to_itself(const Variables *variables, const Access *write) {
    const Stmt *statement = &variables->program->statements[write->statement];
    double step = 0;
    return write->use == USE_WRITE && statement->kind == STMT_LET &&
           !statement_steps(variables, statement, &step) &&
           expr_mentions(variables, statement->let.value, write->variable);
}

// The variables that add themselves up close after a READ.
static bool *find_sums(const Variables *variables) {
    bool *is_sum = g_new0(bool, variables->count + 1);
    StatementId read = NO_STATEMENT;
    for (StatementId id = 0; id < variables->program->statement_count; id++) {
        read = variables->program->statements[id].kind == STMT_READ ? id : read;
        FOR_EACH_ACCESS(access, variables, id) {
            is_sum[access->variable] |= read != NO_STATEMENT && id - read <= LONGEST_BODY &&
                                        variables->items[access->variable].type != TYPE_STRING &&
                                        adds_to_itself(variables, access);
        }
    }
    return is_sum;
}

static bool mentions_any(const Variables *variables, const Expr *expr, const bool *wanted) {
    bool found = expr && expr->kind == EXPR_VARIABLE && wanted[variable_of(variables, expr)];
    for (guint i = 0; expr && i < expr->operands.count && !found; i++)
        found = mentions_any(variables, expr->operands.items[i], wanted);
    return found;
}

// NULL if the listing tests no sum.
static const Expr **find_sum_tests(const Variables *variables) {
    const Program *program = variables->program;
    g_autofree bool *is_sum = find_sums(variables);
    const Expr **sums = NULL;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Expr *test =
            program->statements[id].kind == STMT_IF ? program->statements[id].branch.condition : NULL;
        if (!test || test->kind != EXPR_BINARY || (test->op != OP_EQUAL && test->op != OP_NOT_EQUAL))
            continue;
        for (guint side = 2; side-- > 0;) {
            if (!mentions_any(variables, test->operands.items[side], is_sum))
                continue;
            sums = sums ?: g_new0(const Expr *, program->statement_count);
            sums[id] = test->operands.items[side];
        }
    }
    return sums;
}

static double value_now(Machine *machine, const Expr *expr) {
    g_auto(Failure) failure = {0};
    Value value;
    return machine_evaluate(machine, machine_location(machine).program, expr, &value, &failure) &&
                   !value.is_text
               ? number_to_double(value.number)
               : NAN;
}

static void watch_test(ChecksumRun *run, Machine *machine, StatementId id) {
    ExprList sides = statement_at(run->analysis, id)->branch.condition->operands;
    run->sum = value_now(machine, run->sums[id]);
    run->expected = value_now(machine, sides.items[sides.items[0] == run->sums[id]]);
    run->test = islessgreater(run->sum, run->expected) && run->first_data != NO_STATEMENT ? id : NO_STATEMENT;
    run->step = machine_steps(machine);
    run->has_complained = false;
    run->blamed[0] = run->first_data;
    run->blamed[1] = run->last_data;
    run->first_data = NO_STATEMENT;
}

static bool watch(void *context, Machine *machine, StatementId id) {
    ChecksumRun *run = context;
    const Program *program = run->analysis->program;
    if (machine_location(machine).program != program || id >= program->statement_count)
        return false;
    const Stmt *statement = &program->statements[id];
    if (run->sums[id]) {
        watch_test(run, machine, id);
    } else if (statement->kind == STMT_READ) {
        run->last_data = MIN(machine_data_pointer(machine).statement, program->statement_count - 1);
        run->first_data = MIN(run->first_data, run->last_data);
    } else if (stmt_is_command(statement, COMMAND_EXEC)) {
        run->test = NO_STATEMENT;
    }
    run->has_complained |= statement->kind == STMT_PRINT || statement->kind == STMT_STOP;
    return false;
}

// A loader that finds a wrong sum says so and ends. Returns whether this one does.
static bool check_sum(Analysis *analysis) {
    g_autofree const Expr **sums = find_sum_tests(analysis_variables(analysis));
    if (!sums)
        return false;
    ChecksumRun run = {analysis, sums, NO_STATEMENT, .first_data = NO_STATEMENT};
    g_autoptr(Machine) machine =
        run_from_cold(analysis->program, RUN_SCALE, &(Observer){.arrived = watch, .context = &run});
    MachineStatus status = machine_status(machine);
    if ((status != MACHINE_ENDED && status != MACHINE_STOPPED) || run.test == NO_STATEMENT ||
        !run.has_complained || machine_steps(machine) - run.step > LONGEST_COMPLAINT)
        return false;
    Finding *finding =
        report(analysis, RULE_DATA_LOADER, SEVERITY_WARNING, run.test,
               statement_at(analysis, run.test)->branch.condition->span,
               "the DATA's checksum is %.9g, and the listing expects %.9g", run.sum, run.expected);
    g_autofree char *last = line_of(analysis, run.blamed[0]) == line_of(analysis, run.blamed[1])
                                ? g_strdup("")
                                : g_strdup_printf(" to line %u", line_of(analysis, run.blamed[1]));
    finding_relate(finding, place_of(analysis, run.blamed[0]),
                   "It is %.9g too %s, for the DATA %s line %u%s.", fabs(run.sum - run.expected),
                   run.sum > run.expected ? "high" : "low", *last ? "from" : "on",
                   line_of(analysis, run.blamed[0]), last);
    explain_data_count(analysis, finding);
    return true;
}

void check_loaders(Analysis *analysis) {
    bool pokes = false;
    for (StatementId id = 0; id < analysis->program->statement_count; id++)
        pokes |= stmt_is_command(statement_at(analysis, id), COMMAND_POKE);
    if (pokes && !check_sum(analysis))
        check_count(analysis);
}
