// A text file, with any line ends. It ends at a ^Z, after which DOS left stale bytes.
#include <string.h>

#include "grammars/listing/checksums.h"
#include "grammars/listing/format.h"

enum {
    HIGHEST_LINE_NUMBER = 65529
};

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

// GW-BASIC saves a line feed inside a line as LF CR.
static bool continues_line(const char *at) {
    return at[0] == '\n' && at[1] == '\r' && at[2] != '\n' && !g_ascii_isdigit(at[2]);
}

static guint32 end_of_line(const GString *text, guint32 at) {
    for (; at < text->len; at++) {
        if (continues_line(text->str + at))
            at++;
        else if (text->str[at] == '\n' || text->str[at] == '\r')
            break;
    }
    return at;
}

// The machines ignore blanks between the digits. Where that gives no line number, the digits after a blank
// are text.
static SourceLine read_number(const char *text, Span row) {
    SourceLine line = {.span = row, .body = row.start};
    for (guint32 at = row.start; at < row.end && (g_ascii_isdigit(text[at]) || is_blank(text[at])); at++) {
        if (is_blank(text[at]))
            continue;
        LineNumber longer = MIN(line.number * 10 + g_ascii_digit_value(text[at]), 99999999U);
        if (longer > HIGHEST_LINE_NUMBER && at > line.body)
            break;
        line.number = longer;
        line.body = at + 1;
    }
    return line;
}

static void set_aside(Listing *listing, LoadEventKind kind, SourceLine line, bool joins_previous) {
    if (joins_previous) {
        g_array_index(listing->events, LoadEvent, listing->events->len - 1).line.span.end = line.span.end;
    } else {
        LoadEvent event = {kind, line};
        g_array_append_val(listing->events, event);
    }
}

// Returns whether it has a number.
static bool read_row(Listing *listing, Span row, SumPlace sum_place, bool follows_stray_text) {
    const char *text = listing->text->str;
    Span rest = row, sum = row_cut_sum(text, sum_place, &rest);
    SourceLine line = read_number(text, rest);
    if (line.body == rest.start) {
        set_aside(listing, LOAD_STRAY_TEXT, (SourceLine){0, row, row.start}, follows_stray_text);
        return false;
    }
    if (line.number > HIGHEST_LINE_NUMBER) {
        set_aside(listing, LOAD_HUGE_NUMBER, line, false);
        return true;
    }
    g_array_append_val(listing->lines, line);
    if (span_length(sum) > 0) {
        PrintedSum printed = printed_sum_at(text, sum, line.number);
        g_array_append_val(listing->sums, printed);
    }
    return true;
}

static bool read_text(Listing *listing, const guint8 *bytes, size_t size, G_GNUC_UNUSED GError **error) {
    const char *text = (const char *)bytes;
    const char *control_z = memchr(text, '\x1a', size);
    g_string_append_len(listing->text, text, control_z ? control_z - text : (gssize)size);
    text = listing->text->str;

    SumPlace sum_place = sum_place_of(listing->text);
    bool in_stray_text = false;
    for (guint32 at = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0; at < listing->text->len; at++) {
        if (g_ascii_isspace(text[at]) || text[at] == '\0')
            continue;
        Span row = {at, end_of_line(listing->text, at)};
        in_stray_text = !row_read_sum_table(text, row, listing->sums) &&
                        !read_row(listing, row, sum_place, in_stray_text);
        at = row.end;
    }
    return true;
}

// GW-BASIC loads only CR LF, and takes LF CR for a line feed inside a line.
static GBytes *write_text(const Listing *listing, G_GNUC_UNUSED const Dialect *dialect,
                          G_GNUC_UNUSED const char *name) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < listing->lines->len; i++) {
        Span span = g_array_index(listing->lines, SourceLine, i).span;
        for (const char *at = listing->text->str + span.start; at < listing->text->str + span.end; at++) {
            g_string_append_c(text, *at);
            if (at[0] == '\n' && at[1] != '\r')
                g_string_append_c(text, '\r');
        }
        g_string_append(text, "\r\n");
    }
    return g_string_free_to_bytes(text);
}

const Format format_text = {"text", "Text", "text", .read = read_text, .write = write_text};
