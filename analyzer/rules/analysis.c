#include "analyzer/rules/analysis.h"

#include "analyzer/flow/loops.h"

enum {
    LONGEST_QUOTE = 60
};

Analysis analysis_start(const Program *program) {
    return (Analysis){program, program->dialect, g_ptr_array_new(), g_string_chunk_new(1024),
                      .causes = g_hash_table_new(NULL, NULL)};
}

void analysis_clear(Analysis *analysis) {
    g_clear_pointer(&analysis->ranges, ranges_free);
    g_clear_pointer(&analysis->paths, path_search_free);
    g_clear_pointer(&analysis->dataflow, dataflow_free);
    g_clear_pointer(&analysis->graph, graph_free);
    g_clear_pointer(&analysis->variables, variables_free);
    g_clear_pointer(&analysis->messages, g_hash_table_unref);
    g_hash_table_unref(analysis->causes);
    g_string_chunk_free(analysis->phrases);
    g_ptr_array_unref(analysis->findings);
}

const Variables *analysis_variables(Analysis *analysis) {
    if (!analysis->variables)
        analysis->variables = variables_new(analysis->program);
    return analysis->variables;
}

const Graph *analysis_graph(Analysis *analysis) {
    if (!analysis->graph)
        analysis->graph = graph_new(analysis_variables(analysis));
    return analysis->graph;
}

const Dataflow *analysis_dataflow(Analysis *analysis) {
    if (!analysis->dataflow)
        analysis->dataflow = dataflow_new(analysis_graph(analysis));
    return analysis->dataflow;
}

PathSearch *analysis_paths(Analysis *analysis) {
    if (!analysis->paths)
        analysis->paths = path_search_new(analysis_graph(analysis));
    return analysis->paths;
}

Ranges *analysis_ranges(Analysis *analysis) {
    if (!analysis->ranges)
        analysis->ranges = ranges_new(analysis_graph(analysis), analysis_dataflow(analysis));
    return analysis->ranges;
}

bool analysis_has_skipped(const Analysis *analysis, SkipKind kind) {
    switch (kind) {
    case SKIP_DATAFLOW: return analysis->dataflow && !dataflow_known(analysis->dataflow);
    case SKIP_LOOPS: return analysis->graph && loop_stacks_gave_up(analysis->graph->loops);
    case SKIP_PATHS: return analysis->paths && path_search_gave_up(analysis->paths);
    default: return analysis->skipped[kind] || (analysis->ranges && ranges_skip(analysis->ranges) == kind);
    }
}

bool analysis_may_try(Analysis *analysis, SkipKind kind, guint *tries, guint limit) {
    analysis->skipped[kind] |= ++*tries > limit;
    return *tries <= limit;
}

bool is_conditional(const Program *program, StatementId id) {
    for (StatementId before = program_line_of(program, id)->first; before < id; before++) {
        if (program->statements[before].kind == STMT_IF)
            return true;
    }
    return false;
}

Finding *report(Analysis *analysis, Rule rule, Severity severity, StatementId id, Span span,
                const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = finding_new(rule, severity, (Place){line_of(analysis, id), span},
                                   g_strdup_vprintf(format, arguments));
    va_end(arguments);
    finding->statement = id;
    g_ptr_array_add(analysis->findings, finding);
    return finding;
}

Finding *report_place(Analysis *analysis, Rule rule, Severity severity, Place place, const char *format,
                      ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = finding_new(rule, severity, place, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    g_ptr_array_add(analysis->findings, finding);
    return finding;
}

Finding *explain_stop(Analysis *analysis, Finding *finding, BasicError error) {
    finding_explain(finding, "%s stops here with %s.", analysis->dialect->machine,
                    phrase_error(analysis, error));
    return finding;
}

void offer_copy(const Analysis *analysis, Finding *finding, Span span, Span source) {
    finding_offer(finding,
                  (Fix){span, g_strndup(analysis->program->text + source.start, span_length(source))});
}

const char *phrase_take(Analysis *analysis, char *text) {
    const char *kept = g_string_chunk_insert(analysis->phrases, text);
    g_free(text);
    return kept;
}

const char *phrase_quote(Analysis *analysis, Span span) {
    bool cut = span_length(span) > LONGEST_QUOTE;
    g_autofree char *text =
        program_quote(analysis->program, (Span){span.start, cut ? span.start + LONGEST_QUOTE : span.end});
    return phrase_take(analysis, g_strconcat(text, cut ? "..." : "", NULL));
}

const char *phrase_variable(Analysis *analysis, VariableId variable) {
    const Variable *about = &analysis_variables(analysis)->items[variable];
    g_autofree char *spelling = program_spelling(analysis->program, about->accesses[0]->expr->named.span);
    return phrase_take(analysis, g_strconcat(about->kind == VARIABLE_FUNCTION ? "FN" : "", spelling,
                                             about->kind == VARIABLE_ARRAY ? "()" : "", NULL));
}

const char *phrase_error(Analysis *analysis, BasicError error) {
    char *own =
        *analysis->dialect->messages.before_error ? dialect_word_error(analysis->dialect, error) : NULL;
    return phrase_take(analysis, own ?: g_strdup_printf("`%s`", basic_error_message(error)));
}
