//! The fields that we use of TensorFlow's protocol buffers.

use prost::Message;

#[derive(Message)]
pub struct Header {
    #[prost(int32, tag = 1)]
    pub shards: i32,
    #[prost(bool, tag = 2)]
    pub is_big_endian: bool,
    #[prost(message, tag = 3)]
    pub version: Option<Number>,
}

/// Each message whose first field is an integer or a flag: a version, a dimension, a wrapped boolean.
#[derive(Clone, Copy, Message)]
pub struct Number {
    #[prost(int64, tag = 1)]
    pub value: i64,
}

#[derive(Message)]
pub struct Shape {
    #[prost(message, repeated, tag = 2)]
    pub dims: Vec<Number>,
}

#[derive(Message)]
pub struct Entry {
    #[prost(int32, tag = 1)]
    pub dtype: i32,
    #[prost(message, tag = 2)]
    pub shape: Option<Shape>,
    #[prost(uint32, tag = 3)]
    pub shard: u32,
    #[prost(uint64, tag = 4)]
    pub offset: u64,
    #[prost(uint64, tag = 5)]
    pub size: u64,
    #[prost(fixed32, tag = 6)]
    pub checksum: u32,
    #[prost(bytes, repeated, tag = 7)]
    pub slices: Vec<Vec<u8>>,
}

#[derive(Message)]
pub struct ObjectGraph {
    #[prost(message, repeated, tag = 1)]
    pub nodes: Vec<Node>,
}

#[derive(Message)]
pub struct Node {
    #[prost(message, repeated, tag = 1)]
    pub children: Vec<Child>,
    #[prost(message, repeated, tag = 2)]
    pub attributes: Vec<Attribute>,
    #[prost(message, tag = 5)]
    pub has_values: Option<Number>,
}

#[derive(Message)]
pub struct Child {
    #[prost(uint32, tag = 1)]
    pub node: u32,
    #[prost(string, tag = 2)]
    pub name: String,
}

#[derive(Message)]
pub struct Attribute {
    #[prost(string, tag = 1)]
    pub name: String,
    #[prost(string, tag = 2)]
    pub full_name: String,
    #[prost(string, tag = 3)]
    pub key: String,
}
