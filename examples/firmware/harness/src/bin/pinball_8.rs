#![no_std]
#![no_main]

harness::firmware!(harness::Pinball8, harness::packed::pinball_8);
