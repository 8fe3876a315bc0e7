#include "grammars/listing/checksums.h"

#include <string.h>

#include "grammars/listing/image.h"

GString *typed_line_codes(const TypedLine *line) {
    const Notation *notation = line->dialect->notation;
    if (!notation)
        return g_string_new_len(line->whole.bytes, (gssize)line->whole.length);
    GString *codes = g_string_sized_new(line->whole.length);
    for (size_t at = 0; at < line->whole.length;)
        at += notation->read(line->style, (Text){line->whole.bytes + at, line->whole.length - at}, codes,
                             &(bool){false});
    return codes;
}

GByteArray *typed_line_stored(const TypedLine *line) {
    Text body = line->body;
    while (body.length > 0 && *body.bytes == ' ')
        body = (Text){body.bytes + 1, body.length - 1};
    return g_byte_array_append(crunch_statements(line->dialect, line->style, body), &(guint8){0}, 1);
}

// Blanks at a row's end can't be seen, and the machines drop them or the proofreaders do.
guint8 proofreader_sum(const Proofreader *proofreader, const Dialect *dialect, TextStyle style, Text text) {
    while (text.length > 0 && (text.bytes[text.length - 1] == ' ' || text.bytes[text.length - 1] == '\t'))
        text.length--;
    TypedLine line = {dialect, style, 0, text, text};
    for (; line.body.length > 0 && g_ascii_isdigit(*line.body.bytes); line.body.length--)
        line.number = line.number * 10 + g_ascii_digit_value(*line.body.bytes++);
    return proofreader->sum(&line);
}

const Proofreader *proofreader_named(const Dialect *dialect, const char *name) {
    for (const Proofreader *each = dialect_proofreaders(dialect); each && each->name; each++) {
        if (g_ascii_strcasecmp(each->name, name) == 0)
            return each;
    }
    return NULL;
}

void proofreader_spell(const Proofreader *proofreader, guint8 sum, char text[SUM_TEXT_SIZE]) {
    if (proofreader->digits)
        g_snprintf(text, SUM_TEXT_SIZE, "%c%c", proofreader->digits[sum >> 4], proofreader->digits[sum & 15]);
    else
        g_snprintf(text, SUM_TEXT_SIZE, "%u", sum);
}

// -1 for a text that the proofreader never shows.
static int read_sum(const Proofreader *proofreader, const char *text) {
    guint64 sum = 0;
    if (!proofreader->digits)
        return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT8, &sum, NULL) ? (int)sum : -1;
    const char *high = strchr(proofreader->digits, text[0]), *low = strchr(proofreader->digits, text[1]);
    if (strlen(text) != 2 || !high || !low)
        return -1;
    return (int)((high - proofreader->digits) * 16 + (low - proofreader->digits));
}

static void sum_lines(Proofreading *result, const Listing *listing, const Dialect *dialect) {
    guint8 total = 0;
    for (guint i = 0; i < listing->lines->len; i++) {
        Span span = g_array_index(listing->lines, SourceLine, i).span;
        guint8 own = proofreader_sum(result->proofreader, dialect, result->style,
                                     (Text){listing->text->str + span.start, span_length(span)});
        total += own;
        g_array_append_vals(result->lines, &(LineSum){own, result->proofreader->is_running ? total : own}, 1);
    }
}

// A running sum that is wrong makes every later one wrong by as much, so each is taken from the one before.
static void compare_sums(Proofreading *result, const Listing *listing, const GArray *printed) {
    const SourceLine *lines = (const SourceLine *)listing->lines->data;
    guint count = listing->lines->len, index = 0, first = 0;
    guint8 carried = 0;
    for (guint i = 0; i < printed->len; i++) {
        const PrintedSum *sum = &g_array_index(printed, PrintedSum, i);
        int value = read_sum(result->proofreader, sum->text);
        if (value < 0 || (i + 1 < printed->len && sum[1].line == sum->line))
            continue;
        while (index < count && lines[index].number < sum->line &&
               (sum->line != LAST_LINE || index + 1 < count))
            index++;
        if (index == count || (lines[index].number != sum->line && sum->line != LAST_LINE)) {
            g_array_append_vals(result->missing, sum, 1);
            continue;
        }
        LineSum *line = &g_array_index(result->lines, LineSum, index);
        // END says nothing yet while the listing is still being typed.
        bool is_unfinished = result->missing->len > 0 &&
                             g_array_index(result->missing, PrintedSum, result->missing->len - 1).line >
                                 lines[count - 1].number;
        if (line->has_printed || (sum->line == LAST_LINE && is_unfinished))
            continue;
        line->has_printed = true;
        line->printed = value;
        line->shortfall = value - line->shown - carried;
        line->first = result->proofreader->is_running ? first : index;
        carried += result->proofreader->is_running ? line->shortfall : 0;
        first = index + 1;
        result->compared++;
        result->agreed += line->shortfall == 0;
    }
}

static Proofreading proofread_with(const Listing *listing, const Dialect *dialect, TextStyle style,
                                   const Proofreader *proofreader, const GArray *printed) {
    Proofreading result = {proofreader, style, g_array_new(FALSE, FALSE, sizeof(LineSum)),
                           g_array_new(FALSE, FALSE, sizeof(PrintedSum)), printed->len};
    if (proofreader) {
        sum_lines(&result, listing, dialect);
        compare_sums(&result, listing, printed);
    }
    return result;
}

static int compare_lines(gconstpointer left, gconstpointer right) {
    LineNumber a = ((const PrintedSum *)left)->line, b = ((const PrintedSum *)right)->line;
    return (a > b) - (a < b);
}

static bool fits_better(const Proofreading *one, const Proofreading *other) {
    if (one->agreed != other->agreed)
        return one->agreed > other->agreed;
    return one->compared + one->missing->len > other->compared + other->missing->len;
}

Proofreading proofread(const Listing *listing, const Dialect *dialect, const Proofreader *proofreader,
                       const char *sums_file) {
    g_autoptr(GArray) printed = printed_sums_read(sums_file ?: "");
    g_array_prepend_vals(printed, listing->sums->data, listing->sums->len);
    g_array_sort(printed, compare_lines); // stable, so the last for a line stays last
    TextStyle style = listing_style(listing, dialect);
    Proofreading best =
        proofread_with(listing, dialect, style, proofreader ?: dialect_proofreaders(dialect), printed);
    if (proofreader || !best.proofreader || printed->len == 0)
        return best;
    for (const Proofreader *each = dialect_proofreaders(dialect) + 1; each->name; each++) {
        Proofreading other = proofread_with(listing, dialect, style, each, printed);
        bool is_better = fits_better(&other, &best);
        proofreading_clear(is_better ? &best : &other);
        best = is_better ? other : best;
    }
    return best;
}

void proofreading_clear(Proofreading *proofreading) {
    g_clear_pointer(&proofreading->lines, g_array_unref);
    g_clear_pointer(&proofreading->missing, g_array_unref);
}

bool proofreading_fits(const Proofreading *proofreading) {
    return proofreading->agreed > 0 && 5 * proofreading->agreed >= proofreading->compared;
}

bool proofreading_is_plausible(const Proofreading *proofreading) {
    guint too_few = proofreading->proofreader && proofreading->proofreader->is_running ? 4 : 2;
    return proofreading_fits(proofreading) ||
           (proofreading->compared + proofreading->missing->len > 0 && proofreading->compared <= too_few);
}
