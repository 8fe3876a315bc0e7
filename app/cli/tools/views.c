// The commands that show a listing's structure. They only lay out what analyzer/views/ finds.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analyzer/views/dot.h"
#include "app/cli/tools/tool.h"
#include "base/json.h"
#include "grammars/families/library.h"

// The cross-reference for programs.

static JsonArray *set_array(JsonObject *object, const char *name) {
    JsonArray *array = json_array_new();
    json_object_set_array_member(object, name, array);
    return array;
}

static void set_lines(JsonObject *object, const char *name, const GArray *lines) {
    JsonArray *array = set_array(object, name);
    for (guint i = 0; i < lines->len; i++)
        json_array_add_int_element(array, g_array_index(lines, LineNumber, i));
}

static void set_statements(JsonObject *object, const char *name, const Xref *xref, const GArray *statements) {
    g_autoptr(GArray) lines = xref_lines_of(xref, statements);
    set_lines(object, name, lines);
}

static void set_names(JsonObject *object, const char *name, const Xref *xref, const GArray *ids) {
    g_autoptr(GPtrArray) names = xref_names_of(xref, ids);
    JsonArray *array = set_array(object, name);
    for (guint i = 0; i < names->len; i++)
        json_array_add_string_element(array, names->pdata[i]);
}

static void set_bound(JsonObject *object, const char *name, double bound) {
    if (isfinite(bound))
        json_object_set_double_member(object, name, bound);
    else
        json_object_set_null_member(object, name);
}

static void set_values(JsonObject *parent, const ValueFacts *facts) {
    JsonObject *object = facts->is_known ? json_object_new() : NULL;
    json_object_set_string_member(parent, "role", variable_role_name(facts->role));
    json_object_set_object_member(parent, "values", object);
    if (!object)
        return;
    set_bound(object, "low", range_low(facts->range));
    set_bound(object, "high", range_high(facts->range));
    json_object_set_boolean_member(object, "whole", facts->range.whole);
    JsonArray *few = facts->values ? set_array(object, "few") : NULL;
    for (guint i = 0; few && i < facts->values->len; i++)
        json_array_add_string_element(few, facts->values->pdata[i]);
}

static void set_uses(JsonObject *object, const GArray *uses) {
    JsonArray *array = set_array(object, "uses");
    for (guint i = 0; i < uses->len; i++) {
        const XrefUse *use = &g_array_index(uses, XrefUse, i);
        JsonObject *item = json_object_new();
        json_object_set_int_member(item, "line", use->lines.first);
        json_object_set_int_member(item, "last_line", use->lines.last);
        json_object_set_string_member(item, "note", use->note);
        set_values(item, &use->values);
        json_array_add_object_element(array, item);
    }
}

static void describe_variable(JsonObject *object, const Xref *xref, guint index) {
    const XrefVariable *entry = &g_array_index(xref->variables, XrefVariable, index);
    json_object_set_string_member(object, "name", entry->name);
    json_object_set_string_member(object, "note", xref_variable_note(xref, entry->id));
    set_lines(object, "declared", entry->declared);
    set_lines(object, "written", entry->written);
    set_lines(object, "read", entry->read);
    set_lines(object, "mentioned", entry->mentioned);
    set_values(object, &entry->values);
    set_uses(object, entry->uses);
}

static void describe_line(JsonObject *object, const Xref *xref, guint index) {
    const XrefLine *entry = &g_array_index(xref->lines, XrefLine, index);
    json_object_set_int_member(object, "line", entry->number);
    json_object_set_boolean_member(object, "exists", entry->exists);
    json_object_set_string_member(object, "note", notes_line(xref->notes, entry->number));
    JsonArray *references = set_array(object, "references");
    for (guint i = 0; i < entry->references->len; i++) {
        const LineReference *reference = &g_array_index(entry->references, LineReference, i);
        JsonObject *item = json_object_new();
        json_object_set_int_member(item, "line", xref_line_of(xref, reference->statement));
        json_object_set_string_member(item, "kind", reference_kind_name(reference->kind));
        json_array_add_object_element(references, item);
    }
}

static void set_runs(JsonObject *object, const Program *program, const GArray *runs) {
    JsonArray *array = set_array(object, "lines");
    for (guint i = 0; i < runs->len; i++) {
        JsonArray *ends = json_array_new();
        json_array_add_int_element(ends, program->lines[g_array_index(runs, LineRun, i).first].number);
        json_array_add_int_element(ends, program->lines[g_array_index(runs, LineRun, i).last].number);
        json_array_add_array_element(array, ends);
    }
}

