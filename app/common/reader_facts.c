#include "app/common/reader_facts.h"

#include <math.h>

#include "analyzer/views/observations.h"
#include "analyzer/views/value_facts.h"
#include "app/common/lint_result.h"

struct ReaderFacts {
    Program *program;
    Analysis analysis;
    LiveRanges *live;
    GArray *observations, *sections;
};

ReaderFacts *reader_facts_new(Program *program) {
    ReaderFacts *facts = g_new(ReaderFacts, 1);
    *facts = (ReaderFacts){program_ref(program), analysis_start(program), .sections = sections_of(program)};
    facts->live = live_ranges_new(analysis_graph(&facts->analysis), analysis_dataflow(&facts->analysis));
    facts->observations = observations_of(&facts->analysis);
    return facts;
}

void reader_facts_free(ReaderFacts *facts) {
    g_array_unref(facts->observations);
    g_array_unref(facts->sections);
    live_ranges_free(facts->live);
    analysis_clear(&facts->analysis);
    program_unref(facts->program);
    g_free(facts);
}

const Program *reader_facts_program(const ReaderFacts *facts) {
    return facts->program;
}

G_GNUC_PRINTF(2, 3)
static void add_sentence(GString *text, const char *format, ...) {
    gsize start = text->len > 0 ? g_string_append_c(text, '\n')->len : 0;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    text->str[start] = g_ascii_toupper(text->str[start]);
    g_string_append_c(text, '.');
}

static bool is_read_here(const Variables *variables, StatementId id, const Expr *name) {
    FOR_EACH_ACCESS(access, variables, id) {
        if (access->expr == name)
            return access_reads(access);
    }
    return false;
}

static void describe_variable(ReaderFacts *facts, StatementId id, const Expr *name, GString *text) {
    Analysis *analysis = &facts->analysis;
    VariableId variable = variable_of(analysis->variables, name);
    const char *spelling = phrase_variable(analysis, variable);
    guint range = live_range_in(facts->live, variable, id), count = live_range_count(facts->live, variable);
    g_autofree char *uses = count > 1 ? live_range_describe(facts->live, spelling, variable, range) : NULL;
    g_string_append(text, uses ?: "");

    g_auto(ValueFacts) whole = value_facts_of(analysis, facts->live, variable, range);
    g_auto(ValueFacts) here =
        is_read_here(analysis->variables, id, name) ? value_facts_in(analysis, id, name) : (ValueFacts){0};
    g_autofree char *description = value_facts_describe(&whole), *values = value_facts_describe_values(&here);
    if (description)
        add_sentence(text, "%s%s is %s", count > 1 ? "this " : "", spelling, description);
    if (values &&
        (range_low(here.range) > range_low(whole.range) || range_high(here.range) < range_high(whole.range)))
        add_sentence(text, "here it is %s", values);
}

static void describe_expression(ReaderFacts *facts, StatementId id, const Expr *expr, GString *text) {
    g_auto(ValueFacts) here = value_facts_in(&facts->analysis, id, expr);
    bool is_test = expr->kind == EXPR_BINARY && operator_compares(expr->op);
    g_autofree char *values = value_facts_describe_values(&here);
    if (values && !is_test && (isfinite(range_low(here.range)) || isfinite(range_high(here.range))))
        add_sentence(text, "%s is %s", phrase_quote(&facts->analysis, expr->span), values);
}

static void describe_section(const ReaderFacts *facts, guint line, GString *text) {
    for (guint i = 0; i < facts->sections->len; i++) {
        const Section *section = &g_array_index(facts->sections, Section, i);
        if (line >= section->first && line <= section->last && section->first < section->last)
            add_sentence(text, "the numbering marks lines %u to %u as a section%s%s",
                         facts->program->lines[section->first].number,
                         facts->program->lines[section->last].number, section->title ? ": " : "",
                         section->title ?: "");
    }
}

char *reader_facts_at(ReaderFacts *facts, guint32 offset) {
    const Program *program = facts->program;
    StatementId id = locate_statement(program, offset);
    if (id == NO_STATEMENT)
        return NULL;
    GString *text = g_string_new(NULL);
    const Expr *name = locate_name(program, offset), *expr = locate_expression(program, offset);
    if (span_touches(line_number_span(program, program_line_of(program, id)), offset) && !name)
        describe_section(facts, program->statements[id].line, text);
    else if (variable_of(facts->analysis.variables, name) != NO_VARIABLE)
        describe_variable(facts, id, name, text);
    else if (expr)
        describe_expression(facts, id, expr, text);
    for (guint i = 0; i < facts->observations->len; i++) {
        const Observation *observation = &g_array_index(facts->observations, Observation, i);
        if (span_touches(observation->span, offset))
            add_sentence(text, "%s", observation->text);
    }
    return g_string_free(text, text->len == 0);
}
