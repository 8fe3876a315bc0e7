// The features that start from what the cursor is on: a variable, or a line number.
#include "analyzer/edit/rename.h"
#include "analyzer/flow/references.h"
#include "analyzer/views/routines.h"
#include "analyzer/views/user_names.h"
#include "app/common/help.h"
#include "app/common/lint_result.h"
#include "app/lsp/protocol.h"

// Going to a line or an assignment, and finding references.

static CursorSubject line_subject(const Program *program, guint32 offset) {
    g_autoptr(GArray) references = line_references_of(program);
    for (guint i = 0; i < references->len; i++) {
        const LineReference *reference = &g_array_index(references, LineReference, i);
        if (span_length(reference->span) && span_touches(reference->span, offset))
            return (CursorSubject){SUBJECT_LINE, reference->span, .line = reference->number};
    }
    const Line *line = locate_line(program, offset);
    if (line && span_touches(line_number_span(program, line), offset))
        return (CursorSubject){SUBJECT_LINE, line_number_span(program, line), .line = line->number};
    return (CursorSubject){SUBJECT_NONE};
}

// Accesses take in the names in a statement that doesn't parse, as while it is being typed.
static CursorSubject subject_of(const FeatureRequest *request) {
    const Program *program = request->document->program;
    const Variables *variables = analysis_variables(&request->document->analysis);
    StatementId id = locate_statement(program, request->offset);
    if (id == NO_STATEMENT)
        return (CursorSubject){SUBJECT_NONE};
    FOR_EACH_ACCESS(access, variables, id) {
        if (span_touches(access->expr->named.span, request->offset))
            return (CursorSubject){SUBJECT_VARIABLE, access->expr->named.span, access->variable};
    }
    return line_subject(program, request->offset);
}

typedef struct {
    Span span;
    bool defines; // a line's own number, an assignment, a DIM or a DEF
} SubjectUse;

static void add_variable(GArray *occurrences, OpenDocument *document, VariableId id) {
    const Variable *variable = &analysis_variables(&document->analysis)->items[id];
    for (guint i = 0; i < variable->access_count; i++) {
        const Access *access = variable->accesses[i];
        bool is_next = document->program->statements[access->statement].kind == STMT_NEXT;
        bool assigns = access_writes(access) && !access->vague && !is_next;
        SubjectUse occurrence = {access->expr->named.span, assigns || access->use == USE_DECLARE};
        g_array_append_val(occurrences, occurrence);
    }
}

static void add_line(GArray *occurrences, const Program *program, LineNumber number) {
    const Line *line = program_find_line(program, number);
    if (line)
        g_array_append_vals(occurrences, &(SubjectUse){line_number_span(program, line), true}, 1);
    g_autoptr(GArray) references = line_references_of(program);
    for (guint i = 0; i < references->len; i++) {
        const LineReference *reference = &g_array_index(references, LineReference, i);
        if (reference->number == number)
            g_array_append_vals(occurrences, &(SubjectUse){reference->span}, 1);
    }
}

static int compare_occurrences(gconstpointer left, gconstpointer right) {
    return (int)((const SubjectUse *)left)->span.start - (int)((const SubjectUse *)right)->span.start;
}

// `describe` gives NULL for an occurrence that is not wanted.
static GVariant *list_occurrences(const FeatureRequest *request,
                                  GVariant *(*describe)(const OpenDocument *document,
                                                        SubjectUse occurrence)) {
    CursorSubject subject = subject_of(request);
    g_autoptr(GArray) occurrences = g_array_new(FALSE, FALSE, sizeof(SubjectUse));
    if (subject.kind == SUBJECT_VARIABLE)
        add_variable(occurrences, request->document, subject.variable);
    else if (subject.kind == SUBJECT_LINE)
        add_line(occurrences, request->document->program, subject.line);
    g_array_sort(occurrences, compare_occurrences);
    GVariantBuilder list = JSON_LIST_INIT;
    for (guint i = 0; i < occurrences->len; i++) {
        GVariant *item = describe(request->document, g_array_index(occurrences, SubjectUse, i));
        if (item)
            json_list_add(&list, item);
    }
    return g_variant_builder_end(&list);
}

static GVariant *any_location(const OpenDocument *document, SubjectUse occurrence) {
    return json_location(document, occurrence.span);
}

static GVariant *defining_location(const OpenDocument *document, SubjectUse occurrence) {
    return occurrence.defines ? json_location(document, occurrence.span) : NULL;
}

static GVariant *using_location(const OpenDocument *document, SubjectUse occurrence) {
    return occurrence.defines ? NULL : json_location(document, occurrence.span);
}

static GVariant *highlight(const OpenDocument *document, SubjectUse occurrence) {
    enum {
        READ = 2,
        WRITE = 3
    };
    return g_variant_new_parsed("{'range': %v, 'kind': <%i>}", json_range(document, occurrence.span),
                                occurrence.defines ? WRITE : READ);
}

