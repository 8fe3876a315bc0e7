// What the window knows of listings and machines, without a display.
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/common/editor_text.h"
#include "app/common/layout.h"
#include "app/common/lint_result.h"
#include "app/gui/model/array_plane.h"
#include "app/gui/model/source_file.h"
#include "app/gui/model/stack_facts.h"
#include "app/gui/model/typing.h"
#include "app/gui/model/wording.h"
#include "grammars/families/families.h"
#include "interp/run/run.h"

static void assert_taken(char *text, const char *expected) {
    g_assert_cmpstr(text, ==, expected);
    g_free(text);
}

static Span span_of(const char *text, const char *part) {
    guint32 start = strstr(text, part) - text;
    return (Span){start, start + strlen(part)};
}

static Machine *machine_after(const char *text, const char *dialect) {
    g_autoptr(Program) program = program_parse_text(text, dialect_named(dialect));
    Machine *machine = machine_new(program, 0);
    machine_run(machine, 100000, NULL);
    return machine;
}

static SlotId only_array(const Machine *machine) {
    g_autoptr(GArray) variables = machine_variables(machine);
    g_assert_true(g_array_index(variables, NamedVariable, 0).is_array);
    return g_array_index(variables, NamedVariable, 0).slot;
}

static void test_every_byte_is_one_character(void) {
    char bytes[256];
    for (guint i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)i;
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        g_autofree char *text = editor_text_from_bytes(dialect_at(i), bytes, sizeof bytes);
        g_assert_cmpint(g_utf8_strlen(text, -1), ==, sizeof bytes);
        g_autoptr(GString) back = editor_text_to_bytes(dialect_at(i), text, strlen(text), NULL);
        g_assert_cmpmem(back->str, back->len, bytes, sizeof bytes);
    }
}

static void test_saving(void) {
    static const char contents[] = "\xef\xbb\xbf"
                                   "10 END\r\n\x1a\x1a";
    g_autofree char *folder = g_dir_make_tmp("typein-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "a.bas", NULL);
    g_autofree char *link = g_build_filename(folder, "link.bas", NULL);
    g_assert_true(g_file_set_contents_full(path, contents, -1, 0, 0600, NULL));
    g_assert_cmpint(symlink(path, link), ==, 0);

    g_autoptr(SourceFile) file = source_file_load(link, NULL, NULL);
    g_assert_cmpstr(file->program->text, ==, "10 END\r\n");
    g_autoptr(Program) edited = program_parse_text("10 STOP\r\n", NULL);
    g_autoptr(GBytes) saved = source_file_render(file, edited);
    assert_taken(g_strndup(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved)), "\xef\xbb\xbf"
                                                                                    "10 STOP\r\n\x1a\x1a");
    g_assert_false(source_file_has_changed(file));
    g_assert_true(g_file_set_contents(path, "10 END\n", -1, NULL));
    g_assert_true(source_file_has_changed(file));
    g_assert_false(source_file_check_output(file, path, NULL));

    g_autoptr(GError) error = NULL;
    g_assert_null(source_file_load(folder, NULL, &error));
    g_assert_cmpstr(error->message, ==, "it is not an ordinary file");
    g_assert_cmpint(g_remove(link) | g_remove(path) | g_remove(folder), ==, 0);
}

static void test_tokenised_file_is_not_replaced(void) {
    g_autoptr(SourceFile) file =
        source_file_load(SOURCE_ROOT "/tests/grammars/fixtures/tokenised.bas", NULL, NULL);
    g_assert_cmpuint(file->program->line_count, >, 0);
    g_assert_false(source_file_saves_in_place(file));
}

