#include "interp/machine/keyboard.h"

#include <string.h>

Keyboard keyboard_new(guint typed_limit) {
    return (Keyboard){.script = g_array_new(FALSE, FALSE, sizeof(Key)), .typed_limit = typed_limit};
}

static guint script_left(const Keyboard *keyboard) {
    return keyboard->script->len - keyboard->next;
}

static const Key *script_rest(const Keyboard *keyboard) {
    return &g_array_index(keyboard->script, Key, keyboard->next);
}

Keyboard keyboard_copy(const Keyboard *keyboard) {
    Keyboard copy = *keyboard;
    copy.script = g_array_new(FALSE, FALSE, sizeof(Key));
    copy.next = 0;
    if (script_left(keyboard) > 0)
        g_array_append_vals(copy.script, script_rest(keyboard), script_left(keyboard));
    return copy;
}

void keyboard_clear(Keyboard *keyboard) {
    g_array_unref(keyboard->script);
}

bool keyboard_equal(const Keyboard *left, const Keyboard *right) {
    guint scripted = script_left(left);
    return left->held == right->held && left->locks_capitals == right->locks_capitals &&
           left->sampled == right->sampled && left->sampled_until == right->sampled_until &&
           left->typed_count == right->typed_count &&
           memcmp(left->typed, right->typed, left->typed_count * sizeof(Key)) == 0 &&
           scripted == script_left(right) &&
           (scripted == 0 || memcmp(script_rest(left), script_rest(right), scripted * sizeof(Key)) == 0);
}

void keyboard_press(Keyboard *keyboard, Key key) {
    keyboard->held = key;
    if (keyboard->typed_limit == 1)
        keyboard->typed_count = 0;
    if (keyboard->typed_count < keyboard->typed_limit)
        keyboard->typed[keyboard->typed_count++] = key;
}

void keyboard_expand(Keyboard *keyboard, const char *text) {
    guint length = MIN(strlen(text), TYPE_AHEAD_LIMIT);
    guint kept = MIN(keyboard->typed_count, TYPE_AHEAD_LIMIT - length);
    memmove(keyboard->typed + length, keyboard->typed, kept * sizeof(Key));
    for (guint i = 0; i < length; i++)
        keyboard->typed[i] = (guint8)text[i];
    keyboard->typed_count = length + kept;
}

bool keyboard_is_empty(const Keyboard *keyboard) {
    return keyboard->typed_count == 0 && script_left(keyboard) == 0;
}

Key keyboard_next_scripted(const Keyboard *keyboard) {
    return script_left(keyboard) > 0 ? *script_rest(keyboard) : KEY_NONE;
}

Key keyboard_upcoming(const Keyboard *keyboard) {
    return keyboard->typed_count > 0 ? keyboard->typed[0] : keyboard_next_scripted(keyboard);
}

Key keyboard_take_scripted(Keyboard *keyboard) {
    if (script_left(keyboard) > 0)
        return g_array_index(keyboard->script, Key, keyboard->next++);
    keyboard->misses++;
    return KEY_NONE;
}

Key keyboard_take(Keyboard *keyboard) {
    if (keyboard->typed_count == 0)
        return keyboard_take_scripted(keyboard);
    Key key = keyboard->typed[0];
    memmove(keyboard->typed, keyboard->typed + 1, --keyboard->typed_count * sizeof(Key));
    return key;
}

Key keyboard_apply_lock(const Keyboard *keyboard, Key key) {
    return keyboard->locks_capitals && key >= 'a' && key <= 'z' ? g_ascii_toupper(key) : key;
}

Key keyboard_sample(Keyboard *keyboard, guint64 step) {
    if (step >= keyboard->sampled_until) {
        keyboard->sampled = keyboard_take_scripted(keyboard);
        keyboard->sampled_until = step + 1;
    }
    return keyboard->sampled != KEY_NONE ? keyboard->sampled : keyboard->held;
}

guint8 key_character(Key key) {
    switch (key) {
    case KEY_UP: return '^';
    case KEY_DOWN: return '\n';
    case KEY_LEFT: return KEY_BACKSPACE;
    case KEY_RIGHT: return KEY_TAB;
    default: return key < KEY_SPECIAL ? key : 0;
    }
}
