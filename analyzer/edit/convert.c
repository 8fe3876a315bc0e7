#include "analyzer/edit/convert.h"

#include <string.h>

#include "grammars/families/families.h"
#include "grammars/listing/image.h"
#include "grammars/parse/lexemes.h"

// Several machines' formats may have one extension, and the program's own comes first.
const Format *format_for_path(const Program *program, const char *path) {
    g_autofree char *name = g_ascii_strdown(path, -1);
    const Format *format, *other = NULL;
    for (guint i = 0; (format = format_at(i)); i++) {
        if (!format->extension || !g_str_has_suffix(name, format->extension))
            continue;
        if (format_suits_dialect(format, program->dialect) &&
            (!format->shares_extension || program->listing->format == &format_text))
            return format;
        other = other || format->shares_extension ? other : format;
    }
    return other ?: &format_text;
}

static bool parses(const Program *program, const Line *line) {
    for (StatementId id = line->first; id < line->end; id++) {
        if (program->statements[id].kind == STMT_INVALID)
            return false;
    }
    return true;
}

// NULL if the format's dialect makes less sense of the listing than its own does.
static Program *read_for_format(Program *program, bool is_detected, const Format *format,
                                Problems *problems) {
    if (format_suits_dialect(format, program->dialect))
        return program_ref(program);
    const Dialect *dialect = format->dialects[0];
    if (!is_detected || program->listing->format != &format_text) {
        problems_refuse(problems, "%s can't hold a program for %s", format->description,
                        program->dialect->machine);
        return NULL;
    }
    g_autoptr(Program) other = program_parse(program->listing, dialect);
    for (guint i = 0; i < program->line_count; i++) {
        if (parses(program, &program->lines[i]) && !parses(other, &other->lines[i])) {
            problems_refuse(problems,
                            "it is written for %s, and line %u is a syntax error for %s; `typein lint "
                            "--portable-to %s` lists what to change",
                            program->dialect->machine, program->lines[i].number, dialect->machine,
                            dialect->name);
            return NULL;
        }
    }
    return g_steal_pointer(&other);
}

static void check_numbers(const Program *program, const Format *format, Problems *problems) {
    LineNumber last = program->line_count ? program->lines[program->line_count - 1].number : 0;
    if (format != &format_text && last > program->dialect->last_line_number)
        problems_caution(problems, "line %u is past the last that %s lets one type or jump to", last,
                         program->dialect->machine);
    if (format->largest_program && program_stored_size(program) > format->largest_program)
        problems_refuse(problems, "%s", format->too_large);
}

static Number value_of(const Program *program, Span span) {
    const Number *stored = listing_constant_at(program->listing, span.start);
    Number number;
    number_read(program->dialect->numbers, program->text + span.start, span_length(span), &number, NULL);
    return stored ? *stored : number;
}

// What is left of it once the format's own runtime are taken away: case, `?`, and the CR after a line feed.
static GString *essence_of(const Program *program, const Lexeme *lexeme) {
    GString *essence = g_string_new(NULL);
    bool is_text =
        lexeme->kind == LEXEME_STRING || lexeme->kind == LEXEME_DATA || lexeme->kind == LEXEME_REMARK;
    bool is_before_words = lexeme->keyword == KW_REM;
    for (guint32 at = lexeme->span.start; lexeme->kind != LEXEME_KEYWORD && at < lexeme->span.end; at++) {
        char byte = program->text[at];
        if (is_before_words)
            is_before_words = g_ascii_toupper(byte) != 'M';
        else if (byte != '\r')
            g_string_append_c(essence, is_text ? byte : g_ascii_toupper(byte));
    }
    return essence;
}

static bool is_same_lexeme(const Program *before, const Lexeme *old, const Program *after,
                           const Lexeme *new) {
    if (!new || old->kind != new->kind || old->keyword != new->keyword)
        return false;
    g_autoptr(GString) old_essence = essence_of(before, old);
    g_autoptr(GString) new_essence = essence_of(after, new);
    return g_string_equal(old_essence, new_essence) ||
           (old->kind == LEXEME_NUMBER &&
            number_compare(value_of(before, old->span), value_of(after, new->span)) == 0);
}

static GArray *lexemes_in_line(const Program *program, guint index) {
    const SourceLine *line = program_source_line(program, &program->lines[index]);
    return lexemes_of(program->dialect, program->text, (Span){line->body, line->span.end});
}

static bool is_same_line(const Program *before, const Program *after, guint index) {
    g_autoptr(GArray) old = lexemes_in_line(before, index);
    g_autoptr(GArray) new = lexemes_in_line(after, index);
    bool is_same = old->len == new->len;
    for (int i = 0; is_same && i < (int)old->len; i++)
        is_same = is_same_lexeme(before, lexeme_at(old, i), after, lexeme_at(new, i));
    return is_same;
}

