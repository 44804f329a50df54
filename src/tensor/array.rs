//! Concrete values: a dtype, a full shape and shared storage.

use std::any::Any;
use std::rc::Rc;

use bytemuck::Pod;
use tensorpad_kernels::{self as kernels, Buffer, Element, View};

use super::{DType, Error, Result, Spec, shape};

/// An element of a string tensor.
pub type Bytes = Rc<[u8]>;

/// One element, widened without loss.
#[derive(Clone, Debug, PartialEq)]
pub enum Scalar {
    Bool(bool),
    Int(i64),
    /// Only for uint64.
    UInt(u64),
    Float(f64),
    Complex(f64, f64),
    Bytes(Bytes),
}

/// What the elements of a string or resource array stand for.
#[derive(Clone)]
enum Referents {
    None,
    /// Elements are indices into this pool, so ops that move data need not know about strings.
    /// Index 0 is the empty string, so zeroed storage is valid.
    Strings(Rc<Vec<Bytes>>),
    Resource(Rc<dyn Any>),
}

struct Storage {
    buffer: Buffer,
    referents: Referents,
}

/// A contiguous, row-major block of elements. Cloning and reshaping share the storage.
#[derive(Clone)]
pub struct Array(Rc<Parts>);

struct Parts {
    dtype: DType,
    shape: Vec<i64>,
    storage: Rc<Storage>,
}

impl Array {
    fn of(dtype: DType, shape: Vec<i64>, storage: Rc<Storage>) -> Array {
        Array(Rc::new(Parts { dtype, shape, storage }))
    }

    /// Allocates an array, all of whose bytes `write` must set.
    pub fn build(
        dtype: DType,
        shape: Vec<i64>,
        mut write: impl FnMut(&mut [u8]) -> Result<()>,
    ) -> Result<Array> {
        Self::written(dtype, shape, &mut write)
    }

    /// The part of `build` that is compiled once, and not for each closure.
    fn written(
        dtype: DType,
        shape: Vec<i64>,
        write: &mut dyn FnMut(&mut [u8]) -> Result<()>,
    ) -> Result<Array> {
        let mut buffer = allocate(dtype, &shape)?;
        // Kernels never see an empty output, whose other dimensions may be absurdly large.
        if !buffer.is_empty() {
            write(&mut buffer)?;
        }
        Ok(Self::over(dtype, shape, buffer))
    }

    /// [`build`](Self::build) with this array's dtype and shape, which need no checking. `write` may get no bytes.
    #[inline(always)]
    pub fn alike(&self, write: impl FnOnce(&mut [u8]) -> Option<()>) -> Option<Array> {
        let mut buffer = Buffer::new(self.bytes().len())?;
        write(&mut buffer)?;
        Some(Self::over(self.0.dtype, self.0.shape.clone(), buffer))
    }

    /// Takes over a buffer that holds exactly the elements of `shape`.
    pub fn over(dtype: DType, shape: Vec<i64>, buffer: Buffer) -> Array {
        Array::of(dtype, shape, Rc::new(Storage { buffer, referents: Referents::None }))
    }

    /// All zeros, false or empty strings.
    pub fn zeros(dtype: DType, shape: Vec<i64>) -> Result<Array> {
        Self::build(dtype, shape, |out| {
            out.fill(0);
            Ok(())
        })
    }

    /// Casts raw elements, exactly as many as `shape` holds, to `dtype`.
    pub fn from_elements(dtype: DType, shape: Vec<i64>, element: Element, bytes: &[u8]) -> Result<Array> {
        Self::build(dtype, shape, |out| {
            kernels::cast(element, bytes, dtype.element(), out);
            Ok(())
        })
    }

    pub fn from_ints(dtype: DType, shape: Vec<i64>, values: &[i64]) -> Result<Array> {
        Self::from_elements(dtype, shape, Element::I64, bytemuck::cast_slice(values))
    }

    pub fn from_floats(dtype: DType, shape: Vec<i64>, values: &[f64]) -> Result<Array> {
        Self::from_elements(dtype, shape, Element::F64, bytemuck::cast_slice(values))
    }

