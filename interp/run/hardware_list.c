// The list to which a new family adds its hardware.
#include "grammars/families/altair/altair.h"
#include "grammars/families/apple/apple.h"
#include "grammars/families/coco/coco.h"
#include "grammars/families/commodore/commodore.h"
#include "grammars/families/families.h"
#include "grammars/families/mc10/mc10.h"
#include "grammars/families/pc/pc.h"
#include "grammars/families/trs80/trs80.h"
#include "interp/families/altair/hardware.h"
#include "interp/families/apple/hardware.h"
#include "interp/families/coco/hardware.h"
#include "interp/families/commodore/hardware.h"
#include "interp/families/mc10/hardware.h"
#include "interp/families/pc/hardware.h"
#include "interp/families/trs80/hardware.h"
#include "interp/run/run.h"

static const struct {
    const Dialect *dialect;
    const HardwareClass *klass;
} machines[] = {
    {&dialect_ms8k, &altair_hardware},     {&dialect_mc10, &mc10_hardware},
    {&dialect_gw, &pc_hardware},           {&dialect_pcjr, &pc_hardware},
    {&dialect_c64, &commodore_hardware},   {&dialect_vic20, &commodore_hardware},
    {&dialect_pet, &commodore_hardware},   {&dialect_applesoft, &apple_hardware},
    {&dialect_coco, &coco_hardware},       {&dialect_trs80, &trs80_hardware},
    {&dialect_trs80disk, &trs80_hardware},
};
G_STATIC_ASSERT(G_N_ELEMENTS(machines) == DIALECT_COUNT);

const HardwareClass *hardware_class_of(const Dialect *dialect) {
    guint index = 0;
    while (machines[index].dialect != dialect)
        index++;
    return machines[index].klass;
}
