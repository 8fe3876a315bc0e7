// A machine's life: making, copying and comparing it, and what a host gives it and takes from it.
#include "interp/devices/pc/graphics.h"
#include "interp/devices/pc/text.h"
#include "interp/machine/state.h"

enum {
    PRINTER_WIDTH = 80,
    CHARACTER_WORK = 2,
    CACHED_CODE_LIMIT = 8,
    CACHED_INSTRUCTION_LIMIT = 1 << 20,
};

static const struct {
    ConsoleKind console;
    SoundKind sound;
    guint type_ahead;
} fittings[] = {
    [HARDWARE_TELETYPE] = {CONSOLE_TELETYPE, SOUND_SPEAKER, 1},
    [HARDWARE_MC10] = {CONSOLE_MC10, SOUND_SPEAKER, 1},
    [HARDWARE_PC] = {CONSOLE_EGA, SOUND_SPEAKER, TYPE_AHEAD_LIMIT},
    [HARDWARE_PCJR] = {CONSOLE_PCJR, SOUND_THREE_VOICES, TYPE_AHEAD_LIMIT},
};

static const ErrorTrap no_trap = {NO_STATEMENT, NO_STATEMENT};

// A negative argument reseeds every dialect's RND from its mantissa, so the seed is spread over 24 bits.
static Random machine_first_random(const Machine *machine) {
    Random random = random_initial(machine->dialect->numbers);
    if (machine->seed != 0)
        random_next(&random, -(double)((machine->seed * 2654435761U) >> 9 | 1U << 23));
    return random;
}

static void use_new_code(Machine *machine, Program *program) {
    machine->code = code_compile(program, machine->types, &machine->workspace.symbols);
    workspace_grow(&machine->workspace);
    size_t cached = machine->cache->len * (machine->code->end - machine->code->instructions);
    if (machine->cache->len == CACHED_CODE_LIMIT || cached > CACHED_INSTRUCTION_LIMIT)
        g_ptr_array_remove_index(machine->cache, 0);
    g_ptr_array_add(machine->cache, machine->code);
}

static void select_code(Machine *machine, Program *program) {
    for (guint i = 0; i < machine->cache->len; i++) {
        Code *code = g_ptr_array_index(machine->cache, i);
        if (code->program == program && type_table_equal(&code->types, &machine->types)) {
            machine->code = code;
            return;
        }
    }
    use_new_code(machine, program);
}

void machine_select_code(Machine *machine) {
    select_code(machine, machine_program(machine));
}

void machine_swap_program(Machine *machine, Program *program) {
    g_clear_pointer(&machine->memory.image, program_image_unref);
    machine->memory.data_address = NO_ADDRESS;
    machine->continuation = 0;
    select_code(machine, program);
}

Machine *machine_new(Program *program, guint32 seed) {
    Hardware hardware = program->dialect->hardware;
    Machine *machine = g_new(Machine, 1);
    *machine = (Machine){
        .workspace = workspace_new(),
        .stack = stack_new(),
        .dialect = program->dialect,
        .seed = seed,
        .cache = g_ptr_array_new_with_free_func((GDestroyNotify)code_unref),
        .types = type_table_initial(),
        .calendar = (gint64)seed * G_USEC_PER_SEC,
        .trap = no_trap,
        .console = console_new(fittings[hardware].console),
        .sound = sound_new(fittings[hardware].sound),
        .keyboard = keyboard_new(fittings[hardware].type_ahead),
        .printer = {.width = PRINTER_WIDTH},
        .memory = memory_new(),
        .environment = "COMSPEC=C:\\COMMAND.COM",
    };
    machine->random = machine_first_random(machine);
    events_reset(&machine->events);
    use_new_code(machine, program);
    return machine;
}

static gpointer share_code(gconstpointer code, G_GNUC_UNUSED gpointer unused) {
    return code_ref((Code *)code);
}