    /// A rank-1 array of integers, such as a shape.
    pub fn vector(dtype: DType, values: &[i64]) -> Result<Array> {
        Self::from_ints(dtype, vec![values.len() as i64], values)
    }

    /// A rank-0 array of a numeric or boolean dtype.
    pub fn number(dtype: DType, value: f64) -> Result<Array> {
        Self::from_floats(dtype, Vec::new(), &[value])
    }

    /// A string array whose element at each flat index `string` gives.
    pub fn from_strings(shape: Vec<i64>, string: &mut dyn FnMut(usize) -> Result<Bytes>) -> Result<Array> {
        let mut buffer = allocate(DType::String, &shape)?;
        let indices: &mut [u32] = bytemuck::cast_slice_mut(&mut buffer);
        let mut pool: Vec<Bytes> = Vec::new();
        pool.try_reserve_exact(indices.len() + 1)?;
        pool.push(Rc::new([]));
        for (position, index) in indices.iter_mut().enumerate() {
            *index = pool.len() as u32;
            pool.push(string(position)?);
        }
        let storage = Rc::new(Storage { buffer, referents: Referents::Strings(Rc::new(pool)) });
        Ok(Array::of(DType::String, shape, storage))
    }

    /// A scalar of dtype `resource` that refers to `referent`.
    pub fn resource(referent: Rc<dyn Any>) -> Result<Array> {
        let mut buffer = allocate(DType::Resource, &[])?;
        buffer.fill(0);
        let storage = Rc::new(Storage { buffer, referents: Referents::Resource(referent) });
        Ok(Array::of(DType::Resource, Vec::new(), storage))
    }

    pub fn dtype(&self) -> DType {
        self.0.dtype
    }

    pub fn shape(&self) -> &[i64] {
        &self.0.shape
    }

    pub fn spec(&self) -> Spec {
        Spec::new(self.0.dtype, self.shape())
    }

    pub fn rank(&self) -> usize {
        self.0.shape.len()
    }

    pub fn len(&self) -> usize {
        self.bytes().len() >> self.0.dtype.width().trailing_zeros()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes().is_empty()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.storage.buffer
    }

