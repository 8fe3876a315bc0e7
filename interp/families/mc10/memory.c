// The addresses that MC-10 games use, on a machine with 20 KB.
#include "grammars/families/mc10/mc10.h"
#include "interp/families/mc10/hardware.h"
#include "interp/state/state.h"

enum {
    KEY_STROBE = 2,
    KEY_MODIFIERS = 3,
    STRINGS_POINTER = 155,
    TOP_OF_BASIC_POINTER = 161,
    TEXT_JUMP = 246, // the end of the routine that reads the text

    INTERRUPT_JUMPS = 16896, // three bytes each
    RANDOM_STATE = 16920,
    CASE_LOCK = 16924,
    DEBOUNCE_DELAY = 16925,
    KEY_COLUMNS = 16945,
    TOP_OF_RAM_POINTER = 16976,
    KEY_LATCH = 17023,
    TOP_OF_RAM = 36862,
    HOOKS = 17029,
    HOOKS_END = 17070,
    ROM_VECTORS = 0xFFDC,

    KEY_COLUMN_COUNT = 8,
    OPCODE_RTS = 0x39,
    OPCODE_RTI = 0x3B,
    OPCODE_JMP = 0x7E,
    ILLEGAL_CALL_ROUTINE = 0xEC2E,
};

static const ProgramImage *image_of(Machine *machine) {
    if (!machine->memory.image)
        machine->memory.image =
            program_image_new(machine_program(machine)->listing, machine->dialect, MC10_PROGRAM_START);
    return machine->memory.image;
}

static int program_end(Machine *machine) {
    return MC10_PROGRAM_START + image_of(machine)->bytes->len;
}

// Variables follow the program, even one too big for the machine. Texts are past the end of RAM, where no
// listing keeps anything of its own.
VariableLayout mc10_variable_layout(Machine *machine) {
    return (VariableLayout){{MIN(program_end(machine), TOP_OF_RAM), 0x9800}, {0x9800, 0xBF00}, 2, 3};
}

static bool is_in_word(int address, int word) {
    return address == word || address == word + 1;
}

static guint8 half_of(int value, int address, int word) {
    return address == word ? value >> 8 : value;
}

// Of the ROM, only its table of addresses can be read: nine routines, the accumulator, and then the
// processor's vectors.
static guint8 vector_byte(int address) {
    static const guint16 vectors[] = {0xF883, 0xF9C6, 0xFF4E, 0xFEB9, 0xFCC0, 0xFFAB, 0xFCB7, 0xECE3, 0xEBC7,
                                      0x00C9, 0x4200, 0x4203, 0x4206, 0x4209, 0x420C, 0x420F, 0x4212, 0xF72E};
    return half_of(vectors[(address - ROM_VECTORS) / 2], address, address & ~1);
}

static guint8 work_area_byte(int address) {
    static const struct {
        int address, value;
    } words[] = {
        {MC10_PROGRAM_START_POINTER, MC10_PROGRAM_START},
        {STRINGS_POINTER, TOP_OF_RAM - 100},
        {TOP_OF_BASIC_POINTER, TOP_OF_RAM},
        {TEXT_JUMP + 1, 0xE1C8},
        {MC10_USR_JUMP + 1, ILLEGAL_CALL_ROUTINE},
        {DEBOUNCE_DELAY, 1118},
        {MC10_EXEC_POINTER, ILLEGAL_CALL_ROUTINE},
        {TOP_OF_RAM_POINTER, TOP_OF_RAM},
    };
    for (guint i = 0; i < G_N_ELEMENTS(words); i++) {
        if (is_in_word(address, words[i].address))
            return half_of(words[i].value, address, words[i].address);
    }
    if (address == TEXT_JUMP || address == MC10_USR_JUMP)
        return OPCODE_JMP;
    if (within(address, INTERRUPT_JUMPS, MC10_USR_JUMP - 1))
        return (address - INTERRUPT_JUMPS) % 3 == 0 ? OPCODE_RTI : 0;
    return within(address, HOOKS, HOOKS_END) ? OPCODE_RTS : address == CASE_LOCK ? 255 : 0;
}

guint8 mc10_map_initial(Machine *machine, int address) {
    if (address >= ROM_VECTORS)
        return vector_byte(address);
    if (address >= MC10_PROGRAM_START)
        return address < program_end(machine) ? image_of(machine)->bytes->data[address - MC10_PROGRAM_START]
                                              : 0;
    if (is_in_word(address, MC10_PROGRAM_END_POINTER))
        return half_of(program_end(machine), address, MC10_PROGRAM_END_POINTER);
    return work_area_byte(address);
}

static int item_address(Machine *machine, const DataItem *item) {
    return image_of(machine)->addresses[item->span.start];
}

// Just before the next item. The original points just after the last one, which READ can't tell apart.
static int data_address(Machine *machine) {
    if (machine->memory.data_address != NO_ADDRESS)
        return machine->memory.data_address;
    const Program *program = machine_program(machine);
    DataPointer next = machine_data_pointer(machine);
    if (next.statement == program->statement_count)
        return program_end(machine);
    if (machine->data.statement == 0 && machine->data.item == 0)
        return MC10_PROGRAM_START - 1;
    return item_address(machine, &program->statements[next.statement].data.items[next.item]) - 1;
}

static DataPointer first_item_after(Machine *machine, int address) {
    const Program *program = machine_program(machine);
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
            if (item_address(machine, &statement->data.items[i]) > address)
                return (DataPointer){id, i};
        }
    }
    return (DataPointer){program->statement_count};
}