Machine *machine_copy(const Machine *machine) {
    Machine *copy = g_memdup2(machine, sizeof *machine);
    copy->workspace = workspace_copy(&machine->workspace);
    copy->stack = stack_copy(&machine->stack);
    copy->cache = g_ptr_array_copy(machine->cache, share_code, NULL);
    copy->failure.explanation = g_strdup(machine->failure.explanation);
    copy->failure.values = g_strdup(machine->failure.values);
    copy->console = console_copy(machine->console);
    copy->sound = sound_copy(machine->sound);
    copy->keyboard = keyboard_copy(&machine->keyboard);
    copy->printer.paper = transcript_copy(&machine->printer.paper);
    copy->memory = memory_copy(&machine->memory);
    copy->disk = disk_copy(&machine->disk);
    copy->channels = channels_copy(&machine->channels);
    copy->observer = NULL;
    return copy;
}

void machine_free(Machine *machine) {
    workspace_free(&machine->workspace);
    stack_free(&machine->stack);
    g_ptr_array_unref(machine->cache);
    failure_clear(&machine->failure);
    console_free(machine->console);
    sound_free(machine->sound);
    keyboard_clear(&machine->keyboard);
    transcript_clear(&machine->printer.paper);
    memory_free(&machine->memory);
    disk_clear(&machine->disk);
    channels_clear(&machine->channels);
    g_free(machine);
}

static ptrdiff_t resume_offset(const Machine *machine) {
    return machine->resume ? machine->resume - machine->code->instructions : -1;
}

static bool progress_equal(const Machine *a, const Machine *b) {
    return a->status == b->status && a->statement == b->statement && resume_offset(a) == resume_offset(b) &&
           a->continuation == b->continuation && a->steps == b->steps && a->clock == b->clock &&
           a->calendar == b->calendar && a->is_tracing == b->is_tracing &&
           a->failure.error == b->failure.error;
}

static bool traps_equal(const ErrorTrap *a, const ErrorTrap *b) {
    return a->handler == b->handler && a->culprit == b->culprit && a->error == b->error && a->line == b->line;
}

static bool randoms_equal(const Random *a, const Random *b) {
    return a->seed == b->seed && a->last == b->last && a->multiplier_index == b->multiplier_index &&
           a->addend_index == b->addend_index && a->calls == b->calls;
}

static bool answers_equal(const Answer *a, const Answer *b) {
    return a->is_fresh == b->is_fresh &&
           (!a->is_fresh || text_compare((Text){a->bytes, a->length}, (Text){b->bytes, b->length}) == 0);
}

static bool gathered_keys_equal(const GatheredKeys *a, const GatheredKeys *b) {
    return text_compare((Text){a->bytes, a->length}, (Text){b->bytes, b->length}) == 0;
}

static bool data_pointers_equal(DataPointer a, DataPointer b) {
    return a.statement == b.statement && a.item == b.item;
}

static bool devices_equal(const Machine *a, const Machine *b) {
    return console_equal(a->console, b->console) && sound_equal(a->sound, b->sound) &&
           keyboard_equal(&a->keyboard, &b->keyboard) && a->printer.column == b->printer.column &&
           a->printer.width == b->printer.width && memory_equal(a, b) &&
           memcmp(a->environment, b->environment, ENVIRONMENT_SIZE) == 0 && disk_equal(&a->disk, &b->disk) &&
           channels_equal(&a->channels, &b->channels);
}

bool machine_equal(const Machine *left, const Machine *right) {
    return machine_program(left) == machine_program(right) && left->seed == right->seed &&
           progress_equal(left, right) && type_table_equal(&left->types, &right->types) &&
           traps_equal(&left->trap, &right->trap) && events_equal(&left->events, &right->events) &&
           data_pointers_equal(left->data, right->data) && randoms_equal(&left->random, &right->random) &&
           answers_equal(&left->answer, &right->answer) &&
           gathered_keys_equal(&left->gathered, &right->gathered) &&
           stack_equal(&left->stack, &left->workspace, &right->stack, &right->workspace) &&
           workspace_equal(&left->workspace, &right->workspace) && devices_equal(left, right);
}

void machine_clear(Machine *machine) {
    workspace_reset(&machine->workspace);
    memory_forget_variables(&machine->memory);
    channels_forget_fields(&machine->channels);
    machine->stack.top = machine->stack.bottom;
    machine->types = type_table_initial();
    machine->data = (DataPointer){0};
    machine->trap = no_trap;
    events_reset(&machine->events);
    if (machine->dialect->habits->clear_resets_random)
        machine->random = machine_first_random(machine);
    PcVideo *video = console_pc(machine->console);
    if (video) {
        pc_graphics_reset(video);
        sound_reset(machine->sound, machine->clock);
    }
}

