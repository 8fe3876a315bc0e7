// The user's notes on a listing: how they are held, how they follow its lines through edits, and their file.
#include "analyzer/views/notes.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/flow/references.h"
#include "analyzer/lint/settings.h"
#include "base/file.h"

// A hash that renumbering leaves as it is. 0 is none.
typedef guint32 Fingerprint;

// What a person wrote in one group of the file. Each part may be NULL.
typedef struct {
    char *text;  // as it is shown: the values of its rows, joined
    char *above; // the `#` rows just above the group's name
    char *rows;  // its `#` rows and its `comment=` or `name=` rows, as they stand
} Note;

typedef struct {
    LineNumber line;
    char
        *use; // NULL for a comment; "C" or "I 2" for the name of a variable's first or second use on the line
    Note note;
    guint place;       // the line's position in the program, from 1; 0 if there is no such line
    Fingerprint shape; // that of this line alone, or with its neighbours, which no other line had
    bool is_lost;      // its line is gone and the rest were renumbered, so its number means nothing
} LineNote;

struct Notes {
    GArray *lines;              // LineNote, by line, with the lost ones last
    GTree *variables;           // from "A$", "B()" or "FNC" to a Note
    Note heading;               // the remarks on the whole file
    Fingerprint shape, numbers; // of the program that they last followed: its text, and its lines' numbers
};

static void note_clear(Note *note) {
    g_free(note->text);
    g_free(note->above);
    g_free(note->rows);
}

static void note_free(gpointer note) {
    note_clear(note);
    g_free(note);
}

static void line_note_clear(gpointer line) {
    note_clear(&((LineNote *)line)->note);
    g_free(((LineNote *)line)->use);
}

static int compare_keys(gconstpointer left, gconstpointer right, G_GNUC_UNUSED gpointer data) {
    return strcmp(left, right);
}

Notes *notes_new(void) {
    Notes *notes = g_new0(Notes, 1);
    notes->lines = g_array_new(FALSE, FALSE, sizeof(LineNote));
    g_array_set_clear_func(notes->lines, line_note_clear);
    notes->variables = g_tree_new_full(compare_keys, NULL, g_free, note_free);
    return notes;
}

void notes_free(Notes *notes) {
    g_array_unref(notes->lines);
    g_tree_unref(notes->variables);
    note_clear(&notes->heading);
    g_free(notes);
}

bool notes_are_empty(const Notes *notes) {
    return !notes || (notes->lines->len == 0 && g_tree_nnodes(notes->variables) == 0);
}

