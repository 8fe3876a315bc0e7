// BLOAD and BSAVE. An image of memory is a mark; a segment, an offset and a length, each low byte first; and
// the bytes.
#include "interp/builtins/files/files.h"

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
    guint16 segment = machine->memory.segment;
    if (!is_given(call, 1)) {
        machine->memory.segment = word_at(bytes + 1);
        offset = word_at(bytes + 3);
    }
    size_t length = MIN(word_at(bytes + 5), file->bytes->len - HEADER_LENGTH);
    for (size_t i = 0; i < length; i++)
        memory_poke(machine, offset + i, bytes[HEADER_LENGTH + i]);
    machine->memory.segment = segment;
    machine_advance(machine, length / BYTES_PER_WORK);
    return call_jump(call, machine->statement + 1);
}

static BasicError save_image(Call *call) {
    Machine *machine = call->machine;
    guint16 segment = machine->memory.segment;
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

const Builtin image_builtins[] = {
    {COMMAND(BLOAD) = load_image, .work = DISK_WORK},
    {COMMAND(BSAVE) = save_image, .work = DISK_WORK},
    {COMMAND(CLOAD_ARRAY) = load_array, .work = DISK_WORK},
    {COMMAND(CSAVE_ARRAY) = save_array, .work = DISK_WORK},
    {0},
};
