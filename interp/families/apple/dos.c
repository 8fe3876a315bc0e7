// DOS 3.3, which sits in the input and output hooks. It watches what is printed, and takes a line that starts
// with Ctrl-D as a command. READ and WRITE turn the hooks to a file until the next command.
//
// The commands that ProDOS adds are known too, where they mean anything here.
#include "grammars/families/apple/apple.h"
#include "interp/builtins/files/files.h"
#include "interp/families/apple/state.h"

enum {
    CODE_COMMAND = 0x84,
    CODE_LINE_FEED = 0x8A,
    CODE_QUESTION = 0xBF,
    NAME_LIMIT = 30,
    LAST_LENGTH = 0xAA60,
    LAST_RECORD = 0xAA6E,
    LAST_ADDRESS = 0xAA72,
    BUFFERS_END = 40185,
    BUFFER_BYTES = 595,
    SECTOR_BYTES = 256,
    SECTORS_IN_LIST = 122,

    HOOK_MICROSECONDS = 250,
    COMMAND_MICROSECONDS = 100000,
};

typedef enum {
    ECHO_COMMANDS = 1,
    ECHO_INPUT = 2,
    ECHO_OUTPUT = 4,
} Echoes;

static Dos *dos_of(const Call *call) {
    return &apple_of(call->machine)->state.dos;
}

void dos_connect(Apple *apple) {
    if (apple_load_word(apple, INPUT_HOOK) != DOS_INPUT)
        apple_store_word(apple, DOS_INPUT_HOOK, apple_load_word(apple, INPUT_HOOK));
    if (apple_load_word(apple, OUTPUT_HOOK) != DOS_OUTPUT)
        apple_store_word(apple, DOS_OUTPUT_HOOK, apple_load_word(apple, OUTPUT_HOOK));
    apple_store_word(apple, INPUT_HOOK, DOS_INPUT);
    apple_store_word(apple, OUTPUT_HOOK, DOS_OUTPUT);
}

static BasicError show(Call *call, guint8 code) {
    apple_output_through(call->machine, apple_load_word(apple_of(call->machine), DOS_OUTPUT_HOOK), code);
    return ERR_NONE;
}

static BasicError echo(Call *call, Echoes kind, guint8 code) {
    return dos_of(call)->echoes & kind ? show(call, code) : ERR_NONE;
}

static void show_text(Call *call, const char *text) {
    for (; *text; text++)
        show(call, *text | HIGH_BIT);
}

// A command as it was read

#define OPTION_LETTERS "ABLRVDSCIO"

typedef struct {
    char names[2][FILE_NAME_SIZE];
    int number;
    int options[sizeof OPTION_LETTERS - 1]; // -1 where left out
} Request;

static int option(const Request *request, char letter) {
    return request->options[strchr(OPTION_LETTERS, letter) - OPTION_LETTERS];
}

// Text files

static OpenFile *find_open(Call *call, const char *name) {
    Dos *dos = dos_of(call);
    for (guint i = 0; i < dos->file_limit; i++) {
        if (g_str_equal(dos->files[i].name, name))
            return &dos->files[i];
    }
    return NULL;
}

static BasicError close_files(Call *call, const Request *request) {
    for (guint i = 0; i < OPEN_FILE_LIMIT; i++) {
        if (!*request->names[0] || g_str_equal(dos_of(call)->files[i].name, request->names[0]))
            dos_of(call)->files[i] = (OpenFile){0};
    }
    return ERR_NONE;
}

// Every command that names a file closes it first, and needs a buffer.
static BasicError find_file(Call *call, const Request *request, const DiskEntry **file) {
    TRY(require_disk(call));
    close_files(call, request);
    if (!find_open(call, ""))
        return call_fail(call, ERR_TOO_MANY_FILES, "%u files are open already", dos_of(call)->file_limit);
    *file = files_find(call->machine, request->names[0]);
    return ERR_NONE;
}

static BasicError fail_missing(Call *call, const char *name) {
    g_autoptr(GString) shown = g_string_new(NULL);
    charset_append_glyphs(call->machine->dialect->charset, shown, name, strlen(name));
    call_fail(call, ERR_FILE_NOT_FOUND, "the disk has no file named %s", shown->str);
    return ERR_FILE_NOT_FOUND;
}

