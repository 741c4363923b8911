//! The board: its boot block, clocks, serial port and frame timer.
#![no_std]

use core::fmt::Write;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use rp2040_hal::fugit::RateExtU32;
use rp2040_hal::uart::{UartConfig, UartPeripheral};
use rp2040_hal::{Clock, Sio, Timer, Watchdog, clocks, gpio, pac};

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_BLOCK: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const CRYSTAL_HZ: u32 = 12_000_000;
/// What the HAL sets the processor's clock to.
pub const CLOCK_HZ: u32 = 125_000_000;

/// Starts the clocks, and gives the serial port: 115,200 baud on GPIO 0. Call it once.
pub fn start() -> impl Write {
    let mut chip = pac::Peripherals::take().expect("the board is started once");
    let (resets, watchdog) = (&mut chip.RESETS, &mut Watchdog::new(chip.WATCHDOG));
    let (pll_sys, pll_usb) = (chip.PLL_SYS, chip.PLL_USB);
    let clocks = clocks::init_clocks_and_plls(CRYSTAL_HZ, chip.XOSC, chip.CLOCKS, pll_sys, pll_usb, resets, watchdog)
        .expect("the clocks start");
    Timer::new(chip.TIMER, resets, &clocks);
    let pins = gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
    let mut config = UartConfig::default();
    config.baudrate = 115_200.Hz();
    UartPeripheral::new(chip.UART0, (pins.gpio0.into_function(), pins.gpio1.into_function()), resets)
        .enable(config, clocks.peripheral_clock.freq())
        .expect("the baud rate is possible")
}

/// Microseconds since [`start`].
pub fn microseconds() -> u32 {
    // SAFETY: reading this register changes nothing.
    unsafe { pac::TIMER::steal() }.timerawl().read().bits()
}

/// A steady beat.
pub struct Frames(SYST);

impl Frames {
    pub fn new(per_second: u32) -> Self {
        let mut timer = pac::CorePeripherals::take().expect("there is one frame timer").SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(CLOCK_HZ / per_second - 1);
        timer.clear_current();
        timer.enable_interrupt();
        timer.enable_counter();
        Self(timer)
    }

    /// Sleeps until the next beat, unless one has been missed.
    pub fn wait(&mut self) {
        if !self.0.has_wrapped() {
            cortex_m::asm::wfi();
            self.0.has_wrapped();
        }
    }
}

/// It only ends the sleep.
#[cortex_m_rt::exception]
fn SysTick() {}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
