// The speaker's timer and the PCjr's sound chip, for listings that drive them with OUT.
#include "interp/devices/sound/queue.h"

enum {
    PORT_SPEAKER_TIMER = 0x42,
    PORT_TIMER_MODE = 0x43,
    PORT_GATES = 0x61,
    PORT_CHIP = 0xC0,

    TIMER_CLOCK = 1193182, // Hz
    SPEAKER_GATES = 3,
    CHIP_SELECTS_REGISTER = 0x80,
    NOISE_SOURCES = 8,
};

static void update_speaker(Sound *sound, gint64 now) {
    const SoundPorts *ports = &sound->state.ports;
    bool is_open = (ports->gates & SPEAKER_GATES) == SPEAKER_GATES;
    sound_hold(sound, (Tone){.start = now,
                             .frequency = (double)TIMER_CLOCK / (ports->divisor ?: 0x10000),
                             .volume = is_open ? SOUND_FULL_VOLUME : 0});
}

static void set_gates(Sound *sound, gint64 now, guint8 byte) {
    bool changes_speaker = (sound->state.ports.gates ^ byte) & SPEAKER_GATES;
    sound->state.ports.gates = byte;
    if (changes_speaker)
        update_speaker(sound, now);
}

// The divisor comes as a low byte and then a high one.
static void set_divisor(Sound *sound, gint64 now, guint8 byte) {
    SoundPorts *ports = &sound->state.ports;
    ports->divisor = ports->wants_high_byte ? ports->divisor | byte << 8 : byte;
    ports->wants_high_byte = !ports->wants_high_byte;
    if (!ports->wants_high_byte)
        update_speaker(sound, now);
}

static double chip_frequency(const SoundPorts *ports, int voice) {
    return CHIP_CLOCK / 32.0 / (ports->periods[voice] ?: 0x400);
}

static void update_voice(Sound *sound, gint64 now, int voice) {
    const SoundPorts *ports = &sound->state.ports;
    Tone tone = {.frequency = chip_frequency(ports, voice), .voice = voice};
    if (voice == SOUND_NOISE_VOICE)
        tone = noise_tone(ports->periods[voice] % NOISE_SOURCES, chip_frequency(ports, SOUND_VOICES - 1));
    tone.start = now;
    tone.volume = ports->volumes[voice];
    sound_hold(sound, tone);
}

// 1vvkdddd selects a voice's period or attenuation and sets its low bits; 0-dddddd sets a period's high bits.
static void write_chip(Sound *sound, gint64 now, guint8 byte) {
    SoundPorts *ports = &sound->state.ports;
    if (byte & CHIP_SELECTS_REGISTER)
        ports->chip_register = byte >> 4 & 7;
    int voice = ports->chip_register / 2;
    if (ports->chip_register % 2 != 0)
        ports->volumes[voice] = SOUND_FULL_VOLUME - (byte & 0x0F);
    else if (byte & CHIP_SELECTS_REGISTER || voice == SOUND_NOISE_VOICE)
        ports->periods[voice] = (ports->periods[voice] & 0x3F0) | (byte & 0x0F);
    else
        ports->periods[voice] = (ports->periods[voice] & 0x0F) | (byte & 0x3F) << 4;
    update_voice(sound, now, voice);
}

void sound_out(Sound *sound, gint64 now, int port, guint8 byte) {
    if (port == PORT_GATES)
        set_gates(sound, now, byte);
    else if (port == PORT_SPEAKER_TIMER)
        set_divisor(sound, now, byte);
    else if (port == PORT_TIMER_MODE)
        sound->state.ports.wants_high_byte = false;
    else if (port == PORT_CHIP && sound->state.kind == SOUND_THREE_VOICES)
        write_chip(sound, now, byte);
}

guint8 sound_in(const Sound *sound, int port) {
    return port == PORT_GATES ? sound->state.ports.gates : 0;
}