static BasicError find_existing(Call *call, const Request *request, const DiskEntry **file) {
    TRY(find_file(call, request, file));
    return *file ? ERR_NONE : fail_missing(call, request->names[0]);
}

static BasicError check_type(Call *call, const DiskEntry *file, FileType wanted) {
    return !file || files_type(file) == wanted
               ? ERR_NONE
               : call_fail(call, ERR_BAD_FILE_MODE, "the file's type is %c, not %c", files_type(file),
                           wanted);
}

// Only OPEN makes a file that is missing.
static BasicError open_text(Call *call, const Request *request, bool makes, OpenFile **open) {
    const DiskEntry *file = NULL;
    TRY((makes ? find_file : find_existing)(call, request, &file) ?: check_type(call, file, FILE_TEXT));
    OpenFile fresh = {.path = file ? file->path : (DiskPath){""},
                      .record_length = MAX(option(request, 'L'), 1)};
    TRY(file ? ERR_NONE : files_put(call, request->names[0], text_of(""), &fresh.path));
    g_strlcpy(fresh.name, request->names[0], sizeof fresh.name);
    *open = find_open(call, "");
    **open = fresh;
    return ERR_NONE;
}

static Text text_in(const Call *call, const OpenFile *open) {
    const DiskEntry *file = disk_find(&call->machine->disk, &open->path);
    return file->kind == ENTRY_FILE ? disk_entry_text(file) : text_of("");
}

// 0 at the end. A file from the host may end its lines in LF or CR LF.
static guint8 read_byte(const Call *call, OpenFile *open) {
    Text text = text_in(call, open);
    char byte = open->position < text.length ? text.bytes[open->position++] : '\0';
    if (byte == '\r' && open->position < text.length && text.bytes[open->position] == '\n')
        open->position++;
    if (byte == '\n' && !memchr(text.bytes, '\r', text.length))
        byte = '\r';
    return byte ? byte | HIGH_BIT : 0;
}

// The first write makes the run's own copy of a file that came from the host.
static BasicError write_byte(Call *call, guint8 code) {
    OpenFile *open = &dos_of(call)->files[dos_of(call)->current];
    char byte = (char)(code == HIGH_BIT ? code : code & ~HIGH_BIT);
    if (!*open->name)
        return ERR_NONE;
    if (!open->is_written) {
        Text old = text_in(call, open);
        g_autoptr(GString) copy = g_string_new_len(old.bytes, (gssize)old.length);
        TRY(files_put(call, open->name, (Text){copy->str, copy->len}, &open->path));
        open->is_written = true;
    }
    if (disk_write(&call->machine->disk, &open->path, open->position++, (Text){&byte, 1}))
        return call_fail(call, ERR_DISK_FULL, "a run can change 8 MB of files in all");
    return echo(call, ECHO_OUTPUT, code);
}

static BasicError open_file(Call *call, const Request *request) {
    OpenFile *open = NULL;
    return open_text(call, request, true, &open);
}

static BasicError use_file(Call *call, const Request *request, OpenFile **open) {
    *open = find_open(call, request->names[0]);
    TRY(*open ? ERR_NONE : open_text(call, request, false, open));
    dos_of(call)->current = *open - dos_of(call)->files;
    return ERR_NONE;
}

// B alone counts from the record that R last named, in any file.
static BasicError seek(Call *call, const Request *request) {
    OpenFile *open = NULL;
    TRY(use_file(call, request, &open));
    Apple *apple = apple_of(call->machine);
    if (option(request, 'R') >= 0)
        apple_store_word(apple, LAST_RECORD, option(request, 'R'));
    if (option(request, 'R') >= 0 || option(request, 'B') >= 0)
        open->position =
            apple_load_word(apple, LAST_RECORD) * open->record_length + MAX(option(request, 'B'), 0);
    return ERR_NONE;
}

static BasicError start_reading(Call *call, const Request *request) {
    TRY(seek(call, request));
    dos_of(call)->is_reading = true;
    return ERR_NONE;
}

static BasicError start_writing(Call *call, const Request *request) {
    TRY(seek(call, request));
    dos_of(call)->state = DOS_WRITING_AT_LINE_START;
    return ERR_NONE;
}

// ProDOS makes the file, and needs no WRITE.
static BasicError append(Call *call, const Request *request) {
    OpenFile *open = NULL;
    TRY(open_text(call, request, dos_of(call)->is_prodos, &open));
    Text text = text_in(call, open);
    open->position = strnlen(text.bytes, text.length);
    return dos_of(call)->is_prodos ? start_writing(call, request) : ERR_NONE;
}

