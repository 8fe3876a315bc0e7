// The Z80's disassembler picks a template, in which a small letter stands for an operand:
//   y, z  the register that the digit numbers      n  a byte           h  HL, IX or IY
//   p, q  a pair, the fourth being SP or AF        w  a word           o  an operation on A
//   c, k  a condition, of JP or of JR              a  an address       s  a shift
//   b, i  a bit's number, an interrupt mode        e  a relative one   t  the address of a restart
//   m     the operand in memory
#include <string.h>

#include "interp/cpu/z80.h"

typedef struct {
    guint8 opcode;
    const char *hl;
    bool is_indexed, uses_memory;
    int displacement;
} Operands;

static const char *main_template(guint8 opcode) {
    static const char *const first[8][8] = {
        {"NOP", "EX AF,AF'", "DJNZ e", "JR e", "JR k,e", "JR k,e", "JR k,e", "JR k,e"},
        {"LD p,w", "ADD h,p", "LD p,w", "ADD h,p", "LD p,w", "ADD h,p", "LD p,w", "ADD h,p"},
        {"LD (p),A", "LD A,(p)", "LD (p),A", "LD A,(p)", "LD (a),h", "LD h,(a)", "LD (a),A", "LD A,(a)"},
        {"INC p", "DEC p", "INC p", "DEC p", "INC p", "DEC p", "INC p", "DEC p"},
        {"INC y"},
        {"DEC y"},
        {"LD y,n"},
        {"RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"},
    };
    static const char *const last[8][8] = {
        {"RET c"},    {"POP q", "RET", "POP q", "EXX", "POP q", "JP (h)", "POP q", "LD SP,h"},
        {"JP c,a"},   {"JP a", "", "OUT (n),A", "IN A,(n)", "EX (SP),h", "EX DE,HL", "DI", "EI"},
        {"CALL c,a"}, {"PUSH q", "CALL a", "PUSH q", "NOP", "PUSH q", "", "PUSH q", "NOP"},
        {"on"},       {"RST t"},
    };
    if (opcode >= 0x40 && opcode < 0xC0)
        return opcode == HALT ? "HALT" : opcode < 0x80 ? "LD y,z" : "oz";
    const char *const *column = (opcode < 0x40 ? first : last)[opcode & 7];
    return column[column[1] ? opcode >> 3 & 7 : 0];
}

static const char *extended_template(guint8 opcode) {
    static const char *const blocks[4][4] = {
        {"LDI", "CPI", "INI", "OUTI"},
        {"LDD", "CPD", "IND", "OUTD"},
        {"LDIR", "CPIR", "INIR", "OTIR"},
        {"LDDR", "CPDR", "INDR", "OTDR"},
    };
    static const char *const last[] = {"LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD", "NOP", "NOP"};
    int y = opcode >> 3 & 7;
    if (opcode >> 6 != 1)
        return is_block(opcode) ? blocks[y & 3][opcode & 3] : "NOP";
    switch (opcode & 7) {
    case 0: return y == MEMORY ? "IN (C)" : "IN y,(C)";
    case 1: return y == MEMORY ? "OUT (C),0" : "OUT (C),y";
    case 2: return y & 1 ? "ADC HL,p" : "SBC HL,p";
    case 3: return y & 1 ? "LD p,(a)" : "LD (a),p";
    case 4: return "NEG";
    case 5: return y == 1 ? "RETI" : "RETN";
    case 6: return "IM i";
    default: return last[y];
    }
}

static void print_register(CpuInstruction *out, const Operands *operands, int number) {
    if (number == MEMORY && operands->is_indexed)
        cpu_print(out, "(%s%+d)", operands->hl, operands->displacement);
    else if (number == MEMORY)
        cpu_print(out, "(HL)");
    else if ((number == REG_H || number == REG_L) && operands->is_indexed && !operands->uses_memory)
        cpu_print(out, "%s%c", operands->hl, number == REG_H ? 'H' : 'L');
    else
        cpu_print(out, "%c", "BCDEHL-A"[number]);
}