GVariant *answer_definition(const FeatureRequest *request, G_GNUC_UNUSED GError **error) {
    return list_occurrences(request, defining_location);
}

GVariant *answer_references(const FeatureRequest *request, G_GNUC_UNUSED GError **error) {
    g_autoptr(GVariant) wants_all = json_member(request->params, "context.includeDeclaration", "b");
    return list_occurrences(request,
                            !wants_all || g_variant_get_boolean(wants_all) ? any_location : using_location);
}

GVariant *answer_highlights(const FeatureRequest *request, G_GNUC_UNUSED GError **error) {
    return list_occurrences(request, highlight);
}

// RenameOptions a variable.

GVariant *answer_prepare_rename(const FeatureRequest *request, G_GNUC_UNUSED GError **error) {
    CursorSubject subject = subject_of(request);
    return subject.kind == SUBJECT_VARIABLE ? json_range(request->document, subject.span) : NULL;
}

GVariant *answer_rename(const FeatureRequest *request, GError **error) {
    OpenDocument *document = request->document;
    CursorSubject subject = subject_of(request);
    g_autofree char *name = json_member_string(request->params, "newName");
    if (!name)
        return rpc_refuse(error, RPC_INVALID_PARAMS, "`newName` is missing");
    if (subject.kind != SUBJECT_VARIABLE)
        return rpc_refuse(error, RPC_REQUEST_FAILED, "there is no variable here");
    RenameOptions renaming = {subject.variable, g_strstrip(name), !document->settings.load.dialect};
    g_autoptr(GArray) edits = rename_variable(&document->analysis, renaming, error);
    return edits ? json_edits(document, edits) : NULL;
}

// What there is to say about a variable or a line. It quotes the listing and its notes, so it is plain text.

enum {
    LONGEST_LIST = 12
};

// A row such as "Read on 10, 20 and 3 more", whose items come one by one.
typedef struct {
    GString *text;
    const char *opening;
    guint count;
    LineNumber last_line;
} HoverRow;

static void row_add(HoverRow *row, const char *item) {
    if (row->count == 0)
        g_string_append_printf(row->text, "\n%s %s", row->opening, item);
    else if (row->count < LONGEST_LIST)
        g_string_append_printf(row->text, ", %s", item);
    row->count++;
}

static void row_add_line(HoverRow *row, const Program *program, StatementId id) {
    LineNumber number = program_line_of(program, id)->number;
    g_autofree char *item = g_strdup_printf("%u", number);
    if (row->count == 0 || number != row->last_line)
        row_add(row, item);
    row->last_line = number;
}

static void row_finish(HoverRow *row) {
    if (row->count > LONGEST_LIST)
        g_string_append_printf(row->text, " and %u more", row->count - LONGEST_LIST);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HoverRow, row_finish)

// Variables

static const char *type_name(const Dialect *dialect, ValueType type) {
    switch (type) {
    case TYPE_STRING: return "string";
    case TYPE_INTEGER: return "integer";
    case TYPE_DOUBLE: return "double-precision";
    default: return dialect_has_symbol(dialect, '!') ? "single-precision" : "numeric";
    }
}

static bool access_declares(const Access *access) {
    return access->use == USE_DECLARE;
}

static void list_accesses(GString *text, const char *opening, const Program *program,
                          const Variable *variable, bool (*is_wanted)(const Access *access)) {
    g_auto(HoverRow) row = {text, opening};
    for (guint i = 0; i < variable->access_count; i++) {
        if (is_wanted(variable->accesses[i]) && !variable->accesses[i]->vague)
            row_add_line(&row, program, variable->accesses[i]->statement);
    }
}

static void describe_variable(GString *text, OpenDocument *document, VariableId id, guint32 offset,
                              const Notes *notes) {
    static const char *const kinds[] = {
        [VARIABLE_SCALAR] = "variable", [VARIABLE_ARRAY] = "array", [VARIABLE_FUNCTION] = "function"};
    const Program *program = document->program;
    const Variables *variables = analysis_variables(&document->analysis);
    const Variable *variable = &variables->items[id];
    g_autoptr(UserNames) names = user_names_new(program, notes);
    const char *note = user_name_in(names, locate_statement(program, offset), variable->accesses[0]->expr);
    bool is_function = variable->kind == VARIABLE_FUNCTION;
    g_string_append_printf(text, "%s: %s %s", phrase_variable(&document->analysis, id),
                           type_name(program->dialect, variable->type), kinds[variable->kind]);
    if (note)
        g_string_append_printf(text, "\nNote: %s", note);
    list_accesses(text, "Dimensioned on", program, variable, access_declares);
    list_accesses(text, is_function ? "Defined on" : "Written on", program, variable, access_writes);
    list_accesses(text, is_function ? "Called on" : "Read on", program, variable, access_reads);
}