static BasicError fail_at_end(Call *call) {
    return call_fail(call, ERR_INPUT_PAST_END, "the file has nothing more");
}

static BasicError skip_fields(Call *call, const Request *request) {
    OpenFile *open = NULL;
    TRY(use_file(call, request, &open));
    for (int left = option(request, 'R'); left > 0;) {
        guint8 code = read_byte(call, open);
        if (!code)
            return fail_at_end(call);
        left -= code == CODE_RETURN;
    }
    return ERR_NONE;
}

// Programs and binary files

static BasicError save_memory(Call *call, const Request *request, FileType type, AddressRange range) {
    const DiskEntry *old = NULL;
    TRY(find_file(call, request, &old) ?: check_type(call, old, type));
    int size = MAX(range.end - range.start, 0);
    const char head[] = {(char)range.start, (char)(range.start >> 8), (char)size, (char)(size >> 8)};
    g_autoptr(GString) file = type == FILE_BINARY ? g_string_new_len(head, 4) : g_string_new_len(head + 2, 2);
    for (int address = range.start; address < range.end; address++)
        g_string_append_c(file, memory_inspect(call->machine, address));
    return files_put(call, request->names[0], (Text){file->str, file->len}, &(DiskPath){0});
}

static BasicError save_binary(Call *call, const Request *request) {
    int start = option(request, 'A');
    if (start < 0 || option(request, 'L') < 0)
        return call_fail(call, ERR_BAD_FILE_NAME, "BSAVE needs both A and L");
    apple_store_word(apple_of(call->machine), LAST_ADDRESS, start);
    return save_memory(call, request, FILE_BINARY, (AddressRange){start, start + option(request, 'L')});
}

static BasicError save_program(Call *call, const Request *request) {
    const Apple *apple = apple_of(call->machine);
    return save_memory(
        call, request, FILE_APPLESOFT,
        (AddressRange){apple_load_word(apple, PROGRAM_START), apple_load_word(apple, PROGRAM_END)});
}

// A host's file may have lost its address and length, and then loads only where A says.
static BasicError load_binary(Call *call, const Request *request) {
    Apple *apple = apple_of(call->machine);
    const DiskEntry *file = NULL;
    TRY(find_existing(call, request, &file));
    Text bytes = disk_entry_text(file);
    int start = option(request, 'A');
    bool is_bare = start >= 0 && files_type(file) == FILE_TEXT && bytes.length <= G_MAXUINT16 &&
                   !g_utf8_validate_len(bytes.bytes, bytes.length, NULL);
    if (!is_bare) {
        TRY(check_type(call, file, FILE_BINARY));
        start = start >= 0 ? start : (guint8)bytes.bytes[0] | (guint8)bytes.bytes[1] << 8;
        bytes = (Text){bytes.bytes + 4, bytes.length - 4};
    }
    for (size_t i = 0; i < bytes.length && start + i < IO_START; i++)
        memory_poke(call->machine, start + i, bytes.bytes[i]);
    apple_store_word(apple, LAST_ADDRESS, start);
    apple_store_word(apple, LAST_LENGTH, bytes.length);
    return ERR_NONE;
}

static BasicError run_binary(Call *call, const Request *request) {
    Apple *apple = apple_of(call->machine);
    TRY(load_binary(call, request));
    apple->state.code_to_run = apple_load_word(apple, LAST_ADDRESS);
    return ERR_NONE;
}

static BasicError find_program(Call *call, const Request *request, const DiskEntry **file) {
    const Apple *apple = apple_of(call->machine);
    close_files(call, &(Request){0});
    TRY(find_existing(call, request, file));
    if (files_type(*file) == FILE_INTEGER)
        return call_fail(call, ERR_DEVICE_UNAVAILABLE,
                         "it is in Integer BASIC, which an Apple II Plus lacks");
    Text text = disk_entry_text(*file);
    if (format_dos33.recognise((const guint8 *)text.bytes, text.length) &&
        (apple_load_word(apple, PROGRAM_START) + text.length - 2) >> 8 >= apple_load(apple, MEMORY_TOP + 1))
        return call_fail(call, ERR_FIELD_OVERFLOW, "it would reach HIMEM");
    return check_type(call, *file, FILE_APPLESOFT);
}

