//! Fits a line to noisy points by gradient descent. Run it with `cargo run --example fit_a_line`.

use tensorpad::{Result, Value, call, named};

/// The slope and the intercept of the line that lies nearest to the points.
fn fit(x: &Value, y: &Value) -> Result<Vec<f32>> {
    let line = call("Variable", ([0.0, 0.0],))?;
    for _ in 0..200 {
        let tape = call("GradientTape", ())?;
        let loss = tape.with(|| {
            let predicted = call("add", (call("multiply", (x, line.index("0")?))?, line.index("1")?))?;
            call("reduce_mean", (call("math.squared_difference", (predicted, y))?,))
        })?;
        let gradient = tape.call("gradient", (loss, &line))?;
        line.call("assign_sub", (call("multiply", (gradient, 0.1))?,))?;
    }
    line.to_vec()
}

/// Points near the line `y = 3x - 2`. The seed gives the numbers that it gives in TensorFlow.
fn points() -> Result<(Value, Value)> {
    call("random.set_seed", (42,))?;
    let x = call("linspace", (-1.0, 1.0, 100))?;
    let intercepts = call("random.normal", ([100], named("mean", -2.0), named("stddev", 0.1)))?;
    let y = call("add", (call("multiply", (&x, 3.0))?, intercepts))?;
    Ok((x, y))
}

fn main() -> Result<()> {
    let (x, y) = points()?;
    let line = fit(&x, &y)?;
    println!("slope {:.3}, intercept {:.3}", line[0], line[1]);
    Ok(())
}

#[test]
fn the_fit_finds_the_line() -> Result<()> {
    let (x, y) = points()?;
    let line = fit(&x, &y)?;
    assert!((line[0] - 3.0).abs() < 0.05 && (line[1] + 2.0).abs() < 0.05, "{line:?}");
    main()
}
