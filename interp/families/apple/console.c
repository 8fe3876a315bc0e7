// PRINT, INPUT, GET and LIST, and the statements of the text screen.
//
// Every character goes to the routine whose address is in the output hook: DOS, which passes it on, the
// screen, a card, or the program's own code. Our C can't call that code, so characters for it are queued, and
// a routine that has printed ends by running machine code that hands them over.
#include "grammars/dialect/lexicon.h"
#include "interp/families/apple/state.h"

enum {
    NUMBER_WORK = 20,
    PRINTER_SLOTS = 2,
    CARD_SLOT = 3,
    DISK_SLOT = 6,
    LAST_ZONE = 24, // a comma from here on starts a new line
    LINE_LIMIT = 239,
    LIST_MARGIN = 33,
    LIST_INDENT = 5,
};

// Output

bool apple_is_own_code(const Machine *machine, guint16 address) {
    return !apple_processor.is_rom(machine, address);
}

static void print_on_paper(Printer *printer, guint8 code) {
    if (code == CODE_RETURN)
        transcript_newline(&printer->paper);
    else if (code >= CODE_BLANK)
        transcript_print(&printer->paper, printer->paper.column, code & ~HIGH_BIT);
}

void apple_output_through(Machine *machine, guint16 hook, guint8 code) {
    Apple *apple = apple_of(machine);
    int slot = (hook - IO_START) / SLOT_BYTES;
    if (hook < IO_START && apple->state.queue_length < QUEUE_LIMIT && apple_is_own_code(machine, hook)) {
        apple->state.queue[apple->state.queue_length++] = code;
        return;
    }
    if (within(slot, 1, PRINTER_SLOTS))
        print_on_paper(&machine->printer, code);
    (slot == CARD_SLOT ? text_print_on_card : text_print)(apple, code);
}

BasicError apple_output(Call *call, guint8 code) {
    guint16 hook = apple_load_word(apple_of(call->machine), OUTPUT_HOOK);
    if (hook == DOS_OUTPUT)
        return dos_output(call, code);
    apple_output_through(call->machine, hook, code);
    return ERR_NONE;
}

BasicError apple_print(Call *call, Text text) {
    Apple *apple = apple_of(call->machine);
    for (size_t i = 0; i < text.length; i++) {
        guint8 code = text.bytes[i] | HIGH_BIT;
        guint delay = apple_load(apple, PRINT_DELAY) ?: 256;
        apple->busy += (5 * delay * delay + 27 * delay + 160) / 2;
        TRY(apple_output(call, code >= CODE_BLANK ? code | apple_load(apple, FLASH_MASK) : code));
    }
    return ERR_NONE;
}

// The routine at QUEUE_ENTRY. The hook returns to it for each next character. While DOS passes a character
// on, the hook that it keeps is the one in force.
BasicError apple_hand_over(Call *call, Cpu *cpu) {
    Apple *apple = apple_of(call->machine);
    AppleState *state = &apple->state;
    if (state->hook_is_behind_dos)
        dos_connect(apple);
    state->hook_is_behind_dos = state->queue_length > 0 && apple_load_word(apple, OUTPUT_HOOK) == DOS_OUTPUT;
    if (state->hook_is_behind_dos)
        apple_store_word(apple, OUTPUT_HOOK, apple_load_word(apple, DOS_OUTPUT_HOOK));
    if (state->queue_length > 0) {
        CpuBus bus = processor_bus(call->machine);
        m6502_give_a(cpu, state->queue[0]);
        memmove(state->queue, state->queue + 1, --state->queue_length);
        state->queue[state->queue_length] = 0;
        cpu_call(cpu, &bus, apple_load_word(apple, OUTPUT_HOOK), QUEUE_ENTRY);
    } else if (state->code_to_run) {
        cpu->pc = state->code_to_run;
        state->code_to_run = 0;
    }
    return ERR_NONE;
}

// Runs `print`, unless it has run and the machine is back for another slice of what that queued.
static BasicError with_queue(Call *call, Routine *print) {
    Machine *machine = call->machine;
    const AppleState *state = &apple_of(machine)->state;
    bool is_resumed = machine_in_machine_code(machine) && !machine->is_direct;
    if (!is_resumed)
        TRY(apple_spend(machine, print(call)));
    return is_resumed || state->queue_length > 0 || state->code_to_run ? apple_call(call, QUEUE_ENTRY)
                                                                       : ERR_NONE;
}