// Where a character has many spellings, lines are compared as they are stored.
static GPtrArray *stored_lines(const Program *program) {
    enum {
        HEAD_BYTES = 4
    };
    if (!program || !program->dialect->notation)
        return NULL;
    ProgramImage *image = program_image_new(program->listing, program->dialect, 0);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (guint at = HEAD_BYTES; at < image->bytes->len;) {
        char *line = g_strndup((const char *)image->bytes->data + at,
                               strnlen((const char *)image->bytes->data + at, image->bytes->len - at));
        g_ptr_array_add(lines, line);
        at += strlen(line) + 1 + HEAD_BYTES;
    }
    program_image_unref(image);
    return lines;
}

static void check_same(const Program *before, const Program *after, const Format *format,
                       Problems *problems) {
    g_autoptr(GPtrArray) old = stored_lines(before);
    g_autoptr(GPtrArray) new = stored_lines(after);
    for (guint i = 0; i < before->line_count; i++) {
        bool is_there = after && i < after->line_count && after->lines[i].number == before->lines[i].number;
        if (!is_there || !(old ? i < MIN(old->len, new->len) && g_str_equal(old->pdata[i], new->pdata[i])
                               : is_same_line(before, after, i)))
            problems_refuse(problems, "line %u would read differently as %s", before->lines[i].number,
                            format->description);
        if (!is_there)
            return;
    }
    if (after && after->line_count > before->line_count && !problems_stand(problems))
        problems_refuse(problems, "it would gain lines as %s", format->description);
}

static void check_lines(const Program *program, const Format *format, Problems *problems) {
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        if (span_length(line->span) > LINE_MAX_BYTES)
            problems_refuse(problems, "line %u is over %d bytes long", line->number, LINE_MAX_BYTES);
        else if (format != &format_text &&
                 memchr(program->text + line->span.start, 0, span_length(line->span)))
            problems_refuse(problems, "line %u has a zero byte, which %s can't hold", line->number,
                            format->description);
        else if (format == &format_text &&
                 memchr(program->text + line->span.start, '\x1a', span_length(line->span)))
            problems_refuse(problems, "line %u has a ^Z, which would end a text file", line->number);
    }
}

static void caution_about_rows(const Listing *listing, Problems *problems) {
    guint dropped = 0;
    for (guint i = 0; i < listing->events->len; i++) {
        const LoadEvent *event = &g_array_index(listing->events, LoadEvent, i);
        if (event->kind == LOAD_REPLACED)
            problems_caution(problems, "only the last line %u is kept", event->line.number);
        else if (event->kind != LOAD_OUT_OF_ORDER && dropped++ == 0)
            problems_caution(problems, "rows that are not lines of the program are left out, from row %u on",
                             listing_position(listing, event->line.span.start).row);
    }
}

// Some stored constants list as digits that read back as their neighbour.
static void caution_about_constants(const Listing *listing, Problems *problems) {
    guint changed = 0;
    for (guint i = 0; i < listing->constants->len; i++) {
        Number stored = g_array_index(listing->constants, StoredConstant, i).value;
        char text[NUMBER_TEXT_SIZE];
        Number read;
        number_list(stored, text);
        number_read(NUMBERS_EXTENDED, text, strlen(text), &read, NULL);
        changed += number_compare(stored, read) != 0;
    }
    g_autofree char *constants = count_of(changed, "constant");
    if (changed)
        problems_caution(problems, "text rounds off the last bits of %s", constants);
}

static char *name_in(const char *path) {
    char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    return name;
}

Conversion *conversion_new(Program *program, bool is_detected, const Format *format, const char *path) {
    Conversion *conversion = g_new(Conversion, 1);
    *conversion = (Conversion){problems_new()};
    g_autoptr(Program) before = read_for_format(program, is_detected, format, &conversion->problems);
    if (!before)
        return conversion;
    g_autofree char *name = name_in(path);
    g_autoptr(GBytes) file = format->write(before->listing, before->dialect, name);
    g_autoptr(Listing) listing =
        listing_from_bytes(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL);
    g_autoptr(Program) after = listing ? program_parse(listing, before->dialect) : NULL;
    check_numbers(before, format, &conversion->problems);
    check_lines(before, format, &conversion->problems);
    if (!problems_stand(&conversion->problems))
        check_same(before, after, format, &conversion->problems);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) image = format->wrap ? format->wrap(file, name, &error) : NULL;
    if (error)
        problems_refuse(&conversion->problems, "%s", error->message);
    if (problems_stand(&conversion->problems))
        return conversion;
    guint harmless = conversion->problems.cautions->len;
    caution_about_rows(program->listing, &conversion->problems);
    if (format == &format_text)
        caution_about_constants(program->listing, &conversion->problems);
    conversion->is_lossy = conversion->problems.cautions->len > harmless;
    conversion->program = g_steal_pointer(&after);
    conversion->file = g_bytes_ref(image ?: file);
    return conversion;
}

void conversion_free(Conversion *conversion) {
    problems_clear(&conversion->problems);
    g_clear_pointer(&conversion->program, program_unref);
    g_clear_pointer(&conversion->file, g_bytes_unref);
    g_free(conversion);
}
