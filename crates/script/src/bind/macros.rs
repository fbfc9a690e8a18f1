//! The two declarations that the API is written in.

/// Declares a [`Module`](super::Module) of ordinary documented functions. `#[returns(x, y)]` names what one
/// returns. A function that fails for want of memory is run again after a collection, and one that fails on
/// the quick path is run again for its message, so a failure must leave things fit for a second try.
macro_rules! api {
    (
        $(#[doc = $module_doc:literal])+
        pub const $module:ident: Module = $owner:expr;
        $(
            $(#[doc = $doc:literal])+
            $(#[returns($($returned:ident),+)])?
            fn $name:ident($cx:tt: $context:ty $(, $param:ident: $kind:ty)* $(,)?) -> Result<$returns:ty> $body:block
        )+
    ) => {
        pub const $module: $crate::bind::Module = $crate::bind::Module {
            owner: $owner,
            doc: concat!($($module_doc, "\n"),+),
            bindings: &[$({
                #[allow(unused_imports)]
                use $crate::bind::{Arg, Binding, Call, Context, Returns, Slot, raw};

                #[inline(always)]
                #[allow(clippy::too_many_arguments)]
                fn body($cx: $context $(, $param: $kind)*) -> ::slice_core::Result<$returns> $body

                #[allow(unused_mut, unused_variables)]
                fn call(call: &Call, args: &[::mlua::Value]) -> ::slice_core::Result<::mlua::MultiValue> {
                    let mut args = args.iter();
                    $(let $param = call.read::<$kind>($crate::bind::describe::lua_name(stringify!($param)), args.next().unwrap_or(&::mlua::Value::Nil))?;)*
                    body(call $(, $param)*)?.into_values(call.lua)
                }

                struct Quick;
                impl raw::Quick for Quick {
                    const POSSIBLE: bool = !<$context>::NEEDS_LUA && <$returns as Returns>::PLAIN $(&& <$kind as Arg>::PLAIN)*;

                    #[inline(always)]
                    fn call(engine: &$crate::engine::Engine, stack: &mut raw::Stack) -> Option<()> {
                        $(let $param = <$kind>::from_plain(engine, stack.next_arg()).ok()?;)*
                        stack.push(body(Context::without_lua(engine)? $(, $param)*).ok()?);
                        Some(())
                    }
                }

                Binding {
                    name: $crate::bind::describe::lua_name(stringify!($name)),
                    doc: concat!($($doc, "\n"),+),
                    params: &[$(Slot { name: $crate::bind::describe::lua_name(stringify!($param)), kind: <$kind>::kind, doc: "" }),*],
                    return_names: &[$($(stringify!($returned)),+)?],
                    return_kinds: <$returns>::kinds,
                    call,
                    entry: raw::entry::<Quick>,
                }
            }),+],
        };
    };
}

/// Declares a table with fixed keys as a struct. Reading one refuses keys that it does not know.
macro_rules! options {
    (
        $(#[doc = $doc:literal])+
        $(#[allow($lint:ident)])?
        pub struct $name:ident { $($(#[doc = $field_doc:literal])+ pub $field:ident: $kind:ty,)+ }
    ) => {
        $(#[doc = $doc])+
        $(#[allow($lint)])?
        pub struct $name { $($(#[doc = $field_doc])+ pub $field: $kind,)+ }

        impl $name {
            pub const CLASS: $crate::bind::Class = $crate::bind::Class {
                name: stringify!($name),
                doc: concat!($($doc, "\n"),+),
                fields: &[$($crate::bind::Slot {
                    name: $crate::bind::describe::lua_name(stringify!($field)),
                    kind: <$kind as $crate::bind::Arg>::kind,
                    doc: concat!($($field_doc, "\n"),+),
                }),+],
            };
        }

        impl $crate::bind::Arg for $name {
            fn kind() -> String {
                format!("se.{}", stringify!($name))
            }

            fn wanted() -> String {
                Self::CLASS.wanted()
            }

            fn from_value(call: &$crate::bind::Call, value: &::mlua::Value) -> ::slice_core::Result<Self> {
                let mut values = Self::CLASS.values(call, value)?.into_iter().zip(Self::CLASS.fields);
                Ok(Self { $($field: {
                    let (value, field) = values.next().expect("there is a value for each field");
                    call.read(field.name, &value).map_err($crate::bind::args::as_field)?
                }),+ })
            }
        }
    };
}

pub(crate) use {api, options};