// A letter a byte, for its colour.
static char *colours_of(const char *dialect, const char *text) {
    g_autoptr(SyntaxParser) parser = syntax_parser_new();
    g_autoptr(GString) row = g_string_new(text);
    g_autoptr(GArray) spans = colour_row(parser, dialect_named(dialect), row);
    char *letters = g_strnfill(row->len, '.');
    for (guint i = 0; i < spans->len; i++) {
        ColouredSpan coloured = g_array_index(spans, ColouredSpan, i);
        memset(letters + coloured.span.start, ".LJCKFNSR"[coloured.colour], span_length(coloured.span));
    }
    return letters;
}

static void test_colours(void) {
    assert_taken(colours_of("mc10", "10 FORA=1TOASTEP4:GOTO20"), "LL.CCC..NCC.CCCCN.CCCCJJ");
    assert_taken(colours_of("gw", "10 TOTAL=SIN(1) 'X"), "LL.......FFF.N..RR");
    assert_taken(colours_of("gw", "10 PRINT \"A\";)(ABS"), "LL.KKKKK.SSS...FFF");
}

// Each pair is some of the listing's text, and the rows' parts that show it, joined by |.
static void assert_places(const Layout *layout, const char *text, const char *const pairs[][2], guint count) {
    for (guint i = 0; i < count; i++) {
        Span source = span_of(text, pairs[i][0]);
        g_autoptr(GArray) spans = layout_spans(layout, source);
        g_autoptr(GString) shown = g_string_new(NULL);
        for (guint j = 0; j < spans->len; j++) {
            Span span = g_array_index(spans, Span, j);
            g_autofree char *part = g_utf8_substring(layout->text->str, span.start, span.end);
            g_string_append_printf(shown, "%s%s", j ? "|" : "", part);
        }
        g_assert_cmpstr(shown->str, ==, pairs[i][1]);
        g_assert_cmpuint(layout_to_source(layout, layout_from_source(layout, source.start)), ==,
                         source.start);
    }
}

static void test_expansion_keeps_places(void) {
    const char *text = "20 ?X:NEXTJ,I\n10 FORI=1TO9:IFI>5THEN20\n";
    g_autoptr(Program) program = program_parse_text(text, dialect_named("mc10"));
    g_autoptr(Layout) layout = layout_expanded(program, NULL);
    const char *const pairs[][2] = {
        {"1TO9", "1 TO 9"}, {"I>5", "I > 5"}, {"?X", "PRINT X"}, {"10", "10"}, {"9:IF", "9|IF"}};
    assert_places(layout, text, pairs, G_N_ELEMENTS(pairs));
}

static void test_layouts_show_annotations(void) {
    const char *text = "10 N=N+1:?N*2\n20 IFN<9THEN10\n30 ?7\n";
    g_autoptr(Program) program = program_parse_text(text, dialect_named("mc10"));
    g_autoptr(Notes) notes = notes_new();
    Variables *variables = variables_new(program);
    notes_set_variable(notes, variables, 0, "año");
    variables_free(variables);
    notes_set_line(notes, program, 20, "once more?");
    g_autoptr(Layout) expanded = layout_expanded(program, notes),
                      structured = layout_structured(program, notes);
    const char *const pairs[][2] = {{"N+1", "año + 1"}, {"N*2", "año * 2"}, {"?7", "PRINT 7"}};
    assert_places(expanded, text, pairs, G_N_ELEMENTS(pairs));
    assert_places(structured, text, pairs, G_N_ELEMENTS(pairs));
    g_assert_nonnull(strstr(expanded->text->str, "\n      // once more?\n   20 IF año < 9 THEN 10\n"));
    g_assert_cmpuint(expanded->stand_in->len, ==, g_utf8_strlen(expanded->text->str, -1));
    for (StatementId id = 0; id < program->statement_count; id++) {
        g_autoptr(GArray) spans = layout_spans(structured, program->statements[id].span);
        g_assert_cmpuint(spans->len, >, 0);
    }
}

