// Which screen a listing draws on.
#pragma once

#include "analyzer/analysis.h"
#include "interp/devices/pc/modes.h"

// NULL unless every SCREEN statement that sets a graphics mode sets the same one.
const PcMode *only_graphics_mode(Analysis *analysis);
