// What lint writes for programs and browsers.
#include <json-glib/json-glib.h>
#include <string.h>

#include "tests/app/shell.h"

// `expected` is a JSON array of all that the path matches.
static void assert_query(const char *json, const char *path, const char *expected) {
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) root = json_from_string(json, &error);
    g_assert_no_error(error);
    g_autoptr(JsonNode) matches = json_path_query(path, root, NULL);
    g_autofree char *actual = json_to_string(matches, FALSE);
    g_assert_cmpstr(actual, ==, expected);
}

static void test_json_fix(void) {
    g_auto(Outcome) outcome = run("printf '10 GOSUB 210:END\\n120 RETURN' | typein lint -f json -");
    assert_query(outcome.out, "$.files[0].findings[0].fix",
                 "[{\"row\":1,\"column\":10,\"length\":3,\"text\":\"120\",\"keeps_behaviour\":false}]");
}

static void test_json_alternatives(void) {
    g_auto(Outcome) outcome = run("echo '10 INPUT X:PRINT AN(X)' | typein lint -f json -");
    assert_query(outcome.out, "$.files[0].findings[0].fix", "[]");
    assert_query(outcome.out, "$.files[0].findings[0].alternatives[*].text", "[\"ATN\",\"TAN\"]");
}

static void test_sarif(void) {
    g_auto(Outcome) outcome = run(
        "printf '\\357\\273\\27710 PRINT \"é\":GOSUB 210:END\\n120 RETURN' >'a b.bas'; echo '10 END' >b.bas;"
        "echo >c.bas; echo '10 GOTO 10' >d.bas; typein lint -f sarif .");
    const char *out = outcome.out;
    assert_query(out, "$.version", "[\"2.1.0\"]");
    assert_query(out, "$.runs[0].results[*].ruleId", "[\"undefined-line\",\"no-exit\"]");
    assert_query(out, "$.runs[0].results[*].level", "[\"error\",\"note\"]");
    assert_query(out, "$.runs[0].results[0].locations[0].physicalLocation",
                 "[{\"artifactLocation\":{\"uri\":\"a%20b.bas\"},"
                 "\"region\":{\"startLine\":1,\"startColumn\":20,\"endLine\":1,\"endColumn\":23}}]");
    assert_query(out, "$.runs[0].results[0].relatedLocations[0].logicalLocations[0].name", "[\"line 120\"]");
    assert_query(out, "$.runs[0].results[0].fixes[0].artifactChanges[0].replacements[0].insertedContent.text",
                 "[\"120\"]");
    assert_query(out, "$.runs[0].invocations[0].executionSuccessful", "[false]");
    assert_query(out,
                 "$.runs[0].invocations[0].toolExecutionNotifications[*].locations[0].physicalLocation."
                 "artifactLocation.uri",
                 "[\"c.bas\"]");
    assert_query(out, "$.runs[0].tool.driver.rules[0].id", "[\"syntax-error\"]");
}

static void test_sarif_edges(void) {
    g_auto(Outcome) clean = run("echo '10 END' | typein lint -f sarif -");
    assert_query(clean.out, "$.runs[0].results", "[[]]");
    assert_says("echo '10 PRINT \"{0}[a](b)\"*2' | typein lint -f sarif -", 1, "{{0}}\\\\[a\\\\](b)");
    g_auto(Outcome) tokenised = run("typein lint -f sarif \"$ROOT/tests/grammars/fixtures/protected.bas\"");
    assert_holds(tokenised.out, "logicalLocations");
    assert_query(tokenised.out, "$.runs[0].results[0].locations[0].physicalLocation.region",
                 "[{\"startLine\":1}]");
}

static void assert_starts_at(const char *listing, const char *start) {
    g_autofree char *command =
        g_strdup_printf("printf '%s' | typein lint -d gw --select undefined-line -f sarif -", listing);
    assert_says(command, 1, start);
}

static void test_sarif_positions(void) {
    assert_starts_at("10 PRINT 1\\n\\r20 GOTO 9", "\"startLine\":3,\"startColumn\":9,");
    assert_starts_at("10 PRINT 1\\r\\n\\r\\n20 GOTO 9", "\"startLine\":3,\"startColumn\":9,");
    assert_starts_at("10 A$=\"\\304\\277\":GOTO 9\\n20 A$=\"\\333\"", "\"startLine\":1,\"startColumn\":17,");
    assert_starts_at("10 A$=\"é\":GOTO 9\\n\\0", "\"startLine\":1,\"startColumn\":16,");
}