static void describe_routine(JsonObject *object, const Xref *xref, guint index) {
    const ProgramRoutine *routine = &g_array_index(xref->routines, ProgramRoutine, index);
    json_object_set_int_member(object, "line", xref_routine_line(xref, index));
    json_object_set_string_member(object, "kind", routine_kind_name(routine->kind));
    json_object_set_string_member(object, "title", xref_routine_title(xref, routine));
    json_object_set_boolean_member(object, "followed", routine->is_followed);
    set_runs(object, xref->program, routine->runs);
    set_statements(object, "callers", xref, routine->callers);
    JsonArray *calls = set_array(object, "calls");
    for (guint i = 0; i < routine->calls->len; i++)
        json_array_add_int_element(calls, xref_routine_line(xref, g_array_index(routine->calls, guint, i)));
    set_statements(object, "leaves_for", xref, routine->leaves);
    set_names(object, "reads", xref, routine->own.reads);
    set_names(object, "changes", xref, routine->own.changes);
    set_names(object, "calls_read", xref, routine->further.reads);
    set_names(object, "calls_change", xref, routine->further.changes);
}

static void describe_address(JsonObject *object, const Xref *xref, guint index) {
    const XrefAddress *entry = &g_array_index(xref->addresses, XrefAddress, index);
    json_object_set_int_member(object, "address", entry->named->address);
    json_object_set_int_member(object, "size", entry->named->size);
    json_object_set_string_member(object, "name", entry->named->name);
    set_lines(object, "written", entry->lines[MEMORY_WRITE]);
    set_lines(object, "read", entry->lines[MEMORY_READ]);
    set_lines(object, "called", entry->lines[MEMORY_CALL]);
}

static void describe_fact(JsonObject *object, const Xref *xref, guint index) {
    if (index < xref->sections->len) {
        const Section *section = &g_array_index(xref->sections, Section, index);
        json_object_set_string_member(object, "kind", "section");
        json_object_set_int_member(object, "line", section_lines(xref->program, section).first);
        json_object_set_int_member(object, "last_line", section_lines(xref->program, section).last);
        json_object_set_string_member(object, "text", section->title);
        return;
    }
    const Observation *observation =
        &g_array_index(xref->observations, Observation, index - xref->sections->len);
    json_object_set_string_member(object, "kind", observation_kind_name(observation->kind));
    json_object_set_int_member(object, "line", xref_line_of(xref, observation->statement));
    json_object_set_string_member(object, "text", observation->text);
}

static void set_part(JsonObject *root, const Xref *xref, XrefPart part) {
    static const char *const names[] = {"variables", "lines", "subroutines", "addresses", "facts"};
    static void (*const describers[])(JsonObject * object, const Xref *xref, guint index) = {
        describe_variable, describe_line, describe_routine, describe_address, describe_fact};
    JsonArray *array = set_array(root, names[part]);
    for (guint i = 0; i < xref_count(xref, part); i++) {
        JsonObject *object = json_object_new();
        describers[part](object, xref, i);
        json_array_add_object_element(array, object);
    }
}

//  `parts` has a bit for each XrefPart.
static void print_xref_json(const Xref *xref, const char *path, guint parts) {
    g_autoptr(JsonObject) root = json_object_new();
    g_autofree char *label = utf8_printable(path);
    json_object_set_int_member(root, "version", 1);
    json_object_set_string_member(root, "path", label);
    json_object_set_string_member(root, "dialect", xref->program->dialect->name);
    for (XrefPart part = 0; part < XREF_PART_COUNT; part++) {
        if (parts >> part & 1)
            set_part(root, xref, part);
    }
    command_print_json(root);
}

// typein xref

enum {
    PAGE_WIDTH = 100,
    HEADING_WIDTH = 8
};

// `column` is where the row has got to, and the label starts at HEADING_WIDTH.
static void print_row(const XrefRow *row, int column, int label_width) {
    column += printf("%*s%-*s", HEADING_WIDTH - column, "", label_width, row->label);
    for (guint i = 0; i < row->items->len; i++) {
        const char *text = g_array_index(row->items, XrefItem, i).text;
        if (i > 0 && column + strlen(text) >= PAGE_WIDTH)
            column = printf("\n%*s", HEADING_WIDTH + label_width, "") - 1;
        column += printf(" %s", text);
    }
    putchar('\n');
}

static void print_entry(const XrefEntry *entry, int label_width) {
    int column = printf("%s", entry->heading.text);
    if (entry->remark)
        printf("%*s%s", MAX(HEADING_WIDTH - column, 2), "", entry->remark);
    if (entry->remark || column >= HEADING_WIDTH || entry->rows->len == 0) {
        putchar('\n');
        column = 0;
    }
    for (guint i = 0; i < entry->rows->len; i++)
        print_row(&g_array_index(entry->rows, XrefRow, i), i == 0 ? column : 0, label_width);
}

static int widest_label(const GArray *entries) {
    size_t widest = 0;
    for (guint i = 0; i < entries->len; i++) {
        const GArray *rows = g_array_index(entries, XrefEntry, i).rows;
        for (guint row = 0; row < rows->len; row++)
            widest = MAX(widest, strlen(g_array_index(rows, XrefRow, row).label));
    }
    return (int)widest;
}

