#include "grammars/listing/markup.h"

#include <string.h>

const char *markup_describe(Markup markup) {
    static const char *const names[MARKUP_COUNT] = {
        [MARKUP_COLOUR_CODES] = "a terminal's colour codes",
        [MARKUP_HTML] = "HTML tags or entities",
        [MARKUP_CODE_TAGS] = "a forum's code tags or Markdown fences",
        [MARKUP_QUOTING] = "`>` quoting",
        [MARKUP_ROW_NUMBERS] = "a viewer's row numbers",
        [MARKUP_BULLETS] = "a magazine's bullets before the lines",
        [MARKUP_TITLE] = "a title that starts with a number",
    };
    return names[markup];
}

// The length of the space, tab or no-break space at `at`, or 0.
static guint blank_length(const char *at) {
    return *at == ' ' || *at == '\t' ? 1 : at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0;
}

static const char *skip_blanks(const char *at) {
    while (blank_length(at))
        at += blank_length(at);
    return at;
}

static size_t digit_count(const char *at) {
    return strspn(at, "0123456789");
}

static bool is_at_row_end(const char *at) {
    return *skip_blanks(at) == '\n' || *skip_blanks(at) == '\r';
}

// Inline markup

// Each returns the length of the markup that starts at `at`, or 0, and sets what it stands for, if anything.
typedef size_t Matcher(const char *at, gunichar *meaning);

// The meaning of a block's tag, which parts the words on its two sides.
enum {
    BLOCK_EDGE = 0x110000
};

static size_t match_colour_code(const char *at, G_GNUC_UNUSED gunichar *meaning) {
    if (at[0] != '\x1b' || (at[1] != '[' && at[1] != '('))
        return 0;
    size_t length = 2 + strspn(at + 2, "0123456789;:");
    return at[length] && strchr(at[1] == '[' ? "mK" : "B", at[length]) ? length + 1 : 0;
}

static size_t match_entity(const char *at, gunichar *meaning) {
    static const struct {
        const char *name;
        gunichar character;
    } entities[] = {{"quot;", '"'},     {"amp;", '&'},      {"lt;", '<'},       {"gt;", '>'},
                    {"apos;", '\''},    {"nbsp;", ' '},     {"ldquo;", 0x201C}, {"rdquo;", 0x201D},
                    {"lsquo;", 0x2018}, {"rsquo;", 0x2019}, {"ndash;", 0x2013}, {"mdash;", 0x2014},
                    {"minus;", 0x2212}, {"times;", 0xD7},   {"uarr;", 0x2191},  {"hellip;", 0x2026},
                    {"copy;", 0xA9},    {"pound;", 0xA3},   {"pi;", 0x3C0},     {"deg;", 0xB0}};
    if (*at != '&')
        return 0;
    if (at[1] == '#' && g_ascii_isalnum(at[2])) {
        char *end = NULL;
        bool is_hex = g_ascii_tolower(at[2]) == 'x';
        guint64 code = g_ascii_strtoull(at + 2 + is_hex, &end, is_hex ? 16 : 10);
        *meaning = code == 0xA0 ? ' ' : MIN(code, G_MAXINT32);
        return *end == ';' && code && code != '\x1a' && g_unichar_validate(*meaning) ? end + 1 - at : 0;
    }
    for (guint i = 0; i < G_N_ELEMENTS(entities); i++) {
        if (strncmp(at + 1, entities[i].name, strlen(entities[i].name)) == 0) {
            *meaning = entities[i].character;
            return 1 + strlen(entities[i].name);
        }
    }
    return 0;
}

// The length of one of `names`, which are set off by spaces, at `at`; or 0.
static size_t match_name(const char *at, const char *names) {
    char word[16] = " ";
    size_t length = 0;
    for (; g_ascii_isalnum(at[length]) && length < sizeof word - 3; length++)
        word[length + 1] = g_ascii_tolower(at[length]);
    word[length + 1] = ' ';
    return length && strstr(names, word) ? length : 0;
}

// The end of the tag whose attributes start at `at`, or NULL.
static const char *end_of_tag(const char *at) {
    enum {
        LONGEST_TAG = 1024
    };
    for (const char *end = at; end < at + LONGEST_TAG && *end && !strchr("<\r\n", *end); end++) {
        if (*end == '>')
            return end + 1;
    }
    return NULL;
}

