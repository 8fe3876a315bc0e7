#include "interp/builtins/call.h"

static BasicError beep(Call *call) {
    sound_beep(call->machine->sound, &call->machine->clock);
    return ERR_NONE;
}

static BasicError pitched_tone(Call *call) {
    int pitch = take_ranged(call, 0, 1, G_MAXUINT8);
    int duration = take_ranged(call, 1, 1, G_MAXUINT8);
    return call->error ?: sound_mc10(call->machine->sound, &call->machine->clock, pitch, duration);
}

static BasicError tone(Call *call) {
    Machine *machine = call->machine;
    if (console_mc10(machine->console))
        return pitched_tone(call);
    int frequency = take_integer(call, 0);
    double ticks = take_single(call, 1);
    OptionalInt volume = take_optional(call, 2);
    OptionalInt voice = take_optional(call, 3);
    return call->error ?: sound_pc(machine->sound, &machine->clock, frequency, ticks, volume, voice);
}

static BasicError noise(Call *call) {
    int source = take_integer(call, 0);
    int volume = take_integer(call, 1);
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

const Builtin sound_builtins[] = {
    {COMMAND(BEEP) = beep},         {COMMAND(NOISE) = noise},
    {COMMAND(PLAY) = play},         {FUNCTION(PLAY) = notes_waiting},
    {COMMAND(PLAY_VOICES) = play},  {COMMAND(SOUND) = tone},
    {COMMAND(SOUND_VOICES) = tone}, {0},
};
