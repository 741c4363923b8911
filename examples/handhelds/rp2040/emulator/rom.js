// A stand-in for the RP2040's boot ROM, which rp2040js does not ship.
//
// It has the routines that rp2040-hal puts in place of Rust's, with the two ways in which the ROM's differ: denormals
// are zero, and a cast to an integer rounds down. They run in JavaScript, so they take none of the chip's time.

const LEAST_NORMAL = 2 ** -126;
const floats = new Float32Array(1);
const words = new Uint32Array(floats.buffer);

const flush = (x) => (Math.abs(x) < LEAST_NORMAL ? x * 0 : x);
const toFloat = (word) => ((words[0] = word), flush(floats[0]));
// A double has enough bits that rounding one sum, product, quotient or root a second time is exact.
const toWord = (x) => ((floats[0] = flush(x)), words[0]);
const arithmetic = (operation) => (a, b) => toWord(operation(toFloat(a), toFloat(b)));
const cast = (least, most) => (a) => Math.min(Math.max(Math.floor(toFloat(a)), least), most);

/** By their offsets in the table of float routines. */
const FLOAT_ROUTINES = {
  0x00: arithmetic((a, b) => a + b),
  0x04: arithmetic((a, b) => a - b),
  0x08: arithmetic((a, b) => a * b),
  0x0c: arithmetic((a, b) => a / b),
  0x18: arithmetic(Math.sqrt),
  0x1c: cast(-(2 ** 31), 2 ** 31 - 1),
  0x24: cast(0, 2 ** 32 - 1),
  0x2c: (a) => toWord(a | 0),
  0x34: (a) => toWord(a),
};

// Where things lie in this ROM. The header's place is fixed; a routine is a breakpoint and then a return.
const [HEADER, FLOAT_TABLE, ROUTINES] = [0x10, 0x100, 0x200];
const [BKPT, BX_LR] = [0xbe00, 0x4770];

export function installRom(chip) {
  const rom = new DataView(chip.bootrom.buffer);
  const routines = [];
  const add = (routine) => {
    const address = ROUTINES + 4 * routines.length;
    rom.setUint16(address, BKPT | routines.length, true);
    rom.setUint16(address + 2, BX_LR, true);
    routines.push(routine);
    return address | 1;
  };
  const missing = (name) => {
    throw new Error(`the stand-in for the boot ROM has no ${name}`);
  };

  for (let offset = 0; offset < 0x80; offset += 4) {
    const routine = FLOAT_ROUTINES[offset] ?? (() => missing(`float routine 0x${offset.toString(16)}`));
    rom.setUint32(FLOAT_TABLE + offset, add(routine), true);
  }
  const fill = (count, to, byte) => {
    for (let k = 0; k < count; k++) chip.writeUint8(to + k, byte(k));
    return to;
  };
  const memset = add((to, value, count) => fill(count, to, () => value & 0xff));
  const memcpy = add((to, from, count) => fill(count, to, (k) => chip.readUint8(from + k)));
  const byCode = {
    SF: FLOAT_TABLE,
    MS: memset,
    S4: memset,
    MC: memcpy,
    C4: memcpy,
    L3: add(Math.clz32),
    T3: add((a) => (a ? 31 - Math.clz32(a & -a) : 32)),
    P3: add((a) => a.toString(2).replaceAll("0", "").length),
  };
  const lookUp = (_, code) => {
    const name = String.fromCharCode(code & 0xff, code >> 8);
    return byCode[name] ?? missing(`entry ${name}`);
  };
  rom.setUint8(HEADER + 3, 1); // the version
  rom.setUint16(HEADER + 8, add(lookUp), true);

  const { core } = chip;
  const { registers } = core;
  chip.onBreak = (number) => {
    if (core.PC > rom.byteLength) throw new Error(`the firmware panicked or faulted at 0x${core.PC.toString(16)}`);
    registers[0] = routines[number](registers[0], registers[1], registers[2]);
  };
}

/** Does as the ROM does: checks the boot block's CRC, copies the block to the top of RAM, and runs it. */
export function boot(chip) {
  const [size, ram, top] = [256, 0x20000000, 0x20042000];
  let crc = -1;
  for (const byte of chip.flash.subarray(0, size - 4)) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  if (crc !== chip.flashView.getInt32(size - 4, true)) throw new Error("the flash starts with no valid boot block");
  chip.sram.set(chip.flash.subarray(0, size), top - size - ram);
  Object.assign(chip.core, { SP: top - size, LR: 0, PC: top - size });
}
