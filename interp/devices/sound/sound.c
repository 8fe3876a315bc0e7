#include "interp/devices/sound/sound.h"

#include <math.h>
#include <string.h>

#include "interp/devices/sound/queue.h"

enum {
    LOWEST = 37, // Hz
    CHIP_LOWEST = 110,
    CHIP_USUAL_VOLUME = 8,
    HELD_TONE_LENGTH = 10 * G_USEC_PER_SEC,
};

static const double TICK = G_USEC_PER_SEC / 18.2;

static void reset_players(Sound *sound) {
    sound->state.in_background = false;
    for (int voice = 0; voice < SOUND_VOICES; voice++)
        sound->state.players[voice] = (Player){
            .octave = 4, .length = 4, .tempo = 120, .volume = CHIP_USUAL_VOLUME, .sounding_eighths = 7};
}

Sound *sound_new(SoundKind kind) {
    Sound *sound = g_new0(Sound, 1);
    sound->state.kind = kind;
    reset_players(sound);
    return sound;
}

Sound *sound_copy(const Sound *sound) {
    Sound *copy = g_memdup2(sound, sizeof *sound);
    copy->log = sound->log ? g_array_copy(sound->log) : NULL;
    return copy;
}

void sound_free(Sound *sound) {
    if (!sound)
        return;
    g_clear_pointer(&sound->log, g_array_unref);
    g_free(sound);
}

bool sound_equal(const Sound *left, const Sound *right) {
    return memcmp(&left->state, &right->state, sizeof left->state) == 0;
}

static GArray *log_of(Sound *sound) {
    if (!sound->log)
        sound->log = g_array_new(FALSE, FALSE, sizeof(Tone));
    return sound->log;
}

GArray *sound_take_log(Sound *sound) {
    log_of(sound);
    return g_steal_pointer(&sound->log);
}

static void record(Sound *sound, Tone tone) {
    GArray *log = log_of(sound);
    if (log->len >= SOUND_LOG_LIMIT)
        g_array_remove_range(log, 0, SOUND_LOG_LIMIT / 2);
    g_array_append_val(log, tone);
}

static void cut(Sound *sound, int voice, gint64 time) {
    record(sound, (Tone){.start = time, .waveform = WAVE_CUT, .voice = voice});
}

static void silence(Sound *sound, gint64 now) {
    for (int voice = 0; voice < SOUND_CHANNELS; voice++) {
        Channel *channel = &sound->state.channels[voice];
        if (MAX(channel->end, channel->held_until) > now)
            cut(sound, voice, now);
        *channel = (Channel){0};
    }
}

void sound_reset(Sound *sound, gint64 now) {
    silence(sound, now);
    reset_players(sound);
}

gint64 sound_enqueue(Sound *sound, Tone tone, gint64 length) {
    Channel *channel = &sound->state.channels[tone.voice];
    gint64 room = channel->starts[0];
    tone.start = MAX(tone.start, channel->end);
    if (channel->held_until > tone.start)
        cut(sound, tone.voice, tone.start);
    memmove(channel->starts, channel->starts + 1, sizeof channel->starts - sizeof channel->starts[0]);
    channel->starts[SOUND_QUEUE_NOTES - 1] = tone.start;
    channel->end = tone.start + length;
    channel->held_until = tone.duration > length ? tone.start + tone.duration : 0;
    if (tone.waveform == WAVE_SQUARE && tone.frequency > 0 && sound->state.chip_on)
        tone.frequency = MAX(tone.frequency, CHIP_LOWEST);
    if (tone.voice == SOUND_VOICES - 1)
        sound->state.last_frequency = (gint64)tone.frequency;
    if (tone.frequency > 0 && tone.volume > 0)
        record(sound, tone);
    return room;
}

void sound_hold(Sound *sound, Tone tone) {
    Channel *channel = &sound->state.channels[tone.voice];
    if (MAX(channel->end, channel->held_until) > tone.start)
        cut(sound, tone.voice, tone.start);
    tone.duration = tone.volume > 0 ? HELD_TONE_LENGTH : 0;
    *channel = (Channel){.held_until = tone.start + tone.duration};
    if (tone.volume > 0)
        record(sound, tone);
}

bool sound_use_chip(Sound *sound) {
    sound->state.chip_on = sound->state.kind == SOUND_THREE_VOICES;
    return sound->state.chip_on;
}

static void play_to_the_end(Sound *sound, gint64 *clock, double frequency, gint64 duration) {
    sound_enqueue(sound, (Tone){*clock, duration, frequency, WAVE_SQUARE, 0, SOUND_FULL_VOLUME}, duration);
    *clock = sound->state.channels[0].end;
}

