// References, routines and notes. tests/app/chores.c has the commands and their files.
#include <glib/gstdio.h>

#include "analyzer/flow/references.h"
#include "analyzer/rules/analysis.h"
#include "analyzer/views/notes.h"
#include "analyzer/views/routines.h"
#include "grammars/families/families.h"

static Program *parse(const char *text) {
    return program_parse_text(text, dialect_named("gw"));
}

static void assert_references(const char *text, const char *expected) {
    g_autoptr(Program) program = parse(text);
    g_autoptr(GArray) references = line_references_of(program);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < references->len; i++) {
        const LineReference *reference = &g_array_index(references, LineReference, i);
        g_string_append_printf(found, "%s%c%u ", reference_kind_name(reference->kind),
                               "=+-"[reference->reach], reference -> number);
    }
    g_assert_cmpstr(g_strchomp(found->str), ==, expected);
}

static void test_references(void) {
    assert_references("10 IF A THEN 20 ELSE 30\n", "goto=20 goto=30");
    assert_references("10 ON A GOSUB 1,,3:RESTORE 4:RUN 5\n", "gosub=1 gosub=0 gosub=3 restore=4 run=5");
    assert_references("10 ON ERROR GOTO 0:RESUME 0:ON KEY(1) GOSUB 7:RESUME 8:RETURN 9\n",
                      "trap=7 resume=8 return=9");
    assert_references("10 A=ERL=1 OR 2<ERL OR ERL<(3) OR ERL=0 OR 65535=ERL\n", "erl=1 erl-2 erl+3");
    assert_references("10 CHAIN MERGE \"A\",100,DELETE 20-30:LIST 40\n", "editing+20 editing-30 editing=40");
    assert_references("10 ON A) GOTO 20,30:PRINT 40(:GOSUB 50 GOTO 60\n",
                      "broken=20 broken=30 gosub=50 broken=60");
    assert_references("10 PRINT \"GOTO 20\":DATA GOTO 30:REM GOTO 40\n", "");
}

static void assert_names(Analysis *analysis, const GArray *ids, const char *expected) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < ids->len; i++)
        g_string_append_printf(names, "%s ", phrase_variable(analysis, g_array_index(ids, VariableId, i)));
    g_assert_cmpstr(g_strchomp(names->str), ==, expected);
}

static void test_routines(void) {
    g_autoptr(Program) program =
        parse("10 DEF FNA(X)=X+K\n20 M=1:GOSUB 100:GOTO 20\n90 REM ** SCORE **\n"
              "100 S=FNA(B(1)):IF S THEN 20\n110 GOSUB 200:RETURN\n200 T$=U$:S=0:RETURN\n");
    g_auto(Analysis) analysis = analysis_start(program);
    g_autoptr(GArray) routines = routines_of(analysis_graph(&analysis));
    g_assert_cmpuint(routines->len, ==, 3);
    const ProgramRoutine *score = &g_array_index(routines, ProgramRoutine, 1);
    g_assert_cmpstr(score->title, ==, "SCORE");
    assert_names(&analysis, score->own.reads, "K FNA B() S");
    assert_names(&analysis, score->own.changes, "S");
    assert_names(&analysis, score->further.reads, "U$");
    assert_names(&analysis, score->further.changes, "T$");
    g_assert_cmpuint(line_of(&analysis, g_array_index(score->leaves, StatementId, 0)), ==, 20);
    g_assert_cmpuint(g_array_index(score->calls, guint, 0), ==, 2);
    g_assert_cmpuint(score->runs->len, ==, 1);
    g_assert_cmpuint(g_array_index(score->runs, LineRun, 0).last, ==, 4);
}

// Comments line 30 of `versions[0]`, and follows it through the rest. 0 is nowhere.
static void assert_follows(const char *const *versions, LineNumber expected) {
    g_autoptr(Notes) notes = notes_new();
    LineNumber found = 0;
    for (const char *const *text = versions; *text; text++) {
        g_autoptr(Program) program = parse(*text);
        if (text == versions)
            notes_set_line(notes, program, 30, "here");
        notes_follow(notes, program);
        found = 0;
        for (guint i = 0; i < program->line_count; i++)
            found += notes_line(notes, program->lines[i].number) ? program->lines[i].number : 0;
    }
    g_assert_cmpuint(found, ==, expected);
}