// `IF A<B THEN C=D>E` has no tag: one of a single letter needs an attribute that HTML has.
static size_t match_tag(const char *at, gunichar *meaning) {
    const char *name = at + 1 + (at[1] == '/' || at[1] == '!');
    size_t length = match_name(name, " a b i p u br em h1 h2 h3 hr li ol td tr tt ul div pre body code font "
                                     "head html link meta samp span table tbody title strong doctype "
                                     "textarea blockquote style script ");
    const char *rest = name + length;
    bool has_attributes = *rest == ' ' && (length > 1 || match_name(rest + 1, " class href id name style "));
    const char *end = length && (*rest == '>' || *rest == '/' || has_attributes) ? end_of_tag(rest) : NULL;
    if (!end)
        return 0;
    bool ends_row = match_name(name, at[1] == '/' ? " p div li tr " : " br ");
    *meaning = ends_row && !is_at_row_end(end)                 ? '\n'
               : match_name(name, " pre textarea blockquote ") ? BLOCK_EDGE
                                                               : 0;
    return end - at;
}

static size_t match_html(const char *at, gunichar *meaning) {
    return *at == '<' ? match_tag(at, meaning) : match_entity(at, meaning);
}

// `A<B>C` is BASIC, so such a tag is no evidence.
static size_t match_sure_html(const char *at, gunichar *meaning) {
    bool is_sure =
        *at == '&' || at[1] == '/' || at[1] == '!' || match_name(at + 1, " br pre code span html ");
    return is_sure ? match_html(at, meaning) : 0;
}

static size_t match_code_tag(const char *at, gunichar *meaning) {
    if (g_str_has_prefix(at, "```")) {
        size_t length = strspn(at, "`");
        return length + (g_ascii_isalpha(at[length]) ? strcspn(at + length, " \r\n") : 0);
    }
    const char *name = at + 1 + (at[1] == '/');
    size_t length = *at == '[' ? match_name(name, " code quote pre ") : 0;
    if (length && name[length] == '=') {
        for (guint i = 0; i < 80 && name[length] && !strchr("]\r\n", name[length]); i++)
            length++;
    }
    *meaning = BLOCK_EDGE;
    return length && name[length] == ']' ? (size_t)(name + length + 1 - at) : 0;
}

// Whether there is such markup outside the strings, remarks and DATA. `starters` are its first bytes.
static bool occurs_in_code(const GString *text, const char *starters, Matcher *match) {
    const char *at = text->str;
    for (gunichar meaning = 0; (at = strpbrk(at, starters)) && !match(at, &meaning);)
        at++;
    if (!at)
        return false;
    FOR_EACH_ROW(row, text) {
        bool in_string = false;
        for (at = text->str + row.start; at < text->str + row.end; at++) {
            gunichar meaning = 0;
            if (!in_string && *at && strchr(starters, *at) && match(at, &meaning))
                return true;
            if (!in_string && (*at == '\'' || g_ascii_strncasecmp(at, "REM", 3) == 0 ||
                               g_ascii_strncasecmp(at, "DATA", 4) == 0))
                break;
            in_string ^= *at == '"';
        }
    }
    return false;
}

// Whether the last row has words, and no open string.
static bool ends_with_words(const GString *text) {
    bool has_letter = false, in_string = false;
    for (gsize at = text->len;
         at-- > 0 && text->len - at < LINE_MAX_BYTES && text->str[at] != '\n' && text->str[at] != '\r';) {
        has_letter |= g_ascii_isalpha(text->str[at]);
        in_string ^= text->str[at] == '"';
    }
    return has_letter && !in_string;
}

static void strip_inline(TextSource *source, Markup markup, const char *starters, Matcher *evidence,
                         Matcher *match) {
    const GString *text = source->read.text;
    if (!occurs_in_code(text, starters, evidence))
        return;
    MappedText out = mapped_start();
    for (guint32 at = 0; at < text->len;) {
        gunichar meaning = 0;
        size_t length = match(text->str + at, &meaning);
        if (length && meaning == BLOCK_EDGE)
            meaning = ends_with_words(out.text) && !is_at_row_end(text->str + at + length) ? '\n' : 0;
        char bytes[6];
        if (length == 0 || (meaning >= 128 && !source->encoding))
            mapped_copy(&out, &source->read, (Span){at, at + MAX(length, 1)});
        else if (meaning)
            mapped_put(&out, &source->read, at, bytes, g_unichar_to_utf8(meaning, bytes));
        at += MAX(length, 1);
    }
    mapped_finish(&out, &source->read);
    source->markup |= 1U << markup;
}

// Margins

// `margins` are Spans, in order.
static void strip_margins(TextSource *source, Markup markup, const GArray *margins) {
    MappedText out = mapped_start();
    guint32 copied = 0;
    for (guint i = 0; i < margins->len; i++) {
        mapped_copy(&out, &source->read, (Span){copied, g_array_index(margins, Span, i).start});
        copied = g_array_index(margins, Span, i).end;
    }
    mapped_copy(&out, &source->read, (Span){copied, source->read.text->len});
    mapped_finish(&out, &source->read);
    source->markup |= 1U << markup;
}

