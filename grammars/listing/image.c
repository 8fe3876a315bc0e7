#include "grammars/listing/image.h"

#include <string.h>

#include "grammars/dialect/lexicon.h"
#include "grammars/listing/format.h"

typedef struct {
    const char *text;
    const Dialect *dialect;
    ProgramImage *image;
    guint32 at, end;
    TextStyle style;
    Keyword
        previous; // the last word, until anything but a blank follows; KW_THEN at the start of any statement
    Keyword leader;          // of the statement
    bool drops_returns;      // which follow the line feeds inside the lines of a text file
    bool *needs_later_model; // whose words are then stored as tokens too
} Cruncher;

// Stores one byte for the next `length` of the text.
static void put(Cruncher *cruncher, guint8 byte, guint32 length) {
    ProgramImage *image = cruncher->image;
    for (; length > 0; length--)
        image->addresses[cruncher->at++] = image->start + image->bytes->len;
    g_byte_array_append(image->bytes, &byte, 1);
}

static void put_code(Cruncher *cruncher, guint16 code, guint32 length) {
    put(cruncher, code > G_MAXUINT8 ? code >> 8 : code, length);
    if (code > G_MAXUINT8)
        put(cruncher, code, 0);
}

// Stores what the next character or escape stands for.
static void put_text(Cruncher *cruncher) {
    const Notation *notation = cruncher->dialect->notation;
    if (!notation) {
        put(cruncher, cruncher->text[cruncher->at], 1);
        return;
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    bool is_known = false;
    size_t length =
        notation->read(cruncher->style, (Text){cruncher->text + cruncher->at, cruncher->end - cruncher->at},
                       bytes, &is_known);
    for (; length > 0; length--)
        cruncher->image->addresses[cruncher->at++] = cruncher->image->start + cruncher->image->bytes->len;
    g_byte_array_append(cruncher->image->bytes, (guint8 *)bytes->str, bytes->len);
}

// The length of the small letters here with the capital after them, or 0.
static guint32 abbreviation_length(const Cruncher *cruncher) {
    guint32 at = cruncher->at;
    while (cruncher->dialect->abbreviates && at < cruncher->end && g_ascii_islower(cruncher->text[at]))
        at++;
    return at > cruncher->at && at < cruncher->end && g_ascii_isupper(cruncher->text[at])
               ? at + 1 - cruncher->at
               : 0;
}

// The length of the text that spells a word here, or 0.
static guint32 match(const Cruncher *cruncher, const char *spelling) {
    const char *text = cruncher->text;
    bool skips_blanks = cruncher->dialect->blanks_inside_keywords;
    guint32 at = cruncher->at;
    for (; *spelling; spelling++, at++) {
        while (skips_blanks && at > cruncher->at && at < cruncher->end && text[at] == ' ')
            at++;
        if (at == cruncher->end || g_ascii_toupper(text[at]) != *spelling)
            return 0;
    }
    return at - cruncher->at;
}

static Text text_after(const Cruncher *cruncher, guint32 length) {
    return (Text){cruncher->text + cruncher->at + length, cruncher->end - cruncher->at - length};
}

static bool is_reserved(const Cruncher *cruncher, const Word *word, guint32 length) {
    // AT is tried before ATN, and is refused only if the very next letter is N or O.
    Text after = text_after(cruncher, length);
    if (word->keyword == KW_AT)
        return after.length == 0 || !strchr("NOno", *after.bytes);
    if (word->keyword == KW_ATN && after.bytes[-2] == ' ')
        return !dialect_has_keyword(cruncher->dialect, KW_AT);
    if (word->keyword == KW_AS && word->is_optional)
        return cruncher->leader == KW_FIELD;
    return word_is_reserved(word, cruncher->previous == KW_THEN, after);
}

static void crunch_name(Cruncher *cruncher) {
    Text rest = text_after(cruncher, 0);
    *cruncher->needs_later_model |= later_word_needed(cruncher->dialect, cruncher->previous, rest) != NULL;
    const WordEntry *later = *cruncher->needs_later_model ? later_word_at(cruncher->dialect, rest) : NULL;
    if (later)
        put_code(cruncher, later->code, strlen(later->spelling));
    while (!later && cruncher->at < cruncher->end && g_ascii_isalnum(cruncher->text[cruncher->at]))
        put(cruncher, g_ascii_toupper(cruncher->text[cruncher->at]), 1);
}

// Stores the token or the character that is next, and returns its keyword.
static Keyword crunch_word(Cruncher *cruncher) {
    const Dialect *dialect = cruncher->dialect;
    const Lexicon *lexicon = dialect_lexicon(dialect);
    char next = cruncher->text[cruncher->at];
    guint32 short_length = abbreviation_length(cruncher);
    const Word *word =
        short_length ? lexicon_abbreviated(lexicon, cruncher->text + cruncher->at, short_length) : NULL;
    if (word) {
        put(cruncher, word->code, short_length);
        return word->keyword;
    }
    size_t pi = dialect_has_symbol(dialect, next)
                    ? pi_length((Text){cruncher->text + cruncher->at, cruncher->end - cruncher->at})
                    : 0;
    if (pi > 0) {
        put(cruncher, PI_BYTE, pi);
        return KW_NONE;
    }
    if (dialect->notation && (next == '{' || (guint8)next >= 128)) {
        put_text(cruncher);
        return KW_NONE;
    }
    const guint16 *first =
        g_ascii_isalpha(next) ? &lexicon->first_with_letter[g_ascii_toupper(next) - 'A'] : NULL;
    for (guint i = first ? first[1] : 0; first && i-- > first[0];) { // backwards, for INPUT before INP
        word = &lexicon->words[i];
        guint32 length = word->code ? match(cruncher, word->spelling) : 0;
        if (length > 0 && is_reserved(cruncher, word, length)) {
            if (word->keyword == KW_ELSE)
                put(cruncher, ':', 0);
            put_code(cruncher, word->code, length);
            return word->keyword;
        }
    }
    if (first && dialect->names_hide_keywords) {
        crunch_name(cruncher);
        return KW_NONE;
    }
    bool starts_remark = next == '\'' && dialect_has_symbol(dialect, next);
    if (starts_remark)
        put(cruncher, ':', 0);
    guint16 byte = next == '?' ? lexicon->by_keyword[KW_PRINT]->code : g_ascii_toupper(next);
    for (const SymbolCode *code = dialect->symbol_codes; code && code->symbol; code++)
        byte = code->symbol == next ? code->code : byte;
    put_code(cruncher, byte, 1);
    return starts_remark ? KW_REM : KW_NONE;
}

static void crunch_body(Cruncher *cruncher) {
    Keyword last = KW_NONE;
    bool is_quoted = false;
    while (cruncher->at < cruncher->end) {
        char next = cruncher->text[cruncher->at];
        if (next == '\r' && cruncher->drops_returns) {
            cruncher->image->addresses[cruncher->at++] =
                cruncher->image->start + (int)cruncher->image->bytes->len;
            continue;
        }
        is_quoted ^= next == '"';
        if (is_quoted || last == KW_REM || (last == KW_DATA && next != ':'))
            put_text(cruncher);
        else if (cruncher->dialect->drops_blanks && (next == ' ' || next == '\t'))
            cruncher->image->addresses[cruncher->at++] = cruncher->image->start + cruncher->image->bytes->len;
        else
            last = crunch_word(cruncher);
        if (next != ' ' && cruncher->previous == KW_THEN)
            cruncher->leader = last;
        if (next != ' ')
            cruncher->previous = (next == ':' && !is_quoted) || last == KW_ELSE ? KW_THEN : last;
    }
}

static void set_word(const Cruncher *cruncher, guint at, guint16 word) {
    bool high_first = cruncher->dialect->links_high_byte_first;
    cruncher->image->bytes->data[at + !high_first] = word >> 8;
    cruncher->image->bytes->data[at + high_first] = word;
}

static void crunch_line(Cruncher cruncher, LineNumber number) {
    GByteArray *bytes = cruncher.image->bytes;
    guint link = bytes->len;
    g_byte_array_set_size(bytes, link + 4);
    while (cruncher.at < cruncher.end && cruncher.text[cruncher.at] == ' ')
        cruncher.at++;
    crunch_body(&cruncher);
    put(&cruncher, 0, 1);
    set_word(&cruncher, link, cruncher.image->start + bytes->len);
    set_word(&cruncher, link + 2, number);
}

static void crunch_lines(ProgramImage *image, const Listing *listing, const Dialect *dialect,
                         bool *needs_later_model) {
    Cruncher cruncher = {listing->text->str, dialect, image, .style = listing_style(listing, dialect),
                         .previous = KW_THEN};
    cruncher.needs_later_model = needs_later_model;
    cruncher.drops_returns = dialect->has_line_feeds && listing->format == &format_text;
    g_byte_array_set_size(image->bytes, 0);
    for (guint i = 0; i < listing->lines->len; i++) {
        SourceLine line = g_array_index(listing->lines, SourceLine, i);
        cruncher.at = line.body;
        cruncher.end = line.span.end;
        crunch_line(cruncher, line.number);
    }
    g_byte_array_append(image->bytes, (guint8[]){0, 0}, 2);
}

ProgramImage *program_image_new(const Listing *listing, const Dialect *dialect, int start) {
    ProgramImage *image = g_atomic_rc_box_new(ProgramImage);
    *image = (ProgramImage){start, g_byte_array_new(), g_new0(int, listing->text->len + 1)};
    bool needs_later_model = false;
    crunch_lines(image, listing, dialect, &needs_later_model);
    if (needs_later_model) // for the lines before the one that showed it
        crunch_lines(image, listing, dialect, &needs_later_model);
    return image;
}

GByteArray *crunch_statements(const Dialect *dialect, TextStyle style, Text text) {
    g_autofree int *addresses = g_new(int, text.length + 1);
    ProgramImage image = {0, g_byte_array_new(), addresses};
    crunch_body(&(Cruncher){text.bytes, dialect, &image, 0, text.length, style, .previous = KW_THEN,
                            .needs_later_model = &(bool){false}});
    return image.bytes;
}

ProgramImage *program_image_ref(ProgramImage *image) {
    return g_atomic_rc_box_acquire(image);
}

static void program_image_clear(gpointer data) {
    ProgramImage *image = data;
    g_byte_array_unref(image->bytes);
    g_free(image->addresses);
}

void program_image_unref(ProgramImage *image) {
    g_atomic_rc_box_release_full(image, program_image_clear);
}

// Back to text

typedef struct {
    Listing *listing;
    const Lexicon *lexicon;
    const GByteArray *memory;
    TokenTranslator *translate;
} Lister;

// The keyword or symbol whose token, of one byte or two, is at `*at`, which then moves to its last byte.
static const char *spell_token(const Lister *lister, const guint8 **at, char symbol[2]) {
    const guint8 *token = *at;
    bool is_double =
        token + 1 < lister->memory->data + lister->memory->len &&
        (token[0] == 0xFF ||
         (token[1] >= 128 && lexicon_spell_code(lister->lexicon, token[0] << 8 | token[1], symbol)));
    guint16 code = is_double ? token[0] << 8 | token[1] : token[0];
    const char *spelling =
        code >= 128
            ? lexicon_spell_code(lister->lexicon, lister->translate ? lister->translate(code) : code, symbol)
            : NULL;
    *at += spelling && is_double;
    return spelling;
}

// ELSE and an apostrophe are stored after a colon that LIST leaves out.
static bool is_unlisted_colon(const Lister *lister, const guint8 *at) {
    char symbol[2];
    if (*at++ != ':' || at == lister->memory->data + lister->memory->len)
        return false;
    const char *next = spell_token(lister, &at, symbol) ?: "";
    return strcmp(next, "ELSE") == 0 || *next == '\'';
}

// Inside quotes, remarks and DATA, a high byte is a graphics character. Returns where the line ends.
static const guint8 *list_line(const Lister *lister, const guint8 *at) {
    const guint8 *end = lister->memory->data + lister->memory->len;
    GString *text = lister->listing->text;
    bool quoted = false;
    bool in_remark = false;
    bool in_data = false;
    bool in_name = false;
    for (; at < end && *at; at++) {
        listing_note_origin(lister->listing, at - lister->memory->data);
        char symbol[2];
        bool is_code = !quoted && !in_remark && !in_data;
        const char *spelling = is_code ? spell_token(lister, &at, symbol) : NULL;
        if (spelling) {
            if (in_name && g_ascii_isalpha(*spelling) && lister->lexicon->dialect->names_hide_keywords)
                g_string_append_c(text, ' '); // which a packer has taken out, and without which it is a name
            g_string_append(text, spelling);
            in_remark = strcmp(spelling, "REM") == 0 || *spelling == '\'';
            in_data = strcmp(spelling, "DATA") == 0;
            in_name = false;
        } else if (!is_code || !is_unlisted_colon(lister, at)) {
            g_string_append_c(text, (char)*at);
            quoted ^= *at == '"';
            in_data = in_data && (quoted || *at != ':');
            in_name = g_ascii_isalpha(*at) || (in_name && g_ascii_isdigit(*at));
        }
    }
    listing_note_origin(lister->listing, at - lister->memory->data);
    return at;
}

bool program_image_list(Listing *listing, const Dialect *dialect, const GByteArray *memory,
                        TokenTranslator *translate, GError **error) {
    Lister lister = {listing, dialect_lexicon(dialect), memory, translate};
    bool high_first = dialect->links_high_byte_first;
    const guint8 *end = memory->data + memory->len;
    for (const guint8 *at = memory->data; end - at >= 2 && (at[0] || at[1]); at++) {
        if (end - at < 5)
            return listing_cut_short(listing, error);
        listing_note_origin(listing, at - memory->data);
        SourceLine line = listing_begin_line(listing, at[2 + !high_first] << 8 | at[2 + high_first]);
        at = list_line(&lister, at + 4);
        if (at == end)
            return listing_cut_short(listing, error);
        listing_end_line(listing, line);
    }
    return true;
}
