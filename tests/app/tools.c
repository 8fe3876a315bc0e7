// renumber, convert, xref and graph on real files, and the notes beside them.
#include "tests/app/shell.h"

#define LISTING(text) "printf '" text "' >a.bas; "
#define SAME " && cmp a.bas want && echo same"

// The words are looked for on stderr, and nothing may have been written.
static void assert_refuses(const char *listing, const char *arguments, const char *words) {
    g_autofree char *command = g_strdup_printf(
        "printf '%s' >a.bas; cp a.bas want; typein %s; echo status $?; ls" SAME, listing, arguments);
    g_auto(Outcome) outcome = run(command);
    assert_holds(outcome.err, words);
    g_assert_cmpstr(outcome.out, ==, "status 1\na.bas\nwant\nsame\n");
}

// Renumbering

#define EVERY_REFERENCE                                                                                      \
    LISTING("1 ON ERROR GOTO 7:ON KEY(1) GOSUB 6:RESTORE 5\\n2 IF A THEN 3 ELSE 4\\n3 ON A GOSUB 6, 6\\n"    \
            "4 PRINT \"GOTO 3\";3:RUN 2 \\047GOTO 3\\n5 DATA 1,2\\n6 RETURN 4\\n"                            \
            "7 IF ERL=3 OR 2<ERL THEN RESUME 4\\n8 ON ERROR GOTO 0:LIST 2-4\\n")
#define EVERY_REFERENCE_RENUMBERED                                                                           \
    "10 ON ERROR GOTO 70:ON KEY(1) GOSUB 60:RESTORE 50\n20 IF A THEN 30 ELSE 40\n30 ON A GOSUB 60, 60\n"     \
    "40 PRINT \"GOTO 3\";3:RUN 20 'GOTO 3\n50 DATA 1,2\n60 RETURN 40\n"                                      \
    "70 IF ERL=30 OR 20<ERL THEN RESUME 40\n80 ON ERROR GOTO 0:LIST 20-40\n"

static void test_renumber_every_reference(void) {
    assert_says(EVERY_REFERENCE "typein renumber -o b.bas a.bas && typein compare a.bas b.bas && cat b.bas",
                0, EVERY_REFERENCE_RENUMBERED);
    assert_says(EVERY_REFERENCE "typein convert --to protected a.bas b.bas && typein renumber -i b.bas && "
                                "typein list b.bas | tr -d '\\r'",
                0, EVERY_REFERENCE_RENUMBERED);
}

#define FOUR_LINES "10 GOTO 21\\n20 GOTO 30\\n21 GOTO 20\\n30 END\\n"

static void test_renumber_range(void) {
    assert_says(LISTING(FOUR_LINES) "typein renumber --lines 20-21 --step 5 a.bas", 0,
                "10 GOTO 25\n20 GOTO 30\n25 GOTO 20\n30 END\n");
    assert_says(LISTING(FOUR_LINES) "typein renumber --map --lines 21- --start 500 a.bas", 0,
                "21\t500\n30\t510\n");
    assert_says(LISTING(FOUR_LINES) "typein renumber --lines 30-20 a.bas", 2, "is not a range of lines");
    assert_says(LISTING(FOUR_LINES) "typein renumber --step 0 a.bas", 2, "--step takes a whole number");
}

static void test_renumber_refusals(void) {
    assert_refuses(FOUR_LINES, "renumber -i -l 20-21 a.bas",
                   "21 would become 30, which is not before line 30");
    assert_refuses(FOUR_LINES, "renumber -i -l 30 --start 5 a.bas", "which is not after line 21");
    assert_refuses(FOUR_LINES, "renumber -i --start 65500 a.bas", "stops at 65529");
    assert_refuses(FOUR_LINES, "renumber -o b.bas -l 40- a.bas", "there is no line from 40");
    assert_refuses("1 END\\n1 STOP\\n", "renumber -i a.bas", "there are two lines 1");
    assert_refuses("1 GOTO 7\\n", "renumber -i a.bas", "line 1 refers to line 7, which doesn't exist");
    assert_refuses("1 GOTO 10\\n", "renumber -i --keep-dangling a.bas",
                   "another line would take that number");
    assert_refuses("1 END\\n2 RESUME 1\\n", "renumber -i --start 0 a.bas", "there means no line at all");
    assert_refuses("1 REM %0121d\\n", "renumber -i -d mc10 a.bas", "grows to 128 characters");
    assert_says(LISTING("1 GOTO 7\\n") "typein renumber --keep-dangling a.bas 2>&1", 0,
                "warning: line 1 refers to line 7, which doesn't exist\n10 GOTO 7\n");
    assert_says(LISTING("1 E=ERL\\n") "typein renumber a.bas 2>&1", 0, "renumbering can't follow");
    assert_says(LISTING("1 POKE 173,67\\n") "typein renumber -d mc10 a.bas 2>&1", 0,
                "line 1 has a PEEK or POKE");
}