// Passes over up to `*depth` marks and one blank, and sets `*depth` to how many there were.
static const char *skip_quoting(const char *at, guint *depth) {
    guint count = 0;
    for (; count < *depth && *skip_blanks(at) == '>'; count++)
        at = skip_blanks(at) + 1;
    *depth = count;
    return count ? at + blank_length(at) : at;
}

// Quoting that covers only a few of the lines is a letter that cites them, and is left.
static void strip_quoting(TextSource *source) {
    const GString *text = source->read.text;
    g_autoptr(GArray) margins = g_array_new(FALSE, FALSE, sizeof(Span));
    guint quoted = 0, plain = 0, usual_depth = G_MAXUINT;
    FOR_EACH_ROW(row, text) {
        guint depth = G_MAXUINT;
        const char *rest = skip_quoting(text->str + row.start, &depth);
        const char *number = skip_blanks(rest);
        if (digit_count(number))
            ++*(depth ? &quoted : &plain);
        if (digit_count(number) && blank_length(number + digit_count(number)) && depth)
            usual_depth = depth;
        depth = usual_depth; // the tail of a wrapped row may start with a `>` of its own
        rest = depth ? skip_quoting(text->str + row.start, &depth) : rest;
        if (depth)
            g_array_append_vals(margins, &(Span){row.start, rest - text->str}, 1);
    }
    if (quoted > plain)
        strip_margins(source, MARKUP_QUOTING, margins);
}

// Passes over what viewers put after a row's number.
static const char *skip_rule(const char *at) {
    const char *rule = skip_blanks(at);
    if (g_str_has_prefix(rule, "│"))
        return rule + strlen("│");
    return *rule == '|' ? rule + 1 : *at && strchr(":.)", *at) ? at + 1 : at;
}

// Rows that count up in ones, and then have numbers of their own.
static void strip_row_numbers(TextSource *source) {
    const GString *text = source->read.text;
    g_autoptr(GArray) margins = g_array_new(FALSE, FALSE, sizeof(Span));
    guint in_step = 0, lines = 0;
    size_t gap = G_MAXSIZE;
    guint64 last = 0;
    FOR_EACH_ROW(row, text) {
        const char *number = skip_blanks(text->str + row.start);
        if (!digit_count(number))
            continue;
        guint64 value = g_ascii_strtoull(number, NULL, 10);
        const char *rest = skip_rule(number + digit_count(number));
        in_step += margins->len == 0 || value == last + 1;
        last = value;
        guint depth = G_MAXUINT;
        const char *line = skip_blanks(skip_quoting(rest, &depth));
        const char *body = skip_blanks(line + digit_count(line));
        if (digit_count(line) && (g_ascii_isalpha(*body) || *body == '?' || *body == '\'')) {
            lines++;
            gap = MIN(gap, (size_t)(skip_blanks(rest) - rest));
        }
        g_array_append_vals(margins, &(Span){row.start, rest - text->str}, 1);
    }
    if (lines < 2 || 8 * lines < margins->len || 10 * in_step < 9 * margins->len)
        return;
    for (guint i = 0; i < margins->len; i++) {
        Span *margin = &g_array_index(margins, Span, i);
        for (guint32 start = margin->end; margin->end - start < gap && blank_length(text->str + margin->end);)
            margin->end += blank_length(text->str + margin->end);
    }
    strip_margins(source, MARKUP_ROW_NUMBERS, margins);
}

// Ahoy! set one before each line's number.
static void strip_bullets(TextSource *source) {
    const GString *text = source->read.text;
    if (!strstr(text->str, "•") && !strstr(text->str, "·"))
        return;
    g_autoptr(GArray) margins = g_array_new(FALSE, FALSE, sizeof(Span));
    guint plain = 0;
    FOR_EACH_ROW(row, text) {
        const char *at = skip_blanks(text->str + row.start);
        plain += digit_count(at) > 0;
        const char *number =
            g_str_has_prefix(at, "•") || g_str_has_prefix(at, "·") ? skip_blanks(g_utf8_next_char(at)) : "";
        if (digit_count(number))
            g_array_append_vals(margins, &(Span){row.start, number - text->str}, 1);
    }
    if (margins->len > plain)
        strip_margins(source, MARKUP_BULLETS, margins);
}

void markup_strip(TextSource *source) {
    strip_inline(source, MARKUP_COLOUR_CODES, "\x1b", match_colour_code, match_colour_code);
    strip_inline(source, MARKUP_HTML, "<&", match_sure_html, match_html);
    if (source->markup >> MARKUP_HTML & 1) // some sites escape their text twice
        strip_inline(source, MARKUP_HTML, "&", match_entity, match_entity);
    strip_inline(source, MARKUP_CODE_TAGS, "[`", match_code_tag, match_code_tag);
    strip_quoting(source);
    strip_bullets(source);
    strip_row_numbers(source);
    if (source->markup >> MARKUP_ROW_NUMBERS & 1)
        strip_quoting(source);
}