// Valid, trimmed, and on one row.
static char *note_tidy(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *tidy = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(tidy, g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    return g_strstrip(g_string_free(tidy, FALSE));
}

static const char *note_text(const Note *note) {
    return note && note->text && *note->text ? note->text : NULL;
}

// Returns whether anything is left of the note.
static bool note_set(Note *note, const char *key, const char *text) {
    g_autofree char *tidy = note_tidy(text);
    if (*tidy && g_strcmp0(tidy, note->text) == 0)
        return true;
    g_auto(GStrv) old = g_strsplit(note->rows ?: "", "\n", 0);
    GString *rows = g_string_new(NULL);
    for (char **row = old; *row; row++) {
        if ((*row)[strspn(*row, " \t\f\v")] == '#')
            g_string_append_printf(rows, "%s\n", *row);
    }
    if (*tidy)
        g_string_append_printf(rows, "%s=%s\n", key, tidy);
    g_free(note->text);
    g_free(note->rows);
    *note = (Note){g_steal_pointer(&tidy), note->above, g_string_free(rows, FALSE)};
    return note->above || *note->rows;
}

// Lines

static int compare_notes(gconstpointer left, gconstpointer right) {
    const LineNote *one = left;
    const LineNote *other = right;
    return (one->is_lost - other->is_lost) ?: ((int)one->line - (int)other->line) ?: g_strcmp0(one->use, other->use);
}

static void notes_sort(Notes *notes) {
    g_array_sort(notes->lines, compare_notes);
}

static LineNote *find_line(const Notes *notes, LineNumber line, const char *use) {
    if (!notes || notes->lines->len == 0)
        return NULL;
    return bsearch(&(LineNote){line, (char *)use}, notes->lines->data, notes->lines->len, sizeof(LineNote),
                   compare_notes);
}

static const char *text_on_line(const Notes *notes, LineNumber line, const char *use) {
    const LineNote *found = find_line(notes, line, use);
    return found && found->place ? note_text(&found->note) : NULL;
}

static void set_on_line(Notes *notes, const Program *program, LineNumber line, const char *use,
                        const char *text) {
    notes_follow(notes, program);
    const LineNote *old = find_line(notes, line, use);
    guint index = old ? old - (const LineNote *)notes->lines->data : notes->lines->len;
    if (!old)
        g_array_append_vals(notes->lines, &(LineNote){line, g_strdup(use)}, 1);
    if (!note_set(&g_array_index(notes->lines, LineNote, index).note, use ? "name" : "comment", text))
        g_array_remove_index(notes->lines, index);
    notes_follow(notes, program);
}

const char *notes_line(const Notes *notes, LineNumber line) {
    return text_on_line(notes, line, NULL);
}

void notes_set_line(Notes *notes, const Program *program, LineNumber line, const char *text) {
    set_on_line(notes, program, line, NULL, text);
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
    return note_text(g_tree_lookup(notes->variables, key));
}

// The note under this key, which is made if there is none.
static Note *notes_add_variable(Notes *notes, const char *key) {
    if (!g_tree_lookup(notes->variables, key))
        g_tree_insert(notes->variables, g_strdup(key), g_new0(Note, 1));
    return g_tree_lookup(notes->variables, key);
}

void notes_set_variable(Notes *notes, const Variables *variables, VariableId variable, const char *text) {
    g_autofree char *key = find_key(notes, variables, variable);
    if (!note_set(notes_add_variable(notes, key), "name", text))
        g_tree_remove(notes->variables, key);
}

bool notes_name_uses(const Notes *notes) {
    for (guint i = 0; notes && i < notes->lines->len; i++) {
        if (g_array_index(notes->lines, LineNote, i).use)
            return true;
    }
    return false;
}

static char *use_key(const Variable *variable, guint ordinal) {
    g_autofree char *key = key_of(variable, variable->name->suffix);
    return ordinal > 1 ? g_strdup_printf("%s %u", key, ordinal) : g_steal_pointer(&key);
}

const char *notes_use(const Notes *notes, const Variables *variables, VariableId variable, UsePlace place) {
    g_autofree char *use = use_key(&variables->items[variable], place.ordinal);
    return text_on_line(notes, place.line, use);
}

void notes_set_use(Notes *notes, const Variables *variables, VariableId variable, UsePlace place,
                   const char *text) {
    g_autofree char *use = use_key(&variables->items[variable], place.ordinal);
    set_on_line(notes, variables->program, place.line, use, text);
}

// Finds commented lines again, whoever has changed the listing: typein, an editor, an undo, or RENUM.
//
// If only the numbers have changed, a line is known by its position. If only the text has, it is known by its
// number. If both have, it is known by its text, and failing that by its number, unless another
// comment shows that the lines were renumbered.

typedef struct {
    const Program *program;
    Fingerprint shape, numbers;
    Fingerprint *alone;   // for each line
    bool has_new_numbers; // a line that is known by its text has another number
    GHashTable *places; // from a Fingerprint to the place of the one line that has it, or to 0 if several do
} Fingerprints;

// FNV-1a. Files hold its results, so it can't change without a new version of their format.
static Fingerprint mix(Fingerprint shape, guint32 value) {
    return ((shape ?: 2166136261U) ^ value) * 16777619U ?: 1;
}

static Fingerprint mix_text(Fingerprint shape, const char *text, Span span) {
    for (guint32 at = span.start; at < span.end; at++) {
        if (!g_ascii_isspace(text[at]))
            shape = mix(shape, (guint8)g_ascii_toupper(text[at]));
    }
    return shape;
}

static void shape_lines(Fingerprints *shapes) {
    const Program *program = shapes->program;
    g_autoptr(GArray) references = line_references_of(program);
    guint next = 0;
    for (guint i = 0; i < program->line_count; i++) {
        SourceLine line = *program_source_line(program, &program->lines[i]);
        Fingerprint shape = 0;
        for (; next < references->len; next++) {
            const LineReference *reference = &g_array_index(references, LineReference, next);
            if (reference->statement >= program->lines[i].end)
                break;
            shape = mix_text(shape, program->text, (Span){line.body, reference->span.start});
            line.body = reference->span.end;
        }
        shapes->alone[i] = mix(mix_text(shape, program->text, (Span){line.body, line.span.end}), 0);
        shapes->shape = mix(shapes->shape, shapes->alone[i]);
        shapes->numbers = mix(shapes->numbers, line.number);
    }
}

static Fingerprint among_neighbours(const Fingerprints *shapes, guint index) {
    Fingerprint before = index > 0 ? shapes->alone[index - 1] : 0;
    return mix(mix(mix(0, before), shapes->alone[index]), shapes->alone[index + 1]);
}

static void record_place(Fingerprints *shapes, Fingerprint shape, guint place) {
    gpointer key = GUINT_TO_POINTER(shape);
    g_hash_table_insert(shapes->places, key,
                        GUINT_TO_POINTER(g_hash_table_contains(shapes->places, key) ? 0 : place));
}

static guint place_of_shape(const Fingerprints *shapes, Fingerprint shape) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(shapes->places, GUINT_TO_POINTER(shape)));
}

