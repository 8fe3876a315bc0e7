// What kernal.c and rom.c share.
#pragma once

#include "interp/builtins/basic6502.h"
#include "interp/families/commodore/state.h"

#define ROUTINE(name)                                                                                        \
    static BasicError name##_in(Call *call, Commodore *cbm, const WorkArea *work, Cpu *cpu);                 \
    static BasicError name(Call *call, Cpu *cpu) {                                                           \
        return name##_in(call, commodore_of(call->machine), work_area(call->machine), cpu);                  \
    }                                                                                                        \
    static BasicError name##_in(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED Commodore *cbm,                      \
                                G_GNUC_UNUSED const WorkArea *work, G_GNUC_UNUSED Cpu *cpu)

// Each picks one machine's address from a row of entry points.
#define ON_C64(name, run, c64, vic20, pet) {c64, name, run},
#define ON_VIC20(name, run, c64, vic20, pet) {vic20, name, run},
#define ON_PET(name, run, c64, vic20, pet) {pet, name, run},

// To the file in use.
BasicError kernal_print(Call *call, Cpu *cpu, Text text);
