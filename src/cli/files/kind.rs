//! The kinds of file that tempter writes, and how to tell from a file's first lines that it wrote one.
//!
//! Every release's files must stay recognised. `tests/data/released/` has one of each kind.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Enough for the lines that tell, in every kind.
const HEAD_BYTES: u64 = 1024;

/// The first line of a DRAT proof. The format has no header, and not every checker reads comments, but
/// all pass over blanks.
pub const DRAT_MARK: &str = "                ";

pub const MANIFEST_HEADER: &str = "file,rows,columns,T,encoding,variables,clauses,answer";

/// The fonts and the ink, as every picture and every booklet names them.
const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";
const INK: &str = "#23272f";

/// A VeriPB proof opens with a comment on its first argument.
const FIRST_ARGUMENTS: [&str; 4] = [
    "% No flow reaches the door.",
    "% Each link has one cell of the start's colour, and their degrees have the wrong parity.",
    "% A link leads from each distance to the next, and they are too many.",
    "% Cells beside the chain of blocks have no link.",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Cnf,
    Drat,
    Opb,
    Pbp,
    Manifest,
    Picture,
    Booklet,
    /// Judge input or its answers, which have no room for a mark.
    Tests,
}

impl Kind {
    /// Whether tempter wrote this file, as this kind.
    pub fn is_of(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let mut read = || File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head);
        path.is_file() && read().is_ok() && self.opens(&String::from_utf8_lossy(&head))
    }

    fn opens(self, head: &str) -> bool {
        let line = |index| head.lines().nth(index).unwrap_or_default();
        match self {
            Kind::Cnf => line(0).starts_with("c format: tempter-cnf "),
            // The empty clause alone is the unmarked proof of a bare contradiction.
            Kind::Drat => line(0) == DRAT_MARK || head == "0\n",
            Kind::Opb => line(1).starts_with("* format: tempter-opb "),
            Kind::Pbp => FIRST_ARGUMENTS.contains(&line(2)),
            Kind::Manifest => line(0) == MANIFEST_HEADER,
            Kind::Picture => {
                line(0).starts_with("<svg xmlns=")
                    && line(0).ends_with(&format!(r#""{FONTS}" font-size="14" fill="{INK}">"#))
            }
            Kind::Booklet => {
                line(0) == "<!doctype html>"
                    && line(6) == format!("html {{ font-family: {FONTS}; }}")
            }
            Kind::Tests => false,
        }
    }

    /// The rule, where `--force` is not given.
    pub(super) fn may_replace(self, path: &Path) -> io::Result<()> {
        let holds_something = fs::metadata(path).is_ok_and(|file| file.len() > 0);
        if !holds_something || self.is_of(path) {
            return Ok(());
        }
        let not_ours = |name| format!("is not marked as {name} of tempter's");
        let why = match self {
            Kind::Cnf => not_ours("a CNF"),
            Kind::Drat => not_ours("a DRAT proof"),
            Kind::Opb => not_ours("an OPB file"),
            Kind::Pbp => not_ours("a VeriPB proof"),
            Kind::Manifest => not_ours("a manifest"),
            Kind::Picture => not_ours("a picture"),
            Kind::Booklet => not_ours("a booklet"),
            Kind::Tests => "tests and answers do not show who wrote them".into(),
        };
        Err(io::Error::other(format!(
            "it exists, and {why}: use another name, or --force to replace it"
        )))
    }
}