static guint place_of_number(const Program *program, LineNumber number) {
    const Line *line = program_find_line(program, number);
    return line ? line - program->lines + 1 : 0;
}

static bool is_only_renumbered(const Notes *notes, const Fingerprints *shapes) {
    return notes->shape == shapes->shape && notes->numbers != shapes->numbers;
}

static bool finds_new_numbers(const Notes *notes, const Fingerprints *shapes) {
    for (guint i = 0; i < notes->lines->len && notes->numbers != shapes->numbers; i++) {
        const LineNote *note = &g_array_index(notes->lines, LineNote, i);
        guint place = note->is_lost ? 0 : place_of_shape(shapes, note->shape);
        if (place && note->place && shapes->program->lines[place - 1].number != note->line)
            return true;
    }
    return false;
}

static guint find_place(const Notes *notes, const Fingerprints *shapes, const LineNote *note) {
    guint by_shape = place_of_shape(shapes, note->shape);
    guint by_number = place_of_number(shapes->program, note->line);
    if (note->is_lost)
        return by_shape;
    if (is_only_renumbered(notes, shapes))
        return note->place <= shapes->program->line_count ? note->place : 0;
    if (notes->numbers == shapes->numbers && by_number)
        return by_number;
    return by_shape || shapes->has_new_numbers ? by_shape : by_number;
}

static void anchor(LineNote *note, const Fingerprints *shapes, guint index) {
    Fingerprint wider = among_neighbours(shapes, index);
    note->line = shapes->program->lines[index].number;
    note->is_lost = false;
    note->shape = place_of_shape(shapes, shapes->alone[index]) ? shapes->alone[index]
                  : place_of_shape(shapes, wider)              ? wider
                                                               : 0;
}

