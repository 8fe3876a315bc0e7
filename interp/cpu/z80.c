// The NMOS Z80, with its undocumented instructions and flags. An opcode is decoded by its octal digits,
// called x, y and z. Cycles are added up as the chip spends them: 4 for an opcode or a port, 3 for any other
// byte, and the rest where they occur. No opcode is illegal. The data bus reads $FF during an interrupt.
#include "interp/cpu/z80.h"

#include <string.h>

static guint8 load(Core *core, guint16 address) {
    core->cycles += 3;
    return read8(core, address);
}

static void store(Core *core, guint16 address, guint8 value) {
    core->cycles += 3;
    write8(core, address, value);
}

static guint16 load16(Core *core, guint16 address) {
    guint8 low = load(core, address);
    return low | load(core, address + 1) << 8;
}

static guint8 next8(Core *core) {
    return load(core, core->cpu->pc++);
}

static guint16 next16(Core *core) {
    core->cpu->pc += 2;
    return load16(core, core->cpu->pc - 2);
}

static void refresh(Core *core) {
    guint8 *r = &core->cpu->z80.r;
    *r = (*r & 0x80) | ((*r + 1) & 0x7F);
    core->cycles += 4;
}

static guint8 next_opcode(Core *core) {
    refresh(core);
    return fetch8(core);
}

static guint8 input(Core *core, guint16 port) {
    core->cycles += 4;
    core->cpu->z80.wz = port + 1;
    return core->bus->in(core->bus->context, port);
}

static void output(Core *core, guint16 port, guint8 value) {
    core->cycles += 4;
    core->cpu->z80.wz = port + 1;
    core->bus->out(core->bus->context, port, value);
}

static void push(Core *core, guint16 value) {
    core->cycles++;
    store(core, --core->cpu->sp, value >> 8);
    store(core, --core->cpu->sp, value);
}

static guint16 pop(Core *core) {
    core->cpu->sp += 2;
    return load16(core, core->cpu->sp - 2);
}

static void jump(Cpu *cpu, guint16 address) {
    cpu->pc = cpu->z80.wz = address;
}

static void call(Core *core, guint16 address) {
    push(core, core->cpu->pc);
    jump(core->cpu, address);
}

static void return_from_call(Core *core) {
    jump(core->cpu, pop(core));
}

static int interrupt(Core *core, CpuInterrupt kind) {
    Z80Registers *r = &core->cpu->z80;
    if (kind != CPU_NMI && (kind != CPU_IRQ || !r->iff1 || r->was_ei))
        return 0;
    refresh(core);
    core->cpu->activity = CPU_RUNNING;
    r->iff1 = r->q = 0;
    if (kind == CPU_NMI) {
        call(core, 0x66);
        return core->cycles;
    }
    r->iff2 = 0;
    call(core, 0x38);
    if (r->interrupt_mode == 2)
        jump(core->cpu, load16(core, r->i << 8 | 0xFF));
    return core->cycles + 2;
}

// Below, `hl` is HL, or the index register that a prefix has put in its place.
static guint16 *pair(Cpu *cpu, guint16 *hl, int number) {
    return number == 0 ? &cpu->z80.bc : number == 1 ? &cpu->z80.de : number == 2 ? hl : &cpu->sp;
}

static guint8 *byte_register(Cpu *cpu, guint16 *hl, int number) {
    if (number == REG_A)
        return &cpu->a;
    return (guint8 *)pair(cpu, hl, number >> 1) + ((number & 1) == (G_BYTE_ORDER == G_BIG_ENDIAN));
}

static guint16 memory_address(Core *core, const guint16 *hl) {
    if (hl == &core->cpu->z80.hl)
        return *hl;
    core->cycles += 5;
    return core->cpu->z80.wz = *hl + (gint8)next8(core);
}

static void swap(guint16 *left, guint16 *right) {
    guint16 old = *left;
    *left = *right;
    *right = old;
}

static guint16 get_af(const Cpu *cpu) {
    return cpu->a << 8 | cpu->flags;
}

static void set_af(Cpu *cpu, guint16 value) {
    cpu->a = value >> 8;
    cpu->flags = value;
}

