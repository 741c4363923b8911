use backstop_tiled::{Import, ImportError};

fn main() -> Result<(), ImportError> {
    // Both games work in pixels, of which 16 make a metre.
    Import::new("levels/platformer.tmx").unit(16.0).build("platformer")?;
    Import::new("levels/catapult.tmx").unit(16.0).build("catapult")
}
