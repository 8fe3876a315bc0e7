// Runs the checks that the selected rules need, and passes every finding through one gate, lint_admit(),
// which applies the selection and the listing's own remarks.
#include "analyzer/lint/lint.h"

#include <string.h>

#include "analyzer/core/finding.h"
#include "analyzer/edit/edits.h"
#include "analyzer/guess/guess.h"
#include "analyzer/lint/linked.h"
#include "analyzer/rules/checks.h"
#include "analyzer/rules/portability.h"
#include "grammars/families/families.h"
#include "grammars/families/library.h"

// Remarks by which a listing suppresses findings:
//
//   REM TYPEIN IGNORE [RULE,...]       on its line; or, if the line holds nothing else, on the next too
//   REM TYPEIN IGNORE-ALL [RULE,...]   in the whole listing
//
// Without rules they mean every rule. Case doesn't matter, and a reason may follow `;` or `(`.

typedef struct {
    RuleSet rules;
    const Stmt *misspelling; // a remark that names something that is no rule, or NULL
} Suppression;

// The words after TYPEIN, in lower case and without the reason; or NULL for any other remark.
static GStrv directive_of(const Program *program, Span remark) {
    const char *text = program->text + remark.start;
    guint32 start = g_ascii_toupper(text[0]) == 'R' ? strlen("REM") : 1;
    while (start < span_length(remark) && g_ascii_isspace(text[start]))
        start++;
    if (start >= span_length(remark) || g_ascii_strncasecmp(text + start, "typein", strlen("typein")) != 0)
        return NULL;
    g_autofree char *words = g_ascii_strdown(text + start, span_length(remark) - start);
    words[strcspn(words, ";(")] = '\0';
    return g_regex_split_simple("[\\s,:]+", g_strstrip(words), G_REGEX_RAW, 0);
}

static void add_rules(Suppression *suppression, char *const *names, const Stmt *remark) {
    if (!*names)
        suppression->rules = ALL_RULES;
    for (; *names; names++) {
        Rule rule = rule_named(*names);
        if (rule < RULE_COUNT)
            suppression->rules |= rule_bit(rule);
        else if (**names)
            suppression->misspelling = remark;
    }
}

// `suppressions` has an entry for each line, one past the last, and then one for the whole listing.
static void read_remark(const Program *program, StatementId id, Suppression *suppressions) {
    const Stmt *remark = &program->statements[id];
    g_auto(GStrv) words = directive_of(program, remark->span);
    if (!words || g_strv_length(words) < 2)
        return;
    if (g_str_equal(words[1], "ignore-all")) {
        add_rules(&suppressions[program->line_count + 1], words + 2, remark);
    } else if (g_str_equal(words[1], "ignore")) {
        add_rules(&suppressions[remark->line], words + 2, remark);
        if (program_line_of(program, id)->first == id)
            add_rules(&suppressions[remark->line + 1], words + 2, remark);
    }
}

static void explain_misspelling(const Program *program, Finding *finding, const Stmt *remark) {
    Place place = {program->lines[remark->line].number, remark->span};
    finding_relate(
        finding, place,
        "The TYPEIN remark on line %u has a word that is no rule; this one is `%s`. A reason goes after `;`.",
        place.line, rule_info(finding->rule)->name);
}

static bool is_suppressed(const Program *program, const Suppression *suppressions, Finding *finding) {
    const Line *line = program_find_line(program, finding->place.line);
    Suppression here = line ? suppressions[line - program->lines] : (Suppression){0};
    Suppression everywhere = suppressions[program->line_count + 1];
    if ((here.rules | everywhere.rules) & rule_bit(finding->rule))
        return true;
    const Stmt *misspelling = here.misspelling ?: everywhere.misspelling;
    if (misspelling)
        explain_misspelling(program, finding, misspelling);
    return false;
}

// Removes the findings that remarks suppress. One that a remark fails to suppress, by misspelling a rule,
// says so.
static void apply_remarks(const Program *program, GPtrArray *findings) {
    if (findings->len == 0)
        return;
    g_autofree Suppression *suppressions = g_new0(Suppression, program->line_count + 2);
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].kind == STMT_REMARK)
            read_remark(program, id, suppressions);
    }
    for (guint i = findings->len; i-- > 0;) {
        if (is_suppressed(program, suppressions, findings->pdata[i]))
            g_ptr_array_remove_index(findings, i);
    }
}

