// The memory map: BASIC's settings, the program as its tokens, a few bytes of ROM, and the ports.
#include "interp/families/coco/state.h"
#include "interp/state/heap.h"

enum {
    ARRAYS_WORD = 29,
    ARRAYS_END_WORD = 31,
    LOWEST_STRING_WORD = 35,
    TIMER_WORD = 274,
    RANDOM_STATE = 278,
    USR_TABLE = 318,
    USR_COUNT = 10,
    HOOKS = 350,
    HOOKS_END = 425,

    CARTRIDGE = 0xC000,
    FRAME_PORT = PORTS + 3, // bit 7 is set at each frame, until the port before it is read
    CONVERTER_PORT = PORTS + 0x20,
    VIDEO_PORT = PORTS + 0x22,
    SAM = 0xFFC0,
    SAM_BITS = 16,
};

typedef struct {
    guint16 address, word;
} FixedWord;

static void set_word(guint8 *bytes, FixedWord fixed) {
    bytes[fixed.address] = fixed.word >> 8;
    bytes[fixed.address + 1] = fixed.word;
}

void coco_power_on(Coco *coco) {
    static const FixedWord words[] = {
        {STRING_SPACE_WORD, TOP_OF_RAM - 200},
        {MEMORY_LIMIT_WORD, TOP_OF_RAM},
        {114, 0x80C0}, // where Reset goes
        {TOP_OF_RAM_WORD, TOP_OF_RAM},
        {149, 88}, // the printer's speed
        {EXEC_WORD, ILLEGAL_CALL_ROUTINE},
        {USR_TABLE_WORD, USR_TABLE},
        {GRAPHICS_END_WORD, COCO_FIRST_PAGE + COCO_PAGE_BYTES},
        {GRAPHICS_START_WORD, COCO_FIRST_PAGE},
        {INTERRUPT_JUMP + 1, CLOCK_INTERRUPT},
        {283, 1118}, // the keys' debounce delay
        {OUTPUT_HOOK + 1, 0x8273},
    };
    static const guint16 bytes[][2] = {
        {113, 85},
        {153, 16},
        {154, 112},
        {PRINTER_COLUMNS, 132},
        {FOREGROUND, 3},
        {ROW_BYTES, 16},
        {FIRST_PAGE_HIGH, COCO_FIRST_PAGE >> 8},
        {INTERRUPT_JUMP, JUMP_OPCODE},
        {RANDOM_STATE - 1, 128},
        {CAPITALS_LOCK, 255},
        {OUTPUT_HOOK, JUMP_OPCODE},
    };
    guint8 *settings = coco->state.settings;
    memset(settings + HOOKS, RETURN_OPCODE, HOOKS_END - HOOKS);
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        set_word(settings, words[i]);
    for (guint i = 0; i < G_N_ELEMENTS(bytes); i++)
        settings[bytes[i][0]] = bytes[i][1];
    for (guint i = 0; i < USR_COUNT; i++)
        set_word(settings, (FixedWord){USR_TABLE + 2 * i, ILLEGAL_CALL_ROUTINE});
    coco->state.program_start = COCO_PROGRAM_START;
}

// The program

static void store_program(Machine *machine, const Program *program) {
    int start = coco_of(machine)->state.program_start;
    g_clear_pointer(&machine->memory.image, program_image_unref);
    ProgramImage *image = machine->memory.image =
        program_image_new(program->listing, machine->dialect, start);
    int end = MIN(start + (int)image->bytes->len, TOP_OF_RAM);
    for (int at = start - 1; at < end; at++)
        ram_own_page(&machine->hardware->ram, at)[at % RAM_PAGE_BYTES] =
            at < start ? 0 : image->bytes->data[at - start];
    set_setting_word(machine, COCO_PROGRAM_START_POINTER, start);
    set_setting_word(machine, COCO_PROGRAM_END_POINTER, end);
}

static void reset_macros(Machine *machine) {
    guint8 *settings = settings_of(machine);
    settings[OCTAVE] = settings[TEMPO] = 2;
    settings[NOTE_LENGTH] = 4;
    settings[DOTS] = settings[ANGLE] = settings[SCALE] = 0;
    set_setting_word(machine, VOLUME_HIGH, 186 << 8 | 66);
    coco_set_last_point(machine, (Point){MC6847_WIDTH / 2, MC6847_HEIGHT / 2});
}

void coco_edit(Machine *machine, const Program *program) {
    store_program(machine, program);
    coco_choose_keyboard(coco_of(machine), program);
}