static void test_uses(void) {
    const char *text = "10 AB=1:GOSUB 30:ON AB GOTO 30\n30 PRINT ABC:RETURN\n";
    g_autoptr(Program) program = program_parse_text(text, dialect_named("ms8k"));
    g_autoptr(LintResult) lint = lint_result_new(program, EVERY_FINDING);
    g_auto(Uses) variable = lint_result_uses(lint, span_of(text, "AB").end);
    g_assert_cmpstr(variable.summary, ==, "AB is written in 1 place and read in 2");
    g_auto(Uses) line = lint_result_uses(lint, span_of(text, "PRINT").start);
    g_assert_cmpuint(line.references->len, ==, 2);
    g_assert_cmpstr(g_array_index(line.references, Reference, 0).role, ==, "calls");
}

static void test_planes(void) {
    ArrayPlane plane = {.shape = {3, 1, {2, 3, 4}, 24}, .is_transposed = true, .fixed = {[2] = 4}};
    g_assert_cmpuint(plane_rows(&plane), ==, 3);
    gint32 cell = plane_cell(&plane, 2, 1);
    g_assert_cmpint(cell, ==, array_shape_cell(&plane.shape, (int[]){2, 3, 4}));
    int row = 0, column = 0;
    g_assert_true(plane_find(&plane, cell, &row, &column) && row == 2 && column == 1);
    g_assert_false(plane_find(&plane, 0, &row, &column));

    ArrayPlane list = {.shape = {1, 0, {14}, 14}, .wrap = 10};
    g_assert_cmpint(plane_cell(&list, 1, 3), ==, 13);
    g_assert_cmpint(plane_cell(&list, 1, 4), ==, NO_CELL);
}

static void test_board_colours_differ(void) {
    g_autoptr(Machine) machine = machine_after("10 A(0)=1:A(1)=2:A(2)=-1:A(3)=-2", "ms8k");
    ColourScale scale = colour_scale_of(machine, only_array(machine));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int piece = -2; piece <= 2; piece++) {
        Rgb rgb = 0;
        g_assert_cmpint(colour_scale_pick(&scale, value_of_number(number_of_single(piece)), &rgb), ==,
                        piece != 0);
        g_assert_true(g_hash_table_add(seen, GUINT_TO_POINTER(rgb)));
    }
}

static void test_sprite(void) {
    g_autoptr(Machine) machine =
        machine_after("10 SCREEN 1:DIM S(20):PSET (12,11),2:GET (10,10)-(14,12),S:CLS", "gw");
    g_autofree Framebuffer *sprite = array_sprite(machine, only_array(machine));
    g_assert_true(sprite->width == 5 && sprite->height == 3);
    g_assert_cmpmem(sprite->pixels, 15, ((guint8[15]){[7] = 2}), 15);
}

static void test_stack(void) {
    g_autoptr(Machine) machine = machine_after(
        "10 READ N:DATA 4,77\n20 D=D+1:IF D<N THEN GOSUB 20\n30 FOR A=-2 TO A STEP 4:STOP", "mc10");
    g_autoptr(GArray) facts = stack_facts_of(machine, 10);
    g_assert_cmpuint(facts->len, ==, 2);
    g_assert_cmpstr(g_array_index(facts, StackFact, 0).detail, ==, "now -2, limit -2, step 4");
    g_assert_cmpstr(g_array_index(facts, StackFact, 1).detail, ==, "3 deep");
    g_auto(StackFact) data = {0};
    g_assert_true(data_fact_of(machine, &data));
    g_assert_cmpstr(data.detail, ==, "next 77, item 2 of 2");
}

static void test_wording(void) {
    assert_taken(count_abbreviate(999), "999");
    assert_taken(count_abbreviate(1250), "1.2k");
    assert_taken(count_abbreviate(999999), "999k");
    assert_taken(count_abbreviate(G_MAXUINT64), "18E");
    assert_taken(count_group(1234567), "1,234,567");
    assert_taken(clock_describe(65200000), "1:05.2");
}

