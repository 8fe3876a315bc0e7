#include "interp/devices/sound.h"

#include <math.h>
#include <string.h>

#include "interp/devices/sound_queue.h"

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

void sound_silence(Sound *sound, gint64 now) {
    for (int voice = 0; voice < SOUND_CHANNELS; voice++) {
        SoundChannel *channel = &sound->state.channels[voice];
        if (MAX(channel->end, channel->held_until) > now)
            cut(sound, voice, now);
        *channel = (SoundChannel){0};
    }
}

void sound_reset(Sound *sound, gint64 now) {
    sound_silence(sound, now);
    reset_players(sound);
}

gint64 sound_enqueue(Sound *sound, Tone tone, gint64 length) {
    SoundChannel *channel = &sound->state.channels[tone.voice];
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
    SoundChannel *channel = &sound->state.channels[tone.voice];
    if (MAX(channel->end, channel->held_until) > tone.start)
        cut(sound, tone.voice, tone.start);
    tone.duration = tone.volume > 0 ? SOUND_HELD_LENGTH : 0;
    *channel = (SoundChannel){.held_until = tone.start + tone.duration};
    if (tone.volume > 0)
        record(sound, tone);
}

void sound_replace(Sound *sound, int voice, gint64 now, const Tone *tones, int count) {
    SoundChannel *channel = &sound->state.channels[voice];
    if (channel->held_until > now)
        cut(sound, voice, now);
    channel->held_until = count > 0 ? tones[count - 1].start + tones[count - 1].duration : 0;
    for (int i = 0; i < count; i++)
        record(sound, tones[i]);
}

// The cone soon returns to rest.
void sound_move_speaker(Sound *sound, gint64 now, bool is_high) {
    enum {
        SETTLING_TIME = 20000
    };
    record(sound, (Tone){now, SETTLING_TIME, 0, is_high ? WAVE_RISE : WAVE_FALL, 0, SOUND_FULL_VOLUME,
                         .fade = (double)G_USEC_PER_SEC / SETTLING_TIME});
}

bool sound_use_chip(Sound *sound) {
    sound->state.chip_on = sound->state.kind == SOUND_THREE_VOICES;
    return sound->state.chip_on;
}

void sound_whole_tone(Sound *sound, gint64 *clock, double frequency, gint64 duration) {
    sound_enqueue(sound, (Tone){*clock, duration, frequency, WAVE_SQUARE, 0, SOUND_FULL_VOLUME}, duration);
    *clock = sound->state.channels[0].end;
}

void sound_beep(Sound *sound, gint64 *clock) {
    sound_whole_tone(sound, clock, 800, G_USEC_PER_SEC / 4);
}

BasicError sound_notes_waiting(const Sound *sound, gint64 now, int voice, int *notes) {
    if (!within(voice, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    bool is_voice = sound->state.chip_on && voice < SOUND_VOICES;
    const SoundChannel *channel = &sound->state.channels[is_voice ? voice : 0];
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
