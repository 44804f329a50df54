//! Turns a Rust function into an entry of Tensorpad's API table. `docs/architecture.md` works one through.
//!
//! The macros only copy names and types into a `Function`. What those mean is in `src/api/declaration/`.

mod documentation;
mod parameter;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, ItemFn, Result, ReturnType, Token};

use documentation::Documentation;
use parameter::Parameter;

/// Declares a function of the API table.
///
/// | in the parentheses | means |
/// |---|---|
/// | `"math.floormod", "math.mod"` | TensorFlow's name and its aliases. Without any, the Rust name serves |
/// | `method`, `step = "total"` | Calls the method of `Function` that has this name |
/// | `returns = Type::…` | The result's type, where the Rust type says too little |
///
/// | on a parameter | means |
/// |---|---|
/// | `#[default(-1)]` | Its default: a literal, `None`, `[]` or a `DType` |
/// | `#[required]` | It has none, although its type accepts None |
/// | `#[keyword_only]` | This and the later ones are given only by name |
/// | `#[variadic]` | Python's `*args`, which arrive as one list |
/// | `#[named("T")]` | TensorFlow's name, where Rust cannot spell it |
/// | `#[start("[2, 1]")]` | The text that its field starts with in the Workbench |
///
/// A parameter called `this` is `self`, and a leading underscore is not part of a name. The doc comment's first
/// paragraph is the summary, and its `python` block is the example.
#[proc_macro_attribute]
pub fn function(options: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    declare(options.into(), item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Lists a file's declared functions, after their `Family`: `functions![Shapes: reshape, shape]`.
#[proc_macro]
pub fn functions(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let list = |input: syn::parse::ParseStream| {
        let (family, _): (Ident, Token![:]) = (input.parse()?, input.parse()?);
        let names = Punctuated::<Ident, Token![,]>::parse_terminated(input)?;
        let entries = names.iter().map(entry_of);
        Ok(quote! {
            crate::api::declaration::Functions {
                family: crate::api::declaration::Family::#family,
                list: &[#(#entries),*],
            }
        })
    };
    list.parse(input).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn entry_of(function: &Ident) -> Ident {
    format_ident!("{}_DECLARATION", function.unraw().to_string().to_uppercase(), span = function.span())
}

fn declare(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let mut item: ItemFn = syn::parse2(item)?;
    let parameters = Parameter::take_all(&mut item.sig)?;
    let Documentation { summary, example } = Documentation::of(&item.attrs);
    let function = &item.sig.ident;

    let result = match &item.sig.output {
        ReturnType::Default => quote!(()),
        ReturnType::Type(_, result) => result.to_token_stream(),
    };
    let mut returns = quote!(<#result as declaration::Typed>::declared);
    let (mut names, mut settings) = (Vec::new(), Vec::new());
    for option in Punctuated::<Expr, Token![,]>::parse_terminated.parse2(options)? {
        match option {
            Expr::Lit(name) => names.push(name.into_token_stream()),
            Expr::Assign(syn::ExprAssign { left, right, .. }) => {
                if left.to_token_stream().to_string() == "returns" {
                    returns = quote!(|| #right);
                } else {
                    settings.push(quote!(.#left(#right)));
                }
            }
            flag => settings.push(quote!(.#flag())),
        }
    }
    if names.is_empty() {
        names.push(function.unraw().to_string().into_token_stream());
    }

    let entry = entry_of(function);
    let values: Vec<_> = (0..parameters.len()).map(|at| format_ident!("value{at}")).collect();
    let parameter_names = parameters.iter().map(|parameter| &parameter.name);
    Ok(quote! {
        #[allow(clippy::too_many_arguments, reason = "the parameters are TensorFlow's")]
        #item

        const #entry: crate::api::declaration::Function = {
            use crate::api::declaration;
            declaration::Function::new(&[#(#names),*], &[#(#parameters),*], #returns, |values| {
                let [#(#values),*] = declaration::one_each(values);
                let result = #function(#(declaration::Argument::read(#values, #parameter_names)?),*);
                declaration::Returned::into_value(result)
            })
            .documented(#summary, #example)
            #(#settings)*
        };
    })
}
