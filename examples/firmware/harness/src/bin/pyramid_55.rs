#![no_std]
#![no_main]

harness::firmware!(harness::Pyramid55, harness::packed::pyramid_55);