void coco_load(Machine *machine, const Program *program) {
    coco_edit(machine, program);
    reset_macros(machine);
}

void coco_clear(Machine *machine) {
    const Program *program = machine->code ? machine_program(machine) : NULL;
    if (program && machine->statement < program->statement_count &&
        program->statements[machine->statement].kind == STMT_RUN)
        reset_macros(machine);
}

void coco_move_program(Machine *machine, guint16 start) {
    coco_of(machine)->state.program_start = start;
    store_program(machine, machine_program(machine));
}

// PEEK and POKE

static guint16 timer_of(const Machine *machine) {
    return (machine->calendar + machine->clock) / FRAME_MICROSECONDS - coco_of(machine)->state.timer_start;
}

static void set_timer(Machine *machine, guint16 ticks) {
    coco_of(machine)->state.timer_start += timer_of(machine) - ticks;
}

// The words that are worked out when they are read; NO_ADDRESS for any other.
static int live_word(Machine *machine, int address) {
    switch (address) {
    case ARRAYS_WORD: return heap_measure(machine).arrays;
    case ARRAYS_END_WORD: return heap_measure(machine).arrays_end;
    case LOWEST_STRING_WORD:
        return (guint16)(setting_word(machine, MEMORY_LIMIT_WORD) - machine->memory.string_bytes);
    case COCO_DATA_POINTER: return memory_data_address(machine);
    case COCO_CURRENT_LINE: return (int)machine_line(machine);
    case TIMER_WORD: return timer_of(machine);
    case RANDOM_STATE: return (int)(machine->random.seed >> 16);
    case RANDOM_STATE + 2: return (guint16)machine->random.seed;
    default: return NO_ADDRESS;
    }
}

static void set_live_word(Machine *machine, int address, guint16 word) {
    if (address == COCO_DATA_POINTER)
        memory_set_data_address(machine, word);
    else if (address == TIMER_WORD)
        set_timer(machine, word);
    else if (address == RANDOM_STATE)
        machine->random.seed = (guint32)word << 16 | (guint16)machine->random.seed;
    else if (address == RANDOM_STATE + 2)
        machine->random.seed = machine->random.seed >> 16 << 16 | word;
}

static guint8 peek_setting(Machine *machine, int address) {
    int high = live_word(machine, address), low = live_word(machine, address - 1);
    return high != NO_ADDRESS ? high >> 8 : low != NO_ADDRESS ? low : settings_of(machine)[address];
}

static void poke_setting(Machine *machine, int address, guint8 byte) {
    int high = live_word(machine, address), low = live_word(machine, address - 1);
    if (high != NO_ADDRESS)
        set_live_word(machine, address, byte << 8 | (guint8)high);
    else if (low != NO_ADDRESS)
        set_live_word(machine, address - 1, (low & 0xFF00) | byte);
    else
        settings_of(machine)[address] = byte;
    if (within(address, INTERRUPT_JUMP, INTERRUPT_JUMP + 2))
        coco_plan_interrupt(machine);
}

// We have no ROM: only the words by which listings find its routines, or tell which it is.
static guint8 peek_rom(int address) {
    static const FixedWord words[] = {
        {0x8000, 'E' << 8 | 'X'}, {0x80FD, '1' << 8 | '.'}, {0x80FE, '.' << 8 | '1'},
        {0xA000, 0xA1CB},         {0xA002, 0xA282},         {0xA004, 0xA77C},
        {0xA006, 0xA70B},         {0xA008, 0xA7F4},         {0xA00A, 0xA9DE},
        {0xA00C, 0xA7D8},         {0xA153, '1' << 8 | '.'}, {0xA154, '.' << 8 | '2'},
        {0xBFFE, 0xA027},         {0xFFF2, 0x100},          {0xFFF4, 0x103},
        {0xFFF6, 0x10F},          {0xFFF8, INTERRUPT_JUMP}, {0xFFFA, 0x106},
        {0xFFFC, 0x109},          {0xFFFE, 0xA027},
    };
    for (guint i = 0; i < G_N_ELEMENTS(words); i++) {
        if (within(address, words[i].address, words[i].address + 1))
            return words[i].word >> (address == words[i].address ? 8 : 0);
    }
    return address < CARTRIDGE ? 0 : G_MAXUINT8;
}

// Each chip has four ports, over and over.
static int port_at(int address) {
    return within(address, PORTS, PORTS + 0x3F) ? address & ~0x1C : address;
}