static int compare_findings(gconstpointer left_pointer, gconstpointer right_pointer) {
    const Finding *left = *(const Finding *const *)left_pointer;
    const Finding *right = *(const Finding *const *)right_pointer;
    if (left->place.span.start != right->place.span.start)
        return left->place.span.start < right->place.span.start ? -1 : 1;
    return (int)left->rule - (int)right->rule;
}

void findings_sort(GPtrArray *findings) {
    g_ptr_array_sort(findings, compare_findings);
}

static void drop_overlong_fix(const Program *program, Finding *finding) {
    const Fix *fix = &finding->fix;
    const Line *line = fix->text && !fix->title ? program_find_line(program, finding->place.line) : NULL;
    for (guint i = 0; line && i < finding->details->len; i++) { // the edit may be at a related place
        const Detail *detail = &g_array_index(finding->details, Detail, i);
        if (detail->has_place && (fix->span.start < line->span.start || fix->span.start > line->span.end))
            line = program_find_line(program, detail->place.line);
    }
    guint length = line ? span_length(line->span) : 0;
    if (!line ||
        length + strlen(fix->text) <= line_length_limit(program, line->span) + span_length(fix->span))
        return;
    finding_offer(finding, (Fix){0});
    finding_explain(finding, "No fix is offered, since line %u would be too long for %s.", line->number,
                    program->dialect->machine);
}

void lint_admit(const Program *program, Selection selection, const GPtrArray *candidates,
                GPtrArray *findings) {
    GPtrArray *selected = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    for (guint i = 0; i < candidates->len; i++) {
        Finding *finding = candidates->pdata[i];
        drop_overlong_fix(program, finding);
        if (selection.rules & rule_bit(finding->rule) && finding->severity >= selection.least)
            g_ptr_array_add(selected, finding);
        else
            finding_free(finding);
    }
    apply_remarks(program, selected);
    g_ptr_array_extend_and_steal(findings, selected);
    findings_sort(findings);
}

GPtrArray *lint_program(const Program *program, Selection selection) {
    return lint_program_full(program, selection, &(Skipped){0});
}

// In a library itself, what seems to be missing or unused is for the programs to supply or use.
static RuleSet rules_needing_callers(const Program *program, const char *library) {
    return library_is(library, program->listing)
               ? RULE_BIT(UNREACHABLE) | RULE_BIT(UNDEFINED_LINE) | RULE_BIT(UNINITIALIZED) |
                     RULE_BIT(UNUSED_VARIABLE) | RULE_BIT(DEAD_STORE) | RULE_BIT(RETURN_WITHOUT_GOSUB)
               : 0;
}

static void run_checks(Analysis *analysis, const Program *own, RuleSet rules) {
    static const struct {
        void (*run)(Analysis *analysis);
        RuleSet reports;
    } checks[] = {
#define X(name, reports) {check_##name, reports},
        CHECKS(X)
#undef X
    };
    g_auto(Analysis) alone = analysis_start(own);
    alone.sums_file = analysis->sums_file;
    const RuleSet about_file =
        RULE_BIT(CHECKSUM) | RULE_BIT(LINE_ORDER) | RULE_BIT(STRAY_TEXT) | RULE_BIT(MISSING_CHARACTER);
    for (guint i = 0; i < G_N_ELEMENTS(checks); i++) {
        if (checks[i].reports & rules)
            checks[i].run(analysis->program != own && !(checks[i].reports & ~about_file) ? &alone : analysis);
    }
    g_ptr_array_extend(analysis->findings, alone.findings, NULL, NULL);
}

static void discard_findings(Analysis *analysis, RuleSet rules) {
    for (guint i = analysis->findings->len; i-- > 0;) {
        if (rules & rule_bit(((const Finding *)analysis->findings->pdata[i])->rule))
            finding_free(g_ptr_array_remove_index(analysis->findings, i));
    }
}

static void run_every_check(Analysis *analysis, const Program *own, const char *library) {
    RuleSet left_out = rules_needing_callers(own, library);
    run_checks(analysis, own, ALL_RULES & ~left_out);
    discard_findings(analysis, left_out);
}

// A guess weighs everything that is wrong with the listing, whichever rules are selected.
static void add_guesses(Analysis *analysis, const Program *own, Selection selection) {
    if (!guess_is_wanted(analysis, selection.rules))
        return;
    if (selection.rules != ALL_RULES) {
        const Program *linked = analysis->program;
        discard_findings(analysis, ALL_RULES);
        analysis_clear(analysis);
        *analysis = analysis_start(linked);
        analysis->sums_file = selection.sums;
        run_every_check(analysis, own, selection.library);
    }
    if (!findings_repair(own, analysis->findings))
        guess_slips(analysis, own, selection.library, run_every_check);
}

