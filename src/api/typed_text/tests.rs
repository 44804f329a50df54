use super::parse;

#[test]
fn typed_values_read_as_python_reads_them() {
    for (typed, value) in [
        (" 3 ", "3"),
        ("[1., .5, 1e3, 1E−2, 1_000, 0x1F, -0b11, +0o17]", "[1.0, 0.5, 1000.0, 0.01, 1000, 31, -3, 15]"),
        ("-9223372036854775808, 18446744073709551615", "[-9223372036854775808, 18446744073709551615]"),
        ("[inf, -Infinity, NaN, np.nan, −∞, -0.0]", "[inf, -inf, nan, nan, -inf, -0.0]"),
        ("TRUE, false, None, null, ?", "[True, False, None, None, None]"),
        ("[1+2j, 1 - 2J, -3j]", "[(1+2j), (1-2j), -3j]"),
        ("((1), (1,), (), [1,], [])", "(1, (1,), (), [1], [])"),
        ("3,", "[3]"),
        ("2x3", "[2, 3]"),
        ("? × 28 X 28", "[None, 28, 28]"),
        ("[[ 1 -2]\n [ 3  4]]", "[[1, -2], [3, 4]]"),
        ("[1. +2.j 3.5-1.j]", "[(1+2j), (3.5-1j)]"),
        ("\u{feff}1\t2\r\n\r\n3\t4\t\r\n", "[[1, 2], [3, 4]]"),
        ("1\t2\n\t3\t4", "[[1, 2], [3, 4]]"),
        ("\t1\t2\t\n\t3\t4\t", "[[1, 2], [3, 4]]"),
        ("1;2\n3;4", "[[1, 2], [3, 4]]"),
        ("1\n2\n3\n", "[1, 2, 3]"),
        ("[1, 2],\n[3, 4]", "[[1, 2], [3, 4]]"),
        (
            "1:, ..., : : -1, :2, :, tf.newaxis",
            "[slice(1, None, None), Ellipsis, slice(None, None, -1), \
          slice(None, 2, None), slice(None, None, None), None]",
        ),
        (
            r#"['a\n\x41\u00e9\101\q', "it's", b'\xff', r'\n\'']"#,
            r#"['a\nAéA\\q', "it's", b'\xff', "\\n\\'"]"#,
        ),
        ("[“a b”, ‘c’, „d“]", "['a b', 'c', 'd']"),
    ] {
        assert_eq!(
            parse(typed).map(|value| value.repr()).map_err(|error| error.to_string()),
            Ok(value.into())
        );
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (typed, message) in [
        ("", "column 1: expected a value, but found nothing"),
        ("[1,\n [2, 3", "line 2, column 3: a bracket is never closed"),
        ("[1, 2)", "column 6: expected a comma, but found ')'"),
        ("[1,, 2]", "column 4: expected a value, but found ','"),
        ("1 - 2", "column 3: expected a value, but found '-'"),
        ("2x", "column 3: expected a value, but found nothing"),
        ("[1, 2 3]", "column 7: this value is not separated like"),
        ("1,5\t2,5", "column 5: this value is not separated like"),
        ("1\t\t3", "column 2: a cell is empty"),
        ("1\t2\t\r\n\t5\t6\r\n", "line 1, column 1: a cell is empty"),
        ("10\t\n\t20\n30\t\n", "line 1, column 1: a cell is empty"),
        ("1.7\t65\n1.82\t\n1.6\t70", "line 2, column 1: a cell is empty"),
        ("1.7\t65\n\t70", "line 2, column 2: a cell is empty"),
        ("größe\tage\n1\t2", "line 1, column 1: 'größe' is not a number"),
        ("1,000", "column 3: '000' is not a number"),
        ("['é', 'a]", "column 7: a quote is never closed"),
        (r"'\x4'", "column 2: this escape is malformed"),
        (&"[".repeat(100_000), "column 256: brackets are nested deeper"),
    ] {
        let error = parse(typed).err().expect(typed);
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn a_formula_is_told_which_step_to_add() {
    for (typed, advice) in [
        ("x**2", "`pow`"),
        ("2 * x", "`multiply`"),
        ("[1/3, 1]", "`divide`"),
        ("1 - 2", "`subtract`"),
        ("x -1", "`subtract`"),
        ("[1, 2] + y", "`add`"),
        ("a @ b", "`matmul`"),
        ("x >= -1", "`greater_equal`"),
        ("-x", "`negative`"),
        ("tf.square(x)", "cannot call a function"),
        ("x[0, 1:]", "`index`"),
        ("[1e-3, -inf, 1+2j, 'a*b', word]", "Put text in quotes"),
        ("[1 -2 word]", "Put text in quotes"),
        ("km/h\tage\n1\t2", "title and header"),
    ] {
        let hint = parse(typed).err().expect(typed).hint.expect(typed);
        assert!(hint.contains(advice), "{typed}: {hint}");
    }
}

#[test]
fn whatever_is_read_reads_back_from_its_repr() {
    let pieces: Vec<&str> = "[|]|(|)|,| |\n|\t|1|0|.|e|-|−|x|'|“|\\|b|r|é|?|;|inf".split('|').collect();
    let (mut state, mut read) = (1_u64, 0);
    for _ in 0..20_000 {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let bytes = &state.to_be_bytes()[..1 + (state >> 8) as usize % 6];
        let typed: String = bytes.iter().map(|&byte| pieces[usize::from(byte) % pieces.len()]).collect();
        if let Ok(value) = parse(&typed) {
            assert_eq!(
                parse(&value.repr().replace("Ellipsis", "...")).unwrap().repr(),
                value.repr(),
                "{typed}"
            );
            read += 1;
        }
    }
    assert!(read > 500, "{read}");
}
