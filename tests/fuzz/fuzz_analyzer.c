// Any text parses and lints, and its findings point into it and are safe to print. So are its structured
// view and its port.
#include "analyzer/lint/lint.h"
#include "analyzer/port/port.h"
#include "analyzer/structure/rows.h"
#include "grammars/families/families.h"
#include "grammars/parse/expand.h"
#include "tests/fuzz/target.h"

static void check_printable(const char *text) {
    g_assert_true(g_utf8_validate(text, -1, NULL));
    for (; *text; text = g_utf8_next_char(text))
        g_assert_false(g_unichar_iscntrl(g_utf8_get_char(text)));
}

static void check_finding(const Finding *finding, size_t size) {
    g_assert_true(finding->place.span.start <= finding->place.span.end && finding->place.span.end <= size);
    g_assert_true(finding->fix.span.start <= finding->fix.span.end && finding->fix.span.end <= size);
    check_printable(finding->message);
    for (guint i = 0; i < finding->details->len; i++)
        check_printable(g_array_index(finding->details, Detail, i).text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(Listing) listing = listing_from_text(size ? (const char *)bytes : "", size);
    guint choice = size % (DIALECT_COUNT + 1);
    g_autoptr(Program) program = program_parse(listing, choice < DIALECT_COUNT ? dialect_at(choice) : NULL);
    g_autoptr(GPtrArray) findings = lint_program(program, EVERY_FINDING);
    for (guint i = 0; i < findings->len; i++)
        check_finding(findings->pdata[i], size);
    g_string_free(program_expand(program), TRUE);
    g_autoptr(StructuredView) view = structured_view_new(program, NULL);
    for (guint i = 0; i < view->rows->len; i++)
        check_printable(structured_row(view, i)->text);
    g_autoptr(GPtrArray) refusals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) port = port_to_python(program, (PortOptions){"fuzz.bas"}, refusals);
    g_assert_true(port ? g_utf8_validate_len(port->str, port->len, NULL) : refusals->len > 0);
    return 0;
}
