#include "analyzer/views/xref.h"

#include <string.h>

static GArray *lines_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(LineNumber));
}

static void add_line(GArray *lines, LineNumber line) {
    if (lines->len == 0 || g_array_index(lines, LineNumber, lines->len - 1) != line)
        g_array_append_val(lines, line);
}

// Variables

enum {
    USE_LIMIT = 200 // of one variable, past which none is listed
};

static void add_access(XrefVariable *entry, const Access *access, LineNumber line) {
    if (access->vague || access->use == USE_MENTION) {
        add_line(entry->mentioned, line);
        return;
    }
    if (access->use == USE_DECLARE)
        add_line(entry->declared, line);
    if (access_writes(access))
        add_line(entry->written, line);
    if (access_reads(access))
        add_line(entry->read, line);
}

static void variable_clear(gpointer data) {
    XrefVariable *entry = data;
    g_array_unref(entry->declared);
    g_array_unref(entry->written);
    g_array_unref(entry->read);
    g_array_unref(entry->mentioned);
    value_facts_clear(&entry->values);
    for (guint i = 0; i < entry->uses->len; i++)
        value_facts_clear(&g_array_index(entry->uses, XrefUse, i).values);
    g_array_unref(entry->uses);
}

static void add_facts(Xref *xref, LiveRanges *live, XrefVariable *entry) {
    guint count = live_range_count(live, entry->id);
    entry->values = value_facts_of(&xref->analysis, live, entry->id, NO_LIVE_RANGE);
    entry->uses = g_array_new(FALSE, FALSE, sizeof(XrefUse));
    for (guint range = 0; count > 1 && count <= USE_LIMIT && range < count; range++) {
        XrefUse use = {live_range_lines(live, entry->id, range),
                       notes_live_range(xref->notes, live, xref->analysis.variables, entry->id, range),
                       value_facts_of(&xref->analysis, live, entry->id, range)};
        g_array_append_val(entry->uses, use);
    }
}

static int compare_variables(gconstpointer left, gconstpointer right) {
    return strcmp(((const XrefVariable *)left)->name, ((const XrefVariable *)right)->name);
}

static void list_variables(Xref *xref) {
    const Variables *variables = analysis_variables(&xref->analysis);
    xref->names = g_new(const char *, variables->count + 1);
    xref->variables = g_array_new(FALSE, FALSE, sizeof(XrefVariable));
    g_array_set_clear_func(xref->variables, variable_clear);
    LiveRanges *live = live_ranges_new(analysis_graph(&xref->analysis), analysis_dataflow(&xref->analysis));
    for (VariableId id = 0; id < variables->count; id++) {
        const Variable *variable = &variables->items[id];
        xref->names[id] = phrase_variable(&xref->analysis, id);
        XrefVariable entry = {id, xref->names[id], lines_new(), lines_new(), lines_new(), lines_new()};
        for (guint i = 0; i < variable->access_count; i++)
            add_access(&entry, variable->accesses[i], xref_line_of(xref, variable->accesses[i]->statement));
        add_facts(xref, live, &entry);
        g_array_append_val(xref->variables, entry);
    }
    live_ranges_free(live);
    g_array_sort(xref->variables, compare_variables);
}

// Lines

static void line_clear(gpointer entry) {
    g_array_unref(((XrefLine *)entry)->references);
}

static int compare_references(gconstpointer left, gconstpointer right) {
    const LineReference *one = left;
    const LineReference *other = right;
    return one->number != other->number ? (int)one->number - (int)other->number
                                        : (int)one->kind - (int)other->kind;
}

static void add_reference(Xref *xref, const LineReference *reference, bool exists) {
    GArray *lines = xref->lines;
    if (lines->len == 0 || g_array_index(lines, XrefLine, lines->len - 1).number != reference->number) {
        XrefLine entry = {reference->number, exists, g_array_new(FALSE, FALSE, sizeof(LineReference))};
        g_array_append_val(lines, entry);
    }
    GArray *known = g_array_index(lines, XrefLine, lines->len - 1).references;
    const LineReference *last = known->len ? &g_array_index(known, LineReference, known->len - 1) : NULL;
    if (!last || last->kind != reference->kind ||
        xref_line_of(xref, last->statement) != xref_line_of(xref, reference->statement))
        g_array_append_vals(known, reference, 1);
}