static void update_flags(Cpu *cpu, guint8 kept, guint8 others) {
    cpu->flags = cpu->z80.q = (cpu->flags & kept) | (others & ~kept);
}

static guint8 sign_zero(guint8 value) {
    return (value & (Z80_S | XY)) | (value ? 0 : Z80_Z);
}

static guint8 parity(guint8 value) {
    return __builtin_parity(value) ? 0 : Z80_P;
}

// NZ, Z, NC, C, PO, PE, P, M
static bool condition(const Cpu *cpu, int number) {
    static const guint8 tested[] = {Z80_Z, Z80_C, Z80_P, Z80_S};
    return !(cpu->flags & tested[number >> 1]) == !(number & 1);
}

// For a sum or a difference that has not yet been cut to 8 bits.
static guint8 arithmetic_flags(guint left, guint right, guint result) {
    guint carries = left ^ right ^ result;
    return sign_zero(result) | (carries & Z80_H) | ((carries ^ carries >> 1) & 0x80 ? Z80_P : 0) |
           (result >> 8 & Z80_C);
}

static void accumulate(Cpu *cpu, int operation, guint value) {
    guint a = cpu->a, carry = (operation == ADC || operation == SBC) && (cpu->flags & Z80_C);
    if (operation <= ADC) {
        cpu->a = a + value + carry;
        update_flags(cpu, 0, arithmetic_flags(a, value, a + value + carry));
    } else if (operation <= SBC) {
        cpu->a = a - value - carry;
        update_flags(cpu, 0, arithmetic_flags(a, value, a - value - carry) | Z80_N);
    } else if (operation == CP) {
        update_flags(cpu, 0, (arithmetic_flags(a, value, a - value) & ~XY) | (value & XY) | Z80_N);
    } else {
        cpu->a = operation == AND ? a & value : operation == XOR ? a ^ value : a | value;
        update_flags(cpu, 0, sign_zero(cpu->a) | parity(cpu->a) | (operation == AND ? Z80_H : 0));
    }
}

// The flags are those of the high bytes, except for Z.
static void accumulate16(Core *core, guint16 *target, int operation, guint value) {
    Cpu *cpu = core->cpu;
    guint left = *target, carry = operation != ADD && (cpu->flags & Z80_C);
    guint result = operation == SBC ? left - value - carry : left + value + carry;
    guint8 flags = arithmetic_flags(left >> 8, value >> 8, result >> 8) | (operation == SBC ? Z80_N : 0);
    update_flags(cpu, operation == ADD ? SZP : 0, result & 0xFF ? flags & ~Z80_Z : flags);
    *target = result;
    cpu->z80.wz = left + 1;
    core->cycles += 7;
}

static guint8 count(Cpu *cpu, guint value, bool down) {
    guint result = down ? value - 1 : value + 1;
    update_flags(cpu, Z80_C, arithmetic_flags(value, 1, result) | (down ? Z80_N : 0));
    return result;
}

static guint8 shift(Cpu *cpu, int operation, guint8 value, guint8 kept_flags) {
    bool is_right = operation & 1, bit_out = value & (is_right ? 1 : 0x80);
    bool bit_in = operation <= RRC   ? bit_out
                  : operation <= RR  ? cpu->flags & Z80_C
                  : operation == SRA ? value >> 7
                                     : operation == SLL;
    guint8 result = is_right ? value >> 1 | bit_in << 7 : value << 1 | bit_in;
    update_flags(cpu, kept_flags, sign_zero(result) | parity(result) | bit_out);
    return result;
}

static void decimal_adjust(Cpu *cpu) {
    guint8 old = cpu->a;
    bool high = (cpu->flags & Z80_C) || old > 0x99;
    int change = ((cpu->flags & Z80_H) || (old & 15) > 9 ? 6 : 0) + (high ? 0x60 : 0);
    cpu->a += cpu->flags & Z80_N ? -change : change;
    update_flags(cpu, Z80_N, sign_zero(cpu->a) | parity(cpu->a) | ((old ^ cpu->a) & Z80_H) | high);
}

