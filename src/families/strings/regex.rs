//! Regular expressions, which the second module in `regex/` matches.

use tensorpad_regex::messages::{Bytes, MOST_BYTES, Reply, Request, Task};

use super::common::{STRING, strings_like_input};
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::modules::{REGEX, mismatch};
use crate::op::{Call, Operands, attributes};
use crate::tensor::{Error, Spec};

pub static FUNCTIONS: Functions = functions![Strings: regex_replace, regex_full_match];

/// Replaces what matches a regular expression. In `rewrite`, `\1` to `\9` stand for its groups.
///
/// ```python
/// tf.strings.regex_replace(["Hi, you!", "2 cats"], "[^a-z ]", "")  # ["i you", " cats"]
/// ```
#[function("strings.regex_replace", "compat.v1.regex_replace", module = REGEX, step = "replaced")]
fn regex_replace(
    #[start("[\"Hello, world!\", \"3 cats\"]")] input: TensorLike,
    #[start("\"[aeiou]\"")] pattern: TensorLike,
    #[start("\"_\"")] rewrite: TensorLike,
    #[default(true)] replace_global: Unchecked<bool>,
    name: Name,
) -> Result<Tensor> {
    let replace_global = replace_global.is_none() || replace_global.bool_attr("replace_global")?;
    let op = if is_plain(&pattern) && is_plain(&rewrite) { &STATIC_REGEX_REPLACE } else { &REGEX_REPLACE };
    call_op(op, &[&input, &pattern, &rewrite], Replace { replace_global }, &name)
}

/// Whether each whole string matches a regular expression.
///
/// ```python
/// tf.strings.regex_full_match(["cat.png", "cat.txt"], ".*png")  # [True, False]
/// ```
#[function("strings.regex_full_match", module = REGEX, step = "matches")]
fn regex_full_match(
    #[start("[\"cat.png\", \"notes.txt\"]")] input: TensorLike,
    #[start("\".*png\"")] pattern: TensorLike,
    name: Name,
) -> Result<Tensor> {
    let op = if is_plain(&pattern) { &STATIC_REGEX_FULL_MATCH } else { &REGEX_FULL_MATCH };
    call_op(op, &[&input, &pattern], (), &name)
}

/// TensorFlow gives the op another name where its texts are no tensors.
fn is_plain(text: &Value) -> bool {
    matches!(text, Value::Text(_) | Value::Bytes(_))
}

attributes! { Replace { replace_global: bool } }

const fn replacing(name: &'static str) -> Op<Replace> {
    static INPUTS: [(&str, &crate::op::Types); 3] =
        [("input", &STRING), ("pattern", &STRING), ("rewrite", &STRING)];
    Op::pure(name, &INPUTS, infer_replaced, replace).without_gradient()
}

const fn matching(name: &'static str) -> Op {
    static INPUTS: [(&str, &crate::op::Types); 2] = [("input", &STRING), ("pattern", &STRING)];
    Op::pure(name, &INPUTS, infer_matches, |call| search(call, Task::FullMatch)).without_gradient()
}

static REGEX_REPLACE: Op<Replace> = replacing("RegexReplace");
static STATIC_REGEX_REPLACE: Op<Replace> = replacing("StaticRegexReplace");
static REGEX_FULL_MATCH: Op = matching("RegexFullMatch");
static STATIC_REGEX_FULL_MATCH: Op = matching("StaticRegexFullMatch");

fn infer_replaced(call: &Call<Replace>) -> Result<Spec> {
    call.shape(1).with_rank(0)?;
    call.shape(2).with_rank(0)?;
    strings_like_input(call)
}

fn infer_matches(call: &Call) -> Result<Spec> {
    call.shape(1).with_rank(0)?;
    Ok(Spec::new(DType::Bool, call.shape(0)))
}

const PATTERN_IS_SCALAR: &str = "Pattern must be scalar, but received {shape}";

fn replace(call: &Call<Replace>) -> Result<Array> {
    call.check_rank(1, 0, Some(0), PATTERN_IS_SCALAR)?;
    call.check_rank(2, 0, Some(0), "Rewrite must be scalar, but received {shape}")?;
    let rewrite = call.array(2).string(0);
    search(call, Task::Replace { rewrite: Bytes::new(&rewrite), is_global: call.attrs.replace_global })
}

fn search(call: &Operands, task: Task) -> Result<Array> {
    call.check_rank(1, 0, Some(0), PATTERN_IS_SCALAR)?;
    let (input, pattern) = (call.array(0), call.array(1).string(0));
    check_room(input.len(), &|index| input.string(index).len())?;
    let held: Vec<_> = (0..input.len()).map(|index| input.string(index)).collect();
    let strings = held.iter().map(|string| Bytes::new(string)).collect();
    let answer = REGEX.ask(&Request { pattern: Bytes::new(&pattern), task, strings })?;
    match answer.read()? {
        Reply::Matches(matches) if matches.len() == input.len() => {
            Array::from_elements(DType::Bool, input.shape().to_vec(), DType::UInt8.element(), matches)
        }
        Reply::Replaced(strings) if strings.len() == input.len() => {
            check_room(strings.len(), &|index| strings[index].len())?;
            Array::from_strings(input.shape().to_vec(), &mut |index| Ok(strings[index][..].into()))
        }
        Reply::Invalid(cause) => {
            bail!(InvalidArgument, "Invalid pattern: {}, error: {cause}", String::from_utf8_lossy(&pattern))
        }
        Reply::TooLong => Err(Error::out_of_memory(format_args!("over {} MiB of strings", MOST_BYTES >> 20))
            .hint("Replace in fewer strings at a time.")),
        _ => Err(mismatch()),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn the_crate_links_the_library() {
        check("strings.regex_full_match", &[("['ab', 'abc'], 'a|ab'", "bool [True, False]")]);
        check("strings.regex_full_match", &[("'a', '('", "InvalidArgumentError: missing )")]);
    }

    #[test]
    fn a_pattern_too_deep_for_the_stack_is_refused() {
        for pattern in ["(".repeat(100_000), format!("a{}", "*(?i)".repeat(100_000))] {
            check(
                "strings.regex_full_match",
                &[(&format!("'a', '{pattern}'"), "InvalidArgumentError: too large")],
            );
        }
    }
}