// ProDOS's, which keeps the variables.
static BasicError chain(Call *call, const Request *request) {
    const DiskEntry *file = NULL;
    TRY(find_program(call, request, &file));
    BasicError outcome = overlay_program(call, file);
    if (outcome == ERR_DIVERTED)
        apple_store(apple_of(call->machine), TRAP_SWITCH, 0);
    return outcome;
}

static BasicError run_program(Call *call, const Request *request) {
    BasicError outcome = chain(call, request);
    if (outcome == ERR_DIVERTED) {
        show_text(call, dos_of(call)->is_prodos ? "" : "\r");
        apple_store(apple_of(call->machine), PROMPT, 0);
        machine_clear(call->machine);
    }
    return outcome;
}

// It goes back to the prompt.
static BasicError load_program(Call *call, const Request *request) {
    const DiskEntry *file = NULL;
    return find_program(call, request, &file) ?: call_end(call);
}

static BasicError refuse(Call *call, const char *what) {
    call->machine->failure.unsupported = UNSUPPORTED_DRIVE;
    return call_fail(call, ERR_ADVANCED_FEATURE, "typein does not support %s", what);
}

static BasicError execute(Call *call, const Request *request) {
    const DiskEntry *file = NULL;
    return find_existing(call, request, &file) ?: refuse(call, "EXEC, which types a file at the prompt");
}

// ProDOS's dash.
static BasicError run_any(Call *call, const Request *request) {
    const DiskEntry *file = NULL;
    TRY(find_existing(call, request, &file));
    return (files_type(file) == FILE_BINARY ? run_binary
            : files_type(file) == FILE_TEXT ? execute
                                            : run_program)(call, request);
}

// The disk

static BasicError delete_file(Call *call, const Request *request) {
    const DiskEntry *file = NULL;
    return find_existing(call, request, &file) ?: files_delete(call, request->names[0]);
}

static BasicError rename_file(Call *call, const Request *request) {
    const DiskEntry *file = NULL;
    TRY(find_existing(call, request, &file));
    g_autoptr(DiskEntry) kept = disk_entry_ref(file);
    return files_delete(call, request->names[0])
               ?: files_put(call, request->names[1], disk_entry_text(kept), &(DiskPath){0});
}

static BasicError verify(Call *call, const Request *request) {
    const DiskEntry *file = NULL;
    return find_existing(call, request, &file);
}

static BasicError lock(Call *call, const Request *request) {
    TRY(verify(call, request));
    files_lock(call->machine, request->names[0], true);
    return ERR_NONE;
}

static BasicError unlock(Call *call, const Request *request) {
    TRY(verify(call, request));
    files_lock(call->machine, request->names[0], false);
    return ERR_NONE;
}

// It does not wait for a key after each screenful.
BasicError dos_show_catalog(Call *call) {
    TRY(require_disk(call));
    g_auto(GStrv) names = files_list(call->machine);
    show_text(call, "\r\rDISK VOLUME 254\r\r");
    for (char **name = names; *name; name++) {
        const DiskEntry *file = files_find(call->machine, *name);
        guint sectors = (file->bytes->len + SECTOR_BYTES - (files_type(file) == FILE_TEXT)) / SECTOR_BYTES;
        sectors += MAX((sectors + SECTORS_IN_LIST - 1) / SECTORS_IN_LIST, 1);
        g_autofree char *row =
            g_strdup_printf("%c%c %03u %-30s\r", files_is_locked(call->machine, *name) ? '*' : ' ',
                            files_type(file), sectors % 256, *name);
        show_text(call, row);
    }
    return ERR_NONE;
}

static BasicError catalog(Call *call, G_GNUC_UNUSED const Request *request) {
    return dos_show_catalog(call);
}

static BasicError initialise(Call *call, G_GNUC_UNUSED const Request *request) {
    return refuse(call, "INIT, which erases the disk");
}

// DOS itself

static Echoes echoes_in(const Request *request) {
    return (option(request, 'C') >= 0 ? ECHO_COMMANDS : 0) | (option(request, 'I') >= 0 ? ECHO_INPUT : 0) |
           (option(request, 'O') >= 0 ? ECHO_OUTPUT : 0);
}

static BasicError start_echoing(Call *call, const Request *request) {
    dos_of(call)->echoes |= echoes_in(request);
    return ERR_NONE;
}

