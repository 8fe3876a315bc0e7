// Puts the Python file together: its heading, the DATA and the globals, the functions, and the helpers.
#include "analyzer/core/constants.h"
#include "analyzer/port/porter.h"

enum {
    INDENT = 4,
    LONGEST_ROW = 100
};

// Text and rows

const char *formatted(Porter *porter, const char *layout, ...) {
    va_list arguments;
    va_start(arguments, layout);
    g_autofree char *text = g_strdup_vprintf(layout, arguments);
    va_end(arguments);
    return g_string_chunk_insert(porter->texts, text);
}

const char *joined(Porter *porter, const GPtrArray *texts) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (char *)texts->pdata[i]);
    return g_string_chunk_insert(porter->texts, text->str);
}

void emit_row(Porter *porter, const char *layout, ...) {
    g_string_append_printf(porter->out, "%*s", INDENT * porter->depth, "");
    va_list arguments;
    va_start(arguments, layout);
    g_string_append_vprintf(porter->out, layout, arguments);
    va_end(arguments);
    const Line *line = porter->statement == NO_STATEMENT
                           ? porter->line
                           : program_line_of(porter->program, porter->statement);
    if (line != porter->line)
        g_string_append_printf(porter->out, "  # %u%s%s", line->number, porter->quirk ? ": " : "",
                               porter->quirk ?: "");
    else if (porter->quirk)
        g_string_append_printf(porter->out, "  # %s", porter->quirk);
    g_string_append_c(porter->out, '\n');
    porter->line = line;
    porter->quirk = NULL;
    porter->is_suite_empty = false;
}

// Nothing in it can end the row, or change the order in which an editor shows it.
void emit_comment(Porter *porter, const char *text) {
    g_autofree char *printable = g_strchomp(utf8_printable(text));
    g_string_append_printf(porter->out, "%*s#%s", INDENT * porter->depth, "", *printable ? " " : "");
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(porter->out, g_unichar_isspace(character)   ? ' '
                                             : g_unichar_isprint(character) ? character
                                                                            : '?');
    }
    g_string_append_c(porter->out, '\n');
}

static void emit_users_comment(Porter *porter, StatementId id) {
    const char *comment = notes_line(porter->options.notes, line_number(porter, id));
    if (comment && !porter->is_commented[stmt_at(porter, id)->line])
        emit_comment(porter, comment);
    porter->is_commented[stmt_at(porter, id)->line] = true;
}

void start_statement(Porter *porter, StatementId id) {
    porter->statement = id;
    if (id == NO_STATEMENT)
        return;
    for (StatementId remark = structure_remarks_above(porter->structure, id); remark < id; remark++) {
        emit_users_comment(porter, remark);
        if (!porter->is_shown[remark])
            emit_remark(porter, stmt_at(porter, remark));
        porter->is_shown[remark] = true;
    }
    emit_users_comment(porter, id);
}

// `start`, and then the texts in rows that are not too long. Later rows start with `again`.
static void emit_wrapped(Porter *porter, const GPtrArray *texts, const char *start, const char *again,
                         const char *end) {
    const char *row = start;
    for (guint i = 0; i < texts->len; i++) {
        bool is_full = i && INDENT * porter->depth + strlen(row) + strlen(texts->pdata[i]) + 3 > LONGEST_ROW;
        if (is_full)
            emit_row(porter, "%s%s", row, end);
        row = formatted(porter, "%s%s%s", is_full ? again : row, i && !is_full ? ", " : "",
                        (char *)texts->pdata[i]);
    }
    if (texts->len)
        emit_row(porter, "%s%s", row, end);
}

// Functions

static void start_function(Porter *porter, StatementId entry) {
    g_string_append(porter->out, "\n\n");
    porter->depth = 0;
    porter->line = NULL;
    porter->has_marked_subscript = false;
    start_statement(porter, entry);
}

static void emit_globals_used(Porter *porter) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (SymbolId id = 0; id < porter->usage->symbols->len; id++) {
        if (porter->is_assigned[id] && !is_local(porter, porter->routine, id))
            g_ptr_array_add(names, (char *)porter->symbols[id].name);
    }
    porter->statement = NO_STATEMENT;
    emit_wrapped(porter, names, "global ", "global ", "");
}

static void emit_first_values(Porter *porter) {
    for (SymbolId id = 0; id < porter->usage->symbols->len; id++) {
        if (symbol_variable(porter->usage, id)->kind == VARIABLE_SCALAR && !porter->symbols[id].is_global &&
            usage_has(porter->usage, 0, USAGE_INPUTS, id))
            emit_row(porter, "%s = %s", porter->symbols[id].name, initial_code(porter, id, NULL));
    }
}

