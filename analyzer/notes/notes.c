#include <stdlib.h>
#include <string.h>

#include "analyzer/notes/private.h"

static void line_note_clear(gpointer note) {
    g_free(((LineNote *)note)->text);
}

static int compare_keys(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer data) {
    return strcmp(left, right);
}

Notes *notes_new(void) {
    Notes *notes = g_new0(Notes, 1);
    notes->lines = g_array_new(FALSE, FALSE, sizeof(LineNote));
    g_array_set_clear_func(notes->lines, line_note_clear);
    notes->variables = g_tree_new_full(compare_keys, NULL, g_free, g_free);
    return notes;
}

void notes_free(Notes *notes) {
    g_array_unref(notes->lines);
    g_tree_unref(notes->variables);
    g_free(notes);
}

bool notes_are_empty(const Notes *notes) {
    return !notes || (notes->lines->len == 0 && g_tree_nnodes(notes->variables) == 0);
}

char *note_tidy(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *tidy = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(tidy, g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    return g_strstrip(g_string_free(tidy, FALSE));
}

// Lines

static int compare_notes(gconstpointer left, gconstpointer right) {
    const LineNote *one = left;
    const LineNote *other = right;
    return one->is_lost != other->is_lost ? one->is_lost - other->is_lost : (int)one->line - (int)other->line;
}

void notes_sort(Notes *notes) {
    g_array_sort(notes->lines, compare_notes);
}

static LineNote *find_line(const Notes *notes, LineNumber line) {
    if (!notes || notes->lines->len == 0)
        return NULL;
    return bsearch(&(LineNote){line}, notes->lines->data, notes->lines->len, sizeof(LineNote), compare_notes);
}

const char *notes_line(const Notes *notes, LineNumber line) {
    const LineNote *note = find_line(notes, line);
    return note && note->place ? note->text : NULL;
}

void notes_set_line(Notes *notes, const Program *program, LineNumber line, const char *text) {
    notes_follow(notes, program);
    const LineNote *old = find_line(notes, line);
    if (old)
        g_array_remove_index(notes->lines, old - (const LineNote *)notes->lines->data);
    g_autofree char *tidy = note_tidy(text);
    if (*tidy)
        g_array_append_vals(notes->lines, &(LineNote){line, g_steal_pointer(&tidy)}, 1);
    notes_follow(notes, program);
}

// Variables

static char *key_of(const Variable *variable, char suffix) {
    return g_strconcat(variable->kind == VARIABLE_FUNCTION ? "FN" : "", variable->name->stem,
                       (char[]){suffix, 0}, variable->kind == VARIABLE_ARRAY ? "()" : "", NULL);
}

// A and A! may be one variable, whose note is under either name.
static char *find_key(const Notes *notes, const Variables *variables, VariableId id) {
    static const char suffixes[] = {
        [TYPE_INTEGER] = '%', [TYPE_SINGLE] = '!', [TYPE_DOUBLE] = '#', [TYPE_STRING] = '$'};
    const Variable *variable = &variables->items[id];
    bool may_be_bare = variables->letter_types[variable->name->stem[0] - 'A'] == variable->type;
    g_autofree char *other =
        key_of(variable, variable->name->suffix && may_be_bare ? 0 : suffixes[variable->type]);
    return g_tree_lookup(notes->variables, other) ? g_steal_pointer(&other)
                                                  : key_of(variable, variable->name->suffix);
}

const char *notes_variable(const Notes *notes, const Variables *variables, VariableId variable) {
    if (!notes || variable == NO_VARIABLE)
        return NULL;
    g_autofree char *key = find_key(notes, variables, variable);
    return g_tree_lookup(notes->variables, key);
}

void notes_set_variable(Notes *notes, const Variables *variables, VariableId variable, const char *text) {
    g_autofree char *key = find_key(notes, variables, variable);
    g_autofree char *tidy = note_tidy(text);
    if (*tidy)
        g_tree_replace(notes->variables, g_steal_pointer(&key), g_steal_pointer(&tidy));
    else
        g_tree_remove(notes->variables, key);
}
