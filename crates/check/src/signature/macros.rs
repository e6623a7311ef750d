//! The macro itself. It reads two functions and the settings, and then writes the check.

/// Checks that `fast` gives what `naive` gives, for functions of any ordinary signature.
///
/// ```
/// fn naive(text: &str, mark: char) -> Option<&str> {
///     text.split(mark).next()
/// }
///
/// fn fast(text: &str, mark: char) -> Option<&str> {
///     Some(&text[..text.find(mark).unwrap_or(text.len())])
/// }
///
/// counterspell_check::same!(naive, fast);
/// counterspell_check::same!(|bytes: &mut [u8]| bytes.sort(), |bytes| bytes.sort_unstable(), cases = 200);
/// ```
///
/// Each of up to four arguments is taken by value, `&` or `&mut`, and is drawn from its type. What both functions leave
/// in a `&mut` is compared too. The outputs may borrow from the arguments, and may be of two types that compare. One of
/// two closures must give its arguments' types.
///
/// A setting `name = value` calls that method of [`Inputs`](crate::Inputs). There are two more:
///
/// - `compare = |expected, actual| …` says whether two outputs agree.
/// - `inputs = …` draws the only argument, or a tuple of all.
///
/// # Panics
/// With a report on the smallest failing input that was found. That input is stored, and replayed first from then on.
#[macro_export]
macro_rules! same {
    ($($words:tt)*) => {
        $crate::__same!(@function [] , $($words)*)
    };
}