#define FINGERPRINTS                                                                                         \
    " | typein lint --select undefined-line -f sarif - | grep -o '\"typeinFinding/v1\":\"[^\"]*\"'"

static void test_sarif_fingerprints(void) {
    assert_says("printf '10 GOSUB 9:GOSUB 9:GOTO 8'" FINGERPRINTS " >first; "
                "printf '5 A=1\\r\\n10 PRINT:GOSUB 9:GOSUB 9:GOTO 8'" FINGERPRINTS
                " | cmp - first && sort -u first | wc -l",
                0, "3\n");
}

static void test_sarif_notifications(void) {
    g_auto(Outcome) outcome =
        run("printf '[typein]\\ndialect=gw' >.typein; echo '10 END' >b.bas; "
            "printf '10 ON ERROR GOTO 30\\n20 END\\n30 RESUME NEXT' >a.bas; typein lint -f sarif .");
    assert_query(outcome.out, "$.runs[0].invocations[0].executionSuccessful", "[true]");
    assert_query(outcome.out, "$..toolExecutionNotifications[*].level", "[\"note\",\"warning\"]");
    assert_query(outcome.out, "$..uri", "[\".typein\",\"a.bas\"]");
    assert_holds(outcome.out, "Not fully checked");
}

static void test_odd_file_name(void) {
    assert_says("echo '10 END' >\"$(printf 'a\\037\\377.bas')\"; typein lint -f json .", 0,
                "\"./a\\u001f\uFFFD.bas\"");
}

static void test_html(void) {
    g_auto(Outcome) outcome = run(
        "printf '<script>\\n10 PRINT \"</pre><script>&\\033\"*2\\n' >'<script>.bas'; echo >'b<script>.bas';"
        "typein lint -f html .");
    g_assert_true(g_utf8_validate(outcome.out, -1, NULL));
    g_assert_null(strstr(outcome.out, "<script"));
    g_assert_null(strchr(outcome.out, '\033'));
    assert_holds(
        outcome.out,
        "<pre id=\"f0-2\">10 <b>PRINT</b> <mark class=\"error\"><samp>&quot;&lt;/pre&gt;&lt;script&gt;&amp;");
    assert_holds(outcome.out, "</pre>\n<aside class=\"error\">");
    assert_holds(outcome.out, "<a href=\"#f0-2\">line 10</a>");
    assert_holds(outcome.out, "<tr><td><a href=\"#f1\">./b&lt;script&gt;.bas</a>");

    g_auto(Outcome) single = run("echo '10 END' | typein lint -f html -");
    assert_holds(single.out, "No findings in 1 listing");
    g_assert_null(strstr(single.out, "<table"));
}

static void test_summary_leads(void) {
    g_auto(Outcome) outcome = run("printf '10 DIM A(5):INPUT N:A(N)=1:PRINT A(1)\\n20 PRINT Q\\n' >a.bas;"
                                  "printf '10 PRINT W\\n20 GOTO 77\\n' >b.bas; typein lint a.bas b.bas");
    assert_holds(outcome.out,
                 "Look first at:\n  b.bas, line 20: there is no line 77\n  a.bas, line 20: Q is");
    assert_holds(outcome.out,
                 "b.bas, line 10: W is never given a value, so it is always 0\n\n  undefined-line ");

    g_auto(Outcome) few = run("echo '10 GOTO 77' | typein lint -");
    g_assert_null(strstr(few.out, "Look first"));
}

int main(int argc, char **argv) {
    shell_test_init(&argc, &argv);
    g_test_add_func("/formats/summary-leads", test_summary_leads);
    g_test_add_func("/formats/json-fix", test_json_fix);
    g_test_add_func("/formats/json-alternatives", test_json_alternatives);
    g_test_add_func("/formats/sarif", test_sarif);
    g_test_add_func("/formats/sarif-edges", test_sarif_edges);
    g_test_add_func("/formats/sarif-positions", test_sarif_positions);
    g_test_add_func("/formats/sarif-fingerprints", test_sarif_fingerprints);
    g_test_add_func("/formats/sarif-notifications", test_sarif_notifications);
    g_test_add_func("/formats/odd-file-name", test_odd_file_name);
    g_test_add_func("/formats/html", test_html);
    return g_test_run();
}
