#include "interp/machine/key.h"

#include <stdbool.h>
#include <string.h>

static const struct {
    const char *spelling;
    Key key;
} spellings[] = {
    {"\\r", KEY_ENTER},
    {"\\n", '\n'},
    {"\\t", KEY_TAB},
    {"\\\\", '\\'},
    {"\\<", '<'},
    {"<none>", KEY_NONE},
    {"<enter>", KEY_ENTER},
    {"<space>", ' '},
    {"<tab>", KEY_TAB},
    {"<esc>", KEY_ESCAPE},
    {"<escape>", KEY_ESCAPE},
    {"<backspace>", KEY_BACKSPACE},
    {"<up>", KEY_UP},
    {"<down>", KEY_DOWN},
    {"<left>", KEY_LEFT},
    {"<right>", KEY_RIGHT},
    {"<home>", KEY_HOME},
    {"<end>", KEY_END},
    {"<pgup>", KEY_PAGE_UP},
    {"<pgdn>", KEY_PAGE_DOWN},
    {"<ins>", KEY_INSERT},
    {"<del>", KEY_DELETE},
    {"<f1>", KEY_F1},
    {"<f2>", KEY_F1 + 1},
    {"<f3>", KEY_F1 + 2},
    {"<f4>", KEY_F1 + 3},
    {"<f5>", KEY_F1 + 4},
    {"<f6>", KEY_F1 + 5},
    {"<f7>", KEY_F1 + 6},
    {"<f8>", KEY_F1 + 7},
    {"<f9>", KEY_F1 + 8},
    {"<f10>", KEY_F10},
    {"<strig0>", KEY_BUTTON},
    {"<strig2>", KEY_BUTTON + 1},
    {"<strig4>", KEY_BUTTON + 2},
    {"<strig6>", KEY_BUTTON + 3},
};

// A `<` that starts nothing like a name is just a key.
static bool looks_like_name(const char *text) {
    size_t length = 1;
    while (g_ascii_isalnum(text[length]))
        length++;
    return text[0] == '<' && length > 2 && text[length] == '>';
}

// Returns the length of the key's spelling, or 0 if it is none.
static size_t parse_key(const char *text, Key *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        size_t length = strlen(spellings[i].spelling);
        if (g_ascii_strncasecmp(text, spellings[i].spelling, length) == 0) {
            *key = spellings[i].key;
            return length;
        }
    }
    if (g_str_has_prefix(text, "\\x") && g_ascii_isxdigit(text[2]) && g_ascii_isxdigit(text[3])) {
        *key = g_ascii_xdigit_value(text[2]) * 16 + g_ascii_xdigit_value(text[3]);
        return strlen("\\xNN");
    }
    *key = (guint8)text[0];
    return text[0] == '\\' || looks_like_name(text) || *key > G_MAXINT8 ? 0 : 1;
}

GArray *keys_parse(const char *script, GError **error) {
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));
    for (const char *at = script; *at;) {
        Key key = KEY_NONE;
        size_t length = parse_key(at, &key);
        if (length == 0) {
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        "no such key at character %d; try \\r, \\xNN, \\\\, <up>, <f1> or <none>",
                        (int)(at - script) + 1);
            return NULL;
        }
        g_array_append_val(keys, key);
        at += length;
    }
    return g_steal_pointer(&keys);
}

static void spell_key(GString *script, Key key) {
    bool is_plain = key >= ' ' && key < G_MAXINT8 && key != '\\' && key != '<';
    for (size_t i = 0; !is_plain && i < G_N_ELEMENTS(spellings); i++) {
        if (spellings[i].key == key) {
            g_string_append(script, spellings[i].spelling);
            return;
        }
    }
    g_string_append_printf(script, is_plain ? "%c" : "\\x%02X", key);
}

char *keys_spell(const Key *keys, guint count) {
    GString *script = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        spell_key(script, keys[i]);
    return g_string_free(script, FALSE);
}

// `caps` is in the order of the scan codes, which start at 1.
static guint8 scan_code_among(const char *caps, Key key) {
    const char *found = key != KEY_NONE && key < G_MAXINT8 ? strchr(caps, key) : NULL;
    return found ? found - caps + 1 : 0;
}

KeyStroke key_stroke(Key key) {
    static const char plain[] =
        "\0331234567890-=\b\tqwertyuiop[]\r\177asdfghjkl;'`\177\\zxcvbnm,./\177\177\177 ";
    static const char shifted[] = "\177!@#$%^&*()_+\177\177QWERTYUIOP{}\177\177ASDFGHJKL:\"~\177|ZXCVBNM<>?";
    if (key >= KEY_SPECIAL)
        return (KeyStroke){key < KEY_BUTTON ? key - KEY_SPECIAL : 0};
    if (key == KEY_NONE || scan_code_among(plain, key))
        return (KeyStroke){scan_code_among(plain, key)};
    if (key < ' ')
        return (KeyStroke){scan_code_among(shifted, key + '@'), STROKE_CONTROL};
    return (KeyStroke){scan_code_among(shifted, key), STROKE_SHIFT};
}
