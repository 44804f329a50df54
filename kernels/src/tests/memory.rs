use super::{test, *};

#[test]
fn buffers_are_aligned_counted_and_fallible() {
    for length in [0, 1, 17, 600, 70_000] {
        let buffer = Buffer::new(length).unwrap();
        assert_eq!((buffer.len(), buffer.as_ptr() as usize % 16), (length, 0));
        assert!(crate::live_bytes() >= length);
    }
    assert!(Buffer::new(usize::MAX).is_none());
    assert!(Buffer::scratch(usize::MAX / 2 + 1, 2).is_err());
}

/// In a browser this exercises the recycling allocator, across its size classes and the limit of its lists.
#[test]
fn live_allocations_keep_their_content_while_others_come_and_go() {
    let mut generator = Philox::new(1, 0);
    let mut blocks: Vec<Vec<u8>> = vec![vec![]; 1000];
    for step in 0..20_000 {
        let (index, length) =
            (generator.next_u32() as usize % blocks.len(), generator.next_u32() as usize % 700);
        let block = &mut blocks[index];
        assert!(block.iter().all(|&byte| byte == index as u8));
        block.resize(if step < 10_000 { length } else { length % 20 }, index as u8);
        block.shrink_to_fit();
        if step % 4000 == 0 {
            blocks.iter_mut().for_each(|block| *block = vec![]);
        }
    }
}

#[cfg(tensorpad_module)]
#[test]
fn memory_grows_in_few_steps() {
    let mut sizes = std::collections::BTreeSet::new();
    let mut blocks = Vec::new();
    for _ in 0..4000 {
        blocks.push(Buffer::new(50_000).unwrap());
        sizes.insert(std::arch::wasm32::memory_size::<0>());
    }
    assert!(sizes.len() < 50, "memory grew {} times", sizes.len());
}