void sound_beep(Sound *sound, gint64 *clock) {
    play_to_the_end(sound, clock, 800, G_USEC_PER_SEC / 4);
}

// The ROM counts from the pitch up to 256 in each half wave. The figures put middle C at 89 and the C above
// it at 176.
BasicError sound_mc10(Sound *sound, gint64 *clock, int pitch, int duration) {
    if (!within(pitch, 1, 255) || !within(duration, 1, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    double period = 21.97 * (256 - pitch) + 153.5;
    play_to_the_end(sound, clock, G_USEC_PER_SEC / period, duration * 75000);
    return ERR_NONE;
}

// In the foreground the program goes on as soon as the tone starts. Too few ticks for the timer to count
// leave it sounding until the next.
static BasicError start_tone(Sound *sound, gint64 *clock, Tone tone, double ticks) {
    if (!(ticks >= 0 && ticks <= 65535))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (ticks == 0) {
        silence(sound, *clock);
        return ERR_NONE;
    }
    bool is_held = ticks < 1 / 44.0;
    gint64 length = is_held ? 0 : llround(ticks * TICK);
    tone.start = *clock;
    tone.duration = is_held ? HELD_TONE_LENGTH : length;
    gint64 room = sound_enqueue(sound, tone, length);
    *clock = MAX(*clock, sound->state.in_background ? room : sound->state.channels[tone.voice].end - length);
    return ERR_NONE;
}

BasicError sound_pc(Sound *sound, gint64 *clock, int frequency, double ticks, OptionalInt volume,
                    OptionalInt voice) {
    if ((volume.given || voice.given) && !sound_use_chip(sound))
        return ERR_SYNTAX;
    if (sound->state.kind == SOUND_THREE_VOICES && within(frequency, 1, LOWEST - 1))
        frequency = CHIP_LOWEST; // a Tandy 1000 refuses no low note
    if ((frequency != 0 && !within(frequency, LOWEST, 32767)) ||
        !omitted_or_within(volume, 0, SOUND_FULL_VOLUME) || !omitted_or_within(voice, 0, SOUND_VOICES - 1))
        return ERR_ILLEGAL_FUNCTION_CALL;
    Tone tone = {
        .frequency = frequency,
        .voice = optional_or(voice, 0),
        .volume = optional_or(volume, sound->state.chip_on ? CHIP_USUAL_VOLUME : SOUND_FULL_VOLUME),
    };
    return start_tone(sound, clock, tone, ticks);
}

// Sources 0 to 3 are periodic and 4 to 7 white. Each set has three fixed rates, then the last voice's.
Tone noise_tone(int source, double last_voice_frequency) {
    int rate = source % 4;
    return (Tone){
        .frequency = rate == 3 ? last_voice_frequency : (double)CHIP_CLOCK / (512 << rate),
        .waveform = source < 4 ? WAVE_PERIODIC_NOISE : WAVE_WHITE_NOISE,
        .voice = SOUND_NOISE_VOICE,
    };
}

BasicError sound_noise(Sound *sound, gint64 *clock, int source, int volume, double ticks) {
    if (!sound->state.chip_on || !within(source, 0, 7) || !within(volume, 0, SOUND_FULL_VOLUME))
        return ERR_ILLEGAL_FUNCTION_CALL;
    Tone tone = noise_tone(source, (double)sound->state.last_frequency);
    tone.volume = volume;
    return start_tone(sound, clock, tone, ticks);
}

BasicError sound_switch(Sound *sound, gint64 now, bool on) {
    if (sound->state.kind == SOUND_SPEAKER)
        return ERR_SYNTAX;
    if (on != sound->state.chip_on)
        silence(sound, now);
    sound->state.chip_on = on;
    return ERR_NONE;
}

BasicError sound_notes_waiting(const Sound *sound, gint64 now, int voice, int *notes) {
    if (!within(voice, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    bool is_voice = sound->state.chip_on && voice < SOUND_VOICES;
    const Channel *channel = &sound->state.channels[is_voice ? voice : 0];
    *notes = 0;
    for (int i = 0; i < SOUND_QUEUE_NOTES; i++)
        *notes += channel->starts[i] > now;
    return ERR_NONE;
}

gint64 sound_end(const Sound *sound) {
    gint64 end = 0;
    for (int voice = 0; voice < SOUND_CHANNELS; voice++)
        end = MAX(end, sound->state.channels[voice].end);
    return end;
}