#define ODD_BYTES(number) "printf 'TITLE\\r\\n " number " PRINT\"\\217\":goto" number " \\r\\032junk' "

static void test_renumber_keeps_the_file(void) {
    assert_says(ODD_BYTES("1") ">a.bas; " ODD_BYTES("10") ">want; chmod 640 a.bas; ln -s a.bas link; "
                                                          "typein renumber -i link" SAME
                                                          " && stat -c %a a.bas && ls -A",
                0, "same\n640\na.bas\nlink\nwant\n");
    assert_says(LISTING(FOUR_LINES) "chmod 444 a.bas; typein renumber -i a.bas", 2, "read-only");
    assert_says(LISTING(FOUR_LINES) "touch b.bas; typein renumber -o b.bas a.bas", 2, "--force replaces it");
}

// Converting

// As GW-BASIC stores: 10 A=1.5:IF A THEN 10 ELSE PRINT &HFF;300'x
#define CRUNCHED                                                                                             \
    "ff95120a0041e71d00004081"                                                                               \
    "3a8b204120cd200e0a00203aa12091200cff003b1c2c013a8fd9780000001a"

static void test_tokenised_bytes(void) {
    assert_says(
        LISTING("10 a=1.5:if a then 10 else ? &hff;300\\047x\\n") "typein convert -t tokenised a.bas - "
                                                                  "| od -An -tx1 | tr -d ' \\n'",
        0, CRUNCHED);
}

// Each rewrite of a sample is the same program, and the way back gives the same file.
static void test_samples_stay_the_same(void) {
    assert_says("set -e; for pair in draughts:cassette life:cassette meteors:tokenised meteors:protected; do "
                "cp \"$ROOT/samples/${pair%:*}.bas\" a; to=${pair#*:}; typein convert -f -t $to a b; "
                "typein convert -f b text; typein convert -t $to text b2; "
                "typein compare a b; typein compare a text; "
                "typein renumber --start 1000 --step 7 --allow-long-lines -i b; typein compare a b; "
                "typein renumber --start 1000 --step 7 --allow-long-lines -i text; typein compare a text; "
                "typein convert -t $to text - >b2; typein list b >x; typein list b2 | cmp - x; rm b2; "
                "done >/dev/null; echo same",
                0, "same");
}

// An image holds the very .prg, under a name that LOAD takes.
static void test_commodore_images(void) {
    assert_says(
        "set -e; cp \"$ROOT/samples/balloon.bas\" a.bas; typein convert a.bas want.prg; "
        "for image in my_game.d64 my_game.t64; do typein convert a.bas $image; "
        "typein convert -f $image/MY-GAME got.prg; cmp want.prg got.prg; done >/dev/null; wc -c <my_game.d64",
        0, "174848");
    assert_refuses("10 END\\n", "convert -d gw a.bas b.d64", "can't hold a program for");
}