static void list_lines(Xref *xref) {
    g_autoptr(GArray) references = line_references_of(xref->program);
    g_array_sort(references, compare_references);
    xref->lines = g_array_new(FALSE, FALSE, sizeof(XrefLine));
    g_array_set_clear_func(xref->lines, line_clear);
    for (guint i = 0; i < references->len; i++) {
        const LineReference *reference = &g_array_index(references, LineReference, i);
        bool exists = program_find_line(xref->program, reference->number) != NULL;
        if (exists || (reference->reach == REACH_EXACTLY && span_length(reference->span) > 0))
            add_reference(xref, reference, exists);
    }
}

// Addresses

static void address_clear(gpointer entry) {
    for (MemoryAccessKind use = MEMORY_READ; use <= MEMORY_CALL; use++)
        g_array_unref(((XrefAddress *)entry)->lines[use]);
}

static XrefAddress *entry_for_address(GArray *addresses, const NamedAddress *named) {
    guint index = 0;
    while (index < addresses->len &&
           g_array_index(addresses, XrefAddress, index).named->address < named->address)
        index++;
    if (index == addresses->len || g_array_index(addresses, XrefAddress, index).named != named)
        g_array_insert_vals(addresses, index, &(XrefAddress){named, {lines_new(), lines_new(), lines_new()}},
                            1);
    return &g_array_index(addresses, XrefAddress, index);
}

static void list_addresses(Xref *xref) {
    xref->addresses = g_array_new(FALSE, FALSE, sizeof(XrefAddress));
    g_array_set_clear_func(xref->addresses, address_clear);
    FOR_EACH_MEMORY_ACCESS(access, analysis_variables(&xref->analysis)->memory) {
        const NamedAddress *named = memory_access_name(xref->program->dialect, access);
        if (named)
            add_line(entry_for_address(xref->addresses, named)->lines[access->use],
                     xref_line_of(xref, access->statement));
    }
}

Xref *xref_new(const Program *program, const Notes *notes) {
    Xref *xref = g_new(Xref, 1);
    *xref = (Xref){program, notes, analysis_start(program)};
    list_variables(xref);
    list_lines(xref);
    list_addresses(xref);
    xref->routines = routines_of(analysis_graph(&xref->analysis));
    xref->sections = sections_of(program);
    xref->observations = observations_of(&xref->analysis);
    return xref;
}

void xref_free(Xref *xref) {
    g_array_unref(xref->observations);
    g_array_unref(xref->sections);
    g_array_unref(xref->addresses);
    g_array_unref(xref->routines);
    g_array_unref(xref->lines);
    g_array_unref(xref->variables);
    g_free(xref->names);
    analysis_clear(&xref->analysis);
    g_free(xref);
}

LineNumber xref_routine_line(const Xref *xref, guint routine) {
    return xref_line_of(xref, g_array_index(xref->routines, ProgramRoutine, routine).entry);
}

const char *xref_routine_title(const Xref *xref, const ProgramRoutine *routine) {
    return notes_line(xref->notes, xref_line_of(xref, routine->entry)) ?: routine->title;
}

const char *xref_variable_note(const Xref *xref, VariableId id) {
    return notes_variable(xref->notes, xref->analysis.variables, id);
}

GArray *xref_lines_of(const Xref *xref, const GArray *statements) {
    GArray *lines = lines_new();
    for (guint i = 0; i < statements->len; i++)
        add_line(lines, xref_line_of(xref, g_array_index(statements, StatementId, i)));
    return lines;
}

static int compare_names(gconstpointer left, gconstpointer right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

GPtrArray *xref_names_of(const Xref *xref, const GArray *ids) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < ids->len; i++)
        g_ptr_array_add(names, (char *)xref->names[g_array_index(ids, VariableId, i)]);
    g_ptr_array_sort(names, compare_names);
    return names;
}

// The same in words

const char *xref_part_title(XrefPart part) {
    static const char *const titles[] = {"Variables", "Lines", "Subroutines", "Addresses", "Facts"};
    return titles[part];
}

static void item_clear(gpointer item) {
    g_free(((XrefItem *)item)->text);
}

