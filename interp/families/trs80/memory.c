// The memory map and the ports. The program lies in RAM as its tokens, and variables have their true
// addresses after it.
#include "grammars/number/convert.h"
#include "interp/families/trs80/state.h"
#include "interp/state/heap.h"
#include "interp/state/inspect.h"
#include "interp/state/strings.h"

enum {
    ROM_END = 12288,
    DISK_CONTROLLER = 14316,
    BREAK_HOOK = 16396,
    DISK_CLOCK = 16448, // fortieths of a second, seconds, minutes and hours
    PRINTER_READY = 63,
    FLOATING_BUS = 255,
    STACK_MARGIN = 58,
    SCALAR_HEAD = 3, // its type, and its name backwards
    Z80_JUMP = 0xC3,
    Z80_RETURN = 0xC9,
    KEY_ROWS = 8,
    SHIFT_ROW = 7,
};

guint16 trs80_peek_word(Machine *machine, guint16 address) {
    return memory_inspect(machine, address) | memory_inspect(machine, address + 1) << 8;
}

static int program_end(const Machine *machine) {
    return machine->memory.image->start + (int)machine->memory.image->bytes->len;
}

// A page that exists has its own copy of the program that was there before.
void trs80_load(Machine *machine, const Program *program) {
    g_clear_pointer(&machine->memory.image, program_image_unref);
    ProgramImage *image =
        program_image_new(program->listing, machine->dialect, (int)machine->dialect->program_start);
    Ram *ram = &machine->hardware->ram;
    for (guint at = image->start; at < MIN(image->start + image->bytes->len, G_MAXUINT16); at++) {
        if (ram_page(ram, at))
            ram_own_page(ram, at)[at % RAM_PAGE_BYTES] = image->bytes->data[at - image->start];
    }
    machine->memory.image = image;
    machine->printer.width = UNLIMITED_WIDTH;
}

Heap trs80_heap(const Machine *machine) {
    memory_image((Machine *)machine);
    return (Heap){(int)machine->dialect->program_start, program_end(machine),
                  devices_of(machine)->string_floor - STACK_MARGIN};
}

VariableLayout trs80_variable_layout(Machine *machine) {
    Heap heap = trs80_heap(machine);
    int strings = devices_of(machine)->string_floor + 1;
    return (VariableLayout){{heap.variables, heap.top},
                            {strings, strings + (int)machine->string_space},
                            .high_byte = 2,
                            .low_byte = 1};
}

guint8 trs80_initial_byte(Machine *machine, int address) {
    static const struct {
        guint16 address, value, size;
    } settings[] = {
        {84, 1, 1},
        {293, 163, 1},
        {16405, 1, 1}, // the kind of each device, and then its driver
        {16406, 0x03E3, 2},
        {16413, 7, 1},
        {16414, SCREEN_DRIVER, 2},
        {16421, 6, 1},
        {16422, PRINTER_DRIVER, 2},
        {16411, 'K' | 'I' << 8, 2}, // and its name
        {16419, 'D' | 'O' << 8, 2},
        {16427, 'P' | 'R' << 8, 2},
        {TRS80_PAGE_LENGTH, 67, 1},
        {TRS80_USR_ADDRESS, ILLEGAL_CALL_ROUTINE, 2},
        {TRS80_LINE_WIDTH, COLUMNS, 1},
        {TRS80_LAST_ZONE, 48, 1},
        {16551, 16872, 2}, // the buffer for a typed line
        {TRS80_TOP_POINTER, G_MAXUINT16, 2},
    };
    const ProgramImage *image = memory_image(machine);
    if (address >= image->start)
        return address < program_end(machine) ? image->bytes->data[address - image->start] : 0;
    if (address == BREAK_HOOK)
        return has_disk(machine) ? Z80_JUMP : Z80_RETURN;
    if (within(address, TRS80_PROGRAM_POINTER, TRS80_PROGRAM_POINTER + 1))
        return image->start >> 8 * (address - TRS80_PROGRAM_POINTER);
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (within(address, settings[i].address, settings[i].address + settings[i].size - 1))
            return settings[i].value >> 8 * (address - settings[i].address);
    }
    return 0;
}

// The keyboard

