// PLAY's macro language. Notes are numbered 1 to 84, from the C of octave 0; middle C starts octave 2.
#include <math.h>
#include <string.h>

#include "interp/devices/macro.h"
#include "interp/devices/sound_queue.h"
#include "interp/families/pc/sound.h"

enum {
    REST = 0,
    HIGHEST_NOTE = 84,
    NOTE_A440 = 34,
    HIGHEST_OCTAVE = 6,
    SHORTEST = 64,
    LONGEST_NOTE = 164 * G_USEC_PER_SEC, // dots beyond it overflow the original's timer
};

typedef struct {
    Sound *sound;
    int voice;
    Player *player;
    MacroReader reader;
    gint64 start; // no note is earlier
    gint64 room;  // when the queue has taken every note so far
} Performance;

// Reads the dots that follow, each of which adds half.
static void play_note(Performance *performance, int note, int length) {
    const Player *player = performance->player;
    gint64 slot = G_GINT64_CONSTANT(4) * 60 * G_USEC_PER_SEC / (player->tempo * length);
    while (macro_accept(&performance->reader, '.') &&
           macro_require(&performance->reader, slot * 3 / 2 <= LONGEST_NOTE))
        slot = slot * 3 / 2;
    if (performance->reader.error)
        return;
    Tone tone = {
        .start = performance->start,
        .duration = slot * player->sounding_eighths / 8,
        .frequency = note == REST ? 0 : 440 * exp2((note - NOTE_A440) / 12.0),
        .voice = performance->voice,
        .volume = performance->sound->state.chip_on ? player->volume : SOUND_FULL_VOLUME,
    };
    performance->room = sound_enqueue(performance->sound, tone, slot);
}

// (A | B | C | D | E | F | G) [# | + | -] [length] {.}
static void play_letter(Performance *performance, int letter) {
    static const char keyboard[] =
        " C D EF G A B "; // a space is a black key, and the two at the ends are none
    MacroReader *reader = &performance->reader;
    int key = (int)(strchr(keyboard, letter) - keyboard);
    int accidental = macro_accept(reader, '#') || macro_accept(reader, '+') ? 1 : -macro_accept(reader, '-');
    key += accidental;
    int length = optional_or(macro_digits(reader), 0);
    if (macro_require(reader,
                      within(key, 1, 12) && (!accidental || keyboard[key] == ' ') && length <= SHORTEST))
        play_note(performance, performance->player->octave * 12 + key,
                  length ? length : performance->player->length);
}

// P length {.}
static void pause_for(Performance *performance) {
    int length = macro_number(&performance->reader, 0, SHORTEST);
    if (length > 0)
        play_note(performance, REST, length);
}

// M (N | L | S | F | B)
static void set_manner(Performance *performance) {
    switch (macro_take(&performance->reader)) {
    case 'N': performance->player->sounding_eighths = 7; break;
    case 'L': performance->player->sounding_eighths = 8; break;
    case 'S': performance->player->sounding_eighths = 6; break;
    case 'F': performance->sound->state.in_background = false; break;
    case 'B': performance->sound->state.in_background = true; break;
    default: macro_fail(&performance->reader, ERR_ILLEGAL_FUNCTION_CALL);
    }
}

static void set(MacroReader *reader, int *setting, int low, int high) {
    int value = macro_number(reader, low, high);
    if (!reader->error)
        *setting = value;
}

static void run_command(Performance *performance, int command) {
    Player *player = performance->player;
    MacroReader *reader = &performance->reader;
    switch (command) {
    case 'A' ... 'G': play_letter(performance, command); break;
    case 'N': play_note(performance, macro_number(reader, REST, HIGHEST_NOTE), player->length); break;
    case 'P': pause_for(performance); break;
    case 'M': set_manner(performance); break;
    case 'L': set(reader, &player->length, 1, SHORTEST); break;
    case 'T': set(reader, &player->tempo, 32, 255); break;
    case 'O': set(reader, &player->octave, 0, HIGHEST_OCTAVE); break;
    case '>': player->octave = MIN(player->octave + 1, HIGHEST_OCTAVE); break;
    case '<': player->octave = MAX(player->octave - 1, 0); break;
    case 'V':
        macro_require(reader, sound_use_chip(performance->sound));
        set(reader, &player->volume, -1, SOUND_FULL_VOLUME);
        player->volume &= SOUND_FULL_VOLUME;
        break;
    default: macro_fail(reader, ERR_ILLEGAL_FUNCTION_CALL);
    }
}

// Voices that are given together start together.
static gint64 common_start(const Sound *sound, gint64 now, const PlayString *voices, int count) {
    for (int voice = 0; voice < count; voice++)
        if (voices[voice].length > 0)
            now = MAX(now, sound->state.channels[voice].end);
    return now;
}

BasicError sound_play(Sound *sound, gint64 *clock, const PlayString *voices, int count,
                      const MacroHost *host) {
    if (!within(count, 1, SOUND_VOICES) || (count > 1 && !sound_use_chip(sound)))
        return ERR_ILLEGAL_FUNCTION_CALL;
    gint64 start = common_start(sound, *clock, voices, count);
    for (int voice = 0; voice < count; voice++) {
        Performance performance = {sound, voice, &sound->state.players[voice], .start = start};
        gint64 end_before = sound->state.channels[voice].end;
        macro_open(&performance.reader, voices[voice].bytes, voices[voice].length, host);
        for (int command; (command = macro_next_command(&performance.reader)) != MACRO_END;)
            run_command(&performance, command);
        gint64 end = sound->state.channels[voice].end;
        *clock = MAX(*clock, sound->state.in_background || end == end_before ? performance.room : end);
        if (performance.reader.error)
            return performance.reader.error;
    }
    return ERR_NONE;
}