// `|` marks the cursor.
static char *next_number(const char *marked) {
    g_autoptr(GString) text = g_string_new(marked);
    g_string_replace(text, "|", "", 1);
    g_autoptr(Listing) listing = listing_from_text(text->str, text->len);
    LineNumber number = 0;
    return typing_next_number(listing, dialect_named("c64"), strcspn(marked, "|"), &number)
               ? g_strdup_printf("%u", number)
               : g_strdup("none");
}

static void test_next_number(void) {
    assert_taken(next_number("|"), "10");
    assert_taken(next_number("100 A\n110 A\n120 A\n125 A\n|"), "130");
    assert_taken(next_number("5 A\n15 A\n25 A\n|"), "35");
    assert_taken(next_number("1 A\n2 A\n|"), "3");
    assert_taken(next_number("10 A\n1000 A\n|"), "1010");
    assert_taken(next_number("10 A\n|\n20 A"), "15");
    assert_taken(next_number("10 A\n|\n11 A"), "none");
    assert_taken(next_number("63999 A\n|"), "none");
    assert_taken(next_number("10 A\n\n|"), "none");
    assert_taken(next_number("A title\n|"), "none");
}

static bool needs_capital(const char *dialect, const char *text, const char *row) {
    g_autoptr(Listing) listing = listing_from_text(text, strlen(text));
    g_autoptr(GString) typed = g_string_new(row);
    return typing_needs_capital(listing, dialect_named(dialect), typed);
}

static void test_capitals(void) {
    g_assert_true(needs_capital("c64", "10 END", "20 PRINT\"a\";"));
    g_assert_true(needs_capital("mc10", "", "20 DATA a:"));
    g_assert_false(needs_capital("c64", "10 end", "20 "));
    g_assert_false(needs_capital("gw", "10 END", "20 "));
    static const char *const free_text[] = {"20 PRINT \"", "20 REM", "20 DATA 1,", "A title "};
    for (guint i = 0; i < G_N_ELEMENTS(free_text); i++)
        g_assert_false(needs_capital("mc10", "10 END", free_text[i]));
}

static char *completions(const char *dialect, const char *row) {
    g_autoptr(GString) typed = g_string_new(row);
    guint letters = 0;
    g_autoptr(GPtrArray) words = typing_completions(dialect_named(dialect), typed, 2, &letters);
    GString *rests = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(rests, "%s ", ((const Word *)words->pdata[i])->spelling + letters);
    return g_string_free(rests, FALSE);
}

static void test_completions(void) {
    assert_taken(completions("mc10", "10 IFATHENRESTO"), "RE ");
    assert_taken(completions("mc10", "10 GO"), "SUB TO ");
    assert_taken(completions("gw", "10 rand"), "OMIZE ");
    assert_taken(completions("mc10", "10 RAND"), "");
    assert_taken(completions("mc10", "10 PRINT \"GO"), "");
    assert_taken(completions("mc10", "10 G"), "");
}

int main(int argc, char **argv) {
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/every-byte-is-one-character", test_every_byte_is_one_character);
    g_test_add_func("/model/saving", test_saving);
    g_test_add_func("/model/tokenised-file-is-not-replaced", test_tokenised_file_is_not_replaced);
    g_test_add_func("/model/colours", test_colours);
    g_test_add_func("/model/expansion-keeps-places", test_expansion_keeps_places);
    g_test_add_func("/model/layouts-show-annotations", test_layouts_show_annotations);
    g_test_add_func("/model/uses", test_uses);
    g_test_add_func("/model/planes", test_planes);
    g_test_add_func("/model/board-colours-differ", test_board_colours_differ);
    g_test_add_func("/model/sprite", test_sprite);
    g_test_add_func("/model/stack", test_stack);
    g_test_add_func("/model/next-number", test_next_number);
    g_test_add_func("/model/capitals", test_capitals);
    g_test_add_func("/model/completions", test_completions);
    g_test_add_func("/model/wording", test_wording);
    return g_test_run();
}
