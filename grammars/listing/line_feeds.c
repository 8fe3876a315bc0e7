#include "grammars/listing/line_feeds.h"

#include <string.h>

enum {
    LONGEST_LINE = 320 // with its keywords spelt out
};

// Of the line so far.
typedef struct {
    bool is_open, is_quoted, is_remark;
    char last; // that is no blank
    guint length;
} LineState;

static void read_row(LineState *line, const char *text, Span row) {
    for (guint32 at = row.start; at < row.end; at++) {
        line->is_remark |=
            !line->is_quoted && (text[at] == '\'' || g_ascii_strncasecmp(text + at, "REM", 3) == 0);
        line->is_quoted ^= text[at] == '"' && !line->is_remark;
        line->last = text[at] == ' ' ? line->last : text[at];
    }
    line->length += span_length(row);
}

static const char *first_mark(const GString *text, Span row) {
    return text->str + row.start + strspn(text->str + row.start, " \t");
}

// The next row that is not blank.
static Span filled_row_after(const GString *text, Span row) {
    do
        row = row_after(text, row);
    while (row.start < text->len && first_mark(text, row) >= text->str + row.end);
    return row;
}

// Whether a quote comes before the next numbered row.
static bool is_closed_later(const GString *text, Span row) {
    for (guint32 start = row.start;
         row.start < MIN(text->len, start + LONGEST_LINE) && !g_ascii_isdigit(*first_mark(text, row));
         row = row_after(text, row)) {
        if (memchr(text->str + row.start, '"', span_length(row)))
            return true;
    }
    return false;
}

static bool goes_on(const LineState *line, const GString *text, Span row) {
    const char *first = first_mark(text, row);
    if (row.start == text->len || g_ascii_isdigit(*first) || line->length + span_length(row) > LONGEST_LINE)
        return false;
    if (line->is_quoted)
        return is_closed_later(text, row) || first > text->str + row.start;
    if (line->is_remark)
        return first > text->str + row.start;
    return strchr(":,;+", line->last) || *first == ':' || g_str_has_prefix(first, "ELSE") ||
           g_str_has_prefix(first, "THEN");
}

// The machine itself ends a line with CR alone, and then any LF is inside one.
static bool ends_lines_with_returns(const GString *text) {
    guint returns = 0;
    for (gsize at = 0; at < text->len; at++)
        returns += text->str[at] == '\r' && g_ascii_isdigit(text->str[at + 1]) &&
                   (at == 0 || text->str[at - 1] != '\n');
    return returns > 1;
}

// LF CR and then LF would read as CR LF, and LF CR and a digit as a new line, so a blank comes between.
static void put_line_feeds(MappedText *out, const MappedText *in, Span row, Span next) {
    while (row.start < next.start) {
        guint32 end = row.end;
        row = row_after(in->text, row);
        bool needs_blank = span_length(row) == 0 || g_ascii_isdigit(in->text->str[row.start]);
        mapped_put(out, in, end, "\n\r ", 2 + needs_blank);
        mapped_copy(out, in, row);
    }
}

void line_feeds_join(TextSource *source) {
    const GString *text = source->read.text;
    bool has_returns = ends_lines_with_returns(text);
    MappedText out = mapped_start();
    LineState line = {0};
    guint32 copied = 0;
    for (Span row = row_from(text, 0), next; row.start < text->len; row = next) {
        next = filled_row_after(text, row);
        line.is_open |= g_ascii_isdigit(*first_mark(text, row));
        read_row(&line, text->str, row);
        bool is_inside =
            has_returns && next.start < text->len && !memchr(text->str + row.end, '\r', next.start - row.end);
        if (!line.is_open || (!is_inside && !goes_on(&line, text, next))) {
            line = (LineState){0};
            continue;
        }
        mapped_copy(&out, &source->read, (Span){copied, row.end});
        put_line_feeds(&out, &source->read, row, next);
        copied = next.end;
    }
    mapped_copy(&out, &source->read, (Span){copied, text->len});
    mapped_finish(&out, &source->read);
}