#define FOLLOWS(expected, ...) assert_follows((const char *[]){__VA_ARGS__, NULL}, expected)

static void test_notes_follow(void) {
    const char *first = "10 A=1\n20 GOTO 10\n30 GOTO 20\n40 END\n";
    const char *without = "10 A=1\n20 GOTO 10\n40 END\n";
    FOLLOWS(40, first, "20 A=1\n30 GOTO 20\n40 GOTO 30\n50 END\n");
    FOLLOWS(30, first, "10 A=1\n20 GOTO 10\n30 STOP\n40 END\n");
    FOLLOWS(4, first, "1 CLS\n2 A=1\n3 GOTO 2\n4 GOTO 3\n5 END\n");
    FOLLOWS(0, first, without);
    FOLLOWS(30, first, without, "10 A=1\n20 GOTO 10\n30 STOP\n40 END\n");
    FOLLOWS(0, first, without, "10 A=1\n20 GOTO 10\n30 END\n");
    FOLLOWS(30, first, without, "10 A=1\n20 GOTO 10\n30 END\n", without, first);
}

// Line 30 is edited and all are renumbered, so its number now belongs to another line.
static void test_notes_avoid_a_wrong_line(void) {
    g_autoptr(Program) before = parse("10 A=1\n20 B=2\n30 C=3\n");
    g_autoptr(Program) after = parse("30 A=1\n40 B=2\n50 C=4\n");
    g_autoptr(Notes) notes = notes_new();
    notes_set_line(notes, before, 20, "B");
    notes_set_line(notes, before, 30, "C");
    notes_follow(notes, after);
    g_assert_null(notes_line(notes, 30));
    notes_follow(notes, before);
    g_assert_cmpstr(notes_line(notes, 30), ==, "C");
}

static void test_notes_keep_remarks(void) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *listing = g_build_filename(folder, "a.bas", NULL);
    g_autofree char *path = notes_path(listing);
    g_assert_true(
        g_file_set_contents(path,
                            "[typein notes]\nversion=1\n[variable A]\nname=old\n# unsure\n\n"
                            "# above\n[line 10]\ncomment=one\n[line 20]\ncomment=two\ncomment=rows\n",
                            -1, NULL));
    g_autoptr(Program) program = parse("10 A=1\n20 END\n");
    g_auto(Analysis) analysis = analysis_start(program);
    g_autoptr(Notes) notes = notes_load(listing, program, NULL);
    g_assert_cmpstr(notes_line(notes, 20), ==, "two rows");
    notes_set_line(notes, program, 10, "");
    notes_set_variable(notes, analysis_variables(&analysis), 0, "new");
    g_assert_null(notes_line(notes, 10));
    g_autofree char *text = notes_render(notes, listing, NULL);
    g_assert_nonnull(strstr(text, "[variable A]\n# unsure\nname=new\n\n# above\n[line 10]\nplace"));
    g_assert_nonnull(strstr(text, "[line 20]\ncomment=two\ncomment=rows\n"));
    g_assert_cmpint(g_remove(path) | g_rmdir(folder), ==, 0);
}

static void test_notes_on_variables(void) {
    g_autoptr(Program) before = parse("10 A=A(1)+A%\n");
    g_autoptr(Program) after = parse("10 PRINT A%;a!;A(1)\n");
    g_auto(Analysis) one = analysis_start(before);
    g_auto(Analysis) other = analysis_start(after);
    g_autoptr(Notes) notes = notes_new();
    notes_set_variable(notes, analysis_variables(&one), 2, " two\nrows ");
    g_assert_null(notes_variable(notes, analysis_variables(&other), 0));
    g_assert_cmpstr(notes_variable(notes, analysis_variables(&other), 1), ==, "two rows");
    g_assert_null(notes_variable(notes, analysis_variables(&other), 2));
    notes_set_variable(notes, analysis_variables(&other), 1, "");
    g_assert_true(notes_are_empty(notes));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tools/references", test_references);
    g_test_add_func("/tools/routines", test_routines);
    g_test_add_func("/notes/follow", test_notes_follow);
    g_test_add_func("/notes/variables", test_notes_on_variables);
    g_test_add_func("/notes/avoid-a-wrong-line", test_notes_avoid_a_wrong_line);
    g_test_add_func("/notes/keep-remarks", test_notes_keep_remarks);
    return g_test_run();
}
