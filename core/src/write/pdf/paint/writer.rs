//! The PDF file structure: numbered objects in any order, followed by the cross-reference stream that locates them.

use lopdf::{Dictionary, Object, Writer, dictionary};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use xxhash_rust::xxh3::Xxh3;

use super::xref::{CrossReferences, Location};
use crate::{
    base::{Result, Sink},
    write::markup::Markup,
};

/// The number of an indirect PDF object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ObjectNumber(pub(super) u32);

impl ObjectNumber {
    pub fn plus(self, count: usize) -> Self {
        Self(self.0 + count as u32)
    }

    /// Writes a reference to the object.
    pub fn write(self, out: &mut Vec<u8>) -> &mut Vec<u8> {
        out.number(self.0.into()).raw(" 0 R")
    }
}

impl From<ObjectNumber> for Object {
    fn from(id: ObjectNumber) -> Self {
        Self::Reference((id.0, 0))
    }
}

/// Streams objects to the sink, and records their offsets for the cross-reference stream.
pub struct PdfWriter<'a> {
    sink: &'a mut dyn Sink,
    length: u64,
    next_number: u32,
    locations: CrossReferences,
    hash: Box<Xxh3>,
}

/// Serialised objects that have not been appended to the file yet.
#[derive(Default)]
pub struct Objects {
    bytes: Vec<u8>,
    /// An offset counts from the start of `bytes`.
    locations: Vec<(ObjectNumber, Location)>,
}

/// A PDF object stream: objects that are compressed together. Uncompressed, links and bookmarks would be most of a long
/// report.
#[derive(Default)]
pub struct ObjectStream {
    ids: Vec<ObjectNumber>,
    index: Vec<u8>,
    bodies: Vec<u8>,
}

/// A reusable deflate compressor whose output is the same on every CPU.
pub struct Deflater {
    compressor: Box<CompressorOxide>,
    is_fresh: bool,
    out: Vec<u8>,
}

/// How many cross-reference entries are compressed at once.
const ROWS_PER_PIECE: usize = 4096;
const STREAM_END: &str = "\nendstream\nendobj\n";

impl<'a> PdfWriter<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Result<Self> {
        const HEADER: &[u8] = b"%PDF-1.7\n%\xBB\xAD\xC0\xDE\n";
        sink.write(HEADER)?;
        Ok(Self {
            sink,
            length: HEADER.len() as u64,
            next_number: 1,
            locations: Default::default(),
            hash: Box::default(),
        })
    }

    /// Allocates a number for an object that is written later.
    pub fn reserve(&mut self) -> ObjectNumber {
        self.reserve_many(1)
    }

    /// Returns the first of the numbers.
    pub fn reserve_many(&mut self, count: usize) -> ObjectNumber {
        let first = ObjectNumber(self.next_number);
        self.next_number += count as u32;
        first
    }

    /// The sink copies them. Kept as they are, their buffers would leave a gap each in a Worker's heap.
    pub fn append(&mut self, objects: Objects) -> Result<()> {
        self.record_locations(&objects);
        self.sink.write(&objects.bytes)
    }

    /// Appends a stream object, and passes its data to the sink without copying it.
    pub fn append_stream(&mut self, entries: Dictionary, data: Vec<u8>) -> Result<ObjectNumber> {
        let (id, mut head) = (self.reserve(), Objects::default());
        head.open_stream(id, entries, data.len());
        self.append(head)?;
        self.length += (data.len() + STREAM_END.len()) as u64;
        self.sink.take(data)?;
        self.sink.write(STREAM_END.as_bytes())?;
        Ok(id)
    }

    fn record_locations(&mut self, objects: &Objects) {
        for (id, location) in &objects.locations {
            let in_file = match *location {
                Location::Offset(offset) => Location::Offset(self.length + offset),
                packed => packed,
            };
            self.locations.add(*id, in_file);
        }
        self.hash.update(&objects.bytes);
        self.length += objects.bytes.len() as u64;
    }

    /// Writes the cross-reference stream and the trailer. The file's id is a hash of its content, so that every host
    /// writes the same bytes.
    pub fn close(mut self, mut trailer: Dictionary, deflater: &mut Deflater) -> Result<()> {
        let (id, start) = (self.reserve(), self.length);
        self.record_locations(&Objects { bytes: Vec::new(), locations: vec![(id, Location::Offset(0))] });
        let hash = Object::String(self.hash.digest128().to_be_bytes().into(), lopdf::StringFormat::Hexadecimal);
        trailer.extend(&dictionary! {
            "Type" => "XRef", "Size" => id.0 + 1, "W" => vec![1.into(), 5.into(), 2.into()], "ID" => vec![hash; 2],
        });
        trailer.set("DecodeParms", dictionary! { "Predictor" => 12, "Columns" => 8 });
        trailer.set("Filter", "FlateDecode");
        let (mut rows, mut piece) = (self.locations.into_rows(self.next_number).peekable(), Vec::new());
        deflater.start();
        while rows.peek().is_some() {
            piece.clear();
            piece.extend(rows.by_ref().take(ROWS_PER_PIECE));
            deflater.add(piece.as_flattened());
        }
        let mut end = Objects::default();
        end.stream(id, trailer, deflater.finish());
        end.bytes.raw("startxref\n").number(start).raw("\n%%EOF\n");
        self.sink.take(end.bytes)
    }
}