// After $CB. With an index register the operand is always in memory, and the register gets a copy.
static void run_bits(Core *core, const guint16 *hl) {
    Cpu *cpu = core->cpu;
    bool is_indexed = hl != &cpu->z80.hl;
    guint16 address = memory_address(core, hl);
    guint8 opcode = is_indexed ? fetch8(core) : next_opcode(core);
    int x = opcode >> 6, y = opcode >> 3 & 7, z = opcode & 7;
    bool in_memory = is_indexed || z == MEMORY;
    guint8 value = in_memory ? load(core, address) : *byte_register(cpu, &cpu->z80.hl, z);
    core->cycles += in_memory;
    if (x == 1) {
        guint8 bit = value & 1 << y, shown = in_memory ? cpu->z80.wz >> 8 : value;
        update_flags(cpu, Z80_C, (bit ? bit & Z80_S : Z80_Z | Z80_P) | Z80_H | (shown & XY));
        return;
    }
    value = x == 0 ? shift(cpu, y, value, 0) : x == 2 ? value & ~(1 << y) : value | 1 << y;
    if (in_memory)
        store(core, address, value);
    if (z != MEMORY)
        *byte_register(cpu, &cpu->z80.hl, z) = value;
}

// Each of these four does one byte of a block instruction, and returns whether there is more to do.
static bool block_load(Core *core, int direction) {
    Z80Registers *r = &core->cpu->z80;
    guint8 value = load(core, r->hl), sum = value + core->cpu->a;
    store(core, r->de, value);
    r->de += direction;
    core->cycles += 2;
    update_flags(core->cpu, Z80_S | Z80_Z | Z80_C,
                 (sum & Z80_X) | (sum << 4 & Z80_Y) | (--r->bc ? Z80_P : 0));
    return r->bc;
}

static bool block_compare(Core *core, int direction) {
    Cpu *cpu = core->cpu;
    guint value = load(core, cpu->z80.hl);
    guint8 flags = arithmetic_flags(cpu->a, value, cpu->a - value) & (Z80_S | Z80_Z | Z80_H);
    guint8 rest = cpu->a - value - (flags & Z80_H ? 1 : 0);
    cpu->z80.wz += direction;
    core->cycles += 5;
    update_flags(cpu, Z80_C,
                 flags | Z80_N | (rest & Z80_X) | (rest << 4 & Z80_Y) | (--cpu->z80.bc ? Z80_P : 0));
    return cpu->z80.bc && value != cpu->a;
}

static bool finish_block_port(Core *core, guint8 value, guint8 addend) {
    guint8 b = core->cpu->z80.bc >> 8;
    int sum = value + addend;
    core->cycles++;
    update_flags(core->cpu, 0,
                 sign_zero(b) | (value & 0x80 ? Z80_N : 0) | (sum > 0xFF ? Z80_H | Z80_C : 0) |
                     parity((sum & 7) ^ b));
    return b;
}

static bool block_input(Core *core, int direction) {
    Z80Registers *r = &core->cpu->z80;
    guint8 value = input(core, r->bc);
    store(core, r->hl, value);
    r->wz = r->bc + direction;
    r->bc -= 0x100;
    return finish_block_port(core, value, r->bc + direction);
}

static bool block_output(Core *core, int direction) {
    Z80Registers *r = &core->cpu->z80;
    guint8 value = load(core, r->hl);
    r->bc -= 0x100;
    output(core, r->bc, value);
    r->wz = r->bc + direction;
    return finish_block_port(core, value, r->hl + direction);
}

// The instruction runs again, so each byte is a step. Moving `pc` back leaves traces in the flags.
static void repeat_block(Core *core, bool uses_port) {
    Cpu *cpu = core->cpu;
    cpu->pc -= 2;
    cpu->z80.wz = cpu->pc + 1;
    core->cycles += 5;
    update_flags(cpu, ~XY, cpu->pc >> 8);
    if (uses_port) {
        guint8 b = cpu->z80.bc >> 8, next = !(cpu->flags & Z80_C) ? b : cpu->flags & Z80_N ? b - 1 : b + 1;
        update_flags(cpu, ~(Z80_H | Z80_P),
                     ((b ^ next) & Z80_H) | (~(cpu->flags ^ parity(next & 7)) & Z80_P));
    }
}