static GPtrArray *find_all(const Program *program, Selection selection, bool guesses, Skipped *skipped) {
    selection.rules &= ~rules_needing_callers(program, selection.library);
    g_autoptr(Program) linked = program_link(program, selection.library);
    g_auto(Analysis) analysis = analysis_start(linked);
    analysis.sums_file = selection.sums;
    run_checks(&analysis, program, selection.rules);
    if (guesses)
        add_guesses(&analysis, program, selection);
    for (SkipKind kind = 0; kind < SKIP_COUNT; kind++) {
        if (analysis_has_skipped(&analysis, kind))
            skipped->rules[kind] |= skip_info(kind)->rules & selection.rules;
    }
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    findings_to_own(program, linked, analysis.findings);
    lint_admit(program, selection, analysis.findings, findings);
    return findings;
}

static char *finding_key(const Finding *finding) {
    return g_strdup_printf("%d %u %s", finding->rule, finding->place.line, finding->message);
}

// Wrapped rows break statements all over a listing, but are one cause.
static void drop_what_repair_mends(const Program *program, Selection selection, const Fix *repair,
                                   GPtrArray *findings) {
    g_autoptr(Program) repaired = program_parse_text(repair->text, program->dialect);
    g_autoptr(GPtrArray) left = find_all(repaired, selection, false, &(Skipped){0});
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < left->len; i++)
        g_hash_table_add(keys, finding_key(left->pdata[i]));
    gsize count = 0;
    g_autofree Finding **all = (Finding **)g_ptr_array_steal(findings, &count);
    for (gsize i = 0; i < count; i++) {
        g_autofree char *key = finding_key(all[i]);
        if (all[i]->fix.title || all[i]->rule == RULE_MISSING_CHARACTER || g_hash_table_contains(keys, key))
            g_ptr_array_add(findings, all[i]);
        else
            finding_free(all[i]);
    }
}

static GPtrArray *lint(const Program *program, Selection selection, bool guesses, Skipped *skipped) {
    GPtrArray *findings = find_all(program, selection, guesses, skipped);
    const Fix *repair = findings_repair(program, findings);
    if (repair)
        drop_what_repair_mends(program, selection, repair, findings);
    return findings;
}

GPtrArray *lint_program_full(const Program *program, Selection selection, Skipped *skipped) {
    return lint(program, selection, true, skipped);
}

// Lints a listing as another dialect, and keeps the warnings and errors that it doesn't have in its own,
// together with the differences that rules/portability.c finds. Findings with one message become one, with a
// list of the other lines.

enum {
    LISTED_LINES = 8
};

// The findings at one offset, as the rules of those that are at least each severity.
typedef struct {
    RuleSet rules[SEVERITY_ERROR + 1];
} Known;

static void remember(GHashTable *known, const Finding *finding) {
    gpointer offset = GUINT_TO_POINTER(finding->place.span.start);
    if (!g_hash_table_contains(known, offset))
        g_hash_table_insert(known, offset, g_new0(Known, 1));
    Known *here = g_hash_table_lookup(known, offset);
    for (Severity severity = SEVERITY_NOTE; severity <= finding->severity; severity++)
        here->rules[severity] |= rule_bit(finding->rule);
}

// A portability finding at the same place gives the cause, and so says it better.
static bool is_known(GHashTable *known, const Finding *finding) {
    const Known *here = g_hash_table_lookup(known, GUINT_TO_POINTER(finding->place.span.start));
    return here && here->rules[finding->severity] & (rule_bit(finding->rule) | RULE_BIT(PORTABILITY));
}

// Its statement and its fix belong to the other reading of the text.
static void map_to_source(const TargetParse *parse, Finding *finding) {
    const char *machine = parse->program->dialect->machine;
    if (!strstr(finding->message, machine)) {
        g_autofree char *message = finding->message;
        finding->message = g_strdup_printf("on %s, %s", machine, message);
    }
    finding->place.span = target_parse_source_span(parse, finding->place.span);
    for (guint i = 0; i < finding->details->len; i++) {
        Place *place = &g_array_index(finding->details, Detail, i).place;
        place->span = target_parse_source_span(parse, place->span);
    }
    finding->statement = NO_STATEMENT;
    finding_offer(finding, (Fix){0});
}

static bool *find_faulty_lines(const Program *program, const GPtrArray *foreign) {
    bool *is_faulty = g_new0(bool, program->line_count);
    for (guint i = 0; i < foreign->len; i++) {
        const Finding *finding = foreign->pdata[i];
        const Line *line = program_find_line(program, finding->place.line);
        if (line && (finding->severity == SEVERITY_ERROR || finding->rule == RULE_FOREIGN_KEYWORD))
            is_faulty[line - program->lines] = true;
    }
    return is_faulty;
}