    pub fn view(&self) -> View<'_> {
        View { bytes: self.bytes(), shape: &self.0.shape }
    }

    /// The elements as `T`, which must be the dtype's storage type.
    pub fn elements<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(self.bytes())
    }

    /// The bytes, if no other array shares them.
    pub fn bytes_mut(&mut self) -> Option<&mut [u8]> {
        Rc::get_mut(&mut Rc::get_mut(&mut self.0)?.storage).map(|storage| &mut *storage.buffer)
    }

    /// The element of a string array at a flat index.
    pub fn string(&self, index: usize) -> Bytes {
        match &self.0.storage.referents {
            Referents::Strings(pool) => pool[self.elements::<u32>()[index] as usize].clone(),
            _ => Rc::new([]),
        }
    }

    /// What a resource array refers to, if it is a `T`.
    pub fn referent<T: Any>(&self) -> Option<&T> {
        match &self.0.storage.referents {
            Referents::Resource(referent) => referent.downcast_ref(),
            _ => None,
        }
    }

    /// The element at a flat index.
    pub fn scalar(&self, index: usize) -> Scalar {
        let width = self.0.dtype.width();
        let widened = |to: Element| {
            let mut words = [0_u64; 2];
            let out = &mut bytemuck::cast_slice_mut(&mut words)[..to.width()];
            kernels::cast(self.0.dtype.element(), &self.bytes()[index * width..][..width], to, out);
            words
        };
        match self.0.dtype {
            DType::String => Scalar::Bytes(self.string(index)),
            DType::Bool => Scalar::Bool(self.bytes()[index] != 0),
            DType::UInt64 => Scalar::UInt(widened(Element::U64)[0]),
            dtype if dtype.is_floating() => Scalar::Float(f64::from_bits(widened(Element::F64)[0])),
            dtype if dtype.is_complex() => {
                let [real, imaginary] = widened(Element::C128).map(f64::from_bits);
                Scalar::Complex(real, imaginary)
            }
            _ => Scalar::Int(widened(Element::I64)[0] as i64),
        }
    }

    /// Every element, cast to int64.
    pub fn ints(&self) -> Result<Vec<i64>> {
        let mut values = Vec::new();
        values.try_reserve_exact(self.len())?;
        values.resize(self.len(), 0);
        kernels::cast(
            self.0.dtype.element(),
            self.bytes(),
            Element::I64,
            bytemuck::cast_slice_mut(&mut values),
        );
        Ok(values)
    }

    /// Every element, cast to float64.
    pub fn floats(&self) -> Result<Vec<f64>> {
        let mut values = Vec::new();
        values.try_reserve_exact(self.len())?;
        values.extend_from_slice(self.cast(DType::Float64)?.elements());
        Ok(values)
    }

    /// Converts between numeric or boolean dtypes, sharing the storage where the bits stay.
    pub fn cast(&self, dtype: DType) -> Result<Array> {
        if dtype.element() == self.0.dtype.element() {
            return Ok(if dtype == self.0.dtype {
                self.clone()
            } else {
                self.reinterpreted(dtype, self.0.shape.clone())
            });
        }
        Self::from_elements(dtype, self.0.shape.clone(), self.0.dtype.element(), self.bytes())
    }

    /// The same elements under a shape that holds as many.
    pub fn reshaped(&self, shape: Vec<i64>) -> Array {
        self.reinterpreted(self.0.dtype, shape)
    }

    /// The same bytes under a dtype and shape that take as many.
    pub fn reinterpreted(&self, dtype: DType, shape: Vec<i64>) -> Array {
        Array::of(dtype, shape, self.0.storage.clone())
    }

    /// A new array of any dtype, which `write` fills with copies of this one's elements, or zeros.
    pub fn rearranged(
        &self,
        shape: Vec<i64>,
        write: &mut dyn FnMut(&mut [u8]) -> Result<()>,
    ) -> Result<Array> {
        let mut buffer = allocate(self.0.dtype, &shape)?;
        if !buffer.is_empty() {
            write(&mut buffer)?;
        }
        let storage = Rc::new(Storage { buffer, referents: self.0.storage.referents.clone() });
        Ok(Array::of(self.0.dtype, shape, storage))
    }

    /// Equal arrays whose elements can be copied into one another's [`rearranged`](Self::rearranged).
    /// Only strings, which are indices into a pool, need any work for that.
    pub fn pooled(arrays: &[&Array]) -> Result<Vec<Array>> {
        let mut pooled: Vec<Array> = arrays.iter().map(|&array| array.clone()).collect();
        if arrays.first().is_some_and(|first| first.0.dtype == DType::String) {
            let total = arrays.iter().map(|array| array.len() as i64).sum();
            let mut strings =
                arrays.iter().flat_map(|array| (0..array.len()).map(|index| array.string(index)));
            let all = Self::from_strings(vec![total], &mut |_| Ok(strings.next().unwrap_or_default()))?;
            let mut rest = all.bytes();
            for array in &mut pooled {
                let own;
                (own, rest) = rest.split_at(array.bytes().len());
                *array = all.rearranged(array.0.shape.clone(), &mut |out| {
                    out.copy_from_slice(own);
                    Ok(())
                })?;
            }
        }
        Ok(pooled)
    }
}

fn allocate(dtype: DType, dims: &[i64]) -> Result<Buffer> {
    let count = usize::try_from(shape::element_count(dims)?).ok();
    count.and_then(|count| Buffer::new(count.checked_mul(dtype.width())?)).ok_or_else(|| {
        Error::out_of_memory(format_args!(
            "tensor with shape{} and type {} on /job:localhost/replica:0/task:0/device:CPU:0 by allocator cpu",
            shape::bracketed(dims),
            dtype.kernel_name()
        ))
    })
}
