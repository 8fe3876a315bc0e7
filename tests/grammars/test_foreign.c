// Listings and files in dialects that typein lacks, and listings of ours that only look like them.
#include <string.h>

#include "grammars/families/families.h"
#include "grammars/families/foreign.h"

static const char *dialect_of_text(const char *text) {
    g_autoptr(Program) program = program_parse_text(text, NULL);
    g_autoptr(GError) error = NULL;
    bool is_ours = foreign_check_program(program, "choose one", &error);
    g_assert_true(is_ours == !error);
    return foreign_error_dialect(error);
}

static void test_listings(void) {
    static const char *const cases[][2] = {
        {"Spectrum", "10 BORDER 1: PAPER 0\n20 PRINT AT 3,4;a$(2 TO 3)\n30 GO TO 20\n"},
        {"Spectrum", "10 PRINT AT 1,1;\"A\"\n20 PRINT AT 2,1;\"B\"\n"},
        {"ZX81", "10 FAST\n20 UNPLOT X,Y\n30 SLOW\n"},
        {"BBC", "10 PROCgreet\n20 END\n30 DEF PROCgreet\n40 ENDPROC\n"},
        {"BBC", "10MODE7\n20VDU23;8202;0;0;0;\n30PRINTTAB(1,2)\"A\"\n"},
        {"MSX", "10 SCREEN 2,2:SPRITE$(0)=A$\n20 PUT SPRITE 0,(X,Y),15\n"},
        {"DEC", "10 PRINT \\ PRINT \"A\"\n20 X=1 \\ GOTO 10\n"},
        {"HP", "10 DIM A[5]\n20 IF X#2 THEN 10\n30 GOTO X OF 10,20\n"},

        {"Apple Integer", "10 CALL -936\n20 TAB 5: VTAB 2\n30 IF A#3 THEN 10\n"},
        {"Atari", "10 GRAPHICS 0:SETCOLOR 2,0,0\n20 POSITION 3,4\n"},
        {"Amstrad", "10 MODE 1:INK 0,1\n20 PEN 2:BORDER 3\n"},
        {"TI", "10 CALL CLEAR\n20 CALL HCHAR(1,2,42)\n"},
        {"QuickBASIC", "10 SELECT CASE A\n20 CASE 1\n30 END SELECT\n"},
        {NULL, "10 IF V=1 THEN GRAPHIC CLR\n20 IF V=2 THEN GRAPHIC CLR\n30 SYS 828\n"},
        {"Commodore 3.5/7", "10 GRAPHIC 1,1\n20 BOX 1,0,0,9,9\n30 GETKEY A$\n"},
        {"Simons", "10 HIRES 0,1\n20 REC 0,0,9,9,1\n30 NRM\n"},
        {"Oric", "10 HIRES\n20 CURSET 1,2,1\n30 ZAP\n"},
        {"Sharp", "10 CURSOR 1,2\n20 MUSIC \"C\"\n"},
        {"Atom", "10 P.\"A\"\n20 ?#B000=0\n"},

        {NULL, "10 MODE 7\n20 PRINT MODE\n"},                            // one slip
        {NULL, "10 PRINT\\PRINT\n20 END\n"},                             // another
        {NULL, "10 REM VDU 7:MODE 1\n20 PRINT \"PLOT 1,2:HOME\":A=)\n"}, // not code
        {NULL, "10 A=B\\C:PRINT (\n20 IF A\\B=2 THEN PRINT )\n"},        // division
        {NULL, "10 MODE=1:PAUSE=2:A=(\n20 HOME=3:INK=4:B=(\n"},          // names
        {NULL, "10 HOME\n20 VTAB 3\n30 PRINT@32,\"A\"\n"},               // a port that is half done
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i][1]);
        g_assert_cmpstr(dialect_of_text(cases[i][1]), ==, cases[i][0]);
    }
}

static void test_damage(void) {
    g_autoptr(GString) text = g_string_new("1 PAUSE 5\n2 INK 3\n");
    g_assert_cmpstr(dialect_of_text(text->str), ==, "Spectrum");
    for (guint line = 10; line < 30; line++)
        g_string_append_printf(text, "%u PRlNT A\n", line);
    g_assert_null(dialect_of_text(text->str));
}

static void test_few_odd_lines(void) {
    g_autoptr(GString) text = g_string_new("1 PRINT TAB(1,2)\n2 VDU 7\n");
    g_assert_cmpstr(dialect_of_text(text->str), ==, "BBC");
    for (guint line = 10; line < 80; line++)
        g_string_append_printf(text, "%u PRINT A\n", line);
    g_assert_null(dialect_of_text(text->str));
}

static void assert_file(const char *bytes, size_t size, const char *dialect) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Listing) listing = listing_from_bytes(bytes, size, &error);
    g_assert_cmpstr(foreign_error_dialect(error), ==, dialect);
    g_assert_true(!listing == (dialect != NULL));
}

#define FILE_IS(bytes, dialect) assert_file(bytes, sizeof(bytes) - 1, dialect)

static void test_files(void) {
    FILE_IS("\x13\0\0\0          \0\0\0\0\0\0\0\2\0\xff\xff", "Spectrum");
    FILE_IS("\r\0\x0a\x05\xe0\r\xff", "BBC");
    FILE_IS("\x05\x0a\0\xe0\r\0\xff\xff", "BBC");
    FILE_IS("\xff\x07\x80\x0a\0\x81\0\0\0", "MSX");
    FILE_IS("\xff\x07\x12\x0a\0\x81\0\0\0", NULL); // the same program from GW-BASIC
    FILE_IS("\x0a\0\x05\x0a\0\x4b\x01\x05\x14\0\x51\x01", "Apple Integer");
    FILE_IS("10 END\23320 END\23330 END\233", "Atari");
    FILE_IS("\x16\x16\x16\x24", "Oric");
    FILE_IS("\r10 END\r", NULL);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/foreign/listings", test_listings);
    g_test_add_func("/foreign/damage", test_damage);
    g_test_add_func("/foreign/files", test_files);
    g_test_add_func("/foreign/few-odd-lines", test_few_odd_lines);
    return g_test_run();
}
