//! The crate in a page: tensors go into the document, and come back from it.

#![cfg(target_arch = "wasm32")]

use tensorpad::{DType, Value, call, named};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{Document, Element};

wasm_bindgen_test_configure!(run_in_browser);

fn document() -> Document {
    web_sys::window().unwrap().document().unwrap()
}

fn append(parent: &Element, tag: &str) -> Element {
    let child = document().create_element(tag).unwrap();
    parent.append_child(&child).unwrap();
    child
}

fn children(parent: &Element) -> impl Iterator<Item = Element> {
    let children = parent.children();
    (0..children.length()).filter_map(move |index| children.item(index))
}

#[wasm_bindgen_test]
fn a_tensor_comes_back_from_a_table() {
    let grid = call("transpose", ([[1.5, -2.0, 3.0], [0.25, 5.0, 6.0]],)).unwrap();
    let table = append(&document().body().unwrap(), "table");
    table.set_id("grid");
    for row in call("unstack", (&grid,)).unwrap().items().unwrap() {
        let line = append(&table, "tr");
        for element in row.to_vec::<f32>().unwrap() {
            append(&line, "td").set_text_content(Some(&element.to_string()));
        }
    }

    let shown = document().get_element_by_id("grid").unwrap();
    let texts = |line| children(&line).map(|cell| cell.text_content().unwrap()).collect::<Vec<_>>();
    let cells = Value::from(children(&shown).map(texts).collect::<Vec<_>>());
    let read = call("strings.to_number", (cells, named("out_type", DType::Float32))).unwrap();
    assert_eq!(read.shape(), Some(vec![Some(3), Some(2)]));
    assert_eq!(read.to_vec::<f32>().unwrap(), [1.5, 0.25, -2.0, 5.0, 3.0, 6.0]);
}

#[wasm_bindgen_test]
fn a_printed_tensor_stays_text() {
    let printed = call("constant", ("<b>bold</b>",)).unwrap().to_string();
    let block = append(&document().body().unwrap(), "pre");
    block.set_text_content(Some(&printed));
    assert_eq!(block.inner_html(), "tf.Tensor(b'&lt;b&gt;bold&lt;/b&gt;', shape=(), dtype=string)");
}
