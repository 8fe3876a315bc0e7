// The PC with an EGA, and the PCjr: what the family's files share.
#pragma once

#include "interp/builtins/call.h"
#include "interp/families/pc/state.h"

enum {
    BASIC_SEGMENT = 0x1000, // where BASIC keeps its data
    ENVIRONMENT_SIZE = 256,
    FILE_BLOCKS = 0x40, // in that segment: a control block for each file's number, below the variables
    FILE_BLOCK_SIZE = 316,
};

typedef struct {
    PcVideo video;
    char environment[ENVIRONMENT_SIZE]; // strings of NAME=value, and then zeros
} Pc;

extern const HardwareClass pc_hardware;
extern const Builtin pc_editing_builtins[], pc_graphics_builtins[], pc_screen_builtins[], pc_shell_builtins[],
    pc_sound_builtins[], pc_system_builtins[];

static inline PcVideo *video_of(const Call *call) {
    return (PcVideo *)call->machine->hardware;
}

// The memory map and the ports, as HardwareClass has them.
bool pc_map_peek(Machine *machine, int address, guint8 *byte);
bool pc_map_poke(Machine *machine, int address, guint8 byte);
guint8 pc_map_initial(Machine *machine, int address);
guint8 pc_read_port(Machine *machine, guint16 port);
void pc_write_port(Machine *machine, guint16 port, guint8 byte);