// Each of the Apple's files holds the same program, and gives the same file again by way of text.
static void test_apple_files(void) {
    assert_says(
        "set -e; cp \"$ROOT/samples/lander-fixed.bas\" a.bas; "
        "for to in dos33 prodos; do typein convert -f -t $to a.bas b; typein convert -f -t text b text; "
        "typein convert -t $to text - | cmp - b; typein compare a.bas b; "
        "typein renumber --start 1000 --step 7 -i b; typein compare a.bas b; done >/dev/null; "
        "typein convert a.bas game.do >/dev/null; typein convert -t dos33 a.bas - >want; "
        "typein convert -t dos33 game.do/GAME - | cmp - want; wc -c <game.do",
        0, "143360");
    assert_says(LISTING("10 ? a t n(1):HOME\\n") "typein convert -d applesoft -t dos33 a.bas - | od -An -tx1 "
                                                 "| tr -d ' \\n'",
                0, "0f000e080a00bac54e2831293a97000000");
}

// The order of an image's sectors is told from what they hold, whatever its name says.
static void test_apple_sector_order(void) {
    assert_says(LISTING("10 HOME:PRINT 6*7\\n") "set -e; typein convert -d applesoft a.bas a.do >/dev/null; "
                                                "split -a 3 -d -b 256 a.do s; for t in $(seq 0 16 544); do "
                                                "for s in 0 14 13 12 11 10 9 8 7 6 5 4 3 2 1 15; do "
                                                "printf 's%03d\\n' $((t+s)); done; done | xargs cat >b.dsk; "
                                                "typein run b.dsk/A",
                0, "42");
}

// Pi, the up arrow and the pound sign, as Unicode and as the machine's own bytes.
static void test_commodore_characters(void) {
    assert_says("set -e; printf '1 PRINT π↑2;\"£↑←π\"\\n' >a.bas; printf '1 PRINT "
                "\\377^2;\"\\\\^_\\377\"\\n' >b.bas; "
                "for f in a b; do typein lint -d c64 $f.bas >/dev/null; typein convert -d c64 -t prg $f.bas "
                "- | od -An -tx1 -j6 | tr -d ' \\n'; done",
                0, "9920ffae323b225c5e5fff220000009920ffae323b225c5e5fff22000000");
}

// Names that hold keywords fail only on a Commodore, and pi is a character of the PC too.
static void test_commodore_detection(void) {
    assert_says(LISTING("1 POKE 53280,0\\n2 SCORE=1\\n3 GOLD=2\\n") "typein lint a.bas", 1,
                "`GOLD` holds the keyword GO");
    assert_says(LISTING("1 PRINT 2*π\\n") "typein run a.bas", 0, "6.28318531");
}

// The row is short, but it takes all 80 keys to type.
static void test_typed_length(void) {
    assert_says("printf '1 PRINT\"{clr}{60 down}\":GOTO1:REM\\n' >a.bas; typein renumber -d c64 --start 100 "
                "-o b.bas a.bas 2>&1; true",
                0, "grows to 84 characters");
}

static void test_named_addresses(void) {
    assert_says(
        LISTING("1 V=53248:POKE V+32,0\\n2 A=PEEK(53280):SYS 58640\\n") "typein xref -d c64 --addresses "
                                                                        "a.bas | tr -s ' \\n' ' '",
        0,
        "53280 the border colour set in 1 read in 2 58640 the ROM routine that places the cursor called in "
        "2");
    assert_says(LISTING("1 POKE 1030,0\\n") "typein xref -d c64 --format json a.bas", 0,
                "\"address\":1024,\"size\":1000,\"name\":\"screen memory\",\"written\":[1]");
}

static void test_convert_refusals(void) {
    assert_refuses("10 WHILE A:WEND\\n", "convert a.bas b.c10", "line 10 is a syntax error for");
    assert_refuses("10 END\\n", "convert -d gw a.bas b.c10", "can't hold a program for");
    assert_refuses("10 PRINT \"\\000\"\\n", "convert a.bas b.c10", "line 10 has a zero byte");
    assert_says(LISTING("10 END\\n") "typein convert a.bas a.bas", 2, "--force replaces it");
    assert_says(LISTING("10 END\\n") "typein convert --to wav a.bas b", 2, "there is no format `wav`");
}