static void run_block(Core *core, int y, int z) {
    static bool (*const operations[])(Core *, int) = {block_load, block_compare, block_input, block_output};
    int direction = y & 1 ? -1 : 1;
    bool has_more = operations[z](core, direction);
    core->cpu->z80.hl += direction;
    if (y >= 6 && has_more)
        repeat_block(core, z >= 2);
}

// LD rr,(nn) or LD (nn),rr
static void move_pair(Core *core, guint16 *reg, bool loads) {
    guint16 address = next16(core);
    core->cpu->z80.wz = address + 1;
    if (loads) {
        *reg = load16(core, address);
    } else {
        store(core, address, *reg);
        store(core, address + 1, *reg >> 8);
    }
}

// LD A,(address) or LD (address),A
static void move_accumulator(Core *core, guint16 address, bool loads) {
    Cpu *cpu = core->cpu;
    cpu->z80.wz = loads ? address + 1 : cpu->a << 8 | (guint8)(address + 1);
    if (loads)
        cpu->a = load(core, address);
    else
        store(core, address, cpu->a);
}

// RLD or RRD
static void rotate_digits(Core *core, bool left) {
    Cpu *cpu = core->cpu;
    guint8 value = load(core, cpu->z80.hl), digit = cpu->a & 15;
    store(core, cpu->z80.hl, left ? value << 4 | digit : digit << 4 | value >> 4);
    cpu->a = (cpu->a & 0xF0) | (left ? value >> 4 : value & 15);
    update_flags(cpu, Z80_C, sign_zero(cpu->a) | parity(cpu->a));
    cpu->z80.wz = cpu->z80.hl + 1;
    core->cycles += 4;
}

// LD I,A, LD R,A, LD A,I or LD A,R
static void move_special(Core *core, int y) {
    Cpu *cpu = core->cpu;
    guint8 *special = y & 1 ? &cpu->z80.r : &cpu->z80.i;
    core->cycles++;
    if (y < 2) {
        *special = cpu->a;
    } else {
        cpu->a = *special;
        update_flags(cpu, Z80_C, sign_zero(cpu->a) | (cpu->z80.iff2 ? Z80_P : 0));
    }
}

// After $ED. What is undefined does nothing.
static void run_extended(Core *core) {
    Cpu *cpu = core->cpu;
    Z80Registers *r = &cpu->z80;
    guint8 opcode = next_opcode(core), value;
    int y = opcode >> 3 & 7, z = opcode & 7;
    if (is_block(opcode))
        run_block(core, y, z);
    if (opcode >> 6 != 1)
        return;
    switch (z) {
    case 0: // IN r,(C)
        value = input(core, r->bc);
        update_flags(cpu, Z80_C, sign_zero(value) | parity(value));
        if (y != MEMORY)
            *byte_register(cpu, &r->hl, y) = value;
        break;
    case 1: output(core, r->bc, y == MEMORY ? 0 : *byte_register(cpu, &r->hl, y)); break;
    case 2: accumulate16(core, &r->hl, y & 1 ? ADC : SBC, *pair(cpu, &r->hl, y >> 1)); break;
    case 3: move_pair(core, pair(cpu, &r->hl, y >> 1), y & 1); break;
    case 4: // NEG
        value = cpu->a;
        cpu->a = 0;
        accumulate(cpu, SUB, value);
        break;
    case 5: // RETN, RETI
        r->iff1 = r->iff2;
        return_from_call(core);
        break;
    case 6: r->interrupt_mode = interrupt_modes[y & 3]; break;
    default:
        if (y < 4)
            move_special(core, y);
        else if (y < 6)
            rotate_digits(core, y == 5);
    }
}

