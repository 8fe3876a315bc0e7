// The interpreter tests the analyzer: no statement called unreachable runs, no error finding is passed
// without failing, no test called constant goes both ways, and every value lies in its computed range.
//
// It checks generated programs and the samples. Given a file of paths as its argument, it checks those
// listings.
#include <string.h>

#include "analyzer/lint/lint.h"
#include "analyzer/rules/analysis.h"
#include "grammars/families/families.h"
#include "interp/run/run.h"
#include "interp/state/inspect.h"
#include "tests/analyzer/generator.h"

typedef struct {
    Analysis analysis;
    const char *name;
    bool *must_fail;
    const StatementId
        *only_way;      // for each test that is called constant, one more than the statement that follows it
    GHashTable *ranges; // Expr to Range, as they are needed
    StatementId previous;
    bool violated;
} Watch;

static struct { guint64 statements, bounded_values; } checked;

static void violate(Watch *watch, StatementId id, char *what) {
    g_test_message("%s as %s, line %u, `%s`: %s", watch->name, watch->analysis.dialect->name,
                   line_of(&watch->analysis, id),
                   phrase_quote(&watch->analysis, statement_at(&watch->analysis, id)->span), what);
    g_test_fail();
    g_free(what);
    watch->violated = true;
}

static void check_value(Watch *watch, const Machine *machine, const Access *access) {
    Value value;
    SlotId slot = machine_find_variable(machine, access->expr->named.name, false);
    if (slot == NO_SLOT || !machine_get(machine, (ValuePlace){slot, NO_CELL}, &value))
        return;
    Range *range = g_hash_table_lookup(watch->ranges, access->expr);
    if (!range) {
        range = g_new(Range, 1);
        *range = ranges_evaluate(analysis_ranges(&watch->analysis), access->statement, access->expr);
        g_hash_table_insert(watch->ranges, (gpointer)access->expr, range);
    }
    double number = value.is_text ? (double)value.text.length : number_to_double(value.number);
    checked.bounded_values += isfinite(range_low(*range)) || isfinite(range_high(*range));
    if (!range_contains(*range, number))
        violate(watch, access->statement,
                g_strdup_printf("%s is %.10g, outside %.10g to %.10g%s",
                                phrase_variable(&watch->analysis, access->variable), number,
                                range_low(*range), range_high(*range), range->whole ? ", whole" : ""));
}

static bool arrived(void *context, Machine *machine, StatementId id) {
    Watch *watch = context;
    Analysis *analysis = &watch->analysis;
    if (machine_location(machine).program != analysis->program || id >= analysis->program->statement_count)
        return true;
    if (id == watch->previous &&
        statement_at(analysis, id)->kind == STMT_INPUT) // asked again after a bad answer
        return false;
    checked.statements++;
    if (watch->must_fail[watch->previous] && !analysis_graph(analysis)->has_traps)
        violate(watch, watch->previous, g_strdup("an error finding was passed"));
    else if (watch->only_way[watch->previous] && watch->only_way[watch->previous] != id + 1 &&
             !analysis_graph(analysis)->has_traps)
        violate(watch, watch->previous, g_strdup("a test that was called constant went the other way"));
    else if (!graph_reaches(analysis_graph(analysis), id) || !ranges_reach(analysis_ranges(analysis), id))
        violate(watch, id, g_strdup("it ran, but was called unreachable"));
    FOR_EACH_ACCESS(access, analysis_variables(analysis), id) {
        if (access->expr->kind == EXPR_VARIABLE && !access->deferred && !watch->violated &&
            ranges_known(analysis_ranges(analysis)))
            check_value(watch, machine, access);
    }
    watch->previous = id;
    return watch->violated;
}

static void play(Watch *watch, Program *program, GRand *random, guint64 steps) {
    static const char *const answers[] = {"1", "2", "3",   "0", "-1",  "2.5",  "10",
                                          "Y", "N", "YES", "",  "1,2", "3,3,3"};
    static const char keys[] = "1YN \rAWSZ2";
    g_autoptr(Machine) machine = machine_new(program, g_rand_int_range(random, 0, 1000));
    const Observer observer = {.arrived = arrived, .context = watch};
    watch->previous = 0;
    for (guint turn = 0; turn < 200 && machine_steps(machine) < steps; turn++) {
        machine_script_key(machine, keys[g_rand_int_range(random, 0, sizeof keys - 1)]);
        MachineStatus status = machine_run(machine, steps / 20, &observer);
        if (status == MACHINE_WANTS_ANSWER)
            machine_answer(machine, text_of(answers[g_rand_int_range(random, 0, G_N_ELEMENTS(answers))]));
        else if (status != MACHINE_READY && status != MACHINE_WANTS_KEY)
            break;
    }
}

