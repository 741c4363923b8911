//! Prints the source for a map, with a tile of 16 pixels as a metre, or says what is wrong with the map.

use backstop_tiled::Import;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: print MAP.tmx")?;
    print!("{}", Import::new(path).unit(16.0).source()?);
    Ok(())
}