static void poke_data_pointer(Machine *machine, int address, guint8 byte) {
    int old = data_address(machine);
    machine->memory.data_address =
        address == MC10_DATA_POINTER ? (old & 0xFF) | byte << 8 : (old & 0xFF00) | byte;
    machine->data = first_item_after(machine, machine->memory.data_address);
}

// The keys in the order of their wiring, eight columns to a row. The arrows are printed on W, A, S and Z.
static int key_position(Key key) {
    static const char matrix[] = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ\1\1\1\r 0123456789:;,-./";
    char cap = key == KEY_UP      ? 'W'
               : key == KEY_LEFT  ? 'A'
               : key == KEY_RIGHT ? 'S'
               : key == KEY_DOWN  ? 'Z'
                                  : g_ascii_toupper(key_character(key));
    const char *found = cap > 1 ? strchr(matrix, cap) : NULL;
    return found ? found - matrix : -1;
}

static guint8 peek_keyboard(Machine *machine, int address) {
    Keyboard *keyboard = &machine->keyboard;
    Key key = keyboard_sample(keyboard, machine->steps);
    if (address == KEY_STROBE)
        return key == KEY_NONE ? 0 : 127;
    if (address == KEY_LATCH)
        return key_character(key == KEY_NONE && keyboard->typed_count > 0 ? keyboard->typed[0] : key);
    int position = key_position(key);
    bool is_in_column = position >= 0 && position % KEY_COLUMN_COUNT == address - KEY_COLUMNS;
    return is_in_column ? ~(1U << position / KEY_COLUMN_COUNT) : 255;
}

// BASIC scans the keys between statements, so only machine code can select columns of its own.
static guint8 peek_rows(Machine *machine) {
    if (!machine_in_machine_code(machine))
        return 255;
    int position = key_position(keyboard_sample(&machine->keyboard, machine->steps));
    bool is_selected = position >= 0 && !(mc10_of(machine)->strobe >> position % KEY_COLUMN_COUNT & 1);
    return is_selected ? ~(1U << position / KEY_COLUMN_COUNT) : 255;
}

static int random_shift(int address) {
    return 8 * (RANDOM_STATE + 3 - address);
}

bool mc10_map_peek(Machine *machine, int address, guint8 *byte) {
    if (mc6847_peek(&mc10_of(machine)->console, address, byte) || mc10_timer_peek(machine, address, byte))
        return true;
    if (address == KEY_STROBE || address == KEY_LATCH ||
        within(address, KEY_COLUMNS, KEY_COLUMNS + KEY_COLUMN_COUNT - 1))
        *byte = peek_keyboard(machine, address);
    else if (is_in_word(address, MC10_DATA_POINTER))
        *byte = half_of(data_address(machine), address, MC10_DATA_POINTER);
    else if (is_in_word(address, MC10_CURRENT_LINE))
        *byte = half_of(machine_line(machine), address, MC10_CURRENT_LINE);
    else if (within(address, RANDOM_STATE, RANDOM_STATE + 3))
        *byte = machine->random.seed >> random_shift(address);
    else if (address == MC10_CONTROL_ADDRESS)
        *byte = peek_rows(machine);
    else if (address == KEY_MODIFIERS && machine_in_machine_code(machine))
        *byte = 255;
    else
        return false;
    return true;
}

// Bits 2 to 6 go to the chip's GM2 and INT/EXT, GM1, GM0, A/G and CSS.
static Mc6847Mode video_mode(guint8 control) {
    if (!(control & 0x20))
        return (Mc6847Mode){.is_external = control & 4, .second_set = control & 0x40};
    return (Mc6847Mode){true, (control & 4) | (control >> 2 & 2) | (control >> 4 & 1), false, control & 0x40};
}

static void poke_control(Machine *machine, guint8 control) {
    Mc10 *mc10 = mc10_of(machine);
    mc10->console.mode = video_mode(control);
    // A bitmap is larger than the text, so it shows the work area and the program too.
    for (int page = MC10_SCREEN_ADDRESS + MC6847_CELLS;
         mc10->console.mode.is_bitmap && page < MC10_SCREEN_ADDRESS + MC10_VIDEO_SIZE;
         page += RAM_PAGE_BYTES) {
        if (ram_page(&machine->hardware->ram, page))
            continue;
        guint8 *bytes = ram_own_page(&machine->hardware->ram, page);
        for (int i = 0; i < RAM_PAGE_BYTES; i++)
            bytes[i] = mc10_map_initial(machine, page + i);
    }
    if (mc10->speaker_is_high != control >> 7)
        sound_move_speaker(machine->sound, machine->clock, mc10->speaker_is_high = control >> 7);
}

bool mc10_map_poke(Machine *machine, int address, guint8 byte) {
    if (is_in_word(address, MC10_DATA_POINTER))
        poke_data_pointer(machine, address, byte);
    else if (within(address, RANDOM_STATE, RANDOM_STATE + 3))
        machine->random.seed = (machine->random.seed & ~(0xFFU << random_shift(address))) |
                               (guint32)byte << random_shift(address);
    else if (address == KEY_LATCH)
        machine->keyboard.typed_count = 0;
    else if (address == MC10_CONTROL_ADDRESS)
        poke_control(machine, byte);
    else if (address == KEY_STROBE)
        mc10_of(machine)->strobe = byte;
    else
        return mc6847_poke(&mc10_of(machine)->console, address, byte) ||
               mc10_timer_poke(machine, address, byte) || address >= MC10_ROM_START;
    return true;
}
