// Live ranges, the user's names, and the facts for a reader. The interpreter tests the first and the last.
#include <math.h>

#include "analyzer/views/xref.h"
#include "grammars/families/families.h"
#include "interp/run/run.h"
#include "interp/state/inspect.h"
#include "tests/analyzer/generator.h"

static Program *parse(const char *text) {
    return program_parse_text(text, dialect_named("ms8k"));
}

static const XrefVariable *find_variable(const Xref *xref, const char *name) {
    for (guint i = 0; i < xref->variables->len; i++) {
        if (g_str_equal(g_array_index(xref->variables, XrefVariable, i).name, name))
            return &g_array_index(xref->variables, XrefVariable, i);
    }
    g_assert_not_reached();
}

// `wanted` is like "10-20 30-40", and empty for a variable that is not split.
static void assert_uses(const char *text, const char *wanted) {
    g_autoptr(Program) program = parse(text);
    g_autoptr(Xref) xref = xref_new(program, NULL);
    const GArray *uses = find_variable(xref, "A")->uses;
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < uses->len; i++) {
        LineRange lines = g_array_index(uses, XrefUse, i).lines;
        g_string_append_printf(found, "%s%u-%u", i ? " " : "", lines.first, lines.last);
    }
    g_assert_cmpstr(found->str, ==, wanted);
}

#define TWO_USES "10 INPUT A\n20 PRINT A\n30 A=5\n40 PRINT A\n"

static void test_live_ranges(void) {
    assert_uses(TWO_USES, "10-20 30-40");
    assert_uses("10 A=1\n20 IF RND(1)<.5 THEN A=2\n30 PRINT A\n", "");
    assert_uses("10 A=1:PRINT A\n20 A=A+1:PRINT A\n", "");
    assert_uses("10 FOR A=1 TO 2:NEXT\n20 FOR A=1 TO 3\n30 NEXT\n", "10-10 20-20");
    assert_uses("10 A=1:GOSUB 90:PRINT A\n20 A=2:GOSUB 90:PRINT A:END\n90 PRINT:RETURN\n", "10-10 20-20");
    assert_uses("10 A=1:GOSUB 90\n20 A=2:GOSUB 90:END\n90 PRINT A:RETURN\n", "");
    assert_uses("10 A=1:PRINT A\n20 GOSUB 90:PRINT A:END\n90 A=2:RETURN\n", "10-10 20-90");
    assert_uses("5 DEF FNF(X)=A\n" TWO_USES, "");
}

static void assert_values(const char *text, const char *name, const char *wanted) {
    g_autoptr(Program) program = parse(text);
    g_autoptr(Xref) xref = xref_new(program, NULL);
    g_autofree char *found = value_facts_describe(&find_variable(xref, name)->values);
    g_assert_cmpstr(found, ==, wanted);
}

static void test_values(void) {
    assert_values("10 A=7:PRINT A\n", "A", "a constant: 7");
    assert_values("10 IF RND(1)<.5 THEN F=-1\n20 PRINT F\n", "F", "a flag: only ever -1 or 0");
    assert_values("10 B(1)=5:B(2)=9:PRINT B(3)\n", "B()", "only ever 0, 5 or 9");
    assert_values("10 A=INT(RND(1)*4):PRINT A\n", "A", "only ever 0 to 3, whole");
    assert_values("10 FOR I=1 TO 8:PRINT I:NEXT\n", "I", "a loop's counter: only ever 1 to 8, whole");
    assert_values("10 N=N+1:PRINT N:GOTO 10\n", "N",
                  "a counter: 0 or more, whole, with no known upper bound");
    assert_values("10 INPUT A:PRINT A\n", "A", "an answer: any number");
    assert_values("10 P$=\"X\":IF RND(1)<.5 THEN P$=\"O\"\n20 Q$=P$:PRINT Q$\n", "Q$",
                  "only ever \"O\" or \"X\"");
    assert_values("10 A=1\n", "A", NULL);
}

static void assert_facts(const char *text, const char *wanted) {
    g_autoptr(Program) program = parse(text);
    g_autoptr(Xref) xref = xref_new(program, NULL);
    g_autoptr(GArray) entries = xref_entries(xref, XREF_FACTS);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        const XrefEntry *entry = &g_array_index(entries, XrefEntry, i);
        g_string_append_printf(found, "%s%s %s", i ? "\n" : "", entry->heading.text, entry->remark);
    }
    g_assert_cmpstr(found->str, ==, wanted);
}