static BasicError stop_echoing(Call *call, const Request *request) {
    show_text(call, echoes_in(request) & ECHO_COMMANDS ? "\r" : "");
    dos_of(call)->echoes &= ~echoes_in(request);
    return ERR_NONE;
}

static BasicError select_output(Call *call, const Request *request) {
    return apple_select_slot(call, DOS_OUTPUT_HOOK, request->number);
}

static BasicError select_input(Call *call, const Request *request) {
    return apple_select_slot(call, DOS_INPUT_HOOK, request->number);
}

static BasicError set_file_limit(Call *call, const Request *request) {
    if (request->number == 0)
        return call_fail(call, ERR_BAD_RECORD_NUMBER, "MAXFILES takes 1 to %d", OPEN_FILE_LIMIT);
    close_files(call, &(Request){0});
    dos_of(call)->file_limit = request->number;
    apple_store_word(apple_of(call->machine), MEMORY_TOP, BUFFERS_END - BUFFER_BYTES * request->number);
    return ERR_NONE;
}

static BasicError restart_basic(Call *call, G_GNUC_UNUSED const Request *request) {
    return call_end(call);
}

static BasicError want_integer_basic(Call *call, G_GNUC_UNUSED const Request *request) {
    return call_fail(call, ERR_DEVICE_UNAVAILABLE, "an Apple II Plus has no Integer BASIC");
}

static BasicError ignore(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED const Request *request) {
    return ERR_NONE;
}

// Reading a command

typedef enum {
    TAKES_NOTHING,
    TAKES_NUMBER,
    TAKES_OPTIONAL_NAME,
    TAKES_NAME,
    TAKES_TWO_NAMES,
} Operands;

typedef struct {
    const char *word;
    Operands operands;
    const char *options;
    BasicError (*run)(Call *call, const Request *request);
} DosCommand;

// The first that matches is taken.
static const DosCommand commands[] = {
    {"INIT", TAKES_NAME, "VDS", initialise},
    {"LOAD", TAKES_NAME, "VDS", load_program},
    {"SAVE", TAKES_NAME, "VDS", save_program},
    {"RUN", TAKES_NAME, "VDS", run_program},
    {"CHAIN", TAKES_NAME, "VDS", chain},
    {"DELETE", TAKES_NAME, "VDS", delete_file},
    {"LOCK", TAKES_NAME, "VDS", lock},
    {"UNLOCK", TAKES_NAME, "VDS", unlock},
    {"CLOSE", TAKES_OPTIONAL_NAME, "", close_files},
    {"READ", TAKES_NAME, "RB", start_reading},
    {"EXEC", TAKES_NAME, "VDSR", execute},
    {"WRITE", TAKES_NAME, "RB", start_writing},
    {"POSITION", TAKES_NAME, "R", skip_fields},
    {"OPEN", TAKES_NAME, "VDSL", open_file},
    {"APPEND", TAKES_NAME, "VDS", append},
    {"RENAME", TAKES_TWO_NAMES, "VDS", rename_file},
    {"CATALOG", TAKES_NOTHING, "VDS", catalog},
    {"MON", TAKES_NOTHING, "CIO", start_echoing},
    {"NOMON", TAKES_NOTHING, "CIO", stop_echoing},
    {"PR#", TAKES_NUMBER, "", select_output},
    {"IN#", TAKES_NUMBER, "", select_input},
    {"MAXFILES", TAKES_NUMBER, "", set_file_limit},
    {"FP", TAKES_NOTHING, "VDS", restart_basic},
    {"INT", TAKES_NOTHING, "", want_integer_basic},
    {"BSAVE", TAKES_NAME, "VDSAL", save_binary},
    {"BLOAD", TAKES_NAME, "VDSA", load_binary},
    {"BRUN", TAKES_NAME, "VDSA", run_binary},
    {"VERIFY", TAKES_NAME, "VDS", verify},
    {"-", TAKES_NAME, "DSA", run_any},
    {"CAT", TAKES_OPTIONAL_NAME, "DS", catalog},
    {"PREFIX", TAKES_OPTIONAL_NAME, "DS", ignore},
    {"FLUSH", TAKES_OPTIONAL_NAME, "", ignore},
    {"FRE", TAKES_NOTHING, "", ignore},
    {"BYE", TAKES_NOTHING, "", restart_basic},
};

