// The statements for keys, memory and DOS.
#include "grammars/families/families.h"
#include "interp/builtins/files/files.h"
#include "interp/families/pc/hardware.h"
#include "interp/families/pc/sound.h"

enum {
    LAST_TANDY_KEY = 12,
};

static BasicError define_key(Call *call) {
    int key = take_ranged(call, 0, 1, G_MAXUINT8);
    Text text = take_text(call, 1);
    TRY(call->error);
    bool is_tandy_key =
        video_of(call)->adapter == PC_ADAPTER_PCJR && within(key, PC_FUNCTION_KEYS + 1, LAST_TANDY_KEY);
    if (is_tandy_key || (key > TRAPPED_KEY_COUNT && text.length == 2)) // the original checks only the length
        return ERR_NONE;
    if (within(key, FIRST_DEFINED_KEY, TRAPPED_KEY_COUNT))
        return define_trapped_key(call, key, text);
    return pc_key_define(video_of(call), key, text.bytes, text.length);
}

// BEEP ON and a bare STRIG ON change nothing here.
static BasicError switch_something(Call *call) {
    Machine *machine = call->machine;
    Keyword subject = call->site->statement->keyword;
    Keyword state = call->site->statement->command.word;
    if (subject == KW_SOUND)
        return sound_switch(machine->sound, machine->clock, state == KW_ON);
    if (is_given(call, 0) || subject == KW_TIMER || subject == KW_PLAY || subject == KW_PEN)
        return run_switch_event(call);
    if (subject != KW_KEY)
        return ERR_NONE;
    if (state != KW_LIST)
        return pc_key_line((PcVideo *)machine->hardware, state == KW_ON);
    pc_key_list((PcVideo *)machine->hardware);
    return ERR_NONE;
}

// A special key comes as a zero and its scan code.
static BasicError poll_key(Call *call) {
    Key key = machine_next_key(call->machine);
    char bytes[] = {0, (char)key};
    return give_text(call, key >= KEY_SPECIAL ? (Text){bytes, 2} : (Text){bytes + 1, key != KEY_NONE});
}

static BasicError clear(Call *call) {
    if (is_given(call, 0))
        take_ranged(call, 0, 0, G_MAXINT16);
    guint16 memory = is_given(call, 1) ? take_word(call, 1) : 1;
    guint16 stack = is_given(call, 2) ? take_word(call, 2) : 1;
    TRY(call->error);
    if (memory == 0 || stack == 0)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "memory and the stack can't have a size of 0");
    if (memory == G_MAXUINT16)
        return call_fail(call, ERR_OUT_OF_MEMORY, "BASIC has 65,534 bytes at most");
    const Program *program = machine_program(call->machine);
    guint top = is_given(call, 1) ? memory : G_MAXUINT16;
    if ((is_given(call, 1) || is_given(call, 2)) &&
        program->dialect->program_start + program_stored_size(program) + stack > top)
        return call_fail(call, ERR_OUT_OF_MEMORY, "that leaves no room for the program");
    double video_bytes = take_optional_real(call, 3).value;
    if (is_given(call, 3))
        TRY(call->error ?: pc_reserve_memory(video_of(call), CLAMP(video_bytes, -1, 1 << 20)));
    return run_clear(call);
}

static BasicError set_segment(Call *call) {
    guint16 segment = is_given(call, 0) ? take_word(call, 0) : BASIC_SEGMENT;
    if (!call->error)
        call->machine->memory.origin = segment << 4;
    return call->error;
}

// There is no machine code, cassette motor or screen dump for these to act on.

static BasicError check_address(Call *call) {
    take_word(call, 0);
    return call->error;
}

static BasicError check_optional_byte(Call *call) {
    if (is_given(call, 0))
        take_byte(call, 0);
    return call->error;
}

// BLOAD and BSAVE. An image of memory is a mark; a segment, an offset and a length, each low byte first; and
// the bytes.

#define IMAGE_EXTENSION "BAS"

enum {
    IMAGE_MARK = 0xFD,
    HEADER_LENGTH = 7,
    BYTES_PER_WORK = 16,
};

static guint16 word_at(const guint8 *bytes) {
    return bytes[0] | bytes[1] << 8;
}

// It ends the statement, as a POKE that needs care does.
static BasicError load_image(Call *call) {
    Machine *machine = call->machine;
    const DiskEntry *file = NULL;
    guint16 offset = is_given(call, 1) ? take_word(call, 1) : 0;
    TRY(take_file(call, 0, IMAGE_EXTENSION, &file));
    const guint8 *bytes = (const guint8 *)file->bytes->str;
    if (file->bytes->len < HEADER_LENGTH || bytes[0] != IMAGE_MARK)
        return call_fail(call, ERR_BAD_FILE_MODE, "BSAVE did not write this file");
    int origin = machine->memory.origin;
    if (!is_given(call, 1)) {
        machine->memory.origin = word_at(bytes + 1) << 4;
        offset = word_at(bytes + 3);
    }
    size_t length = MIN(word_at(bytes + 5), file->bytes->len - HEADER_LENGTH);
    for (size_t i = 0; i < length; i++)
        memory_poke(machine, offset + i, bytes[HEADER_LENGTH + i]);
    machine->memory.origin = origin;
    machine_advance(machine, length / BYTES_PER_WORK);
    return call_jump(call, machine->statement + 1);
}

