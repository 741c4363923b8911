//! Usage: `host SCENE_NUMBER [roomy]`; or `host save FILE`, which prints the hash that the saved game must end with.

use harness::resume;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [command, file] = arguments.as_slice()
        && command == "save"
    {
        let (world, mut buffer) = (harness::static_world!(harness::Roomy), vec![0; 1 << 16]);
        let (mut hero, size) = resume::start(world, &mut buffer).expect("the first half plays");
        std::fs::write(file, &buffer[..size]).expect("the file can be written");
        return println!("{:x}", resume::play(world, &mut hero).expect("the second half plays"));
    }
    let scene = arguments.first().and_then(|number| number.parse().ok()).expect("the number of a scene");
    for field in harness::play(scene, arguments.len() > 1) {
        println!("{field:x}");
    }
}