static char next_character(const char **at) {
    *at += strspn(*at, " ");
    return **at;
}

static const DosCommand *take_word_of_command(const char **at) {
    for (const DosCommand *command = commands; command < commands + G_N_ELEMENTS(commands); command++) {
        const char *rest = *at, *letter = command->word;
        for (; *letter && next_character(&rest) == *letter; letter++)
            rest++;
        if (!*letter) {
            *at = rest;
            return command;
        }
    }
    return NULL;
}

// False unless it starts with a letter, or as one of ProDOS's paths does.
static bool take_name(const char **at, char name[FILE_NAME_SIZE]) {
    char first = next_character(at);
    size_t length = strcspn(*at, ",");
    g_strlcpy(name, *at, MIN(length, NAME_LIMIT) + 1);
    for (size_t end = strlen(name); end > 0 && name[end - 1] == ' '; end--)
        name[end - 1] = '\0';
    *at += length + ((*at)[length] == ',');
    return first >= '@' || first == '/';
}

// Decimal, or hexadecimal after `$`. Returns -1 if anything else comes before the next comma.
static int take_dos_number(const char **at) {
    int base = next_character(at) == '$' ? 16 : 10;
    int number = 0;
    for (*at += base == 16; next_character(at) && **at != ','; ++*at) {
        int digit = g_ascii_xdigit_value(**at);
        if (!within(digit, 0, base - 1) || (number = number * base + digit) > G_MAXUINT16)
            return -1;
    }
    return number;
}

static BasicError fail_to_read(Call *call) {
    return call_fail(call, ERR_BAD_FILE_NAME, "DOS can't read this command");
}

static BasicError take_option(Call *call, const char **at, Request *request) {
    static const int lowest[] = {0, 0, 1, 0, 0, 1, 1}, highest[] = {65535, 32767, 32767, 32767, 254, 2, 7};
    const char *letter = strchr(OPTION_LETTERS, *(*at)++);
    if (!letter)
        return fail_to_read(call);
    size_t index = letter - OPTION_LETTERS;
    int value = request->options[index] = index < G_N_ELEMENTS(lowest) ? take_dos_number(at) : 0;
    if (value < 0)
        return fail_to_read(call);
    if (index < G_N_ELEMENTS(lowest) && !within(value, lowest[index], highest[index]))
        return call_fail(call, ERR_BAD_RECORD_NUMBER, "%c takes %d to %d", *letter, lowest[index],
                         highest[index]);
    return ERR_NONE;
}

static BasicError take_request(Call *call, const DosCommand *command, const char *at, Request *request) {
    memset(request->options, -1, sizeof request->options);
    if (command->operands == TAKES_NUMBER && (request->number = take_dos_number(&at)) < 0)
        return fail_to_read(call);
    if (request->number > OPEN_FILE_LIMIT)
        return call_fail(call, ERR_BAD_RECORD_NUMBER, "the number is too large");
    if (command->operands >= TAKES_OPTIONAL_NAME && !take_name(&at, request->names[0]) &&
        (command->operands != TAKES_OPTIONAL_NAME || *request->names[0]))
        return fail_to_read(call);
    if (command->operands == TAKES_TWO_NAMES && !take_name(&at, request->names[1]))
        return fail_to_read(call);
    for (at += strspn(at, ", "); *at; at += strspn(at, ", "))
        TRY(take_option(call, &at, request));
    for (const char *letter = OPTION_LETTERS; *letter && !dos_of(call)->is_prodos; letter++) {
        if (option(request, *letter) >= 0 && !strchr(command->options, *letter))
            return fail_to_read(call);
    }
    return ERR_NONE;
}

// The command lies in the input buffer, after its Ctrl-D.
static BasicError run_command(Call *call) {
    Apple *apple = apple_of(call->machine);
    Dos *dos = &apple->state.dos;
    char line[G_MAXUINT8 + 1] = "";
    for (guint i = 1; i < dos->command_length; i++) {
        line[i - 1] = (char)(apple_load(apple, INPUT_BUFFER + i) & ~HIGH_BIT);
        line[i - 1] = dos->is_prodos ? g_ascii_toupper(line[i - 1]) : line[i - 1];
    }
    dos->state = DOS_AT_LINE_START;
    dos->is_reading = false;
    const char *at = line;
    const DosCommand *command = take_word_of_command(&at);
    Request request = {0};
    if (command) {
        apple->busy +=
            command->operands >= TAKES_NAME && !strchr(command->options, 'B') ? COMMAND_MICROSECONDS : 0;
        TRY(take_request(call, command, at, &request) ?: command->run(call, &request));
    } else if (*line) {
        return fail_to_read(call);
    }
    return echo(call, ECHO_COMMANDS, CODE_RETURN);
}

