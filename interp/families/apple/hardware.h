// An Apple II Plus with 48 KB and DOS 3.3, a printer in slot 1 and an 80-column card in slot 3.
#pragma once

#include "interp/state/hardware.h"

extern const HardwareClass apple_hardware;