static void emit_routine(Porter *porter) {
    const Body *body = structure_routine(porter->structure, porter->routine);
    start_function(porter, body->entry);
    emit_row(porter, "def %s(%s):", porter->usage->routine_names[porter->routine],
             porter->routine ? handed_over(porter, porter->routine, USAGE_INPUTS) : "");
    porter->depth = 1;
    porter->statement = NO_STATEMENT;
    if (body->exits->len)
        emit_row(porter, "\"\"\"Returns the line that the game goes on at%s.\"\"\"",
                 body->returns ? ", or None to go on as usual" : "");
    porter->is_suite_empty = true;
    memset(porter->is_assigned, 0, porter->usage->symbols->len);
    GString *file = porter->out;
    g_autoptr(GString) rows = porter->out = g_string_new(NULL);
    if (porter->routine == 0)
        emit_first_values(porter);
    emit_body(porter, body->items);
    porter->out = file;
    emit_globals_used(porter);
    g_string_append(file, rows->str);
}

static void emit_user_function(Porter *porter, StatementId id) {
    const Stmt *statement = stmt_at(porter, id);
    start_function(porter, id);
    const Expr *head = statement->def_fn.head;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < head->operands.count; i++) {
        const char *name = value_code(porter, operand(head, i)).text;
        g_ptr_array_add(names,
                        (char *)(g_ptr_array_find(names, name, NULL) ? unique_name(porter, name) : name));
    }
    add_free_variables(porter, id, names);
    emit_row(porter, "def %s(%s):", porter->symbols[symbol_in(porter, head)].name, joined(porter, names));
    porter->depth = 1;
    emit_row(porter, "return %s", stored_code(porter, head, statement->def_fn.body).text);
}

static void emit_functions(Porter *porter) {
    for (porter->routine = 0; porter->routine < porter->structure->routines->len; porter->routine++)
        emit_routine(porter);
    for (StatementId id = 0; id < porter->program->statement_count; id++) {
        if (stmt_at(porter, id)->kind == STMT_DEF_FN && porter->structure->is_placed[id])
            emit_user_function(porter, id);
    }
    porter->depth = 0;
}

// The rest of the file

// Where READ takes strings too, an item is a number only if Python spells that as the listing does.
static const char *item_code(Porter *porter, const DataItem *item) {
    Text text = {item->length ? item->bytes : "", item->length};
    while (porter->dialect->runtime->trims_items && !item->quoted && text.length &&
           text.bytes[text.length - 1] == ' ')
        text.length--;
    g_autofree char *spelling = g_strndup(text.bytes, text.length);
    const char *number = number_code(porter, data_item_number(porter->dialect, item),
                                     !(porter->dialect->numbers & NUMBERS_DOUBLES && text.length > 8))
                             .text;
    bool is_number = porter->reads_text
                         ? g_str_equal(number, spelling) && !strchr(number, 'e')
                         : !item->quoted && strspn(spelling, "0123456789+-.Ee ") == text.length;
    return is_number ? number : python_string(porter, text);
}

static void emit_data(Porter *porter) {
    g_string_append(porter->out, "\nDATA = [\n");
    porter->depth = 1;
    for (StatementId id = 0; id < porter->program->statement_count; id++) {
        const Stmt *statement = stmt_at(porter, id);
        if (statement->kind != STMT_DATA)
            continue;
        g_autoptr(GPtrArray) items = g_ptr_array_new();
        for (guint i = 0; i < statement->data.count; i++)
            g_ptr_array_add(items, (char *)item_code(porter, &statement->data.items[i]));
        start_statement(porter, id);
        porter->line = NULL;
        emit_wrapped(porter, items, "", "", ",");
        porter->is_shown[id] = true;
    }
    porter->depth = 0;
    g_string_append(porter->out, "]\n");
}

static void emit_globals(Porter *porter) {
    const char *gap = "\n";
    porter->statement = NO_STATEMENT;
    for (VariableKind kind = VARIABLE_SCALAR; kind <= VARIABLE_ARRAY; kind++) {
        for (SymbolId id = 0; id < porter->usage->symbols->len; id++) {
            const PySymbol *symbol = &porter->symbols[id];
            const Variable *variable = symbol_variable(porter->usage, id);
            bool is_used = false;
            for (guint i = 0; i < variable->access_count; i++)
                is_used |= porter->structure->is_placed[variable->accesses[i]->statement];
            if (!symbol->is_global || variable->kind != kind || !is_used)
                continue;
            g_string_append(porter->out, gap);
            gap = "";
            porter->quirk = symbol->has_late_dim ? "until its DIM" : NULL;
            emit_row(porter, "%s = %s", symbol->name, initial_code(porter, id, symbol->bounds));
        }
    }
}

