//! `make bench`: measures the engine beside its peers in one run, and prints each figure with its goal.

mod calls;
mod drawing;
mod light;
mod measure;
mod path_maps;
mod paths;
#[path = "../../crates/core/tests/core/paths_scenarios.rs"]
mod paths_scenarios;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 5] = [
        ("drawing", drawing::beside_love),
        ("scaling", drawing::scaling),
        ("light", light::beside_the_unlit_town),
        ("calls", calls::in_two_towns),
        ("paths", paths::beside_pathfinding),
    ];
    measure::describe_machine();
    for (name, run) in groups {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("\n{name}");
            run();
        }
    }
}
