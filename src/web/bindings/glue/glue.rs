//! `glue WASM FOLDER` writes the module's JavaScript glue, as `wasm-bindgen --target web` would.
//!
//! That command must have exactly the crate's version. This shares its lock file, and builds sooner.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [wasm, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        bail!("usage: glue WASM FOLDER");
    };
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .generate(folder)
}
