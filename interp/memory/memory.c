// Sends each address to its part of the map. RAM is kept in pages that exist only once written.
#include "interp/memory/maps.h"

enum {
    PAGE_BYTES = 256,
    ADDRESS_MASK = 0xFFFFF,
};

typedef struct {
    int start;
    guint8 bytes[PAGE_BYTES];
} Page;

Memory memory_new(void) {
    return (Memory){
        .pages = g_array_new(FALSE, FALSE, sizeof(Page)),
        .exposures = g_array_new(FALSE, FALSE, sizeof(Exposure)),
        .segment = BASIC_SEGMENT,
        .data_address = NO_ADDRESS,
    };
}

Memory memory_copy(const Memory *memory) {
    Memory copy = *memory;
    copy.pages = g_array_copy(memory->pages);
    copy.exposures = g_array_copy(memory->exposures);
    copy.image = memory->image ? program_image_ref(memory->image) : NULL;
    return copy;
}

void memory_free(Memory *memory) {
    g_array_unref(memory->pages);
    g_array_unref(memory->exposures);
    g_clear_pointer(&memory->image, program_image_unref);
}

static bool exposures_equal(const Machine *left, const Machine *right) {
    for (guint i = 0; i < left->memory.exposures->len; i++) {
        const Exposure *a = &g_array_index(left->memory.exposures, Exposure, i);
        const Exposure *b = &g_array_index(right->memory.exposures, Exposure, i);
        if (a->address != b->address || a->size != b->size || a->is_text != b->is_text ||
            a->place.cell != b->place.cell ||
            !workspace_correspond(&left->workspace, a->place.slot, &right->workspace, b->place.slot))
            return false;
    }
    return true;
}

bool memory_equal(const Machine *left, const Machine *right) {
    const Memory *a = &left->memory;
    const Memory *b = &right->memory;
    return a->segment == b->segment && a->data_address == b->data_address && a->pages->len == b->pages->len &&
           (a->pages->len == 0 ||
            memcmp(a->pages->data, b->pages->data, a->pages->len * sizeof(Page)) == 0) &&
           a->exposures->len == b->exposures->len && exposures_equal(left, right);
}

// The page that holds `address`, or NULL. Either way `*index` is where it belongs among the sorted pages.
static Page *find_page(const Memory *memory, int address, guint *index) {
    guint low = 0;
    guint high = memory->pages->len;
    while (low < high) {
        *index = (low + high) / 2;
        Page *page = &g_array_index(memory->pages, Page, *index);
        if (address < page->start)
            high = *index;
        else if (address >= page->start + PAGE_BYTES)
            low = *index + 1;
        else
            return page;
    }
    *index = low;
    return NULL;
}

static guint8 initial_byte(Machine *machine, int address) {
    if (console_mc10(machine->console))
        return mc10_map_initial(machine, address);
    return console_pc(machine->console) ? pc_map_initial(machine, address) : 0;
}

static void write_ram(Machine *machine, int address, guint8 byte) {
    guint index;
    if (!find_page(&machine->memory, address, &index)) {
        Page fresh = {address - address % PAGE_BYTES};
        for (int i = 0; i < PAGE_BYTES; i++)
            fresh.bytes[i] = initial_byte(machine, fresh.start + i);
        g_array_insert_val(machine->memory.pages, index, fresh);
    }
    g_array_index(machine->memory.pages, Page, index).bytes[address % PAGE_BYTES] = byte;
}

guint8 memory_peek_hardware(Machine *machine, int address) {
    guint8 byte;
    if (console_mc10(machine->console) && mc10_map_peek(machine, address, &byte))
        return byte;
    if (console_pc(machine->console) && pc_map_peek(machine, address, &byte))
        return byte;
    guint index;
    const Page *page = find_page(&machine->memory, address, &index);
    return page ? page->bytes[address % PAGE_BYTES] : initial_byte(machine, address);
}

static int full_address(const Machine *machine, guint16 offset) {
    return console_pc(machine->console) ? ((machine->memory.segment << 4) + offset) & ADDRESS_MASK : offset;
}

guint8 memory_peek(Machine *machine, guint16 address) {
    int full = full_address(machine, address);
    guint8 byte;
    return exposure_peek(machine, full - memory_origin(machine), &byte) ? byte
                                                                        : memory_peek_hardware(machine, full);
}

void memory_poke(Machine *machine, guint16 address, guint8 byte) {
    int full = full_address(machine, address);
    bool is_taken = exposure_poke(machine, full - memory_origin(machine), byte) ||
                    (console_mc10(machine->console) && mc10_map_poke(machine, full, byte)) ||
                    (console_pc(machine->console) && pc_map_poke(machine, full, byte));
    if (!is_taken)
        write_ram(machine, full, byte);
}