// A line has one comment. Another that comes to claim it is kept, but lost.
static bool move_notes(Notes *notes, const Fingerprints *shapes) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool has_moved = false;
    for (guint i = 0; i < notes->lines->len; i++) {
        LineNote *note = &g_array_index(notes->lines, LineNote, i);
        LineNote old = *note;
        guint place = find_place(notes, shapes, note);
        note->place = g_hash_table_add(taken, g_strdup_printf("%u %s", place, note->use ?: "")) ? place : 0;
        if (note->place) {
            anchor(note, shapes, place - 1);
        } else if (place || is_only_renumbered(notes, shapes) || shapes->has_new_numbers) {
            note->is_lost = true;
        }
        has_moved |= note->line != old.line || note->is_lost != old.is_lost;
    }
    return has_moved;
}

bool notes_follow(Notes *notes, const Program *program) {
    if (notes->lines->len == 0) {
        notes->shape = notes->numbers = 0;
        return false;
    }
    g_autofree Fingerprint *alone = g_new0(Fingerprint, program->line_count + 1);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    Fingerprints shapes = {program, .alone = alone, .places = places};
    shape_lines(&shapes);
    for (guint i = 0; i < program->line_count; i++) {
        record_place(&shapes, alone[i], i + 1);
        record_place(&shapes, among_neighbours(&shapes, i), i + 1);
    }
    shapes.has_new_numbers = finds_new_numbers(notes, &shapes);
    bool has_moved = move_notes(notes, &shapes);
    notes->shape = shapes.shape;
    notes->numbers = shapes.numbers;
    notes_sort(notes);
    return has_moved;
}

// The notes' file, which people read, edit and keep under version control.
//
// It looks like a key file, but GKeyFile keeps only the last of a repeated key. Here every row that a person
// wrote is kept with its group and written back as it stands, and a row that can't be placed is an error.

#define HEADING "typein notes"

enum {
    FIRST_VERSION = 1,
    FORMAT_VERSION = 2, // added the names of uses; a file without any is written as the first
};

char *notes_path(const char *listing_path) {
    return g_strconcat(listing_path, ".notes", NULL);
}

// Reading

typedef struct {
    Notes *notes;
    char *group;          // the name of the one being read, or NULL before the first
    Note *note;           // that group's
    LineNote *line;       // the same, if the group is a line's
    const char *text_key; // "comment", "name" or NULL
    GString *remarks;     // the latest run of `#` rows, which belongs to the next group if that touches it
    GHashTable *lines;    // from a line's number and use to one more than the index of its latest group
    bool has_heading;
    gint64 version;
} NotesReader;

static void append(char **text, const char *separator, const char *more) {
    g_autofree char *old = *text;
    *text = g_strconcat(old ?: "", old && *old && *more ? separator : "", more, NULL);
}

static void take_remarks(NotesReader *reader, char **rows) {
    if (reader->remarks->len)
        append(rows, "", reader->remarks->str);
    g_string_truncate(reader->remarks, 0);
}

static void keep_remarks_in_group(NotesReader *reader) {
    take_remarks(reader, reader->note ? &reader->note->rows : &reader->notes->heading.above);
}

static bool start_line(NotesReader *reader, bool is_lost, GError **error) {
    g_auto(GStrv) parts = g_strsplit(strchr(reader->group, ' ') + 1, " variable ", 2);
    guint64 number = 0;
    if (!parts[0] || !g_ascii_string_to_unsigned(parts[0], 10, 0, G_MAXUINT16, &number, NULL))
        return collection_refuse(error, "[%s] doesn't end in a line's number", reader->group);
    GArray *lines = reader->notes->lines;
    g_autofree char *use = parts[1] ? g_strstrip(g_ascii_strup(parts[1], -1)) : NULL;
    g_autofree char *key = g_strdup_printf("%u %s", (guint)number, use ?: "");
    guint place = is_lost ? 0 : GPOINTER_TO_UINT(g_hash_table_lookup(reader->lines, key));
    if (!place)
        place = g_array_append_vals(lines,
                                    &(LineNote){is_lost ? 0 : number, g_strdup(use), .is_lost = is_lost}, 1)
                    ->len;
    if (!is_lost)
        g_hash_table_insert(reader->lines, g_steal_pointer(&key), GUINT_TO_POINTER(place));
    reader->line = &g_array_index(lines, LineNote, place - 1);
    reader->note = &reader->line->note;
    reader->text_key = use ? "name" : "comment";
    return true;
}

