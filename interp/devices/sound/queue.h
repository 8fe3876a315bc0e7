// What a Sound holds, and how tones are queued on it.
//
// Nothing happens as time passes. A tone's start is fixed when it is queued, and the queue's length at any
// time follows from the starts of its latest notes. The state has no padding, so that it compares as bytes.
#pragma once

#include "interp/devices/sound/sound.h"

enum {
    SOUND_QUEUE_NOTES = 32
};

typedef struct {
    gint64 starts[SOUND_QUEUE_NOTES]; // of the latest notes, oldest first
    gint64 end;                       // of the last
    gint64 held_until;                // the end of a tone that sounds only until the next one comes
} Channel;

// What PLAY remembers for each voice.
typedef struct {
    int octave, length, tempo, volume;
    int sounding_eighths; // of each note; the rest of it is silent
} Player;

typedef struct {
    Channel channels[SOUND_CHANNELS];
    Player players[SOUND_VOICES];
    SoundKind kind;
    gboolean chip_on, in_background;
    gint64 last_frequency; // of the last voice, which NOISE can follow
} SoundState;

struct Sound {
    SoundState state;
    GArray *log; // NULL when empty
};

// Queues `tone` in a slot of `length` microseconds, which starts at `tone.start` or when its voice is free.
// Returns the time at which the queue had room for it.
gint64 sound_enqueue(Sound *sound, Tone tone, gint64 length);
