// The TRS-80 Model I, with 48 KB and the stock video memory of seven bits.
#pragma once

#include "interp/state/hardware.h"

extern const HardwareClass trs80_hardware;