static void add_differences(const Program *program, const TargetParse *parse, const GPtrArray *foreign,
                            Selection selection, GPtrArray *findings) {
    g_auto(Analysis) analysis = analysis_start(program);
    g_autofree bool *is_faulty = find_faulty_lines(program, foreign);
    Port port = {&analysis, program->dialect, parse->program->dialect, parse, is_faulty};
    check_portability(&port);
    lint_admit(program, selection, analysis.findings, findings);
}

// `lines` starts with the finding's own.
static void list_other_lines(gpointer finding, gpointer data, G_GNUC_UNUSED gpointer context) {
    const GArray *lines = data;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 1; i < MIN(lines->len, LISTED_LINES + 1); i++)
        g_string_append_printf(list, "%s%u", i > 1 ? ", " : "", g_array_index(lines, LineNumber, i));
    if (lines->len > LISTED_LINES + 1)
        g_string_append_printf(list, " and %u more", lines->len - LISTED_LINES - 1);
    if (lines->len > 1)
        finding_explain(finding, "The same goes for line%s %s.", plural(lines->len - 1), list->str);
}

// A missing keyword or a trait is one cause, however often the listing meets it. Takes each of `added`.
static void add_once_each(const GPtrArray *added, GPtrArray *findings) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) lines_of = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < added->len; i++) {
        Finding *finding = added->pdata[i];
        Finding *first = g_hash_table_lookup(firsts, finding->message);
        if (!first) {
            g_hash_table_insert(firsts, finding->message, finding);
            g_hash_table_insert(lines_of, finding, g_array_new(FALSE, FALSE, sizeof(LineNumber)));
            g_ptr_array_add(findings, finding);
        }
        GArray *lines = g_hash_table_lookup(lines_of, first ?: finding);
        if (!first || g_array_index(lines, LineNumber, lines->len - 1) != finding->place.line)
            g_array_append_val(lines, finding->place.line);
        if (first)
            finding_free(finding);
    }
    g_hash_table_foreach(lines_of, list_other_lines, NULL);
}

// Takes each of `foreign`.
static void add_unknown(const TargetParse *parse, const GPtrArray *foreign, const GPtrArray *findings,
                        GPtrArray *added) {
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < findings->len + added->len; i++)
        remember(known, i < findings->len ? findings->pdata[i] : added->pdata[i - findings->len]);
    for (guint i = 0; i < foreign->len; i++) {
        map_to_source(parse, foreign->pdata[i]);
        if (is_known(known, foreign->pdata[i]))
            finding_free(foreign->pdata[i]);
        else
            g_ptr_array_add(added, foreign->pdata[i]);
    }
}

const Dialect modern_language = {
    .name = "modern", .title = "A Modern Language", .machine = "a modern language"};

const Dialect *portability_target_named(const char *name) {
    return g_ascii_strcasecmp(name, modern_language.name) == 0 ? &modern_language : dialect_named(name);
}

static void add_modern_traps(const Program *program, Selection selection, GPtrArray *findings,
                             Skipped *skipped) {
    g_auto(Analysis) analysis = analysis_start(program);
    check_modern_traps(&analysis);
    lint_admit(program, selection, analysis.findings, findings);
    if (!ranges_known(analysis_ranges(&analysis)))
        skipped->rules[ranges_skip(analysis.ranges)] |= RULE_BIT(PORTABILITY);
}

void portability_check(const Program *program, const Dialect *target, Selection selection,
                       GPtrArray *findings, Skipped *skipped) {
    if (target == &modern_language && selection.rules & RULE_BIT(PORTABILITY))
        add_modern_traps(program, selection, findings, skipped);
    if (target == program->dialect || target == &modern_language)
        return;
    g_auto(TargetParse) parse = target_parse_new(program, target);
    // A variable that is unused only there follows from some other finding.
    Selection faults = {selection.rules & ~RULE_BIT(UNUSED_VARIABLE), MAX(selection.least, SEVERITY_WARNING),
                        selection.library};
    g_autoptr(GPtrArray) foreign = lint(parse.program, faults, false, skipped);
    g_ptr_array_set_free_func(foreign, NULL);
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    if (selection.rules & RULE_BIT(PORTABILITY))
        add_differences(program, &parse, foreign, selection, added);
    add_unknown(&parse, foreign, findings, added);
    add_once_each(added, findings);
    findings_sort(findings);
}
