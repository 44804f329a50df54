//! A parameter of a declared function.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Error, Expr, ExprLit, FnArg, Lit, LitStr, Pat, PatType, Result, Signature, Type};

pub struct Parameter {
    pub name: String,
    declared: Type,
    default: Option<TokenStream>,
    keyword_only: bool,
    variadic: bool,
    start: Option<LitStr>,
}

impl Parameter {
    /// Reads the parameters, and takes our attributes off them, which the compiler would not know.
    pub fn take_all(signature: &mut Signature) -> Result<Vec<Parameter>> {
        let mut parameters: Vec<Parameter> = Vec::new();
        for input in &mut signature.inputs {
            let FnArg::Typed(input) = input else {
                return Err(Error::new_spanned(input, "call this parameter `this`"));
            };
            let mut parameter = Parameter::take(input)?;
            parameter.keyword_only |=
                parameters.last().is_some_and(|last| last.keyword_only || last.variadic);
            parameters.push(parameter);
        }
        Ok(parameters)
    }

    fn take(input: &mut PatType) -> Result<Parameter> {
        let Pat::Ident(pattern) = &*input.pat else {
            return Err(Error::new_spanned(&input.pat, "a parameter needs a name"));
        };
        let name = match pattern.ident.unraw().to_string().trim_start_matches('_') {
            "this" => "self".to_owned(),
            name => name.to_owned(),
        };
        let declared = (*input.ty).clone();
        let mut parameter =
            Parameter { name, declared, default: None, keyword_only: false, variadic: false, start: None };
        for attribute in std::mem::take(&mut input.attrs) {
            match attribute.path().require_ident()?.to_string().as_str() {
                "default" => parameter.default = Some(default_of(&attribute.parse_args()?)),
                "required" => parameter.default = Some(quote!(Required)),
                "keyword_only" => parameter.keyword_only = true,
                "variadic" => parameter.variadic = true,
                "named" => parameter.name = attribute.parse_args::<LitStr>()?.value(),
                "start" => parameter.start = Some(attribute.parse_args()?),
                _ => return Err(Error::new_spanned(attribute, "a parameter has no such attribute")),
            }
        }
        Ok(parameter)
    }
}

/// The variant of `Fallback` that holds this value.
fn default_of(value: &Expr) -> TokenStream {
    let unsigned = if let Expr::Unary(negated) = value { &negated.expr } else { value };
    match unsigned {
        Expr::Lit(ExprLit { lit: Lit::Bool(_), .. }) => quote!(Bool(#value)),
        Expr::Lit(ExprLit { lit: Lit::Int(_), .. }) => quote!(Int(#value)),
        Expr::Lit(ExprLit { lit: Lit::Float(_), .. }) => quote!(Float(#value)),
        Expr::Lit(_) => quote!(Text(#value)),
        Expr::Array(array) if array.elems.is_empty() => quote!(EmptyList),
        Expr::Path(path) if path.path.is_ident("None") => quote!(None),
        _ => quote!(DType(#value)),
    }
}

impl ToTokens for Parameter {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Parameter { name, declared, keyword_only, variadic, .. } = self;
        let default = match &self.default {
            Some(variant) => quote!(declaration::Fallback::#variant),
            None => quote!(<#declared as declaration::Argument>::DEFAULT),
        };
        let start = self.start.as_ref().map_or(quote!(None), |text| quote!(Some(#text)));
        tokens.extend(quote! {
            declaration::Parameter {
                name: #name,
                declared: <#declared as declaration::Typed>::declared,
                default: #default,
                takes_none: const { matches!(<#declared as declaration::Argument>::DEFAULT, declaration::Fallback::None) },
                keyword_only: #keyword_only,
                variadic: #variadic,
                start: #start,
            }
        });
    }
}