#define PRINTING(name)                                                                                       \
    static BasicError name##_in(Call *call);                                                                 \
    static BasicError name(Call *call) {                                                                     \
        return with_queue(call, name##_in);                                                                  \
    }                                                                                                        \
    static BasicError name##_in(Call *call)

static guint8 column_of(const Call *call) {
    return apple_load(apple_of(call->machine), CURSOR_COLUMN);
}

static BasicError print_blanks(Call *call, int count) {
    char blanks[STRING_LIMIT];
    return call->error || count <= 0 ? call->error
                                     : apple_print(call, (Text){memset(blanks, ' ', count), count});
}

static Text spell_number(const Call *call, Number number, char digits[NUMBER_TEXT_SIZE]) {
    number_print(call_system(call), number, digits);
    return text_of(g_strchug(digits));
}

static BasicError print_whole(Call *call, const char *format, guint number) {
    g_autofree char *text = g_strdup_printf("%s%u", format, number);
    return apple_print(call, text_of(text));
}

// A command to DOS may replace the string's variable, so it is printed from a copy.
PRINTING(print_value) {
    Value value = take_value(call, 0);
    char bytes[STRING_LIMIT];
    if (call->site->detail == 0)
        dos_start_print(apple_of(call->machine));
    if (value.is_text)
        return apple_print(call,
                           (Text){memcpy(bytes, value.text.bytes, value.text.length), value.text.length});
    machine_advance(call->machine, NUMBER_WORK);
    return apple_print(call, spell_number(call, value.number, bytes));
}

PRINTING(print_newline) {
    return apple_print(call, text_of("\r"));
}

PRINTING(print_tab) {
    return print_blanks(call, (guint8)(take_byte(call, 0) - 1) - column_of(call));
}

PRINTING(print_spaces) {
    return print_blanks(call, take_byte(call, 0));
}

PRINTING(print_comma) {
    Apple *apple = apple_of(call->machine);
    guint zone = call_traits(call)->zone_width;
    if (column_of(call) >= LAST_ZONE + (apple->state.switches & SHOWS_80_COLUMNS ? COLUMNS : 0))
        return apple_print(call, text_of("\r"));
    apple_store(apple, CURSOR_COLUMN, (column_of(call) / zone + 1) * zone);
    return ERR_NONE;
}

static Call call_outside_statement(Machine *machine) {
    return (Call){machine, machine->code->end, machine->code->end->site};
}

// Not after THEN, nor for the second variable of a NEXT.
static void trace(Machine *machine) {
    const Program *program = machine_program(machine);
    const Stmt *statement = &program->statements[machine->statement];
    if (program_follows_then(program, machine->statement) ||
        (statement->kind == STMT_NEXT && !statement->keyword))
        return;
    g_autofree char *text = g_strdup_printf("#%u ", machine_line(machine));
    apple_print_message(machine, text);
}

// An error of DOS's in the middle of it is dropped.
void apple_print_message(Machine *machine, const char *text) {
    Call call = call_outside_statement(machine);
    Failure failure = machine->failure;
    machine->failure = (Failure){0};
    if (apple_of(machine)->state.dos.state == DOS_IN_COMMAND)
        apple_of(machine)->state.dos.state = DOS_IN_LINE;
    apple_spend(machine, apple_print(&call, text_of(text)));
    failure_clear(&machine->failure);
    machine->failure = failure;
}

// Input

BasicError apple_read_key(Call *call, guint8 *code) {
    Machine *machine = call->machine;
    if (!dos_gives_input(apple_of(machine)) && !apple_take_key(machine, code))
        return call_wait(call, MACHINE_WANTS_KEY);
    return dos_input(call, code);
}

// GETLN echoes in normal text, and the RETURN clears the rest of the row.
static BasicError accept(Call *call, guint8 code) {
    Apple *apple = apple_of(call->machine);
    Answer *answer = &call->machine->answer;
    guint8 mask = apple_load(apple, INVERSE_MASK);
    apple_store(apple, INPUT_BUFFER + answer->length, code | HIGH_BIT);
    if (code == CODE_RETURN)
        text_clear_row(apple, apple_load(apple, CURSOR_COLUMN));
    else if (answer->length < STRING_LIMIT)
        answer->bytes[answer->length++] = (char)(code & ~HIGH_BIT);
    answer->is_fresh = code == CODE_RETURN;
    apple_store(apple, INVERSE_MASK, 0xFF);
    BasicError error = apple_output(call, code);
    apple_store(apple, INVERSE_MASK, mask);
    return error;
}

void apple_answer(Machine *machine, Text line) {
    Call call = call_outside_statement(machine);
    Apple *apple = apple_of(machine);
    machine->answer = (Answer){0};
    for (size_t i = 0; i <= MIN(line.length, LINE_LIMIT); i++) {
        bool is_last = i == MIN(line.length, LINE_LIMIT);
        guint8 code = (is_last ? '\r' : g_ascii_toupper(line.bytes[i])) | HIGH_BIT;
        if (is_last || g_ascii_isprint(line.bytes[i])) {
            dos_input(&call, &code);
            accept(&call, code);
        }
    }
    apple->state.key = '\r';
    apple_store_word(apple, KEY_COUNTER, apple_key_count(machine));
    apple_spend(machine, ERR_NONE);
}

BasicError apple_read_line(Call *call, bool prompts) {
    Machine *machine = call->machine;
    Apple *apple = apple_of(machine);
    if (!machine->answer.is_fresh) {
        TRY(prompts ? apple_output(call, apple_load(apple, PROMPT)) : ERR_NONE);
        if (!dos_gives_input(apple))
            return call_wait(call, MACHINE_WANTS_ANSWER);
        machine->answer = (Answer){0};
    }
    for (guint8 code = 0; !machine->answer.is_fresh;)
        TRY(dos_input(call, &code) ?: accept(call, code));
    machine->answer.is_fresh = false;
    return ERR_NONE;
}

PRINTING(input_prompt) {
    return apple_print(call, is_given(call, 0) ? take_text(call, 0) : text_of("?"));
}

static BasicError reach_item(Call *call) {
    Apple *apple = apple_of(call->machine);
    Answer *answer = &call->machine->answer;
    if (!answer->is_fresh && call->site->detail > 0) {
        if (answer->position < answer->length && answer->bytes[answer->position] == ',') {
            answer->position++;
            return ERR_NONE;
        }
        TRY(apple_print(call, text_of("??")));
    }
    apple_store(apple, PROMPT, HIGH_BIT);
    TRY(apple_read_line(call, true));
    answer->length = MIN(answer->length, LINE_LIMIT);
    for (guint i = 0; i <= answer->length; i++)
        apple_store(apple, INPUT_BUFFER + i, i < answer->length ? answer->bytes[i] : 0);
    return ERR_NONE;
}

// The statement starts again, from its IF if it has one.
APPLE_COMMAND(input_item) {
    Machine *machine = call->machine;
    TRY(reach_item(call));
    Value value;
    BasicError error = answer_take_item(machine, call->site->result.type, &value);
    if (error != ERR_SYNTAX && (machine->answer.length > 0 || call->site->result.type == TYPE_STRING))
        return error ?: give_value(call, value);
    if (apple_load(apple, TRAP_SWITCH) & HIGH_BIT)
        return call_fail(call, ERR_FILE_DATA, "the answer is not a number");
    TRY(apple_print(call, text_of("?REENTER\r")));
    return call_jump(call, apple_statement_start(machine_program(machine), machine->statement));
}

PRINTING(input_finish) {
    const Answer *answer = &call->machine->answer;
    return answer->position < answer->length ? apple_print(call, text_of("?EXTRA IGNORED\r")) : ERR_NONE;
}

APPLE_COMMAND(get_item) {
    guint8 code = 0;
    TRY(apple_read_key(call, &code));
    code &= ~HIGH_BIT;
    apple_store_word(apple, INPUT_BUFFER, code);
    TRY(give_character(call, code));
    return call->site->result.type != TYPE_STRING && (code == ',' || code == ':')
               ? apple_print(call, text_of("?EXTRA IGNORED\r"))
               : ERR_NONE;
}

const Console apple_console = {
    .print_value = print_value,
    .print_tab = print_tab,
    .print_spaces = print_spaces,
    .print_comma = print_comma,
    .print_newline = print_newline,
    .input_prompt = input_prompt,
    .input_item = input_item,
    .input_finish = input_finish,
    .get_item = get_item,
    .trace = trace,
};

// LIST, which shows what is in memory

// Returns the address of the zero that ends the line.
static BasicError list_line(Call *call, guint *address) {
    Apple *apple = apple_of(call->machine);
    TRY(print_whole(call, "", apple_load_word(apple, *address + 2)));
    *address += 3;
    for (guint8 code = ' '; code && *address < IO_START; code = apple_load(apple, ++*address)) {
        char symbol[2] = {(char)code};
        const char *word = code & HIGH_BIT
                               ? lexicon_spell_code(dialect_lexicon(call->machine->dialect), code, symbol)
                               : NULL;
        g_autofree char *text = word ? g_strdup_printf(" %s ", word) : g_strdup(symbol);
        TRY(apple_print(call, text_of(text)));
        if (column_of(call) >= LIST_MARGIN) {
            TRY(apple_print(call, text_of("\r")));
            apple_store(apple, CURSOR_COLUMN, LIST_INDENT);
        }
    }
    return ERR_NONE;
}

// LIST, LIST 10, LIST 10-, LIST -20 or LIST 10-20, with a comma or a dash.
PRINTING(list) {
    const Apple *apple = apple_of(call->machine);
    guint last_position = MAX(call->site->count, 1) - 1;
    guint first = is_given(call, 0) ? take_word(call, 0) : 0;
    guint last = (is_given(call, last_position) ? take_word(call, last_position) : 0) ?: G_MAXUINT16;
    TRY(call->error);
    for (guint address = apple_load_word(apple, PROGRAM_START);
         address < IO_START && apple_load(apple, address + 1);) {
        guint number = apple_load_word(apple, address + 2);
        guint next = apple_load_word(apple, address);
        TRY(number >= first ? apple_print(call, text_of("\r")) : ERR_NONE);
        if (number > last)
            break;
        TRY(number >= first ? list_line(call, &address) : ERR_NONE);
        address = MAX(next, address + 1);
    }
    return apple_print(call, text_of("\r"));
}

// DEL ends the run, so what it deletes does not matter here.
static BasicError list_or_delete(Call *call) {
    return call->site->statement->keyword == KW_DEL ? call_end(call) : list(call);
}

// The text screen

APPLE_COMMAND(home) {
    text_home(apple);
    return ERR_NONE;
}

APPLE_COMMAND(show_text) {
    apple->state.switches &= ~(SHOWS_GRAPHICS | SHOWS_PAGE_2);
    text_reset_window(apple, 0);
    return ERR_NONE;
}

APPLE_COMMAND(move_to_row) {
    int row = take_listed(call, 0);
    TRY(call->error);
    text_move_to_row(apple, row - 1);
    return ERR_NONE;
}

APPLE_COMMAND(move_to_column) {
    guint8 column = take_listed(call, 0) - 1;
    guint8 width = apple->state.switches & SHOWS_80_COLUMNS ? 2 * COLUMNS : COLUMNS;
    TRY(call->error);
    for (; column >= width; column -= width)
        TRY(apple_print(call, text_of("\r")));
    apple_store(apple, CURSOR_COLUMN, column);
    return ERR_NONE;
}

APPLE_COMMAND(set_style) {
    Keyword style = call->site->statement->keyword;
    apple_store(apple, INVERSE_MASK, style == KW_NORMAL ? 0xFF : style == KW_FLASH ? 0x7F : 0x3F);
    apple_store(apple, FLASH_MASK, style == KW_FLASH ? 0x40 : 0);
    return ERR_NONE;
}

APPLE_COMMAND(set_speed) {
    int speed = take_listed(call, 0);
    TRY(call->error);
    apple_store(apple, PRINT_DELAY, -speed);
    return ERR_NONE;
}

// The disk's slot starts the machine again, which ends the run.
BasicError apple_select_slot(Call *call, guint16 hook, int slot) {
    Apple *apple = apple_of(call->machine);
    bool is_output = hook == OUTPUT_HOOK || hook == DOS_OUTPUT_HOOK;
    if (slot == DISK_SLOT)
        return call_end(call);
    if (slot > CARD_SLOT || (!is_output && within(slot, 1, PRINTER_SLOTS))) {
        call->machine->failure.unsupported = UNSUPPORTED_SYSTEM;
        return call_fail(call, ERR_ADVANCED_FEATURE, "typein has no such card in slot %d", slot);
    }
    if (is_output && slot == CARD_SLOT)
        text_start_card(apple);
    guint16 own = is_output ? SCREEN_OUTPUT : KEYBOARD_INPUT;
    apple_store_word(apple, hook, slot && is_output ? IO_START + slot * SLOT_BYTES : own);
    return ERR_NONE;
}

// As on the machine, this cuts DOS out until the next key is read.
APPLE_COMMAND(select_slot) {
    int slot = take_listed(call, 0) % 16;
    return call->error
               ?: apple_select_slot(
                      call, call->site->statement->keyword == KW_PR_SLOT ? OUTPUT_HOOK : INPUT_HOOK, slot);
}

static BasicError cursor_column(Call *call) {
    return give_integer(call, column_of(call));
}

static BasicError number_as_string(Call *call) {
    char digits[NUMBER_TEXT_SIZE];
    return give_text(call, spell_number(call, take_number(call, 0), digits));
}

const Builtin apple_console_builtins[] = {
    {COMMAND(EDITING) = list_or_delete},
    {COMMAND(HOME) = home},
    {COMMAND(HTAB) = move_to_column, .work = 2},
    {COMMAND(SELECT_SLOT) = select_slot},
    {COMMAND(SPEED) = set_speed},
    {COMMAND(TEXT) = show_text},
    {COMMAND(TEXT_STYLE) = set_style},
    {COMMAND(VTAB) = move_to_row, .work = 2},
    {FUNCTION(POS) = cursor_column},
    {FUNCTION(STR) = number_as_string, .work = NUMBER_WORK},
    {0},
};
