use backstop_tiled::{Import, ImportError};

fn main() -> Result<(), ImportError> {
    // The platformer works in pixels, and a tile of 16 is its metre.
    Import::new("levels/platformer.tmx").unit(16.0).build("platformer")
}
