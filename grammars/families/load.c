// From a file on disk to a Program.
#include <string.h>

#include "grammars/families/families.h"
#include "grammars/families/foreign.h"
#include "grammars/families/library.h"
#include "grammars/families/paths.h"
#include "grammars/listing/checksums.h"
#include "grammars/listing/image.h"
#include "grammars/listing/line_feeds.h"
#include "grammars/listing/markup.h"

// A tokenised file may start with the bytes of a byte-order mark too, but no statement starts with a zero.
static bool is_utf16(const guint8 *bytes, size_t size) {
    if (size < 6)
        return false;
    bool little = bytes[3] == 0 && bytes[5] == 0 &&
                  (bytes[1] == 0 ? bytes[0] < 128 : bytes[0] == 0xFF && bytes[1] == 0xFE);
    bool big = bytes[2] == 0 && bytes[4] == 0 && (bytes[0] == 0 || (bytes[0] == 0xFE && bytes[1] == 0xFF));
    return (little && bytes[2] && bytes[4]) || (big && bytes[3] && bytes[5]);
}

const Format *listing_format_of(const char *bytes, size_t size) {
    for (guint i = 1; format_at(i) && !is_utf16((const guint8 *)bytes, size); i++) {
        if (format_at(i)->recognise && format_at(i)->recognise((const guint8 *)bytes, size))
            return format_at(i);
    }
    return &format_text;
}

Listing *listing_from_bytes(const char *bytes, size_t size, GError **error) {
    if (!foreign_check_file(bytes, size, error))
        return NULL;
    if (size > LISTING_MAX_BYTES || !is_utf16((const guint8 *)bytes, size))
        return listing_read(listing_format_of(bytes, size), bytes, size, error);
    g_set_error_literal(error, LISTING_ERROR, LISTING_ERROR_ENCODING,
                        "the file is UTF-16 without a byte-order mark; give --encoding UTF-16LE or UTF-16BE");
    return NULL;
}

// Text files

// "1983 Creative Computing", above line 10.
static bool is_title(const GString *text, Span row, Span next) {
    g_autofree char *words = g_strndup(text->str + row.start, MIN(span_length(row), LINE_MAX_BYTES));
    if (strpbrk(words, "\"=") ||
        g_ascii_strtoull(words, NULL, 10) < g_ascii_strtoull(text->str + next.start, NULL, 10))
        return false;
    g_autoptr(Program) program = program_parse_text(words, NULL);
    return program->statement_count > 0 && program->statements[0].kind == STMT_INVALID;
}

static Span next_numbered_row(const GString *text, Span row) {
    for (; row.start < text->len; row = row_after(text, row)) {
        row.start += strspn(text->str + row.start, " \t");
        if (g_ascii_isdigit(text->str[row.start]))
            break;
    }
    return row;
}

static void bracket_title(TextSource *source) {
    const GString *text = source->read.text;
    Span row = next_numbered_row(text, row_from(text, 0));
    Span next = next_numbered_row(text, row_after(text, row));
    if (next.start == text->len || sum_place_of(text) == SUMS_BEFORE || !is_title(text, row, next))
        return;
    MappedText out = mapped_start();
    mapped_copy(&out, &source->read, (Span){0, row.start});
    mapped_put(&out, &source->read, row.start, "(", 1);
    mapped_copy(&out, &source->read, row);
    mapped_put(&out, &source->read, row.end, ")", 1);
    mapped_copy(&out, &source->read, (Span){row.end, text->len});
    mapped_finish(&out, &source->read);
    source->markup |= 1U << MARKUP_TITLE;
}

// With a NULL `dialect`, only what stands in for ASCII is replaced.
static Listing *read_text(Text file, const char *encoding, const Dialect *dialect, GError **error) {
    TextSource *source = text_source_new(file.bytes, file.length, encoding, error);
    if (!source)
        return NULL;
    markup_strip(source);
    text_source_narrow(source, dialect ? dialect->charset : NULL);
    if (dialect && dialect->has_line_feeds)
        line_feeds_join(source);
    bracket_title(source);
    return text_source_to_listing(source);
}

static bool has_lines_in(Text file, const char *encoding) {
    g_autoptr(Listing) listing = read_text(file, encoding, NULL, NULL);
    return listing && listing->lines->len > 0;
}

// Whether the file is text, and if so, in what encoding. A byte-order mark is the last word on that.
static bool is_text(Text file, const char **encoding) {
    if (file.length == 0 || file.length > LISTING_MAX_BYTES ||
        !foreign_check_file(file.bytes, file.length, NULL))
        return false;
    const char *marked = encoding_of_mark(file.bytes, file.length);
    bool is_wide = is_utf16((const guint8 *)file.bytes, file.length);
    if (marked && (is_wide || has_lines_in(file, marked))) {
        *encoding = marked;
        return true;
    }
    return is_wide ? *encoding != NULL : listing_format_of(file.bytes, file.length) == &format_text;
}