static void print_text(const Xref *xref, guint parts) {
    const char *gap = "";
    for (XrefPart part = 0; part < XREF_PART_COUNT; part++) {
        // Many listings have no addresses or facts, so those parts are left out unless they are asked for.
        if (!(parts >> part & 1) ||
            (part >= XREF_ADDRESSES && parts == G_MAXUINT && xref_count(xref, part) == 0))
            continue;
        g_autoptr(GArray) entries = xref_entries(xref, part);
        int label_width = widest_label(entries) + 1;
        printf("%s%s%s\n", gap, xref_part_title(part), entries->len ? "\n" : ": none");
        for (guint i = 0; i < entries->len; i++)
            print_entry(&g_array_index(entries, XrefEntry, i), label_width);
        gap = "\n";
    }
}

int command_xref(int argc, char **argv) {
    gboolean wanted[XREF_PART_COUNT] = {0};
    g_autofree char *format = NULL;
    g_autofree char *library = NULL;
    Settings settings = {0};
    const GOptionEntry options[] = {
        {"variables", 0, 0, G_OPTION_ARG_NONE, &wanted[XREF_VARIABLES],
         "The lines that set and read each variable, and what it can hold"},
        {"lines", 0, 0, G_OPTION_ARG_NONE, &wanted[XREF_LINES], "The lines that refer to each line"},
        {"subroutines", 0, 0, G_OPTION_ARG_NONE, &wanted[XREF_SUBROUTINES],
         "What each subroutine calls, reads and changes"},
        {"addresses", 0, 0, G_OPTION_ARG_NONE, &wanted[XREF_ADDRESSES],
         "The lines that PEEK, POKE and call each named address"},
        {"facts", 0, 0, G_OPTION_ARG_NONE, &wanted[XREF_FACTS],
         "Sections, needless work, and the answers that each question tells apart"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "text or json", "NAME"},
        LIBRARY_OPTION(&library),
        {0},
    };
    const char *summary = "Cross-reference a listing: all its parts, or those that are named.";
    if (!command_parse((CommandSyntax){"FILE", summary, options, &settings.load}, &argc, &argv))
        return STATUS_TROUBLE;
    if (argc != 2)
        return command_fail("xref takes one file, or - for standard input");
    bool is_json = g_strcmp0(format, "json") == 0;
    if (format && !is_json && !g_str_equal(format, "text"))
        return command_fail("there is no format `%s`; the formats are text and json", format);
    g_autoptr(Program) own =
        command_find_library(library, argv[1], &settings) ? command_load(argv[1], settings.load) : NULL;
    if (!own)
        return STATUS_TROUBLE;
    g_autoptr(Program) program = program_link(own, settings.load.library);
    guint parts = 0;
    for (XrefPart part = 0; part < XREF_PART_COUNT; part++)
        parts |= wanted[part] << part;
    warn_of_syntax_errors(argv[1], own);
    g_autoptr(Notes) notes = load_notes(argv[1], own);
    g_autoptr(Xref) xref = xref_new(program, notes);
    if (is_json)
        print_xref_json(xref, argv[1], parts ?: G_MAXUINT);
    else
        print_text(xref, parts ?: G_MAXUINT);
    return 0;
}

// typein graph

int command_graph(int argc, char **argv) {
    gboolean calls = FALSE;
    gboolean flow = FALSE;
    g_autofree char *lines = NULL;
    g_autofree char *library = NULL;
    Settings settings = {0};
    const GOptionEntry options[] = {
        {"calls", 0, 0, G_OPTION_ARG_NONE, &calls, "Which subroutine calls which; the default"},
        {"flow", 0, 0, G_OPTION_ARG_NONE, &flow, "A flowchart of the lines"},
        {"lines", 'l', 0, G_OPTION_ARG_STRING, &lines, "A flowchart of only these, such as 100-200", "RANGE"},
        LIBRARY_OPTION(&library),
        {0},
    };
    const char *summary =
        "Print a listing's calls or flow for Graphviz: typein graph GAME.BAS | dot -Tsvg >game.svg";
    LineRange range;
    if (!command_parse((CommandSyntax){"FILE", summary, options, &settings.load}, &argc, &argv) ||
        !parse_range(lines, &range))
        return STATUS_TROUBLE;
    if (argc != 2)
        return command_fail("graph takes one file, or - for standard input");
    if (calls && (flow || lines))
        return command_fail("--calls goes with neither --flow nor --lines");
    g_autoptr(Program) own =
        command_find_library(library, argv[1], &settings) ? command_load(argv[1], settings.load) : NULL;
    if (!own)
        return STATUS_TROUBLE;
    g_autoptr(Program) program = program_link(own, settings.load.library);
    if (program_line_from(program, range.first) == program_line_from(program, range.last + 1))
        return command_fail("%s: there is no line in %s", argv[1], lines);
    warn_of_syntax_errors(argv[1], own);
    g_autoptr(Notes) notes = load_notes(argv[1], own);
    g_autoptr(Xref) xref = xref_new(program, notes);
    g_autoptr(GString) dot = flow || lines ? dot_of_flow(xref, range) : dot_of_calls(xref);
    fputs(dot->str, stdout);
    return 0;
}