static bool start_group(NotesReader *reader, const char *row, GError **error) {
    g_free(reader->group);
    const char *group = reader->group = g_strndup(row + 1, strlen(row) - 2);
    reader->note = NULL;
    reader->line = NULL;
    reader->text_key = NULL;
    if (g_str_equal(group, HEADING)) {
        reader->has_heading = true;
        reader->note = &reader->notes->heading;
    } else if (g_str_has_prefix(group, "variable ")) {
        g_autofree char *key = g_strstrip(g_ascii_strup(strchr(group, ' '), -1));
        reader->note = notes_add_variable(reader->notes, key);
        reader->text_key = "name";
    } else if (!g_str_has_prefix(group, "line ") && !g_str_has_prefix(group, "lost ")) {
        return collection_refuse(error, "[%s] is neither [line NUMBER] nor [variable NAME]", group);
    } else if (!start_line(reader, g_str_has_prefix(group, "lost "), error)) {
        return false;
    }
    take_remarks(reader, &reader->note->above);
    return true;
}

// Where a number that typein wrote belongs, or NULL.
static guint32 *number_field(const NotesReader *reader, const char *key) {
    LineNote *line = reader->line;
    if (reader->note == &reader->notes->heading)
        return g_str_equal(key, "shape")     ? &reader->notes->shape
               : g_str_equal(key, "numbers") ? &reader->notes->numbers
                                             : NULL;
    return !line                                       ? NULL
           : g_str_equal(key, "shape")                 ? &line->shape
           : g_str_equal(key, "place")                 ? &line->place
           : g_str_equal(key, "line") && line->is_lost ? &line->line
                                                       : NULL;
}

// A value is taken as it stands, since a backslash is an operator to those who write these.
static bool read_key(NotesReader *reader, const char *row, GError **error) {
    g_autofree char *key = g_strstrip(g_strndup(row, strcspn(row, "=")));
    g_autofree char *value = note_tidy(strchr(row, '=') + 1);
    if (g_strcmp0(key, reader->text_key) == 0) {
        append(&reader->note->text, " ", value);
        append(&reader->note->rows, "", row);
        append(&reader->note->rows, "", "\n");
        return true;
    }
    guint64 number = 0;
    bool is_number = g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT32, &number, NULL);
    if (reader->note == &reader->notes->heading && g_str_equal(key, "version")) {
        reader->version = (gint64)number;
        return true;
    }
    guint32 *field = number_field(reader, key);
    if (!field)
        return collection_refuse(error, "[%s] has `%s`, which typein doesn't know", reader->group, key);
    *field = number;
    return is_number || collection_refuse(error, "`%s` in [%s] is not a number", key, reader->group);
}

static bool read_row(NotesReader *reader, const char *row, guint number, GError **error) {
    g_autofree char *bare = g_strstrip(g_strdup(row));
    if (*bare == '#') {
        g_string_append_printf(reader->remarks, "%s\n", row);
        return true;
    }
    if (*bare == '[' && g_str_has_suffix(bare, "]"))
        return start_group(reader, bare, error);
    keep_remarks_in_group(reader);
    if (*bare && (!reader->note || !strchr(bare, '=')))
        return collection_refuse(
            error, "it is damaged: row %u is not a [group], a key=value in one, or a # remark", number);
    return !*bare || read_key(reader, row, error);
}