// The line is 4 + 9 + 1 bytes and the end 2. The array has a header of 7 and cells of 5. MEM is 3142 when the
// machine is empty.
static void test_size(void) {
    assert_says(LISTING("10 DIM A(623)\\n") "typein convert -d mc10 a.bas", 0,
                "takes 15 bytes, and its variables 3,127 bytes. Strings have 100 bytes.\n"
                "It fits in a 4K MC-10, with 2 bytes to spare.");
    assert_says(LISTING("10 DIM A(624)\\n") "typein convert -d mc10 a.bas", 0,
                "It loads in a 4K MC-10, but is 3 bytes too large once it runs.\nIt fits in a 20K MC-10");
    assert_says(LISTING("10 INPUT N:DIM A(N)\\n") "typein convert -d mc10 a.bas", 0, "with at most");
}

// Cross-references and graphs

#define CALLS                                                                                                \
    LISTING("10 DIM B(5):A=1:GOSUB 100:IF A THEN 10\\n20 GOTO 77\\n100 REM A\"SUM\\\\ &lt;B\\n"              \
            "110 B(A)=S:GOSUB 200:RETURN\\n200 S=S+1:RETURN\\n")

static void test_xref(void) {
    g_auto(Outcome) outcome = run(CALLS "typein xref a.bas | tr -s ' '");
    assert_holds(outcome.out,
                 "A set in 10\n read in 10 110\n is a constant: 1\nB() DIM in 10\n set in 110\n");
    assert_holds(outcome.out, "77 there is no such line\n GOTO from 20\n100 GOSUB from 10\n");
    assert_holds(outcome.out, " calls 200\n reads A S\n changes B()\n its calls change S\n");
    assert_says(CALLS "typein xref --format json --variables a.bas", 0,
                "{\"name\":\"S\",\"note\":null,\"declared\":[],\"written\":[200],\"read\":[110,200],"
                "\"mentioned\":[],\"role\":\"counter\",\"values\":{\"low\":0.0,\"high\":null,\"whole\":true},"
                "\"uses\":[]}]}");
    g_auto(Outcome) broken = run("echo '10 A=(' | typein xref -");
    assert_holds(broken.err, "line 10 has a syntax error");
}

static void test_graphs(void) {
    g_auto(Outcome) calls = run(CALLS "typein graph a.bas");
    assert_holds(calls.out, "r0 -> r1;\n  r1 [label=\"100\\lA\\\"SUM\\\\ &amp;lt;B\\l\"];\n  r1 -> r2;\n");
    g_auto(Outcome) flow = run(CALLS "typein graph --lines 10-20 a.bas");
    assert_holds(flow.out, "b2 [label=\"100\", shape=oval];\n  b0 -> b2 [style=dashed");
    assert_holds(flow.out, "b0 -> b0 ");
    assert_holds(flow.out, "b0 -> b1 ");
}

static void test_graphviz_reads_them(void) {
    g_autofree char *dot = g_find_program_in_path("dot");
    if (dot)
        assert_says(CALLS "typein graph --flow a.bas | dot -Tsvg", 0,
                    ">100 REM A&quot;SUM\\ &amp;lt;B</text>");
    else
        g_test_skip("Graphviz is not installed");
}

// Notes

#define NOTED                                                                                                \
    LISTING("10 S=S+1\\n20 GOTO 10\\n30 END\\n")                                                             \
    "cp \"$ROOT/tests/fuzz/inputs/stored/version-1.notes\" a.bas.notes; "

static void test_notes_version_1(void) {
    assert_says(NOTED "typein xref a.bas", 0, "S       the \"score\" & <more>\n");
    assert_says(NOTED "cp a.bas.notes old; typein renumber -i a.bas && cmp old a.bas.notes && echo same", 0,
                "same");
    assert_says(NOTED "printf '1 S=S+1\\n2 GOTO 1\\n3 END' >a.bas; typein graph --flow a.bas", 0,
                "-- round again, A\\\\B\\l2 GOTO 1");
}

static void test_notes_go_along(void) {
    assert_says(NOTED "typein renumber -i --start 20 a.bas && cat a.bas.notes", 0,
                "[line 30]\ncomment=round");
    assert_says(NOTED "typein convert a.bas b.c10 && cat b.c10.notes", 0, "[line 20]\ncomment=round");
    assert_says(NOTED "echo mine >b.notes; typein renumber -o b a.bas && cat b.notes", 0, "\nmine\n");
}

