// The Color Computer, with 32 KB.
#pragma once

#include "interp/state/hardware.h"

extern const HardwareClass coco_hardware;