// The hooks

static BasicError gather_command(Call *call, guint8 code) {
    Dos *dos = dos_of(call);
    apple_store(apple_of(call->machine), INPUT_BUFFER + dos->command_length, code);
    if (code == CODE_RETURN)
        return run_command(call);
    dos->command_length = MIN(dos->command_length + 1, G_MAXUINT8);
    return echo(call, ECHO_COMMANDS, code);
}

// While a file is being read, INPUT's question mark is not shown.
static BasicError start_line(Call *call, guint8 code) {
    Dos *dos = dos_of(call);
    if (dos->is_reading && code == CODE_QUESTION)
        return echo(call, ECHO_INPUT, code);
    if (code == CODE_COMMAND) {
        dos->state = DOS_IN_COMMAND;
        dos->command_length = 0;
        return gather_command(call, code);
    }
    bool is_prompt = dos->is_reading && code == apple_load(apple_of(call->machine), PROMPT);
    dos->state = code == CODE_RETURN || is_prompt ? DOS_AT_LINE_START : DOS_IN_LINE;
    return show(call, code);
}

static BasicError take_output(Call *call, guint8 code) {
    Dos *dos = dos_of(call);
    DosState state = dos->state;
    switch (state) {
    case DOS_AT_LINE_START: return start_line(call, code);
    case DOS_IN_COMMAND: return gather_command(call, code);
    case DOS_WRITING:
    case DOS_WRITING_AT_LINE_START:
        if (state == DOS_WRITING_AT_LINE_START && code == CODE_COMMAND)
            return start_line(call, code);
        if (code != CODE_LINE_FEED)
            dos->state = code == CODE_RETURN ? DOS_WRITING_AT_LINE_START : DOS_WRITING;
        return write_byte(call, code);
    default:
        if (state != DOS_IN_LINE || code == CODE_RETURN)
            dos->state = DOS_AT_LINE_START;
        return state == DOS_AFTER_FILE_INPUT ? echo(call, ECHO_INPUT, code) : show(call, code);
    }
}

// An error ends READ and WRITE.
static BasicError settle(Call *call, BasicError outcome) {
    if (outcome && outcome != ERR_DIVERTED) {
        dos_of(call)->state = DOS_AT_LINE_START;
        dos_of(call)->is_reading = false;
    }
    return outcome;
}

BasicError dos_output(Call *call, guint8 code) {
    Apple *apple = apple_of(call->machine);
    apple->busy += HOOK_MICROSECONDS;
    apple_store_word(apple, INPUT_HOOK, DOS_INPUT);
    return settle(call, take_output(call, code));
}

void dos_start_print(Apple *apple) {
    Dos *dos = &apple->state.dos;
    if (dos->is_prodos && dos->state != DOS_IN_COMMAND)
        dos->state = dos->state == DOS_WRITING || dos->state == DOS_WRITING_AT_LINE_START
                         ? DOS_WRITING_AT_LINE_START
                         : DOS_AT_LINE_START;
}

bool dos_gives_input(const Apple *apple) {
    return apple->state.dos.is_reading && apple_load_word(apple, INPUT_HOOK) == DOS_INPUT;
}

BasicError dos_input(Call *call, guint8 *code) {
    Apple *apple = apple_of(call->machine);
    Dos *dos = &apple->state.dos;
    if (apple_load_word(apple, INPUT_HOOK) != DOS_INPUT)
        return ERR_NONE;
    apple_store_word(apple, OUTPUT_HOOK, DOS_OUTPUT);
    dos->state = dos->is_reading ? DOS_AFTER_FILE_INPUT : DOS_AFTER_KEY;
    if (!dos->is_reading)
        return ERR_NONE;
    OpenFile *open = &dos->files[dos->current];
    *code = *open->name ? read_byte(call, open) : 0;
    if (*code)
        return ERR_NONE;
    *open = (OpenFile){0};
    return settle(call, fail_at_end(call));
}