#define WRITTEN_BY_HAND                                                                                      \
    LISTING("10 S=S+1\\n20 GOTO 10\\n30 END\\n")                                                             \
    "printf '# top\\n[typein notes]\\nversion=1\\n\\n[variable s]\\nname=score\\n[variable S]\\nname=or "    \
    "sum\\n"                                                                                                 \
    "# above\\n[line 20]\\ncomment=one\\n  # inside\\ncomment = two\\n[line 30]\\n# alone\\n\\n"             \
    "[line 20]\\ncomment=three\\n# last' >a.bas.notes; "

static void test_notes_keep_every_row(void) {
    assert_says(
        WRITTEN_BY_HAND "typein renumber -i --start 5 a.bas && typein renumber -i --start 20 a.bas && "
                        "grep -Ev '^(shape|place|numbers)=|^$' a.bas.notes",
        0,
        "# top\n[typein notes]\nversion=1\n[variable S]\nname=score\nname=or sum\n# above\n[line 30]\n"
        "comment=one\n  # inside\ncomment = two\ncomment=three\n# last\n[line 40]\n# alone\n");
    assert_says(WRITTEN_BY_HAND "typein graph --flow a.bas", 0, "one two three");
}

// Writing

#define BASELINE                                                                                             \
    "printf '[typein]\\nversion=1\\nbaseline=known.json\\n' >.typein; typein lint --write-baseline "         \
    "known.json a.bas "                                                                                      \
    ">/dev/null; "

// The command must fail with these words, and leave every file as it was.
static void assert_changes_nothing(const char *setup, const char *command, const char *words) {
    g_autofree char *script =
        g_strdup_printf("%s all() { ls -A; cat * .[t]* 2>/dev/null | cksum; }; before=$(all); (%s); "
                        "echo status $?; test \"$before\" = \"$(all)\" && echo same",
                        setup, command);
    g_auto(Outcome) outcome = run(script);
    assert_holds(outcome.err, words);
    g_assert_cmpstr(outcome.out, ==, "status 2\nsame\n");
}

static void test_all_files_or_none(void) {
    const char *renumber = "typein renumber -i --start 20 a.bas";
    assert_changes_nothing(WRITTEN_BY_HAND "chmod 444 a.bas.notes;", renumber, "a.bas.notes: ");
    assert_changes_nothing(WRITTEN_BY_HAND "printf '\\njunk' >>a.bas.notes;", renumber, "row 20 is not");
    assert_changes_nothing(WRITTEN_BY_HAND "printf '\\ncomment[de]=x' >>a.bas.notes;", renumber,
                           "`comment[de]`");
    assert_changes_nothing(WRITTEN_BY_HAND BASELINE "chmod 444 known.json;", renumber, "known.json: ");
    assert_changes_nothing(WRITTEN_BY_HAND "printf '%09000d' 0 >>a.bas.notes;",
                           "trap '' XFSZ; ulimit -f 4; typein renumber -i --start 20 a.bas", "too large");
}

static void test_failure_half_way(void) {
    static const char *const commands[] = {"renumber -i a.bas",      "renumber -f -o old a.bas",
                                           "renumber -o new a.bas",  "convert -f a.bas old",
                                           "convert -f a.bas a.bas", "convert a.bas new"};
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *command = g_strconcat("trap '' XFSZ; ulimit -f 4; typein ", commands[i], NULL);
        assert_changes_nothing("seq -f '%g PRINT \"A LONG LINE\"' 900 >a.bas; echo old >old;", command,
                               "too large");
    }
}

static void test_input_by_another_name(void) {
    static const char *const commands[] = {"-f -o ./a.bas a.bas", "-f -o link a.bas", "-i link",
                                           "-f -o hard a.bas"};
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *command =
            g_strconcat(WRITTEN_BY_HAND "ln -s a.bas link; ln a.bas hard; typein renumber --start 20 ",
                        commands[i], " && grep -q '^30 GOTO 20' a.bas && cat a.bas.notes", NULL);
        assert_says(command, 0, "[line 30]\ncomment=one");
    }
}