// It reads on after a fault, since a newer version would be the cause of it.
static bool read_rows(Notes *notes, const char *text, GError **error) {
    g_autoptr(GString) remarks = g_string_new(NULL);
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GError) problem = NULL;
    NotesReader reader = {notes, .remarks = remarks, .lines = lines};
    g_auto(GStrv) rows = g_strsplit(text, "\n", 0);
    for (guint i = 0; rows[i]; i++)
        read_row(&reader, rows[i], i + 1, problem ? NULL : &problem);
    keep_remarks_in_group(&reader);
    g_free(reader.group);
    notes_sort(notes);
    if (!reader.has_heading)
        return collection_refuse(error, "it doesn't start with [" HEADING "]");
    return saved_version_check(reader.version, FORMAT_VERSION, error) &&
           (!problem || collection_refuse(error, "%s", problem->message));
}

static Notes *read_notes(const char *path, GError **error) {
    g_autoptr(Notes) notes = notes_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) // a dangling link is written through
        return g_steal_pointer(&notes);
    g_autofree char *text = saved_text_read(path, error);
    if (text && (g_utf8_validate(text, -1, NULL) || collection_refuse(error, "it is not in UTF-8")) &&
        read_rows(notes, text, error))
        return g_steal_pointer(&notes);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

Notes *notes_load(const char *listing_path, const Program *program, GError **error) {
    g_autofree char *path = notes_path(listing_path);
    Notes *notes = read_notes(path, error);
    if (notes)
        notes_follow(notes, program);
    return notes;
}

// Writing

static gboolean write_variable(gpointer key, gpointer value, gpointer out) {
    const Note *note = value;
    g_string_append_printf(out, "\n%s[variable %s]\n%s", note->above ?: "", (char *)key, note->rows ?: "");
    return FALSE;
}

static void write_lines(const Notes *notes, GString *out) {
    guint lost_count = 0;
    for (guint i = 0; i < notes->lines->len; i++) {
        const LineNote *line = &g_array_index(notes->lines, LineNote, i);
        g_string_append_printf(out, "\n%s[%s %u%s%s]\n", line->note.above ?: "",
                               line->is_lost ? "lost" : "line", line->is_lost ? ++lost_count : line->line,
                               line->use ? " variable " : "", line->use ?: "");
        if (line->is_lost)
            g_string_append_printf(out, "line=%u\n", line->line);
        g_string_append_printf(out, "%splace=%u\nshape=%u\n", line->note.rows ?: "", line->place,
                               line->shape);
    }
}

static char *write_notes(const Notes *notes) {
    GString *out = g_string_new(notes->heading.above);
    g_string_append_printf(out, "[" HEADING "]\nversion=%d\nshape=%u\nnumbers=%u\n%s",
                           notes_name_uses(notes) ? FORMAT_VERSION : FIRST_VERSION, notes->shape,
                           notes->numbers, notes->heading.rows ?: "");
    g_tree_foreach(notes->variables, write_variable, out);
    write_lines(notes, out);
    return g_string_free(out, FALSE);
}

char *notes_render(const Notes *notes, const char *listing_path, GError **error) {
    g_autofree char *path = notes_path(listing_path);
    g_autoptr(Notes) old = read_notes(path, error);
    if (!old)
        return NULL;
    g_autofree char *old_text = write_notes(old);
    g_autofree char *text = write_notes(notes);
    return g_str_equal(text, old_text) ? NULL : g_steal_pointer(&text);
}

bool notes_save(const Notes *notes, const char *listing_path, GError **error) {
    g_autoptr(GError) problem = NULL;
    g_autofree char *path = notes_path(listing_path);
    g_autofree char *text = notes_render(notes, listing_path, &problem);
    if (text)
        return files_write(&(FileContents){path, text, strlen(text)}, 1, error);
    if (!problem)
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

bool notes_may_copy_to(const char *listing_path, GError **error) {
    g_autofree char *path = notes_path(listing_path);
    return !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           collection_refuse(error, "%s is there already, so the notes were not copied", path);
}
