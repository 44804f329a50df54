//! Random numbers from seeds and from generators.

pub mod algorithm;
pub mod binomial;
pub mod categorical;
pub mod counter;
pub mod distributions;
pub mod gamma_poisson;
pub mod generator;
pub mod generator_draws;
pub mod request;
pub mod shuffle;
pub mod state;
pub mod stateless;
pub mod streamed;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &streamed::FUNCTIONS,
    &shuffle::FUNCTIONS,
    &stateless::FUNCTIONS,
    &generator::FUNCTIONS,
    &generator_draws::FUNCTIONS,
    &binomial::FUNCTIONS,
    &categorical::FUNCTIONS,
    &gamma_poisson::FUNCTIONS,
];
