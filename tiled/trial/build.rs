use backstop_tiled::{Import, ImportError};

fn main() -> Result<(), ImportError> {
    Import::new("maps/gallery.tmx").pictures().build("gallery")?;
    Import::new("maps/gallery.tmx").pixels_per_unit(16.0).y_up().build("gallery_in_metres")?;
    // The name that the manual uses.
    Import::new("maps/course.tmx").pixels_per_unit(16.0).y_up().build("cave")?;
    Import::new("maps/infinite.tmx").build("infinite")?;
    Import::new("maps/course.tmx").unit(16.0).build("course")
}
