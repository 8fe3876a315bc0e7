// The speaker: tones queued on virtual time.
//
// A statement takes the machine's clock, in microseconds, and moves it on by as long as the statement waits:
// to the end of the sound in the foreground, or until the queue has room in the background. Every tone goes
// into a log, stamped with its start, which the host takes and gives to synth.h.
#pragma once

#include "base/errors.h"
#include "interp/devices/optional.h"

typedef enum {
    SOUND_SPEAKER,      // one square wave
    SOUND_THREE_VOICES, // the PCjr's: three voices with volume, and noise
} SoundKind;

enum {
    SOUND_VOICES = 3,
    SOUND_NOISE_VOICE = SOUND_VOICES,
    SOUND_CHANNELS = SOUND_VOICES + 1,
    SOUND_FULL_VOLUME = 15,
    SOUND_HELD_LENGTH = 10 * G_USEC_PER_SEC, // of a tone that is left on
    SOUND_LOG_LIMIT = 1 << 16,               // tones; past it the older half is dropped
};

typedef enum {
    WAVE_SQUARE,
    WAVE_PERIODIC_NOISE,
    WAVE_WHITE_NOISE,
    WAVE_PULSE,
    WAVE_SAWTOOTH,
    WAVE_TRIANGLE,
    WAVE_CUT,  // silences what the voice was given before, from `start` on
    WAVE_RISE, // a cut, and then a step up...
    WAVE_FALL, // ...or down
} Waveform;

typedef struct {
    gint64 start, duration; // microseconds
    double frequency;       // Hz; for noise, of its shift register
    Waveform waveform;
    int voice;
    int volume;           // in steps of 2 dB; 0 is silent
    double damping, fade; // the share of that which is lost at the start, and in each second after
    double duty;          // of a pulse: the share of a cycle that it is low
} Tone;

typedef struct Sound Sound;

Sound *sound_new(SoundKind kind);
Sound *sound_copy(const Sound *sound);
void sound_free(Sound *sound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sound, sound_free)

// The log is output, and is not compared.
bool sound_equal(const Sound *left, const Sound *right);

// These wait for the end of the tone.
void sound_whole_tone(Sound *sound, gint64 *clock, double frequency, gint64 duration);
void sound_beep(Sound *sound, gint64 *clock);

// For a speaker that the program moves itself, by one bit: call it each time that the bit changes.
void sound_move_speaker(Sound *sound, gint64 now, bool is_high);

// For a sound chip: from now on the voice plays these, which follow one another, and nothing else.
void sound_replace(Sound *sound, int voice, gint64 now, const Tone *tones, int count);

// The function PLAY(voice): the notes still waiting in the background.
BasicError sound_notes_waiting(const Sound *sound, gint64 now, int voice, int *notes);

// RUN and CLEAR: silences everything and restores PLAY's defaults.
void sound_reset(Sound *sound, gint64 now);

// When the last queued tone ends.
gint64 sound_end(const Sound *sound);

// The Tones queued since the last call. Those of one voice are in order, apart from what a WAVE_CUT cancels.
GArray *sound_take_log(Sound *sound);
