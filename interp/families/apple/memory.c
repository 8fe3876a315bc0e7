// What PEEK and POKE find beyond plain RAM: the switches, the keyboard, the speaker and the paddles, and
// those of Applesoft's variables that the interpreter keeps elsewhere. Also the program's place in memory.
#include "grammars/families/apple/apple.h"
#include "grammars/number/convert.h"
#include "interp/families/apple/state.h"

enum {
    ARRAYS_START = 107,
    ARRAYS_END = 109,
    STRINGS_START = 111,
    CURRENT_LINE = 117,
    CURRENT_STATEMENT = 121,
    DATA_LINE = 123,
    DATA_POINTER = 125,
    SEED = 201,
    SEED_BYTES = 5,
    SAVED_STACK = 248,
    KEYBOARD = 0xC000,
    PADDLE_TRAVEL = 700000, // microseconds from end to end, while an arrow key is held
    PADDLE_UNIT = 11,       // microseconds that the timer takes for each step of a paddle
    KEY_POLL_MICROSECONDS = 15,
};

// The program

// From where the machine's ProgramImage has it to where it is.
static int displacement(Machine *machine) {
    return apple_of(machine)->state.program_address - memory_image(machine)->start;
}

guint16 apple_text_address(Machine *machine, guint32 offset) {
    return displacement(machine) + memory_image(machine)->addresses[offset];
}

