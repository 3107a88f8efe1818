//! Runs wasm-bindgen: writes `inarow.js`, `inarow_bg.wasm` and their types into a folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE FOLDER".into()) };
    Ok(Bindgen::new().input_path(module).out_name("inarow").web(true)?.typescript(true).generate(folder)?)
}