static guint16 fetch16(Core *core) {
    guint8 low = fetch8(core);
    return fetch8(core) << 8 | low;
}

static void print_letter(Core *core, CpuInstruction *out, const Operands *operands, char letter) {
    static const char *const conditions[] = {"NZ", "Z", "NC", "C", "PO", "PE", "P", "M"};
    static const char *const operations[] = {"ADD A,", "ADC A,", "SUB ", "SBC A,",
                                             "AND ",   "XOR ",   "OR ",  "CP "};
    static const char *const shifts[] = {"RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"};
    const char *pairs[] = {"BC", "DE", operands->hl, letter == 'p' ? "SP" : "AF"};
    int y = operands->opcode >> 3 & 7;
    switch (letter) {
    case 'y': print_register(out, operands, y); break;
    case 'z': print_register(out, operands, operands->opcode & 7); break;
    case 'm': print_register(out, operands, MEMORY); break;
    case 'p':
    case 'q': cpu_print(out, "%s", pairs[y >> 1]); break;
    case 'h': cpu_print(out, "%s", operands->hl); break;
    case 'c': cpu_print(out, "%s", conditions[y]); break;
    case 'k': cpu_print(out, "%s", conditions[y & 3]); break;
    case 'o': cpu_print(out, "%s", operations[y]); break;
    case 's': cpu_print(out, "%s", shifts[y]); break;
    case 'b': cpu_print(out, "%d", y); break;
    case 'i': cpu_print(out, "%d", interrupt_modes[y & 3]); break;
    case 'n': cpu_print(out, "$%02X", fetch8(core)); break;
    case 'w': cpu_print(out, "$%04X", fetch16(core)); break;
    case 'a': cpu_print(out, "$%04X", out->address = fetch16(core)); break;
    case 'e': cpu_print(out, "$%04X", out->address = fetch_relative(core)); break;
    case 't': cpu_print(out, "$%02X", out->address = y * 8); break;
    default: cpu_print(out, "%c", letter);
    }
}

// Reads up to the first operand that the template itself fetches.
static const char *read_template(Core *core, Operands *operands) {
    static const char *const bits[] = {"s z", "BIT b,z", "RES b,z", "SET b,z"};
    static const char *const copied_bits[] = {"s m,z", "BIT b,m", "RES b,m,z", "SET b,m,z"};
    guint8 opcode = operands->opcode;
    if (opcode == PREFIX_EXTENDED)
        return extended_template(operands->opcode = fetch8(core));
    const char *template = main_template(opcode);
    operands->uses_memory = opcode == PREFIX_BITS || (strchr(template, 'y') && (opcode >> 3 & 7) == MEMORY) ||
                            (strchr(template, 'z') && (opcode & 7) == MEMORY);
    if (operands->is_indexed && operands->uses_memory)
        operands->displacement = (fetch8(core) ^ 0x80) - 0x80;
    if (opcode != PREFIX_BITS)
        return template;
    opcode = operands->opcode = fetch8(core);
    return (operands->is_indexed && (opcode & 7) != MEMORY ? copied_bits : bits)[opcode >> 6];
}

bool z80_disassemble(Core *core, CpuInstruction *out) {
    Operands operands = {.opcode = fetch8(core), .hl = "HL"};
    if (is_index_prefix(operands.opcode) && !is_void_prefix(core)) {
        operands.hl = operands.opcode == PREFIX_IX ? "IX" : "IY";
        operands.is_indexed = true;
        operands.opcode = fetch8(core);
    }
    for (const char *letter = read_template(core, &operands); *letter; letter++)
        print_letter(core, out, &operands, *letter);
    if (g_str_has_prefix(out->text, "CALL") || g_str_has_prefix(out->text, "RST"))
        out->flow = CPU_FLOW_CALL;
    if (g_str_has_prefix(out->text, "RET"))
        out->flow = CPU_FLOW_RETURN;
    return true;
}