static StatementId *find_only_ways(const Program *program) {
    StatementId *only_way = g_new0(StatementId, program->statement_count + 1);
    g_autoptr(GPtrArray) findings =
        lint_program(program, (Selection){RULE_BIT(CONSTANT_CONDITION), SEVERITY_NOTE});
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (g_str_equal(finding->message, "this test is always true"))
            only_way[finding->statement] = finding->statement + 2;
        else if (g_str_equal(finding->message, "this test is always false"))
            only_way[finding->statement] = program->statements[finding->statement].branch.otherwise + 1;
    }
    return only_way;
}

// Returns whether it held.
static bool check_program(const char *name, Program *program, GRand *random, guint64 steps) {
    g_autofree bool *must_fail = g_new0(bool, program->statement_count + 1);
    g_autoptr(GPtrArray) errors = lint_program(program, (Selection){ALL_RULES, SEVERITY_ERROR});
    for (guint i = 0; i < errors->len; i++)
        must_fail[MIN(((const Finding *)errors->pdata[i])->statement, program->statement_count)] = true;
    g_autoptr(GHashTable) ranges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autofree StatementId *only_way = find_only_ways(program);
    Watch watch = {analysis_start(program), name, must_fail, only_way, ranges};
    for (guint run = 0; run < 3 && !watch.violated; run++)
        play(&watch, program, random, steps);
    analysis_clear(&watch.analysis);
    return !watch.violated;
}

// The sanitizers make it twenty times slower, and the optimised build checks the rest.
#ifdef __SANITIZE_ADDRESS__
#define PROGRAM_COUNT 60
#else
#define PROGRAM_COUNT 400
#endif

static void test_generated(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1978);
    checked.bounded_values = 0;
    for (guint i = 0; i < (g_test_thorough() ? 40000 : PROGRAM_COUNT); i++) {
        g_autofree char *text = generate_program(random, dialect_at(i % DIALECT_COUNT));
        g_autoptr(Program) program = program_parse_text(text, dialect_at(i % DIALECT_COUNT));
        if (!check_program("a generated program", program, random, 400)) {
            g_test_message("%s", text);
            return;
        }
    }
    g_assert_cmpuint(checked.bounded_values, >, 10000);
}

static void check_files(char **paths) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1983);
    checked.statements = checked.bounded_values = 0;
    guint count = 0;
    guint failed = 0;
    for (; paths[count] && *paths[count]; count++) {
        g_autoptr(Program) program = program_load(paths[count], (LoadOptions){0}, NULL);
        g_assert_nonnull(program);
        failed += !check_program(paths[count], program, random, 20000);
    }
    g_test_message("%u of %u listings fail; %" G_GUINT64_FORMAT " statements and %" G_GUINT64_FORMAT
                   " bounded values checked",
                   failed, count, checked.statements, checked.bounded_values);
    g_assert_cmpuint(checked.bounded_values, >, 0);
}

static void test_samples(void) {
    check_files((char *[]){SOURCE_ROOT "/samples/balloon-fixed.bas", SOURCE_ROOT "/samples/draughts.bas",
                           SOURCE_ROOT "/samples/kalah.bas", SOURCE_ROOT "/samples/life.bas",
                           SOURCE_ROOT "/samples/meteors.bas", NULL});
}

static void test_listed(gconstpointer list) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(list, &text, NULL, NULL));
    g_auto(GStrv) paths = g_strsplit(text, "\n", 0);
    check_files(paths);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    if (argc > 1) {
        g_test_add_data_func("/soundness/listed", argv[1], test_listed);
    } else {
        g_test_add_func("/soundness/generated", test_generated);
        g_test_add_func("/soundness/samples", test_samples);
    }
    return g_test_run();
}
