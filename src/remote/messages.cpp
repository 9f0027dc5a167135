#include "remote/messages.h"

#include "base/stopwatch.h"
#include "core/watch.h"
#include "platform/system.h"
#include "remote/archive.h"

namespace pixwind::remote {

// Raise this with any change to the fields below, or to what a primitive means.
constexpr std::uint32_t kProtocolVersion = 1;

// The binding names every field, so a structure that gains one fails to compile until it is listed
// here. NOLINTBEGIN(bugprone-macro-parentheses)
#define PIXWIND_FIELDS(Type, ...)                     \
  static void fields(Archive& archive, Type& value) { \
    auto& [__VA_ARGS__] = value;                      \
    archive(__VA_ARGS__);                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

PIXWIND_FIELDS(Span, begin, end)
PIXWIND_FIELDS(Layout, width, height, channels, type)
PIXWIND_FIELDS(plan::Instruction, op, operands, constant, input, channel, key, table)
PIXWIND_FIELDS(plan::Point, code, results, undoes_alpha_weights)
PIXWIND_FIELDS(plan::Filter, axis, weights, offset, dilation, edge)
PIXWIND_FIELDS(plan::Smooth, down, across)
PIXWIND_FIELDS(plan::Resample, axis, first, starts, weights, in_fixed_point)
PIXWIND_FIELDS(plan::Convolve::Tap, dx, dy, weight)
PIXWIND_FIELDS(plan::Convolve, taps, edge)
PIXWIND_FIELDS(plan::Remap, columns, rows, fill, transposed)
PIXWIND_FIELDS(plan::Despeckle, dx, dy, step)
PIXWIND_FIELDS(plan::RotationalBlur::Turn, cos_less_1, sin)
PIXWIND_FIELDS(plan::RotationalBlur, turns, radius, left, top)
PIXWIND_FIELDS(plan::Warp, map, falloff)
PIXWIND_FIELDS(plan::Rank::Tap, dx, dy)
PIXWIND_FIELDS(plan::Rank, taps, index, white_outside)
PIXWIND_FIELDS(plan::Threshold, least, most)
PIXWIND_FIELDS(plan::Sauvola, radius, limits)
PIXWIND_FIELDS(plan::Logic, truth)
PIXWIND_FIELDS(plan::Step, primitive, layout, inputs)
PIXWIND_FIELDS(jpeg::Factors, across, down)
PIXWIND_FIELDS(jpeg::Geometry, width, height, components, factors)
PIXWIND_FIELDS(jpeg::HuffmanTable, counts, symbols)
PIXWIND_FIELDS(jpeg::ComponentTables, dc, ac)
PIXWIND_FIELDS(jpeg::Encoding, geometry, quantisers, is_fast_dct, tables)
PIXWIND_FIELDS(StepTimes, steps, upload, download)
PIXWIND_FIELDS(JpegTimes, decode, encode, pixels)
PIXWIND_FIELDS(SharedPart, offset, rows, frame)
PIXWIND_FIELDS(Work, segment, inputs, output, encoding, is_timed)
PIXWIND_FIELDS(Reply, status, text, device_index, gpu_identity, largest_band_bytes, tables,
               scan_bytes, times)
#undef PIXWIND_FIELDS

// Where pixels lie, and how a scan is read, are each process's own affair.
static void fields(Archive& /*archive*/, plan::Input& /*input*/) {}
static void fields(Archive& /*archive*/, plan::Unpack& /*unpack*/) {}

// The pieces only repeat the weights, in a form that the CPU is faster with.
static void fields(Archive& archive, plan::Gather& gather) {
  auto& [kernel, weights, pieces, typical_taps] = gather;
  archive(kernel, weights, typical_taps);
}

static void fields(Archive& archive, plan::Segment& segment) {
  archive(segment.steps);
}

static void fields(Archive& archive, jpeg::Frame& frame) {
  auto& [geometry, quantisers, tables, restart_interval, scale_eighths, fancy_upsampling,
         scan_bytes, read_scan] = frame;
  archive(geometry, quantisers, tables, restart_interval, scale_eighths, fancy_upsampling,
          scan_bytes);
}

namespace {

// The weights of a resize to 100,000 pixels a side take a third of this.
constexpr std::uint32_t kMostMessageBytes = 16 << 20;

struct Header {
  std::array<char, 8> label{"pixwind"};
  std::uint32_t version = kProtocolVersion;
  std::uint32_t bytes = 0;
};

template <class Message>
void send_message(io::Socket& socket, const Message& message, const io::Descriptor* memory,
                  const io::Patience& patience) {
  Archive archive;
  archive(const_cast<Message&>(message));  // writing changes nothing
  if (archive.written().size() > kMostMessageBytes)
    fail(ErrorCode::Limit, "the plan is too large to be sent");
  const Header header{.bytes = static_cast<std::uint32_t>(archive.written().size())};
  socket.send(std::as_bytes(std::span(&header, 1)), memory, patience);
  socket.send(archive.written(), nullptr, patience);
}

template <class Message>
io::Descriptor receive_message(io::Socket& socket, Message& message, const io::Patience& patience) {
  Header header;
  io::Descriptor memory = socket.receive(std::as_writable_bytes(std::span(&header, 1)), patience);
  if (header.label != Header().label || header.version != kProtocolVersion) {
    fail_usage("the other side is not this version of pixwind");
  }
  if (header.bytes > kMostMessageBytes) fail_usage("the message is too long");
  std::vector<std::byte> bytes(header.bytes);
  socket.receive(bytes, patience);
  Archive archive(bytes);
  archive(message = {});
  if (!archive.is_at_end()) fail_usage("the message has bytes left over");
  return memory;
}

}  // namespace

std::string socket_path() {
  return system::environment("PIXWIND_SOCKET").value_or(io::runtime_folder() + "/pixwind.sock");
}

void send(io::Socket& socket, const Request& request, const io::Descriptor* memory,
          const io::Patience& patience) {
  send_message(socket, request, memory, patience);
}

void send(io::Socket& socket, const Reply& reply, const io::Descriptor* memory,
          const io::Patience& patience) {
  send_message(socket, reply, memory, patience);
}

io::Descriptor receive(io::Socket& socket, Request& request, const io::Patience& patience) {
  return receive_message(socket, request, patience);
}

io::Descriptor receive(io::Socket& socket, Reply& reply, const io::Patience& patience) {
  return receive_message(socket, reply, patience);
}

io::Patience patience_for(double ms) {
  return [ms, stopwatch = Stopwatch()] {
    check_cancelled();
    if (stopwatch.elapsed_ms() > ms)
      fail(ErrorCode::Io, "there was no answer within {:.1f} s", ms / 1000);
  };
}

Band band_at(std::span<std::byte> memory, const SharedPart& part, const Layout& picture) {
  Layout layout = picture;
  layout.height = part.rows.size();
  return {.rows = part.rows,
          .view = {memory.data() + part.offset, layout, padded_stride_bytes(picture)}};
}

}  // namespace pixwind::remote