// A bit for each of the eight keys of each row, the first row lowest.
static guint64 keys_down(Key key) {
    static const char plain[] = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ\1\1\1\1\1"
                                "0123456789:;,-./\r\x1F\x1B[\n\b\t ";
    static const char shifted[] = "!\"#$%&'()*+<=>?";
    char cap = key == KEY_UP ? '[' : key == KEY_HOME ? '\x1F' : g_ascii_toupper(key_character(key));
    const char *found = cap > 1 ? strchr(plain, cap) : NULL;
    if (found)
        return G_GUINT64_CONSTANT(1) << (found - plain);
    found = cap > 1 ? strchr(shifted, cap) : NULL;
    return found ? G_GUINT64_CONSTANT(1) << (strchr(plain, '1') - plain + (found - shifted)) |
                       G_GUINT64_CONSTANT(1) << 8 * SHIFT_ROW
                 : 0;
}

static guint8 peek_keyboard(Machine *machine, guint8 rows) {
    guint64 keys = keys_down(keyboard_sample(&machine->keyboard, machine->steps));
    guint8 byte = 0;
    for (int row = 0; row < KEY_ROWS; row++)
        byte |= rows >> row & 1 ? keys >> 8 * row : 0;
    return byte;
}

static guint8 pending_key(const Machine *machine) {
    Key key = machine->keyboard.typed_count > 0 ? machine->keyboard.typed[0] : KEY_NONE;
    return *machine->hardware->klass->key_text(machine->hardware, key) ?: key_character(key);
}

// The ROM then finds that a held key has just been pressed.
static void forget_keys_seen(Machine *machine, int row) {
    Keyboard *keyboard = &machine->keyboard;
    if ((guint8)(keys_down(keyboard->held) >> 8 * row))
        keyboard_press(keyboard, keyboard->held);
}

// The interpreter's own variables

static bool is_in_word(int address, int word) {
    return address == word || address == word + 1;
}

// The word's value, or NO_ADDRESS if it is plain RAM.
static int live_word(Machine *machine, int word) {
    switch (word) {
    case TRS80_CURSOR: return devices_of(machine)->cursor;
    case TRS80_STRINGS_POINTER: return devices_of(machine)->string_floor;
    case TRS80_CURRENT_LINE: return (int)machine_line(machine);
    case TRS80_VARIABLES_POINTER: return trs80_heap(machine).variables;
    case TRS80_ARRAYS_POINTER: return heap_measure(machine).arrays;
    case TRS80_FREE_POINTER: return heap_measure(machine).arrays_end;
    case TRS80_DATA_POINTER: return memory_data_address(machine);
    default: return NO_ADDRESS;
    }
}

// NULL unless the byte is one of the devices'.
static guint8 *device_byte(Machine *machine, int address) {
    Devices *devices = devices_of(machine);
    switch (address) {
    case TRS80_UNDER_CURSOR: return &devices->under_cursor;
    case TRS80_PRINTED_LINES: return &devices->printed_lines;
    case TRS80_VIDEO_MODE: return &devices->mode;
    case TRS80_COLUMN: return &devices->column;
    default: return NULL;
    }
}

static int random_shift(int address) {
    return 8 * (address - TRS80_RANDOM_STATE);
}

static guint8 peek_clock(const Machine *machine, int part) {
    static const int ticks[] = {1, 40, 40 * 60, 40 * 60 * 60, 40 * 60 * 60 * 24};
    return machine_time_of_day(machine) / (G_USEC_PER_SEC / 40) % ticks[part + 1] / ticks[part];
}

static bool peek_work_area(Machine *machine, int address, guint8 *byte) {
    int low = live_word(machine, address), high = live_word(machine, address - 1);
    BasicError error = machine->trap.error;
    if (low != NO_ADDRESS || high != NO_ADDRESS)
        *byte = low != NO_ADDRESS ? low : high >> 8;
    else if (device_byte(machine, address))
        *byte = *device_byte(machine, address);
    else if (address == TRS80_PENDING_KEY)
        *byte = pending_key(machine);
    else if (address == TRS80_ERROR)
        *byte = error ? 2 * (trs80_error_number(machine->dialect, error) - 1) : 0;
    else if (address == TRS80_PRINTER_COLUMN)
        *byte = machine->printer.column;
    else if (within(address, TRS80_KEYS_SEEN, TRS80_KEYS_SEEN + SHIFT_ROW - 1))
        *byte = peek_keyboard(machine, 1 << (address - TRS80_KEYS_SEEN));
    else if (within(address, TRS80_RANDOM_STATE, TRS80_RANDOM_STATE + 2))
        *byte = machine->random.seed >> random_shift(address);
    else if (within(address, TRS80_TYPE_TABLE, TRS80_TYPE_TABLE + 25))
        *byte = number_stored_size(TRS80_NUMBERS, machine->types.by_letter[address - TRS80_TYPE_TABLE]);
    else if (has_disk(machine) && within(address, DISK_CLOCK, DISK_CLOCK + 3))
        *byte = peek_clock(machine, address - DISK_CLOCK);
    else
        return false;
    return true;
}

