#![no_std]
#![no_main]

harness::firmware!(harness::Crossing27, harness::packed::crossing_27);
