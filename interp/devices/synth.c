#include "interp/devices/synth.h"

#include <math.h>
#include <string.h>

enum {
    LOUDEST = G_MAXINT16 / SOUND_CHANNELS, // so that all the channels together can't clip
    NOISE_PERIOD = 15,                     // the bits in the chip's shift register
    HIGHEST_AUDIBLE = 20000,
};

// Walks a log from its last tone to its first, which is how a tone learns of the cuts that follow it.
typedef struct {
    const Tone *tones;
    size_t remaining;
    gint64 cuts[SOUND_CHANNELS];
} Walk;

static Walk walk_new(const Tone *tones, size_t count) {
    Walk walk = {tones, count};
    for (int voice = 0; voice < SOUND_CHANNELS; voice++)
        walk.cuts[voice] = G_MAXINT64;
    return walk;
}

// Gives the part of a tone that is heard.
static bool walk_next(Walk *walk, Tone *tone) {
    while (walk->remaining > 0) {
        *tone = walk->tones[--walk->remaining];
        gint64 *cut = &walk->cuts[tone->voice];
        tone->duration = MIN(tone->duration, *cut - tone->start);
        if (tone->waveform >= WAVE_CUT)
            *cut = MIN(*cut, tone->start);
        if (tone->duration > 0)
            return true;
    }
    return false;
}

static gint64 sample_at(gint64 time) {
    return time / G_USEC_PER_SEC * SYNTH_RATE + time % G_USEC_PER_SEC * SYNTH_RATE / G_USEC_PER_SEC;
}

// A hash stands in for the shift register, so that any sample can be had without those before it.
static bool random_bit(guint64 step) {
    step *= G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    return (step ^ step >> 32) * G_GUINT64_CONSTANT(0xD6E8FEB86659FD93) >> 63;
}

// The time that a square wave has spent high, less the time low, after so many cycles.
static double square_integral(double cycles) {
    return 0.5 - fabs(cycles - floor(cycles) - 0.5);
}

// The same for a pulse, without its mean.
static double pulse_integral(double cycles, double duty) {
    double phase = cycles - floor(cycles);
    return 2 * (phase < duty ? phase * (duty - 1) : (phase - 1) * duty);
}

// From -1 to 1. A square wave is averaged over the sample, which keeps high notes from aliasing badly.
static double level(const Tone *tone, gint64 sample) {
    double step = tone->frequency / SYNTH_RATE, cycles = step * (double)sample;
    switch (tone->waveform) {
    case WAVE_PERIODIC_NOISE: return (gint64)cycles % NOISE_PERIOD == 0 ? 1 : -1.0 / (NOISE_PERIOD - 1);
    case WAVE_PULSE:
        return (pulse_integral(cycles + step, tone->duty) - pulse_integral(cycles, tone->duty)) / step /
               (2 * MAX(tone->duty, 1 - tone->duty));
    case WAVE_RISE: return 1;
    case WAVE_FALL: return -1;
    case WAVE_SAWTOOTH: return 2 * (cycles - floor(cycles)) - 1;
    case WAVE_TRIANGLE: return 4 * square_integral(cycles) - 1;
    case WAVE_WHITE_NOISE: return random_bit((guint64)cycles) ? 1 : -1;
    default: return (square_integral(cycles + step) - square_integral(cycles)) / step;
    }
}

void synth_render(const Tone *tones, size_t tone_count, gint64 first_sample, gint16 *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        samples[i] = 0;
    Walk walk = walk_new(tones, tone_count);
    for (Tone tone; walk_next(&walk, &tone);) {
        if (tone.waveform == WAVE_SQUARE && tone.frequency > HIGHEST_AUDIBLE)
            continue;
        gint64 start = sample_at(tone.start);
        gint64 end = MIN(sample_at(tone.start + tone.duration), first_sample + (gint64)count);
        double amplitude = LOUDEST * pow(10, (tone.volume - SOUND_FULL_VOLUME) / 10.0);
        gint64 origin = tone.waveform >= WAVE_PULSE ? 0 : start; // keeps the phase along an envelope
        for (gint64 sample = MAX(start, first_sample); sample < end; sample++) {
            double gain = CLAMP(1 - tone.damping - tone.fade * (double)(sample - start) / SYNTH_RATE, 0, 1);
            samples[sample - first_sample] +=
                (gint16)lround(amplitude * gain * level(&tone, sample - origin));
        }
    }
}

static void append_word(GByteArray *bytes, guint32 word, int size) {
    guint32 little = GUINT32_TO_LE(word);
    g_byte_array_append(bytes, (const guint8 *)&little, size);
}

static void append_chunk_header(GByteArray *bytes, const char *tag, guint32 size) {
    g_byte_array_append(bytes, (const guint8 *)tag, strlen(tag));
    append_word(bytes, size, 4);
}

static void append_wav_header(GByteArray *bytes, guint32 data_size) {
    append_chunk_header(bytes, "RIFF", 36 + data_size);
    append_chunk_header(bytes, "WAVEfmt ", 16);
    append_word(bytes, 1, 2); // PCM
    append_word(bytes, 1, 2); // channels
    append_word(bytes, SYNTH_RATE, 4);
    append_word(bytes, SYNTH_RATE * sizeof(gint16), 4);
    append_word(bytes, sizeof(gint16), 2);
    append_word(bytes, 16, 2); // bits a sample
    append_chunk_header(bytes, "data", data_size);
}

GBytes *synth_wav(const Tone *tones, size_t tone_count) {
    gint64 first = G_MAXINT64, end = 0;
    Walk walk = walk_new(tones, tone_count);
    for (Tone tone; walk_next(&walk, &tone);) {
        first = MIN(first, sample_at(tone.start));
        end = MAX(end, sample_at(tone.start + tone.duration));
    }
    size_t count = CLAMP(end - first, 0, SYNTH_WAV_LIMIT_SECONDS * SYNTH_RATE);
    gint16 *samples = g_new(gint16, count);
    synth_render(tones, tone_count, first, samples, count);
    GByteArray *bytes = g_byte_array_new();
    append_wav_header(bytes, count * sizeof(gint16));
    for (size_t i = 0; i < count; i++)
        append_word(bytes, (guint16)samples[i], 2);
    g_free(samples);
    return g_byte_array_free_to_bytes(bytes);
}