// Lines

static void list_references(GString *text, const char *opening, const Program *program, LineNumber number,
                            guint kinds) {
    g_auto(HoverRow) row = {text, opening};
    g_autoptr(GArray) references = line_references_of(program);
    for (guint i = 0; i < references->len; i++) {
        const LineReference *reference = &g_array_index(references, LineReference, i);
        if (reference->number == number && kinds & 1U << reference->kind)
            row_add_line(&row, program, reference->statement);
    }
}

static void list_variables(GString *text, const char *opening, Analysis *analysis, const GArray *variables) {
    g_auto(HoverRow) row = {text, opening};
    for (guint i = 0; i < variables->len; i++)
        row_add(&row, phrase_variable(analysis, g_array_index(variables, VariableId, i)));
}

static void describe_routine(GString *text, Analysis *analysis, const Line *line) {
    g_autoptr(GArray) routines = routines_of(analysis_graph(analysis));
    for (guint i = 0; i < routines->len; i++) {
        const ProgramRoutine *routine = &g_array_index(routines, ProgramRoutine, i);
        if (routine->kind == ROUTINE_MAIN || routine->entry != line->first)
            continue;
        g_string_append_printf(text, "\nStarts a %s%s%s", routine_kind_name(routine->kind),
                               routine->title ? ": " : "", routine->title ?: "");
        list_variables(text, "It reads", analysis, routine->own.reads);
        list_variables(text, "It changes", analysis, routine->own.changes);
        list_variables(text, "What it calls also changes", analysis, routine->further.changes);
    }
}

static void describe_line(GString *text, OpenDocument *document, LineNumber number, const Notes *notes) {
    const Program *program = document->program;
    const Line *line = program_find_line(program, number);
    const guint jumps = 1U << REFERENCE_GOTO, calls = 1U << REFERENCE_GOSUB;
    g_autofree char *heading =
        line ? program_quote(program, line->span) : g_strdup_printf("There is no line %u", number);
    g_string_append(text, heading);
    if (notes_line(notes, number))
        g_string_append_printf(text, "\nNote: %s", notes_line(notes, number));
    if (line)
        describe_routine(text, &document->analysis, line);
    list_references(text, "Called from", program, number, calls);
    list_references(text, "Jumped to from", program, number, jumps);
    list_references(text, "Named on", program, number, ~(jumps | calls));
}

// In Markdown it is an indented code block, which no text can end.
static GVariant *json_contents(HoverFormat format, const char *text) {
    if (format == HOVER_PLAIN_TEXT)
        return g_variant_new_parsed("{'kind': 'plaintext', 'value': %s}", text);
    g_autoptr(GString) block = g_string_new(text);
    g_string_replace(block, "\r", " ", 0);
    g_string_replace(g_string_prepend(block, "    "), "\n", "\n    ", 0);
    return format == HOVER_MARKDOWN ? g_variant_new_parsed("{'kind': 'markdown', 'value': %s}", block->str)
                                    : g_variant_new_string(block->str);
}

GVariant *answer_hover(const FeatureRequest *request, G_GNUC_UNUSED GError **error) {
    CursorSubject subject = subject_of(request);
    Span span = subject.span;
    g_autofree char *help = help_at(analysis_variables(&request->document->analysis), request->offset, &span);
    if (help && !span_touches(subject.span,
                              request->offset + 1)) // it starts just after the subject, or there is none
        subject = (CursorSubject){SUBJECT_NONE, span};
    OpenDocument *document = request->document;
    document->facts = document->facts ?: reader_facts_new(document->program);
    g_autofree char *facts = reader_facts_at(document->facts, request->offset);
    if (subject.kind == SUBJECT_NONE && !help && !facts)
        return NULL;
    if (span_length(subject.span) == 0)
        subject.span = (Span){request->offset, request->offset};
    g_autoptr(GError) problem = NULL;
    g_autoptr(Notes) notes = document_notes(request->document, &problem);
    g_autoptr(GString) text = g_string_new(NULL);
    if (subject.kind == SUBJECT_VARIABLE)
        describe_variable(text, request->document, subject.variable, request->offset, notes);
    else if (subject.kind == SUBJECT_LINE)
        describe_line(text, request->document, subject.line, notes);
    if (facts)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", facts);
    g_autofree char *wrapped = help ? text_wrap(help, HELP_WIDTH) : NULL;
    if (wrapped)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", wrapped);
    g_string_append_printf(text, "\nDialect: %s", request->document->program->dialect->title);
    if (problem)
        g_string_append_printf(text, "\nNotes are not shown: %s", problem->message);
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    return g_variant_new_parsed("{'contents': %v, 'range': %v}",
                                json_contents(request->document->client->hover_format, valid),
                                json_range(request->document, subject.span));
}
