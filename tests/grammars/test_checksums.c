// The proofreaders, and where printed sums are found.
#include "grammars/families/families.h"
#include "grammars/listing/checksums.h"

static void assert_sums(const char *dialect_name, const char *name, const char *text, const char *expected) {
    const Dialect *dialect = dialect_named(dialect_name);
    g_autoptr(Listing) listing = listing_from_text(text, strlen(text));
    g_auto(Proofreading) proofreading = proofread(listing, dialect, proofreader_named(dialect, name), NULL);
    g_autoptr(GString) sums = g_string_new(NULL);
    for (guint i = 0; i < proofreading.lines->len; i++) {
        char sum[SUM_TEXT_SIZE];
        proofreader_spell(proofreading.proofreader, g_array_index(proofreading.lines, LineSum, i).shown, sum);
        g_string_append_printf(sums, "%s%s", i ? " " : "", sum);
    }
    g_assert_cmpstr(sums->str, ==, expected);
}

static void test_commodore(void) {
    static const char *const spellings[] = {
        "10 PRINT \"HELLO WORLD\"\n250 FOR I=1 TO 10:NEXT\n63999 POKE 53280,0:REM A B\n",
        "10 print\"hello world\"  \r\n  250 fori=1to10:next\r\n63999 poke 53280,0:rem a b",
    };
    for (guint i = 0; i < G_N_ELEMENTS(spellings); i++) {
        assert_sums("c64", "compute-1983", spellings[i], "46 178 66");
        assert_sums("c64", "compute", spellings[i], "XX DM KE");
        assert_sums("vic20", "ahoy-1984", spellings[i], "OI HI EA");
        assert_sums("c64", "ahoy", spellings[i], "PE HM FI");
        assert_sums("c64", "ahoy-1987", spellings[i], "PF FG CE");
    }
    assert_sums("c64", "compute-1983", "1?\"{2 DOWN}\n", "180"); // 49 + 63 + 34 + 2 * 17
}

static void test_apple(void) {
    assert_sums("applesoft", "compute-apple", "10 HOME\n20 D$ = CHR$(4)\n40 PRINT \"DO YOU WANT TO:\"",
                "4A 52 25");
    assert_sums("applesoft", "checkit", "10 REM\n20 FOR J=1 TO 5:PRINT CHR$(7):NEXT J\n30 END", "37 54 91");
    assert_sums("applesoft", "checkit", "10 REM ANY TEXT\n20 FORJ=1TO5:?CHR$(7):NEXTJ", "37 54");
}

static void test_rainbow(void) {
    assert_sums("coco", "rainbow", "10 PRINT \"HELLO\"\n20 GOTO 10\n", "105 36");
    const char *text = "300 FOR I=1 TO 9:A=SIN(I):NEXT\n310 IF A THEN 300 ELSE END 'BYE\n";
    g_autoptr(Listing) listing = listing_from_text(text, strlen(text));
    g_auto(Proofreading) proofreading = proofread(listing, dialect_named("coco"), NULL, "END 5");
    g_assert_cmpuint(proofreading.agreed, ==, 1);
}

// The lines, and then each printed sum.
static void assert_read(const char *text, const char *expected) {
    g_autoptr(Program) program = program_from_utf8(text, dialect_named("c64"));
    const Listing *listing = program->listing;
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < listing->lines->len; i++) {
        Span span = g_array_index(listing->lines, SourceLine, i).span;
        g_string_append_printf(found, "%.*s|", span_length(span), program->text + span.start);
    }
    for (guint i = 0; i < listing->sums->len; i++) {
        const PrintedSum *sum = &g_array_index(listing->sums, PrintedSum, i);
        g_string_append_printf(found, " %d=%s", (int)sum->line, sum->text);
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_places(void) {
    assert_read("10 PRINT \"A :rem 12\r\n20 DATA 1,2:rem 255\r\n30 END",
                "10 PRINT \"A|20 DATA 1,2|30 END| 10=12 20=255");
    assert_read("10 end      :REM 7\n", "10 end| 10=7");
    assert_read("XK 10 A=1\nbj\t20 ?A\n30 END\n", "10 A=1|20 ?A|30 END| 10=XK 20=BJ");
    assert_read("37 | 10 REM\n4A 20 END\nTOTAL: 1CB9\n", "10 REM|20 END| 10=37 20=4A");
    assert_read("•10 A=1      OI\n•20 PRINT AB\tPE\n", "10 A=1|20 PRINT AB| 10=OI 20=PE");
    assert_read("10 ...... 45   30 . . . 7\nEND .... 201\n10 END\n", "10 END| 10=45 30=7 -1=201");
    assert_read("10 END\nLINE # 10:OI  # 20:PE\n", "10 END| 10=OI 20=PE");
}

static void test_basic_is_left_alone(void) {
    assert_read("10 A=1:REM 1\n20 B=2:REM 2\n", "10 A=1:REM 1|20 B=2:REM 2|");
    assert_read("10 INPUT AB\n20 PRINT AB\n", "10 INPUT AB|20 PRINT AB|");
    assert_read("GO 10 TIMES\n10 END\n20 A=.5\n", "10 END|20 A=.5|");
    g_autoptr(GString) series = g_string_new(NULL), shuffled = g_string_new(NULL);
    for (int i = 0; i < 16; i++) {
        g_string_append_printf(series, "%d INPUT A%c\n", i, 'A' + i);
        g_string_append_printf(shuffled, "%d END A%c\n", i, 'A' + i * 7 % 16);
    }
    g_assert_cmpint(sum_place_of(series), ==, SUMS_NOWHERE);
    g_assert_cmpint(sum_place_of(shuffled), ==, SUMS_AFTER);
}

static void test_sums_name_the_machine(void) {
    g_autoptr(Program) commodore =
        program_parse_text("XX 10 PRINT \"HELLO WORLD\"\nDM 250 FOR I=1 TO 10:NEXT", NULL);
    g_assert_cmpstr(commodore->dialect->name, ==, "c64");
    g_autoptr(Program) coco = program_parse_text("10 PRINT \"HELLO\"\n20 GOTO 10\nEND ... 36", NULL);
    g_assert_cmpstr(coco->dialect->name, ==, "coco");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/checksums/commodore", test_commodore);
    g_test_add_func("/checksums/apple", test_apple);
    g_test_add_func("/checksums/rainbow", test_rainbow);
    g_test_add_func("/checksums/places", test_places);
    g_test_add_func("/checksums/basic-is-left-alone", test_basic_is_left_alone);
    g_test_add_func("/checksums/sums-name-the-machine", test_sums_name_the_machine);
    return g_test_run();
}