static void emit_unused_lines(Porter *porter) {
    const char *heading = "\n\n# Nothing leads to these statements:\n";
    for (StatementId id = 0; id < porter->program->statement_count; id++) {
        const Stmt *statement = stmt_at(porter, id);
        if (porter->structure->is_placed[id] || porter->is_shown[id] || statement->kind == STMT_END)
            continue;
        Span span = statement->span;
        while (id + 1 < program_line_of(porter->program, id)->end && !porter->structure->is_placed[id + 1])
            span.end = stmt_at(porter, ++id)->span.end;
        g_autofree char *text = program_quote(porter->program, span);
        g_string_append(porter->out, heading);
        heading = "";
        emit_users_comment(porter, id);
        emit_comment(porter, formatted(porter, "%u %s", line_number(porter, id), text));
    }
}

// The first two rows are fixed, since a comment there could name an encoding.
static GString *write_file(Porter *porter) {
    g_autoptr(GString) functions = porter->out = g_string_new(NULL);
    emit_functions(porter);
    g_autoptr(GString) globals = porter->out = g_string_new(NULL);
    if (is_wanted(porter, "read") || is_wanted(porter, "read_number") || is_wanted(porter, "read_text"))
        emit_data(porter);
    emit_globals(porter);
    porter->out = functions;
    emit_unused_lines(porter);
    console_describe(porter);
    g_autoptr(GString) imports = g_string_new(NULL);
    g_autoptr(GString) helpers = g_string_new(NULL);
    write_helpers(porter, imports, helpers);

    GString *file = porter->out = g_string_new("#!/usr/bin/env python3\n#\n");
    emit_comment(porter, formatted(porter, "%s, ported by typein from %s.", porter->options.name,
                                   porter->dialect->title));
    emit_comment(
        porter,
        "A number in a comment is the listing's line. The helpers at the end keep that BASIC's ways.");
    g_string_append_printf(file, "%s%s%s%s", imports->len ? "\n" : "", imports->str, globals->str,
                           functions->str);
    if (helpers->len)
        g_string_append_printf(file, "\n\n# Helpers\n\n%s", helpers->str);
    g_string_append(file, "\n\nif __name__ == \"__main__\":\n    main()\n");
    return file;
}

static GString *port_structure(Structure *structure, PortOptions options, GPtrArray *refusals) {
    const Program *program = structure->program;
    g_autoptr(Usage) usage = usage_new(structure, options.notes, true);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_autoptr(GHashTable) kept_names = g_hash_table_new(NULL, NULL);
    g_autofree PySymbol *symbols = g_new0(PySymbol, usage->symbols->len + 1);
    g_autofree bool *marks = g_new0(bool, usage->symbols->len + 2 * (gsize)program->statement_count);
    g_autofree LoopValues *loops = g_new0(LoopValues, program->statement_count);
    Porter porter = {program,
                     program->dialect,
                     options,
                     structure,
                     structure->variables,
                     usage,
                     texts,
                     wanted,
                     values,
                     .symbols = symbols,
                     .taken_names = names,
                     .kept_names = kept_names,
                     .rounds = options.rounds_everywhere,
                     .loops = loops,
                     .is_shown = marks,
                     .is_commented = marks + program->statement_count,
                     .is_assigned = marks + 2 * (gsize)program->statement_count};
    symbols_plan(&porter);
    infer_types(&porter);
    console_examine(&porter);
    GString *file = find_refusals(&porter, refusals) ? NULL : write_file(&porter);
    g_free(porter.access_types);
    if (!porter.is_too_deep)
        return file;
    g_ptr_array_add(refusals, g_strdup("its loops or branches are nested more deeply than Python allows"));
    g_string_free(file, TRUE);
    return NULL;
}

GString *port_to_python(const Program *program, PortOptions options, GPtrArray *refusals) {
    g_autoptr(Structure) structure = structure_new(program);
    if (structure->routines->len)
        return port_structure(structure, options, refusals);
    g_ptr_array_add(refusals,
                    g_strdup(program->statement_count ? "it is too large or too tangled to structure"
                                                      : "it has no lines"));
    return NULL;
}
