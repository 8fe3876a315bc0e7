// A key on any machine's keyboard.
#pragma once

#include <glib.h>

// A character of the machine's set, KEY_SPECIAL plus the PC's scan code, or KEY_BUTTON plus a button's index.
typedef guint16 Key;

enum {
    KEY_NONE = 0,
    KEY_BACKSPACE = 8,
    KEY_TAB = 9,
    KEY_ENTER = 13,
    KEY_ESCAPE = 27,
    KEY_SPECIAL = 0x100,
    KEY_F1 = KEY_SPECIAL + 59,
    KEY_F10 = KEY_SPECIAL + 68,
    KEY_HOME = KEY_SPECIAL + 71,
    KEY_UP = KEY_SPECIAL + 72,
    KEY_PAGE_UP = KEY_SPECIAL + 73,
    KEY_LEFT = KEY_SPECIAL + 75,
    KEY_RIGHT = KEY_SPECIAL + 77,
    KEY_END = KEY_SPECIAL + 79,
    KEY_DOWN = KEY_SPECIAL + 80,
    KEY_PAGE_DOWN = KEY_SPECIAL + 81,
    KEY_INSERT = KEY_SPECIAL + 82,
    KEY_DELETE = KEY_SPECIAL + 83,
    KEY_BUTTON = 0x200, // the first of the joysticks' buttons
    BUTTON_COUNT = 4,
};

enum {
    STROKE_SHIFT = 3,
    STROKE_CONTROL = 4,
    STROKE_ALT = 8,
};

// How a key is typed on a PC's keyboard. The scan code is 0 if it can't be.
typedef struct {
    guint8 scan_code, shifts;
} KeyStroke;

KeyStroke key_stroke(Key key);

// Reads a script of keys: ASCII, `\r`, `\n`, `\t`, `\xNN`, `\\`, `\<`, and names such as `<up>`, `<f1>` and
// `<none>`. Returns an array of Key, or NULL with a G_OPTION_ERROR.
GArray *keys_parse(const char *script, GError **error);

// The script that keys_parse() reads as these keys. A special key must be one that has a name.
char *keys_spell(const Key *keys, guint count);