// NOP, EX AF,AF', DJNZ, JR or JR cc
static void run_relative(Core *core, int y) {
    Cpu *cpu = core->cpu;
    if (y == 1) {
        guint16 af = get_af(cpu);
        set_af(cpu, cpu->z80.af2);
        cpu->z80.af2 = af;
    }
    if (y < 2)
        return;
    guint16 target = fetch_relative(core);
    core->cycles += y == 2 ? 4 : 3;
    if (y == 2 ? (cpu->z80.bc -= 0x100) >> 8 : y == 3 || condition(cpu, y - 4)) {
        jump(cpu, target);
        core->cycles += 5;
    }
}

static void run_on_accumulator(Cpu *cpu, int y, guint8 last_q) {
    guint8 shown = ((last_q ^ cpu->flags) | cpu->a) & XY;
    switch (y) {
    case 4: decimal_adjust(cpu); break;
    case 5: // CPL
        cpu->a = ~cpu->a;
        update_flags(cpu, SZP | Z80_C, (cpu->a & XY) | Z80_H | Z80_N);
        break;
    case 6: update_flags(cpu, SZP, shown | Z80_C); break;                                // SCF
    case 7: update_flags(cpu, SZP, shown | (cpu->flags & Z80_C ? Z80_H : Z80_C)); break; // CCF
    default: cpu->a = shift(cpu, y, cpu->a, SZP);
    }
}

// INC, DEC or LD n, for z of 4, 5 or 6
static void run_on_byte(Core *core, guint16 *hl, int y, int z) {
    Cpu *cpu = core->cpu;
    if (y != MEMORY) {
        guint8 *reg = byte_register(cpu, hl, y);
        *reg = z == 6 ? next8(core) : count(cpu, *reg, z == 5);
        return;
    }
    guint16 address = memory_address(core, hl);
    store(core, address, z == 6 ? next8(core) : count(cpu, load(core, address), z == 5));
    if (z != 6)
        core->cycles++;
    else if (hl != &cpu->z80.hl)
        core->cycles -= 3; // n is read while the address is worked out
}

// The opcodes below $40.
static void run_first_quarter(Core *core, guint16 *hl, int y, int z, guint8 last_q) {
    guint16 *reg = pair(core->cpu, hl, y >> 1);
    switch (z) {
    case 0: run_relative(core, y); break;
    case 1:
        if (y & 1)
            accumulate16(core, hl, ADD, *reg);
        else
            *reg = next16(core);
        break;
    case 2:
        if (reg == hl)
            move_pair(core, hl, y & 1);
        else
            move_accumulator(core, y < 4 ? *reg : next16(core), y & 1);
        break;
    case 3:
        *reg += y & 1 ? -1 : 1;
        core->cycles += 2;
        break;
    case 7: run_on_accumulator(core->cpu, y, last_q); break;
    default: run_on_byte(core, hl, y, z);
    }
}

static guint8 source_value(Core *core, guint16 *hl, int z) {
    return z == MEMORY ? load(core, memory_address(core, hl)) : *byte_register(core->cpu, hl, z);
}

// Beside (IX+d), H and L are themselves.
static void run_move(Core *core, guint16 *hl, int y, int z) {
    Cpu *cpu = core->cpu;
    if (y == MEMORY)
        store(core, memory_address(core, hl), *byte_register(cpu, &cpu->z80.hl, z));
    else
        *byte_register(cpu, z == MEMORY ? &cpu->z80.hl : hl, y) = source_value(core, hl, z);
}

