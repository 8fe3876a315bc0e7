// Finds printed checksums in a text. What could be one may as well be BASIC, as in `10 PRINT AB`, so sums
// beside lines count only if most lines have one in the same place.
#include <string.h>

#include "grammars/listing/checksums.h"

enum {
    WIDE_GAP = 3,             // blanks, which nobody puts inside a statement
    LEAST_DOUBTFUL_SUMS = 10, // that could each be BASIC
};

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static Span trimmed(const char *text, Span span) {
    while (span.start < span.end && is_blank(text[span.start]))
        span.start++;
    while (span.start < span.end && is_blank(text[span.end - 1]))
        span.end--;
    return span;
}

PrintedSum printed_sum_at(const char *text, Span span, LineNumber line) {
    PrintedSum sum = {line, .span = span};
    for (guint32 i = 0; i < MIN(span_length(span), SUM_TEXT_SIZE - 1); i++)
        sum.text[i] = g_ascii_toupper(text[span.start + i]);
    return sum;
}

// Sums beside lines

// Two letters or hexadecimal digits, perhaps a bar, and then a line.
static Span cut_before(const char *text, Span *row) {
    Span all = trimmed(text, *row), sum = {all.start, all.start + 2};
    if (span_length(all) < 5 || !g_ascii_isalnum(text[sum.start]) || !g_ascii_isalnum(text[sum.start + 1]))
        return (Span){0};
    guint32 number = sum.end + strspn(text + sum.end, " \t|");
    guint32 body = number + strspn(text + number, "0123456789");
    char first = text[body + strspn(text + body, " \t")];
    if (number == sum.end || body == number || !(g_ascii_isalpha(first) || (first && strchr("?:'&", first))))
        return (Span){0};
    row->start = number;
    return sum;
}

static Span cut_remark(const char *text, Span *row) {
    Span all = trimmed(text, *row), sum = {all.end, all.end};
    while (sum.start > all.start && g_ascii_isdigit(text[sum.start - 1]))
        sum.start--;
    Span rest = trimmed(text, (Span){all.start, sum.start});
    guint32 mark = strlen(":rem");
    if (span_length(sum) == 0 || span_length(sum) > 3 || span_length(rest) < mark ||
        g_ascii_strncasecmp(text + rest.end - mark, ":rem", mark) != 0)
        return (Span){0};
    row->end = trimmed(text, (Span){rest.start, rest.end - mark}).end;
    return sum;
}

static Span cut_after(const char *text, Span *row) {
    Span all = trimmed(text, *row), sum = {all.end - 2, all.end};
    if (span_length(all) < 5 || !is_blank(text[sum.start - 1]) || !within(text[sum.start], 'A', 'P') ||
        !within(text[sum.start + 1], 'A', 'P'))
        return (Span){0};
    row->end = trimmed(text, (Span){all.start, sum.start}).end;
    return sum;
}

Span row_cut_sum(const char *text, SumPlace place, Span *row) {
    switch (place) {
    case SUMS_BEFORE: return cut_before(text, row);
    case SUMS_REMARK: return cut_remark(text, row);
    case SUMS_AFTER: return cut_after(text, row);
    default: return (Span){0};
    }
}

// Whether it could hardly be anything else.
static bool is_sure(const char *text, SumPlace place, Span line, Span sum) {
    if (place == SUMS_BEFORE)
        return true;
    const char *gap = text + line.end;
    size_t blanks = strspn(gap, " \t");
    if (blanks >= WIDE_GAP || memchr(gap, '\t', blanks))
        return true;
    const char *keyword = text + line.start + strspn(text + line.start, "0123456789 \t");
    return place == SUMS_REMARK && sum.start > line.end && gap[blanks + 1] == 'r' &&
           !g_ascii_islower(*keyword);
}

