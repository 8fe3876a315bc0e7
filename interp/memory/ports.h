// What INP and OUT reach on a PC. Any other port reads 0 and forgets what it is sent.
#pragma once

#include "interp/machine/machine.h"

enum {
    FRAME_MICROSECONDS = 16667
};

guint8 port_read(Machine *machine, guint16 port);
void port_write(Machine *machine, guint16 port, guint8 byte);