MachineStatus machine_status(const Machine *machine) {
    return machine->status;
}

Location machine_location(const Machine *machine) {
    return (Location){machine_program(machine), machine->statement};
}

LineNumber location_line(Location location) {
    guint count = location.program->statement_count;
    return count == 0 ? 0 : program_line_of(location.program, MIN(location.statement, count - 1))->number;
}

guint64 machine_steps(const Machine *machine) {
    return machine->steps;
}

gint64 machine_clock(const Machine *machine) {
    return machine->clock;
}

void machine_pass_time(Machine *machine, gint64 microseconds) {
    machine->clock += MAX(microseconds, 0);
}

void machine_write(Machine *machine, Text text) {
    console_write(machine->console, text.bytes, text.length);
    machine_advance(machine, (Mark)text.length * CHARACTER_WORK);
    PcVideo *video = console_pc(machine->console);
    for (int bells = video ? pc_take_bells(video) : 0; bells > 0; bells--)
        sound_beep(machine->sound, &machine->clock);
}

void machine_write_line(Machine *machine, Text text) {
    machine_write(machine, text);
    console_newline(machine->console);
}

void machine_finish_line(Machine *machine) {
    if (console_column(machine->console) != 0)
        console_newline(machine->console);
}

static bool keeps_cursor_after_answer(const Machine *machine) {
    const Stmt *statement = &machine_program(machine)->statements[machine->statement];
    return statement->kind == STMT_INPUT && statement->input.stays_on_line;
}

void machine_answer(Machine *machine, Text line) {
    g_return_if_fail(machine->status == MACHINE_WANTS_ANSWER);
    Answer *answer = &machine->answer;
    *answer = (Answer){.is_fresh = true};
    for (size_t i = 0; i < line.length && answer->length < STRING_LIMIT; i++) {
        if (!g_ascii_iscntrl(line.bytes[i]))
            answer->bytes[answer->length++] = keyboard_apply_lock(&machine->keyboard, (guint8)line.bytes[i]);
    }
    machine_write(machine, (Text){answer->bytes, answer->length});
    if (!keeps_cursor_after_answer(machine))
        console_newline(machine->console);
    machine->status = MACHINE_READY;
}

static void wake_for_key(Machine *machine) {
    if (machine->status == MACHINE_WANTS_KEY)
        machine->status = MACHINE_READY;
}

void machine_script_key(Machine *machine, Key key) {
    g_array_append_val(machine->keyboard.script, key);
    wake_for_key(machine);
}

guint machine_keys_left(const Machine *machine) {
    return machine->keyboard.script->len - machine->keyboard.next;
}

guint64 machine_keys_missed(const Machine *machine) {
    return machine->keyboard.misses;
}

void machine_press_key(Machine *machine, Key key) {
    if (events_claim_key(&machine->events, key)) {
        machine->keyboard.held = key;
        return;
    }
    keyboard_press(&machine->keyboard, key);
    wake_for_key(machine);
}

void machine_release_key(Machine *machine) {
    machine->keyboard.held = KEY_NONE;
}

// A machine that remembers only one key forgets it when INPUT starts.
Key machine_take_typed_key(Machine *machine) {
    Keyboard *keyboard = &machine->keyboard;
    Key key = keyboard->typed_count > 0 ? keyboard_take(keyboard) : KEY_NONE;
    return keyboard->typed_limit > 1 ? key : KEY_NONE;
}

void machine_insert_disk(Machine *machine, DiskSource *source, DiskUse use) {
    disk_clear(&machine->disk);
    machine->disk = source ? disk_new(source) : (Disk){0};
    machine->disk_use = use;
    if (source && use == DISK_FOR_EVERYTHING)
        shelf_keep(disk_source_shelf(source), machine_program(machine));
}

const Disk *machine_disk(const Machine *machine) {
    return &machine->disk;
}

void machine_close_files(Machine *machine) {
    channels_close(&machine->channels, &machine->disk);
}

Console *machine_console(const Machine *machine) {
    return machine->console;
}

Sound *machine_sound(const Machine *machine) {
    return machine->sound;
}

GBytes *machine_take_printout(Machine *machine) {
    return transcript_take(&machine->printer.paper);
}