/// Each function becomes one of `(typed …)`, `(untyped …)`, `(path …)` and `(value …)`.
///
/// A closure or a path is written out anew for each case, so that its output may borrow from that case's input.
#[doc(hidden)]
#[macro_export]
macro_rules! __same {
    (@function [$naive:tt $fast:tt] $($settings:tt)*) => {
        $crate::__same!(@settings $naive $fast () () [] $($settings)*)
    };
    (@function $done:tt , move $($rest:tt)*) => {
        $crate::__same!(@function $done , $($rest)*)
    };
    (@function $done:tt , | $($pattern:pat_param),+ $(,)? | $($rest:tt)*) => {
        $crate::__same!(@body $done (untyped [$($pattern),+]) $($rest)*)
    };
    (@function $done:tt , | $($rest:tt)*) => {
        $crate::__same!(@typed $done [] [] [] $($rest)*)
    };
    (@function [$($done:tt)*] , $($segment:ident)::+ $(, $($rest:tt)*)?) => {
        $crate::__same!(@function [$($done)* (path $($segment)::+)] $(, $($rest)*)?)
    };
    (@function [$($done:tt)*] , $function:expr $(, $($rest:tt)*)?) => {
        $crate::__same!(@function [$($done)* (value $function)] $(, $($rest)*)?)
    };
    (@function $($rest:tt)*) => {
        ::core::compile_error!("`same!` takes two functions, as in `same!(naive, fast)`")
    };

    (@typed $done:tt [$($patterns:tt)*] [$($types:tt)*] [$($pattern:tt)+] : $type:ty $(,)? | $($rest:tt)*) => {
        $crate::__same!(@body $done (typed [$($patterns)* $($pattern)+] [$($types)* $type]) $($rest)*)
    };
    (@typed $done:tt [$($patterns:tt)*] [$($types:tt)*] [$($pattern:tt)+] : $type:ty, $($rest:tt)*) => {
        $crate::__same!(@typed $done [$($patterns)* $($pattern)+,] [$($types)* $type,] [] $($rest)*)
    };
    (@typed $done:tt $patterns:tt $types:tt $pattern:tt $(,)? $(| $($rest:tt)*)?) => {
        ::core::compile_error!("give a type to each argument of the closure, or to none")
    };
    (@typed $done:tt $patterns:tt $types:tt $pattern:tt , $($rest:tt)*) => {
        $crate::__same!(@typed $done $patterns $types $pattern)
    };
    (@typed $done:tt $patterns:tt $types:tt [$($pattern:tt)*] $next:tt $($rest:tt)*) => {
        $crate::__same!(@typed $done $patterns $types [$($pattern)* $next] $($rest)*)
    };

    (@body [$($done:tt)*] ($($head:tt)*) -> $output:ty {$($body:tt)*} $($rest:tt)*) => {
        $crate::__same!(@function [$($done)* ($($head)* {-> $output {$($body)*}})] $($rest)*)
    };
    (@body [$($done:tt)*] ($($head:tt)*) $body:expr $(, $($rest:tt)*)?) => {
        $crate::__same!(@function [$($done)* ($($head)* {$body})] $(, $($rest)*)?)
    };

    (@settings (untyped $($naive:tt)*) (untyped $($fast:tt)*) $($rest:tt)*) => {
        ::core::compile_error!("give types to the arguments of one closure, as in `|bytes: &[u8]| …`")
    };
    (@settings $naive:tt $fast:tt () $compare:tt $others:tt , inputs = $inputs:expr $(, $($rest:tt)*)?) => {
        $crate::__same!(@settings $naive $fast ($inputs) $compare $others $(, $($rest)*)?)
    };
    (@settings $naive:tt $fast:tt $inputs:tt () $others:tt , compare = $compare:expr $(, $($rest:tt)*)?) => {
        $crate::__same!(@settings $naive $fast $inputs ($compare) $others $(, $($rest)*)?)
    };
    (@settings $naive:tt $fast:tt $inputs:tt $compare:tt [$($others:tt)*] , $name:ident = $value:expr $(, $($rest:tt)*)?) => {
        $crate::__same!(@settings $naive $fast $inputs $compare [$($others)* .$name($value)] $(, $($rest)*)?)
    };
    (@settings $naive:tt $fast:tt $inputs:tt $compare:tt [$($others:tt)*] $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::internal::signature::methods::*;
        #[allow(unused_mut, unused_variables, clippy::let_unit_value)]
        let (mut naive, mut fast) = ($crate::__same!(@value $naive), $crate::__same!(@value $fast));
        let (first, second) = ($crate::__same!(@signature naive $naive), $crate::__same!(@signature fast $fast));
        let (first, second) = (first.or(&second), second.or(&first));
        let inputs = $crate::__same!(@inputs first $inputs) $($others)*;
        let input = $crate::internal::signature::input_of(&inputs);
        let (left, right) = (input.lender(&first), input.lender(&second));
        let placed = $crate::internal::signature::either(left.placed(), right.placed());
        inputs.check($crate::__same!(@name fast $fast), placed, &mut |input, trial| {
            let shared = $crate::internal::signature::shared_copies(trial);
            let mut held = (left.hold(input, trial), right.hold(input, trial));
            let lent = (left.lend(input, &shared, &mut held.0), right.lend(input, &shared, &mut held.1));
            let ((expected, actual), agreement) = (lent, trial.agreement);
            trial.same(
                || $crate::__same!(@call first naive $naive expected),
                || $crate::__same!(@call second fast $fast actual),
                |expected, actual| $crate::__same!(@compare $compare expected actual agreement),
            )?;
            left.compare(left.states(held.0), right.states(held.1), trial)
        })
    }};
    (@settings $($rest:tt)*) => {
        ::core::compile_error!("after the two functions, `same!` takes settings such as `cases = 100`")
    };

    (@value (value $function:expr)) => { $function };
    (@value $other:tt) => { () };

    (@name $value:ident (value $function:expr)) => { $crate::internal::signature::name_of(&$value) };
    (@name $value:ident (path $($path:tt)*)) => { $crate::internal::signature::name_of(&$($path)*) };
    (@name $value:ident $closure:tt) => { $crate::internal::signature::name_of(&|| ()) };

    (@signature $value:ident (value $function:expr)) => { $crate::__same!(@modes &$value) };
    (@signature $value:ident (path $($path:tt)*)) => { $crate::__same!(@modes &$($path)*) };
    (@signature $value:ident (typed $patterns:tt [$($type:ty),*] $body:tt)) => {
        $crate::__same!(@modes &|$(_: $type),*| ())
    };
    (@signature $value:ident (untyped [$($pattern:pat_param),*] $body:tt)) => {
        $crate::internal::signature::Untyped($crate::internal::signature::Arity::<{ [$(::core::stringify!($pattern)),*].len() }>)
    };
    (@modes $function:expr) => {{
        let (arity, a, b, c, d) = $crate::internal::signature::parameters($function);
        $crate::internal::signature::signature(arity, $crate::__same!(@mode a), $crate::__same!(@mode b), $crate::__same!(@mode c), $crate::__same!(@mode d))
    }};
    (@mode $type:ident) => { $type.needs_a_concrete_type_so_wrap_a_generic_function_in_a_closure() };

    (@inputs $signature:ident ($inputs:expr)) => { $inputs };
    (@inputs $signature:ident ()) => {{
        let (a, b, c, d) = $signature.owners();
        let forms = ($crate::__same!(@form a), $crate::__same!(@form b), $crate::__same!(@form c), $crate::__same!(@form d));
        $crate::internal::signature::drawn($signature.0, (a, b, c, d), forms)
    }};
    (@form $type:ident) => {
        $type.form($type.item().form($type.item().item().form($crate::internal::signature::Plain)))
    };

    (@call $signature:ident $value:ident (value $function:expr) $arguments:ident) => {
        $crate::internal::signature::call($signature.0, &mut $value, $arguments)
    };
    (@call $signature:ident $value:ident (path $($path:tt)*) $arguments:ident) => {
        $crate::internal::signature::call($signature.0, &$($path)*, $arguments)
    };
    (@call $signature:ident $value:ident (typed $patterns:tt $types:tt $body:tt) $arguments:ident) => {
        $crate::__same!(@call $signature $value (untyped $patterns $body) $arguments)
    };
    (@call $signature:ident $value:ident (untyped [$($patterns:tt)*] {$($body:tt)*}) $arguments:ident) => {
        $crate::internal::signature::apply($arguments, |($($patterns)*, ..)| $($body)*)
    };

    (@compare ($compare:expr) $expected:ident $actual:ident $agreement:ident) => {{
        let _ = $agreement;
        $crate::internal::signature::compare($expected, $actual, $compare)
    }};
    (@compare () $expected:ident $actual:ident $agreement:ident) => {{
        let (is_alike, values, errors) = $crate::internal::signature::Outputs($expected, $actual).open();
        (is_alike && (&&&values).agree() && (&&&&errors).agree()) || $agreement.excuses($expected, $actual)
    }};
}