static guint8 peek_port(Machine *machine, int address) {
    CocoState *state = &coco_of(machine)->state;
    guint16 frame = machine->clock / FRAME_MICROSECONDS;
    if (address == FRAME_PORT - 1 && !machine->is_inspecting)
        state->frame_seen = frame;
    guint8 byte = 0;
    if (coco_peek_keys(machine, address, &byte))
        return byte;
    switch (address) {
    case FRAME_PORT:
        return (frame != state->frame_seen && machine_in_machine_code(machine) ? 0x80 : 0) | 0x35;
    case PORTS + 1: return 0xB4; // a scan line has always ended
    case CONVERTER_PORT: return state->converter;
    case CONVERTER_PORT + 1: return 0x34;
    case VIDEO_PORT: return (state->video_port & ~7) | 4;
    case VIDEO_PORT + 1: return 0x37;
    default: return peek_rom(address);
    }
}

// The speaker follows the converter's top bit, or the one bit that it also has in the video's port.
static void poke_port(Machine *machine, int address, guint8 byte) {
    CocoState *state = &coco_of(machine)->state;
    if (address == CONVERTER_PORT) {
        if ((state->converter ^ byte) & 0x80)
            sound_move_speaker(machine->sound, machine->clock, byte & 0x80);
        state->converter = byte;
    } else if (address == VIDEO_PORT) {
        state->video_port = byte;
    } else if (within(address, SAM, SAM + 2 * SAM_BITS - 1)) {
        int bit = (address - SAM) / 2;
        state->sam = (state->sam & ~(1 << bit)) | address % 2 << bit;
    } else {
        coco_poke_keys(machine, address, byte);
    }
    coco_update_video(coco_of(machine));
}

static bool is_plain_ram(int address) {
    return within(address, SETTINGS_SIZE, COCO_ROM_START - 1) || within(address, SPARE_RAM, PORTS - 1);
}

bool coco_peek(Machine *machine, int address, guint8 *byte) {
    if (mc6847_peek(&coco_of(machine)->console, address, byte))
        return true;
    if (is_plain_ram(address))
        return coco_peek_variables(machine, address, byte);
    if (address >= PORTS)
        *byte = peek_port(machine, port_at(address));
    else if (address >= COCO_ROM_START)
        *byte = peek_rom(address);
    else if (!coco_peek_keys(machine, address, byte))
        *byte = peek_setting(machine, address);
    return true;
}

bool coco_poke(Machine *machine, int address, guint8 byte) {
    if (mc6847_poke(&coco_of(machine)->console, address, byte))
        return true;
    if (address >= PORTS)
        poke_port(machine, port_at(address), byte);
    else if (address < SETTINGS_SIZE && !coco_poke_keys(machine, address, byte))
        poke_setting(machine, address, byte);
    return !is_plain_ram(address);
}

// The built-ins

static BasicError timer(Call *call) {
    return give_single(call, timer_of(call->machine));
}

static BasicError start_timer(Call *call) {
    int ticks = take_listed(call, 0);
    if (!call->error)
        set_timer(call->machine, ticks);
    return call->error;
}

static BasicError clear(Call *call) {
    Machine *machine = call->machine;
    if (is_given(call, 0)) {
        int size = take_ranged(call, 0, 0, G_MAXINT16);
        int limit =
            is_given(call, 1) ? (guint16)(take_word(call, 1) - 1) : setting_word(machine, MEMORY_LIMIT_WORD);
        TRY(call->error);
        if (limit > setting_word(machine, TOP_OF_RAM_WORD))
            return call_fail(call, ERR_OUT_OF_MEMORY, "memory ends at %d", TOP_OF_RAM + 1);
        if (limit - size - STACK_MARGIN < setting_word(machine, COCO_PROGRAM_END_POINTER))
            return call_fail(call, ERR_OUT_OF_MEMORY, "that leaves no room for the program");
        set_setting_word(machine, MEMORY_LIMIT_WORD, limit);
        set_setting_word(machine, STRING_SPACE_WORD, limit - size);
        machine->string_space = size;
    }
    machine_clear(machine);
    return call_jump(call, machine->statement + 1);
}

const Builtin coco_memory_builtins[] = {
    {COMMAND(CLEAR) = clear},
    {FUNCTION(MEM) = coco_free_memory},
    {FUNCTION(TICKS) = timer},
    {COMMAND(TICKS) = start_timer},
    {0},
};