Listing *listing_from_file(Text file, const Dialect *dialect, const char *encoding, GError **error) {
    if (!is_text(file, &encoding))
        return listing_from_bytes(file.bytes, file.length, error);
    g_autoptr(Listing) listing = read_text(file, encoding, dialect, error);
    return listing && listing_has_lines(listing, error) ? g_steal_pointer(&listing) : NULL;
}

static guint count_invalid(const Program *program) {
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++)
        count += program->statements[id].kind == STMT_INVALID || span_length(program->statements[id].skipped);
    return count;
}

// The first character that the machine lacks and that stands in for no ASCII, or 0.
static gunichar first_missing(const Listing *listing) {
    for (guint i = 0; listing->source && i < listing->source->substitutions->len; i++) {
        gunichar character = g_array_index(listing->source->substitutions, Substitution, i).character;
        if (!character_plain_form(character))
            return character;
    }
    return 0;
}

static Listing *read_again(const Listing *listing, const Dialect *dialect) {
    const TextSource *source = listing->source;
    if (!source)
        return read_text((Text){listing->text->str, listing->text->len}, NULL, dialect, NULL);
    Text file = {g_bytes_get_data(source->file, NULL), g_bytes_get_size(source->file)};
    return read_text(file, source->encoding, dialect, NULL);
}

// A listing that draws boxes is for a machine that has them, if its statements fit that one as well.
static Program *parse_by_characters(const Program *draft, gunichar missing) {
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        guint8 byte = 0;
        if (!charset_from_unicode(dialect_at(i)->charset, missing, &byte))
            continue;
        g_autoptr(Listing) listing = read_again(draft->listing, dialect_at(i));
        g_autoptr(Program) program = first_missing(listing) ? NULL : program_parse(listing, dialect_at(i));
        if (program && count_invalid(program) <= count_invalid(draft)) {
            g_autofree char *name = character_describe(missing);
            program->dialect_reason =
                g_strdup_printf("it has %s, which %s lacks", name, draft->dialect->machine);
            return g_steal_pointer(&program);
        }
    }
    return NULL;
}

// The dialect decides the character set and the line feeds, so it is detected first, from a listing that was
// read for none.
static Program *parse_listing(Listing *listing, const Dialect *dialect) {
    g_autoptr(Program) draft = program_parse(listing, dialect);
    bool may_join = draft->dialect->has_line_feeds && listing->format == &format_text;
    if (dialect || (!may_join && (!listing->source || !listing->source->is_beyond_ascii)))
        return g_steal_pointer(&draft);
    g_autoptr(Listing) narrowed = read_again(listing, draft->dialect);
    gunichar missing = first_missing(narrowed);
    Program *program = missing ? parse_by_characters(draft, missing) : NULL;
    if (!program) {
        program = program_parse(narrowed, draft->dialect);
        program->dialect_reason = g_strdup(draft->dialect_reason);
    }
    return program;
}

Program *program_from_file(Text file, LoadOptions options, GError **error) {
    g_autoptr(Listing) listing = listing_from_file(file, options.dialect, options.encoding, error);
    return listing ? program_suit_library(parse_listing(listing, options.dialect), options.library) : NULL;
}

Program *program_from_utf8(const char *text, const Dialect *dialect) {
    g_autoptr(Listing) listing = read_text(text_of(text), "UTF-8", dialect, NULL);
    return listing ? parse_listing(listing, dialect) : program_parse_text(text, dialect);
}

Program *program_load(const char *path, LoadOptions options, GError **error) {
    g_autoptr(GBytes) file = listing_file_read(path, options.encoding, error);
    if (!file)
        return NULL;
    size_t size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    g_autoptr(Program) program = program_from_file((Text){bytes, size}, options, error);
    if (program && !options.dialect &&
        !foreign_check_program(program, "name a dialect with --dialect", error))
        return NULL;
    return g_steal_pointer(&program);
}

gsize program_stored_size(const Program *program) {
    for (guint i = 0; format_at(i); i++) {
        if (format_at(i)->stored_size && format_suits_dialect(format_at(i), program->dialect))
            return format_at(i)->stored_size(program->listing, program->dialect);
    }
    ProgramImage *image = program_image_new(program->listing, program->dialect, 0);
    gsize size = image->bytes->len;
    program_image_unref(image);
    return size;
}
