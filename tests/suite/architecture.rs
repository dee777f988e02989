//! The modules depend on each other as `docs/architecture.md` says.
//!
//! A dependency is a `crate::` or `super::` path outside comments and unit tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::common::{ROOT, read};

type Module = Vec<String>;

/// `engine/sat/`, `engine/sat.rs` and `engine/sat/mod.rs` are all `engine::sat`.
fn module_of(file: &str) -> Module {
    let names = file.trim_end_matches(".rs").split(['/', '\\']);
    names.filter(|name| !["", "mod"].contains(name)).map(String::from).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it)).filter(|it| !it.is_empty())
}

/// The paths in the code. `a::{b, c}` gives `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    let expand = |line: &str| match line.split_once("::{") {
        Some((head, list)) => {
            let prefix = words(head).last().unwrap();
            words(list).map(|name| format!("{prefix}::{name}")).collect::<Vec<_>>()
        }
        None => words(line).map(String::from).collect(),
    };
    code.split(';').flat_map(expand).collect()
}

/// Each module in a file or a folder, with the path of each item that it uses.
fn uses(root: &Path, file: &Path) -> Vec<(Module, Module)> {
    if file.is_dir() {
        let entries = fs::read_dir(file).unwrap().map(|entry| entry.unwrap().path());
        let sources = entries.filter(|it| !it.ends_with("tests.rs"));
        return sources.flat_map(|it| uses(root, &it)).collect();
    }
    let user = module_of(file.strip_prefix(root).unwrap().to_str().unwrap());
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    let code: Vec<_> = lines.map(|line| line.split("//").next().unwrap()).collect();
    let absolute = |path: String| {
        let supers = path.matches("super::").count();
        let kept = if path.starts_with("crate::") { 0 } else { user.len() - supers };
        let rest = path.split("::").skip(supers.max(1)).map(String::from);
        (user.clone(), user[..kept].iter().cloned().chain(rest).collect())
    };
    let is_ours = |path: &String| path.starts_with("crate::") || path.starts_with("super::");
    paths_in(&code.join("\n")).into_iter().filter(is_ours).map(absolute).collect()
}

#[test]
fn each_module_of_the_library_uses_only_those_before_it_in_the_table() {
    let (page, lib, root) =
        (read("docs/architecture.md"), read("src/lib.rs"), Path::new(ROOT).join("src"));
    let section = page.split("\n## ").find(|it| it.starts_with("The library")).unwrap();
    let cells = section.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let files: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let order: Vec<_> = files.iter().map(|file| module_of(file)).collect();
    let exported = paths_in(&lib[lib.find("\npub use ").unwrap()..]);
    let rank = |path: &Module| {
        // `crate::Limits` is `budget::Limits`.
        let export = exported.iter().find(|it| it.ends_with(&format!("::{}", path[0])));
        let path = export.map_or(path.clone(), |it| it.split("::").map(String::from).collect());
        let holders = (0..order.len()).filter(|&rank| path.starts_with(&order[rank]));
        let rank = holders.max_by_key(|&rank| order[rank].len());
        rank.unwrap_or_else(|| panic!("the table lacks {}", path.join("::")))
    };
    files.iter().for_each(|file| assert!(root.join(file).exists(), "there is no {file}"));
    let declared = lib.lines().filter_map(|it| it.split_once("mod ")?.1.strip_suffix(';'));
    let sources = declared
        .filter(|name| !name.starts_with("test"))
        .inspect(|&name| _ = rank(&vec![name.into()]))
        .flat_map(|name| [root.join(name), root.join(name).with_extension("rs")]);
    let uses: Vec<_> = sources.filter(|it| it.exists()).flat_map(|it| uses(&root, &it)).collect();
    assert!(uses.len() > 500);
    let faults = uses.iter().filter(|(user, used)| rank(used) > rank(user));
    let faults: Vec<_> =
        faults.map(|it| [it.0.join("::"), it.1.join("::")].join(" uses ")).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_modules_of_the_command_form_no_circle() {
    let root = Path::new(ROOT).join("src/cli");
    let mut needs = BTreeMap::<String, BTreeSet<String>>::new();
    for (user, used) in uses(&root, &root).into_iter().filter(|(user, used)| user[0] != used[0]) {
        needs.entry(user[0].clone()).or_default().insert(used[0].clone());
    }
    assert!(needs["interrupt"].contains("terminal"));
    // Takes away the modules that need none of the rest. Those on a circle stay.
    while let Some(free) =
        needs.keys().find(|&it| !needs[it].iter().any(|it| needs.contains_key(it)))
    {
        needs.remove(&free.clone());
    }
    assert!(needs.is_empty(), "{needs:#?}");
}