static void test_needless_work(void) {
    assert_facts("10 A=3\n20 A=3\n", "20 A is 3 already, so this changes nothing");
    assert_facts("10 INPUT I:B(I)=B(I)\n", "10 setting B(I) to itself changes nothing");
    assert_facts("10 A=3\n20 A=3:INPUT A:GOTO 20\n", "");
    assert_facts("10 INPUT X:IF X*2+1>9 THEN END\n20 PRINT X*2+1\n",
                 "20 X*2+1 is worked out again, with the same result as on line 10");
    assert_facts("10 INPUT X:X=X*2+1\n20 PRINT X*2+1\n", "");
    assert_facts("10 INPUT X:IF X THEN PRINT X*2+1\n20 PRINT X*2+1\n", "");
    assert_facts("10 INPUT X:PRINT X*2+1:GOSUB 30\n20 PRINT X*2+1:END\n30 INPUT X:RETURN\n", "");
    assert_facts("10 INPUT X:PRINT RND(1)*X+1;RND(1)*X+1\n", "");
}

static void test_answers(void) {
    assert_facts("10 INPUT A$:IF A$=\"N\" THEN END\n20 PRINT\n",
                 "10 any answer but \"N\" goes on to line 20");
    assert_facts("10 INPUT A$:IF LEFT$(A$,1)=\"Y\" THEN 10\n",
                 "10 any answer but one that starts with \"Y\" ends the program");
    assert_facts("10 INPUT A\n20 IF A<>1 AND A<>2 THEN PRINT \"NO\":GOTO 10\n30 PRINT A\n",
                 "10 any answer but 1 or 2 is asked for again");
    assert_facts("10 INPUT A:IF A=0 THEN END\n20 PRINT A\n", "");
}

static void test_sections(void) {
    assert_facts("10 PRINT\n20 PRINT\n30 PRINT\n499 REM THE MOVE\n500 PRINT\n510 PRINT\n520 PRINT\n",
                 "10-30 a section\n499-520 a section: THE MOVE");
    assert_facts("80 PRINT\n90 PRINT\n100 PRINT\n110 PRINT\n", "");
}

// Names

static void name_use(Notes *notes, const Program *program, guint range, const char *name) {
    g_auto(Analysis) analysis = analysis_start(program);
    LiveRanges *ranges = live_ranges_new(analysis_graph(&analysis), analysis_dataflow(&analysis));
    notes_set_live_range(notes, ranges, analysis.variables, 0, range, name);
    live_ranges_free(ranges);
}

static void assert_names(const char *text, Notes *notes, const char *first, const char *second) {
    g_autoptr(Program) program = parse(text);
    notes_follow(notes, program);
    g_autoptr(UserNames) names = user_names_new(program, notes);
    g_assert_cmpstr(user_name_in(names, 1, program->statements[1].print.items[0].value), ==, first);
    g_assert_cmpstr(user_name_at(names, 3, "A", TYPE_SINGLE, false), ==, second);
}

static void test_names_of_uses(void) {
    g_autoptr(Program) program = parse(TWO_USES);
    g_autoptr(Notes) notes = notes_new();
    name_use(notes, program, 1, "lives");
    assert_names(TWO_USES, notes, NULL, "lives");
    name_use(notes, program, 0, "bet");
    assert_names("1 INPUT A\n2 PRINT A\n3 A=5\n4 PRINT A\n", notes, "bet", "lives");
    name_use(notes, program, 0, "");
    name_use(notes, program, 1, " ");
    g_assert_true(notes_are_empty(notes));

    const char *one_line = "10 INPUT A:PRINT A:A=5:PRINT A\n";
    g_autoptr(Program) crunched = parse(one_line);
    name_use(notes, crunched, 1, "lives");
    assert_names(one_line, notes, NULL, "lives");
}

static void test_notes_version_2(void) {
    const char *path = SOURCE_ROOT "/tests/analyzer/version-2.bas";
    g_autoptr(Program) program = program_load(path, (LoadOptions){0}, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Notes) notes = notes_load(path, program, &error);
    g_assert_no_error(error);
    g_autofree char *text = notes_render(notes, SOURCE_ROOT "/tests/analyzer/absent.bas", NULL),
                    *stored = NULL;
    g_assert_true(
        g_file_get_contents(SOURCE_ROOT "/tests/analyzer/version-2.bas.notes", &stored, NULL, NULL));
    g_assert_cmpstr(text, ==, stored);
    g_assert_cmpstr(notes_line(notes, 10), ==, "ask");
    assert_names("10 INPUT A:PRINT A:A=5:PRINT A\n", notes, "bet", "lives");
}