static BasicError save_image(Call *call) {
    Machine *machine = call->machine;
    guint16 segment = machine->memory.origin >> 4;
    guint16 offset = take_word(call, 1);
    guint16 length = take_word(call, 2);
    TRY(call->error);
    guint8 header[] = {IMAGE_MARK, segment, segment >> 8, offset, offset >> 8, length, length >> 8};
    g_autoptr(GString) image = g_string_new_len((const char *)header, sizeof header);
    for (size_t i = 0; i < length; i++)
        g_string_append_c(image, memory_peek(machine, offset + i));
    g_string_append_c(image, END_OF_FILE_MARK);
    machine_advance(machine, length / BYTES_PER_WORK);
    return save_file(call, 0, IMAGE_EXTENSION, (Text){image->str, image->len});
}

// What a program can ask of DOS. The environment is the machine's own, and never the host's.

// NAME=value, or the empty string that ends them all.
static char *find_setting(char *settings, Text name) {
    while (*settings && !(strlen(settings) > name.length && settings[name.length] == '=' &&
                          g_ascii_strncasecmp(settings, name.bytes, name.length) == 0))
        settings += strlen(settings) + 1;
    return settings;
}

static BasicError numbered_setting(Call *call) {
    const char *setting = ((Pc *)call->machine->hardware)->environment;
    for (int number = take_ranged(call, 0, 1, G_MAXUINT8); number > 1 && *setting; number--)
        setting += strlen(setting) + 1;
    return give_text(call, text_of(setting));
}

static BasicError get_setting(Call *call) {
    if (!is_text(call, 0))
        return numbered_setting(call);
    Text name = take_text(call, 0);
    if (name.length == 0)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the name is empty");
    const char *setting = find_setting(((Pc *)call->machine->hardware)->environment, name);
    return give_text(call, text_of(*setting ? setting + name.length + 1 : ""));
}

static void remove_setting(char settings[ENVIRONMENT_SIZE], Text name) {
    char *setting = find_setting(settings, name);
    size_t size = *setting ? strlen(setting) + 1 : 0;
    memmove(setting, setting + size, settings + ENVIRONMENT_SIZE - (setting + size));
    memset(settings + ENVIRONMENT_SIZE - size, 0, size);
}

// An empty value, or a semicolon, removes the setting.
static BasicError set_setting(Call *call) {
    Text text = take_text(call, 0);
    TRY(call->error);
    g_autofree char *setting = g_strndup(text.bytes, text.length);
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "a setting is NAME=value");
    char *settings = ((Pc *)call->machine->hardware)->environment;
    remove_setting(settings, (Text){setting, equals - setting});
    if (g_str_equal(equals, "=") || g_str_equal(equals, "=;"))
        return ERR_NONE;
    char *end = find_setting(settings, text_of(""));
    if (end + strlen(setting) + 2 > settings + ENVIRONMENT_SIZE)
        return call_fail(call, ERR_OUT_OF_MEMORY, "the environment holds %d bytes", ENVIRONMENT_SIZE);
    for (const char *from = setting; *from; from++)
        *end++ = from < equals ? g_ascii_toupper(*from) : *from;
    return ERR_NONE;
}

// No device ever fails, and DOS has no error to add.
static BasicError no_error_code(Call *call) {
    if (is_given(call, 0))
        take_ranged(call, 0, 0, 3);
    return give_integer(call, 0);
}

static BasicError no_device_name(Call *call) {
    return give_text(call, text_of(""));
}

static BasicError file_block_address(Call *call) {
    int number = take_byte(call, 0);
    if (number > CHANNEL_LIMIT)
        return call_fail(call, ERR_BAD_FILE_NUMBER, "a file's number is from 1 to %d", CHANNEL_LIMIT);
    return give_integer(call, FILE_BLOCKS + number * FILE_BLOCK_SIZE);
}

const Builtin pc_system_builtins[] = {
    {COMMAND(BLOAD) = load_image, .work = DISK_WORK},
    {COMMAND(BSAVE) = save_image, .work = DISK_WORK},
    {COMMAND(CLEAR_EXTENDED) = clear},
    {COMMAND(DEF_SEG) = set_segment},
    {COMMAND(DEF_USR) = check_address},
    {COMMAND(ENVIRON) = set_setting},
    {FUNCTION(ENVIRON) = get_setting},
    {FUNCTION(ERDEV) = no_error_code},
    {FUNCTION(ERDEV_NAME) = no_device_name},
    {FUNCTION(EXTERR) = no_error_code},
    {FUNCTION(INKEY) = poll_key, .work = 2},
    {COMMAND(KEY) = define_key},
    {COMMAND(LCOPY) = check_optional_byte},
    {COMMAND(MOTOR) = check_optional_byte},
    {FUNCTION(VARPTR_FILE) = file_block_address},
    {COMMAND(SWITCH) = switch_something},
    {0},
};