StatementId apple_statement_after(Machine *machine, guint16 address) {
    const Program *program = machine_program(machine);
    StatementId low = 0;
    for (StatementId high = program->statement_count; low < high;) {
        StatementId middle = low + (high - low) / 2;
        if (apple_text_address(machine, program->statements[middle].span.start) > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Returns the address after it. The bytes that `old` has too are left as they are in memory.
static guint16 store_program(Apple *apple, const Program *program, const Program *old) {
    guint16 start = apple->state.program_address;
    g_autoptr(GBytes) stored = apple_stored_program(program->listing, start);
    g_autoptr(GBytes) before = old ? apple_stored_program(old->listing, start) : g_bytes_new(NULL, 0);
    gsize size, old_size, at = 0;
    const guint8 *bytes = g_bytes_get_data(stored, &size);
    const guint8 *old_bytes = g_bytes_get_data(before, &old_size);
    while (at < MIN(size, old_size) && bytes[at] == old_bytes[at])
        at++;
    for (; at < size && start + at < DOS_START; at++)
        apple_store(apple, start + at, bytes[at]);
    apple_store_word(apple, PROGRAM_END, MIN(start + size, G_MAXUINT16));
    return MIN(start + size, G_MAXUINT16);
}

void apple_load_program(Machine *machine, const Program *program) {
    Apple *apple = apple_of(machine);
    apple->state.program_address = apple_load_word(apple, PROGRAM_START);
    apple->state.dos.is_prodos |= program->listing->format->is_for_later_dos;
    apple_store_word(apple, VARIABLES_START, store_program(apple, program, NULL));
}

// The variables follow the program's end, unless LOMEM: had put them elsewhere.
void apple_edit_program(Machine *machine, const Program *program) {
    Apple *apple = apple_of(machine);
    guint16 variables = apple_load_word(apple, VARIABLES_START);
    bool follows = variables == apple_load_word(apple, PROGRAM_END);
    guint16 end = store_program(apple, program, machine_program(machine));
    apple_store_word(apple, VARIABLES_START, follows ? end : MAX(variables, end));
}

Heap apple_heap(const Machine *machine) {
    const Apple *apple = apple_of(machine);
    return (Heap){apple_load_word(apple, PROGRAM_START), apple_load_word(apple, VARIABLES_START),
                  apple_load_word(apple, MEMORY_TOP)};
}

// The characters of strings that machine code asks for get addresses inside DOS, of which nothing else is
// there.
VariableLayout apple_variable_layout(G_GNUC_UNUSED Machine *machine) {
    return (VariableLayout){.texts = {0xAB00, 0xB7E0}, .high_byte = 2, .low_byte = 1};
}

// The keyboard

// The machine has only capitals.
static guint8 code_of(Key key) {
    switch (key) {
    case KEY_LEFT: return '\b';
    case KEY_RIGHT: return 21;
    case KEY_UP: return 11;
    case KEY_DOWN: return '\n';
    case KEY_DELETE: return 127;
    default: return key < HIGH_BIT ? g_ascii_toupper(key) : 0;
    }
}

// A live key replaces the one in the latch. One of a script waits until the latch has been cleared.
static void latch_key(Machine *machine) {
    AppleState *state = &apple_of(machine)->state;
    if (machine->keyboard.typed_count == 0 && state->key & HIGH_BIT)
        return;
    guint8 code = code_of(keyboard_take(&machine->keyboard));
    state->key = code ? code | HIGH_BIT : state->key;
}

guint16 apple_key_count(const Machine *machine) {
    return (machine->calendar + machine->clock) / KEY_POLL_MICROSECONDS;
}

bool apple_take_key(Machine *machine, guint8 *code) {
    Apple *apple = apple_of(machine);
    while (!(apple->state.key & HIGH_BIT) || machine->keyboard.typed_count > 0) {
        if (keyboard_is_empty(&machine->keyboard))
            return false;
        latch_key(machine);
    }
    *code = apple->state.key;
    apple->state.key &= ~HIGH_BIT;
    apple_store_word(apple, KEY_COUNTER, apple_key_count(machine));
    return true;
}

// The paddles and their buttons

// A key of the script that is no arrow or button is left for the keyboard.
static Key game_key(Machine *machine) {
    Keyboard *keyboard = &machine->keyboard;
    Key next = keyboard_next_scripted(keyboard);
    return next >= KEY_SPECIAL || machine->steps < keyboard->sampled_until
               ? keyboard_sample(keyboard, machine->steps)
               : keyboard->held;
}

static bool is_button_down(Machine *machine, int button) {
    Key key = game_key(machine);
    return key == KEY_BUTTON + button || (button < 2 && key == (button ? KEY_END : KEY_HOME));
}

// The arrow keys turn paddles 0 and 1, which stay where they are left. One look moves them by a limited
// amount, so that a slow program still sees the positions between.
static void turn_paddles(Machine *machine) {
    AppleState *state = &apple_of(machine)->state;
    Key key = game_key(machine);
    gint32 time = MIN(machine->clock - state->paddles_moved, PADDLE_TRAVEL / 8);
    const int turns[] = {(key == KEY_RIGHT) - (key == KEY_LEFT), (key == KEY_DOWN) - (key == KEY_UP)};
    for (guint i = 0; i < G_N_ELEMENTS(turns); i++)
        state->paddles[i] = CLAMP(state->paddles[i] + turns[i] * time, -PADDLE_TRAVEL / 2, PADDLE_TRAVEL / 2);
    state->paddles_moved = machine->clock;
}

// A paddle that is not plugged in reads 255.
static guint8 paddle_position(const AppleState *state, int number) {
    return number < 2 ? (state->paddles[number] + PADDLE_TRAVEL / 2) * G_MAXUINT8 / PADDLE_TRAVEL
                      : G_MAXUINT8;
}

guint8 apple_read_paddle(Machine *machine, int number) {
    Apple *apple = apple_of(machine);
    if (machine->is_inspecting)
        return paddle_position(&apple->state, number % 4);
    turn_paddles(machine);
    apple->busy += paddle_position(&apple->state, number % 4) * PADDLE_UNIT;
    return paddle_position(&apple->state, number % 4);
}

// The I/O page, where reading and writing do the same

static void touch(Machine *machine, int address) {
    AppleState *state = &apple_of(machine)->state;
    switch (address >> 4 & 15) {
    case 1:
        if (machine->keyboard.typed_count > 0)
            latch_key(machine);
        state->key &= ~HIGH_BIT;
        break;
    case 3:
        state->speaker_is_high ^= true;
        sound_move_speaker(machine->sound, machine->clock, state->speaker_is_high);
        break;
    case 5:
        if (address % 16 < 8) {
            Switches flag = 1 << address % 16 / 2;
            bool is_on = address % 2 != (flag == SHOWS_GRAPHICS);
            state->switches = is_on ? state->switches | flag : state->switches & ~flag;
        }
        break;
    case 7:
        turn_paddles(machine);
        state->paddles_triggered = machine->clock;
        break;
    default: break;
    }
}

static guint8 read_game_port(Machine *machine, int line) {
    const AppleState *state = &apple_of(machine)->state;
    bool is_high = line >= 4 ? machine->clock - state->paddles_triggered <
                                   (gint64)paddle_position(state, line - 4) * PADDLE_UNIT
                             : line > 0 && is_button_down(machine, line - 1);
    return is_high ? HIGH_BIT : 0;
}

static guint8 read_io(Machine *machine, int address) {
    if (!machine->is_inspecting && address < KEYBOARD + 16)
        latch_key(machine);
    else if (!machine->is_inspecting)
        touch(machine, address);
    return address < KEYBOARD + 16 ? apple_of(machine)->state.key
           : address >> 4 == 0xC06 ? read_game_port(machine, address % 8)
                                   : 0;
}

// Only the bytes by which programs tell the machine and its cards.
static guint8 read_rom(int address) {
    switch (address) {
    case 0xC305: return 0x38;
    case 0xC307: return 0x18;
    case 0xC601: return 0x20;
    case 0xC605: return 0x03;
    case 0xC607: return 0x3C;
    case 0xE000: return 0x4C;
    case 0xFB1E: return 0xAD;
    case 0xFBB3:
    case 0xFBC0: return 0xEA;
    case 0xFFFC: return 0x62;
    case 0xFFFE: return 0x40;
    case 0xFFFD:
    case 0xFFFF: return 0xFA;
    default: return 0;
    }
}

// Applesoft's variables

// The colon or the zero before it.
static guint16 statement_address(Machine *machine) {
    const Program *program = machine_program(machine);
    if (machine->is_direct || machine->statement >= program->statement_count)
        return 0;
    const Stmt *statement = &program->statements[machine->statement];
    bool is_first = program->lines[statement->line].first == machine->statement;
    return apple_text_address(machine, statement->span.start) - (is_first ? 5 : 1);
}

// -1 unless such a word starts at the address.
static int word_at(Machine *machine, int address) {
    const Program *program = machine_program(machine);
    switch (address) {
    case ARRAYS_START: return heap_measure(machine).arrays;
    case ARRAYS_END: return heap_measure(machine).arrays_end;
    case STRINGS_START: return MAX(heap_measure(machine).strings, 0);
    case CURRENT_LINE: return (int)machine_line(machine);
    case CURRENT_STATEMENT: return statement_address(machine);
    case DATA_POINTER: return (guint16)(memory_data_address(machine) + displacement(machine));
    case DATA_LINE:
        return machine->data.item > 0 && machine->data.statement < program->statement_count
                   ? (int)program_line_of(program, machine->data.statement)->number
                   : 0;
    default: return -1;
    }
}

static void seed_bytes(const Machine *machine, guint8 bytes[NUMBER_MAX_BYTES]) {
    number_to_bytes(machine->dialect->numbers, number_of_single(machine->random.last), bytes);
}

static bool peek_page_zero(Machine *machine, int address, guint8 *byte) {
    int word = word_at(machine, (address - 1) | 1);
    guint8 seed[NUMBER_MAX_BYTES];
    if (word >= 0) {
        *byte = address % 2 ? word : word >> 8;
    } else if (address == SAVED_STACK) {
        *byte = apple_stack_pointer(machine);
    } else if (within(address, SEED, SEED + SEED_BYTES - 1)) {
        seed_bytes(machine, seed);
        *byte = seed[address - SEED];
    } else {
        return false;
    }
    return true;
}

// Every instruction is fetched through here, so most addresses must be ruled out cheaply.
static bool may_be_variable(const Machine *machine, int address) {
    int offset = address - apple_load_word(apple_of(machine), VARIABLES_START);
    return offset >= 0 && offset < heap_size_limit(machine);
}

bool apple_peek(Machine *machine, int address, guint8 *byte) {
    if (address < RAM_PAGE_BYTES)
        return peek_page_zero(machine, address, byte);
    if (address < IO_START)
        return may_be_variable(machine, address) && heap_peek(machine, address, byte);
    *byte = address < IO_START + SLOT_BYTES ? read_io(machine, address) : read_rom(address);
    return true;
}

bool apple_poke(Machine *machine, int address, guint8 byte) {
    if (within(address, IO_START, IO_START + SLOT_BYTES - 1)) {
        touch(machine, address);
        if (!machine_in_machine_code(machine)) // POKE reads the address too
            touch(machine, address);
    } else if (within(address, SEED, SEED + SEED_BYTES - 1)) {
        guint8 seed[NUMBER_MAX_BYTES];
        seed_bytes(machine, seed);
        seed[address - SEED] = byte;
        machine->random.last = number_from_bytes(machine->dialect->numbers, TYPE_SINGLE, seed).value;
    } else if (address == DATA_POINTER || address == DATA_POINTER + 1) {
        guint16 old = word_at(machine, DATA_POINTER);
        guint16 pointer = address == DATA_POINTER ? (old & 0xFF00) | byte : (old & 0xFF) | byte << 8;
        memory_set_data_address(machine, pointer - displacement(machine));
    } else if (address >= RAM_PAGE_BYTES && address < DOS_START && may_be_variable(machine, address)) {
        heap_poke(machine, address, byte);
    }
    return address >= IO_START;
}

// Statements

APPLE_COMMAND(free_bytes) {
    HeapUse use = heap_measure(call->machine);
    return give_integer(call, (gint16)(use.strings - use.arrays_end));
}

APPLE_COMMAND(set_top) {
    guint16 address = take_word(call, 0);
    TRY(call->error);
    int end = heap_measure(call->machine).arrays_end;
    if (address < end)
        return call_fail(call, ERR_OUT_OF_MEMORY, "the program and its variables reach up to %d", end);
    apple_store_word(apple, MEMORY_TOP, address);
    return ERR_NONE;
}

APPLE_COMMAND(set_bottom) {
    guint16 address = take_word(call, 0);
    TRY(call->error);
    Heap heap = apple_heap(call->machine);
    if (address >= heap.top || address < heap.variables)
        return call_fail(call, ERR_OUT_OF_MEMORY, "it can only move up from %d, and stay below HIMEM at %d",
                         heap.variables, heap.top);
    apple_store_word(apple, VARIABLES_START, address);
    machine_clear(call->machine);
    return call_jump(call, call->machine->statement + 1);
}

APPLE_COMMAND(read_paddle) {
    int number = take_listed(call, 0);
    return call->error ?: give_integer(call, apple_read_paddle(call->machine, number));
}

// Until a key comes it waits as GET does. Otherwise the statement runs again, while the clock moves on.
APPLE_COMMAND(wait_for_bits) {
    Machine *machine = call->machine;
    guint16 address = take_word(call, 0);
    int mask = take_byte(call, 1);
    int inverted = is_given(call, 2) ? take_byte(call, 2) : 0;
    TRY(call->error);
    if (address == KEYBOARD && mask == HIGH_BIT && !inverted && !(apple->state.key & HIGH_BIT) &&
        keyboard_is_empty(&machine->keyboard))
        return call_wait(call, MACHINE_WANTS_KEY);
    return (memory_peek(machine, address) ^ inverted) & mask ? ERR_NONE : call_jump(call, machine->statement);
}

const Builtin apple_memory_builtins[] = {
    {COMMAND(HIMEM) = set_top},   {COMMAND(LOMEM) = set_bottom}, {COMMAND(WAIT) = wait_for_bits},
    {FUNCTION(FRE) = free_bytes}, {FUNCTION(PDL) = read_paddle}, {0},
};
