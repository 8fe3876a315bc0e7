#include "grammars/dialect/charset.h"

enum {

    PRIVATE_USE = 0xE000,
    NO_GLYPH = 0xFFFD
};

const Charset charset_ascii = {CHARSET_ASCII, 128};

// Sixteen patterns of quarter blocks, repeated in eight colours. The empty one is shaded to tell it from a
// space.
const Charset charset_semigraphics = {CHARSET_ASCII u"░▗▖▄▝▐▞▟▘▚▌▙▀▜▛█", 144, 16};

const Charset charset_cp437 = {
    u"␀☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" PRINTABLE_ASCII u"⌂"
    u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
    u"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
    u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
    u"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0",
    256,
};

gunichar charset_glyph(const Charset *charset, guint8 byte) {
    if (byte < charset->count)
        return charset->glyphs[byte];
    guint repeated = charset->repeated;
    return repeated ? charset->glyphs[charset->count - repeated + (byte - charset->count) % repeated]
                    : NO_GLYPH;
}

gunichar charset_to_unicode(const Charset *charset, guint8 byte) {
    return byte < charset->count ? charset_glyph(charset, byte) : (gunichar)PRIVATE_USE + byte;
}

bool charset_from_unicode(const Charset *charset, gunichar character, guint8 *byte) {
    bool is_itself =
        character < 128 && (g_ascii_iscntrl(character) || charset->glyphs[character] == character);
    for (guint candidate = is_itself ? character : 0; candidate < 256; candidate++) {
        if (is_itself || charset_to_unicode(charset, candidate) == character) {
            *byte = candidate;
            return true;
        }
    }
    return false;
}

void charset_append_glyphs(const Charset *charset, GString *out, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        g_string_append_unichar(out, bytes[i] == '\t' ? ' ' : charset_glyph(charset, bytes[i]));
}

typedef struct {
    gunichar first, last;
    const char *name, *plain;
} Impostor;

static const Impostor *find_impostor(gunichar character) {
    static const Impostor impostors[] = {
        {0x00A0, 0x00A0, "a no-break space", " "},
        {0x00AD, 0x00AD, "a soft hyphen", ""},
        {0x00B4, 0x00B4, "an acute accent", "'"},
        {0x00D7, 0x00D7, "a multiplication sign", "*"},
        {0x00D8, 0x00D8, "a slashed O", "0"},
        {0x00F7, 0x00F7, "a division sign", "/"},
        {0x0300, 0x036F, "a combining accent", ""},
        {0x2000, 0x200A, "a typographic space", " "},
        {0x200B, 0x200F, "a zero-width character", ""},
        {0x2010, 0x2015, "a dash", "-"},
        {0x2018, 0x201B, "a curly apostrophe", "'"},
        {0x201C, 0x201F, "a curly quote", "\""},
        {0x2026, 0x2026, "an ellipsis", "..."},
        {0x2028, 0x2029, "a line separator", "\n"},
        {0x202F, 0x202F, "a narrow no-break space", " "},
        {0x2032, 0x2032, "a prime", "'"},
        {0x2033, 0x2033, "a double prime", "\""},
        {0x2060, 0x2060, "a zero-width character", ""},
        {0x2191, 0x2191, "an up arrow", "^"},
        {0x2212, 0x2212, "a minus sign", "-"},
        {0x2260, 0x2260, "a not-equal sign", "<>"},
        {0x2264, 0x2264, "a less-or-equal sign", "<="},
        {0x2265, 0x2265, "a greater-or-equal sign", ">="},
        {0xFEFF, 0xFEFF, "a byte-order mark", ""},
    };
    for (guint i = 0; i < G_N_ELEMENTS(impostors); i++) {
        if (character >= impostors[i].first && character <= impostors[i].last)
            return &impostors[i];
    }
    return NULL;
}

char *character_describe(gunichar character) {
    const Impostor *impostor = find_impostor(character);
    char glyph[8] = "";
    g_unichar_to_utf8(character, glyph);
    if (!impostor && g_unichar_isgraph(character) && !g_unichar_iszerowidth(character))
        return g_strdup_printf("`%s` (U+%04X)", glyph, character);
    return g_strdup_printf("%s (U+%04X)", impostor ? impostor->name : "a character", character);
}

char character_plain_form(gunichar character) {
    const Impostor *impostor = find_impostor(character);
    return impostor ? impostor->plain[0] ?: ' ' : '\0';
}

const char *character_spell_plainly(gunichar character, char buffer[CHARACTER_SPELLING_SIZE]) {
    const Impostor *impostor = find_impostor(character);
    if (impostor)
        return impostor->plain;
    gunichar parts[CHARACTER_SPELLING_SIZE];
    gsize count = g_unichar_fully_decompose(character, TRUE, parts, G_N_ELEMENTS(parts));
    if (count >= CHARACTER_SPELLING_SIZE)
        return NULL;
    char *end = buffer;
    for (gsize i = 0; i < count; i++) {
        if (parts[i] < 128)
            *end++ = (char)parts[i];
        else if (!g_unichar_ismark(parts[i]))
            return NULL;
    }
    *end = '\0';
    return buffer;
}

guint8 charset_alias(const Charset *charset, gunichar character) {
    for (const gunichar2 *pair = charset->aliases; pair && *pair; pair += 2) {
        if (*pair == character)
            return pair[1];
    }
    return 0;
}
