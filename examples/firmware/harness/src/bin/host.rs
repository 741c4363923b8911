//! Usage: `host SCENE_NUMBER [roomy]`

fn main() {
    let mut arguments = std::env::args().skip(1);
    let scene = arguments.next().and_then(|number| number.parse().ok()).expect("the number of a scene");
    for field in harness::play(scene, arguments.next().is_some()).fields() {
        println!("{field:x}");
    }
}
