/* QEMU's mps2-an386, cut down to 32 KB of RAM. The frame buffer lies apart, as it does in a display's controller. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 32K
  DISPLAY : ORIGIN = 0x20100000, LENGTH = 150K
}

SECTIONS {
  .display (NOLOAD) : { *(.display) } > DISPLAY
} INSERT AFTER .got;
