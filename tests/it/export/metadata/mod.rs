//! Metadata in exported LLVM IR. The tests follow references, so they do not depend on numbers.

mod debug;
mod hints;

use super::{exported, try_export};

/// The line of the error, and its reason.
#[track_caller]
fn refusal(program: &str) -> (u32, String) {
    let (ir, result) = try_export(program);
    let error = result.expect_err(program);
    let reason = error.message().split_once("cannot be exported: ").unwrap().1;
    (error.location().position(&ir).unwrap().line, reason.into())
}

fn lines_with<'t>(text: &'t str, part: &str) -> Vec<&'t str> {
    text.lines().filter(|line| line.contains(part)).map(str::trim).collect()
}

/// The [expanded](expand) node after `key` in the first line that has both that and `part`.
#[track_caller]
fn attachment(text: &str, part: &str, key: &str, depth: usize) -> String {
    let key = format!("{key} !");
    let line = lines_with(text, part).into_iter().find(|line| line.contains(&key));
    let line = line.unwrap_or_else(|| panic!("no line has '{part}' and '{key}':\n{text}"));
    let node = &line[line.find(&key).unwrap() + key.len() - 1..];
    let mut open = 0;
    let end = node.find(|c| {
        open += i32::from(c == '{') - i32::from(c == '}');
        open == 0 && matches!(c, ' ' | ',' | ')')
    });
    expand(text, &node[..end.unwrap_or(node.len())], depth)
}

/// `part` with each `!7` replaced by its definition in `text`, `depth` levels deep. A deeper one
/// becomes `!_`, and one inside itself `!cycle`.
fn expand(text: &str, part: &str, depth: usize) -> String {
    expand_inside(text, part, depth, &[])
}

fn expand_inside(text: &str, part: &str, depth: usize, around: &[&str]) -> String {
    let mut pieces = part.split('!');
    let mut result = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &piece[..piece.len() - rest.len()];
        if number.is_empty() {
            result += "!";
        } else if around.contains(&number) {
            result += "!cycle";
        } else if depth == 0 {
            result += "!_";
        } else {
            let start = format!("!{number} = ");
            let definition = text.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
            result += &expand_inside(text, definition, depth - 1, &[around, &[number]].concat());
        }
        result += rest;
    }
    result
}
