//! What users see of a function's doc comment.

use syn::{Attribute, Expr, ExprLit, Lit};

pub struct Documentation {
    pub summary: String,
    pub example: String,
}

impl Documentation {
    pub fn of(attributes: &[Attribute]) -> Documentation {
        let lines: Vec<String> = attributes.iter().filter_map(doc_line).collect();
        let summary = lines.split(String::is_empty).next().unwrap_or_default().join(" ");
        let from_fence = lines.split(|line| line == "```python").nth(1).unwrap_or_default();
        let example = from_fence.split(|line| line == "```").next().unwrap_or_default().join("\n");
        Documentation { summary, example }
    }
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    let doc = attribute.meta.require_name_value().ok().filter(|meta| meta.path.is_ident("doc"))?;
    let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &doc.value else { return None };
    let line = text.value();
    Some(line.strip_prefix(' ').unwrap_or(&line).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_paragraph_and_the_python_block_are_shown() {
        let item: syn::ItemFn = syn::parse_quote! {
            /// Two
            /// lines.
            ///
            /// For readers of the source.
            ///
            /// ```python
            /// with tf.name_scope("a"):
            ///     tf.ones([1])  # [1]
            /// ```
            #[inline]
            fn example() {}
        };
        let Documentation { summary, example } = Documentation::of(&item.attrs);
        assert_eq!(summary, "Two lines.");
        assert_eq!(example, "with tf.name_scope(\"a\"):\n    tf.ones([1])  # [1]");
    }
}
