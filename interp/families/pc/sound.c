#include "interp/families/pc/sound.h"

#include <math.h>

#include "interp/devices/sound_queue.h"
#include "interp/families/pc/hardware.h"

enum {
    LOWEST = 37 // Hz
};

static const double TICK = G_USEC_PER_SEC / 18.2;

// In the foreground the program goes on as soon as the tone starts. Too few ticks for the timer to count,
// or a negative number, leave it sounding until the next.
static BasicError start_tone(Sound *sound, gint64 *clock, Tone tone, double ticks) {
    if (!(fabs(ticks) <= 65535))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (ticks == 0) {
        sound_silence(sound, *clock);
        return ERR_NONE;
    }
    bool is_held = ticks < 1 / 44.0;
    gint64 length = is_held ? 0 : llround(ticks * TICK);
    tone.start = *clock;
    tone.duration = is_held ? SOUND_HELD_LENGTH : length;
    gint64 room = sound_enqueue(sound, tone, length);
    *clock = MAX(*clock, sound->state.in_background ? room : sound->state.channels[tone.voice].end - length);
    return ERR_NONE;
}

BasicError sound_pc(Sound *sound, gint64 *clock, int frequency, double ticks, OptionalInt volume,
                    OptionalInt voice) {
    if ((volume.given || voice.given) && !sound_use_chip(sound))
        return ERR_SYNTAX;
    if ((volume.given || voice.given) && ticks <= 0) // it looks for them only after a length
        return ERR_SYNTAX;
    if (optional_or(volume, 0) == -1)
        volume = GIVEN(SOUND_FULL_VOLUME);
    if (sound->state.kind == SOUND_THREE_VOICES && frequency != 0 && frequency < LOWEST)
        frequency = CHIP_LOWEST; // a Tandy 1000 refuses no low note
    if ((frequency != 0 && ticks != 0 && !within(frequency, LOWEST, 32767)) ||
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
static Tone noise_tone(int source, double last_voice_frequency) {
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
        sound_silence(sound, now);
    sound->state.chip_on = on;
    return ERR_NONE;
}

// The speaker's timer and the PCjr's sound chip, for listings that drive them with OUT.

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

// The statements

static BasicError beep(Call *call) {
    sound_beep(call->machine->sound, &call->machine->clock);
    return ERR_NONE;
}

static BasicError tone(Call *call) {
    Machine *machine = call->machine;

    int frequency = take_integer(call, 0);
    double ticks = take_single(call, 1);
    OptionalInt volume = take_optional(call, 2);
    OptionalInt voice = take_optional(call, 3);
    return call->error ?: sound_pc(machine->sound, &machine->clock, frequency, ticks, volume, voice);
}

static BasicError noise(Call *call) {
    int source = take_ranged(call, 0, 0, NOISE_SOURCES - 1);
    int volume = take_ranged(call, 1, 0, SOUND_FULL_VOLUME);
    double ticks = take_single(call, 2);
    TRY(call->error);
    BasicError error = sound_noise(call->machine->sound, &call->machine->clock, source, volume, ticks);
    return error ? call_fail(call, error, "an argument is out of range, or SOUND ON has not run") : ERR_NONE;
}

static BasicError play(Call *call) {
    PlayString voices[SOUND_VOICES];
    guint count = CLAMP(call->site->count, 1, SOUND_VOICES);
    for (guint i = 0; i < count; i++) {
        Text text = is_given(call, i) || count == 1 ? take_text(call, i) : text_of("");
        voices[i] = (PlayString){text.bytes, text.length};
    }
    MacroHost host = macro_host(call);
    return call->error ?: sound_play(call->machine->sound, &call->machine->clock, voices, count, &host);
}

static BasicError notes_waiting(Call *call) {
    int voice = take_integer(call, 0);
    int notes = 0;
    return call->error ?: sound_notes_waiting(call->machine->sound, call->machine->clock, voice, &notes) ?: give_integer(call, notes);
}

const Builtin pc_sound_builtins[] = {
    {COMMAND(BEEP) = beep},         {COMMAND(NOISE) = noise},
    {COMMAND(PLAY) = play},         {FUNCTION(PLAY) = notes_waiting},
    {COMMAND(PLAY_VOICES) = play},  {COMMAND(SOUND) = tone},
    {COMMAND(SOUND_VOICES) = tone}, {0},
};