// The opcodes from $C0 that form no regular column.
static void run_irregular(Core *core, guint16 *hl, guint8 opcode) {
    Cpu *cpu = core->cpu;
    Z80Registers *r = &cpu->z80;
    switch (opcode) {
    case 0xC1:
    case 0xD1:
    case 0xE1: *pair(cpu, hl, opcode >> 4 & 3) = pop(core); break;
    case 0xF1: set_af(cpu, pop(core)); break;
    case 0xC5:
    case 0xD5:
    case 0xE5: push(core, *pair(cpu, hl, opcode >> 4 & 3)); break;
    case 0xF5: push(core, get_af(cpu)); break;
    case 0xC3: jump(cpu, next16(core)); break;
    case 0xC9: return_from_call(core); break;
    case 0xCD: call(core, next16(core)); break;
    case 0xD3: // OUT (n),A
        output(core, cpu->a << 8 | next8(core), cpu->a);
        r->wz = cpu->a << 8 | (r->wz & 0xFF);
        break;
    case 0xDB: cpu->a = input(core, cpu->a << 8 | next8(core)); break;
    case 0xD9: // EXX
        swap(&r->bc, &r->bc2);
        swap(&r->de, &r->de2);
        swap(&r->hl, &r->hl2);
        break;
    case 0xE3: // EX (SP),HL
        r->wz = pop(core);
        push(core, *hl);
        *hl = r->wz;
        core->cycles += 2;
        break;
    case 0xE9: cpu->pc = *hl; break;
    case 0xEB: swap(&r->de, &r->hl); break;
    case 0xF3: r->iff1 = r->iff2 = false; break;
    case 0xFB: r->iff1 = r->iff2 = r->was_ei = true; break;
    case 0xF9: // LD SP,HL
        cpu->sp = *hl;
        core->cycles += 2;
        break;
    case PREFIX_BITS: run_bits(core, hl); break;
    case PREFIX_EXTENDED: run_extended(core); break;
    }
}

static void run_last_quarter(Core *core, guint16 *hl, guint8 opcode) {
    Cpu *cpu = core->cpu;
    int y = opcode >> 3 & 7;
    switch (opcode & 7) {
    case 0:
        core->cycles++;
        if (condition(cpu, y))
            return_from_call(core);
        break;
    case 2:
        cpu->z80.wz = next16(core);
        if (condition(cpu, y))
            cpu->pc = cpu->z80.wz;
        break;
    case 4:
        cpu->z80.wz = next16(core);
        if (condition(cpu, y))
            call(core, cpu->z80.wz);
        break;
    case 6: accumulate(cpu, y, next8(core)); break;
    case 7: call(core, y * 8); break;
    default: run_irregular(core, hl, opcode);
    }
}

static int step(Core *core) {
    Cpu *cpu = core->cpu;
    guint8 last_q = cpu->z80.q;
    cpu->z80.q = cpu->z80.was_ei = 0;
    if (cpu->activity != CPU_RUNNING) {
        refresh(core);
        return core->cycles;
    }
    guint16 *hl = &cpu->z80.hl;
    guint8 opcode = next_opcode(core);
    if (is_index_prefix(opcode) && !is_void_prefix(core)) {
        hl = opcode == PREFIX_IX ? &cpu->z80.ix : &cpu->z80.iy;
        opcode = next_opcode(core);
    }
    int y = opcode >> 3 & 7, z = opcode & 7;
    if (opcode < 0x40)
        run_first_quarter(core, hl, y, z, last_q);
    else if (opcode == HALT)
        cpu->activity = CPU_WAITING;
    else if (opcode < 0x80)
        run_move(core, hl, y, z);
    else if (opcode < 0xC0)
        accumulate(cpu, y, source_value(core, hl, z));
    else
        run_last_quarter(core, hl, opcode);
    return core->cycles;
}

static const CpuRegister registers[] = {
    CPU_REGISTER("PC", pc),       CPU_REGISTER("A", a),
    CPU_REGISTER("F", flags),     CPU_REGISTER("BC", z80.bc),
    CPU_REGISTER("DE", z80.de),   CPU_REGISTER("HL", z80.hl),
    CPU_REGISTER("IX", z80.ix),   CPU_REGISTER("IY", z80.iy),
    CPU_REGISTER("SP", sp),       CPU_REGISTER("AF'", z80.af2),
    CPU_REGISTER("BC'", z80.bc2), CPU_REGISTER("DE'", z80.de2),
    CPU_REGISTER("HL'", z80.hl2), CPU_REGISTER("I", z80.i),
    CPU_REGISTER("R", z80.r),     {NULL},
};

const CpuModel z80_model = {
    .name = "Z80",
    .flag_names = "SZYHXPNC",
    .registers = registers,
    .step = step,
    .interrupt = interrupt,
    .call = call,
    .return_from_call = return_from_call,
    .disassemble = z80_disassemble,
};