// The values of those whose address has been asked for never come here.
static bool peek_scalar(Machine *machine, int address, guint8 *byte) {
    int offset = 0;
    SlotId slot = heap_scalar_at(machine, address, &offset);
    if (slot == NO_SLOT)
        return false;
    const Symbol *symbol = workspace_symbol(&machine->workspace, slot);
    Value value = workspace_get(&machine->workspace, (ValuePlace){slot, NO_CELL});
    guint8 bytes[SCALAR_HEAD + NUMBER_MAX_BYTES] = {number_stored_size(TRS80_NUMBERS, symbol->type),
                                                    symbol->key.length > 1 ? symbol->key.bytes[1] : 0,
                                                    symbol->key.bytes[0]};
    if (value.is_text)
        bytes[SCALAR_HEAD] = value.text.length;
    else
        number_to_bytes(TRS80_NUMBERS, value.number, bytes + SCALAR_HEAD);
    *byte = bytes[offset];
    return true;
}

bool trs80_peek(Machine *machine, int address, guint8 *byte) {
    if (address >= (int)machine->dialect->program_start)
        return peek_scalar(machine, address, byte);
    if (address >= TRS80_RAM)
        return peek_work_area(machine, address, byte);
    if (address >= TRS80_SCREEN)
        *byte = devices_of(machine)->cells[address - TRS80_SCREEN];
    else if (address >= TRS80_KEYBOARD)
        *byte = peek_keyboard(machine, address);
    else if (within(address, TRS80_PRINTER_PORT, DISK_CONTROLLER - 1))
        *byte = PRINTER_READY;
    else
        *byte = address >= DISK_CONTROLLER && has_disk(machine) ? 0 : FLOATING_BUS;
    return address >= ROM_END;
}

static guint16 with_half(int word, bool is_high, guint8 byte) {
    return is_high ? (word & 0xFF) | byte << 8 : (word & 0xFF00) | byte;
}

static void poke_pending_key(Keyboard *keyboard, guint8 byte) {
    keyboard->typed[0] = byte;
    keyboard->typed_count = byte != 0;
}

static bool poke_work_area(Machine *machine, int address, guint8 byte) {
    if (is_in_word(address, TRS80_CURSOR))
        trs80_move_cursor(machine->hardware,
                          with_half(devices_of(machine)->cursor, address - TRS80_CURSOR, byte));
    else if (is_in_word(address, TRS80_DATA_POINTER))
        memory_set_data_address(machine,
                                with_half(memory_data_address(machine), address - TRS80_DATA_POINTER, byte));
    else if (device_byte(machine, address))
        *device_byte(machine, address) = byte;
    else if (address == TRS80_PENDING_KEY)
        poke_pending_key(&machine->keyboard, byte);
    else if (address == TRS80_PRINTER_COLUMN)
        machine->printer.column = byte;
    else if (within(address, TRS80_KEYS_SEEN, TRS80_KEYS_SEEN + SHIFT_ROW - 1) && byte == 0)
        forget_keys_seen(machine, address - TRS80_KEYS_SEEN);
    else if (within(address, TRS80_RANDOM_STATE, TRS80_RANDOM_STATE + 2))
        machine->random.seed = (machine->random.seed & ~(0xFFU << random_shift(address))) |
                               (guint32)byte << random_shift(address);
    else
        return false;
    return true;
}

bool trs80_poke(Machine *machine, int address, guint8 byte) {
    if (address >= TRS80_RAM)
        return address < TRS80_PROGRAM_START && poke_work_area(machine, address, byte);
    if (address >= TRS80_SCREEN)
        trs80_store_cell(devices_of(machine), address - TRS80_SCREEN, byte);
    else if (address == TRS80_PRINTER_PORT)
        printer_write(&machine->printer, UNLIMITED_WIDTH, byte);
    return true;
}

// Ports

guint8 trs80_read_port(Machine *machine, guint16 port) {
    if ((guint8)port != CASSETTE_PORT)
        return FLOATING_BUS;
    return devices_of(machine)->port & WIDE_MODE ? 63 : 127;
}

// The lowest two bits put the cassette's line at rest, high or low.
void trs80_write_port(Machine *machine, guint16 port, guint8 byte) {
    static const int levels[] = {0, 1, -1, 0};
    Devices *devices = devices_of(machine);
    if ((guint8)port != CASSETTE_PORT)
        return;
    int change = levels[byte % 4] - levels[devices->port % 4];
    if (change != 0)
        sound_move_speaker(machine->sound, machine->clock, change > 0);
    devices->port = byte;
}
