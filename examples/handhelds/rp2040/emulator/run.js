// Usage: node run.js FLASH_IMAGE SECONDS. It stops sooner if the firmware prints the line "done".
import { readFileSync } from "node:fs";
import { ConsoleLogger, LogLevel, RP2040 } from "rp2040js";

import { boot, installRom } from "./rom.js";

const [path, seconds] = process.argv.slice(2);
if (!(Number(seconds) > 0)) throw new Error(`"${seconds}" is not a number of seconds`);

const chip = new RP2040();
chip.logger = new ConsoleLogger(LogLevel.Error, true);
installRom(chip);
chip.flash.set(readFileSync(path));
boot(chip);

let [line, done] = ["", false];
chip.uart[0].onByte = (byte) => {
  line += String.fromCharCode(byte);
  if (!line.endsWith("\n")) return;
  if (line.trimEnd() === "done") done = true;
  else console.log(line.trimEnd());
  line = "";
};

const { core, clock } = chip;
const end = Number(seconds) * 1e9;
while (!done && clock.nanos < end) {
  if (core.waiting) {
    if (!clock.nanosToNextAlarm) throw new Error("the firmware sleeps, and nothing will wake it");
    clock.tick(clock.nanosToNextAlarm);
    // rp2040js does not wake the core for SysTick by itself.
    if (core.checkForInterrupts()) core.waiting = false;
  } else {
    clock.tick((core.executeInstruction() * 1e9) / chip.clkSys);
  }
}
