// Keys come from a script, where each poll uses one up, or from a live keyboard, where they are typed ahead
// and held for as long as the player holds them.
#pragma once

#include <stdbool.h>

#include "interp/machine/key.h"

enum {
    TYPE_AHEAD_LIMIT = 15
};

typedef struct {
    GArray *script; // Key
    guint next;
    guint64 misses; // polls that found the script used up; a tally for the host, so it is not compared
    Key typed[TYPE_AHEAD_LIMIT];
    guint typed_count;
    guint typed_limit;   // a machine that remembers only one key keeps the latest
    bool locks_capitals; // because the program has set Caps Lock
    Key held;
    Key sampled;           // the key of the script that a PEEK found...
    guint64 sampled_until; // ...and the step at which it is released
} Keyboard;

Keyboard keyboard_new(guint typed_limit);
Keyboard keyboard_copy(const Keyboard *keyboard);
void keyboard_clear(Keyboard *keyboard);
bool keyboard_equal(const Keyboard *left, const Keyboard *right);

void keyboard_press(Keyboard *keyboard, Key key);

// Puts `text` before whatever else is typed ahead, as a function key does.
void keyboard_expand(Keyboard *keyboard, const char *text);

bool keyboard_is_empty(const Keyboard *keyboard);

// What keyboard_take() would give.
Key keyboard_upcoming(const Keyboard *keyboard);
Key keyboard_take(Keyboard *keyboard);

// The same two for the script alone.
Key keyboard_next_scripted(const Keyboard *keyboard);
Key keyboard_take_scripted(Keyboard *keyboard);

Key keyboard_apply_lock(const Keyboard *keyboard, Key key);

// The key that is down during statement number `step`.
Key keyboard_sample(Keyboard *keyboard, guint64 step);

// The character that a machine without scan codes gives for a key, or 0.
guint8 key_character(Key key);
