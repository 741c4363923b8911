#![no_std]
#![no_main]

harness::firmware!(harness::Shooter36, harness::packed::shooter_36);