static void test_typed_names(void) {
    g_autoptr(Program) program =
        program_parse_text("10 A=1:B(1)=2:C$=\"\":D=3:E=4:F=5\n", dialect_named("gw"));
    const char *given[] = {"best score", "board", "player's name", "color", "F", "best"};
    g_autoptr(Notes) notes = notes_new();
    Variables *variables = variables_new(program);
    for (VariableId id = 0; id < G_N_ELEMENTS(given); id++)
        notes_set_variable(notes, variables, id, given[id]);
    variables_free(variables);
    g_autoptr(UserNames) names = user_names_new(program, notes);
    const char *cases[][2] = {
        {"Best Score>best_score+best", "A>A+F"},
        {"board(best) AND board", "B(F) AND board"},
        {"players_name+player's name$", "C$+C$"},
        {"\"best\"+best$", "\"best\"+best$"},
        {"COLOR 3:color=color AND 1", "COLOR 3:D=D AND 1"},
        {"F", "F"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *resolved = user_names_resolve(names, cases[i][0]);
        g_assert_cmpstr(resolved, ==, cases[i][1]);
    }
}

// Against the interpreter: each value that is read comes from a write of the same live range, and fits its
// facts.

typedef struct {
    Analysis analysis;
    LiveRanges *live;
    StatementId statement;
    guint *last_range; // by variable, from 1
    const char *text;
    guint split_reads, listed_values;
} Watch;

static bool arrive(void *context, G_GNUC_UNUSED Machine *machine, StatementId id) {
    ((Watch *)context)->statement = id;
    return false;
}

static void check_read(Watch *watch, VariableId variable, guint range, double number) {
    g_auto(ValueFacts) facts = value_facts_of(&watch->analysis, watch->live, variable, range);
    bool is_listed = !facts.values;
    for (guint i = 0; facts.values && i < facts.values->len; i++)
        is_listed |= fabs(g_ascii_strtod(facts.values->pdata[i], NULL) - number) <= fabs(number) * 1e-5;
    watch->listed_values += facts.values != NULL;
    watch->split_reads += live_range_count(watch->live, variable) > 1;
    if (!is_listed || !range_contains(facts.range, number) ||
        (watch->last_range[variable] ?: range + 1) != range + 1)
        g_error("%s is %g on line %u of\n%s", phrase_variable(&watch->analysis, variable), number,
                line_of(&watch->analysis, watch->statement), watch->text);
}

static void access_variable(void *context, const Machine *machine, ValuePlace place, AccessKind kind) {
    Watch *watch = context;
    FOR_EACH_ACCESS(access, watch->analysis.variables, watch->statement) {
        Value value;
        if (access->expr->kind != EXPR_VARIABLE ||
            machine_find_variable(machine, access->expr->named.name, false) != place.slot)
            continue;
        guint range = live_range_in(watch->live, access->variable, watch->statement);
        if (kind == ACCESS_WRITE && access_writes(access))
            watch->last_range[access->variable] = range + 1;
        else if (kind == ACCESS_READ && access_reads(access) && machine_get(machine, place, &value) &&
                 !value.is_text)
            check_read(watch, access->variable, range, number_to_double(value.number));
    }
}

static void test_against_runs(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1975);
    guint split_reads = 0, listed_values = 0;
    for (guint i = 0; i < (g_test_thorough() ? 20000 : 120); i++) {
        const Dialect *dialect = dialect_at(i % DIALECT_COUNT);
        g_autofree char *text = generate_program(random, dialect);
        g_autoptr(Program) program = program_parse_text(text, dialect);
        Watch watch = {analysis_start(program), .text = text};
        watch.live = live_ranges_new(analysis_graph(&watch.analysis), analysis_dataflow(&watch.analysis));
        g_autofree guint *last_range = watch.last_range = g_new0(guint, watch.analysis.variables->count + 1);
        g_autoptr(Machine) machine = machine_new(program, i);
        Observer observer = {.arrived = arrive, .accessed = access_variable, .context = &watch};
        for (guint turn = 0; turn < 4 && machine_run(machine, 100, &observer) == MACHINE_WANTS_ANSWER; turn++)
            machine_answer(machine, text_of("2"));
        split_reads += watch.split_reads;
        listed_values += watch.listed_values;
        live_ranges_free(watch.live);
        analysis_clear(&watch.analysis);
    }
    g_assert_cmpuint(split_reads, >, 100);
    g_assert_cmpuint(listed_values, >, 100);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/facts/live-ranges", test_live_ranges);
    g_test_add_func("/facts/values", test_values);
    g_test_add_func("/facts/needless-work", test_needless_work);
    g_test_add_func("/facts/answers", test_answers);
    g_test_add_func("/facts/sections", test_sections);
    g_test_add_func("/facts/names-of-uses", test_names_of_uses);
    g_test_add_func("/facts/notes-version-2", test_notes_version_2);
    g_test_add_func("/facts/typed-names", test_typed_names);
    g_test_add_func("/facts/against-runs", test_against_runs);
    return g_test_run();
}
