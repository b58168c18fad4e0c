//! One lifecycle, run over every kind. A kind supplies a [`case::Case`], and its file lists it with `cases!`.

/// Makes a test of each function that returns a case. `#[ignore = "why"]` before a name leaves it to `.ci/slow`.
macro_rules! cases {
    ($($(#[$attribute:meta])* $case:ident),* $(,)?) => {
        pub const CASES: &[fn() -> $crate::lifecycle::case::Case] = &[$($case),*];

        mod life {
            $(
                #[test]
                $(#[$attribute])*
                fn $case() {
                    $crate::lifecycle::run::run(&super::$case());
                }
            )*
        }
    };
}

pub mod case;
mod compute;
mod coverage;
mod eks;
mod gates;
mod iam;
mod machine;
mod network;
mod nodes;
mod notices;
mod reach;
mod real_account;
pub mod run;
mod security;
mod swarm;

pub const FILES: &[&[fn() -> case::Case]] = &[
    compute::CASES,
    eks::CASES,
    iam::CASES,
    machine::CASES,
    network::CASES,
    nodes::CASES,
    notices::CASES,
    reach::CASES,
    security::CASES,
    swarm::CASES,
];