static void row_clear(gpointer row) {
    g_array_unref(((XrefRow *)row)->items);
}

static void entry_clear(gpointer data) {
    XrefEntry *entry = data;
    g_free(entry->heading.text);
    g_free(entry->remark);
    g_array_unref(entry->rows);
}

static GArray *owning_array(guint size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

static XrefItem line_item(LineNumber line) {
    return (XrefItem){g_strdup_printf("%u", line), line};
}

static XrefEntry entry_new(XrefItem heading, const char *remark) {
    return (XrefEntry){heading, g_strdup(remark), owning_array(sizeof(XrefRow), row_clear)};
}

// Starts a row if the last has another label.
static void add_item(XrefEntry *entry, const char *label, XrefItem item) {
    GArray *rows = entry->rows;
    if (rows->len == 0 || !g_str_equal(g_array_index(rows, XrefRow, rows->len - 1).label, label))
        g_array_append_vals(rows, &(XrefRow){label, owning_array(sizeof(XrefItem), item_clear)}, 1);
    g_array_append_val(g_array_index(rows, XrefRow, rows->len - 1).items, item);
}

static void add_lines(XrefEntry *entry, const char *label, const GArray *lines) {
    for (guint i = 0; i < lines->len; i++)
        add_item(entry, label, line_item(g_array_index(lines, LineNumber, i)));
}

static void add_statements(XrefEntry *entry, const Xref *xref, const char *label, const GArray *statements) {
    g_autoptr(GArray) lines = xref_lines_of(xref, statements);
    add_lines(entry, label, lines);
}

static void add_names(XrefEntry *entry, const Xref *xref, const char *label, const GArray *ids) {
    g_autoptr(GPtrArray) names = xref_names_of(xref, ids);
    for (guint i = 0; i < names->len; i++)
        add_item(entry, label, (XrefItem){g_strdup(names->pdata[i]), NO_LINE});
}

static XrefItem lines_item(LineRange lines) {
    return lines.first == lines.last
               ? line_item(lines.first)
               : (XrefItem){g_strdup_printf("%u-%u", lines.first, lines.last), lines.first};
}

static void add_use(XrefEntry *entry, const XrefUse *use) {
    g_autofree char *values = value_facts_describe(&use->values);
    g_array_append_vals(entry->rows, &(XrefRow){"one use", owning_array(sizeof(XrefItem), item_clear)}, 1);
    add_item(entry, "one use", lines_item(use->lines));
    if (use->note || values)
        add_item(
            entry, "one use",
            (XrefItem){g_strconcat(use->note ?: "", use->note && values ? "; " : "", values, NULL), NO_LINE});
}

static XrefEntry variable_entry(const Xref *xref, guint index) {
    const XrefVariable *source = &g_array_index(xref->variables, XrefVariable, index);
    bool is_function = xref->analysis.variables->items[source->id].kind == VARIABLE_FUNCTION;
    XrefEntry entry =
        entry_new((XrefItem){g_strdup(source->name), NO_LINE}, xref_variable_note(xref, source->id));
    add_lines(&entry, "DIM in", source->declared);
    add_lines(&entry, is_function ? "DEF in" : "set in", source->written);
    add_lines(&entry, is_function ? "used in" : "read in", source->read);
    add_lines(&entry, "named in", source->mentioned);
    char *values = source->uses->len == 0 ? value_facts_describe(&source->values) : NULL;
    if (values)
        add_item(&entry, "is", (XrefItem){values, NO_LINE});
    for (guint i = 0; i < source->uses->len; i++)
        add_use(&entry, &g_array_index(source->uses, XrefUse, i));
    return entry;
}

static XrefEntry line_entry(const Xref *xref, guint index) {
    static const char *const labels[] = {
        [REFERENCE_GOTO] = "GOTO from",     [REFERENCE_GOSUB] = "GOSUB from",
        [REFERENCE_TRAP] = "trap set in",   [REFERENCE_RETURN] = "RETURN from",
        [REFERENCE_RESUME] = "RESUME from", [REFERENCE_RESTORE] = "RESTORE in",
        [REFERENCE_RUN] = "RUN from",       [REFERENCE_ERL] = "ERL test in",
        [REFERENCE_EDITING] = "named in",   [REFERENCE_BROKEN] = "named in",
    };
    const XrefLine *source = &g_array_index(xref->lines, XrefLine, index);
    XrefEntry entry =
        entry_new(line_item(source->number),
                  source->exists ? notes_line(xref->notes, source->number) : "there is no such line");
    entry.heading.line = source->exists ? source->number : NO_LINE;
    for (guint i = 0; i < source->references->len; i++) {
        const LineReference *reference = &g_array_index(source->references, LineReference, i);
        add_item(&entry, labels[reference->kind], line_item(xref_line_of(xref, reference->statement)));
    }
    return entry;
}

static void add_runs(XrefEntry *entry, const Program *program, const GArray *runs) {
    for (guint i = 0; i < runs->len; i++) {
        LineNumber first = program->lines[g_array_index(runs, LineRun, i).first].number;
        LineNumber last = program->lines[g_array_index(runs, LineRun, i).last].number;
        add_item(entry, "lines", lines_item((LineRange){first, last}));
    }
}

static XrefEntry routine_entry(const Xref *xref, guint index) {
    const ProgramRoutine *routine = &g_array_index(xref->routines, ProgramRoutine, index);
    LineNumber line = xref_routine_line(xref, index);
    XrefEntry entry = entry_new(
        routine->kind == ROUTINE_MAIN ? (XrefItem){g_strdup("main"), line} : line_item(line),
        routine->is_followed ? xref_routine_title(xref, routine) : "not followed: the listing is too large");
    add_runs(&entry, xref->program, routine->runs);
    add_statements(&entry, xref, routine->kind == ROUTINE_HANDLER ? "trap set in" : "called from",
                   routine->callers);
    for (guint i = 0; i < routine->calls->len; i++)
        add_item(&entry, "calls",
                 line_item(xref_routine_line(xref, g_array_index(routine->calls, guint, i))));
    add_statements(&entry, xref, "leaves for", routine->leaves);
    add_names(&entry, xref, "reads", routine->own.reads);
    add_names(&entry, xref, "changes", routine->own.changes);
    add_names(&entry, xref, "its calls read", routine->further.reads);
    add_names(&entry, xref, "its calls change", routine->further.changes);
    return entry;
}

static XrefEntry address_entry(const Xref *xref, guint index) {
    const XrefAddress *source = &g_array_index(xref->addresses, XrefAddress, index);
    const NamedAddress *named = source->named;
    g_autofree char *remark =
        named->size > 1 ? g_strdup_printf("%s, to %u", named->name, named->address + named->size - 1)
                        : g_strdup(named->name);
    XrefEntry entry = entry_new((XrefItem){g_strdup_printf("%u", named->address), NO_LINE}, remark);
    add_lines(&entry, "set in", source->lines[MEMORY_WRITE]);
    add_lines(&entry, "read in", source->lines[MEMORY_READ]);
    add_lines(&entry, "called in", source->lines[MEMORY_CALL]);
    return entry;
}

// The sections come first.
static XrefEntry fact_entry(const Xref *xref, guint index) {
    if (index >= xref->sections->len) {
        const Observation *source =
            &g_array_index(xref->observations, Observation, index - xref->sections->len);
        return entry_new(line_item(xref_line_of(xref, source->statement)), source->text);
    }
    const Section *source = &g_array_index(xref->sections, Section, index);
    g_autofree char *remark = g_strconcat("a section", source->title ? ": " : "", source->title, NULL);
    return entry_new(lines_item(section_lines(xref->program, source)), remark);
}

guint xref_count(const Xref *xref, XrefPart part) {
    const GArray *sources[] = {xref->variables, xref->lines, xref->routines, xref->addresses,
                               xref->observations};
    return sources[part]->len + (part == XREF_FACTS ? xref->sections->len : 0);
}

GArray *xref_entries(const Xref *xref, XrefPart part) {
    static XrefEntry (*const makers[])(const Xref *xref, guint index) = {
        variable_entry, line_entry, routine_entry, address_entry, fact_entry};
    GArray *entries = owning_array(sizeof(XrefEntry), entry_clear);
    for (guint i = 0; i < xref_count(xref, part); i++) {
        XrefEntry entry = makers[part](xref, i);
        g_array_append_val(entries, entry);
    }
    return entries;
}