static bool has_sums(const GString *text, SumPlace place) {
    guint lines = 0, sums = 0, sure = 0, rises = 0;
    PrintedSum last = {0};
    FOR_EACH_ROW(row, text) {
        Span line = row, sum = row_cut_sum(text->str, place, &line);
        lines += g_ascii_isdigit(text->str[trimmed(text->str, line).start]);
        if (lines > 100 && 4 * sums < lines)
            return false;
        if (span_length(sum) == 0)
            continue;
        PrintedSum next = printed_sum_at(text->str, sum, 0);
        sums++;
        sure += is_sure(text->str, place, line, sum);
        rises += strlen(next.text) != strlen(last.text) ? strlen(next.text) > strlen(last.text)
                                                        : strcmp(next.text, last.text) >= 0;
        last = next;
    }
    if (2 * sure > lines && sure >= (place == SUMS_REMARK ? 1 : 2))
        return true;
    // Remarks that count, and names in a series, mostly rise. Sums go down as often as up.
    return sums >= LEAST_DOUBTFUL_SUMS && 5 * sums > 4 * lines && 5 * rises <= 4 * sums;
}

SumPlace sum_place_of(const GString *text) {
    for (SumPlace place = SUMS_BEFORE; place <= SUMS_AFTER; place++) {
        if (has_sums(text, place))
            return place;
    }
    return SUMS_NOWHERE;
}

// Tables

// Reads `LINE # 10:OI`, `110 .... 45` or `END ... 201` at the start of `rest`, and moves past it. In a file
// of sums, anything may part the two.
static bool read_entry(const char *text, Span *rest, bool is_in_listing, PrintedSum *entry) {
    const char *at = text + rest->start;
    at += g_ascii_strncasecmp(at, "LINE", 4) == 0 ? 4 : 0;
    at += strspn(at, " \t");
    bool is_marked = *at == '#';
    at += strspn(at, "# \t");
    bool is_end = g_ascii_strncasecmp(at, "END", 3) == 0;
    size_t digits = is_end ? 3 : strspn(at, "0123456789");
    const char *gap = at + digits, *sum = gap + strspn(gap, is_in_listing ? " \t.:" : " \t.:=,-|");
    size_t length = 0, dots = 0;
    while (g_ascii_isalnum(sum[length]))
        length++;
    for (const char *dot = gap; dot < sum; dot++)
        dots += *dot == '.';
    if (digits == 0 || digits > 5 || sum == gap || length == 0 || length > 3 ||
        (length == 3 && strspn(sum, "0123456789") < 3) || (is_in_listing && !is_marked && dots < 2))
        return false;
    guint32 start = sum - text;
    *entry = printed_sum_at(text, (Span){start, start + length},
                            is_end ? LAST_LINE : (LineNumber)g_ascii_strtoull(at, NULL, 10));
    rest->start = entry->span.end + strspn(text + entry->span.end, " \t,;|");
    return true;
}

// A table may have several columns.
static bool read_table_row(const char *text, Span row, bool is_in_listing, GArray *sums) {
    guint before = sums->len;
    row = trimmed(text, row);
    for (PrintedSum entry; row.start < row.end && read_entry(text, &row, is_in_listing, &entry);)
        g_array_append_val(sums, entry);
    if (row.start < row.end)
        g_array_set_size(sums, before);
    return sums->len > before;
}

bool row_read_sum_table(const char *text, Span row, GArray *sums) {
    return read_table_row(text, row, true, sums);
}

GArray *printed_sums_read(const char *text) {
    GArray *sums = g_array_new(FALSE, FALSE, sizeof(PrintedSum));
    g_autoptr(Listing) listing = listing_from_text(text, strlen(text));
    guint rows = 0;
    FOR_EACH_ROW(row, listing->text)
    rows += read_table_row(listing->text->str, row, false, sums);
    if (listing->sums->len > rows) {
        g_array_set_size(sums, 0);
        g_array_append_vals(sums, listing->sums->data, listing->sums->len);
    }
    for (guint i = 0; i < sums->len; i++)
        g_array_index(sums, PrintedSum, i).span = (Span){0};
    return sums;
}