impl Objects {
    pub fn object(&mut self, id: ObjectNumber, object: &Object) {
        self.open(id, object);
        self.bytes.raw("\nendobj\n");
    }

    pub fn stream(&mut self, id: ObjectNumber, entries: Dictionary, data: &[u8]) {
        self.open_stream(id, entries, data.len());
        self.bytes.extend_from_slice(data);
        self.bytes.raw(STREAM_END);
    }

    pub fn deflated(&mut self, id: ObjectNumber, mut entries: Dictionary, data: &[u8], deflater: &mut Deflater) {
        entries.set("Filter", "FlateDecode");
        self.stream(id, entries, deflater.deflate(data));
    }

    pub fn object_stream(
        &mut self,
        id: ObjectNumber,
        ObjectStream { ids, mut index, bodies }: ObjectStream,
        deflater: &mut Deflater,
    ) {
        let entries = dictionary! { "Type" => "ObjStm", "N" => ids.len() as i64, "First" => index.len() as i64 };
        index.extend_from_slice(&bodies);
        self.deflated(id, entries, &index, deflater);
        self.locations
            .extend(ids.into_iter().enumerate().map(|(at, packed)| (packed, Location::InObjectStream(id, at as u16))));
    }

    fn open(&mut self, id: ObjectNumber, object: &Object) {
        self.locations.push((id, Location::Offset(self.bytes.len() as u64)));
        write_object(object, self.bytes.number(id.0.into()).raw(" 0 obj\n"));
    }

    fn open_stream(&mut self, id: ObjectNumber, mut entries: Dictionary, length: usize) {
        entries.set("Length", length as i64);
        self.open(id, &entries.into());
        self.bytes.raw("stream\n");
    }
}

impl ObjectStream {
    /// A reader unpacks a whole stream to get at one object, so streams are kept short.
    pub const MAX_OBJECTS: usize = 2000;

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn add(&mut self, id: ObjectNumber, object: &Object) {
        self.add_written(id, &|out| _ = write_object(object, out));
    }

    pub fn add_written(&mut self, id: ObjectNumber, write: &dyn Fn(&mut Vec<u8>)) {
        self.ids.push(id);
        self.index.number(id.0.into()).raw(" ").number(self.bodies.len() as u64).raw(" ");
        write(&mut self.bodies);
        self.bodies.push(b'\n');
    }
}

pub fn write_object<'a>(object: &Object, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    // Writing to memory cannot fail.
    _ = Writer::write_object(out, object);
    out
}

impl Deflater {
    pub fn new(level: i32) -> Self {
        let compressor = Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(level, 15, 0)));
        Self { compressor, is_fresh: true, out: Vec::new() }
    }

    fn deflate(&mut self, data: &[u8]) -> &[u8] {
        self.start();
        self.compress(data, TDEFLFlush::Finish);
        &self.out
    }

    fn start(&mut self) {
        if !std::mem::take(&mut self.is_fresh) {
            self.compressor.reset();
        }
        self.out.clear();
    }

    /// Compresses a stream in pieces, in a deflater that is new or started again. [`Self::finish`] returns the result.
    pub fn add(&mut self, piece: &[u8]) {
        self.compress(piece, TDEFLFlush::None);
    }

    pub fn finish(&mut self) -> &[u8] {
        self.compress(&[], TDEFLFlush::Finish);
        &self.out
    }

    fn compress(&mut self, data: &[u8], flush: TDEFLFlush) {
        compress_to_output(&mut self.compressor, data, flush, |bytes| {
            self.out.extend_from_slice(bytes);
            true
        });
    }
}