static void test_other_inputs_are_refused(void) {
    const char *setup = NOTED BASELINE "ln -s known.json link;";
    assert_changes_nothing(setup, "typein renumber -f -o ./a.bas.notes a.bas", "holds the notes of a.bas");
    assert_changes_nothing(setup, "typein convert -f a.bas link", "holds the baseline of a.bas");
    assert_changes_nothing(setup, "typein convert -f a.bas .typein", "holds the settings of a.bas");
    assert_refuses("MY TITLE\\n10 END\\n", "convert -f a.bas ./a.bas", "would be lost for good");
}

static void test_links_and_pipes_stay(void) {
    assert_says(NOTED "ln -s new out; typein renumber -f -o out a.bas && test -L out && cat new", 0,
                "30 END");
    assert_says(NOTED "ln -s new out; typein convert -f -t text a.bas out && test -L out && cat new", 0,
                "30 END");
    assert_says(
        NOTED
        "mkfifo out; cat out >got & typein renumber -f -o out a.bas; wait; test -p out && ls && cat got",
        0, "a.bas.notes\ngot\nout\n10 S=S+1");
}

static void test_baseline_goes_along(void) {
    assert_says(LISTING("1 PRINT 1/0\\n") BASELINE "typein renumber -i a.bas && typein lint a.bas", 0,
                "No findings");
}

static void test_notes_in_html(void) {
    g_auto(Outcome) page = run(NOTED "typein lint --format html a.bas");
    assert_holds(page.out, "<dt><code>S</code></dt><dd>the &quot;score&quot; &amp; &lt;more&gt;</dd>");
    assert_holds(page.out, "<abbr title=\"the &quot;score&quot; &amp; &lt;more&gt;\">S</abbr>");
    assert_holds(page.out, "<p class=\"comment\">round again, A\\B</p>\n<pre id=\"f0-2\">");
    assert_says(NOTED "sed -i s/version=1/version=3/ a.bas.notes; typein lint --format html a.bas; true", 0,
                "needs a newer typein");
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/renumber/every-reference", test_renumber_every_reference);
    g_test_add_func("/renumber/range", test_renumber_range);
    g_test_add_func("/renumber/refusals", test_renumber_refusals);
    g_test_add_func("/renumber/keeps-the-file", test_renumber_keeps_the_file);
    g_test_add_func("/convert/tokenised-bytes", test_tokenised_bytes);
    g_test_add_func("/convert/samples-stay-the-same", test_samples_stay_the_same);
    g_test_add_func("/convert/refusals", test_convert_refusals);
    g_test_add_func("/convert/apple-files", test_apple_files);
    g_test_add_func("/convert/apple-sector-order", test_apple_sector_order);
    g_test_add_func("/convert/commodore-images", test_commodore_images);
    g_test_add_func("/convert/commodore-characters", test_commodore_characters);
    g_test_add_func("/convert/commodore-detection", test_commodore_detection);
    g_test_add_func("/renumber/typed-length", test_typed_length);
    g_test_add_func("/xref/named-addresses", test_named_addresses);
    g_test_add_func("/convert/size", test_size);
    g_test_add_func("/xref/text-and-json", test_xref);
    g_test_add_func("/graph/calls-and-flow", test_graphs);
    g_test_add_func("/graph/graphviz-reads-them", test_graphviz_reads_them);
    g_test_add_func("/notes/version-1", test_notes_version_1);
    g_test_add_func("/notes/go-along", test_notes_go_along);
    g_test_add_func("/notes/keep-every-row", test_notes_keep_every_row);
    g_test_add_func("/writing/all-files-or-none", test_all_files_or_none);
    g_test_add_func("/writing/failure-half-way", test_failure_half_way);
    g_test_add_func("/writing/input-by-another-name", test_input_by_another_name);
    g_test_add_func("/writing/other-inputs-are-refused", test_other_inputs_are_refused);
    g_test_add_func("/writing/links-and-pipes-stay", test_links_and_pipes_stay);
    g_test_add_func("/writing/baseline-goes-along", test_baseline_goes_along);
    g_test_add_func("/notes/in-html", test_notes_in_html);
    return g_test_run();
}
